"""A read-only table of text."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QEvent
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from searchgrove.ui.common import plain


class TextTable(QTreeWidget):
    """Rows of text. The columns in `wide` share the spare room; without any, the user sets the widths."""

    def __init__(self, name: str, columns: Sequence[str], wide: Sequence[int] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHeaderLabels(list(columns))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setStyleSheet("QTreeView::item { padding: 3px 2px; }")
        self.header().setStretchLastSection(not wide)
        self.header().setResizeContentsPrecision(50)
        for number in range(len(columns) if wide else 0):
            mode = QHeaderView.ResizeMode.Stretch if number in wide else QHeaderView.ResizeMode.ResizeToContents
            self.header().setSectionResizeMode(number, mode)

    def set_rows(self, rows: Iterable[Sequence[str]]) -> list[QTreeWidgetItem]:
        self.clear()
        self.addTopLevelItems(items := [QTreeWidgetItem(list(row)) for row in rows])
        return items

    def viewportEvent(self, event: QEvent) -> bool:
        """Give a cell its whole text as a tooltip, when one is first asked for."""
        if isinstance(event, QHelpEvent) and (item := self.itemAt(event.pos())):
            number = self.columnAt(event.x())
            item.setToolTip(number, item.toolTip(number) or plain.tooltip(item.text(number)))
        return super().viewportEvent(event)
