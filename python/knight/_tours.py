"""Finding, sampling and listing tours."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator
from contextlib import suppress
from ctypes import byref, c_int64, c_uint64, pointer
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _values
from ._arrays import number_type
from ._board import Board, BoardLike, as_board
from ._errors import BadInput, Impossible
from ._job import Handle, Job, Limits
from ._library import lib
from ._path import Path, Score, copy_path
from ._settings import Square
from ._stream import stream
from ._structs import GOALS, LINES, METHODS, SYMMETRIES, TIES, Options, PathFunction, TourOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Samples become square numbers so many squares at a time, which stay in the cache.
_SQUARES_PER_CONVERSION = 1 << 15


def tour_options(
    closed: bool | None,
    symmetry: str | None = None,
    seed: int | None = None,
    method: str = "auto",
    order: _values.Order | None = None,
    magic: str | None = None,
    ties: str = "order",
    **fields: object,
) -> TourOptions:
    return TourOptions(
        closure=_values.closure(closed),
        symmetry=_values.choice(symmetry, "symmetry", SYMMETRIES),
        seed=None if seed is None else pointer(c_uint64(_values.integer(seed, "seed"))),
        method=_values.choice(method, "method", METHODS),
        order=_values.order(order),
        magic=_values.choice(magic, "magic", LINES),
        ties=_values.choice(ties, "ties", TIES),
        **fields,
    )


def tour(
    board: BoardLike,
    *,
    closed: bool | None = None,
    start: Square | None = None,
    end: Square | None = None,
    symmetry: str | None = None,
    magic: str | None = None,
    seed: int | None = None,
    uniform: bool = False,
    method: str = "auto",
    order: _values.Order | None = None,
    ties: str = "order",
    **limits: Unpack[Limits],
) -> Path:
    """A tour that fits the board, or `Impossible`. A seed asks for an unpatterned one."""
    job, found = Job(**limits), Handle(lib.knight_path_free)
    board = as_board(job, board, start, end)
    options = tour_options(closed, symmetry, seed, method, order, magic, ties, uniform=uniform)
    job.run(lib.knight_find_tour, board._handle, byref(options), byref(found))
    return Path._adopt(board, found)


def _has_tour(job: Job, board: Board, options: TourOptions) -> bool:
    try:
        job.run(lib.knight_tour_exists, board._handle, byref(options))
    except Impossible:
        return False
    return True


def exists(
    board: BoardLike,
    *,
    closed: bool | None = None,
    start: Square | None = None,
    end: Square | None = None,
    symmetry: str | None = None,
    magic: str | None = None,
    **limits: Unpack[Limits],
) -> bool:
    """Whether there is such a tour. `tour` raises the reason where there is none."""
    job, options = Job(**limits), tour_options(closed, symmetry, magic=magic)
    return _has_tour(job, as_board(job, board, start, end), options)


def proof(
    board: BoardLike,
    *,
    closed: bool | None = None,
    start: Square | None = None,
    end: Square | None = None,
    **limits: Unpack[Limits],
) -> str | None:
    """A proof that there is no such tour, which `check` can verify; None if there is a tour."""
    job, text = Job(**limits), io.BytesIO()
    options = tour_options(closed, proof=pointer(job.sink(text)))
    has_tour = _has_tour(job, as_board(job, board, start, end), options)
    return None if has_tour else text.getvalue().decode()


def starts(
    board: BoardLike,
    *,
    closed: bool | None = None,
    end: Square | None = None,
    symmetry: str | None = None,
    method: str = "auto",
    order: _values.Order | None = None,
    ties: str = "order",
    seed: int | None = None,
    backtrack: bool = True,
    **limits: Unpack[Limits],
) -> NDArray[np.bool_]:
    """An array in the board's shape, true where such a tour can start.

    With a textbook `method` and `backtrack=False`, it is true where that reaches a tour."""
    if not backtrack and method == "auto":
        raise BadInput("only a textbook method can be kept from backtracking")
    job, options = Job(**limits), tour_options(closed, symmetry, seed, method, order, ties=ties)
    options.no_backtrack = not backtrack
    board = as_board(job, board, None, end)
    flags = np.zeros(board.shape, dtype=np.bool_)
    with suppress(Impossible):
        job.run(lib.knight_find_starts, board._handle, byref(options), flags.ctypes)
    return flags


class _Samples:
    """Collects tours in an array, as pairs or as square numbers."""

    def __init__(self, board: Board, count: int, numbers: bool) -> None:
        self._length, self._cols = board.free_squares, board._size[1]
        self._tours: NDArray[np.integer[Any]]
        if numbers:
            self._tours = np.empty((count, self._length), dtype=number_type(board._size))
            at_once = _SQUARES_PER_CONVERSION // max(self._length, 1) + 1
            self._pairs = np.empty((min(count, at_once), self._length, 2), dtype=np.int64)
        else:
            self._tours = self._pairs = np.empty((count, self._length, 2), dtype=np.int64)
        self._address, self._stride = self._pairs.ctypes.data, self._pairs.strides[0]
        self.clear()

    def clear(self) -> None:
        self._finished = self._pending = 0

    def add(self, path: int) -> bool:
        address = self._address + self._pending * self._stride
        lib.knight_path_squares(path, 1, address, self._length)
        self._pending += 1
        if self._pending == len(self._pairs):
            self._convert()
        return True

    def array(self) -> NDArray[np.integer[Any]]:
        self._convert()
        return self._tours[: self._finished]

    def _convert(self) -> None:
        if self._tours is not self._pairs:
            pairs = self._pairs[: self._pending]
            numbers = pairs[..., 0] * self._cols + pairs[..., 1]
            self._tours[self._finished : self._finished + self._pending] = numbers
        self._finished += self._pending
        self._pending = 0


def samples(
    board: BoardLike,
    count: int,
    *,
    closed: bool | None = None,
    start: Square | None = None,
    end: Square | None = None,
    symmetry: str | None = None,
    magic: str | None = None,
    seed: int = 0,
    uniform: bool = False,
    numbers: bool = False,
    **limits: Unpack[Limits],
) -> NDArray[Any]:
    """Unpatterned tours, in the shape (count, squares, 2): varied, and exactly `uniform` if asked.

    With `numbers` a square is row * cols + col, in the smallest unsigned type for the board, and
    the shape is (count, squares). It warns if there are too few tours for all to differ."""
    job, options = Job(**limits), tour_options(closed, symmetry, seed, uniform=uniform, magic=magic)
    board, count = as_board(job, board, start, end), _values.integer(count, "count")
    found = _Samples(board, count, numbers)
    job.on_restart(found.clear)
    visit = job.callback(PathFunction, found.add)
    job.run(lib.knight_sample_tours, board._handle, byref(options), count, visit, None)
    if job.message:
        warnings.warn(job.message, RuntimeWarning, stacklevel=2)
    return (
        found.array()
        if numbers
        else board._naming.from_pairs(found.array().astype(np.int64, copy=False))
    )


def tours(
    board: BoardLike,
    *,
    closed: bool | None = None,
    start: Square | None = None,
    end: Square | None = None,
    symmetry: str | None = None,
    magic: str | None = None,
    directed: bool = False,
    method: str = "auto",
    order: _values.Order | None = None,
    ties: str = "order",
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> Iterator[Path]:
    """Yields each tour that `count` counts, once. It finds them as they are wanted.

    A textbook `method` yields them in the order in which it meets them."""
    job, options = Job(**limits), tour_options(closed, symmetry, seed, method, order, magic, ties)
    options.directed = directed
    return each_path(job, lib.knight_list_tours, as_board(job, board, start, end), options)


def each_path(job: Job, function: Any, board: Board, options: Options) -> Iterator[Path]:
    """Yields what a function lists, which is nothing if it finds that there is nothing."""
    arguments, copy = (board._handle, byref(options)), partial(copy_path, Job(), board)
    with suppress(Impossible):
        yield from stream(job, function, arguments, PathFunction, copy, board.free_squares or 4096)


def _find_best(job: Job, board: Board, options: TourOptions, goal: str) -> Path:
    found = Handle(lib.knight_path_free)
    arguments = board._handle, byref(options), GOALS.index(goal), byref(found)
    job.run_once(lib.knight_find_best, *arguments)
    return Path._adopt(board, found)


def best(
    board: BoardLike,
    *,
    fewest: str | None = None,
    most: str | None = None,
    closed: bool | None = None,
    start: Square | None = None,
    end: Square | None = None,
    symmetry: str | None = None,
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> Path:
    """The tour with the `fewest` or `most` "turns" or "crossings" that a search finds.

    It does a fixed amount of work, or goes on until `time_limit`. See the path's `score`."""
    if (fewest is None) == (most is None):
        raise BadInput("give either fewest or most")
    extreme, measure = ("fewest", fewest) if most is None else ("most", most)
    _values.choice(measure, extreme, ("turns", "crossings"))
    job, options = Job(**limits), tour_options(closed, symmetry, seed)
    return _find_best(job, as_board(job, board, start, end), options, f"{extreme} {measure}")


