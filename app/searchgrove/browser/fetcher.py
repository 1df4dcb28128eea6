"""Asks web-page engines in embedded browsers, and watches a challenge or consent page until the person has answered.

Nothing here clicks, types or fills in anything. WebEngine is imported with the first request.
"""

import logging
import shutil
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import parse_qsl, urlsplit

from PySide6.QtCore import QCoreApplication, QLocale, QLockFile, QObject, Qt, Signal

from searchgrove.browser.startup import cannot_start, unavailable_reason
from searchgrove.net.exchange import Deadline, Fetcher, FetchError, Outcome, Reply, Request
from searchgrove.store.atomic import make_private_folder
from searchgrove.store.home import home

if TYPE_CHECKING:
    from searchgrove.browser.engine_page import EnginePage
    from searchgrove.browser.pages import Profile
    from searchgrove.browser.polled_page import Snapshot

_log = logging.getLogger(__name__)
_POLL_SECONDS = 0.03
_WALL_POLL_SECONDS = 0.3
# How long a loaded page without results is given, in case its scripts bring them or go on to another page.
_GRACE_SECONDS = 0.5
_UNKNOWN_GRACE_SECONDS = 3.0
T = TypeVar("T")


class UiThread(QObject):
    """Runs functions on the UI thread, where pages live. Make it there; `call` it from any thread."""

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


class EngineStorage:
    """The folder of the engines' cookies. Only one running copy can use it; others go off the record."""

    def __init__(self) -> None:
        self._root = home() / "browser" / "engines"
        self._lock = QLockFile(f"{self._root}.lock")
        self._lock.setStaleLockTime(0)  # stale only when its owner is gone, however old
        try:
            make_private_folder(self._root)
        except OSError:
            self.is_ours = False
        else:
            self.is_ours = self._lock.tryLock(0)

    def folder(self) -> Path | None:
        if not self.is_ours:
            return None
        marker = self._root / "current"
        name = marker.read_text("ascii", "replace") if marker.is_file() else ""
        kept = None
        for each in [each for each in self._root.iterdir() if each.is_dir()]:
            if each.name == name:
                kept = each
            else:
                shutil.rmtree(each, ignore_errors=True)
        if kept is None:
            kept = Path(tempfile.mkdtemp(prefix="profile-", dir=self._root))
            marker.write_text(kept.name, "ascii")
        return kept

    def clear(self) -> None:
        """Start a new folder, since Chromium may still write to that of a closed profile."""
        if self.is_ours:
            (self._root / "current").unlink(missing_ok=True)
            self.folder()

    def release(self) -> None:
        self._lock.unlock()


