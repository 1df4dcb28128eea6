"""A list of engines that the user puts in order, by dragging, by buttons or with Alt and the arrows."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QToolButton

from searchgrove.translation import tr
from searchgrove.ui.common.controls import icon_button

NAME = Qt.ItemDataRole.UserRole


class OrderedList(QListWidget):
    reordered = Signal()

    def __init__(self, title: str) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setSpacing(2)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.up = self._mover(tr("Move up"), "up", "Alt+Up", -1)
        self.down = self._mover(tr("Move down"), "down", "Alt+Down", 1)
        # Queued, since whoever listens may refill the list while the drop is still under way.
        self.model().rowsMoved.connect(self.reordered, Qt.ConnectionType.QueuedConnection)

    @property
    def current(self) -> str:
        item = self.currentItem()
        return str(item.data(NAME)) if item else ""

    def entries(self) -> dict[str, QListWidgetItem]:
        return {item.data(NAME): item for item in map(self.item, range(self.count()))}

    def add(self, name: str, text: str) -> QListWidgetItem:
        item = QListWidgetItem(text)
        item.setData(NAME, name)
        self.addItem(item)
        return item

    def _mover(self, text: str, icon_name: str, keys: str, step: int) -> QToolButton:
        button = icon_button(text, icon_name, lambda: self._move(step))
        QShortcut(QKeySequence(keys), self, button.click, context=Qt.ShortcutContext.WidgetShortcut)
        return button

    def _move(self, step: int) -> None:
        place = self.currentRow()
        if place >= 0 and 0 <= place + step < self.count():
            root = self.rootIndex()
            self.model().moveRow(root, place, root, place + step + (step > 0))
            self.scrollToItem(self.currentItem())
