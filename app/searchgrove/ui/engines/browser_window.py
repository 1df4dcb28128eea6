"""The window in which the user looks at each engine's browser, and answers its challenge or consent page."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QTabBar, QWidget
from shiboken6 import isValid

from searchgrove.browser.fetcher import BrowserFetcher
from searchgrove.browser.pane import PagePane
from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import column, frame, icon_button, push_button, row
from searchgrove.ui.common.theme import icon


class BrowserWindow(QWidget):
    ask_again = Signal(str)

    def __init__(self, fetcher: BrowserFetcher) -> None:
        super().__init__(None, Qt.WindowType.Window)
        self.setWindowTitle(tr("Engine browsers"))
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(960, 660)
        self._fetcher = fetcher
        self._titles: dict[str, str] = {}
        self.tabs = QTabBar(expanding=False, drawBase=False)
        self.tabs.setAccessibleName(tr("Engines"))
        self.address = QLineEdit(readOnly=True)
        self.address.setAccessibleName(tr("Address of the page"))
        back = icon_button(tr("Previous page"), "back", lambda: self.pane.view.back() if self.pane.view else None)
        reload = icon_button(tr("Reload"), "reload", lambda: self.pane.view.reload() if self.pane.view else None)
        self.request = plain.label(wrap=True)
        self.again = push_button(tr("Ask again"), lambda: self.ask_again.emit(self.engine))
        self.again.setToolTip(plain.tooltip(tr("Send the search again, if it has not gone on by itself.")))
        self.banner = frame("alert", row(self.request, self.again, margins=(10, 6, 6, 6), grow=self.request))
        self.note = plain.label(role="muted", wrap=True)
        self.pane = PagePane()
        parts = (self.tabs, self.banner, row(back, reload, self.address), self.note, self.pane)
        self.setLayout(column(*parts, margins=(8, 4, 8, 8), grow=self.pane))

        self.tabs.currentChanged.connect(self._show_current)
        fetcher.page_changed.connect(self._page_changed)
        QShortcut(QKeySequence.StandardKey.Close, self, self.close)

    @property
    def engine(self) -> str:
        return str(self.tabs.tabData(self.tabs.currentIndex()) or "")

    def present(self, titles: dict[str, str], engine: str = "") -> None:
        self._titles = titles
        for each in self._fetcher.pages:
            self._update_tab(each)
        if engine:
            self.turn_to(engine)
        self.show()
        self._show_current()
        self.raise_()
        self.activateWindow()
        if self.pane.view:
            self.pane.view.setFocus()

    def turn_to(self, engine: str) -> None:
        self.tabs.setCurrentIndex(self._update_tab(engine))

    def _update_tab(self, engine: str) -> int:
        names = [self.tabs.tabData(index) for index in range(self.tabs.count())]
        index = names.index(engine) if engine in names else self.tabs.addTab("")
        self.tabs.setTabData(index, engine)
        title, walled = self._titles.get(engine, engine), engine in self._fetcher.walls
        self.tabs.setTabText(index, plain.menu_text(tr("{engine}: needs you", engine=title) if walled else title))
        self.tabs.setTabIcon(index, icon("warning" if walled else "globe"))
        return index

    def _page_changed(self, engine: str) -> None:
        if self._update_tab(engine) == self.tabs.currentIndex():
            self._show_current()

    def _show_current(self) -> None:
        if not self.isVisible():
            return
        engine, page = self.engine, self._fetcher.pages.get(self.engine)
        title = self._titles.get(engine, engine)
        self.banner.setVisible(engine in self._fetcher.walls)
        self.request.setText(
            tr("{engine} wants an answer from a person. Give it below, and the search goes on by itself.", engine=title)
        )
        self.note.setVisible(not self._fetcher.keeps_cookies)
        self.note.setText(
            tr("Another running Searchgrove has the engines' cookies, so this one keeps none after it closes.")
        )
        if page is not None:
            is_first = self.pane.view is None
            self.pane.show_page(page)
            page.setVisible(True)
            if is_first and self.pane.view:
                self.pane.view.urlChanged.connect(self._show_address)
        elif self._fetcher.failure:
            self.pane.say(self._fetcher.failure)
        elif engine:
            self.pane.say(
                tr("{engine} has no page here. Only engines that answer with web pages do, once asked.", engine=title)
            )
        else:
            self.pane.say(tr("Run a search, and the engines that answer with web pages appear here."))
        self._show_address()

    def _show_address(self) -> None:
        page = self._fetcher.pages.get(self.engine)
        self.address.setText(page.url().toDisplayString() if page and isValid(page) else "")
        self.address.setCursorPosition(0)
