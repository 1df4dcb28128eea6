"""Searching, reopening and clearing the history."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from searchgrove.store.history import History, HistoryEntry
from searchgrove.translation import tr, trn
from searchgrove.ui.common.plain import ask, label, tooltip
from searchgrove.ui.common.table import flat_table
from searchgrove.ui.runtime.background import Task

_MOST_SHOWN = 500


class HistoryDialog(QDialog):
    chosen = Signal(object)
    # Entries were deleted, or the history was switched on or off.
    changed = Signal()

    def __init__(self, history: History, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("History"))
        self._history = history
        self._entries: list[HistoryEntry] = []
        self._task: Task | None = None

        hint = tr("Search the history")
        self.words = QLineEdit(placeholderText=hint, clearButtonEnabled=True)
        self.words.setAccessibleName(hint)
        self.list = flat_table(tr("History"), [tr("Query"), tr("From"), tr("Results"), tr("When")])
        self.list.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        header = self.list.header()
        header.setStretchLastSection(False)
        for index, mode in enumerate(
            [QHeaderView.ResizeMode.Stretch] * 2 + [QHeaderView.ResizeMode.ResizeToContents] * 2
        ):
            header.setSectionResizeMode(index, mode)
        self.status = label(role="muted", wrap=True)
        self.keep = QCheckBox(tr("Keep a history on this computer"))
        self.keep.setChecked(history.enabled)
        self.remove_button, self.clear_button, self.open_button, close = buttons = [
            QPushButton(text, autoDefault=False) for text in (tr("Remove"), tr("Clear all…"), tr("Open"), tr("Close"))
        ]
        self.open_button.setDefault(True)

        row = QHBoxLayout()
        for button in buttons:
            row.addWidget(button)
        row.insertStretch(2)
        column = QVBoxLayout(self)
        for widget in (self.words, self.list, self.status, self.keep):
            column.addWidget(widget)
        column.addLayout(row)
        self.resize(720, 480)

        self.words.textChanged.connect(self.refresh)
        self.list.itemSelectionChanged.connect(self._enable_buttons)
        self.list.itemDoubleClicked.connect(self._open)
        self.open_button.clicked.connect(self._open)
        self.remove_button.clicked.connect(self._remove)
        QShortcut(QKeySequence.StandardKey.Delete, self.list, self._remove).setContext(
            Qt.ShortcutContext.WidgetShortcut
        )
        self.clear_button.clicked.connect(self._confirm_clearing)
        self.keep.toggled.connect(self._switch)
        close.clicked.connect(self.reject)
        self._enable_buttons()
        self.refresh()

    def refresh(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = Task(self, self._history.search, self.words.text(), _MOST_SHOWN, done=self._show)

    def _show(self, entries: list[HistoryEntry]) -> None:
        self.list.clear()
        self._entries = entries
        for entry in entries:
            origin = Path(entry.path).name or ", ".join(entry.engines)
            texts = [entry.query or origin, origin, str(entry.results or ""), f"{entry.when:%Y-%m-%d %H:%M}"]
            item = QTreeWidgetItem(self.list, texts)
            item.setToolTip(0, tooltip(entry.query))
            item.setToolTip(1, tooltip(entry.path or origin))
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)
        if len(entries) == _MOST_SHOWN:
            self.status.setText(tr("These are the latest entries. Type to find older ones."))
        elif entries:
            self.status.setText(trn("{n} entry", "{n} entries", len(entries)))
        else:
            self.status.setText(tr("Nothing matches.") if self.words.text().strip() else tr("The history is empty."))
        self._enable_buttons()

    def _selected(self) -> list[HistoryEntry]:
        return [self._entries[index.row()] for index in self.list.selectionModel().selectedRows()]

    def _enable_buttons(self) -> None:
        count = len(self.list.selectedItems())
        self.open_button.setEnabled(count == 1)
        self.remove_button.setEnabled(count > 0)

    def _open(self) -> None:
        if len(selected := self._selected()) == 1:
            self.accept()
            self.chosen.emit(selected[0])

    def _remove(self) -> None:
        self._change(self._history.remove, self._selected())

    def _confirm_clearing(self) -> None:
        answers = [(tr("Clear"), lambda: self._change(self._history.clear)), (tr("Cancel"), None)]
        ask(self, tr("Clear the whole history? Saved searches are not affected."), answers)

    def _switch(self, enabled: bool) -> None:
        self._history.enabled = enabled
        self.changed.emit()

    def _change(self, work: Callable[..., None], *arguments: object) -> None:
        def done(_: None) -> None:
            self.refresh()
            self.changed.emit()

        Task(self, work, *arguments, done=done)
