"""The engine's process, and the messages on its pipe. internal/app/pipe is the other end.

One of the waiting threads reads the replies for all, since a thread of our own for that would
double the cost of a small question. KeyboardInterrupt may stop the main thread at any point, so
each step of reading is either atomic or can be done again, and a thread of our own makes any
write that could be cut in two.
"""

import io
import itertools
import json
import logging
import os
import select
import subprocess
import sys
import threading
import weakref
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from taquin.errors import EngineError, Error, InputError, LimitError
from taquin_command import ENGINE

Progress = Callable[[int, int], object]
Reply = dict[str, Any]
# None only wakes the call that waits, so that it takes over the reading.
Inbox = SimpleQueue[Reply | None]

# A write of up to so many bytes is made whole or not at all. A pipe of Linux holds READ_BYTES.
ATOMIC_BYTES, READ_BYTES = getattr(select, "PIPE_BUF", 512), 1 << 16
# On Windows, Ctrl-C is seen only between two waits.
WAIT_SECONDS = 0.1
# The engine's exit status for bad flags, and the lines of its messages that an error quotes.
BAD_USAGE, QUOTED_LINES = 2, 20

ARRAY_TYPES = {
    "states": np.int16,
    "table": np.int16,
    "distances": np.int32,
    "ranks": np.int64,
    "pixels": np.uint8,
    **dict.fromkeys(("moved", "solved", "legal", "best"), np.bool_),
}


def _plain(value: Any) -> Any:
    """Return what JSON can hold for an array, a tensor, one of their numbers, or a range."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"taquin takes text, numbers, lists and arrays, not {type(value).__name__}")


_encode = json.JSONEncoder(separators=(",", ":"), default=_plain, allow_nan=False).encode
_decode = json.JSONDecoder().raw_decode


def _error(problem: Reply) -> Error:
    """Return the error of a problem, whose status is HTTP's."""
    if problem["status"] == 500:
        return EngineError(problem["detail"])
    if problem["status"] == 503:
        return LimitError(problem["detail"])
    return InputError(problem["detail"], problem.get("field"))


