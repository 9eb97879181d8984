"""Measure ptxcheck, and ptxas's front end beside it where that is installed.

Run it as `make bench [FILES='FILE_OR_FOLDER...'] [PTXAS=PATH] [BENCH_FLAGS='OPTION...']`. Each time is the mean
of several runs, CPU time is user plus system, and a MB is 1,000,000 bytes.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import plot
import shapes

MB = 1e6
PARTS = ("speed", "small", "threads", "growth")
Command = Sequence[str | Path]


class UnexpectedStatus(Exception):
    """A command gave another verdict than the benchmark counts on, so its time means nothing."""


@dataclass(frozen=True)
class Cost:
    cpu: float  # seconds
    elapsed: float
    peak: int  # bytes


@dataclass(frozen=True)
class Bench:
    build: Path
    scratch: Path
    ptxas: str | None
    repeat: int
    turn: float  # a command is run again until its turn has lasted so many seconds
    size: float  # of the inputs that it makes, in bytes

    @property
    def ptxcheck(self) -> Path:
        return self.build / "ptxcheck"

    @property
    def library(self) -> Path:
        return self.build / "tests/bench/parse"

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.write_text(text)
        return path

    def run(self, command: Command, expected: int = 0) -> Cost:
        output = subprocess.check_output([self.build / "tests/bench/measure", *command], text=True)
        status, cpu, elapsed, kibibytes = output.split()
        if int(status) != expected:
            raise UnexpectedStatus(f"'{' '.join(map(str, command))}' exits with {status}")
        return Cost(float(cpu), float(elapsed), int(kibibytes) * 1024)

    def take_turn(self, command: Command, expected: int) -> list[Cost]:
        costs = [self.run(command, expected)]
        while sum(cost.elapsed for cost in costs) < self.turn:
            costs.append(self.run(command, expected))
        return costs

    def compare(self, commands: dict[str, Command], expected: int = 0) -> dict[str, Cost]:
        """The commands take turns, so that a busy spell of the machine falls on all alike.

        The least time would favour the quicker command, since a short run can fit between two such spells.
        """
        runs: dict[str, list[Cost]] = {name: [] for name in commands}
        for _ in range(self.repeat):
            for name, command in commands.items():
                runs[name] += self.take_turn(command, expected)
        return {
            name: Cost(fmean(c.cpu for c in costs), fmean(c.elapsed for c in costs), max(c.peak for c in costs))
            for name, costs in runs.items()
        }

    def with_ptxas(self, path: Path, commands: dict[str, Command]) -> dict[str, Command]:
        if not self.ptxas:
            return commands
        return {"ptxas": [self.ptxas, "-c", f"-arch={virtual_architecture(path)}", path, "-o", os.devnull], **commands}


def virtual_architecture(path: Path) -> str:
    """The compute_XX with which ptxas 13 reads the module: it has none below 75, and calls 101 110."""
    target = re.search(rb"^\s*\.target\s+sm_(\d+)([af]?)", path.read_bytes(), re.MULTILINE)
    number, suffix = (int(target[1]), target[2].decode()) if target else (0, "")
    return f"compute_{110 if number == 101 else max(number, 75)}{suffix}"


def print_table(title: str, headings: list[str], rows: list[list[str]]) -> None:
    """In Markdown, aligned for a terminal."""
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    print(f"\n{title}\n")
    for row in [headings, ["-" * width for width in widths], *rows]:
        cells = [row[0].ljust(widths[0]), *(cell.rjust(width) for cell, width in zip(row[1:], widths[1:], strict=True))]
        print(f"| {' | '.join(cells)} |", flush=True)


def ratio_to_ptxas(cpu: dict[str, float], name: str) -> str:
    return f"{cpu['ptxas'] / cpu[name]:.1f}" if "ptxas" in cpu else "-"


def measure_files(bench: Bench, files: list[Path]) -> dict[Path, dict[str, Cost]]:
    costs = {}
    for path in files:
        commands: dict[str, Command] = {
            "ptxcheck": [bench.ptxcheck, path],
            "library, tree kept": [bench.library, path],
            "ptxcheck --dump=ptx": [bench.ptxcheck, "--dump=ptx", path],
            "ptxcheck --dump=json": [bench.ptxcheck, "--dump=json", path],
        }
        try:
            costs[path] = bench.compare(bench.with_ptxas(path, commands))
        except UnexpectedStatus as fault:
            print(f"left out: {fault}", file=sys.stderr)
    if not costs:
        raise UnexpectedStatus("no file is valid for every program; PTXAS=PATH names another ptxas, PTXAS=none none")
    return costs


def report_each_file(costs: dict[Path, dict[str, Cost]]) -> None:
    rows = []
    for path, cost in costs.items():
        size = path.stat().st_size
        check, tree = cost["ptxcheck"], cost["library, tree kept"]
        ratio = ratio_to_ptxas({name: each.cpu for name, each in cost.items()}, "ptxcheck")
        figures = [f"{size / MB / check.cpu:.1f}", ratio, f"{(check.peak - size) / MB:.1f}", f"{tree.peak / size:.2f}"]
        rows.append([path.name, f"{size / MB:.2f}", *figures])
    headings = ["File", "MB", "MB/s", "times ptxas", "peak MB over input", "tree kept: peak / input"]
    print_table("ptxcheck on each file", headings, rows)


def report_speed(bench: Bench, files: list[Path]) -> list[plot.Chart]:
    costs = measure_files(bench, files)
    report_each_file(costs)
    megabytes = sum(path.stat().st_size for path in costs) / MB
    names = list(next(iter(costs.values())))
    cpu = {name: sum(cost[name].cpu for cost in costs.values()) for name in names}
    speed = {name: megabytes / cpu[name] for name in names}
    peak = {name: max(cost[name].peak for cost in costs.values()) / MB for name in names}
    rows = [[n, f"{cpu[n]:.3f}", f"{speed[n]:.1f}", f"{peak[n]:.1f}", ratio_to_ptxas(cpu, n)] for n in names]
    print_table(f"All files: {megabytes:.1f} MB", ["Program", "CPU s", "MB/s", "peak MB", "times ptxas"], rows)
    return [plot.Chart("MB a second of CPU time (more is better)", speed), plot.Chart("Peak MB (less is better)", peak)]


def report_small_kernel(bench: Bench) -> None:
    path = bench.write("small.ptx", shapes.SMALL_KERNEL)
    processes = bench.compare(bench.with_ptxas(path, {"ptxcheck": [bench.ptxcheck, path]}))
    cpu = {name: cost.cpu for name, cost in processes.items()}
    calls = 10000
    looped = bench.compare({"calls": [bench.library, path, str(calls)]})
    cpu["library call"] = looped["calls"].cpu / calls
    rows = [[name, f"{seconds * 1e6:.1f}", ratio_to_ptxas(cpu, name)] for name, seconds in cpu.items()]
    lines = len(shapes.SMALL_KERNEL.splitlines())
    print_table(f"A kernel of {lines} lines", ["Program", "CPU microseconds", "times ptxas"], rows)


def report_threads(bench: Bench, files: list[Path]) -> None:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    counts = sorted({1, 2, cores})
    # A few files cannot be shared out evenly, so they are repeated.
    files = files * -(-8 * cores // len(files))
    status = subprocess.run([bench.ptxcheck, *files], capture_output=True).returncode
    costs = bench.compare({f"-j{count}": [bench.ptxcheck, f"-j{count}", *files] for count in counts}, status)
    rows = [
        [
            name,
            f"{cost.elapsed:.3f}",
            f"{costs['-j1'].elapsed / cost.elapsed:.2f}",
            f"{cost.cpu / cost.elapsed:.2f}",
            f"{cost.peak / MB:.1f}",
        ]
        for name, cost in costs.items()
    ]
    print_table(
        f"{len(files)} files on {cores} cores", ["Threads", "elapsed s", "speed-up", "cores busy", "peak MB"], rows
    )


def growth_row(bench: Bench, shape: shapes.Shape) -> list[str]:
    paths = {name: bench.write(f"{name}.ptx", shape.of_size(bench.size * n)) for name, n in (("1", 0.25), ("10", 2.5))}
    commands: dict[str, Command] = {name: [bench.ptxcheck, "--max-errors=0", path] for name, path in paths.items()}
    small, large = bench.compare(commands, expected=0 if shape.valid else 1).values()
    small_size, large_size = (path.stat().st_size for path in paths.values())
    growth = (large_size / small_size, large.cpu / small.cpu, large.peak / small.peak)
    figures = (large_size / MB, large_size / MB / large.cpu, large.peak / MB, *growth)
    return [shape.name, *(f"{figure:.1f}" for figure in figures)]


def report_growth(bench: Bench) -> None:
    headings = ["Shape", "MB", "MB/s", "peak MB", "size grew", "time grew", "memory grew"]
    print_table("Growth from a tenth of the size", headings, [growth_row(bench, shape) for shape in shapes.STRESSES])


def find_files(paths: list[Path]) -> list[Path]:
    return [file for path in paths for file in (sorted(path.rglob("*.ptx")) if path.is_dir() else [path])]


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, metavar="FILE", help="or a folder (default: a made-up module)")
    parser.add_argument("--build", type=Path, default=Path(), metavar="FOLDER", help="the top of the build tree")
    parser.add_argument("--ptxas", metavar="PATH", help="'none' for none (default: the one on PATH, if any)")
    parser.add_argument("--only", action="append", choices=PARTS, help="run this part; may be repeated")
    parser.add_argument("--repeat", type=int, default=3, metavar="N", help="turns of each command (default: 3)")
    parser.add_argument("--turn", type=float, default=0.2, metavar="SECONDS", help="least length of one (default: 0.2)")
    parser.add_argument("--megabytes", type=float, default=8, metavar="N", help="of the made-up module (default: 8)")
    parser.add_argument("--plot", type=Path, metavar="SVG", help="draw the part 'speed'")
    arguments = parser.parse_args()
    for path in arguments.paths:
        if not path.exists() or not find_files([path]):
            parser.error(f"no PTX file at {path}")
    if arguments.ptxas not in (None, "none") and not shutil.which(arguments.ptxas):
        parser.error(f"no such program: {arguments.ptxas}")
    if arguments.repeat < 1 or arguments.megabytes <= 0:
        parser.error("--repeat and --megabytes must be positive")
    if arguments.plot and "speed" not in (arguments.only or PARTS):
        parser.error("--plot needs the part 'speed'")
    return arguments


def run_parts(bench: Bench, arguments: argparse.Namespace) -> None:
    files = find_files(arguments.paths) or [bench.write("made-up.ptx", shapes.TYPICAL.of_size(bench.size))]
    parts: dict[str, Callable[[], list[plot.Chart] | None]] = {
        "speed": lambda: report_speed(bench, files),
        "small": lambda: report_small_kernel(bench),
        "threads": lambda: report_threads(bench, files),
        "growth": lambda: report_growth(bench),
    }
    for name in arguments.only or PARTS:
        charts = parts[name]()
        if charts and arguments.plot:
            arguments.plot.write_text(plot.svg(charts))


def main() -> None:
    arguments = read_arguments()
    ptxas = None if arguments.ptxas == "none" else shutil.which(arguments.ptxas or "ptxas")
    release = re.search(r"V[\d.]+", subprocess.check_output([ptxas, "--version"], text=True)) if ptxas else None
    print(f"Beside ptxas {release[0] if release else ptxas}." if ptxas else "No ptxas, so no ratios.")
    with tempfile.TemporaryDirectory() as scratch:
        size = arguments.megabytes * MB
        bench = Bench(arguments.build.resolve(), Path(scratch), ptxas, arguments.repeat, arguments.turn, size)
        try:
            run_parts(bench, arguments)
        except UnexpectedStatus as fault:
            sys.exit(f"bench: {fault}")


if __name__ == "__main__":
    main()