def longest(
    board: BoardLike,
    *,
    closed: bool | None = None,
    start: Square | None = None,
    end: Square | None = None,
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> Path:
    """The longest path or cycle that a search finds, which is a tour if there is one."""
    job, options = Job(**limits), tour_options(closed, None, seed)
    return _find_best(job, as_board(job, board, start, end), options, "longest")


def uncrossed(
    board: BoardLike,
    *,
    closed: bool | None = None,
    start: Square | None = None,
    end: Square | None = None,
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> Path:
    """The longest path or cycle that a search finds in which no two moves meet."""
    job, options = Job(**limits), tour_options(closed, None, seed)
    return _find_best(job, as_board(job, board, start, end), options, "uncrossed")


def best_score(
    board: BoardLike,
    goal: str,
    *,
    closed: bool | None = None,
    start: Square | None = None,
    end: Square | None = None,
    symmetry: str | None = None,
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> Score:
    """Only the score of "longest", "uncrossed", or a goal such as "fewest turns".

    For "uncrossed", a narrow board may have any length."""
    _values.choice(goal, "goal", GOALS)
    job, options = Job(**limits), tour_options(closed, symmetry, seed)
    asked, value, bound = as_board(job, board, start, end), c_int64(), c_int64()
    arguments = asked._handle, byref(options), GOALS.index(goal), byref(value), byref(bound)
    job.run_once(lib.knight_find_best_score, *arguments)
    measure = goal.partition(" ")[2] or "squares"
    return Score(measure, value.value, bound.value if bound.value >= 0 else None)
