"""The process that `rendering` starts for one page."""

import os
import time
from concurrent.futures import Future
from multiprocessing.connection import Connection

from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QGuiApplication
from PySide6.QtWebEngineCore import QWebEnginePage

from searchgrove.browser.pages import SERVED_SCHEMES
from searchgrove.browser.polled_page import PolledPage, Snapshot
from searchgrove.browser.served import HTML, Resource, ServedProfile, served, with_web_addresses

# The page is done when it has not changed for the first span, or has asked for nothing during the second.
_NO_CHANGE_SECONDS = 1.0
_NO_REQUEST_SECONDS = 4.0
_POLL_MILLISECONDS = 100
# Scripts and data alone; the sandbox forbids submitting forms and opening windows.
_POLICY = (
    "sandbox allow-scripts allow-same-origin; default-src 'none'; form-action 'none'; style-src 'unsafe-inline'; "
    "script-src http: https: served-http: served-https: blob: data: 'unsafe-inline' 'unsafe-eval'; "
    "connect-src http: https: served-http: served-https:; worker-src 'none'"
)


class _FixedPage(PolledPage):
    """A page that never leaves the document that it was given."""

    schemes = tuple(SERVED_SCHEMES)
    _arrived = False

    def acceptNavigationRequest(self, url: QUrl | str, type: QWebEnginePage.NavigationType, isMainFrame: bool) -> bool:
        first, self._arrived = not self._arrived, True
        return first


class _Renderer:
    def __init__(self, pipe: Connection, url: str, markup: str) -> None:
        self._pipe = pipe
        self._first = [Resource(HTML, markup.encode(errors="replace"))]
        self._changed_at = self._asked_at = float("inf")
        self._profile = ServedProfile(self._supply, _POLICY)
        self._page = _FixedPage(self._profile)
        self._page.load(served(QUrl(url)))

    def take_snapshot(self) -> None:
        self._page.take_snapshot().add_done_callback(self._receive)

    def _supply(self, url: QUrl) -> Resource | None:
        if self._first:
            return self._first.pop()
        self._pipe.send(("part", bytes(url.toEncoded().data()).decode()))
        part = self._pipe.recv()
        if part and self._changed_at != float("inf"):
            self._changed_at = self._asked_at = time.monotonic()
        return Resource(*part) if part else None

    def _receive(self, snapshot: Future[Snapshot]) -> None:
        now = time.monotonic()
        if not snapshot.exception() and (reply := snapshot.result().reply):
            self._pipe.send(("page", with_web_addresses(reply.text)))
            self._changed_at, self._asked_at = now, min(now, self._asked_at)
        if (
            snapshot.exception()
            or now - self._changed_at > _NO_CHANGE_SECONDS
            or now - self._asked_at > _NO_REQUEST_SECONDS
        ):
            self._pipe.send(("done", ""))
        else:
            QTimer.singleShot(_POLL_MILLISECONDS, self.take_snapshot)


def build(pipe: Connection, url: str, markup: str) -> None:
    application = QGuiApplication(["searchgrove"])
    renderer = _Renderer(pipe, url, markup)
    renderer.take_snapshot()
    # Its parent ends it much sooner, unless the parent has died.
    QTimer.singleShot(120_000, lambda: os._exit(1))
    application.exec()
