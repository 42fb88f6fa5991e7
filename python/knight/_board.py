"""Boards, as values that never change."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterable, Mapping, Sequence, Sized
from ctypes import Array, byref, c_int64, c_size_t, c_void_p
from functools import cached_property, lru_cache
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from . import _values
from ._errors import BadInput
from ._job import Handle, Job
from ._library import lib
from ._look import Look, notebook_svg, render
from ._naming import BoxNaming, GraphNaming, Naming, Place, read_graph
from ._pickling import Call, calls_to_make, replay
from ._settings import (
    FORBIDDEN,
    REQUIRED,
    Links,
    PieceLike,
    Settings,
    Square,
    Squares,
    map_options,
    parse_piece,
    parse_wrap,
)
from ._structs import FORMATS, MAX_SIDES, MapOptions, Pair, WriteOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Link = tuple[Place, Place]


class Board:
    """A surface, a piece, holes, clues, and the squares to start and end on."""

    _handle: Handle
    # Its map had free marks of its own, or no number but 1, so clues may be meant as barriers.
    _has_barriers = False

    def __init__(self, rows: int, cols: int | None = None, **settings: Unpack[Settings]) -> None:
        job, size = Job(), _values.pair((rows, rows if cols is None else cols), "the size")
        self._begin(job, "new", size.first, size.second)._set(job, **settings)

    @staticmethod
    def from_map(
        text: str | bytes,
        free: str | None = None,
        *,
        marks: str | None = None,
        **settings: Unpack[Settings],
    ) -> Board:
        """Reads a map, a FEN position, or a graph's file in TSPLIB or DIMACS.

        `free` names the characters of free squares, and `marks` those of the start and the finish,
        if not the usual ones."""
        job, options = Job(), map_options(free, marks, settings)
        return _blank()._begin(job, "read", text, options)._set(job, **settings)

    @staticmethod
    def from_mask(free: ArrayLike, **settings: Unpack[Settings]) -> Board:
        """A board, or a box, that has a hole wherever the array is false."""
        mask = np.asarray(free, dtype=bool)
        if not 2 <= mask.ndim <= MAX_SIDES or not mask.size:
            raise BadInput(f"a mask must have rows and columns, not the shape {mask.shape}")
        size = "x".join(map(str, mask.shape)) + "\n" if mask.ndim > 2 else ""
        mask = mask.reshape(-1, mask.shape[-1])
        text = np.empty((mask.shape[0], mask.shape[1] + 1), dtype=np.uint8)
        text[:, :-1] = np.where(mask, np.uint8(ord(".")), np.uint8(ord("#")))
        text[:, -1] = ord("\n")
        return Board.from_map(size.encode() + text.tobytes(), **settings)

    @staticmethod
    def box(*sides: int, **settings: Unpack[Settings]) -> Board:
        """A box of three to six sides, in which a move changes two of a square's numbers."""
        job = Job()
        return _blank()._begin(job, "box", *sides)._set(job, **settings)

    @staticmethod
    def from_graph(
        graph: Any, nodes: Iterable[Hashable] = (), **settings: Unpack[Settings]
    ) -> Board:
        """A board whose moves are a list of edges, or those of a NetworkX graph.

        Its squares are the nodes, of any hashable type. `nodes` adds any without edges."""
        job, board = Job(), _blank()
        naming, ends = read_graph(graph, nodes)
        board._begin(job, "new_graph", len(naming.nodes), ends.ctypes, len(ends) // 2)
        if isinstance(naming.nodes, range):
            job.call(lib.knight_board_set_origin, board._handle, naming.nodes.start)
        board._naming = naming
        return board._set(job, **settings)

    @staticmethod
    def from_png(png: bytes, cols: int, **settings: Unpack[Settings]) -> Board:
        """A board `cols` squares wide, free where the picture is mostly dark and opaque."""
        if not isinstance(png, bytes):
            raise BadInput(f"give the bytes of a PNG file, not {type(png).__name__}")
        job, board, width = Job(), _blank(), min(_values.integer(cols, "cols", 1), 2**62)
        board._handle = Handle(lib.knight_board_free)
        job.run(lib.knight_board_read_png, job.source(png), width, byref(board._handle))
        return board._set(job, **settings)

    @staticmethod
    def infinite(**settings: Unpack[Settings]) -> Board:
        """The infinite board, for routes only."""
        job = Job()
        return _blank()._begin(job, "new_infinite")._set(job, **settings)

    def changed(self, **settings: Unpack[Settings]) -> Board:
        """A copy with these settings. Holes, clues and links add to those it has."""
        job = Job()
        return self._copy(job)._set(job, **settings)

    @property
    def shape(self) -> tuple[int, ...]:
        """Rows and columns, (0, 0) if infinite; a box's sides; or a graph's number of nodes."""
        sides = (c_int64 * MAX_SIDES)()
        return tuple(sides[: lib.knight_board_sides(self._handle, sides)])

    @property
    def nodes(self) -> Sequence[Hashable] | None:
        """Those of a graph, in the order in which texts and messages number them."""
        return self._naming.nodes if isinstance(self._naming, GraphNaming) else None

    @property
    def _size(self) -> tuple[int, int]:
        """The rows and columns that the library gives any board."""
        return lib.knight_board_rows(self._handle), lib.knight_board_cols(self._handle)

    @cached_property
    def _naming(self) -> Naming:
        shape, origin = self.shape, self.origin
        if len(shape) == 1:
            return GraphNaming(range(origin, origin + shape[0]))
        return BoxNaming(shape) if len(shape) > 2 else Naming()

    @property
    def _is_grid(self) -> bool:
        return type(self._naming) is Naming

    @property
    def free_squares(self) -> int:
        return int(lib.knight_board_free_squares(self._handle))

    @property
    def origin(self) -> int:
        """What texts call the first row and column. Tuples and arrays always count from 0."""
        return int(lib.knight_board_origin(self._handle))

    @property
    def wrap(self) -> str:
        return _values.text(lib.knight_wrap_name(lib.knight_board_wrap(self._handle)))

    @property
    def leaper(self) -> tuple[int, int]:
        """The shorter leg comes first. Of a compound piece, this is only the first part."""
        legs = lib.knight_board_leaper(self._handle)
        return legs.first, legs.second

    @property
    def piece(self) -> tuple[tuple[int, int], ...]:
        """The legs of each part. A graph has none."""
        piece = lib.knight_board_piece(self._handle)
        return _values.squares(piece.parts, piece.count)

    @property
    def start(self) -> Place | None:
        square = lib.knight_board_start(self._handle)
        return self._name(square[0]) if square else None

    @property
    def end(self) -> Place | None:
        square = lib.knight_board_end(self._handle)
        return self._name(square[0]) if square else None

    @property
    def ends(self) -> list[Place]:
        """The one end or the several, for which `end` is None."""
        count = c_size_t()
        first = lib.knight_board_ends(self._handle, byref(count))
        return list(self._naming.names(_values.squares(first, count.value)))

    @property
    def clues(self) -> dict[Place, int]:
        """The step that is pinned to each square that has one."""
        if not lib.knight_board_clue_count(self._handle):
            return {}
        rows, cols = self._size
        return {
            self._naming.name(row, col): step
            for row in range(rows)
            for col in range(cols)
            if (step := lib.knight_board_clue(self._handle, Pair(row, col)))
        }

    @property
    def require(self) -> list[_Link]:
        """The moves that a tour must make."""
        return self._links(REQUIRED)

    @property
    def forbid(self) -> list[_Link]:
        """The moves that it must not."""
        return self._links(FORBIDDEN)

    def is_free(self, square: Square) -> bool:
        """Whether the square is on the board and no hole."""
        try:
            return bool(lib.knight_board_is_free(self._handle, self._square(square)))
        except BadInput:
            if self._is_grid:
                raise
            return False

    def moves(self, square: Square) -> dict[str, tuple[int, int]]:
        """Where each move from the square lands, by its letter, if that is a free square."""
        if not self._is_grid or sum(4 if a in (0, b) else 8 for a, b in self.piece) > len(
            ascii_uppercase
        ):
            raise BadInput("the moves of this board have no letters")
        origin, to = self._square(square), Pair()
        return {
            letter: (to.first, to.second)
            for letter in ascii_uppercase
            if lib.knight_board_move(self._handle, origin, letter.encode(), byref(to))
        }

    def text(self, format: str = "grid") -> str:
        """As a map that `from_map` takes back, in grid or csv; or as tsplib, dimacs or dot."""
        options = WriteOptions(format=_values.choice(format, "format", FORMATS))
        return Job().output(lib.knight_board_write, self._handle, byref(options)).decode()

    def picture(self, format: str = "svg", **look: Unpack[Look]) -> bytes:
        """The contents of an svg, png or pdf file."""
        return render(format, look, board=self._handle)

    def __repr__(self) -> str:
        sides = "x".join(map(str, self.shape)) if self.nodes is None else "graph"
        size = f"{sides}, {self.free_squares} free squares" if self.shape[0] else "infinite"
        return f"<knight.Board {size}>"

    def _repr_svg_(self) -> str | None:
        return notebook_svg(self.picture)

    def __getstate__(self) -> tuple[Call, ...]:
        return calls_to_make(self)

    def __setstate__(self, calls: tuple[Call, ...]) -> None:
        replay(self, calls)

    def _copy(self, job: Job) -> Board:
        copy = copy_board(job, self._handle, self._naming)
        copy._has_barriers = self._has_barriers
        return copy

    def _begin(self, job: Job, name: str, *arguments: Any) -> Board:
        self._handle = Handle(lib.knight_board_free)
        if name == "read":
            text, options = arguments[0], arguments[1] or MapOptions()
            options.most_ends = sys.maxsize  # a tour refuses several
            source = job.source(text)
            job.run(lib.knight_board_read_map, source, byref(options), byref(self._handle))
            highest_clue = lib.knight_board_highest_clue(self._handle)
            self._has_barriers = options.free_marks is not None or highest_clue == 1
        elif name == "box":
            sides = [_values.integer(side, "a side", most=2**63 - 1) for side in arguments]
            array = (c_int64 * len(sides))(*sides)
            job.call(lib.knight_board_new_box, array, len(sides), byref(self._handle))
        else:
            job.call(getattr(lib, "knight_board_" + name), *arguments, byref(self._handle))
        return self

    def _set(
        self,
        job: Job,
        wrap: str | None = None,
        leaper: PieceLike | None = None,
        piece: PieceLike | None = None,
        origin: int | None = None,
        holes: Squares = (),
        clues: Mapping[Square, int] | None = None,
        start: Square | None = None,
        end: Square | None = None,
        ends: Squares | None = None,
        require: Links = (),
        forbid: Links = (),
    ) -> Board:
        board = self._handle
        if wrap is not None:
            job.call(lib.knight_board_set_wrap, board, parse_wrap(wrap))
        if (parts := parse_piece(leaper, piece)) is not None:
            job.call(lib.knight_board_set_piece, board, parts)
        if origin is not None:
            if self.nodes is not None:
                raise BadInput("the nodes of a graph keep their own numbers")
            job.call(lib.knight_board_set_origin, board, _values.origin(origin))
        if isinstance(holes, str) and self.nodes is None:
            job.call(lib.knight_board_parse_holes, board, _values.string(holes, "holes"))
        else:
            for hole in holes:
                job.call(lib.knight_board_set_hole, board, self._square(hole), True)
        if start is not None:
            job.call(lib.knight_board_set_start, board, self._square(start))
        if end is not None:
            job.call(lib.knight_board_set_end, board, self._square(end))
        if ends is not None:
            if end is not None:
                raise BadInput("give either end or ends")
            squares = self._squares(job, ends)
            job.call(lib.knight_board_set_ends, board, squares, len(squares))
        if clues is not None:
            for square, step in clues.items():
                step = _values.integer(step, "a clue")
                job.call(lib.knight_board_set_clue, board, self._square(square), step)
        self._add_links(job, REQUIRED, require)
        self._add_links(job, FORBIDDEN, forbid)
        return self

    def _add_links(self, job: Job, rule: int, links: Links) -> None:
        if isinstance(links, str):
            text = _values.string(links, "links")
            return job.call(lib.knight_board_parse_links, self._handle, rule, text)
        squares: list[Pair] = []
        for link in links:
            if isinstance(link, str) or not isinstance(link, Sized) or len(link) != 2:
                raise BadInput(f"a link must be two squares, not {link!r}")
            squares += map(self._square, link)
        if squares:
            array = (Pair * len(squares))(*squares)
            job.call(lib.knight_board_add_links, self._handle, rule, array, len(squares) // 2)

    def _links(self, rule: int) -> list[_Link]:
        count = c_size_t()
        first = lib.knight_board_links(self._handle, rule, byref(count))
        squares = self._naming.names(_values.squares(first, 2 * count.value))
        return list(zip(squares[::2], squares[1::2], strict=True))

    def _pairs(self, squares: Iterable[Square]) -> list[tuple[int, int]]:
        return [(at.first, at.second) for at in map(self._square, squares)]

    def _squares(self, job: Job, squares: Squares) -> Array[Pair]:
        if not isinstance(squares, str):
            return _values.square_array(self._pairs(squares))
        if self.nodes is not None:
            raise BadInput(f"the nodes of a graph must come as a list, not as {squares!r}")
        text, count = _values.string(squares, "squares"), c_size_t()
        found = (Pair * len(text))()
        job.call(lib.knight_parse_squares, self._handle, text, found, len(found), byref(count))
        return (Pair * count.value).from_buffer_copy(found)

    def _name(self, square: Pair) -> Place:
        return self._naming.name(square.first, square.second)

    def _square(self, square: Square) -> Pair:
        if not self._is_grid:
            return Pair(*self._naming.to_pairs([square])[0].tolist())
        if isinstance(square, str):
            return _named_square(square, lib.knight_board_rows(self._handle), self.origin)
        return _values.pair(square, "a square")


class GraphLike(Protocol):
    """What is used of a NetworkX graph, besides its nodes and edges."""

    def is_directed(self) -> bool: ...


#: A board, the side of a square one, (rows, columns), a box's sides, or a NetworkX graph.
BoardLike = Board | int | tuple[int, ...] | GraphLike


@lru_cache(maxsize=256)
def _plain_board(rows: int, cols: int) -> Board:
    return Board(rows, cols)


@lru_cache(maxsize=4096)
def _named_square(name: str, rows: int, origin: int) -> Pair:
    """Of a board, only its height and its origin matter to a name."""
    board, found = Board(rows, origin=origin) if rows else Board.infinite(origin=origin), Pair()
    Job().call(
        lib.knight_parse_square, board._handle, _values.string(name, "a square"), byref(found)
    )
    return found


def _blank() -> Board:
    return Board.__new__(Board)


def copy_board(job: Job, original: c_void_p | int, naming: Naming) -> Board:
    """The library knows nothing of a graph's nodes, so those come from `naming`."""
    board = _blank()
    if isinstance(naming, GraphNaming):
        board._naming = naming
    board._handle = Handle(lib.knight_board_free)
    job.call(lib.knight_board_copy, original, byref(board._handle))
    return board


def as_board(
    job: Job, board: BoardLike, start: Square | None = None, end: Square | None = None
) -> Board:
    if hasattr(board, "is_directed"):
        board = Board.from_graph(board)
    elif isinstance(board, (tuple, list)) and len(board) > 2:
        board = Board.box(*board)
    elif not isinstance(board, Board):
        sides = board if isinstance(board, (tuple, list)) else (board, board)
        size = _values.pair(sides, "the size")
        board = _plain_board(size.first, size.second)
    job.naming = board._naming
    if start is None and end is None:
        return board
    return board._copy(job)._set(job, start=start, end=end)


def as_maze(
    job: Job, board: BoardLike, start: Square | None = None, end: Square | None = None
) -> Board:
    """A board for routes, to which the 1 in a map of 0 and 1 is a barrier, and no clue."""
    maze = as_board(job, board, start, end)
    if maze._has_barriers and lib.knight_board_clue_count(maze._handle):
        maze = maze._copy(job)
        job.call(lib.knight_board_make_barriers, maze._handle)
    return maze
