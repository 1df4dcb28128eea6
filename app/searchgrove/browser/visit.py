"""One load of a page that a worker thread reads. Each visit has a page of its own, so none inherits a hung renderer."""

import json
from concurrent.futures import Future
from dataclasses import dataclass

from PySide6.QtWebEngineCore import QWebEngineDownloadRequest, QWebEngineLoadingInfo, QWebEngineScript

from searchgrove.browser.pages import GuardedPage
from searchgrove.browser.profiles import Profile
from searchgrove.engines.exchange import MOST_REPLY_BYTES, FetchError, Outcome, Reply
from searchgrove.translation import tr

# Runs in a world of its own, which the page's scripts can neither see nor change.
_LOOK = """(() => {
    const root = document.documentElement;
    if (!root || location.href === "about:blank") return "";
    const parsing = document.readyState === "loading";
    if (!window.watcher) {
        window.watcher = new MutationObserver(() => window.seen = false);
        watcher.observe(document, {subtree: true, childList: true, characterData: true, attributes: true});
    }
    if (window.seen) return "";
    const markup = root.outerHTML;
    if (markup.length > MOST) return "large";
    if (parsing) return "";
    window.seen = true;
    const status = performance.getEntriesByType("navigation")[0]?.responseStatus || 200;
    return JSON.stringify([location.href, markup.toWellFormed(), status]);
})()""".replace("MOST", str(MOST_REPLY_BYTES))
# Chromium's net error codes.
_OFFLINE = {-21, -102, -105, -106, -109, -130, -137}
_TIMED_OUT = {-7, -118}
_ABORTED = -3


@dataclass(frozen=True, slots=True)
class Sight:
    """`reply` is None while the page is being parsed, and while it is as it was at the last look."""

    reply: Reply | None
    loaded: bool


class Visit(GuardedPage):
    def __init__(self, profile: Profile) -> None:
        super().__init__(profile)
        self._failure: FetchError | None = None
        self._bare_reply: Reply | None = None
        self._headers: dict[str, str] = {}
        self._loaded = False
        self._look: Future[Sight] | None = None
        self.setAudioMuted(True)
        self.setVisible(True)  # hidden pages are throttled
        self.loadingChanged.connect(self._loading_changed)
        self.renderProcessTerminated.connect(self._crashed)
        self.refused.connect(self._left_the_web)
        profile.web.downloadRequested.connect(self._refuse_download)

    def look(self) -> Future[Sight]:
        """It fails with FetchError if the load has. A spinning renderer never answers."""
        self._look = look = Future[Sight]()
        look.set_running_or_notify_cancel()
        if self._failure:
            look.set_exception(self._failure)
        else:
            world = QWebEngineScript.ScriptWorldId.ApplicationWorld
            self.runJavaScript(_LOOK, world, lambda answer: self._saw(look, answer))
        return look

    def _saw(self, look: Future[Sight], answer: object) -> None:
        if look.done():
            return
        if answer == "large":
            limit = MOST_REPLY_BYTES // 2**20
            look.set_exception(FetchError(Outcome.ERROR, tr("The page is larger than {limit} MB.", limit=limit)))
            return
        reply, self._bare_reply = self._bare_reply, None
        if isinstance(answer, str) and answer:
            url, markup, status = json.loads(answer)
            if url.partition(":")[0] in self.schemes:
                reply = Reply(url, markup, status, self._headers)
        look.set_result(Sight(reply, self._loaded))

    def _loading_changed(self, info: QWebEngineLoadingInfo) -> None:
        self._loaded = info.status() != info.LoadStatus.LoadStartedStatus
        if not self._loaded:
            self._failure, self._headers = None, {}
            return
        # The reply that was handed out shares this mapping: headers arrive only now.
        self._headers.update(_headers_of(info))
        code = info.errorCode()
        if info.errorDomain() == info.ErrorDomain.HttpStatusCodeDomain and code >= 400:
            # Chromium makes no document of an error without a body.
            self._bare_reply = Reply(info.url().toString(), "", code, self._headers)
        elif code < 0 and code != _ABORTED:
            outcome = (
                Outcome.OFFLINE if code in _OFFLINE else Outcome.TIMED_OUT if code in _TIMED_OUT else Outcome.ERROR
            )
            self._fail(tr("The page could not be loaded ({cause}).", cause=info.errorString()), outcome)

    def _crashed(self) -> None:
        self._fail(tr("The embedded browser's page stopped working."))

    def _left_the_web(self) -> None:
        if not self.history().count():
            self._fail(tr("It led to something that is no web address."))

    def _refuse_download(self, download: QWebEngineDownloadRequest) -> None:
        download.cancel()
        if download.page() is self:
            self._fail(tr("It answered with a file, not a page."))

    def _fail(self, detail: str, outcome: Outcome = Outcome.ERROR) -> None:
        self._failure = FetchError(outcome, detail)
        if self._look and not self._look.done():
            self._look.set_exception(self._failure)


def _headers_of(info: QWebEngineLoadingInfo) -> dict[str, str]:
    return {
        bytes(name.data()).decode("latin-1").lower(): bytes(values[0].data()).decode("latin-1")
        for name, values in info.responseHeaders().items()
    }
