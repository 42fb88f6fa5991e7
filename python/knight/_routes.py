"""Shortest routes."""

from __future__ import annotations

from collections.abc import Iterator
from ctypes import byref, c_int64, string_at
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _values
from ._arrays import BATCH, as_array, as_integers
from ._board import Board, BoardLike, as_board, as_maze
from ._count import from_decimal
from ._errors import IMPOSSIBLE, BadInput
from ._job import Handle, Job, Limits
from ._library import lib
from ._path import Path, copy_path_and_board
from ._settings import Square, Squares
from ._structs import JudgeOptions, Pair, PathFunction, RouteOptions
from ._tours import each_path

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Ends = Pair * 2


def _route_options(order: _values.Order | None) -> RouteOptions:
    return RouteOptions(order=_values.order(order))


def route(
    board: BoardLike,
    start: Square | None = None,
    end: Square | None = None,
    *,
    order: _values.Order | None = None,
    via: Squares | None = None,
    **limits: Unpack[Limits],
) -> Path:
    """The shortest route, and of several the one whose letters come first, or `Impossible`.

    With `via` it first lands on each of those squares, in any order, and needs no end."""
    job, found = Job(**limits), Handle(lib.knight_path_free)
    board = as_maze(job, board, start, end)
    rest = byref(_route_options(order)), byref(found)
    if via is None:
        job.run(lib.knight_find_route, board._handle, *rest)
    else:
        stops = board._squares(job, via)
        job.run(lib.knight_find_route_via, board._handle, stops, len(stops), *rest)
    return Path._adopt(board, found)


def routes(
    board: BoardLike,
    start: Square | None = None,
    end: Square | None = None,
    *,
    order: _values.Order | None = None,
    **limits: Unpack[Limits],
) -> Iterator[Path]:
    """Yields every shortest route, in the order of their letters."""
    job = Job(**limits)
    board = as_maze(job, board, start, end)
    return each_path(job, lib.knight_list_routes, board, _route_options(order))


def distance(
    board: BoardLike,
    start: Square | None = None,
    end: Square | None = None,
    *,
    via: Squares | None = None,
    **limits: Unpack[Limits],
) -> int:
    """The number of moves in a shortest route, or `Impossible`."""
    job, moves = Job(**limits), c_int64()
    if via is not None:
        board = as_maze(job, board, start, end)
        stops = board._squares(job, via)
        job.run(lib.knight_route_distance_via, board._handle, stops, len(stops), byref(moves))
        return moves.value
    if start is None or end is None or (isinstance(board, Board) and board._has_barriers):
        job.run(lib.knight_route_distance, as_maze(job, board, start, end)._handle, byref(moves))
        return moves.value
    # As a pair the squares need no board of their own, whose making would take most of the time.
    board = as_board(job, board)
    ends = _Ends(board._square(start), board._square(end))
    job.run(lib.knight_pair_distances, board._handle, ends, 1, byref(moves))
    if moves.value < 0:
        job.raise_for(IMPOSSIBLE)
    return moves.value


def count_routes(
    board: BoardLike,
    start: Square | None = None,
    end: Square | None = None,
    **limits: Unpack[Limits],
) -> int:
    """The number of shortest routes, which may be 0."""
    job, digits = Job(**limits), Handle(lib.knight_string_free)
    job.run(lib.knight_count_routes, as_maze(job, board, start, end)._handle, byref(digits))
    return from_decimal(string_at(digits))


def find_distances(job: Job, board: Board) -> Handle:
    found = Handle(lib.knight_distances_free)
    job.run(lib.knight_find_distances, board._handle, byref(found))
    return found


def distances(
    board: BoardLike, start: Square | None = None, **limits: Unpack[Limits]
) -> NDArray[np.int64]:
    """Every square's distance from the start, in the board's shape; -1 where there is no route."""
    job = Job(**limits)
    board = as_maze(job, board, start)
    found = find_distances(job, board)
    moves = np.empty(board.shape, dtype=np.int64)
    flat = moves.reshape(-1)
    for done in range(0, len(flat), BATCH):
        part = flat[done : done + BATCH]
        lib.knight_distances_read(found, done, part.ctypes.data, len(part))
    return moves


def _as_ends(board: Board, pairs: ArrayLike) -> NDArray[np.int64]:
    """In the shape (count, 2, 2)."""
    if not board._is_grid:
        each: Any = pairs
        flat = [end for one, other in each for end in (one, other)]
        return board._naming.to_pairs(flat).reshape(-1, 2, 2)
    array = as_array(pairs, "pairs")
    if array.dtype.kind == "U" and array.shape[1:] == (2,):
        squares = [board._square(name) for name in array.reshape(-1).tolist()]
        return np.array([(at.first, at.second) for at in squares], np.int64).reshape(-1, 2, 2)
    ends = as_integers(array, "pairs")
    if ends.shape[1:] == (2,) and board.shape[1]:
        return np.stack(np.divmod(ends, board.shape[1]), axis=-1)
    if ends.shape[1:] in ((2, 2), (4,)) or ends.shape == (0,):
        return ends.reshape(-1, 2, 2)
    raise BadInput(
        "pairs must have the shape (count, 2, 2) or (count, 4), or as names or square numbers"
        f" (count, 2), not {ends.shape}"
    )


def pair_distances(
    board: BoardLike, pairs: ArrayLike, **limits: Unpack[Limits]
) -> NDArray[np.int64]:
    """The distance between the two squares of each pair; -1 where there is no route."""
    job = Job(**limits)
    board = as_maze(job, board)
    ends = _as_ends(board, pairs)
    moves = np.empty(len(ends), dtype=np.int64)
    job.run(lib.knight_pair_distances, board._handle, ends.ctypes, len(ends), moves.ctypes)
    return moves


def pair_routes(
    board: BoardLike,
    pairs: ArrayLike,
    *,
    order: _values.Order | None = None,
    **limits: Unpack[Limits],
) -> list[Path | None]:
    """For each pair of squares what `route` gives, or None where there is no route."""
    job, options = Job(**limits), _route_options(order)
    surface = as_maze(job, board)
    ends = _as_ends(surface, pairs)
    found: list[Path | None] = []

    def keep(path: int | None) -> bool:
        found.append(None if path is None else copy_path_and_board(path, surface._naming))
        return True

    job.on_restart(found.clear)
    arguments = surface._handle, ends.ctypes, len(ends), byref(options)
    job.run(lib.knight_pair_routes, *arguments, job.callback(PathFunction, keep), None)
    return found


def judge(
    batch: str | bytes,
    *,
    letters: str | None = None,
    order: _values.Order | None = None,
    **limits: Unpack[Limits],
) -> str:
    """Answers a batch in the format of Codeforces Gym 102535 I."""
    job = Job(**limits)
    options = JudgeOptions(
        letters=_values.optional_string(letters, "letters"),
        order=_values.order(order),
    )
    return job.output(lib.knight_judge, job.source(batch), byref(options)).decode()
