"""The textbook methods, watched as they search."""

from __future__ import annotations

from collections.abc import Callable
from ctypes import byref, pointer
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _values
from ._board import Board, BoardLike, as_board
from ._errors import Impossible, Undecided
from ._job import Handle, Job, Limits
from ._library import lib
from ._naming import Place
from ._path import Path
from ._settings import Square
from ._structs import EVENTS, METHODS, EventFunction, SearchStats
from ._tours import tour_options

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Event(NamedTuple):
    """One thing that a search did."""

    kind: str  # "start", "move" or "take back"
    letter: str | None
    square: Place  # entered, or given up
    step: int
    onward: dict[str, int]  # for each move now open, the unvisited squares that it leads on to


class Search(NamedTuple):
    """How a search ended."""

    found: bool
    path: Path | None  # the tour, or the way to the dead end; None if there is no tour
    moves: int
    take_backs: int


def _copy_event(board: Board, event: Any) -> Event:
    return Event(
        kind=EVENTS[event.kind],
        letter=event.letter.decode().strip("\0") or None,
        square=board._name(event.square),
        step=event.step,
        onward={move: n for move, n in zip("ABCDEFGH", event.onward, strict=True) if n >= 0},
    )


def search(
    board: BoardLike,
    method: str = "warnsdorff",
    *,
    closed: bool | None = None,
    start: Square | None = None,
    end: Square | None = None,
    order: _values.Order | None = None,
    ties: str = "order",
    seed: int | None = None,
    backtrack: bool = True,
    proofs: bool = True,
    trace: Callable[[Event], object] | None = None,
    **limits: Unpack[Limits],
) -> Search:
    """Runs "backtrack" or "warnsdorff", and counts its work. `trace` is given each `Event`.

    Without `backtrack` it stops at the first dead end. Without `proofs` it searches even where a
    simple argument rules a tour out."""
    _values.choice(method, "method", METHODS[1:])
    job, stats, path = Job(**limits), SearchStats(), Handle(lib.knight_path_free)
    board = as_board(job, board, start, end)
    options = tour_options(closed, None, seed, method, order, ties=ties, stats=pointer(stats))
    options.no_backtrack, options.no_proofs = not backtrack, not proofs
    if trace is not None:

        def report(event: Any) -> bool:
            trace(_copy_event(board, event.contents))
            return True

        options.trace = job.callback(EventFunction, report)
    try:
        job.run_once(lib.knight_find_tour, board._handle, byref(options), byref(path))
    except Impossible:
        return Search(False, None, stats.moves, stats.take_backs)
    except Undecided:
        if not path:
            raise
        return Search(False, Path._adopt(board, path), stats.moves, stats.take_backs)
    return Search(True, Path._adopt(board, path), stats.moves, stats.take_backs)
