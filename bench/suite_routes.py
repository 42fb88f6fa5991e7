"""Ten 1000x1000 judge cases, corner to corner, beside the queue search in queue_judge.c."""

import random
import statistics
import subprocess
from collections.abc import Callable
from functools import partial

from harness import Bench, Command, seconds, side_by_side

SIDE = 1000
Rows = list[bytearray]


def scattered(percent: int, chance: random.Random) -> Rows:
    """The corners are kept clear, so that a search is not over before it has begun."""
    marks = bytes(ord("X") if byte < 2.56 * percent else ord("O") for byte in range(256))
    rows = [bytearray(chance.randbytes(SIDE).translate(marks)) for _ in range(SIDE)]
    for i in range(6):
        rows[i][:6] = rows[-1 - i][-6:] = b"OOOOOO"
    return rows


def sealed(chance: random.Random) -> Rows:
    rows = scattered(0, chance)
    wall = SIDE // 2 + chance.randrange(-10, 10)
    rows[wall][:] = rows[wall + 1][:] = b"X" * SIDE
    return rows


def slanted(chance: random.Random) -> Rows:
    """A wall that only a search can find."""
    rows = scattered(0, chance)
    for i, row in enumerate(rows):
        wall = slice(max(SIDE - 3 - i, 0), SIDE + 1 - i)
        row[wall] = b"X" * len(row[wall])
    return rows


def corridor(chance: random.Random) -> Rows:
    """Two open rows, two blocked, and so on, with a door at each end in turn."""
    rows = scattered(0, chance)
    for row in range(2, SIDE - 2, 4):
        wall = b"X" * (SIDE - 4)
        rows[row][:] = rows[row + 1][:] = wall + b"OOOO" if row % 8 == 2 else b"OOOO" + wall
    return rows


def ratio(bench: Bench, name: str, make: Callable[[random.Random], Rows], least: int = 0) -> float:
    batch = bench.scratch / "batch.txt"
    with batch.open("wb") as file:
        file.write(b"10\n")
        for seed in range(10):
            rows = make(random.Random(seed))
            rows[0][0], rows[-1][-1] = b"KF"
            file.write(b"%d %d\n%s\n" % (SIDE, SIDE, b"\n".join(rows)))
    commands: list[Command] = [
        [bench.knight, "route", "--judge", batch],
        [bench.program("queue_judge"), batch],
    ]
    if len({subprocess.check_output(list(map(str, command))) for command in commands}) != 1:
        raise RuntimeError(f"{name}: the two programs disagree")
    ours, baseline = side_by_side(commands, 21)
    gain = baseline.seconds / ours.seconds
    measured = f"{seconds(ours.seconds)}; queue search {seconds(baseline.seconds)}; {gain:.1f}x"
    bench.report(name, measured, f"{least}x" if least else "", gain >= least if least else None)
    return gain


def run(bench: Bench) -> None:
    gains = [ratio(bench, f"{n}% blocked", partial(scattered, n)) for n in (0, 20, 50)]
    mean = statistics.geometric_mean([*gains, ratio(bench, "sealed by a wall", sealed)])
    bench.report("geometric mean of those four", f"{mean:.1f}x", "8x", mean >= 8)
    ratio(bench, "sealed by a slanted wall", slanted)
    ratio(bench, "70% blocked", partial(scattered, 70), least=1)
    ratio(bench, "winding corridor", corridor, least=1)
