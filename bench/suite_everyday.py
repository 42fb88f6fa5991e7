"""Puzzles, checking and pictures."""

from harness import Bench, mebibytes, run_once, seconds

SEEDS = range(1, 21)


def run(bench: Bench) -> None:
    puzzle, tour = bench.scratch / "puzzle", bench.scratch / "tour"
    setting, solving = [], []
    for seed in SEEDS:
        setting.append(run_once([bench.knight, "puzzle", 8, "--seed", seed], puzzle).seconds)
        solving.append(run_once([bench.knight, "tour", puzzle]).seconds)
    for verb, times, limit in (("set", setting, 2), ("solve", solving, 0.1)):
        work = f"{verb} an 8x8 puzzle, worst of {len(SEEDS)} seeds"
        bench.report(work, seconds(max(times)), seconds(limit), max(times) <= limit)

    run_once([bench.knight, "tour", 10000, "--closed", "--format", "moves"], tour)
    taken, peak = run_once([bench.knight, "check", tour]), bench.peak([bench.knight, "check", tour])
    bench.report("check 10^8 squares as moves", f"{seconds(taken.seconds)}, {mebibytes(peak)}")

    picture = bench.scratch / "tour.png"
    bench.timed("1000x1000 as PNG", [bench.knight, "tour", 1000, "-o", picture], 2)
    bench.timed("the same, seeded", [bench.knight, "tour", 1000, "--seed", 1, "-o", picture], 2)
