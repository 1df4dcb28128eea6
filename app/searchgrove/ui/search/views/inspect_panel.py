"""Each stage of the clustering for the list on show: the papers' "detailed visual output"."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractTableModel, QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QProgressBar, QTableView, QWidget

from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.choosing import choose_target, file_name_for
from searchgrove.ui.common.controls import column, push_button, row
from searchgrove.ui.runtime.background import Task
from searchgrove.ui.search.results.result_rows import Index
from searchgrove.ui.search.state import jobs
from searchgrove.ui.search.state.document import Search
from searchgrove.ui.search.state.tree_updater import deep_worker

if TYPE_CHECKING:
    from searchgrove.topics.inspection import Stage

_WIDEST_COLUMN = 340
_ROWS_MEASURED = 30


class _Cells(QAbstractTableModel):
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()

    def show(self, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self.beginResetModel()
        self.columns, self.rows = columns, rows
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.rows[index.row()][index.column()]
        return plain.tooltip(self.rows[index.row()][index.column()]) if role == Qt.ItemDataRole.ToolTipRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        wanted = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.columns[section] if wanted and section < len(self.columns) else None


class InspectPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.stages: list[Stage] = []
        self._subject: object = None
        self._task: Task | None = None
        self._cells = _Cells(self)
        self.stage = QComboBox()
        self.stage.setAccessibleName(tr("Stage"))
        self.stage.currentIndexChanged.connect(self._show_stage)
        self.note = plain.label(role="muted", wrap=True)
        self._busy = QProgressBar(maximum=0, textVisible=False)
        self._busy.setFixedHeight(4)
        self.table = QTableView(wordWrap=False)
        self.table.setTabKeyNavigation(False)
        self.table.setModel(self._cells)
        self.table.setAccessibleName(tr("Values at this stage"))
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        line = row()
        line.addWidget(self.stage, 1)
        self._save_button = push_button(tr("Save the table…"), self._save)
        self._save_button.setEnabled(False)
        line.addWidget(self._save_button)
        self.setLayout(column(line, self.note, self._busy, self.table, margins=(14, 4, 12, 12)))

    def show_search(self, search: Search) -> None:
        tree, made_from = search.arranger.newest.found, search.arranger.made_from
        subject = search.arranger.newest
        if subject is self._subject:
            return
        self._subject = subject
        self._cancel()
        self._busy.setVisible(bool(tree.results))
        if not tree.results:
            self._fail(tr("Search, or open a list, to see how its topics are made."))
            return
        question = (tree, (made_from or search.order()).options)
        self._task = Task(self, jobs.inspect, *question, done=self._take, failed=self._fail, worker=deep_worker())

    def hideEvent(self, event: object) -> None:
        if self._task and self._task.running:
            self._cancel()
            self._subject = None

    def _cancel(self) -> None:
        if self._task:
            self._task.cancel()

    def _fail(self, reason: object) -> None:
        self._take([])
        self.note.setText(str(reason))

    def _take(self, stages: "list[Stage]") -> None:
        self._busy.hide()
        at, self.stages = max(self.stage.currentIndex(), 0), stages
        self._save_button.setEnabled(bool(stages))
        with QSignalBlocker(self.stage):
            self.stage.clear()
            self.stage.addItems([f"{number}. {stage.title}" for number, stage in enumerate(stages, 1)])
            self.stage.setCurrentIndex(min(at, len(stages) - 1))
        self._show_stage(self.stage.currentIndex())

    def _show_stage(self, index: int) -> None:
        if index < 0:
            self._cells.show((), ())
            return
        stage, metrics = self.stages[index], self.fontMetrics()
        self.note.setText(stage.note)
        self._cells.show(stage.columns, stage.rows)
        for place, name in enumerate(stage.columns):
            longest = max((name, *(cells[place] for cells in stage.rows[:_ROWS_MEASURED])), key=len)
            self.table.setColumnWidth(place, min(metrics.horizontalAdvance(longest[:80]) + 22, _WIDEST_COLUMN))

    def _save(self) -> None:
        from searchgrove.files.tables.writing import write_table

        columns, rows = self._cells.columns, self._cells.rows
        title, name = tr("Save the table…"), file_name_for(self.stages[self.stage.currentIndex()].title, ".csv")

        def write(path: str) -> None:
            Task(self, write_table, path, columns, rows)

        choose_target(self, title, "", "CSV, Excel (*.csv *.xlsx)", name, ".csv", write)
