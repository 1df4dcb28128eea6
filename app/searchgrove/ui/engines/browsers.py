"""The embedded browsers of the web-page engines, for all the program's searches. Making one starts nothing."""

from threading import Event
from typing import TYPE_CHECKING
from weakref import WeakSet

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QDialog, QWidget

from searchgrove.browser.fetcher import BrowserFetcher
from searchgrove.net.exchange import Fetcher, Reply, Request
from searchgrove.translation import tr

if TYPE_CHECKING:
    from searchgrove.metasearch.searching import Metasearch
    from searchgrove.ui.engines.browser_window import BrowserWindow


class _WithoutBrowser:
    def fetch(self, request: Request, stop: Event) -> Reply:
        from searchgrove.net.plain_fetcher import PlainFetcher

        return PlainFetcher().fetch(request, stop)


class EngineBrowsers(QObject):
    # The engine whose challenge or consent page has been answered.
    answered = Signal(str)
    # A notice for the user, given once.
    unavailable = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.window: BrowserWindow | None = None
        self._searches: WeakSet[Metasearch] = WeakSet()
        self._fetcher = BrowserFetcher(_WithoutBrowser(), self)
        self._fetcher.answered.connect(self._answered)
        self._fetcher.unavailable.connect(self._fell_back)

    def fetcher(self) -> Fetcher | None:
        """The fetcher that uses the browsers, or None once WebEngine is known not to start."""
        return None if self._fetcher.failure else self._fetcher

    def follow(self, search: "Metasearch") -> None:
        """Have this search resume whenever the person answers one of its challenge or consent pages."""
        self._searches.add(search)

    def show_window(self) -> None:
        self.show_engine(next(iter(self._fetcher.walls), ""))

    def show_engine(self, engine: str, dialog: QWidget | None = None) -> None:
        """Show an engine's browser. A modal dialog must name itself, or it would block that window."""
        from searchgrove.engines.catalogue import Catalogue
        from searchgrove.ui.engines.browser_window import BrowserWindow

        if self.window is None:
            self.window = BrowserWindow(self._fetcher)
            self.window.ask_again.connect(self._resume)
        if self.window.parent() is not dialog:
            self.window.setParent(dialog, self.window.windowFlags())
            if isinstance(dialog, QDialog):
                dialog.finished.connect(lambda: self._leave(dialog))
        self.window.present({each.name: each.label for each in Catalogue().engines}, engine)

    def _leave(self, dialog: QWidget) -> None:
        """Take the window back from a dialog that is closing."""
        if self.window is not None and self.window.parent() is dialog:
            self.window.setParent(None, self.window.windowFlags())

    def clear_cookies(self) -> bool:
        """Forget the engines' cookies and cached answers. False if another running copy has the cookies in use."""
        from searchgrove.metasearch import cache
        from searchgrove.net.plain_fetcher import forget_cookies

        forget_cookies()
        cache.clear()
        return self._fetcher.clear_cookies()

    def close(self) -> None:
        if self.window is not None:
            self.window.close()
        self._fetcher.close()

    def _answered(self, request: Request, reply: Reply | None) -> None:
        self._resume(request.engine, request, reply)
        if self.window is not None and self.window.isVisible() and self.window.engine == request.engine:
            # The person came for this wall: on to the next one, or back to the results.
            if self._fetcher.walls:
                self.window.turn_to(next(iter(self._fetcher.walls)))
            else:
                self.window.hide()

    def _resume(self, engine: str, request: Request | None = None, reply: Reply | None = None) -> None:
        for search in list(self._searches):
            for state in search.states():
                if state.engine == engine and state.needs_you:
                    search.resume(engine, reply if state.request == request else None)
        self.answered.emit(engine)

    def _fell_back(self, reason: str) -> None:
        self.unavailable.emit(tr("{reason} Engines are asked without it.", reason=reason.rstrip(".") + "."))
