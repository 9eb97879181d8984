"""Asks ptxas and ptxcheck for their verdicts on many statements."""

import os
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from frame import FIRST_LINE, Case, Header, module, version_number

PTXAS_BATCH = 120
PTXCHECK_BATCH = 500
TIMEOUT = 120
BUILTIN = "in <builtin>: "


class JudgeError(Exception):
    """A judge cannot be used at all."""


@dataclass(frozen=True)
class Verdict:
    errors: tuple[str, ...] = ()
    crashed: bool = False
    elsewhere: bool = False  # no error is on the statement's line

    @property
    def valid(self) -> bool:
        return not self.errors

    def __str__(self) -> str:
        return " | ".join(self.errors[:2]) or "valid"


def run(command: Sequence[str], folder: str | None = None) -> tuple[int, str]:
    """The exit status, negative for a signal or a hang, and standard error."""
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=TIMEOUT, check=False)
    except subprocess.TimeoutExpired:
        return -1, "timed out"
    except OSError as error:
        raise JudgeError(f"cannot run {command[0]}: {error.strerror}") from error
    return done.returncode, done.stderr.decode(errors="replace")


@dataclass(frozen=True)
class Fault:
    index: int  # of the statement, if in range
    fatal: bool
    text: str


def parse_faults(output: str) -> list[Fault]:
    """A line of the text that ptxas expands an instruction into is no line of the module."""
    return [
        Fault(-1 if builtin else int(line) - FIRST_LINE, severity == "fatal", BUILTIN + text if builtin else text)
        for builtin, line, severity, text in re.findall(r"(<builtin>)?, line (\d+); (error|fatal) *: (.*)", output)
    ]


class Ptxas:
    def __init__(self, path: str, jobs: int) -> None:
        self.path = path
        self.jobs = jobs

    def release(self) -> str:
        banner = subprocess.run([self.path, "--version"], capture_output=True, text=True, check=False).stdout
        found = re.search(r", V(\S+)", banner)
        return found[1] if found else "of unknown release"

    def newest_version(self) -> str:
        _, output = self._run(Header("9.9", "sm_75"), [])
        found = re.search(r"current version is '(\d+\.\d+)'", output)
        if not found:
            raise JudgeError(f"cannot tell which PTX version {self.path} reads: {output.strip()}")
        return found[1]

    def _run(self, header: Header, statements: Sequence[str]) -> tuple[int, str]:
        """A virtual architecture makes ptxas stop after its front end."""
        found = re.match(r"sm_(\d+)([af]?)", header.target)
        assert found
        number = {101: 110, 82: 86}.get(int(found[1]), max(int(found[1]), 75))
        relocatable = ["-c"] if version_number(header.version) >= 301 else []
        with tempfile.NamedTemporaryFile("w", suffix=".ptx") as file:
            file.write(module(header, statements))
            file.flush()
            return run([self.path, *relocatable, f"-arch=compute_{number}{found[2]}", file.name, "-o", os.devnull])

    def _faults(self, header: Header, statements: Sequence[str]) -> list[Fault] | Verdict:
        """The faults by statement, or one verdict for all where ptxas does not say whose they are."""
        status, output = self._run(header, statements)
        faults = parse_faults(output)
        if status not in (0, 255) or "internal compiler error" in output.lower():
            return Verdict((f"crashed with status {status}",), crashed=True)
        placed = [fault for fault in faults if 0 <= fault.index < len(statements)]
        if status == 0 or (placed and (len(placed) == len(faults) or len(statements) == 1)):
            return placed
        return Verdict(tuple(fault.text for fault in faults) or (output.strip(),), elsewhere=True)

    def _judge_batch(self, header: Header, statements: Sequence[str]) -> dict[str, Verdict]:
        verdicts: dict[str, Verdict] = {}
        while statements:
            faults = self._faults(header, statements)
            if isinstance(faults, Verdict):
                return verdicts | self._bisect(header, statements, faults)
            errors = defaultdict(list)
            for fault in faults:
                errors[statements[fault.index]].append(fault.text)
            verdicts |= {statement: Verdict(tuple(texts)) for statement, texts in errors.items()}
            statements = [statement for statement in statements if statement not in errors]
            # A syntax error ends the run, before even the unknown names above it are reported.
            if not any(fault.fatal for fault in faults):
                return verdicts | dict.fromkeys(statements, Verdict())
        return verdicts

    def _bisect(self, header: Header, statements: Sequence[str], verdict: Verdict) -> dict[str, Verdict]:
        if len(statements) > 1:
            half = len(statements) // 2
            return self._judge_batch(header, statements[:half]) | self._judge_batch(header, statements[half:])
        status, output = self._run(header, [])
        if status != 0:
            raise JudgeError(f"{self.path} refuses the frame for {header.version} {header.target}: {output.strip()}")
        return {statements[0]: verdict}

    def judge(self, cases: Sequence[Case], batch_size: int = PTXAS_BATCH) -> list[Verdict]:
        groups = defaultdict(list)
        for case in cases:
            groups[case.header].append(case.statement)
        batches = [
            (header, statements[start : start + batch_size])
            for header, statements in groups.items()
            for start in range(0, len(statements), batch_size)
        ]
        verdicts: dict[Header, dict[str, Verdict]] = defaultdict(dict)
        with ThreadPoolExecutor(self.jobs) as pool:
            answers = pool.map(lambda batch: self._judge_batch(*batch), batches)
            for (header, _), answer in zip(batches, answers, strict=True):
                verdicts[header] |= answer
        return [verdicts[case.header][case.statement] for case in cases]


class Ptxcheck:
    """Each statement gets a file of its own, since a missing feature is reported only once in a file."""

    def __init__(self, path: str) -> None:
        self.path = str(Path(path).resolve())

    def _judge_files(self, names: Sequence[str], folder: str) -> list[Verdict]:
        status, output = run([self.path, *names], folder)
        errors = defaultdict(list)
        for name, line, text in re.findall(r"^(\d+\.ptx):(\d+):\d+: error: (.*)$", output, re.MULTILINE):
            errors[name].append((int(line), text))
        if status == (1 if errors else 0):
            return [self._verdict(errors[name]) for name in names]
        if len(names) == 1:
            return [Verdict((f"crashed with status {status}",), crashed=True)]
        half = len(names) // 2
        return self._judge_files(names[:half], folder) + self._judge_files(names[half:], folder)

    @staticmethod
    def _verdict(errors: Sequence[tuple[int, str]]) -> Verdict:
        return Verdict(tuple(text for _, text in errors), elsewhere=bool(errors) and errors[0][0] != FIRST_LINE)

    def judge(self, cases: Sequence[Case]) -> list[Verdict]:
        verdicts = []
        with tempfile.TemporaryDirectory() as folder:
            for start in range(0, len(cases), PTXCHECK_BATCH):
                batch = cases[start : start + PTXCHECK_BATCH]
                names = [f"{start + i}.ptx" for i in range(len(batch))]
                for name, case in zip(names, batch, strict=True):
                    Path(folder, name).write_text(module(case.header, [case.statement]))
                verdicts += self._judge_files(names, folder)
                for name in names:
                    Path(folder, name).unlink()
        return verdicts
