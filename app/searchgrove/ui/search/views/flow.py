"""Small widgets that wrap like words."""

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QWidget

_GAP = 4


class Flow(QWidget):
    """Places its children from left to right, on as many lines as they need."""

    def __init__(self) -> None:
        super().__init__()
        self.items: list[QWidget] = []

    def set_items(self, items: list[QWidget]) -> None:
        for dropped in set(self.items) - set(items):
            dropped.hide()
            dropped.deleteLater()
        self.items = items
        for item in items:
            if item.parent() is not self:
                item.setParent(self)
                item.show()
        self._place()
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(sum(item.sizeHint().width() + _GAP for item in self.items), self.height())

    def resizeEvent(self, event: object) -> None:
        self._place()

    def _place(self) -> None:
        x = y = bottom = 0
        for item in self.items:
            size = item.sizeHint().boundedTo(QSize(self.width(), 1000))
            if x and x + size.width() > self.width():
                x, y = 0, bottom + _GAP
            item.setGeometry(QRect(QPoint(x, y), size))
            x, bottom = x + size.width() + _GAP, max(bottom, y + size.height())
        self.setFixedHeight(bottom)
