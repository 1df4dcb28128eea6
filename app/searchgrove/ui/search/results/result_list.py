"""The list of results. It is a one-column table because that, unlike a list view, lays out no unseen row."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QMimeData, QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QDrag, QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from searchgrove.translation import tr
from searchgrove.ui.common import theme
from searchgrove.ui.search.results import result_text
from searchgrove.ui.search.results.highlights import Highlights
from searchgrove.ui.search.results.result_rows import Listing, ResultDelegate, ResultModel, row_height, star_box
from searchgrove.ui.search.state.selection import Reading

DRAGGED_RESULTS = "application/x-searchgrove-results"
_ROWS_AHEAD = 20


class ResultList(QTableView):
    # The user changed the selection or scrolled.
    moved = Signal()
    opened = Signal()
    star_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._model = ResultModel(self)
        self._filling = False
        self.highlights = Highlights(self)
        self.setModel(self._model)
        self.setItemDelegate(ResultDelegate(self._model, self.highlights, self))
        self.setProperty("role", "bare")
        self.setAccessibleName(tr("Results"))
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(row_height(self.font()))
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setDragEnabled(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.verticalScrollBar().setSingleStep(24)
        self.highlights.arrived.connect(self.viewport().update)
        self.selectionModel().selectionChanged.connect(self._report_move)
        self.selectionModel().currentChanged.connect(self._report_move)
        self.verticalScrollBar().valueChanged.connect(self._report_move)

    @property
    def listing(self) -> Listing:
        return self._model.listing

    def show_listing(self, listing: Listing, reading: Reading) -> None:
        """The current result and the one at the top stay so, wherever they now are."""
        old = self.listing
        if old.arrangement is listing.arrangement and old.rows == listing.rows and old.paths == listing.paths:
            self._model.listing = listing
            if (reading.current, reading.top) == self.place():
                self.viewport().update()
                return
        current, top = self.place()
        selected = self.selected_keys() if reading.current == current else [reading.current]
        offset = self.rowViewportPosition(self.rowAt(0)) if top and reading.top == top else 0
        self._filling = True
        self._model.beginResetModel()
        self._model.listing = listing
        self._model.endResetModel()
        self.updateGeometries()
        row_of = dict(zip(listing.rows, range(len(listing.rows)), strict=True)) if reading.engaged else {}

        def row(key: str) -> int:
            return row_of.get(listing.arrangement.index_of.get(key, -1), -1)

        self._select(sorted(set(map(row, selected)) - {-1}), row(reading.current))
        height = self.verticalHeader().defaultSectionSize()
        self.verticalScrollBar().setValue(row(reading.top) * height - offset if row(reading.top) >= 0 else 0)
        self._filling = False

    def place(self) -> tuple[str, str]:
        """The keys of the current result and of the top one."""
        row, selection = self.currentIndex().row(), self.selectionModel()
        if selection.hasSelection() and not selection.isSelected(self.currentIndex()):
            row = selection.selection().first().top()
        current = self.listing.key(row) if selection.hasSelection() else ""
        scrolled = self.verticalScrollBar().value() > 0 and self.rowAt(0) >= 0
        return current, self.listing.key(self.rowAt(0)) if scrolled else ""

    def rows_seen(self) -> int:
        """From the first row to the last one in sight, by the window's height: the list may not be laid out yet."""
        reach = self.verticalScrollBar().value() + self.window().height()
        return reach // self.verticalHeader().defaultSectionSize() + 1

    def selected_keys(self) -> list[str]:
        selection = self.selectionModel().selection()
        spans = (selection.at(number) for number in range(selection.count()))
        return [self.listing.key(row) for span in spans for row in range(span.top(), span.bottom() + 1)]

    def enter(self) -> None:
        """Take the focus, with a result selected."""
        self.setFocus()
        if self.listing.rows and not self.selectionModel().hasSelection():
            self.setCurrentIndex(self._model.index(max(self.rowAt(0), 0)))

    def _select(self, rows: list[int], current: int) -> None:
        selection, present = QItemSelection(), set(rows)
        firsts, lasts = (row for row in rows if row - 1 not in present), (row for row in rows if row + 1 not in present)
        for first, last in zip(firsts, lasts, strict=True):
            selection.select(self._model.index(first), self._model.index(last))
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.Select)
        if current >= 0:
            self.selectionModel().setCurrentIndex(
                self._model.index(current), QItemSelectionModel.SelectionFlag.NoUpdate
            )

    def _report_move(self) -> None:
        if not self._filling:
            self.moved.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        listing, tree = self.listing, self.listing.arrangement.tree
        first = max(self.rowAt(0), 0)
        beyond = first + self.height() // self.verticalHeader().defaultSectionSize() + _ROWS_AHEAD
        near = [listing.result(row) for row in range(max(first - 5, 0), min(beyond, len(listing.rows)))]
        texts = [text for result in near for text in (result_text.title_of(result), result.snippet)]
        self.highlights.fetch(texts, [(tree.query,), listing.topic_words], tree.language)
        super().paintEvent(event)

    def _star_at(self, point: QPoint) -> QModelIndex | None:
        index = self.indexAt(point)
        hit = index.isValid() and star_box(self.visualRect(index)).adjusted(-5, -5, 5, 5).contains(point)
        return index if hit else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (index := self._star_at(event.position().toPoint())):
            self.star_clicked.emit(self.listing.key(index.row()))
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self.mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and self.indexAt(point).isValid() and not self._star_at(point):
            self.opened.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End) and self.listing.rows:
            self.setCurrentIndex(self._model.index(0 if key == Qt.Key.Key_Home else len(self.listing.rows) - 1))
        elif key == Qt.Key.Key_Down and not self.selectionModel().hasSelection():
            self.enter()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """The filter does this job, without a walk through every row."""

    def startDrag(self, actions: Qt.DropAction) -> None:
        data = QMimeData()
        data.setData(DRAGGED_RESULTS, b"")
        drag = QDrag(self)
        drag.setMimeData(data)
        drag.setPixmap(theme.icon("document").pixmap(28))
        drag.exec(Qt.DropAction.MoveAction)
