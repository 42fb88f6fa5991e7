"""Whether the first moves of a tour can be finished."""

from __future__ import annotations

from collections.abc import Sequence
from ctypes import byref
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _values
from ._arrays import as_integers, as_tour_array
from ._board import Board, BoardLike, as_board
from ._errors import BadInput
from ._forms import in_pairs
from ._job import Job, Limits
from ._library import lib
from ._settings import Square

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _as_squares(board: Board, opening: Any) -> NDArray[np.int64]:
    """One opening, of names, pairs or square numbers."""
    if not board._is_grid and len(opening):
        return board._naming.to_pairs(opening)
    if isinstance(opening, str):
        opening = opening.split()
    if isinstance(opening, list | tuple) and opening and isinstance(opening[0], str):
        opening = [(at.first, at.second) for at in map(board._square, opening)]
    array = as_integers(opening, "an opening")
    if np.ndim(opening) == 1:
        return np.stack(np.divmod(array, board._size[1] or 1), axis=-1)
    if array.shape[1:] != (2,):
        raise BadInput("an opening must be a sequence of names, pairs or square numbers")
    return array


def _pad(board: Board, openings: Sequence[Any]) -> tuple[NDArray[np.int64], list[int]]:
    each = [_as_squares(board, opening) for opening in openings]
    lengths = [len(opening) for opening in each]
    padded = np.zeros((len(each), max([1, *lengths]), 2), dtype=np.int64)
    for row, opening in zip(padded, each, strict=True):
        row[: len(opening)] = opening
    return padded, lengths


def can_finish(
    openings: ArrayLike | Sequence[Any],
    board: BoardLike,
    *,
    lengths: ArrayLike | None = None,
    closed: bool | None = None,
    end: Square | None = None,
    **limits: Unpack[Limits],
) -> NDArray[np.bool_]:
    """For each opening, whether some tour begins with it. One that is no path gets False.

    The openings are an array as for `check_many`, or a list of any lengths. With `lengths`, only so
    many squares of each count."""
    job = Job(**limits)
    board = as_board(job, board, None, end)
    own_lengths = None
    if isinstance(openings, list | tuple):
        openings, own_lengths = _pad(board, openings)
    array = as_tour_array(
        openings if own_lengths is not None else in_pairs(board, openings),
        "openings",
        closure=_values.closure(closed),
    )
    whole = np.full(array.count, array.length if own_lengths is None else own_lengths, np.int64)
    used = whole if lengths is None else as_integers(lengths, "lengths")
    if used.shape != whole.shape or ((used < 0) | (used > whole)).any():
        raise BadInput("lengths must give each opening a number from 0 to its length")
    labels = np.zeros(array.count, dtype=np.bool_)
    job.run(lib.knight_can_finish, board._handle, byref(array), used.ctypes, labels.ctypes)
    return labels
