"""Times whole processes, and prints each figure beside its peer.

A suite is a file bench/suite_NAME.py with a function `run(bench: Bench) -> None`.
"""

import os
import re
import shutil
import statistics
import subprocess
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

Command = Sequence[str | int | Path]

# Another build may hang where ours answers, so it is stopped this many seconds after the command's
# own time limit, or after its start if it has none.
OTHER_LIMIT = 20


@dataclass(frozen=True)
class Measure:
    seconds: float
    peak_bytes: int
    finished: bool = True  # False if it was stopped at its time limit
    status: int = 0
    cpu_seconds: float = 0


def _execute(
    words: list[str], stdout: Path | None, stdin: Path | None, is_quiet: bool, limit: float | None
) -> Measure:
    with open(stdin or os.devnull, "rb") as source, open(stdout or os.devnull, "wb") as sink:
        started = time.perf_counter()
        complaints = subprocess.DEVNULL if is_quiet else None
        process = subprocess.Popen(words, stdin=source, stdout=sink, stderr=complaints)
        timer = threading.Timer(limit or 0, process.kill)
        if limit:
            timer.start()
        _, ending, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        timer.cancel()
    process.returncode = os.waitstatus_to_exitcode(ending)
    finished = limit is None or seconds < limit
    work = usage.ru_utime + usage.ru_stime
    return Measure(seconds, usage.ru_maxrss * 1024, finished, process.returncode, work)


class Comparison:
    """Shows what a change does to speed: each run of our command follows one of another build."""

    def __init__(self) -> None:
        self.programs: dict[str, str] = {}  # ours, and the other that stands in for it
        self.pairs: dict[str, list[tuple[Measure, Measure]]] = {}  # by question

    def run_other(
        self, words: list[str], stdout: Path | None, stdin: Path | None, limit: float | None
    ) -> Measure | None:
        others = [self.programs.get(word, word) for word in words]
        if others == words:
            return None
        # Our run must not pay for replacing a file that the other has made.
        outputs = [Path(name) for option, name in pairwise(words) if option == "-o"]
        fresh = [output for output in outputs if not output.exists()]
        own_limit = float(dict(pairwise(words)).get("--time-limit", 0))
        measure = _execute(others, stdout, stdin, True, limit or own_limit + OTHER_LIMIT)
        for output in fresh:
            output.unlink(missing_ok=True)
        return measure

    def add(self, words: list[str], ours: Measure, theirs: Measure) -> None:
        """Questions that differ only in a seed or a square are added up."""
        question = re.sub(r"(--seed|--start|--end) \S+", r"\1 _", " ".join(words))
        self.pairs.setdefault(re.sub(r"(?<!\S)/\S*/", "", question), []).append((ours, theirs))

    def report(self) -> None:
        if self.pairs:
            print("\n| command | runs | mean | time, of the other's | CPU time, likewise |")
            print("| --- " * 5 + "|")
        for question, pairs in self.pairs.items():
            if any(not theirs.finished for _, theirs in pairs):
                print(f"| `{question}` | {len(pairs)} | | the other was stopped | |")
                continue
            if any(ours.status != theirs.status for ours, theirs in pairs):
                print(f"| `{question}` | {len(pairs)} | | the exit statuses differ | |")
                continue
            sides = list(zip(*pairs, strict=True))
            wall = [statistics.mean(run.seconds for run in runs) for runs in sides]
            work = [statistics.mean(run.cpu_seconds for run in runs) for runs in sides]
            ratios = f"{wall[0] / wall[1]:.2f} | {work[0] / max(work[1], 1e-6):.2f}"
            print(f"| `{question}` | {len(pairs)} | {seconds(wall[0])} | {ratios} |")
        self.pairs.clear()


comparison = Comparison()


def run_once(
    command: Command,
    stdout: Path | None = None,
    stdin: Path | None = None,
    status: int | None = 0,
    limit: float | None = None,
) -> Measure:
    """Runs a command, which must end with `status`, if that is given, unless it is stopped after
    `limit` seconds."""
    words = [str(word) for word in command]
    theirs = comparison.run_other(words, stdout, stdin, limit)
    # Where a refusal is expected, its reason would only clutter the table.
    ours = _execute(words, stdout, stdin, status != 0, limit)
    if ours.finished and status not in (None, ours.status):
        raise RuntimeError(f"{command} ended with status {ours.status}")
    if theirs:
        comparison.add(words, ours, theirs)
    return ours


def median(runs: Sequence[Measure]) -> Measure:
    """The median time and the highest peak."""
    return Measure(
        statistics.median(run.seconds for run in runs),
        max(run.peak_bytes for run in runs),
        all(run.finished for run in runs),
    )


def side_by_side(commands: Sequence[Command], repeats: int = 5) -> list[Measure]:
    """Times the commands in turns, so that the machine's noise falls on all alike."""
    turns = [[run_once(command) for command in commands] for _ in range(repeats)]
    return [median(runs) for runs in zip(*turns, strict=True)]


def seconds(value: float) -> str:
    return f"{value * 1000:.3g} ms" if value < 0.9995 else f"{value:.3g} s"


def mebibytes(value: int) -> str:
    return f"{value / 2**20:.0f} MiB"


@dataclass(frozen=True)
class Bench:
    build: Path
    scratch: Path  # an empty folder, removed after the suite

    @property
    def knight(self) -> Path:
        return self.build / "knight"

    def program(self, name: str) -> Path:
        """The program built from bench/NAME.c."""
        return self.build / "bench" / name

    @staticmethod
    def peer(variable: str, name: str | None = None) -> str | None:
        """Another project's program: where the variable says, or else under `name` on PATH."""
        return os.environ.get(variable) or (shutil.which(name) if name else None)

    @staticmethod
    def report(work: str, measured: str, beside: str = "") -> None:
        print(f"| {work} | {measured} | {beside} |", flush=True)

    def timed(self, work: str, command: Command, status: int = 0) -> None:
        taken = median([run_once(command, status=status) for _ in range(3)]).seconds
        self.report(work, seconds(taken))

    def peak(self, command: Command) -> int:
        """A child's peak starts at its parent's, so a small program is the parent."""
        figure = self.scratch / "peak"
        run_once([self.program("peak"), *command], stdout=figure)
        return int(figure.read_text())
