"""Calls into the library: limits, exceptions, callbacks and Ctrl-C."""

import io
import threading
from collections.abc import Callable
from ctypes import byref, c_size_t, c_void_p, memmove, string_at
from typing import Any, TypedDict

from . import _values
from ._errors import BY_STATUS, BadInput, SystemFailure
from ._library import ReadFunction, Sink, Source, WriteFunction, lib

# Where a signal does not end a wait, the waiting thread notices it within so many seconds.
_PATIENCE = 0.1


class Handle(c_void_p):
    """Owns a pointer that the library returns, and frees it with the last reference."""

    def __init__(self, free: Callable[[c_void_p], None]) -> None:
        super().__init__()
        self._free = free

    def __del__(self) -> None:
        self._free(self)


class Limits(TypedDict, total=False):
    threads: int | None
    time_limit: float | None
    memory: int | None


class Job:
    """Serves one request. Nothing else is mutable, so threads need no lock."""

    def __init__(
        self, threads: int | None = None, time_limit: float | None = None, memory: int | None = None
    ) -> None:
        self._callback_error: BaseException | None = None
        self._handle = Handle(lib.knight_job_free)
        self._handle.value = lib.knight_job_new()
        if not self._handle:
            raise SystemFailure("out of memory")
        if threads is not None:
            lib.knight_job_set_threads(self._handle, _values.integer(threads, "threads", 1, 2**31))
        if memory is not None:
            lib.knight_job_set_memory_limit(self._handle, _values.integer(memory, "memory", 1))
        if time_limit is not None:
            if not time_limit > 0:
                raise BadInput("time_limit must be more than 0 seconds")
            lib.knight_job_set_time_limit(self._handle, time_limit)

    def call(self, function: Callable[..., int], *arguments: object) -> None:
        """Makes a call that is over at once."""
        self._raise_for(function(self._handle, *arguments))

    def run(self, function: Callable[..., int], *arguments: object) -> None:
        """Makes a call that may be long.

        Python handles signals only on its main thread, between instructions, and ctypes would
        swallow a KeyboardInterrupt raised in a callback. So the main thread only waits."""
        if threading.current_thread() is not threading.main_thread():
            return self.call(function, *arguments)
        errors: list[BaseException] = []
        finished = threading.Event()

        def work() -> None:
            try:
                self.call(function, *arguments)
            except BaseException as error:
                errors.append(error)
            finally:
                finished.set()

        worker = threading.Thread(target=work, name="knight")
        try:
            worker.start()
            while not finished.wait(_PATIENCE):
                pass
        except BaseException:
            # If a second Ctrl-C ends this wait too, `work` still keeps the arguments alive.
            lib.knight_job_cancel(self._handle)
            if worker.is_alive():
                worker.join()
            raise
        if errors:
            raise errors.pop()

    def callback(self, kind: Any, function: Callable[..., object], failure: object = False) -> Any:
        """A C function without the user pointer. What it raises ends the call, and is raised."""

        def guarded(_user: object, *arguments: object) -> object:
            try:
                return function(*arguments)
            except BaseException as error:
                self._callback_error = error
                return failure

        return kind(guarded)

    def source(self, text: str | bytes) -> Source:
        stream = io.BytesIO(text.encode(errors="replace") if isinstance(text, str) else text)

        def read(buffer: int, capacity: int) -> int:
            part = stream.read(capacity)
            memmove(buffer, part, len(part))
            return len(part)

        return Source(self.callback(ReadFunction, read, -1))

    def output(self, function: Callable[..., int], *arguments: object) -> bytes:
        """Runs a function whose last parameter is a sink, and returns what it wrote."""
        stream = io.BytesIO()

        def write(part: int, size: int) -> bool:
            return stream.write(string_at(part, size)) == size

        self.run(function, *arguments, Sink(self.callback(WriteFunction, write)))
        return stream.getvalue()

    def _raise_for(self, status: int) -> None:
        if self._callback_error:
            raise self._callback_error
        if status:
            message = lib.knight_job_message(self._handle).decode(errors="replace")
            error = BY_STATUS.get(status, SystemFailure)(message)
            count = c_size_t()
            first = lib.knight_job_culprits(self._handle, byref(count))
            error.culprits = _values.squares(first, count.value)
            raise error
