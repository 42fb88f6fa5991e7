"""A board is pickled as the calls that would make it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._job import Job
from ._library import lib
from ._naming import GraphNaming
from ._settings import FORBIDDEN, REQUIRED

if TYPE_CHECKING:
    from ._board import Board

# The name of a function of the library, and its arguments in a form that can be pickled.
Call = tuple[str, tuple[Any, ...]]


def calls_to_make(board: Board) -> tuple[Call, ...]:
    rows, cols = board._size
    if board.nodes is not None:
        return _calls_for_graph(board)
    calls: list[Call] = [("box", board.shape) if rows else ("new_infinite", ())]
    clues = board.clues
    if board.free_squares < rows * cols:
        # Without clues, no row of the map can pass for a size or for labels.
        calls = [("read", (board.changed(clues=dict.fromkeys(clues, 0)).text(), None))]
    calls += [("set_clue", (board._square(square), step)) for square, step in clues.items()]
    calls.append(("set_wrap", (lib.knight_board_wrap(board._handle),)))
    calls.append(("set_piece", (lib.knight_board_piece(board._handle),)))
    for name, square in ("set_start", board.start), ("set_end", board.end):
        calls.append((name, (square and board._square(square),)))
    if len(board.ends) > 1:
        calls.append(("settings", ({"ends": board.ends},)))
    for rule in REQUIRED, FORBIDDEN:
        if links := " ".join(f"{one}-{other}" for one, other in board._links(rule)):
            calls.append(("parse_links", (rule, links.encode())))
    calls.append(("set_origin", (board.origin,)))
    return (*calls, ("barriers", ())) if board._has_barriers else tuple(calls)


def _calls_for_graph(board: Board) -> tuple[Call, ...]:
    """Its file holds the edges, once the holes and the links are taken off."""
    job = Job()
    bare, nodes = board._copy(job), board.nodes or ()
    holes = [node for node in nodes if not board.is_free(node)]
    for hole in holes:
        job.call(lib.knight_board_set_hole, bare._handle, board._square(hole), False)
    for rule in REQUIRED, FORBIDDEN:
        lib.knight_board_clear_links(bare._handle, rule)
    settings = {key: getattr(board, key) for key in ("clues", "start", "ends", "require", "forbid")}
    return (
        ("read", (bare.text("dimacs"), None)),
        ("set_origin", (board.origin,)),
        ("nodes", (nodes,)),
        ("settings", ({"holes": holes, **settings},)),
    )


def replay(board: Board, calls: tuple[Call, ...]) -> None:
    job, (name, arguments) = Job(), calls[0]
    board._begin(job, name, *arguments)
    for name, arguments in calls[1:]:
        if name == "barriers":
            board._has_barriers = True
        elif name == "nodes":
            board._naming = GraphNaming(arguments[0])
        elif name == "settings":
            board._set(job, **arguments[0])
        else:
            job.call(getattr(lib, "knight_board_" + name), board._handle, *arguments)
