"""The judge beside the queue search in queue_judge.c; then other routes, and walks."""

import math
import random
import statistics
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import Bench, Command, mebibytes, seconds, side_by_side

SIDE = 1000
Rows = list[bytearray]


def scattered(percent: int, chance: random.Random) -> Rows:
    """The corners are kept clear, so that a search is not over before it has begun."""
    marks = bytes(ord("X") if byte < 2.56 * percent else ord("O") for byte in range(256))
    rows = [bytearray(chance.randbytes(SIDE).translate(marks)) for _ in range(SIDE)]
    for i in range(6):
        rows[i][:6] = rows[-1 - i][-6:] = b"OOOOOO"
    return rows


def slanted(chance: random.Random) -> Rows:
    """A wall from corner to corner, which no route crosses."""
    rows = scattered(0, chance)
    for i, row in enumerate(rows):
        wall = slice(max(SIDE - 3 - i, 0), SIDE + 1 - i)
        row[wall] = b"X" * len(row[wall])
    return rows


def corridor(chance: random.Random, width: int = 2) -> Rows:
    """A few open rows, two blocked, and so on, with a door at each end in turn."""
    rows = scattered(0, chance)
    for turn, row in enumerate(range(width, SIDE - 2, width + 2)):
        wall = b"X" * (SIDE - 4)
        rows[row][:] = rows[row + 1][:] = wall + b"OOOO" if turn % 2 == 0 else b"OOOO" + wall
    return rows


def upright_corridor(chance: random.Random) -> Rows:
    return [bytearray(column) for column in zip(*corridor(chance), strict=True)]


def labyrinth(width: int, chance: random.Random) -> Rows:
    """Passages so many squares wide, between walls of two, dug by a random depth-first search."""
    pitch = width + 2
    count = (SIDE + 2) // pitch
    rows = [bytearray(b"X" * SIDE) for _ in range(SIDE)]
    trail, seen = [(0, 0)], {(0, 0)}
    while trail:
        row, col = trail[-1]
        around = (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)
        fresh = [at for at in around if at not in seen and min(at) >= 0 and max(at) < count]
        if not fresh:
            trail.pop()
            continue
        to = chance.choice(fresh)
        seen.add(to)
        trail.append(to)
        left, right = min(col, to[1]) * pitch, max(col, to[1]) * pitch + width
        for line in rows[min(row, to[0]) * pitch : max(row, to[0]) * pitch + width]:
            line[left:right] = b"O" * (right - left)
    corner = SIDE - (count - 1) * pitch
    for line in rows[-corner:]:
        line[-corner:] = b"O" * corner
    return rows


def thread(chance: random.Random) -> Rows:
    """Only the squares of the corridor's shortest route: each has one way on."""
    free, came_from = corridor(chance), {(0, 0): (0, 0)}
    queue = [(0, 0)]
    for row, col in queue:
        for down, across in (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2):
            to = row + down, col + across
            if min(to) >= 0 and max(to) < SIDE and to not in came_from and free[to[0]][to[1]] == 79:
                came_from[to] = row, col
                queue.append(to)
    rows, at = [bytearray(b"X" * SIDE) for _ in range(SIDE)], (SIDE - 1, SIDE - 1)
    while at != (0, 0):
        rows[at[0]][at[1]] = ord("O")
        at = came_from[at]
    return rows


def ratio(bench: Bench, name: str, make: Callable[[random.Random], Rows]) -> float:
    """Ten cases of 1000x1000, from corner to corner."""
    batch = bench.scratch / "batch.txt"
    with batch.open("wb") as file:
        file.write(b"10\n")
        for seed in range(10):
            rows = make(random.Random(seed))
            rows[0][0], rows[-1][-1] = b"KF"
            file.write(b"%d %d\n%s\n" % (SIDE, SIDE, b"\n".join(rows)))
    return race(bench, name, batch)


def small_cases(bench: Bench, rows: int, cols: int, percent: int) -> None:
    """Four million squares in all, with the ends anywhere."""
    chance, batch = random.Random(0), bench.scratch / "batch.txt"
    count = 4_000_000 // (rows * cols)
    with batch.open("wb") as file:
        file.write(b"%d\n" % count)
        for _ in range(count):
            cells = bytearray(chance.choices(b"XO", [percent, 100 - percent], k=rows * cols))
            start, end = chance.sample(range(len(cells)), 2)
            cells[start], cells[end] = b"KF"
            lines = (cells[row * cols : (row + 1) * cols] for row in range(rows))
            file.write(b"%d %d\n%s\n" % (rows, cols, b"\n".join(lines)))
    race(bench, f"{count:,} cases of {rows}x{cols}, {percent}% blocked", batch)


def race(bench: Bench, name: str, batch: Path) -> float:
    commands: list[Command] = [
        [bench.knight, "route", "--judge", batch],
        [bench.program("queue_judge"), batch],
    ]
    if len({subprocess.check_output(list(map(str, command))) for command in commands}) != 1:
        raise RuntimeError(f"{name}: the two programs disagree")
    ours, baseline = side_by_side(commands, 21)
    gain = baseline.seconds / ours.seconds
    beside = f"queue search {seconds(baseline.seconds)}: {gain:.1f}x"
    bench.report(f"judge, {name}", seconds(ours.seconds), beside)
    return gain


