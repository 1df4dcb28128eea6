"""A result's page, off the record. Nothing is fetched, and WebEngine is not imported, until `open` is called."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QHBoxLayout, QLabel, QLineEdit, QProgressBar, QToolButton, QVBoxLayout, QWidget

from searchgrove.browser.pane import PagePane
from searchgrove.translation import tr

if TYPE_CHECKING:
    from PySide6.QtWebEngineCore import QWebEngineDownloadRequest, QWebEngineLoadingInfo

    from searchgrove.browser.pages import GuardedPage, Profile


@cache
def _profile() -> "Profile":
    from searchgrove.browser.pages import Profile

    profile = Profile()
    # The only plug-in is Chromium's own viewer of PDF files.
    settings = profile.web.settings()
    settings.setAttribute(settings.WebAttribute.PluginsEnabled, True)
    settings.setAttribute(settings.WebAttribute.PdfViewerEnabled, True)
    return profile


def _is_web(url: QUrl) -> bool:
    return url.isValid() and url.scheme() in ("http", "https") and bool(url.host())


class Preview(QWidget):
    closed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.page: GuardedPage | None = None
        self.pane = PagePane()
        self._url = QUrl()
        self.address = QLineEdit(readOnly=True)
        self.address.setAccessibleName(tr("Address of the page"))
        self.notice = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True, margin=6)
        self._progress = QProgressBar(textVisible=False)
        self._progress.setFixedHeight(3)
        self._back = self._button("←", tr("Previous page"), lambda: self._trigger("Back"))
        self._reload = self._button("↻", tr("Reload"), self._reload_or_stop)
        self._outside = self._button(tr("Open in browser"), tr("Open in your own browser"), self._open_outside)
        bar = QHBoxLayout()
        bar.setContentsMargins(4, 4, 4, 2)
        bar.setSpacing(2)
        close = self._button("✕", tr("Close the preview"), self._close)
        for widget in (self._back, self._reload, self.address, self._outside, close):
            bar.addWidget(widget)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(bar)
        layout.addWidget(self._progress)
        layout.addWidget(self.notice)
        layout.addWidget(self.pane, 1)
        self.clear()

    def open(self, url: str) -> None:
        self.clear()
        target = QUrl(url.strip())
        if not _is_web(target):
            self.address.setText(url)
            self.pane.say(tr("Only web addresses (http and https) can be previewed."))
            return
        self._show_address(target)
        self.pane.when_ready(lambda: self._load(target))

    def clear(self) -> None:
        """Drop the page, with its history, its sound and its memory."""
        if self.page is not None:
            page, self.page = self.page, None
            page.disconnect(self)
            page.disconnect(self._progress)
            page.deleteLater()
        self._show_address(QUrl())
        self._show_loading(False)
        self.notice.hide()
        self.pane.say(tr("Open a result to see its page here."))

    def _load(self, url: QUrl) -> None:
        from searchgrove.browser.pages import GuardedPage

        if self.pane.view is None:
            _profile().web.downloadRequested.connect(self._refuse_download)
        self.page = page = GuardedPage(_profile())
        self.destroyed.connect(page.deleteLater)
        page.urlChanged.connect(self._follow)
        page.loadProgress.connect(self._progress.setValue)
        page.loadingChanged.connect(self._loading_changed)
        page.refused.connect(self._refuse_link)
        page.renderProcessTerminated.connect(self._crashed)
        self.pane.show_page(page)
        page.load(url)

    def _follow(self, url: QUrl) -> None:
        if _is_web(url) and url != self._url:
            self.notice.hide()
            self._show_address(url)

    def _show_address(self, url: QUrl) -> None:
        self._url = url
        self.address.setText(url.toDisplayString())
        self.address.setCursorPosition(0)
        self._outside.setEnabled(_is_web(url))
        self._reload.setEnabled(_is_web(url))

    def _show_loading(self, loading: bool) -> None:
        self._progress.setVisible(loading)
        self._reload.setText("■" if loading else "↻")
        self._reload.setToolTip(tr("Stop loading") if loading else tr("Reload"))
        self._back.setEnabled(self.page is not None and self.page.history().canGoBack())

    def _loading_changed(self, info: "QWebEngineLoadingInfo") -> None:
        started = info.status() == info.LoadStatus.LoadStartedStatus
        self._show_loading(started)
        if started and self.page is not None:
            self.pane.show_page(self.page)
        elif info.status() == info.LoadStatus.LoadFailedStatus and info.errorCode() < 0 and not info.isDownload():
            self.pane.say(tr("The page could not be loaded ({cause}).", cause=info.errorString()))

    def _crashed(self) -> None:
        self._show_loading(False)
        self.pane.say(tr("The page stopped working. Reload it to try again."))

    def _refuse_link(self) -> None:
        self.notice.setText(tr("Only web addresses (http and https) can be previewed."))
        self.notice.show()

    def _refuse_download(self, download: "QWebEngineDownloadRequest") -> None:
        download.cancel()
        if self.page is None or download.page() is not self.page:
            return
        text = tr(
            "“{name}” is a file, and nothing was saved. Your own browser can download it.",
            name=download.suggestedFileName(),
        )
        self._show_loading(False)
        is_pdf = download.mimeType() == "application/pdf" or download.suggestedFileName().lower().endswith(".pdf")
        if self.page.history().count():
            self.notice.setText(text)
            self.notice.show()
        elif is_pdf and QDesktopServices.openUrl(self._url):
            self.pane.say(tr("This PDF file cannot be shown here, so it has been opened in your own browser."))
        else:
            self.pane.say(text)

    def _trigger(self, action: str) -> None:
        if self.page is not None:
            self.page.triggerAction(self.page.WebAction[action])

    def _reload_or_stop(self) -> None:
        if self.pane.message:
            self.open(self._url.toString())
        else:
            self._trigger("Reload" if self._progress.isHidden() else "Stop")

    def _open_outside(self) -> None:
        QDesktopServices.openUrl(self._url)

    def _close(self) -> None:
        self.clear()
        self.closed.emit()

    @staticmethod
    def _button(text: str, name: str, action: Callable[[], None]) -> QToolButton:
        button = QToolButton(autoRaise=True)
        button.setText(text)
        button.setToolTip(name)
        button.setAccessibleName(name)
        button.clicked.connect(action)
        return button