class Engine:
    """One process, which answers the calls of any number of threads at once."""

    def __init__(self, flags: Sequence[str]) -> None:
        self.ended = False
        self._process = _start([ENGINE, "pipe", *flags])
        self._stdin = cast(io.FileIO, self._process.stdin)
        self._stdout = cast(io.FileIO, self._process.stdout)
        self._stderr = cast(io.FileIO, self._process.stderr)
        _engines.add(self)

        self._ids = itertools.count(1)
        self._waiting: dict[int, Inbox] = {}
        self._turn: dict[str, Inbox] = {}  # of the call that reads; setdefault takes it atomically
        self._received = bytearray()
        # Each item reads some bytes and keeps them, with no Python between the two.
        reads = map(self._stdout.read, itertools.repeat(READ_BYTES))
        self._reads = map(self._received.extend, reads)
        self._answered = False

        self._outbox: SimpleQueue[list[memoryview] | None] = SimpleQueue()
        self._writing = threading.Lock()
        self._messages: deque[str] = deque(maxlen=QUOTED_LINES)
        self._watcher = _thread(self._watch)
        _thread(self._write)

    def __del__(self) -> None:
        if hasattr(self, "_stdout"):  # the process has started; no call can be reading now
            self._stdout.close()

    def call(
        self,
        route: str,
        request: Mapping[str, Any],
        arrays: Mapping[str, NDArray[Any]] | None = None,
        progress: Progress | None = None,
    ) -> Reply:
        """Return the reply to a request, whose arrays are flat. Any exception cancels it."""
        number = next(self._ids)
        message = {"id": number, "route": route, "request": request}
        if arrays:
            message["arrays"] = [{"name": name, "bytes": a.nbytes} for name, a in arrays.items()]
        try:
            line = f"{_encode(message)}\n".encode()
        except (TypeError, ValueError) as error:
            raise InputError(str(error)) from None
        inbox = self._waiting[number] = SimpleQueue()
        try:
            self._send(line, [a.view(np.uint8).data for a in arrays.values()] if arrays else [])
            while "progress" in (reply := self._wait(inbox)):
                self._hand_over(inbox)  # the function may take long, or call the solver
                if progress:
                    progress(*reply["progress"])
            self._hand_over(inbox)
        except BaseException:
            self._outbox.put([memoryview(b'{"id":%d}\n' % number)])
            self._hand_over(inbox)
            raise
        finally:
            del self._waiting[number]
        if "problem" in reply:
            raise _error(reply["problem"])
        return reply

    def stop(self) -> None:
        """End the process's input, and so the process. A finalizer may call this in any thread."""
        self.ended = True
        self._outbox.put(None)

    def close(self) -> None:
        """Stop the process, and wait for its end."""
        self.stop()
        self._watcher.join()

    def disown(self) -> None:
        """Let go of the process in a forked child, so that it still ends with the parent."""
        self.ended = True
        self._process.returncode = 0
        for pipe in (self._stdin, self._stdout, self._stderr):
            pipe.close()

    def _send(self, line: bytes, arrays: list[memoryview]) -> None:
        if len(line) + sum(map(len, arrays)) > ATOMIC_BYTES:
            self._outbox.put([memoryview(line), *arrays])
            return
        try:
            with self._writing:
                self._stdin.write(b"".join([line, *arrays]))
        except (OSError, ValueError):
            pass  # the process has ended, which the next read finds

    def _write(self) -> None:
        with suppress(OSError):  # the process has ended
            while parts := self._outbox.get():
                with self._writing:
                    for part in parts:
                        while part:
                            part = part[self._stdin.write(part) :]
                del parts, part  # they may be large
        with self._writing:
            self._stdin.close()

    def _wait(self, inbox: Inbox) -> Reply:
        while True:
            while inbox.empty() and self._turn.setdefault("reader", inbox) is inbox:
                self._pass_on()
            try:
                reply = inbox.get(timeout=WAIT_SECONDS)
            except Empty:
                continue
            if reply is not None:
                return reply

    def _hand_over(self, inbox: Inbox) -> None:
        """Give up the turn to read, and wake the other calls."""
        if self._turn.get("reader") is inbox:
            del self._turn["reader"]
            for other in self._waiting.copy().values():
                other.put(None)

    def _pass_on(self) -> None:
        """Read a reply, and give it to the call that waits for it."""
        received, searched = self._received, 0
        while (end := received.find(b"\n", searched) + 1) == 0:
            searched = len(received)
            self._receive()
        if end > 1:  # an empty line only shows that the engine is at work
            reply, _ = _decode(received[:end].decode())
            for array in reply.get("arrays", ()):
                start, end = end, end + array["bytes"]
                while len(received) < end:
                    self._receive()
                data = received[start:end]
                reply[array["name"]] = np.frombuffer(data, ARRAY_TYPES[array["name"]])
            self._answered = True
            if inbox := self._waiting.get(reply["id"]):
                inbox.put(reply)
        del received[:end]

    def _receive(self) -> None:
        before = len(self._received)
        next(self._reads)
        if len(self._received) == before:
            self.close()
            raise self._failure()

    def _failure(self) -> Error:
        status, messages = self._process.returncode, "\n".join(self._messages)
        if status == 0:
            return EngineError("the solver was closed during the call")
        if status == BAD_USAGE and not self._answered and self._messages:
            return InputError(self._messages[0].removeprefix("taquin: "))
        return EngineError(f"the engine has ended with status {status}\n{messages}".strip())

    def _watch(self) -> None:
        """Log the engine's warnings, until it ends."""
        with io.TextIOWrapper(io.BufferedReader(self._stderr), "utf-8", "replace") as lines:
            for line in lines:
                self._messages.append(line.rstrip())
                if self._answered or "warning" in line:
                    logging.getLogger("taquin").warning("%s", line.rstrip())
        self.stop()
        self._process.wait()


def _start(command: list[str]) -> subprocess.Popen[bytes]:
    """Start the engine where a terminal's Ctrl-C does not reach it: that is for Python."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    pipe = subprocess.PIPE
    try:
        return subprocess.Popen(
            command,
            bufsize=0,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            start_new_session=True,
            creationflags=flags,
        )
    except OSError as error:
        raise EngineError(f"cannot start the engine: {error}") from error


def _thread(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, name="taquin", daemon=True)
    thread.start()
    return thread


_engines: weakref.WeakSet[Engine] = weakref.WeakSet()

# Whoever starts an engine holds this, so that a forked child knows of each pipe that it inherits.
starting = threading.Lock()


def _after_fork_in_child() -> None:
    starting.release()
    for engine in _engines:
        engine.disown()


if sys.platform != "win32":
    os.register_at_fork(
        before=starting.acquire,
        after_in_parent=starting.release,
        after_in_child=_after_fork_in_child,
    )
