"""How a worker thread drives pages, which live on the UI thread, without ever waiting past Stop or its deadline."""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from searchgrove.net.exchange import FetchError, Outcome
from searchgrove.translation import tr

T = TypeVar("T")
_GLANCE_SECONDS = 0.02


class UiThread(QObject):
    """Make it on the UI thread; `call` it from any."""

    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._posted.connect(self._run, Qt.ConnectionType.QueuedConnection)

    def call(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        future: Future[T] = Future()
        self._posted.emit((future, function, arguments))
        return future

    def _run(self, call: tuple[Future[Any], Callable[..., Any], tuple[Any, ...]]) -> None:
        future, function, arguments = call
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(function(*arguments))
            except Exception as error:
                future.set_exception(error)


class Patience:
    """Its methods raise FetchError once `stopped()` holds or the seconds have passed."""

    def __init__(self, stopped: Callable[[], bool], seconds: float = float("inf")) -> None:
        self._stopped, self._seconds, self._deadline = stopped, seconds, time.monotonic() + seconds

    def check(self) -> None:
        if self._stopped():
            raise FetchError(Outcome.STOPPED)
        if time.monotonic() >= self._deadline:
            raise FetchError(
                Outcome.TIMED_OUT, tr("The page did not load in {seconds} s.", seconds=f"{self._seconds:g}")
            )

    def pause(self, seconds: float = _GLANCE_SECONDS) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.check()
            time.sleep(min(left, _GLANCE_SECONDS * 2))

    def result(self, future: Future[T]) -> T:
        try:
            while not wait([future], _GLANCE_SECONDS).done:
                self.check()
        finally:
            future.cancel()
        return future.result()
