"""One facet's values with their counts, to be ticked."""

from collections.abc import Collection, Mapping
from itertools import islice

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QMenu, QTreeWidgetItem, QWidget, QWidgetAction

from searchgrove.text.spelling import fold
from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import column, frame
from searchgrove.ui.common.table import TextTable

_MOST_LISTED = 200
_ROWS_IN_SIGHT = 12
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class FacetMenu(QMenu):
    """It stays open, so that several values can be ticked. The rarer of many values are found by typing."""

    # A value, and whether it is now ticked.
    toggled = Signal(str, bool)

    def __init__(self, parent: QWidget, title: str, counts: Mapping[str, int], ticked: Collection[str]) -> None:
        super().__init__(parent)
        self._ticked = set(ticked)
        self._counts = {value: counts.get(value, 0) for value in ticked} | dict(counts)
        self.find_box = QLineEdit(placeholderText=tr("Find"))
        self.find_box.setAccessibleName(tr("Find"))
        self.values = TextTable(title, ["", ""], wide=[0])
        self.values.setHeaderHidden(True)
        self._rest = plain.label(tr("Type to find the others."), "muted")
        self._fill("")
        rows = min(max(len(self._counts), 1), _ROWS_IN_SIGHT)
        line = self.fontMetrics().height()
        self.values.setFixedSize(20 * line, rows * max(self.values.sizeHintForRow(0), line + 8) + 6)
        action = QWidgetAction(self)
        action.setDefaultWidget(frame("", column(self.find_box, self.values, self._rest, margins=(4, 4, 4, 4))))
        self.addAction(action)
        self.find_box.setHidden(len(self._counts) <= _ROWS_IN_SIGHT)
        self._rest.setHidden(len(self._counts) <= _MOST_LISTED)
        self.find_box.textChanged.connect(self._fill)
        self.values.clicked.connect(self._clicked)
        self.values.itemChanged.connect(self._changed)
        self.values.pressed.connect(self._pressed)
        self._state_at_press: Qt.CheckState | None = None

    def showEvent(self, event: object) -> None:
        (self.values if self.find_box.isHidden() else self.find_box).setFocus()

    def focusNextPrevChild(self, forward: bool) -> bool:
        (self.values if self.find_box.hasFocus() or self.find_box.isHidden() else self.find_box).setFocus()
        return True

    def _fill(self, typed: str) -> None:
        words = fold(typed).split()
        found = (each for each in self._counts.items() if all(word in fold(each[0]) for word in words))
        with QSignalBlocker(self.values):
            for item in self.values.set_rows((value, str(count)) for value, count in islice(found, _MOST_LISTED)):
                item.setCheckState(0, _TICKED if item.text(0) in self._ticked else _UNTICKED)
                item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

    def _pressed(self, index: QModelIndex) -> None:
        self._state_at_press = self.values.itemFromIndex(index).checkState(0)

    def _clicked(self, index: QModelIndex) -> None:
        """A click anywhere in a row toggles it. One on the box has done so already."""
        item = self.values.itemFromIndex(index)
        if item.checkState(0) == self._state_at_press:
            item.setCheckState(0, _UNTICKED if self._state_at_press == _TICKED else _TICKED)

    def _changed(self, item: QTreeWidgetItem) -> None:
        value, is_ticked = item.text(0), item.checkState(0) == _TICKED
        if is_ticked != (value in self._ticked):
            self._ticked ^= {value}
            self.toggled.emit(value, is_ticked)
