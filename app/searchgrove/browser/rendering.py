"""The `render` of `ese.fetching.fetch_sources`. WebEngine is imported with the first page that needs it."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from searchgrove.browser.startup import cannot_start, unavailable_reason
from searchgrove.browser.waiting import Patience, UiThread
from searchgrove.engines.exchange import FetchError, Outcome

if TYPE_CHECKING:
    from searchgrove.browser.building import Building

SECONDS = 30
# Each takes a process of its own.
_PAGES_AT_ONCE = 3


class Renderer:
    """Make it on the UI thread, and call it from workers."""

    def __init__(self) -> None:
        self._ui = UiThread()
        self._places = threading.Semaphore(_PAGES_AT_ONCE)

    def __call__(
        self, url: str, markup: str, get: Callable[[str], tuple[str, bytes]], cancelled: Callable[[], bool]
    ) -> str:
        if reason := unavailable_reason():
            raise FetchError(Outcome.ERROR, reason)
        while not self._places.acquire(blocking=False):
            Patience(cancelled).pause()
        opened: list[Building] = []
        try:
            patience = Patience(cancelled, SECONDS)
            patience.result(self._ui.call(lambda: opened.append(_begin(url, markup))))
            return opened[0].run(get, self._ui, patience)
        finally:
            self._ui.call(lambda: opened[0].close() if opened else None)
            self._places.release()


def _begin(url: str, markup: str) -> "Building":
    try:
        from searchgrove.browser.building import Building
    except ImportError as error:
        raise FetchError(Outcome.ERROR, cannot_start(error)) from error
    return Building(url, markup)
