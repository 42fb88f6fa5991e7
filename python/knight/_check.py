"""Checking tours and routes."""

from __future__ import annotations

import json
from contextlib import suppress
from ctypes import byref
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from . import _library, _values
from ._board import Board, BoardLike, as_board
from ._errors import BadInput, Impossible
from ._job import Job, Limits
from ._library import MAGICS, CheckOptions, VerdictFunction, lib
from ._path import Path, as_squares

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Verdict:
    """What a check found. It is true if the tour is valid."""

    valid: bool
    closed: bool
    length: int
    fault: str | None  # the first fault, in words
    fault_step: int | None  # the step, from 1, at which the path goes wrong
    culprits: tuple[tuple[int, int], ...]
    # These describe a valid tour, and are None where they were not worked out.
    turns: int | None
    crossings: int | None
    symmetry: str | None
    magic: str | None

    def __bool__(self) -> bool:
        return self.valid


def _copy(found: _library.Verdict) -> Verdict:
    is_tour = found.valid and not found.route
    return Verdict(
        valid=found.valid,
        closed=found.closed,
        length=found.length,
        fault=found.fault and found.fault.decode(errors="replace"),
        fault_step=found.fault_step or None,
        culprits=_values.squares(found.culprits, found.culprit_count),
        turns=found.turns if is_tour and found.turns >= 0 else None,
        crossings=found.crossings if is_tour and found.crossings >= 0 else None,
        symmetry=found.symmetry and found.symmetry.decode(),
        magic=MAGICS[found.magic] if is_tour else None,
    )


def _from_array(array: ArrayLike, board: Board | None) -> Path | str:
    squares = as_squares(array)
    if not len(squares):
        raise BadInput("a path needs at least one square")
    rows, cols = (int(most) + 1 for most in squares.max(axis=0, initial=0))
    try:
        return Path(board or (rows, cols), squares)
    except BadInput:
        # A square off the board is a fault, not an error, but only a text can hold one.
        return json.dumps({"version": 1, "rows": rows, "cols": cols, "squares": squares.tolist()})


def check_all(
    tours: Path | str | bytes | ArrayLike,
    board: BoardLike | None = None,
    *,
    closed: bool | None = None,
    route: bool = False,
    **limits: Unpack[Limits],
) -> list[Verdict]:
    """As `check`, for a text that holds any number of tours: a verdict for each."""
    job, board = Job(**limits), None if board is None else as_board(board)
    if not isinstance(tours, Path | str | bytes):
        tours = _from_array(tours, board)
    demanded = board._handle if board else None
    options = CheckOptions(closure=_values.closure(closed), route=route, board=demanded)
    verdicts: list[Verdict] = []

    def keep(found: Any) -> bool:
        verdicts.append(_copy(found.contents))
        return True

    # The struct holds only the board's address; this keeps it alive for as long as the call.
    options.owned = demanded
    rest = byref(options), job.callback(VerdictFunction, keep), None
    with suppress(Impossible):
        if isinstance(tours, Path):
            job.run(lib.knight_check_path, tours._handle, *rest)
        else:
            job.run(lib.knight_check, job.source(tours), *rest)
    return verdicts


def check(
    tour: Path | str | bytes | ArrayLike,
    board: BoardLike | None = None,
    *,
    closed: bool | None = None,
    route: bool = False,
    **limits: Unpack[Limits],
) -> Verdict:
    """Checks a path, an array of shape (N, 2), or a text in any format. A fault raises nothing.

    `board` and `closed` add demands; `route` demands any shortest route instead of a tour."""
    verdicts = check_all(tour, board, closed=closed, route=route, **limits)
    if len(verdicts) != 1:
        raise BadInput(f"the text holds {len(verdicts)} tours; use check_all")
    return verdicts[0]
