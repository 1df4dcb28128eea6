"""The list of keyboard shortcuts, made from the commands themselves."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import STRETCH, column, push_button, row


class ShortcutsDialog(QDialog):
    def __init__(self, actions: Iterable[QAction], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Keyboard shortcuts"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        native = QKeySequence.SequenceFormat.NativeText
        lines = [(each.iconText().rstrip("…"), each.shortcut().toString(native)) for each in actions if each.text()]
        lines = [*(line for line in lines if line[1]), (tr("Close, stop or let go"), "Esc")]
        grid, height = QGridLayout(), (len(lines) + 1) // 2
        grid.setHorizontalSpacing(22)
        grid.setVerticalSpacing(4)
        for number, (name, keys) in enumerate(lines):
            half, place = divmod(number, height)
            grid.addWidget(plain.label(name), place, 2 * half)
            grid.addWidget(plain.label(keys, "muted"), place, 2 * half + 1)
        self.setLayout(column(grid, 8, row(STRETCH, push_button(tr("Close"), self.accept)), margins=(20, 16, 20, 16)))
