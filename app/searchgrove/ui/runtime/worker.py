"""A process that runs functions one at a time, so that heavy work never holds the window's interpreter lock.

The process imports this module, so it imports no Qt.
"""

import gc
import logging
import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from searchgrove import diagnostics
from searchgrove.errors import SearchgroveError
from searchgrove.translation import set_interface_language, tr
from searchgrove.ui.runtime.packing import forget_pickles

# A cancelled call may finish by itself within this time; that is cheaper than starting a new process.
GRACE_SECONDS = 1.0
_POLL_SECONDS = 0.05
_IDLE_SECONDS = 60
_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Call:
    """A function to run. `tell(kind, value)` receives any "progress" messages, then one "done" or "failed"."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    tell: Callable[[str, Any], None]
    reports_progress: bool = False
    cancelled: threading.Event = field(default_factory=threading.Event)
    # Nobody waits for it: it is skipped if it has not begun, but unlike a cancelled call it costs no process.
    abandoned: bool = False

    def perform(self) -> None:
        _perform(self.function, self.arguments, self.reports_progress, self.tell, self.cancelled.is_set)


class Worker:
    """Runs calls in a process, which starts with the first and again after it has died or been ended."""

    interface_language = "en"
    bytes_received = 0

    def __init__(self) -> None:
        self._calls: SimpleQueue[Call | None] = SimpleQueue()
        self._process: Any = None
        self._pipe: Any = None
        self._closed = False
        threading.Thread(target=self._feed, name="worker", daemon=True).start()

    def submit(self, call: Call) -> None:
        self._calls.put(call)

    def close(self) -> None:
        self._closed = True
        self._calls.put(None)
        if process := self._process:
            process.kill()

    def _feed(self) -> None:
        while (call := self._calls.get()) and not self._closed:
            try:
                if not (call.cancelled.is_set() or call.abandoned):
                    self._converse(call)
            except (EOFError, OSError):
                status = self._end_process()
                if not self._closed:
                    _log.error("The worker process died with status %s", status)
                    message = tr("The background process stopped, perhaps for lack of memory. Try again.")
                    call.tell("failed", SearchgroveError(message))
            except Exception as error:
                call.tell("failed", _for_user(error))
            del call
        self._end_process()

    def _converse(self, call: Call) -> None:
        if self._process is None or not self._process.is_alive():
            self._start_process()
        self._pipe.send((self.interface_language, call.function, call.arguments, call.reports_progress))
        give_up = float("inf")
        while time.monotonic() < give_up:
            if call.cancelled.is_set() and give_up == float("inf"):
                give_up = time.monotonic() + GRACE_SECONDS
                self._pipe.send(None)
            if self._pipe.poll(_POLL_SECONDS):
                message = self._pipe.recv_bytes()
                Worker.bytes_received += len(message)
                kind, value = pickle.loads(message)
                if kind == "log":
                    diagnostics.keep(value)
                    continue
                call.tell(kind, value)
                if kind != "progress":
                    return
        self._end_process()

    def _start_process(self) -> None:
        # A fork would copy Qt's threads half alive.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        process.start()
        theirs.close()
        self._process = process

    def _end_process(self) -> int | None:
        """End the process, if there is one, and return its exit status."""
        process, self._process = self._process, None
        if process:
            process.kill()
            process.join()
            self._pipe.close()
        return process.exitcode if process else None


@cache
def shared_worker() -> Worker:
    """The process for quick jobs. A job of many seconds takes a `Worker` of its own, or it would hold these up."""
    return Worker()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    speaking = "en"
    # Starting OpenBLAS's threads, which clustering never uses, doubles the time that numpy takes to import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Lists arrive as many small objects at once, which the default threshold would scan again and again.
    gc.set_threshold(50_000)
    sending = threading.Lock()  # any thread may log

    def send(*message: Any) -> None:
        with sending:
            pipe.send(message)

    diagnostics.start_log(lambda entry: send("log", entry))
    try:
        while True:
            if not pipe.poll(_IDLE_SECONDS):
                forget_pickles()
            # Anything that arrives during a call cancels it; that message is None, and is skipped here.
            if request := pipe.recv():
                language, function, arguments, reports_progress = request
                if language != speaking:
                    set_interface_language(speaking := language)
                _perform(function, arguments, reports_progress, send, pipe.poll)
                # Few objects, but they hold arrays: the threshold alone would let megabytes pile up.
                gc.collect(0)
    except (EOFError, OSError):
        return


def _perform(
    function: Callable[..., Any],
    arguments: tuple[Any, ...],
    reports_progress: bool,
    tell: Callable[[str, Any], None],
    cancelled: Callable[[], bool],
) -> None:
    keywords = {"progress": lambda *values: tell("progress", values), "cancelled": cancelled}
    try:
        tell("done", function(*arguments, **(keywords if reports_progress else {})))
    except Exception as error:
        tell("failed", _for_user(error))


def _for_user(error: Exception) -> SearchgroveError:
    level = logging.INFO if isinstance(error, SearchgroveError | OSError) else logging.ERROR
    _log.log(level, "A background task failed", exc_info=error)
    if isinstance(error, SearchgroveError):
        return error
    if isinstance(error, OSError):
        return SearchgroveError(": ".join(str(part) for part in (error.filename, error.strerror or error) if part))
    return SearchgroveError(
        tr("Searchgrove met a fault of its own: {cause}", cause=diagnostics.without_keys(repr(error)))
    )
