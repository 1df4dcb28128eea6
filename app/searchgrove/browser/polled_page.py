"""A page that a worker thread polls for its markup. Each load has a new one, so none inherits a hung renderer."""

import json
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

import shiboken6
from PySide6.QtCore import QTimer
from PySide6.QtWebEngineCore import QWebEngineDownloadRequest, QWebEngineLoadingInfo, QWebEngineScript

from searchgrove.browser.pages import GuardedPage, Profile
from searchgrove.net.exchange import MOST_REPLY_BYTES, FetchError, Outcome, Reply
from searchgrove.translation import tr

# Runs in a world of its own, which the page's scripts can neither see nor change.
_SNAPSHOT_SCRIPT = """(() => {
    const root = document.documentElement;
    if (!root || location.href === "about:blank") return "";
    const parsing = document.readyState === "loading", began = performance.now();
    if (window.seen || (parsing && began < window.restUntil)) return "";
    const markup = root.outerHTML;
    window.restUntil = performance.now() * 3 - began * 2;
    if (markup.length > MOST) return "large";
    if (parsing) return "";
    window.watcher ??= new MutationObserver(() => { window.seen = false; watcher.disconnect(); });
    watcher.observe(document, {subtree: true, childList: true, characterData: true, attributes: true});
    window.seen = true;
    const status = performance.getEntriesByType("navigation")[0]?.responseStatus || 200;
    return JSON.stringify([location.href, markup.toWellFormed(), status]);
})()""".replace("MOST", str(MOST_REPLY_BYTES))
# Chromium's net error codes.
_OFFLINE = {-21, -102, -105, -106, -109, -130, -137}
_TIMED_OUT = {-7, -118}
_ABORTED = -3


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A page's state. `reply` is None while it is being parsed, and while it is unchanged since the last one."""

    reply: Reply | None
    loaded: bool


class PolledPage(GuardedPage):
    def __init__(self, profile: Profile) -> None:
        super().__init__(profile)
        self._failure: FetchError | None = None
        self._unseen: Reply | None = None
        self._headers: dict[str, str] = {}
        self._loaded = self._has_document = False
        self._snapshot: Future[Snapshot] | None = None
        # A question is lost if the page moves to another process meanwhile.
        self._ask_again = QTimer(self, singleShot=True, interval=500)
        self._ask_again.timeout.connect(self._ask)
        self.setAudioMuted(True)
        self.setVisible(True)  # hidden pages are throttled
        self.loadingChanged.connect(self._loading_changed)
        self.renderProcessTerminated.connect(self._crashed)
        profile.web.downloadRequested.connect(self._refuse_download)

    def take_snapshot(self) -> Future[Snapshot]:
        """Ask for the page's state. It fails with FetchError if the load has. A spinning renderer never answers."""
        self._snapshot = snapshot = Future[Snapshot]()
        snapshot.set_running_or_notify_cancel()
        if self._failure:
            snapshot.set_exception(self._failure)
        else:
            self._ask()
        return snapshot

    def _ask(self) -> None:
        self.runJavaScript(_SNAPSHOT_SCRIPT, QWebEngineScript.ScriptWorldId.ApplicationWorld, self._receive)
        self._ask_again.start()

    def _receive(self, answer: object) -> None:
        if not shiboken6.isValid(self):  # a page answers its open questions as it is deleted
            return
        self._ask_again.stop()
        if answer == "large":
            self._fail(tr("The reply is larger than {n} MB.", n=MOST_REPLY_BYTES // 2**20))
        elif isinstance(answer, str) and answer:
            url, markup, status = json.loads(answer)
            if url.partition(":")[0] in self.schemes:
                self._unseen, self._has_document = Reply(url, markup, status, self._headers), True
        if self._snapshot and not self._snapshot.done():
            reply, self._unseen = self._unseen, None
            self._snapshot.set_result(Snapshot(reply, self._loaded))

    def _loading_changed(self, info: QWebEngineLoadingInfo) -> None:
        self._loaded = info.status() != info.LoadStatus.LoadStartedStatus
        if not self._loaded:
            self._failure, self._headers, self._has_document = None, {}, False
            return
        # The reply that was handed out shares this mapping: headers arrive only now.
        self._headers.update(_headers_of(info))
        code = info.errorCode()
        if info.errorDomain() == info.ErrorDomain.HttpStatusCodeDomain and code >= 400:
            # Chromium makes no document of an error without a body.
            if not self._has_document:
                self._unseen = Reply(info.url().toString(), "", code, self._headers)
        elif code == _ABORTED:
            QTimer.singleShot(300, self, self._check_for_page)
        elif code < 0:
            outcome = (
                Outcome.OFFLINE if code in _OFFLINE else Outcome.TIMED_OUT if code in _TIMED_OUT else Outcome.ERROR
            )
            self._fail(tr("The page could not be loaded ({cause}).", cause=info.errorString()), outcome)

    def _crashed(self) -> None:
        self._fail(tr("The embedded browser's page stopped working."))

    def _check_for_page(self) -> None:
        if self._loaded and not self._failure and not self.history().count():
            self._fail(tr("It answered with no page."))

    def _refuse_download(self, download: QWebEngineDownloadRequest) -> None:
        download.cancel()
        if download.page() is self:
            self._fail(tr("It answered with a file, not a page."))

    def _fail(self, detail: str, outcome: Outcome = Outcome.ERROR) -> None:
        self._failure = FetchError(outcome, detail)
        self._ask_again.stop()
        if self._snapshot and not self._snapshot.done():
            self._snapshot.set_exception(self._failure)


def _headers_of(info: QWebEngineLoadingInfo) -> dict[str, str]:
    headers: Any = info.responseHeaders()  # the stubs give a header one value, where Qt gives a list
    return {
        bytes(name.data()).decode("latin-1").lower(): bytes(values[0].data()).decode("latin-1")
        for name, values in headers.items()
    }
