"""Tours, shortest routes and exact counts on the knight's graph."""

from ._board import Board
from ._check import Verdict, check, check_all
from ._count import count, count_routes
from ._errors import BadInput, Error, Impossible, SystemFailure, Undecided
from ._find import distance, route, samples, tour
from ._library import lib as _lib
from ._path import Path

__version__: str = _lib.knight_version().decode()

__all__ = [
    "BadInput",
    "Board",
    "Error",
    "Impossible",
    "Path",
    "SystemFailure",
    "Undecided",
    "Verdict",
    "check",
    "check_all",
    "count",
    "count_routes",
    "distance",
    "route",
    "samples",
    "tour",
]