class BrowserFetcher(QObject):
    """The fetcher that loads pages in WebEngine, or uses `fallback` if that cannot start.

    Make it on the UI thread, where its signals arrive too.
    """

    page_changed = Signal(str)
    # The Request that met a wall, and the Reply that the person reached, or None if it must be asked again.
    answered = Signal(object, object)
    unavailable = Signal(str)

    def __init__(self, fallback: Fetcher, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.pages: dict[str, EnginePage] = {}
        self.walls: dict[str, Request] = {}
        self.failure = ""
        self._fallback = fallback
        self._ui = UiThread()
        self._turns: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._storage: EngineStorage | None = None
        self._profile: Profile | None = None
        self._closed = False
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.close)

    @property
    def keeps_cookies(self) -> bool:
        """Whether cookies are stored: not where another running copy has the engines' profile."""
        return self._storage is None or self._storage.is_ours

    def fetch(self, request: Request, stop: threading.Event) -> Reply:
        deadline = Deadline(lambda: stop.is_set() or self._closed)
        turn = self._turns[request.engine]
        while not turn.acquire(blocking=False):
            deadline.sleep()
        try:
            reason = self.failure or unavailable_reason()
            deadline.check()
            page = deadline.result(self._ui.call(self._begin, request, reason))
            if page is not None:
                return self._read(page, request, stop)
        finally:
            turn.release()
        return self._fallback.fetch(request, stop)

    def clear_cookies(self) -> bool:
        """Forget all that the engines have stored. False if another running copy has it in use."""
        self._close_profile()
        storage = self._own_storage()
        storage.clear()
        return storage.is_ours

    def close(self) -> None:
        self._closed = True
        self._close_profile()
        if self._storage:
            self._storage.release()

    # On worker threads.

    def _read(self, page: "EnginePage", request: Request, stop: threading.Event) -> Reply:
        deadline = Deadline(lambda: stop.is_set() or self.pages.get(request.engine) is not page, request.seconds)
        reply, outcome, loaded_at = None, Outcome.NOT_UNDERSTOOD, None
        try:
            while True:
                snapshot = self._poll(page, deadline)
                if snapshot.reply:
                    reply, outcome = snapshot.reply, request.classify(snapshot.reply)
                loaded_at = (loaded_at or time.monotonic()) if snapshot.loaded else None
                grace = _UNKNOWN_GRACE_SECONDS if outcome is Outcome.NOT_UNDERSTOOD else _GRACE_SECONDS
                if reply and (outcome is Outcome.RESULTS or (loaded_at and time.monotonic() - loaded_at > grace)):
                    break
                deadline.sleep(_POLL_SECONDS)
        except FetchError as error:
            # A page that is there but never finishes, for a stalled picture say, still counts.
            if not (reply and error.outcome is Outcome.TIMED_OUT):
                self._ui.call(self._drop, request.engine, page)
                raise
        assert reply is not None
        self._ui.call(self._finish, page, request, outcome)
        return reply

    def _poll(self, page: "EnginePage", deadline: Deadline) -> "Snapshot":
        try:
            return deadline.result(deadline.result(self._ui.call(page.take_snapshot)))
        except RuntimeError as error:  # the page has been deleted
            raise FetchError(Outcome.STOPPED) from error

    def _watch(self, page: "EnginePage", request: Request) -> None:
        deadline = Deadline(lambda: self.pages.get(request.engine) is not page)
        landed_at = None
        with suppress(FetchError):
            while True:
                deadline.sleep(_WALL_POLL_SECONDS)
                try:
                    reply = self._poll(page, deadline).reply
                except FetchError:  # the person can still reload it
                    continue
                if reply:
                    outcome = request.classify(reply)
                    if outcome.is_answer:
                        usable = outcome is Outcome.RESULTS and _is_same_search(request, reply)
                        self._ui.call(self._pass_wall, page, request, reply if usable else None)
                        return
                    # The engine's home page, or a "thank you". Further steps of a consent form are on other hosts.
                    at_engine = urlsplit(reply.url).netloc == urlsplit(request.url).netloc
                    landed = at_engine and outcome is Outcome.NOT_UNDERSTOOD
                    landed_at = (landed_at or time.monotonic()) if landed else None
                if landed_at and time.monotonic() - landed_at > _UNKNOWN_GRACE_SECONDS:
                    self._ui.call(self._pass_wall, page, request, None)
                    return

    # On the UI thread.

    def _begin(self, request: Request, reason: str | None) -> "EnginePage | None":
        if self._closed:
            raise FetchError(Outcome.STOPPED)
        if not reason:
            try:
                from searchgrove.browser.engine_page import EnginePage
            except ImportError as error:
                _log.warning("WebEngine could not be imported", exc_info=True)
                reason = cannot_start(error)
        if reason:
            if not self.failure:
                self.failure = reason
                self.unavailable.emit(reason)
            return None
        if earlier := self.pages.get(request.engine):
            earlier.forget_settings()
            earlier.deleteLater()
        page = self.pages[request.engine] = EnginePage(self._own_profile(), request)
        self.page_changed.emit(request.engine)
        return page

    def _finish(self, page: "EnginePage", request: Request, outcome: Outcome) -> None:
        if self.pages.get(request.engine) is not page:
            return
        if outcome.is_wall:
            self.walls[request.engine] = request
            page.show_to_person()
            threading.Thread(target=self._watch, args=(page, request), daemon=True).start()
        else:
            page.forget_settings()
            page.setVisible(False)  # Chromium then throttles its scripts
            # If an earlier search met a wall, that has gone.
            if (walled := self.walls.pop(request.engine, None)) and outcome.is_answer:
                self.answered.emit(walled, None)
        self.page_changed.emit(request.engine)

    def _pass_wall(self, page: "EnginePage", request: Request, reply: Reply | None) -> None:
        if self.pages.get(request.engine) is page:
            page.forget_settings()
            self.walls.pop(request.engine, None)
            self.page_changed.emit(request.engine)
            self.answered.emit(request, reply)

    def _drop(self, engine: str, page: "EnginePage") -> None:
        if self.pages.get(engine) is page:
            del self.pages[engine]
            self.walls.pop(engine, None)
            page.forget_settings()
            page.deleteLater()
            self.page_changed.emit(engine)

    def _own_storage(self) -> EngineStorage:
        self._storage = self._storage or EngineStorage()
        return self._storage

    def _own_profile(self) -> "Profile":
        from searchgrove.browser.pages import Profile

        if self._profile is None:
            self._profile = Profile(self._own_storage().folder())
            languages = [each for each in QLocale.system().uiLanguages() if each != "C"]
            self._profile.web.setHttpAcceptLanguage(",".join(languages[:2]) or "en")
        return self._profile

    def _close_profile(self) -> None:
        for engine, page in list(self.pages.items()):
            self._drop(engine, page)
        if self._profile:
            self._profile.close()
            self._profile = None


def _is_same_search(request: Request, reply: Reply) -> bool:
    """Whether the reply answers the request, and not what the person typed in a wall's own search box."""
    asked = dict(parse_qsl(f"{urlsplit(request.url).query}&{request.form or ''}"))
    return all(asked.get(name, value) == value for name, value in parse_qsl(urlsplit(reply.url).query))
