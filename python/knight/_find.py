"""Finding tours and routes."""

from __future__ import annotations

from ctypes import byref, c_uint64, pointer
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _values
from ._board import BoardLike, Square, as_board
from ._job import Handle, Job, Limits
from ._library import METHODS, PathFunction, TourOptions, lib
from ._path import Path

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _tour_options(closed: bool | None, seed: int | None, method: str = "auto") -> TourOptions:
    return TourOptions(
        closure=_values.closure(closed),
        method=_values.choice(method, "method", METHODS),
        seed=None if seed is None else pointer(c_uint64(_values.integer(seed, "seed"))),
    )


def tour(
    board: BoardLike,
    *,
    closed: bool | None = None,
    start: Square | None = None,
    end: Square | None = None,
    seed: int | None = None,
    method: str = "auto",
    **limits: Unpack[Limits],
) -> Path:
    """A tour that fits the board, or `Impossible`. A seed asks for an unpatterned one."""
    board, found = as_board(board, start, end), Handle(lib.knight_path_free)
    options = _tour_options(closed, seed, method)
    Job(**limits).run(lib.knight_find_tour, board._handle, byref(options), byref(found))
    return Path._adopt(board, found)


def samples(
    board: BoardLike,
    count: int,
    *,
    closed: bool | None = None,
    start: Square | None = None,
    end: Square | None = None,
    seed: int = 0,
    **limits: Unpack[Limits],
) -> NDArray[np.int64]:
    """Unpatterned tours, in the shape (count, squares, 2): varied, but not drawn uniformly."""
    job, options = Job(**limits), _tour_options(closed, seed)
    board = as_board(board, start, end)
    length = board.free_squares
    tours = np.empty((_values.integer(count, "count"), length, 2), dtype=np.int64)
    done = 0

    def store(path: int) -> bool:
        nonlocal done
        lib.knight_path_squares(path, 1, tours[done].ctypes.data, length)
        done += 1
        return True

    visit = job.callback(PathFunction, store)
    job.run(lib.knight_sample_tours, board._handle, byref(options), len(tours), visit, None)
    return tours[:done]


def route(
    board: BoardLike,
    start: Square | None = None,
    end: Square | None = None,
    **limits: Unpack[Limits],
) -> Path:
    """The shortest route, and of several the one whose letters come first, or `Impossible`."""
    board, found = as_board(board, start, end), Handle(lib.knight_path_free)
    Job(**limits).run(lib.knight_find_route, board._handle, None, byref(found))
    return Path._adopt(board, found)


def distance(
    board: BoardLike,
    start: Square | None = None,
    end: Square | None = None,
    **limits: Unpack[Limits],
) -> int:
    """The number of moves in a shortest route, or `Impossible`."""
    moves = c_uint64()
    Job(**limits).run(lib.knight_route_distance, as_board(board, start, end)._handle, byref(moves))
    return moves.value
