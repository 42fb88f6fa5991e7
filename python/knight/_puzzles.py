"""Clue puzzles: setting them, and helping to solve them."""

from __future__ import annotations

from collections.abc import Sequence
from ctypes import byref, c_int, string_at
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from . import _structs, _values
from ._board import Board, BoardLike, as_board, copy_board
from ._errors import BadInput
from ._job import Handle, Job, Limits
from ._library import lib
from ._look import Look, notebook_svg, render
from ._naming import Place
from ._path import Path, copy_path_and_board
from ._settings import Square
from ._structs import DIFFICULTIES, RULES, SHEETS, PuzzleFunction, PuzzleOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _grade(difficulty: str | None) -> int:
    return _values.choice(difficulty, "difficulty", DIFFICULTIES)


@dataclass(frozen=True, eq=False)
class Puzzle:
    """A board with clues, and the only tour that fits them."""

    board: Board
    solution: Path
    closed: bool | None = None  # what the rules demand
    difficulty: str | None = None  # as it was asked for

    @property
    def rules(self) -> str:
        """As a sheet states them."""
        text, closure = Handle(lib.knight_string_free), _values.closure(self.closed)
        Job().call(lib.knight_puzzle_rules, self.board._handle, closure, byref(text))
        return _values.text(string_at(text))

    def text(self, format: str = "grid") -> str:
        """The clues as a map, in grid or csv; or as a line of json, with the solution."""
        if format != "json":
            return self.board.text(format)
        arguments = self.board._handle, self.solution._handle, _values.closure(self.closed)
        return (
            Job().output(lib.knight_puzzle_write_json, *arguments, _grade(self.difficulty)).decode()
        )

    def picture(self, format: str = "svg", solution: bool = False, **look: Unpack[Look]) -> bytes:
        """The sheet to fill in, or its answer key. With `words` it is a cryptotour."""
        return render(format, look, **self._subject(solution, look))

    def _subject(self, solution: bool, look: Look) -> dict[str, object]:
        return {
            "sheet": SHEETS.index("key" if solution else "puzzle"),
            "board": self.board._handle,
            "path": self.solution._handle if solution or look.get("words") else None,
            "closure": _values.closure(self.closed),
            "difficulty": _grade(self.difficulty),
        }

    def _repr_svg_(self) -> str | None:
        return notebook_svg(self.picture)


class Hint(NamedTuple):
    """A step that can be deduced."""

    step: int
    square: Place
    sentence: str
    rule: str
    difficulty: str
    # The placed steps to reason from, which make a gentler hint by themselves.
    step_before: int | None
    step_after: int | None


class PuzzleSettings(Limits, total=False):
    closed: bool | None
    start: Square | None
    end: Square | None
    seed: int
    clues: int | None
    difficulty: str | Sequence[str] | None


def _make(
    board: BoardLike | Path,
    count: int,
    closed: bool | None = None,
    start: Square | None = None,
    end: Square | None = None,
    seed: int = 0,
    clues: int | None = None,
    difficulty: str | Sequence[str] | None = None,
    **limits: Unpack[Limits],
) -> list[Puzzle]:
    job, copier, found = Job(**limits), Job(), list[Puzzle]()
    if isinstance(difficulty, str):
        difficulty = [name.strip() for name in difficulty.split(",")]
    grades = (
        [_grade(name) for name in difficulty]
        if isinstance(difficulty, Sequence)
        else [_grade(difficulty)]
    )
    options = PuzzleOptions(
        closure=_values.closure(closed),
        seed=_values.integer(seed, "seed"),
        clues=0 if clues is None else _values.integer(clues, "clues", 1),
        tour=board._handle if isinstance(board, Path) else None,
        grades=(c_int * len(grades))(*grades),
        grade_count=len(grades),
    )
    surface = as_board(job, board.board if isinstance(board, Path) else board, start, end)

    def keep(clued: int, solution: int) -> bool:
        path = copy_path_and_board(solution, surface._naming)
        grade = lib.knight_series_difficulty(byref(options), count, len(found))
        puzzle = copy_board(copier, clued, surface._naming)
        found.append(Puzzle(puzzle, path, closed, DIFFICULTIES[grade]))
        return True

    visit = job.callback(PuzzleFunction, keep)
    job.run_once(lib.knight_make_puzzles, surface._handle, byref(options), count, visit, None)
    return found


def puzzle(board: BoardLike | Path, **settings: Unpack[PuzzleSettings]) -> Puzzle:
    """Adds clues to the board until exactly one tour fits. Given a tour, it sets that one.

    `clues` is their number in all, and `difficulty` is "easy", "medium" or "hard"."""
    return _make(board, 1, **settings)[0]


def puzzles(
    board: BoardLike | Path, count: int, **settings: Unpack[PuzzleSettings]
) -> list[Puzzle]:
    """So many different puzzles, of which the first is that of `puzzle`.

    A list of difficulties divides them among those, in its order."""
    return _make(board, _values.integer(count, "count"), **settings)


def hint(
    board: Board | Puzzle, *, closed: bool | None = None, **limits: Unpack[Limits]
) -> Hint | None:
    """The next step that follows from a board's clues; None if the puzzle is finished.

    `Impossible` if they fit no tour, and `Undecided` if several fit and no step is forced."""
    if isinstance(board, Puzzle):
        closed = board.closed if closed is None else closed
        board = board.board
    if not isinstance(board, Board):
        raise BadInput("a hint needs a Puzzle, or a Board with clues")
    found = _structs.Hint()
    Job(**limits).run(lib.knight_find_hint, board._handle, _values.closure(closed), byref(found))
    if not found.step:
        return None
    return Hint(
        step=found.step,
        square=board._name(found.square),
        sentence=_values.text(found.sentence),
        rule=RULES[found.rule],
        difficulty=str(DIFFICULTIES[found.difficulty]),
        step_before=found.step_before or None,
        step_after=found.step_after or None,
    )
