"""Boards, as values that never change."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from ctypes import byref, c_int
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from . import _values
from ._errors import BadInput
from ._job import Handle, Job
from ._library import IMAGES, Pair, Picture, lib

if TYPE_CHECKING:
    from typing_extensions import Unpack

#: (row, column) from 0 at the top left, or a chess name such as "a1".
Square = tuple[int, int] | str


class Settings(TypedDict, total=False):
    wrap: str | None
    leaper: tuple[int, int] | None
    holes: Iterable[Square]
    clues: Mapping[Square, int] | None
    start: Square | None
    end: Square | None


# The name of a function of the library, and its arguments in a form that can be pickled.
_Call = tuple[str, tuple[Any, ...]]


class Board:
    """A surface, a piece, holes, clues, and the squares to start and end on."""

    _handle: Handle
    _recipe: tuple[_Call, ...]  # the calls that made it, which are replayed to unpickle it

    def __init__(self, rows: int, cols: int | None = None, **settings: Unpack[Settings]) -> None:
        size = _values.pair((rows, rows if cols is None else cols), "the size")
        self._begin(("new", (size.first, size.second)))._set(**settings)

    @staticmethod
    def from_map(text: str | bytes, free: str | None = None, **settings: Unpack[Settings]) -> Board:
        """Reads a map. `free` names the characters of free squares, if not the usual ones."""
        marks = None if free is None else _values.string(free, "free")
        return _blank()._begin(("read", (text, marks)))._set(**settings)

    @staticmethod
    def from_mask(free: ArrayLike, **settings: Unpack[Settings]) -> Board:
        """A board that has a hole wherever the two-dimensional array is false."""
        mask = np.asarray(free, dtype=bool)
        if mask.ndim != 2 or not mask.size:
            raise BadInput(f"a mask must have rows and columns, not the shape {mask.shape}")
        text = np.full((mask.shape[0], mask.shape[1] + 1), ord("\n"), dtype=np.uint8)
        text[:, :-1] = np.where(mask, np.uint8(ord(".")), np.uint8(ord("#")))
        return Board.from_map(text.tobytes(), **settings)

    @staticmethod
    def infinite(**settings: Unpack[Settings]) -> Board:
        """The infinite board, for routes only."""
        return _blank()._begin(("new_infinite", ()))._set(**settings)

    def changed(self, **settings: Unpack[Settings]) -> Board:
        """A copy with these settings. Holes and clues add to those it has."""
        copy = _blank()
        copy._handle, copy._recipe = Handle(lib.knight_board_free), self._recipe
        Job().call(lib.knight_board_copy, self._handle, byref(copy._handle))
        return copy._set(**settings)

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns; (0, 0) for the infinite board."""
        return lib.knight_board_rows(self._handle), lib.knight_board_cols(self._handle)

    @property
    def free_squares(self) -> int:
        return int(lib.knight_board_free_squares(self._handle))

    def __repr__(self) -> str:
        rows, cols = self.shape
        size = f"{rows}x{cols}, {self.free_squares} free squares" if rows else "infinite"
        return f"<knight.Board {size}>"

    def _repr_svg_(self) -> str | None:
        return notebook_svg(board=self._handle)

    def __getstate__(self) -> tuple[_Call, ...]:
        return self._recipe

    def __setstate__(self, recipe: tuple[_Call, ...]) -> None:
        self._begin(recipe[0])._apply(Job(), recipe[1:])

    def _begin(self, call: _Call) -> Board:
        job, (name, arguments) = Job(), call
        self._handle, self._recipe = Handle(lib.knight_board_free), (call,)
        if name == "read":
            text, marks = arguments
            job.run(lib.knight_board_read, job.source(text), marks, byref(self._handle))
        else:
            job.call(getattr(lib, "knight_board_" + name), *arguments, byref(self._handle))
        return self

    def _apply(self, job: Job, calls: Iterable[_Call]) -> Board:
        self._recipe += (calls := tuple(calls))
        for name, arguments in calls:
            job.call(getattr(lib, "knight_board_" + name), self._handle, *arguments)
        return self

    def _set(
        self,
        wrap: str | None = None,
        leaper: tuple[int, int] | None = None,
        holes: Iterable[Square] = (),
        clues: Mapping[Square, int] | None = None,
        start: Square | None = None,
        end: Square | None = None,
    ) -> Board:
        job = Job()
        calls: list[_Call] = []
        if wrap is not None:
            kind = c_int()
            job.call(lib.knight_parse_wrap, _values.string(wrap, "wrap"), byref(kind))
            calls.append(("set_wrap", (kind.value,)))
        if leaper is not None:
            calls.append(("set_leaper", (_values.pair(leaper, "leaper"),)))
        calls += [("set_hole", (self._square(job, hole), True)) for hole in holes]
        for name, square in ("set_start", start), ("set_end", end):
            if square is not None:
                calls.append((name, (self._square(job, square),)))
        for square, step in (clues or {}).items():
            calls.append(("set_clue", (self._square(job, square), _values.integer(step, "a clue"))))
        return self._apply(job, calls)

    def _square(self, job: Job, square: Square) -> Pair:
        if not isinstance(square, str):
            return _values.pair(square, "a square")
        name, found = _values.string(square, "a square"), Pair()
        job.call(lib.knight_parse_square, self._handle, name, byref(found))
        return found


#: A board, the side of a square one, or (rows, columns).
BoardLike = Board | int | tuple[int, int]


def _blank() -> Board:
    return Board.__new__(Board)


def as_board(board: BoardLike, start: Square | None = None, end: Square | None = None) -> Board:
    if isinstance(board, Board):
        return board if start is None and end is None else board.changed(start=start, end=end)
    size = _values.pair(board if isinstance(board, tuple | list) else (board, board), "the size")
    return Board(size.first, size.second, start=start, end=end)


def notebook_svg(**subject: Handle) -> str | None:
    """None, which makes a notebook show the repr, for what is too large to draw."""
    try:
        return (
            Job()
            .output(lib.knight_draw, byref(Picture(image=IMAGES.index("svg"), **subject)))
            .decode()
        )
    except BadInput:
        return None
