"""Exact counts."""

from __future__ import annotations

import os
from collections.abc import Iterator
from ctypes import byref, string_at
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING

from . import _structs, _values
from ._board import BoardLike, as_board
from ._errors import BadInput
from ._job import Handle, Job, Limits
from ._library import lib
from ._settings import Square
from ._stream import stream
from ._structs import LINES, SYMMETRIES, CountOptions, EstimateOptions, SeriesFunction

if TYPE_CHECKING:
    from typing_extensions import Unpack

# int() refuses long strings: beyond 4300 digits by default, and 640 at the lowest setting.
_SAFE_DIGITS = 640


def from_decimal(digits: bytes) -> int:
    if len(digits) <= _SAFE_DIGITS:
        return int(digits)
    low = len(digits) // 2
    return int(from_decimal(digits[:-low]) * 10**low + from_decimal(digits[-low:]))


def _count_options(
    closed: bool | None,
    directed: bool,
    symmetry: str | None,
    distinct: bool,
    checkpoint: str | os.PathLike[str] | None,
    magic: str | None = None,
) -> CountOptions:
    folder = None if checkpoint is None else os.fsencode(checkpoint)
    if folder and b"\0" in folder:
        raise BadInput("the name of a checkpoint cannot hold NUL")
    return CountOptions(
        closure=_values.closure(closed),
        directed=directed,
        checkpoint=folder,
        symmetry=_values.choice(symmetry, "symmetry", SYMMETRIES),
        distinct=distinct,
        magic=_values.choice(magic, "magic", LINES),
    )


def count(
    board: BoardLike,
    *,
    closed: bool | None = None,
    directed: bool = False,
    start: Square | None = None,
    end: Square | None = None,
    symmetry: str | None = None,
    distinct: bool = False,
    checkpoint: str | os.PathLike[str] | None = None,
    magic: str | None = None,
    **limits: Unpack[Limits],
) -> int:
    """The number of tours, which may be 0.

    Without ends or clues, a tour and its reverse count once unless `directed`, and closed tours
    count as cycles. With `distinct`, rotations and reflections of a tour count once.
    `checkpoint` is a directory to save progress in, and to go on from."""
    job = Job(**limits)
    options = _count_options(closed, directed, symmetry, distinct, checkpoint, magic)
    board, digits = as_board(job, board, start, end), Handle(lib.knight_string_free)
    run = job.run if checkpoint is None else job.run_once
    run(lib.knight_count_tours, board._handle, byref(options), byref(digits))
    return from_decimal(string_at(digits))


def series(
    board: BoardLike,
    *,
    closed: bool | None = None,
    directed: bool = False,
    symmetry: str | None = None,
    distinct: bool = False,
    checkpoint: str | os.PathLike[str] | None = None,
    **limits: Unpack[Limits],
) -> Iterator[tuple[int, int]]:
    """Yields (columns, count) for each width from 1 to the board's, as soon as it is known."""
    job, options = Job(**limits), _count_options(closed, directed, symmetry, distinct, checkpoint)
    arguments = as_board(job, board)._handle, byref(options)

    def copy(cols: int, digits: bytes) -> tuple[int, int]:
        return cols, from_decimal(digits)

    return stream(job, lib.knight_count_series, arguments, SeriesFunction, copy, squares=1)


@dataclass(frozen=True)
class Forecast:
    """What a count would take, to within a factor of about two."""

    seconds: float
    bytes: int


def forecast(
    board: BoardLike,
    *,
    closed: bool | None = None,
    directed: bool = False,
    start: Square | None = None,
    end: Square | None = None,
    symmetry: str | None = None,
    distinct: bool = False,
    series: bool = False,
    **limits: Unpack[Limits],
) -> Forecast:
    """Forecasts `count`, or `series`, with these threads and this memory, in a few seconds."""
    job, options = Job(**limits), _count_options(closed, directed, symmetry, distinct, None)
    board, found = as_board(job, board, start, end), _structs.Forecast()
    call = lib.knight_forecast_series if series else lib.knight_forecast_count
    job.run_once(call, board._handle, byref(options), byref(found))
    return Forecast(seconds=found.seconds, bytes=int(found.bytes))


@dataclass(frozen=True)
class Estimate:
    """An unbiased estimate and its standard error. They may be too large for a float."""

    value: Decimal
    error: Decimal
    exact: bool  # nothing was left to chance, so the only error is rounding
    text: str

    def __float__(self) -> float:
        return float(self.value)

    def __str__(self) -> str:
        return self.text


def estimate(
    board: BoardLike,
    *,
    closed: bool | None = None,
    directed: bool = False,
    start: Square | None = None,
    end: Square | None = None,
    seed: int = 0,
    precision: float = 0.01,
    **limits: Unpack[Limits],
) -> Estimate:
    """Estimates what `count` counts.

    It stops once the error is `precision` times the value, or at `time_limit` with what it has."""
    if not precision > 0:
        raise BadInput("precision must be more than 0")
    job, found = Job(**limits), _structs.Estimate()
    options = EstimateOptions(
        closure=_values.closure(closed),
        directed=directed,
        seed=_values.integer(seed, "seed"),
        precision=precision,
    )
    board = as_board(job, board, start, end)
    job.run_once(lib.knight_estimate_tours, board._handle, byref(options), byref(found))
    return Estimate(
        value=Decimal(f"{found.mantissa:.15f}e{found.exponent}"),
        error=Decimal(f"{found.mantissa * found.relative_error:.15f}e{found.exponent}"),
        exact=found.is_exact,
        text=_values.text(found.text),
    )
