"""Runs the reference cases and the quick reference counts: cases.py KNIGHT FOLDER."""

import csv
import subprocess
import sys
from pathlib import Path

KNIGHT, FOLDER = (Path(argument).resolve() for argument in sys.argv[1:])


def rows(table: Path) -> list[list[str]]:
    with table.open() as file:
        return list(csv.reader(file, delimiter="\t"))[1:]


def knight(*arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
    line = [str(KNIGHT), *arguments]
    folder = FOLDER / "cases"
    return subprocess.run(
        line, input=stdin, cwd=folder, capture_output=True, text=True, check=False
    )


def case_passes(line: str, status: str, answer: str) -> bool:
    command, *arguments = line.split()
    done = knight(command, *arguments)
    if done.returncode != int(status):
        return False
    if command in ("route", "count"):
        return done.stdout.split() == answer.replace("/", "").split()
    if command == "check":
        return done.stdout.startswith(answer.split(";")[0] if status == "0" else "invalid: ")
    if "--starts" in arguments:
        return done.stdout.count("K") == 10
    if status == "1":
        return "there is no" in done.stderr
    return knight("check", "-", "--board", *arguments, stdin=done.stdout).returncode == 0


def is_quick(height: int, length: int, option: str) -> bool:
    short, long = sorted((height, length))
    if option == "--closed":
        return short <= 6 or short * long <= 56
    return short <= 5 or short * long <= 54


results = {line: case_passes(line, *rest[:2]) for line, *rest in rows(FOLDER / "cases/index.tsv")}
for height, length, option, count, _ in rows(FOLDER / "counts.tsv"):
    if is_quick(int(height), int(length), option):
        question = ["count", f"{height}x{length}", option]
        results[" ".join(question)] = knight(*question).stdout.strip() == count
for question_text, passed in results.items():
    print("ok    " if passed else "FAILED", question_text)
print(f"{sum(results.values())} of {len(results)} passed")
sys.exit(not all(results.values()))
