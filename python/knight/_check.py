"""Checking tours, routes and proofs."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from ctypes import byref, c_int, pointer
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _forms, _structs, _values
from ._arrays import as_tour_array
from ._board import Board, BoardLike, as_board, as_maze
from ._errors import BadInput, Impossible
from ._job import Job, Limits
from ._library import lib
from ._look import Look, render
from ._naming import Naming, Place
from ._path import Path, copy_path_and_board
from ._settings import PieceLike, Square, parse_piece, parse_wrap
from ._structs import LAYOUTS, LINES, MAGICS, CheckOptions, VerdictFunction

if TYPE_CHECKING:
    from typing_extensions import Unpack

#: A path, a text in any format, or an array: pairs, a grid of steps, names or square numbers.
TourLike = Path | str | bytes | ArrayLike


@dataclass(frozen=True)
class Verdict:
    """What a check found. It is true if the tour is valid."""

    valid: bool
    closed: bool
    length: int
    fault: str | None  # the first fault, in words
    fault_step: int | None  # the step, from 1, at which the path goes wrong
    culprits: tuple[Place, ...]
    # These describe a valid tour, and are None where they were not worked out.
    turns: int | None
    crossings: int | None
    symmetry: str | None
    magic: str | None
    magic_sum: int | None = None
    proof: bool = False  # the text is no tour, but a proof that there is none
    claim: str | None = None  # what a valid proof shows
    partial: bool = False  # it is valid as a path, but leaves squares out
    unreadable: bool = False  # it is not known to be valid or invalid, and `fault` says why
    # These tell of the input, and not of the tour.
    line: int | None = field(default=None, compare=False, repr=False)  # on which it begins
    from_zero: bool = field(default=False, compare=False, repr=False)
    path: Path | None = field(default=None, compare=False, repr=False)  # with `keep_path`
    # The lines round the tour that name a square, but were passed over as titles or remarks.
    skipped: tuple[int, ...] = field(default=(), compare=False, repr=False)

    def __bool__(self) -> bool:
        return self.valid

    def picture(self, format: str = "svg", **look: Unpack[Look]) -> bytes:
        """The path with its fault marked. The check needs `keep_path`."""
        if self.path is None:
            raise BadInput("there is no path to draw; check with keep_path=True")
        if look.get("style") != "plot":
            look.setdefault("caption", self.fault)
        if not self.valid:
            look.pop("first_step", None)  # the fault is told in the tour's own numbers
        return render(
            format,
            look,
            path=self.path._handle,
            mark_left_out=self.partial,
            from_zero=self.from_zero,
            fault_step=self.fault_step or 0,
            culprits=_values.square_array(self.path.board._pairs(self.culprits)),
            culprit_count=len(self.culprits),
        )


@dataclass(frozen=True, eq=False)
class Verdicts:
    """What `check_many` found, in arrays with an entry for each tour."""

    valid: NDArray[np.bool_]
    closed: NDArray[np.bool_]
    fault_step: NDArray[np.int64]  # from 1; 0 where no single step is at fault

    def __len__(self) -> int:
        return len(self.valid)


class CheckSettings(Limits, total=False):
    closed: bool | None
    route: bool
    partial: bool
    start: Square | None
    end: Square | None
    wrap: str | None
    leaper: PieceLike | None
    piece: PieceLike | None
    form: str | None
    hole_marks: str | None
    keep_path: bool
    brief: bool
    strict: bool
    first: bool
    order: _values.Order | None
    uncrossed: bool
    magic: str | None
    origin: int | None


def _copy(found: _structs.Verdict, naming: Naming) -> Verdict:
    is_tour = found.valid and not found.route and not found.proof and not found.brief
    return Verdict(
        valid=found.valid,
        closed=found.closed,
        length=found.length,
        fault=_values.optional_text(found.fault),
        fault_step=found.fault_step or None,
        culprits=naming.names(_values.squares(found.culprits, found.culprit_count)),
        turns=found.turns if is_tour and found.turns >= 0 else None,
        crossings=found.crossings if is_tour and found.crossings >= 0 else None,
        symmetry=_values.optional_text(found.symmetry),
        magic=MAGICS[found.magic] if is_tour else None,
        magic_sum=found.magic_sum if is_tour and found.magic else None,
        proof=found.proof,
        claim=_values.optional_text(found.claim),
        partial=found.partial,
        unreadable=found.unreadable,
        line=found.line or None,
        from_zero=found.from_zero,
        path=copy_path_and_board(found.path, naming) if found.path else None,
        skipped=tuple(found.skipped[: found.skipped_count]),
    )


def _square_text(board: Board | None, square: Square | None, origin: int) -> bytes | None:
    if square is not None and board and not board._is_grid:
        at = board._square(square)
        numbers = board._name(at) if board.nodes is None else [at.second]
        return b",".join(b"%d" % (number + origin) for number in numbers)
    if square is None or isinstance(square, str):
        return _values.optional_string(square, "a square")
    at = _values.pair(square, "a square")
    return b"%d,%d" % (at.first + origin, at.second + origin)


class _Checker:
    """Checks one input after another with the same settings."""

    def __init__(
        self,
        board: BoardLike | None,
        each_line: bool,
        closed: bool | None = None,
        route: bool = False,
        partial: bool = False,
        start: Square | None = None,
        end: Square | None = None,
        wrap: str | None = None,
        leaper: PieceLike | None = None,
        piece: PieceLike | None = None,
        form: str | None = None,
        hole_marks: str | None = None,
        keep_path: bool = False,
        brief: bool = False,
        strict: bool = False,
        first: bool = False,
        order: _values.Order | None = None,
        uncrossed: bool = False,
        magic: str | None = None,
        origin: int | None = None,
        **limits: Unpack[Limits],
    ) -> None:
        _values.choice(form, "form", LAYOUTS)
        self.form = form
        self._job = Job(**limits)
        self.board: Board | None = None
        if board is not None:
            self.board = (as_maze if route else as_board)(self._job, board)
        parts, self._ends = parse_piece(leaper, piece), (start, end)
        self._options = CheckOptions(
            closure=_values.closure(closed),
            route=route,
            keep_path=keep_path,
            board=self.board and self.board._handle,
            wrap=None if wrap is None else pointer(parse_wrap(wrap)),
            piece=None if parts is None else pointer(parts),
            hole_marks=_values.optional_string(hole_marks, "hole_marks"),
            partial=partial,
            keep_going=True,
            each_line=each_line,
            brief=brief,
            strict=strict,
            first=first,
            order=_values.order(order),
            uncrossed=uncrossed,
            magic=_values.choice(magic, "magic", LINES),
            origin=None if origin is None else pointer(c_int(_values.origin(origin))),
        )

    def check(self, tour: object, form: str | None) -> list[Verdict]:
        """Raises `BadInput` unless it has at least one verdict that says more."""
        job, found = self._job, list[Verdict]()
        given = self._options.origin
        if given and not isinstance(tour, _forms.Checkable | bytearray):
            raise BadInput("origin is for texts: tuples and arrays count from 0")
        tour, layout = _forms.one_tour(tour, self.board, form)
        self._options.layout = LAYOUTS.index(layout)
        board = self.board or (tour.board if isinstance(tour, Path) else None)
        origin = given[0] if given else board.origin if board else 0
        ends = (_square_text(board, at, origin) for at in self._ends)
        self._options.start, self._options.end = ends

        def keep(verdict: Any) -> bool:
            found.append(_copy(verdict.contents, board._naming if board else Naming()))
            return True

        job.on_restart(found.clear)
        rest = byref(self._options), job.callback(VerdictFunction, keep), None
        try:
            if isinstance(tour, Path):
                job.run(lib.knight_check_path, tour._handle, *rest)
            else:
                job.run(lib.knight_check, job.source(tour), *rest)
        except Impossible:
            pass
        except BadInput:
            if len(found) < 2 or not any(verdict.unreadable for verdict in found):
                raise
        return found


def check(
    tour: TourLike, board: BoardLike | None = None, **settings: Unpack[CheckSettings]
) -> Verdict:
    """Checks a tour, a route or a proof. A fault raises nothing.

    `board`, `closed`, `start` and `end` add demands; `route` demands any shortest route instead of
    a tour. `form` is "grid", "pairs", "names", "numbers", "successors" or "links", in place of the
    guess. With `strict`, a text must be one tour and nothing more."""
    checker = _Checker(board, False, **settings)
    verdicts = checker.check(tour, checker.form)
    if len(verdicts) != 1:
        raise BadInput(f"the text holds {len(verdicts)} tours; use check_all")
    return verdicts[0]


def check_batch(
    batch: str | bytes,
    answers: str | bytes,
    *,
    first: bool = False,
    letters: str | None = None,
    order: _values.Order | None = None,
    **limits: Unpack[Limits],
) -> list[Verdict]:
    """A verdict on the answer to each case of a judge's batch.

    `first` demands the route whose letters come first, and not just any shortest."""
    job, found = Job(**limits), list[Verdict]()
    options = _structs.JudgeOptions(
        letters=_values.optional_string(letters, "letters"),
        order=_values.order(order),
        first=first,
    )

    def keep(verdict: Any) -> bool:
        found.append(_copy(verdict.contents, Naming()))
        return True

    job.on_restart(found.clear)
    sources = job.source(batch), job.source(answers)
    with suppress(Impossible):
        job.run(
            lib.knight_check_batch,
            *sources,
            byref(options),
            job.callback(VerdictFunction, keep),
            None,
        )
    return found


def _unreadable(error: BadInput) -> Verdict:
    return Verdict(
        valid=False,
        closed=False,
        length=0,
        fault=str(error),
        fault_step=None,
        culprits=(),
        turns=None,
        crossings=None,
        symmetry=None,
        magic=None,
        unreadable=True,
    )


def check_all(
    tours: TourLike | Iterable[TourLike],
    board: BoardLike | None = None,
    *,
    each_line: bool = False,
    **settings: Unpack[CheckSettings],
) -> list[Verdict]:
    """As `check`, for a text, an array or a list that holds any number of tours.

    Among several, a text that cannot be read gets a verdict that says so. With `each_line`, every
    line of a text is one answer."""
    checker = _Checker(board, each_line, **settings)
    each, form = _forms.split(tours, checker.board, checker.form)
    verdicts: list[Verdict] = []
    for tour in each:
        try:
            verdicts += checker.check(tour, form)
        except BadInput as error:
            if not isinstance(tour, str | bytes) or tour is tours:
                raise
            verdicts.append(_unreadable(error))
    return verdicts


def check_many(
    array: ArrayLike,
    board: BoardLike,
    *,
    closed: bool | None = None,
    start: Square | None = None,
    end: Square | None = None,
    partial: bool = False,
    **limits: Unpack[Limits],
) -> Verdicts:
    """Checks tours in the shape (count, squares, 2) or, as square numbers, (count, squares).

    It describes nothing, and so is far faster than `check_all`. A `partial` path may leave squares
    out."""
    job = Job(**limits)
    board = as_board(job, board, start, end)
    tours = as_tour_array(
        _forms.in_pairs(board, array), "tours", partial=partial, closure=_values.closure(closed)
    )
    found = Verdicts(
        valid=np.zeros(tours.count, dtype=np.bool_),
        closed=np.zeros(tours.count, dtype=np.bool_),
        fault_step=np.zeros(tours.count, dtype=np.int64),
    )
    results = found.valid.ctypes, found.closed.ctypes, found.fault_step.ctypes
    job.run(lib.knight_check_many, board._handle, byref(tours), *results)
    return found


def read(tour: TourLike, board: BoardLike | None = None, **settings: Unpack[CheckSettings]) -> Path:
    """The path of a valid tour in any form that `check` takes; else `Impossible`."""
    settings["keep_path"] = True
    verdict = check(tour, board, **settings)
    if verdict.proof:
        raise BadInput("the text is a proof, and no tour")
    if not verdict or verdict.path is None:
        error = Impossible(verdict.fault)
        error.culprits = verdict.culprits
        raise error
    return verdict.path
