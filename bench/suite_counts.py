"""Exact counts. DDPATHS names the program of that name from TdZdd, if it is there to compare."""

from pathlib import Path

from harness import Bench, Command, Measure, mebibytes, median, run_once, seconds

# DYNAHAM's seconds, as measured on another machine with two such cores.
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


def write_graph(rows: int, cols: int, graph: Path) -> None:
    """A line of neighbours for each square, column by column."""
    numbers = {(i % rows, i // rows): i + 1 for i in range(rows * cols)}
    lines = (
        " ".join(str(n) for (r, c), n in numbers.items() if abs((r - row) * (c - col)) == 2)
        for row, col in numbers
    )
    graph.write_text("\n".join(lines) + "\n")


def beside_peers(bench: Bench, rows: int, cols: int, expected: int, least: int) -> None:
    ours = counted(bench, f"{rows}x{cols} --closed", expected, 7).seconds
    fastest = STATED[rows, cols]
    parts = [seconds(ours), f"DYNAHAM a stated {seconds(fastest)}"]
    if peer := bench.peer("DDPATHS"):
        graph = bench.scratch / "graph"
        write_graph(rows, cols, graph)
        command: Command = [peer, "-t", "cycle", "-hamilton", "-p", "-nored", "-count", graph]
        theirs = run_once(command, limit=least * ours * 1.5)
        parts.append(f"TdZdd {'' if theirs.finished else 'over '}{seconds(theirs.seconds)}")
        fastest = min(fastest, theirs.seconds) if theirs.finished else fastest
    measured = "; ".join([*parts, f"{fastest / ours:.0f}x"])
    bench.report(f"`count {rows}x{cols} --closed`", measured, f"{least}x", fastest >= least * ours)


def run(bench: Bench) -> None:
    beside_peers(bench, 6, 10, 239187240144, 50)
    beside_peers(bench, 7, 8, 34524432316, 200)
    two = within(bench, "8 --closed --threads 2", 13267364410532, 6, 1).seconds
    one = counted(bench, "8 --closed --threads 1", 13267364410532, 3).seconds
    measured = f"{seconds(one)}; two are {one / two:.2f}x as fast"
    bench.report("the same on one thread", measured, "1.7x", one >= 1.7 * two)
    within(bench, "7", 82787609160, 10)
    for question in (
        "3x1000 --closed",
        "5x40 --closed",
        "6x20 --closed",
        "5 --closed --wrap torus",
    ):
        within(bench, question, None, 30)
