"""A statement under a header, and the module made of frame.ptx in which it is judged."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

TEMPLATE = Path(__file__).with_name("frame.ptx").read_text()
FIRST_LINE = TEMPLATE[: TEMPLATE.index("@STATEMENT@")].count("\n") + 1
INDEPENDENT = ", texmode_independent"

# What a statement declares for itself, in a block of its own, because old headers refuse it.
DECLARATIONS = {
    r"%hh\d": ".reg .f16x2 %hh<512>;",
    r"%q\d": ".reg .b128 %q<512>;",
    r"\bpvar\b": ".param .align 16 .b8 pvar[32];",
    r"\bpin\b": ".param .b32 pin;",
    r"\bpout\b": ".param .b32 pout;",
    r"\bblist\b": "blist: .branchtargets top;",
    r"\bclist\b": "clist: .calltargets callee;",
    r"\bproto\b": "proto: .callprototype (.reg .b32 _) _ (.reg .b32 _);",
    r"\bvoidproto\b": "voidproto: .callprototype _ ();",
}


def version_number(version: str) -> int:
    major, minor = version.split(".")
    return 100 * int(major) + int(minor)


@dataclass(frozen=True)
class Header:
    version: str
    target: str  # with its options, if any

    def is_valid(self) -> bool:
        """The texturing modes came with PTX 1.5."""
        return INDEPENDENT not in self.target or version_number(self.version) >= 105


@dataclass(frozen=True)
class Case:
    form: str  # the form that it was made from
    kind: str  # what was changed; "form" if nothing was
    header: Header
    statement: str


def declared(statement: str) -> str:
    needed = [line for pattern, line in DECLARATIONS.items() if re.search(pattern, statement)]
    return f"{{ {' '.join(needed)} {statement} }}" if needed else statement


def suits(line: str, header: Header) -> bool:
    if bound := re.search(r"// (from|below) (\S+)$", line):
        return (version_number(header.version) >= version_number(bound[2])) == (bound[1] == "from")
    option = re.search(r"// with (\S+)$", line)
    return not option or option[1] in header.target


@cache
def frame(header: Header) -> str:
    text = "\n".join(line if suits(line, header) else "" for line in TEMPLATE.split("\n"))
    return text.replace("@VERSION@", header.version).replace("@TARGET@", header.target)


def module(header: Header, statements: Iterable[str]) -> str:
    """The statements stand one to a line, from FIRST_LINE on."""
    return frame(header).replace("@STATEMENT@", "\n".join(statements))
