"""Compares ptxcheck's verdicts with those of ptxas on generated statements. doc/testing.md explains the report."""

import argparse
import os
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from cases import Sample, draw, make_cases
from departures import Comparison, Excuser
from frame import Case
from judges import JudgeError, Ptxas, Ptxcheck
from record import record


def compare(cases: Sequence[Case], ptxas: Ptxas, ptxcheck: Ptxcheck) -> list[Comparison]:
    results = list(map(Comparison, cases, ptxas.judge(cases), ptxcheck.judge(cases)))
    # In a batch one statement can sway the verdict on another, so each difference is asked again alone.
    doubtful = [result for result in results if result.difference() and not result.theirs.crashed]
    for result, verdict in zip(doubtful, ptxas.judge([result.case for result in doubtful], 1), strict=True):
        result.theirs = verdict
    return results


def show(title: str, results: Sequence[Comparison], most: int) -> None:
    """Where not all are shown, the forms take turns."""
    seen: Counter[str] = Counter()
    turns = []
    for result in results:
        turns.append(seen[result.case.form])
        seen[result.case.form] += 1
    chosen = sorted(sorted(range(len(results)), key=turns.__getitem__)[:most], key=lambda i: results[i].case.form)
    print(f"== {title}: {len(results)}")
    for result in (results[i] for i in chosen):
        case = result.case
        print(f"{case.form} [{case.kind} {case.header.version} {case.header.target}] {case.statement}")
        if not result.theirs.valid:
            print(f"    ptxas: {result.theirs}")
        if not result.ours.valid:
            print(f"    ptxcheck: {result.ours}")
    if len(results) > most:
        print("   by form: " + ", ".join(f"{form} {count}" for form, count in seen.most_common()))


def report(results: Sequence[Comparison], sample: Sample, most: int) -> int:
    """Returns the number of disagreements."""
    apart = defaultdict(list)
    disagreements = defaultdict(list)
    for result in results:
        if result.excuse:
            apart[result.excuse].append(result)
        elif difference := result.difference():
            disagreements[difference].append(result)
    for form, goals in sample.unreached.items():
        print(f"no valid statement of {form} was found with {' '.join(goals)}")
    for excuse, group in sorted(apart.items()):
        show(f"Set apart, {excuse}", group, most // 100)
    for difference, group in sorted(disagreements.items()):
        show(difference, group, most)

    wrong = sum(map(len, disagreements.values()))
    excused = sum(map(len, apart.values()))
    compared = len(results) - excused
    kinds = Counter(result.case.kind for result in results)
    print("Kinds: " + ", ".join(f"{kind} {count}" for kind, count in kinds.items()))
    print(f"{len(results)} statements, {sum(result.theirs.valid for result in results)} of them valid for ptxas")
    print(f"Agreement: {100 * (compared - wrong) / max(compared, 1):.3f}% of {compared}, {wrong} disagreements")
    print(f"Counting the {excused} set apart as disagreements: {100 * (compared - wrong) / len(results):.3f}%")
    return wrong


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", required=True, help="the program that draws statements from the tables")
    parser.add_argument("--ptxcheck", required=True)
    parser.add_argument("--ptxas", default="ptxas")
    parser.add_argument("--older-ptxas", help="what this one accepts may stay valid")
    parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="default: a fresh one")
    parser.add_argument("--count", type=int, default=50000)
    parser.add_argument("--forms", default=".", help="a regular expression on the names of forms")
    parser.add_argument("--show", type=int, default=1000, help="how many disagreements of each kind to list")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--record", type=Path, metavar="FOLDER", help="also write a recorded set there")
    arguments = parser.parse_args()
    if min(arguments.count, arguments.jobs) < 1 or min(arguments.seed, arguments.show) < 0:
        parser.error("--count and --jobs must be positive, and --seed and --show not negative")
    return arguments


def run(arguments: argparse.Namespace) -> int:
    ptxas = Ptxas(arguments.ptxas, arguments.jobs)
    ptxcheck = Ptxcheck(arguments.ptxcheck)
    older = Ptxas(arguments.older_ptxas, arguments.jobs) if arguments.older_ptxas else None
    newest = ptxas.newest_version()
    origin = f"ptxas {ptxas.release()}, PTX up to {newest}, seed {arguments.seed}"
    print(origin, flush=True)

    sample = draw(arguments.sample, arguments.seed, arguments.count, newest, arguments.forms)
    results = compare(make_cases(sample, arguments.seed, arguments.count), ptxas, ptxcheck)
    Excuser(sample.vocabulary, ptxas, ptxcheck, older).excuse(results)
    wrong = report(results, sample, arguments.show)
    if arguments.record:
        record(results, ptxas, arguments.record, origin)
        return 0
    return 1 if wrong else 0


if __name__ == "__main__":
    try:
        sys.exit(run(parse_arguments()))
    except JudgeError as error:
        print(f"compare.py: {error}", file=sys.stderr)
        sys.exit(2)
