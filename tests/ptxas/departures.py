"""Tells the differences from ptxas that libptx has on purpose from those that are faults."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from frame import Case, version_number
from judges import Ptxas, Ptxcheck, Verdict
from neighbours import Vocabulary, spliced, split_modifiers, split_operands

FUNCTIONS = r"\b(?:callee|kernel|noargs|onearg)\b"
STAND_INS = ("0", "%h1", "%r1", "%rd1")
TAKE_FUNCTIONS = ("call", "cvta", "mov")


@dataclass
class Comparison:
    case: Case
    theirs: Verdict
    ours: Verdict
    excuse: str = ""

    def difference(self) -> str:
        if self.ours.crashed:
            return "ptxcheck crashes"
        if self.theirs.valid != self.ours.valid:
            return "Rejected, but ptxas accepts" if self.theirs.valid else "Accepted, but ptxas rejects"
        return "Rejected on another line" if self.ours.elsewhere and not self.theirs.elsewhere else ""


def head_of(statement: str) -> str:
    """The mnemonic and modifiers, after any declarations and guard."""
    instruction = statement.split(";")[-2].split()
    return instruction[1] if instruction[0].startswith("@") else instruction[0]


def is_about_expansion(result: Comparison) -> bool:
    """Every error names an instruction that the statement does not contain."""
    own = head_of(result.case.statement).split(".")
    named = [
        re.search(r"[Ii]nstruction (?:types specified for )?'(\w+)[\w.]*'", error) for error in result.theirs.errors
    ]
    return all(name and name[1].lower() not in own for name in named)


class Excuser:
    def __init__(self, vocabulary: Vocabulary, ptxas: Ptxas, ptxcheck: Ptxcheck, older: Ptxas | None) -> None:
        self.vocabulary = vocabulary
        self.ptxas = ptxas
        self.ptxcheck = ptxcheck
        self.older = older

    def without_foreign_modifier(self, result: Comparison) -> str:
        """Drops a modifier that other instructions have, but no form of this mnemonic."""
        statement = result.case.statement
        head = head_of(statement)
        mnemonic = max(
            (name for name in self.vocabulary.slots if f"{head}.".startswith(f"{name}.")), key=len, default=""
        )
        own = self.vocabulary.modifiers_of(mnemonic)
        words = split_modifiers(head.removeprefix(mnemonic))
        foreign = [word for word in words if word not in own]
        if len(foreign) != 1 or not any(
            foreign[0] in self.vocabulary.modifiers_of(name) for name in self.vocabulary.slots
        ):
            return statement
        words.remove(foreign[0])
        return statement.replace(head, mnemonic + "".join(words), 1)

    @staticmethod
    def without_function(stand_in: str, result: Comparison) -> str:
        statement = result.case.statement
        if head_of(statement).split(".")[0] in TAKE_FUNCTIONS:
            return statement
        return re.sub(FUNCTIONS, stand_in, statement)

    @staticmethod
    def with_address(result: Comparison) -> str:
        """Puts an address in place of a lone register or constant, in a tensor copy or a fabric instruction."""
        statement = result.case.statement
        head = head_of(statement)
        found = re.match(r"operand (\d+) of '[^']*' must be an address in brackets", result.ours.errors[0])
        if not found or not re.match(r"fabric\.|cp\..*\.tensor\.", head):
            return statement
        before, _, rest = statement.partition(f"{head} ")
        text, _, after = rest.partition(";")
        operands = split_operands(text)
        place = int(found[1]) - 1
        if place >= len(operands) or re.search(r"[\[{]", operands[place]):
            return statement
        return f"{before}{head} {', '.join(spliced(operands, place, 1, '[%r1]'))};{after}"

    def excuse_accident(self, results: Sequence[Comparison], excuse: str, mend: Callable[[Comparison], str]) -> None:
        """An accident explains a rejection only if both accept the statement once it is taken out."""
        rejected = [result for result in results if result.theirs.valid and result.ours.errors and not result.excuse]
        pairs = [(result, replace(result.case, statement=mend(result))) for result in rejected]
        pairs = [(result, case) for result, case in pairs if case != result.case and not result.ours.crashed]
        mended = [case for _, case in pairs]
        for (result, _), theirs, ours in zip(pairs, self.ptxas.judge(mended), self.ptxcheck.judge(mended), strict=True):
            if theirs.valid and ours.valid:
                result.excuse = excuse

    def excuse_older(self, results: Sequence[Comparison], older: Ptxas) -> None:
        newest = version_number(older.newest_version())
        accepted = [
            result
            for result in results
            if result.ours.valid and result.theirs.errors and not result.excuse
            if version_number(result.case.header.version) <= newest
        ]
        for result, verdict in zip(accepted, older.judge([result.case for result in accepted], 1), strict=True):
            if verdict.valid:
                result.excuse = "an older ptxas accepts"

    def excuse(self, results: Sequence[Comparison]) -> None:
        for result in results:
            if result.theirs.crashed and not result.ours.crashed:
                result.excuse = "ptxas crashes"
            elif result.ours.valid and not result.theirs.valid and is_about_expansion(result):
                result.excuse = "ptxas faults its own expansion"
        self.excuse_accident(results, "ptxas ignores another instruction's modifier", self.without_foreign_modifier)
        for stand_in in STAND_INS:
            mend = partial(self.without_function, stand_in)
            self.excuse_accident(results, "ptxas takes a function's name for a number", mend)
        self.excuse_accident(results, "ptxas takes any value for an address", self.with_address)
        if self.older:
            self.excuse_older(results, self.older)
