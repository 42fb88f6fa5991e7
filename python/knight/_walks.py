"""Walks of a given number of moves, in which squares may repeat."""

from __future__ import annotations

from ctypes import byref, c_double, c_uint64, string_at
from typing import TYPE_CHECKING

from . import _values
from ._board import BoardLike, as_maze
from ._count import from_decimal
from ._job import Handle, Job, Limits
from ._library import lib
from ._settings import Square

if TYPE_CHECKING:
    from typing_extensions import Unpack


def count_walks(
    board: BoardLike,
    moves: int,
    start: Square | None = None,
    end: Square | None = None,
    *,
    modulo: int | None = None,
    **limits: Unpack[Limits],
) -> int:
    """The number of walks of exactly so many moves. An end that is not given is free."""
    job = Job(**limits)
    question = as_maze(job, board, start, end)._handle, _values.integer(moves, "moves")
    if modulo is None:
        digits = Handle(lib.knight_string_free)
        job.run(lib.knight_count_walks, *question, byref(digits))
        return from_decimal(string_at(digits))
    modulus, residue = _values.integer(modulo, "modulo", least=1), c_uint64()
    job.run(lib.knight_count_walks_modulo, *question, modulus, byref(residue))
    return residue.value


def walk_chance(
    board: BoardLike,
    moves: int,
    start: Square | None = None,
    end: Square | None = None,
    **limits: Unpack[Limits],
) -> float:
    """The chance that so many random moves all land on free squares, and the last on any end."""
    job, chance = Job(**limits), c_double()
    question = as_maze(job, board, start, end)._handle, _values.integer(moves, "moves")
    job.run(lib.knight_walk_chance, *question, byref(chance))
    return chance.value
