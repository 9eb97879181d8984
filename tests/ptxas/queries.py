"""Compares the answers of --requires, --gpu-name and --info with those of ptxas and cuobjdump."""

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from frame import Header, declared, module

HERE = Path(__file__).resolve().parent


class Comparison:
    def __init__(self, ptxas: str, ptxcheck: str, folder: Path) -> None:
        self.ptxas = ptxas
        self.ptxcheck = ptxcheck
        self.file = folder / "module.ptx"
        self.cubin = folder / "module.cubin"
        self.failures = 0
        self.gpus = sorted(set(re.findall(r"'(sm_\d+[af]?)'", self.output(ptxas, "--help"))))
        self.versions = re.findall(r"\b\d+\.\d+\b", self.output(ptxcheck, "--ptx-version=?"))
        self.targets = re.findall(r"\bsm_\d+[af]?", self.output(ptxcheck, "--target=?"))
        self.newest = next(v for v in reversed(self.versions) if self.accepts(empty_module(v, "sm_75"), "sm_75"))

    @staticmethod
    def output(*command: str | Path) -> str:
        done = subprocess.run(command, capture_output=True, check=False)
        return (done.stdout + done.stderr).decode(errors="replace")

    def ask(self, text: bytes, *options: str) -> dict[str, Any]:
        done = subprocess.run(
            [self.ptxcheck, "--format=json", *options, "-"], input=text, capture_output=True, check=False
        )
        answer: dict[str, Any] = json.loads(done.stdout)
        return answer

    def run_ptxas(self, text: bytes, *options: str) -> bool:
        self.file.write_bytes(text.rstrip(b"\0"))
        command: list[str | Path] = [self.ptxas, *options, self.file, "-o", self.cubin]
        return subprocess.run(command, capture_output=True, check=False).returncode == 0

    def accepts(self, text: bytes, target: str) -> bool:
        """Versions before 3.1 cannot be compiled apart, and some later modules can only be."""
        arch = "-arch=" + gpu_for(target).replace("sm_", "compute_")
        return self.run_ptxas(text, "-c", arch) or self.run_ptxas(text, arch)

    def report(self, what: str, results: list[str | None]) -> None:
        faults = [result for result in results if result]
        self.failures += len(faults)
        for fault in faults:
            print(f"  {fault}")
        print(f"{what}: {len(results) - len(faults)} of {len(results)} agree", flush=True)

    def compare_gpus(self) -> Iterator[str | None]:
        for target in self.targets:
            text = empty_module(self.newest, target)
            answer = self.ask(text, "-arch=" + ",".join(self.gpus))
            for verdict in answer["gpus"]:
                loads = self.run_ptxas(text, "-arch=" + verdict["gpu"])
                yield None if loads == verdict["loads"] else f"{target} on {verdict['gpu']}: ptxas says {loads}"

    def compare_version(self, name: str, text: bytes) -> Iterator[str | None]:
        answer = self.ask(text, "--requires", "--info")
        least, target = answer["version"], answer["header"]["target"]
        if not answer["valid"] or self.versions.index(answer["header"]["version"]) > self.versions.index(self.newest):
            return
        index = self.versions.index(least)
        if not self.accepts(with_version(text, least), target):
            yield f"{name}: ptxas refuses {least}"
        elif index and self.accepts(with_version(text, self.versions[index - 1]), target):
            yield f"{name}: ptxas accepts {self.versions[index - 1]}, before {least}"
        else:
            yield None

    def compare_parameters(self, name: str, text: bytes, cuobjdump: str) -> Iterator[str | None]:
        answer = self.ask(text, "--info")
        gpu = gpu_for(answer["header"]["target"] or "sm_75")
        if not answer["valid"] or not answer["kernels"]:
            return
        if not any(self.run_ptxas(text, "-O0", f"-arch={gpu}", *more) for more in ([], ["-c"])):
            return
        layouts = read_layouts(self.output(cuobjdump, "-elf", self.cubin))
        for kernel in self.ask(text, "--info", f"-arch={gpu}")["kernels"]:
            ours = {i: (p["offset"], p["size"]) for i, p in enumerate(kernel["params"]) if p["size"]}
            theirs = layouts.get(kernel["name"])
            yield None if ours == theirs else f"{name}: {kernel['name']} has {theirs}, not {ours}"


def gpu_for(target: str) -> str:
    number = int(target.removeprefix("sm_").rstrip("af"))
    return target.replace(str(number), str({101: 110, 82: 86}.get(number, max(number, 75))))


def empty_module(version: str, target: str) -> bytes:
    return f".version {version}\n.target {target}\n.address_size 64\n.entry k() {{ ret; }}\n".encode()


def with_version(text: bytes, version: str) -> bytes:
    return re.sub(rb"(?m)^(\s*\.version[ \t]+)\d+\.\d+", rb"\g<1>" + version.encode(), text, count=1)


def read_layouts(listing: str) -> dict[str, dict[int, tuple[int, int]]]:
    layouts = {}
    for name, section in re.findall(r"(?ms)^\.nv\.info\.(\S+)\n(.*?)(?=^\.nv\.|\Z)", listing):
        rows = re.findall(r"Ordinal\s*: (\w+)\s+Offset\s*: (\w+)\s+Size\s*: (\w+)", section)
        layouts[name] = {int(i, 0): (int(offset, 0), int(size, 0)) for i, offset, size in rows if int(size, 0)}
    return layouts


def sample_statements(peer: Comparison, count: int, seed: int) -> Iterator[tuple[str, bytes]]:
    """Valid recorded statements, each on the oldest target that has it, so that it sets the version itself."""
    lines = [line for path in sorted((HERE / "recorded").glob("*.tsv")) for line in path.read_text().splitlines()]
    rows = [line.split("\t") for line in lines if line.split("\t")[1:2] == ["valid"]]
    for _, _, _, version, target, statement in random.Random(seed).sample(rows, min(count, len(rows))):
        text = module(Header(version, target), [declared(statement)]).encode()
        oldest = peer.ask(text, "--requires")["targets"][0]
        yield statement[:100], text.replace(target.split(",")[0].encode(), oldest.encode(), 1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="PTX files, or folders of them")
    parser.add_argument("--ptxcheck", required=True)
    parser.add_argument("--ptxas", default="ptxas")
    parser.add_argument("--cuobjdump", default="cuobjdump")
    parser.add_argument("--count", type=int, default=500, help="how many statements to try")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if not shutil.which(args.ptxas):
        parser.error(f"no such program: {args.ptxas}")
    paths = args.paths or [HERE.parent.parent / "doc/examples"]
    files = [(str(f), f.read_bytes()) for p in paths for f in (sorted(p.rglob("*.ptx")) if p.is_dir() else [p])]

    with tempfile.TemporaryDirectory() as folder:
        peer = Comparison(args.ptxas, args.ptxcheck, Path(folder))
        peer.report("--requires on files", [r for name, text in files for r in peer.compare_version(name, text)])
        statements = sample_statements(peer, args.count, args.seed)
        peer.report(
            "--requires on statements", [r for name, text in statements for r in peer.compare_version(name, text)]
        )
        peer.report("--gpu-name on pairs of target and GPU", list(peer.compare_gpus()))
        if shutil.which(args.cuobjdump):
            results = [r for name, text in files for r in peer.compare_parameters(name, text, args.cuobjdump)]
            peer.report("--info on the parameters of kernels", results)
        else:
            print(f"--info: not compared, since there is no {args.cuobjdump}")
    return 1 if peer.failures else 0


if __name__ == "__main__":
    sys.exit(main())
