"""Tours and routes as values."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from ctypes import byref, c_size_t
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _values
from ._arrays import BATCH, number_type
from ._board import Board, BoardLike, as_board, copy_board
from ._errors import BadInput
from ._job import Handle, Job
from ._library import lib
from ._look import Look, notebook_svg, render
from ._naming import Naming, Place
from ._settings import Square
from ._structs import FORMATS, Pair, WriteOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Iteration fetches so many squares at a time, since a path may be longer than memory.
_SQUARES_PER_LIST = 1024


class Score(NamedTuple):
    """How good a path is, and how good any could be."""

    measure: str  # "turns", "crossings" or "squares"
    value: int
    bound: int | None  # proved; the path is the best if this equals its value


class Path:
    """A sequence of squares on a board. A tour of a plain board is computed on demand."""

    board: Board
    _handle: Handle

    def __init__(self, board: BoardLike, squares: ArrayLike) -> None:
        """Takes any squares on the board; `check` tells whether they are a tour."""
        job = Job()
        self.board, self._handle = as_board(job, board), Handle(lib.knight_path_free)
        array = self.board._naming.to_pairs(squares)
        arguments = self.board._handle, array.ctypes.data, len(array), byref(self._handle)
        job.call(lib.knight_path_new, *arguments)

    @staticmethod
    def _adopt(board: Board, handle: Handle) -> Path:
        path = Path.__new__(Path)
        path.board, path._handle = board, handle
        return path

    @property
    def closed(self) -> bool:
        """Whether the last square is one move from the first."""
        return bool(lib.knight_path_is_closed(self._handle))

    @cached_property
    def score(self) -> Score | None:
        """None unless the path came from `best`, `longest` or `uncrossed`."""
        if not (found := lib.knight_path_score(self._handle)):
            return None
        score = found.contents
        return Score(score.measure.decode(), score.value, score.bound if score.bound >= 0 else None)

    def step_at(self, square: Square) -> int | None:
        """The first step that lands on the square, from 1."""
        return lib.knight_path_step_at(self._handle, self.board._square(square)) or None

    def left_out(self) -> NDArray[np.int64]:
        """Each free square that the path does not visit."""
        capacity = max(self.board.free_squares - len(self), 0) + 1
        while True:
            squares, count = np.empty((capacity, 2), dtype=np.int64), c_size_t()
            arguments = self._handle, squares.ctypes, capacity, byref(count)
            Job().run(lib.knight_path_left_out, *arguments)
            if count.value < capacity:
                return self.board._naming.from_pairs(squares[: count.value])
            capacity *= 2  # the path visits some squares twice

    def steps(self, first: int, last: int) -> NDArray[np.int64]:
        """The square of each step from `first` to `last`, both included, counted from 1."""
        return self.board._naming.from_pairs(self._pairs(first, last))

    def _pairs(self, first: int, last: int) -> NDArray[np.int64]:
        first = _values.integer(first, "first", 1, len(self))
        last = _values.integer(last, "last", first, len(self))
        squares = np.empty((last - first + 1, 2), dtype=np.int64)
        for done in range(0, len(squares), BATCH):
            part = squares[done : done + BATCH]
            lib.knight_path_squares(self._handle, first + done, part.ctypes.data, len(part))
        return squares

    @cached_property
    def squares(self) -> NDArray[np.int64]:
        """The (row, column) of every step, in a read-only array of shape (N, 2).

        A box has a number for each side, and a graph has its nodes, in the shape (N,)."""
        squares = self.steps(1, len(self))
        squares.flags.writeable = False
        return squares

    def numbers(self) -> NDArray[np.integer[Any]]:
        """Each step's square as row * cols + col, in the smallest unsigned type for the board."""
        size = self.board._size
        dtype = number_type(size)
        pairs = self.squares if self.board._is_grid else self._pairs(1, len(self))
        return (pairs[:, 0] * size[1] + pairs[:, 1]).astype(dtype)

    def grid(self) -> NDArray[np.int64]:
        """The board with each square's step, from 1, and 0 where the path does not land."""
        if self.board.shape == (0, 0):
            raise BadInput("the infinite board has no grid")
        grid = np.zeros(self.board.shape, dtype=np.int64)
        grid.reshape(-1)[self.numbers()] = np.arange(1, len(self) + 1)
        return grid

    def text(self, format: str | None = None, *, first_step: int = 1) -> str:
        """In one of the command's formats. The default is grid, or on a graph squares."""
        if format is None:
            format = "grid" if self.board.nodes is None else "squares"
        options = WriteOptions(
            format=_values.choice(format, "format", FORMATS),
            from_zero=_values.from_zero(first_step),
        )
        return Job().output(lib.knight_path_write, self._handle, byref(options)).decode()

    def picture(self, format: str = "svg", **look: Unpack[Look]) -> bytes:
        """The contents of an svg, png, pdf or gif file."""
        return render(format, look, path=self._handle)

    def __len__(self) -> int:
        return int(lib.knight_path_length(self._handle))

    def __getitem__(self, index: int) -> Place:
        """As in any sequence, and unlike a step, the index counts from 0."""
        square, step = Pair(), range(1, len(self) + 1)[operator.index(index)]
        lib.knight_path_squares(self._handle, step, byref(square), 1)
        return self.board._name(square)

    def __iter__(self) -> Iterator[Place]:
        for first in range(1, len(self) + 1, _SQUARES_PER_LIST):
            last = min(first + _SQUARES_PER_LIST - 1, len(self))
            squares = self.steps(first, last)
            yield from map(tuple, squares.tolist()) if squares.ndim == 2 else squares.tolist()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.squares.astype(self.squares.dtype if dtype is None else dtype, copy=bool(copy))

    def __reduce__(self) -> tuple[object, ...]:
        return Path, (self.board, self.squares), {"score": self.score}

    def __repr__(self) -> str:
        return f"<knight.Path of {len(self)} squares on {self.board!r}>"

    def _repr_svg_(self) -> str | None:
        return notebook_svg(self.picture)


def copy_path(job: Job, board: Board, original: int) -> Path:
    """Keeps a path that the library lends to a callback."""
    length = lib.knight_path_length(original)
    squares, handle = (Pair * length)(), Handle(lib.knight_path_free)
    lib.knight_path_squares(original, 1, squares, length)
    job.call(lib.knight_path_new, board._handle, squares, length, byref(handle))
    return Path._adopt(board, handle)


def copy_path_and_board(original: int, naming: Naming) -> Path:
    """The same for a path that has a board of its own."""
    job = Job()
    return copy_path(job, copy_board(job, lib.knight_path_board(original), naming), original)
