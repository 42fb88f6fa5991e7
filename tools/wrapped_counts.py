"""Prints the manual's tables of closed tours on wrapped boards: wrapped_counts.py BUILD [SECONDS].

A row ends where the boards take longer. A star marks a figure on which two methods agree.
"""

import subprocess
import sys
import time
from pathlib import Path

BUILD = Path(sys.argv[1])
SECONDS = float(sys.argv[2]) if len(sys.argv) > 2 else 60
SURFACES = {"cols": "Cylinder", "torus": "Torus", "mobius": "Möbius strip", "klein": "Klein bottle"}
ROWS, LONGEST = range(3, 9), 10
FEW = 20000  # tours that are quickly listed one by one


def answer(*line: str | int | Path, seconds: float = SECONDS) -> str | None:
    try:
        done = subprocess.run(
            list(map(str, line)), capture_output=True, timeout=seconds, check=False
        )
    except subprocess.TimeoutExpired:
        return None
    return done.stdout.decode() if done.returncode <= 1 else None


def figure(rows: int, cols: int, wrap: str, count: str | None) -> str | None:
    question = [f"{rows}x{cols}", "--wrap", wrap, "--closed"]
    if count is None:
        return None
    if int(count) == 0:
        return "0"
    if int(count) <= FEW:
        listed = answer(BUILD / "knight", "tour", *question, "--all", "--format", "chess")
        others = [listed and str(listed.count("\n"))]
    else:
        second: list[str | int | Path] = [BUILD / "tools" / "second_count", rows, cols, wrap]
        methods = ("subsets", "sweep") if rows * cols <= 25 else ()
        others = [answer(*second, method, seconds=SECONDS / 4) for method in methods]
    if any(other and int(other) != int(count) for other in others):
        sys.exit(f"the methods disagree on {question}")
    return count.strip() + ("\\*" if others and all(others) else "")


def print_table(wrap: str) -> None:
    print(f"\n### {SURFACES[wrap]} (`--wrap {wrap}`)\n\n| rows | columns: closed tours |")
    print("| --- | --- |")
    longest = LONGEST
    for rows in ROWS:
        figures: list[str] = []
        for cols in range(rows if wrap == "torus" else 3, longest + 1):
            began = time.monotonic()
            count = answer(BUILD / "knight", "count", f"{rows}x{cols}", "--wrap", wrap, "--closed")
            taken = time.monotonic() - began
            found = figure(rows, cols, wrap, count)
            figures += [f"{cols}: {found}"] if found else []
            # The next column would take several times as long.
            if not found or taken > SECONDS / 4:
                longest = cols - 1
                break
        if figures:
            print(f"| {rows} | {'; '.join(figures)} |", flush=True)


for surface in SURFACES:
    print_table(surface)
