"""A tab for each open search."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon, QMouseEvent
from PySide6.QtWidgets import QTabBar

from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.theme import icon
from searchgrove.ui.search.state.engine_query import needing_user
from searchgrove.ui.search.state.workspace import Workspace


class Tabs(QTabBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tabsClosable=True, movable=True, expanding=False, drawBase=False, usesScrollButtons=True)
        self.setAccessibleName(tr("Open searches"))
        self._workspace = workspace
        self.currentChanged.connect(workspace.turn_to)
        self.tabMoved.connect(workspace.move_tab)

    def show_tabs(self) -> None:
        tabs = self._workspace.tabs
        with QSignalBlocker(self):
            while self.count() > len(tabs):
                self.removeTab(self.count() - 1)
            for index, tab in enumerate(tabs):
                search = tab.current
                text = ("• " if search.file.unsaved else "") + plain.menu_text(search.title, 26)
                if index == self.count():
                    self.addTab(text)
                elif text != self.tabText(index):
                    self.setTabText(index, text)
                if (waits := bool(needing_user(search.live))) == self.tabIcon(index).isNull():
                    self.setTabIcon(index, icon("warning") if waits else QIcon())
                self.setTabToolTip(index, plain.tooltip(search.query, search.file.path or search.file.name))
            self.setCurrentIndex(self._workspace.at)

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().boundedTo(self.sizeHint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.tabAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.MiddleButton and index >= 0:
            self.tabCloseRequested.emit(index)
        else:
            super().mouseReleaseEvent(event)
