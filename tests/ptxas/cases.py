"""Makes the cases of one seed: the statements that `sample` draws from the tables, and their neighbours."""

import random
import re
import subprocess
from collections import defaultdict
from dataclasses import dataclass, field, replace

from frame import INDEPENDENT, Case, Header, version_number
from judges import JudgeError
from neighbours import Mutator, Statement, Vocabulary, split_modifiers, split_operands

CASES_PER_DRAW = 6

# The tables leave these operands to hand-written checks.
OPERANDS_BY_MNEMONIC = {
    "call": [
        "noargs",
        "noargs, ()",
        "onearg, (%r1)",
        "onearg, (7)",
        "(%r1), callee, (%u2)",
        "(pout), callee, (pin)",
        "(_), callee, (%r2)",
        "(%r1), %rd1, (%r2), clist",
        "(%s1), %ud1, (%r2), proto",
        "%rd1, voidproto",
    ],
    "brx.idx": ["%r1, blist", "%u1, blist"],
}


@dataclass
class Sample:
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    statements: list[Statement] = field(default_factory=list)
    unreached: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by form


def parse_headers(text: str) -> list[Header]:
    return [Header(*pair.split(":")) for pair in text.split()]


def parse_statement(fields: list[str]) -> Statement:
    form, kind, version, target, mnemonic, modifiers, operands, bounds, version_edges, target_edges = fields
    return Statement(
        form,
        kind,
        Header(version, target),
        mnemonic,
        split_modifiers(modifiers),
        split_operands(operands),
        [int(bound) for bound in bounds.split()],
        parse_headers(version_edges),
        parse_headers(target_edges),
    )


def completed(statement: Statement, chooser: random.Random) -> Statement:
    """Adds what the tables do not tell: the operands of calls, and the texturing mode that a sampler needs."""
    if statement.mnemonic in OPERANDS_BY_MNEMONIC:
        return replace(statement, operands=split_operands(chooser.choice(OPERANDS_BY_MNEMONIC[statement.mnemonic])))
    text = ", ".join(statement.operands)
    separate = statement.mnemonic.startswith(("tex", "tld4")) and re.search(r"\[[^,\]]+, [^,{\]]+, ", text)
    if separate or "sampA" in text:
        return replace(statement, header=Header(statement.header.version, statement.header.target + INDEPENDENT))
    return statement


def draw(program: str, seed: int, count: int, newest: str, forms: str) -> Sample:
    command = [program, str(seed), str(count // CASES_PER_DRAW + 1), str(version_number(newest)), forms]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise JudgeError(f"{program} failed with status {done.returncode}: {done.stderr.strip()}")
    sample = Sample()
    chooser = random.Random(seed)
    for line in done.stdout.splitlines():
        keyword, *fields = line.split("\t")
        if keyword == "header":
            sample.vocabulary.headers.append(Header(*fields))
        elif keyword == "mnemonic":
            sample.vocabulary.slots.setdefault(fields[0], [])
        elif keyword == "slot":
            sample.vocabulary.slots[fields[0]].append(split_modifiers(fields[1]))
        elif keyword == "unreached":
            sample.unreached[fields[0]].append(fields[1])
        else:
            sample.statements.append(completed(parse_statement(fields), chooser))
    if not sample.statements:
        raise JudgeError(f"no form matches '{forms}'")
    return sample


def make_cases(sample: Sample, seed: int, count: int) -> list[Case]:
    """Distinct cases: `count` of them, unless the forms alone are more or their neighbours fewer."""
    mutator = Mutator(sample.vocabulary, seed)
    valid = [statement for statement in sample.statements if statement.kind == "form"]
    cases: dict[tuple[Header, str], Case] = {}

    def add(statement: Statement) -> None:
        case = statement.case()
        if case.header.is_valid():
            cases.setdefault((case.header, case.statement), case)

    for statement in valid + sample.statements:
        add(statement)
    for _ in range(10 * count):
        if len(cases) >= count:
            break
        add(mutator.neighbour(mutator.random.choice(valid)))
    return list(cases.values())
