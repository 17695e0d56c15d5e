"""A solver's engine: when it starts and ends, and the requests that it is sent."""

import functools
import os
import sys
import time
import weakref
from collections.abc import Mapping
from typing import Any, Self

from numpy.typing import NDArray

from taquin import _engine
from taquin._engine import Engine, Progress, Reply

# Work that ends within so many seconds shows no progress.
QUIET_SECONDS = 2


class Client:
    """The engine of a solver. It starts with the first call, and again after a fork or its end."""

    def __init__(
        self,
        *,
        threads: int | None = None,
        memory: int | str | None = None,
        progress: bool | Progress | None = None,
    ) -> None:
        self._flags = [] if threads is None else [f"--threads={threads}"]
        if memory is not None:
            self._flags.append(f"--memory={memory}")
        self._progress = progress
        self._engine: Engine | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_engine": None}

    def close(self) -> None:
        """End the engine, which frees its tables. A later call starts another."""
        if self._engine:
            self._engine.close()

    def _running(self) -> Engine:
        engine = self._engine
        if engine and not engine.ended:
            return engine
        with _engine.starting:
            if not self._engine or self._engine.ended:
                self._engine = Engine(self._flags)
                weakref.finalize(self, self._engine.stop)
            return self._engine

    def _batch(
        self, route: str, request: Mapping[str, Any], quiet: bool = False, **arrays: NDArray[Any]
    ) -> Reply:
        """Send a request with flat arrays, and show its progress."""
        if quiet or self._progress is False:
            return self._running().call(route, request, arrays)
        if callable(self._progress):
            return self._running().call(route, request, arrays, self._progress)
        line = _ProgressLine(always=self._progress is True)
        try:
            return self._running().call(route, request, arrays, line.show)
        finally:
            line.clear()


class _ProgressLine:
    """A line on standard error, which by default only a terminal or a notebook gets."""

    def __init__(self, always: bool) -> None:
        self._always, self._began, self._width = always, time.monotonic(), 0

    def show(self, done: int, total: int) -> None:
        seconds = time.monotonic() - self._began
        watched = "ipykernel" in sys.modules or os.isatty(2)
        if self._always or (watched and seconds > QUIET_SECONDS):
            text = f"taquin: {done:,} of {total:,} in {seconds:.0f} s"
            print(f"\r{text:{self._width}}", end="", file=sys.stderr, flush=True)
            self._width = len(text)

    def clear(self) -> None:
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)


@functools.cache
def shared() -> Client:
    """Return the client of whatever is given no solver: drawings and environments."""
    return Client()
