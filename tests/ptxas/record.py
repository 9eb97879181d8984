"""Writes the recorded set: a few of ptxas's verdicts for every form, which the test suite replays without CUDA."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from departures import Comparison, head_of
from judges import Ptxas
from neighbours import split_modifiers

COLUMNS = "form\tverdict\tkind\tversion\ttarget\tstatement"
MOST_VALID = 12


def choose(results: Sequence[Comparison]) -> list[Comparison]:
    """For one form: valid statements that show its modifiers, and for each kind of change one that is invalid."""
    by_length = sorted(results, key=lambda result: len(result.case.statement) // 60)
    valid = [result for result in by_length if result.theirs.valid and result.case.kind == "form"]
    chosen: list[Comparison] = []
    shown: set[str] = set()

    def news(result: Comparison) -> set[str]:
        return set(split_modifiers(head_of(result.case.statement))) - shown

    while valid and len(chosen) < MOST_VALID and (not chosen or any(map(news, valid))):
        chosen.append(max(valid, key=lambda result: len(news(result))))
        shown |= news(chosen[-1])
    invalid: dict[str, Comparison] = {}
    for result in by_length:
        if not result.theirs.valid and not result.theirs.elsewhere:
            invalid.setdefault(result.case.kind, result)
    return chosen + [invalid[kind] for kind in sorted(invalid)]


def row(result: Comparison) -> str:
    case = result.case
    verdict = "valid" if result.theirs.valid else "invalid"
    return "\t".join((case.form, verdict, case.kind, case.header.version, case.header.target, case.statement))


def record(results: Sequence[Comparison], ptxas: Ptxas, folder: Path, origin: str) -> None:
    """Only what the two agree on is recorded, and only a verdict that ptxas repeats on the statement alone."""
    by_form = defaultdict(list)
    for result in results:
        if not result.excuse and not result.difference():
            by_form[result.case.form].append(result)
    chosen = [result for form in sorted(by_form) for result in choose(by_form[form])]
    alone = ptxas.judge([result.case for result in chosen], 1)
    kept = [result for result, verdict in zip(chosen, alone, strict=True) if verdict.valid == result.theirs.valid]
    folder.mkdir(parents=True, exist_ok=True)
    for name, valid in (("valid.tsv", True), ("invalid.tsv", False)):
        rows = [row(result) for result in kept if result.theirs.valid == valid]
        (folder / name).write_text(
            "\n".join([f"# Written by 'make record-ptxas': {origin}", f"# {COLUMNS}", *rows, ""])
        )
    print(f"Recorded {len(kept)} statements in {folder}")
