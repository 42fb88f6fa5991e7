"""Tours and routes as values."""

from __future__ import annotations

from ctypes import byref
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _values
from ._board import Board, BoardLike, as_board, notebook_svg
from ._errors import BadInput
from ._job import Handle, Job
from ._library import FORMATS, IMAGES, Picture, WriteOptions, lib

# Squares fetched at a time, so that Ctrl-C is noticed in between.
_BATCH = 1 << 22


def as_squares(squares: ArrayLike) -> NDArray[np.int64]:
    """An array that C can read as knight_squares."""
    try:
        array = np.asarray(squares)
    except ValueError as error:
        raise BadInput(f"squares must be (row, column) pairs: {error}") from None
    fits = array.dtype.kind == "i" or (array.dtype.kind == "u" and array.max(initial=0) < 2**63)
    if array.ndim != 2 or array.shape[1] != 2 or not fits:
        raise BadInput(
            f"squares must be integers in the shape (N, 2), not {array.dtype} in {array.shape}"
        )
    return np.ascontiguousarray(array, dtype=np.int64)


class Path:
    """A sequence of squares on a board. A tour of a plain board is computed on demand."""

    board: Board
    _handle: Handle

    def __init__(self, board: BoardLike, squares: ArrayLike) -> None:
        """Takes any squares on the board; `check` tells whether they are a tour."""
        array = as_squares(squares)
        self.board, self._handle = as_board(board), Handle(lib.knight_path_free)
        arguments = self.board._handle, array.ctypes.data, len(array), byref(self._handle)
        Job().call(lib.knight_path_new, *arguments)

    @staticmethod
    def _adopt(board: Board, handle: Handle) -> Path:
        path = Path.__new__(Path)
        path.board, path._handle = board, handle
        return path

    @property
    def closed(self) -> bool:
        """Whether the last square is one move from the first."""
        return bool(lib.knight_path_is_closed(self._handle))

    def steps(self, first: int, last: int) -> NDArray[np.int64]:
        """The (row, column) of each step from `first` to `last`, both included, counted from 1."""
        first = _values.integer(first, "first", 1, len(self))
        last = _values.integer(last, "last", first, len(self))
        squares = np.empty((last - first + 1, 2), dtype=np.int64)
        for done in range(0, len(squares), _BATCH):
            part = squares[done : done + _BATCH]
            lib.knight_path_squares(self._handle, first + done, part.ctypes.data, len(part))
        return squares

    @cached_property
    def squares(self) -> NDArray[np.int64]:
        """The (row, column) of every step, in a read-only array of shape (N, 2)."""
        squares = self.steps(1, len(self))
        squares.flags.writeable = False
        return squares

    def grid(self) -> NDArray[np.int64]:
        """The board with each square's step, from 1, and 0 where the path does not land."""
        if self.board.shape == (0, 0):
            raise BadInput("the infinite board has no grid")
        grid = np.zeros(self.board.shape, dtype=np.int64)
        grid[self.squares[:, 0], self.squares[:, 1]] = np.arange(1, len(self) + 1)
        return grid

    def text(self, format: str = "grid") -> str:
        """In one of the command's formats: grid, csv, squares, chess, moves or json."""
        options = WriteOptions(format=_values.choice(format, "format", FORMATS))
        return Job().output(lib.knight_path_write, self._handle, byref(options)).decode()

    def picture(self, format: str = "svg") -> bytes:
        """The contents of an svg, png, pdf or gif file."""
        picture = Picture(image=_values.choice(format, "format", IMAGES), path=self._handle)
        return Job().output(lib.knight_draw, byref(picture))

    def __len__(self) -> int:
        return int(lib.knight_path_length(self._handle))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.squares.astype(np.int64 if dtype is None else dtype, copy=bool(copy))

    def __reduce__(self) -> tuple[type[Path], tuple[Board, NDArray[np.int64]]]:
        return Path, (self.board, self.squares)

    def __repr__(self) -> str:
        return f"<knight.Path of {len(self)} squares on {self.board!r}>"

    def _repr_svg_(self) -> str | None:
        return notebook_svg(path=self._handle)
