"""Pictures of what is no path, board, verdict or puzzle, which draw themselves."""

from __future__ import annotations

import io
from collections.abc import Iterable
from ctypes import POINTER, addressof, byref, c_bool, c_void_p
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _values
from ._board import Board, BoardLike, as_board, as_maze
from ._errors import BadInput, Error, Impossible, Undecided
from ._job import Handle, Job
from ._library import lib
from ._look import Look, describe, render
from ._path import Path
from ._puzzles import Puzzle
from ._routes import find_distances
from ._settings import Square
from ._structs import Group, Picture
from ._tours import tour_options

if TYPE_CHECKING:
    from typing_extensions import Unpack


def draw_distances(
    board: BoardLike, start: Square | None = None, *, format: str = "svg", **look: Unpack[Look]
) -> bytes:
    """Every square's distance from the start."""
    job = Job()
    return render(format, look, distances=find_distances(job, as_maze(job, board, start)))


def draw_starts(
    board: BoardLike, starts: ArrayLike, *, format: str = "svg", **look: Unpack[Look]
) -> bytes:
    """A knight on each square where the array that `starts` gave is true."""
    board, flags = as_board(Job(), board), np.ascontiguousarray(starts, dtype=np.bool_)
    if flags.shape != board.shape:
        raise BadInput(f"the starts have the shape {flags.shape}, but the board {board.shape}")
    return render(format, look, board=board._handle, starts=flags.ctypes.data_as(POINTER(c_bool)))


def draw_reason(
    board: BoardLike, reason: Error, *, format: str = "svg", **look: Unpack[Look]
) -> bytes:
    """Why there is no tour or route on the board, from the `Impossible` that said so."""
    board = as_board(Job(), board)
    groups = [
        Group(label.encode(), _values.square_array(board._pairs(squares)), len(squares))
        for label, squares in reason.groups
    ]
    look.setdefault("caption", str(reason))
    return render(
        format,
        look,
        board=board._handle,
        culprits=_values.square_array(board._pairs(reason.culprits)),
        culprit_count=len(reason.culprits),
        groups=(Group * len(groups))(*groups),
        group_count=len(groups),
    )


def draw_search(
    board: BoardLike,
    method: str = "warnsdorff",
    *,
    closed: bool | None = None,
    start: Square | None = None,
    end: Square | None = None,
    order: _values.Order | None = None,
    ties: str = "order",
    seed: int | None = None,
    backtrack: bool = True,
    proofs: bool = True,
    time_limit: float | None = None,
    **look: Unpack[Look],
) -> bytes:
    """A GIF of what `search` does, with its take-backs."""
    job, film = Job(time_limit=time_limit), io.BytesIO()
    board, picture = as_board(job, board, start, end), describe("gif", look)
    options = tour_options(closed, None, seed, method, order, ties=ties)
    options.no_backtrack, options.no_proofs = not backtrack, not proofs
    path, is_filmed = Handle(lib.knight_path_free), c_bool()
    arguments = board._handle, byref(options), byref(picture), job.sink(film)
    try:
        job.run_once(lib.knight_draw_search, *arguments, byref(path), byref(is_filmed))
    except (Impossible, Undecided):
        if not is_filmed:
            raise
    return film.getvalue()


def _subject(
    item: Puzzle | Path | Board, number: int, is_key: bool, look: Look
) -> dict[str, object]:
    if isinstance(item, Puzzle):
        return {"number": number, **item._subject(is_key, look)}
    if isinstance(item, Path):
        return {"path": item._handle}
    if isinstance(item, Board):
        return {"board": item._handle}
    raise BadInput(f"a page shows a Puzzle, a Path or a Board, not {type(item).__name__}")


def _pages(
    items: list[Puzzle | Path | Board], are_keys: bool, per_page: int, look: Look
) -> list[Picture]:
    if per_page not in (1, 2, 4, 6):
        raise BadInput(f"a page holds 1, 2, 4 or 6 pictures, not {per_page!r}")
    return [
        describe("pdf", look, per_page=int(per_page), **_subject(item, number, are_keys, look))
        for number, item in enumerate(items, 1)
    ]


def booklet(
    items: Iterable[Puzzle | Path | Board],
    *,
    solutions: bool = False,
    per_page: int = 1,
    keys_per_page: int | None = None,
    **look: Unpack[Look],
) -> bytes:
    """A PDF of the items, on A4 unless `paper` says otherwise. Puzzles are numbered.

    `solutions` gives their keys instead; without it, `keys_per_page` adds them at the back."""
    look.setdefault("paper", "a4")
    listed = list(items)
    pages = [] if solutions else _pages(listed, False, per_page, look)
    if solutions or keys_per_page is not None:
        pages += _pages(listed, True, per_page if keys_per_page is None else keys_per_page, look)
    addresses = (c_void_p * len(pages))(*map(addressof, pages))
    addresses.owned = pages  # type: ignore[attr-defined]
    return Job().output(lib.knight_draw_pages, addresses, len(pages))
