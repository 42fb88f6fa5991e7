"""The keywords that describe a board, and how they become the library's values."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from ctypes import byref, c_int, pointer
from typing import TypedDict

from . import _values
from ._errors import BadInput
from ._job import Job
from ._library import lib
from ._structs import MAX_PARTS, MapOptions, Piece

#: (row, column) from 0 at the top left, or a chess name such as "a1"; in a box, a number for each
#: side; in a graph, a node.
Square = Hashable
#: Two legs, several such parts, or a text such as "zebra", "king" or "0,3+2,2".
PieceLike = tuple[int, int] | Sequence[tuple[int, int]] | str
#: Several squares, or a text such as "b1 c4".
Squares = Iterable[Square] | str
#: Moves without direction: pairs of squares, or a text such as "a1-b3 0,0-1,2".
Links = Iterable[tuple[Square, Square]] | str
REQUIRED, FORBIDDEN = 0, 1


class Settings(TypedDict, total=False):
    wrap: str | None
    leaper: PieceLike | None
    piece: PieceLike | None  # the same
    origin: int | None  # what texts call the first row and column; tuples count from 0
    holes: Squares
    clues: Mapping[Square, int] | None
    start: Square | None
    end: Square | None
    ends: Squares | None  # in its place: a route takes the nearest
    require: Links
    forbid: Links


def parse_wrap(name: str) -> c_int:
    wrap = c_int()
    Job().call(lib.knight_parse_wrap, _values.string(name, "wrap"), byref(wrap))
    return wrap


def parse_piece(leaper: PieceLike | None, piece: PieceLike | None) -> Piece | None:
    """Either keyword may give it."""
    if leaper is not None and piece is not None:
        raise BadInput("leaper and piece mean the same, so give only one")
    name, given = ("leaper", leaper) if piece is None else ("piece", piece)
    if given is None:
        return None
    found = Piece()
    if isinstance(given, str):
        Job().call(lib.knight_parse_piece, _values.string(given, name), byref(found))
        return found
    parts: Sequence[object] = tuple(given) if isinstance(given, Iterable) else (given,)
    if not parts or not isinstance(parts[0], Iterable):
        parts = [parts if isinstance(given, Iterable) else given]
    found.count = len(parts)  # the library refuses too many
    for place, part in enumerate(parts[:MAX_PARTS]):
        found.parts[place] = _values.pair(part, name)
    return found


def _spell(squares: Iterable[object], origin: int) -> bytes | None:
    """A list of the squares of a grid, for a FEN position. Other nodes and None are left out."""
    texts = []
    for square in squares:
        if isinstance(square, str):
            texts.append(_values.string(square, "a square"))
        else:
            with suppress(BadInput):
                at = _values.pair(square, "a square")
                texts.append(b"%d,%d" % (at.first + origin, at.second + origin))
    return b" ".join(texts) or None


def map_options(free: str | None, marks: str | None, settings: Settings) -> MapOptions:
    """What the reader of a map must know of the settings that will follow."""
    origin = _values.origin(settings.get("origin") or 0)
    if not isinstance(ends := settings.get("ends"), str | None):
        ends = settings["ends"] = list(ends)  # it is gone through twice
    wrap = settings.get("wrap")
    piece = parse_piece(settings.get("leaper"), settings.get("piece"))
    return MapOptions(
        free_marks=_values.optional_string(free, "free"),
        marks=_values.optional_string(marks, "marks"),
        wrap=None if wrap is None else pointer(parse_wrap(wrap)),
        piece=None if piece is None else pointer(piece),
        sets_start=settings.get("start") is not None,
        sets_end=settings.get("end") is not None or ends is not None,
        start=_spell([settings.get("start")], origin),
        end=_spell([settings.get("end"), *(ends if isinstance(ends, list) else [ends])], origin),
        origin=pointer(c_int(origin)) if origin else None,
    )
