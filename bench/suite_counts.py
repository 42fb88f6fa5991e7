"""Exact counts. COUNT_PEER may name a program that, given ROWS COLS, counts the closed tours."""

from harness import Bench, Command, Measure, mebibytes, median, run_once, seconds

# DYNAHAM's seconds on another machine of this kind, for where no peer is given.
STATED = {(6, 10): 6.9, (7, 8): 114.0}


def counted(bench: Bench, question: str, expected: int | None, repeats: int = 1) -> Measure:
    answer = bench.scratch / "answer"
    command: Command = [bench.knight, "count", *question.split()]
    measure = median([run_once(command, answer) for _ in range(repeats)])
    if expected is not None and int(answer.read_text()) != expected:
        raise RuntimeError(f"count {question} gave {answer.read_text()}")
    return measure


def within(bench: Bench, question: str, expected: int | None, limit: int, gib: int = 0) -> Measure:
    taken = counted(bench, question, expected, 3 if limit < 60 else 1)
    fits = taken.seconds <= limit and (not gib or taken.peak_bytes <= gib << 30)
    measured = seconds(taken.seconds) + (f", {mebibytes(taken.peak_bytes)}" if gib else "")
    bench.report(f"`count {question}`", measured, f"{limit} s" + (f", {gib} GiB" * (gib > 0)), fits)
    return taken


def beside_peer(bench: Bench, rows: int, cols: int, expected: int, least: int) -> None:
    ours = counted(bench, f"{rows}x{cols} --closed", expected, 7).seconds
    peer = bench.peer("COUNT_PEER")
    theirs = run_once([peer, rows, cols]).seconds if peer else STATED[rows, cols]
    source = "the peer" if peer else "DYNAHAM at a stated"
    measured = f"{seconds(ours)}; {source} {seconds(theirs)}; {theirs / ours:.0f}x"
    bench.report(f"`count {rows}x{cols} --closed`", measured, f"{least}x", theirs >= least * ours)


def run(bench: Bench) -> None:
    beside_peer(bench, 6, 10, 239187240144, 50)
    beside_peer(bench, 7, 8, 34524432316, 200)
    two = within(bench, "8 --closed --threads 2", 13267364410532, 6, 1).seconds
    one = counted(bench, "8 --closed --threads 1", 13267364410532, 3).seconds
    measured = f"{seconds(one)}; two are {one / two:.2f}x as fast"
    bench.report("the same on one thread", measured, "1.7x", one >= 1.7 * two)
    within(bench, "7", 82787609160, 10)
    for question in ("3x1000 --closed", "5x40 --closed", "6x20 --closed", "5 --closed --wrap torus"):
        within(bench, question, None, 30)
