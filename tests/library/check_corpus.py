"""Checks the printers and the editing examples on a folder of valid PTX files.

Each file must print, parse again to an equal tree and print the same, and its JSON must fit the schema and be at most
12 times its size. With --examples, what strip-debug and count-loads write must be valid. With --ptxas, that is judged
by ptxas too; with --cubins also, the printed file must compile to the same cubin as the original.
"""

import argparse
import json
import re
import struct
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import jsonschema_rs

SCHEMA = Path(__file__).parents[2] / "doc" / "ptx-tree.schema.json"
MAX_JSON_RATIO = 12
PTXAS_SECONDS = 120

# The name of a check, and whether it passed; None if it does not apply to the file.
Result = tuple[str, bool | None]


def output_of(*command: str | Path, text: bytes = b"") -> bytes | None:
    run = subprocess.run(command, input=text, capture_output=True, check=False)
    return run.stdout if run.returncode == 0 else None


def without_ranges(dump: bytes) -> object:
    return json.loads(dump, object_hook=lambda node: {key: node[key] for key in node if key != "range"})


def run_ptxas(ptxas: str, text: bytes, machine: str, relocatable: bool = True) -> bytes | None:
    """Compiles for "sm", or runs only the front end for "compute". None if that fails or takes too long."""
    targets = re.findall(rb"^\s*\.target\s+(?:sm|compute)_(\d+)([af]?)", text, re.MULTILINE) or [(b"75", b"")]
    number, suffix = max((int(digits), letter.decode()) for digits, letter in targets)
    # ptxas no longer makes code for the oldest targets, knows sm_101 as sm_110, and refuses -c before PTX 3.1.
    command = [ptxas, f"-arch={machine}_{110 if number == 101 else max(number, 75)}{suffix}", "in.ptx", "-o", "out"]
    if relocatable and not re.search(rb"^\s*\.version\s+([12]\.|3\.0)", text, re.MULTILINE):
        command.append("-c")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.ptx").write_bytes(text.rstrip(b"\0"))
        try:
            subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=PTXAS_SECONDS)
        except subprocess.SubprocessError:
            return None
        output = Path(folder, "out")
        return output.read_bytes() if output.exists() else b""


def loaded(cubin: bytes) -> list[tuple[int, bytes]]:
    """The size and contents of each section of an ELF64 file that is loaded onto the GPU."""
    allocated = 2
    table, entry_size, count = struct.unpack_from("<Q10xHH", cubin, 0x28)
    headers = [struct.unpack_from("<8xQ8xQQ", cubin, table + i * entry_size) for i in range(count)]
    # Sections such as shared memory have a size but no bytes in the file: the next starts where they do.
    limits = [offset for _, offset, _ in headers[1:]] + [table]
    return [
        (size, cubin[offset : min(offset + size, limit)])
        for (flags, offset, size), limit in zip(headers, limits, strict=True)
        if flags & allocated
    ]


class Checker:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.schema = jsonschema_rs.validator_for(json.loads(SCHEMA.read_text()))
        self.sizes: list[tuple[int, int, Path]] = []

    def dump(self, kind: str, text: bytes) -> bytes | None:
        return output_of(self.options.ptxcheck, f"--dump={kind}", "-", text=text)

    def check(self, path: Path) -> Iterator[Result]:
        text = path.read_bytes()
        printed, dump = self.dump("ptx", text), self.dump("json", text)
        yield "is valid and prints", printed is not None and dump is not None
        if printed is None or dump is None:
            return
        again = self.dump("json", printed)
        yield "parses again to an equal tree", again is not None and without_ranges(again) == without_ranges(dump)
        yield "prints the same again", self.dump("ptx", printed) == printed
        yield "JSON fits the schema", self.schema.is_valid(json.loads(dump.decode("utf-8")))
        yield f"JSON is at most {MAX_JSON_RATIO} times the input", len(dump) <= MAX_JSON_RATIO * len(text)
        self.sizes.append((len(dump), len(text), path))
        if self.options.examples:
            yield from self.check_examples(path, text)
        if self.options.cubins:
            yield self.compare_cubins(text, printed)

    def compare_cubins(self, text: bytes, printed: bytes) -> Result:
        relocatable = False
        cubin = run_ptxas(self.options.ptxas, text, "sm", relocatable)
        # Only relocatable code may have externs, and only there are functions kept that no kernel calls.
        if cubin is None or b".entry" not in text:
            relocatable = True
            cubin = run_ptxas(self.options.ptxas, text, "sm", relocatable)
        if cubin is None:
            return "the cubins match", None
        again = run_ptxas(self.options.ptxas, printed, "sm", relocatable)
        # Debug data holds the PTX text, and a relocatable cubin names a kernel's .shared variables by their lines.
        if again and again != cubin and re.search(rb"\.nv_debug_ptx_txt|\$__[\w$%]+__\d+\0", cubin):
            return "the cubins record the PTX layout, but code and data match", loaded(again) == loaded(cubin)
        return "the cubins match", again == cubin

    def check_examples(self, path: Path, text: bytes) -> Iterator[Result]:
        ptxas = self.options.ptxas
        judged = ptxas and run_ptxas(ptxas, text, "compute") is not None
        for example in ("strip-debug", "count-loads"):
            written = output_of(self.options.examples / example, path)
            yield f"{example} writes a valid module", written is not None
            if ptxas and written is not None:
                yield f"ptxas accepts {example}", run_ptxas(ptxas, written, "compute") is not None if judged else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--ptxcheck", default="./ptxcheck")
    parser.add_argument("--examples", type=Path, help="the folder in which the examples were built")
    parser.add_argument("--ptxas", help="its name on PATH, or its absolute path")
    parser.add_argument("--cubins", action="store_true", help="compile each file twice, which is slow")
    options = parser.parse_args()
    paths = sorted(options.folder.rglob("*.ptx"))
    if not paths or (options.cubins and not options.ptxas):
        parser.error("--cubins needs --ptxas" if paths else f"no .ptx file is under {options.folder}")

    checker = Checker(options)
    counts: Counter[Result] = Counter()
    for path in paths:
        for name, passed in checker.check(path):
            counts[name, passed] += 1
            if passed is False:
                print(f"{path}: failed: {name}", flush=True)
    for name in dict.fromkeys(name for name, _ in counts):
        print(f"{name}: {counts[name, True]} pass, {counts[name, False]} fail, {counts[name, None]} do not apply")
    if checker.sizes:
        overall = sum(size[0] for size in checker.sizes) / sum(size[1] for size in checker.sizes)
        worst, path = max((dump / text, path) for dump, text, path in checker.sizes)
        print(f"JSON is {overall:.1f} times the input in all, and {worst:.1f} times for {path}")
    return int(any(passed is False for _, passed in counts))


if __name__ == "__main__":
    sys.exit(main())
