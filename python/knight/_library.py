"""The part of knight.h that this package uses, for ctypes."""

import os
from ctypes import (
    CDLL,
    CFUNCTYPE,
    POINTER,
    Structure,
    c_bool,
    c_char_p,
    c_double,
    c_int,
    c_int64,
    c_size_t,
    c_ssize_t,
    c_uint,
    c_uint64,
    c_void_p,
    sizeof,
)
from typing import Any

FORMATS = ("grid", "csv", "squares", "chess", "moves", "json")
IMAGES = ("svg", "png", "pdf", "gif")
METHODS = ("auto", "backtrack", "warnsdorff")
MAGICS = ("none", "semi", "full")
CLOSURES = (None, True, False)


class Pair(Structure):
    """A knight_square or a knight_leaper."""

    _fields_ = [("first", c_int64), ("second", c_int64)]


class Verdict(Structure):
    _fields_ = [
        ("valid", c_bool),
        ("closed", c_bool),
        ("route", c_bool),
        ("fault", c_char_p),
        ("fault_step", c_uint64),
        ("culprits", POINTER(Pair)),
        ("culprit_count", c_size_t),
        ("length", c_uint64),
        ("path", c_void_p),
        ("turns", c_int64),
        ("crossings", c_int64),
        ("symmetry", c_char_p),
        ("magic", c_int),
    ]


WriteFunction = CFUNCTYPE(c_bool, c_void_p, c_void_p, c_size_t)
ReadFunction = CFUNCTYPE(c_ssize_t, c_void_p, c_void_p, c_size_t)
PathFunction = CFUNCTYPE(c_bool, c_void_p, c_void_p)
VerdictFunction = CFUNCTYPE(c_bool, c_void_p, POINTER(Verdict))


class Sink(Structure):
    _fields_ = [("write", WriteFunction), ("user", c_void_p)]


class Source(Structure):
    _fields_ = [("read", ReadFunction), ("user", c_void_p), ("name", c_char_p)]


class Options(Structure):
    """Starts with its own size, so it may leave off the fields at the end that go unused."""

    _fields_ = [("size", c_size_t)]

    def __init__(self, **fields: object) -> None:
        super().__init__(size=sizeof(self), **fields)


class WriteOptions(Options):
    _fields_ = [("format", c_int)]


class TourOptions(Options):
    _fields_ = [("closure", c_int), ("method", c_int), ("seed", POINTER(c_uint64))]


class CountOptions(Options):
    _fields_ = [("closure", c_int), ("directed", c_bool), ("checkpoint", c_char_p)]


class CheckOptions(Options):
    _fields_ = [("closure", c_int), ("route", c_bool), ("keep_path", c_bool), ("board", c_void_p)]


class Picture(Options):
    _fields_ = [
        ("image", c_int),
        ("path", c_void_p),
        ("distances", c_void_p),
        ("board", c_void_p),
    ]


_P = c_void_p
# The result, and then the parameters. A status is a c_int.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "version": (c_char_p,),
    "string_free": (None, _P),
    "job_new": (_P,),
    "job_free": (None, _P),
    "job_set_threads": (None, _P, c_uint),
    "job_set_time_limit": (None, _P, c_double),
    "job_set_memory_limit": (None, _P, c_uint64),
    "job_cancel": (None, _P),
    "job_message": (c_char_p, _P),
    "job_culprits": (POINTER(Pair), _P, _P),
    "board_new": (c_int, _P, c_int64, c_int64, _P),
    "board_new_infinite": (c_int, _P, _P),
    "board_read": (c_int, _P, Source, c_char_p, _P),
    "board_copy": (c_int, _P, _P, _P),
    "board_free": (None, _P),
    "board_set_wrap": (c_int, _P, _P, c_int),
    "board_set_leaper": (c_int, _P, _P, Pair),
    "board_set_hole": (c_int, _P, _P, Pair, c_bool),
    "board_set_start": (c_int, _P, _P, POINTER(Pair)),
    "board_set_end": (c_int, _P, _P, POINTER(Pair)),
    "board_set_clue": (c_int, _P, _P, Pair, c_uint64),
    "board_rows": (c_int64, _P),
    "board_cols": (c_int64, _P),
    "board_free_squares": (c_uint64, _P),
    "parse_square": (c_int, _P, _P, c_char_p, _P),
    "parse_wrap": (c_int, _P, c_char_p, _P),
    "path_new": (c_int, _P, _P, _P, c_size_t, _P),
    "path_free": (None, _P),
    "path_length": (c_uint64, _P),
    "path_is_closed": (c_bool, _P),
    "path_squares": (c_size_t, _P, c_uint64, _P, c_size_t),
    "path_write": (c_int, _P, _P, _P, Sink),
    "find_tour": (c_int, _P, _P, _P, _P),
    "sample_tours": (c_int, _P, _P, _P, c_uint64, PathFunction, _P),
    "find_route": (c_int, _P, _P, _P, _P),
    "route_distance": (c_int, _P, _P, _P),
    "count_routes": (c_int, _P, _P, _P),
    "count_tours": (c_int, _P, _P, _P, _P),
    "check": (c_int, _P, Source, _P, VerdictFunction, _P),
    "check_path": (c_int, _P, _P, _P, VerdictFunction, _P),
    "draw": (c_int, _P, _P, Sink),
}


def _load() -> CDLL:
    bundled = os.path.join(os.path.dirname(__file__), "libknight.so")
    try:
        library = CDLL(os.environ.get("KNIGHT_LIBRARY") or bundled)
    except OSError as error:
        raise ImportError(
            f"cannot load libknight ({error}); install this package with pip, or name the library"
            " in KNIGHT_LIBRARY"
        ) from error
    for name, (result, *parameters) in _SIGNATURES.items():
        function = getattr(library, "knight_" + name)
        function.restype, function.argtypes = result, parameters
    return library


lib = _load()
