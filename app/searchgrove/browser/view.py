"""The widget that draws a page."""

from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWebEngineCore import QWebEnginePage
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QMenu

from searchgrove.translation import tr


class PageView(QWebEngineView):
    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """Show a short menu. Chromium's own offers saving and new windows, which would do nothing here."""
        action, asked = QWebEnginePage.WebAction, self.lastContextMenuRequest()
        entries = [
            (tr("Copy"), action.Copy, bool(asked.selectedText())),
            (tr("Paste"), action.Paste, asked.isContentEditable()),
            (tr("Copy link"), action.CopyLinkToClipboard, not asked.linkUrl().isEmpty()),
            (tr("Select all"), action.SelectAll, True),
        ]
        menu = QMenu(self)
        for text, each, offered in entries:
            if offered:
                menu.addAction(text, self.pageAction(each).trigger)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(event.globalPos())
