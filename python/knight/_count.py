"""Exact counts."""

from __future__ import annotations

import os
from collections.abc import Callable
from ctypes import byref, string_at
from typing import TYPE_CHECKING

from . import _values
from ._board import BoardLike, Square, as_board
from ._errors import BadInput
from ._job import Handle, Job, Limits
from ._library import CountOptions, lib

if TYPE_CHECKING:
    from typing_extensions import Unpack

# int() refuses long strings: beyond 4300 digits by default, and 640 at the lowest setting.
_SAFE_DIGITS = 640


def _from_decimal(digits: bytes) -> int:
    if len(digits) <= _SAFE_DIGITS:
        return int(digits)
    low = len(digits) // 2
    return int(_from_decimal(digits[:-low]) * 10**low + _from_decimal(digits[-low:]))


def _number(job: Job, function: Callable[..., int], *arguments: object) -> int:
    text = Handle(lib.knight_string_free)
    job.run(function, *arguments, byref(text))
    return _from_decimal(string_at(text))


def count(
    board: BoardLike,
    *,
    closed: bool | None = None,
    directed: bool = False,
    start: Square | None = None,
    end: Square | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    **limits: Unpack[Limits],
) -> int:
    """The number of tours, which may be 0.

    Without ends or clues, a tour and its reverse count once unless `directed`, and closed tours
    count as cycles. `checkpoint` is a directory to save progress in, and to go on from."""
    folder = None if checkpoint is None else os.fsencode(checkpoint)
    if folder and b"\0" in folder:
        raise BadInput("the name of a checkpoint cannot hold NUL")
    options = CountOptions(closure=_values.closure(closed), directed=directed, checkpoint=folder)
    board = as_board(board, start, end)
    return _number(Job(**limits), lib.knight_count_tours, board._handle, byref(options))


def count_routes(
    board: BoardLike,
    start: Square | None = None,
    end: Square | None = None,
    **limits: Unpack[Limits],
) -> int:
    """The number of shortest routes, which may be 0."""
    return _number(Job(**limits), lib.knight_count_routes, as_board(board, start, end)._handle)
