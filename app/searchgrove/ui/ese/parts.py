"""Small widgets of the analyst's panels."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QLabel, QMenu, QPushButton, QSizePolicy, QTreeWidget, QTreeWidgetItem

from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import push_button


class OneLine(QLabel):
    """Plain text that is cut short rather than widen the window."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.whole = ""
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_text(self, text: str) -> None:
        self.whole = text
        self.setToolTip(plain.tooltip(text))
        self.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_text(self.whole)


def menu_button(menu: QMenu) -> QPushButton:
    button = push_button(menu.title())
    button.setMenu(menu)
    button.setProperty("menu", True)
    return button


def section(title: str, *, is_first: bool = False) -> QLabel:
    made = plain.label(title, "section")
    made.setContentsMargins(0, 0 if is_first else 6, 0, 0)
    made.setIndent(0)
    return made


class Listing(QTreeWidget):
    """Rows of text. The columns in `wide` share the spare room."""

    def __init__(self, name: str, columns: Sequence[str], wide: Sequence[int]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHeaderLabels(list(columns))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setStyleSheet("QTreeView::item { padding: 3px 2px; }")
        self.header().setStretchLastSection(False)
        self.header().setResizeContentsPrecision(50)
        for number in range(len(columns)):
            mode = QHeaderView.ResizeMode.Stretch if number in wide else QHeaderView.ResizeMode.ResizeToContents
            self.header().setSectionResizeMode(number, mode)
        self._wide = wide

    def set_rows(self, rows: Iterable[list[str]]) -> None:
        self.clear()
        items = [QTreeWidgetItem(row) for row in rows]
        for item in items:
            for number in self._wide:
                item.setToolTip(number, plain.tooltip(item.text(number)))
        self.addTopLevelItems(items)