def torus(bench: Bench) -> None:
    side, chance = 2000, random.Random(1)
    marks = bytes(ord("X") if byte < 2.56 * 30 else ord(".") for byte in range(256))
    rows = [bytearray(chance.randbytes(side).translate(marks)) for _ in range(side)]
    rows[0][0], rows[side // 2][side // 2] = b"KF"
    file = bench.scratch / "torus.txt"
    file.write_bytes(b"\n".join(rows) + b"\n")
    work = "a route across a 2000x2000 torus with 30% holes, from a map file"
    command: Command = [bench.knight, "route", file, "--wrap", "torus"]
    bench.timed(work, command)
    bench.timed("every distance on that torus", [*command, "--map"])


def plain_boards(bench: Bench) -> None:
    ends = ["--start", "0,0", "--end", "500000000,499999999"]
    for wrap in "cols", "torus", "mobius", "klein":
        command: Command = [bench.knight, "route", 10**9, "--wrap", wrap, *ends, "--distance"]
        bench.timed(f"a distance on 10^9 x 10^9, wrap {wrap}", command)
    for board, end in ("infinite", "30000,20000"), ("30001", "30000,30000"), ("30001", "0,30000"):
        command = [bench.knight, "route", board, "--leaper=zebra", "--start=0,0", f"--end={end}"]
        (taken,) = side_by_side([command])
        measured = f"{seconds(taken.seconds)}, {mebibytes(bench.peak(command))}"
        bench.report(f"a zebra's route from 0,0 to {end} on the board {board}", measured)


def pairs(bench: Bench) -> None:
    chance, file = random.Random(2), bench.scratch / "pairs.txt"
    squares = [f"{letter}{rank}" for letter in "abcdefgh" for rank in range(1, 9)]
    lines = [f"{start} {end}\n" for start in squares for end in squares]
    file.write_text("".join(chance.choices(lines, k=10**6)))
    command: Command = [bench.knight, "route", 8, "--pairs", file]
    bench.timed("a million pairs on 8x8: distances", [*command, "--distance"])
    bench.timed("a million pairs on 8x8: routes", command)


def far_counts(bench: Bench) -> None:
    for board, end, status in (
        ("infinite", "10000,3", 0),
        ("10000", "9999,9997", 0),
        ("infinite", "190000000,3", 3),
    ):
        command: Command = [bench.knight, "route", board, "--start=0,0", f"--end={end}", "--count"]
        work = "refusing to count" if status else "counting"
        bench.timed(f"{work} the routes from 0,0 to {end} on the board {board}", command, status)


def stops(bench: Bench) -> None:
    chance = random.Random(3)
    via = " ".join(f"{chance.randrange(100)},{chance.randrange(100)}" for _ in range(20))
    bench.timed(
        "--via with 20 squares on 100x100",
        [bench.knight, "route", 100, "--start=0,0", "--via", via],
    )


def walks(bench: Bench) -> None:
    command: Command = [bench.knight, "route", 8, "--moves", 10**18, "--count", "--modulo"]
    bench.timed("walks of 10^18 moves on 8x8, modulo 10^9+7", [*command, 10**9 + 7])
    bench.timed("those from b1 to c4, modulo 10^9", [*command, 10**9, "--start=b1", "--end=c4"])
    rows, file = scattered(20, random.Random(4)), bench.scratch / "holes.txt"
    rows[SIDE // 2][SIDE // 2] = ord("K")
    file.write_bytes(b"\n".join(rows) + b"\n")
    for name, options in ("count", ["--count", "--modulo=1000000007"]), ("chance", ["--chance"]):
        commands: list[Command] = [
            [bench.knight, "route", file, "--moves=1000", *options],
            [bench.program("plain_walks"), file, 1000, name],
        ]
        mine, theirs = (float(subprocess.check_output(list(map(str, each)))) for each in commands)
        if not math.isclose(mine, theirs, rel_tol=1e-10):
            raise RuntimeError(f"{name}: the two programs disagree")
        ours, baseline = side_by_side(commands, 3)
        beside = f"double loop {seconds(baseline.seconds)}: {baseline.seconds / ours.seconds:.1f}x"
        work = f"the {name} of 1,000 moves from the middle of 1000x1000, 20% holes"
        bench.report(work, seconds(ours.seconds), beside)


def run(bench: Bench) -> None:
    gains = [ratio(bench, f"{n}% blocked", partial(scattered, n)) for n in (0, 20, 50)]
    mean = statistics.geometric_mean([*gains, ratio(bench, "sealed by a slanted wall", slanted)])
    bench.report("judge, geometric mean of those four", "", f"queue search: {mean:.1f}x")
    ratio(bench, "70% blocked", partial(scattered, 70))
    ratio(bench, "winding corridor", corridor)
    ratio(bench, "the same, upright", upright_corridor)
    ratio(bench, "the same, three wide", partial(corridor, width=3))
    ratio(bench, "a single thread of squares", thread)
    ratio(bench, "labyrinth", partial(labyrinth, 3))
    for shape in (8, 8, 20), (8, 8, 0), (20, 20, 30), (3, 1000, 0), (1000, 3, 0):
        small_cases(bench, *shape)
    torus(bench)
    plain_boards(bench)
    pairs(bench)
    far_counts(bench)
    stops(bench)
    walks(bench)
