"""Runs a fetched page's scripts and reads what they build. All that they ask for goes through the guarded client."""

import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue

from PySide6.QtCore import QUrl
from PySide6.QtWebEngineCore import QWebEnginePage

from searchgrove.browser.profiles import SERVED_SCHEMES
from searchgrove.browser.served import HTML, Deliver, Resource, served, served_profile, with_web_addresses
from searchgrove.browser.visit import Visit
from searchgrove.browser.waiting import Patience, UiThread
from searchgrove.engines.exchange import FetchError, Outcome
from searchgrove.errors import SearchgroveError

MOST_RESOURCES = 100
# The page is done when it has not changed for the first span, or has asked for nothing during the second.
_STILL_SECONDS = 1.0
_RESTLESS_SECONDS = 4.0
_POLL_SECONDS = 0.1
# Scripts and data alone; the sandbox forbids submitting forms and opening windows.
_POLICY = (
    "sandbox allow-scripts allow-same-origin; default-src 'none'; form-action 'none'; style-src 'unsafe-inline'; "
    "script-src http: https: served-http: served-https: blob: data: 'unsafe-inline' 'unsafe-eval'; "
    "connect-src http: https: served-http: served-https:; worker-src 'none'"
)


class _StayingPage(Visit):
    """It never leaves the page that it was given."""

    schemes = tuple(SERVED_SCHEMES)
    _arrived = False

    def acceptNavigationRequest(self, url: QUrl | str, type: QWebEnginePage.NavigationType, isMainFrame: bool) -> bool:
        first, self._arrived = not self._arrived, True
        return first


class Building:
    """Made and closed on the UI thread; `run` is for a worker."""

    def __init__(self, url: str, markup: str) -> None:
        self._first = [Resource(HTML, markup.encode(errors="replace"))]
        self._wanted: SimpleQueue[tuple[str, Deliver]] = SimpleQueue()
        self._profile = served_profile(self._supply, _POLICY)
        self._page = _StayingPage(self._profile)
        self._page.load(served(QUrl(url)))

    def close(self) -> None:
        self._profile.close()

    def _supply(self, url: QUrl, deliver: Deliver) -> None:
        if self._first:
            deliver(self._first.pop())
        else:
            self._wanted.put((bytes(url.toEncoded().data()).decode(), deliver))

    def run(self, get: Callable[[str], tuple[str, bytes]], ui: UiThread, patience: Patience) -> str:
        markup, count = "", 0
        changed_at = asked_at = time.monotonic()
        try:
            while True:
                patience.check()
                with suppress(Empty):
                    address, deliver = self._wanted.get(timeout=_POLL_SECONDS)
                    resource, count = None, count + 1
                    if count <= MOST_RESOURCES:
                        with suppress(SearchgroveError):
                            resource = Resource(*get(address))
                        changed_at = asked_at = time.monotonic()
                    ui.call(deliver, resource)
                    if count <= MOST_RESOURCES and not self._wanted.empty():
                        continue
                sight = patience.result(patience.result(ui.call(self._page.look)))
                now = time.monotonic()
                if sight.reply:
                    markup, changed_at = with_web_addresses(sight.reply.text), now
                if markup and (now - changed_at > _STILL_SECONDS or now - asked_at > _RESTLESS_SECONDS):
                    return markup
        except FetchError as error:
            if markup and error.outcome is Outcome.TIMED_OUT:
                return markup
            raise
