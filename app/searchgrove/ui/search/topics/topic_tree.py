"""The tree of topics, below the shelves: all results, the starred, the new and the hidden."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QItemSelectionModel, QMimeData, QRect, QSize, Qt, Signal
from PySide6.QtGui import QDrag, QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QStyleOptionViewItem,
    QTreeWidget,
)

from searchgrove.model import Topic
from searchgrove.translation import tr
from searchgrove.ui.common import plain, theme
from searchgrove.ui.search.results import result_text
from searchgrove.ui.search.results.result_list import DRAGGED_RESULTS
from searchgrove.ui.search.results.result_rows import Index
from searchgrove.ui.search.state.arrangement import TopicPath
from searchgrove.ui.search.state.selection import SHELVES
from searchgrove.ui.search.topics.topic_rows import INDENT, Entry, paint_entry, paint_patch

DRAGGED_TOPICS = "application/x-searchgrove-topics"


class TopicTreeView(QTreeWidget):
    # A shelf's name, and the chosen paths.
    chosen = Signal(str, object)
    entered_list = Signal()
    results_dropped = Signal(object)
    topics_dropped = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.entries: dict[TopicPath, Entry] = {}
        self.shelves: dict[str, Entry] = {}
        self.matches: set[int] | None = None
        self.new: set[int] = set()
        self.drop_target: Entry | None = None
        self.editable = True
        self._topics: Sequence[Topic] | None = None
        self._filling = False
        self.setProperty("role", "bare")
        self.setAccessibleName(tr("Topics"))
        self.setHeaderHidden(True)
        self.setIndentation(INDENT)
        self.setMouseTracking(True)
        self.setDragEnabled(True)
        self.setAcceptDrops(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.verticalScrollBar().setSingleStep(20)
        for shelf in SHELVES:
            self.shelves[shelf] = entry = Entry(result_text.shelf_name(shelf), 0, shelf=shelf)
            entry.setSizeHint(0, self._size(described=False))
            self.addTopLevelItem(entry)
        self.itemSelectionChanged.connect(self._report_choice)
        self.clicked.connect(self._report_choice)

    def show_topics(self, topics: Sequence[Topic], editable: bool) -> None:
        """Topics that keep their label stay open or closed."""
        if topics is self._topics:
            return
        self._topics, self.editable, self.drop_target, self._filling = topics, editable, None, True
        opened = {entry.label for entry in self.entries.values() if entry.childCount() and entry.isExpanded()}
        scrolled = self.verticalScrollBar().value()
        self.selectionModel().clear()
        self.model().removeRows(len(self.shelves), self.topLevelItemCount() - len(self.shelves))
        self.entries = {}
        self.addTopLevelItems([self._entry(topic, (index,)) for index, topic in enumerate(topics)])
        for entry in self.entries.values():
            if entry.label in opened:
                entry.setExpanded(True)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        self._filling = False

    def show_counts(self, shelves: Mapping[str, int], matches: set[int] | None, new: set[int]) -> None:
        """Shelves that are not named are not shown."""
        self.matches, self.new, self._filling = matches, new, True
        for name, entry in self.shelves.items():
            entry.count = shelves.get(name, 0)
            entry.setData(0, Qt.ItemDataRole.AccessibleTextRole, entry.spoken())
            entry.setHidden(name not in shelves)
        self._filling = False
        self.viewport().update()

    def show_choice(self, shelf: str, paths: Sequence[TopicPath]) -> None:
        wanted = [self.entries[path] for path in paths] or [self.shelves[shelf]]
        if set(map(id, wanted)) == set(map(id, self.selectedItems())):
            return
        self._filling = True
        self.setCurrentItem(wanted[0], 0, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        for entry in wanted:
            entry.setSelected(True)
        self.scrollToItem(wanted[0])
        self._filling = False

    def _entry(self, topic: Topic, path: TopicPath) -> Entry:
        self.entries[path] = entry = Entry(topic.label, len(topic.members), topic, path)
        entry.about = topic.description if self.editable and len(path) == 1 else ""
        entry.setSizeHint(0, self._size(described=bool(entry.about)))
        if self.editable:
            entry.setToolTip(0, plain.tooltip(topic.label, topic.description))
        entry.setData(0, Qt.ItemDataRole.AccessibleTextRole, entry.spoken())
        entry.addChildren([self._entry(each, (*path, index)) for index, each in enumerate(topic.subtopics)])
        return entry

    def _size(self, described: bool) -> QSize:
        line = self.fontMetrics().height()
        return QSize(0, line + 10 + (line - 2) * described)

    def _report_choice(self) -> None:
        if self._filling:
            return
        entries = [item for item in self.selectedItems() if isinstance(item, Entry)]
        current = self.currentItem()
        if isinstance(current, Entry) and current.shelf and current.isSelected():
            self.chosen.emit(current.shelf, ())
        else:
            self.chosen.emit("all", tuple(entry.path for entry in entries if entry.path))

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry = self.itemFromIndex(index)
        if not isinstance(entry, Entry):
            return
        row = QRect(0, option.rect.top(), self.viewport().width(), option.rect.height())
        hovered = self.underMouse() and row.contains(self.viewport().mapFromGlobal(self.cursor().pos()))
        outlined = entry is self.drop_target or (self.hasFocus() and entry is self.currentItem())
        painter.save()
        paint_patch(painter, row, entry.isSelected(), hovered, outlined)
        paint_entry(painter, row, entry, self.font(), self.matches, self.new)
        painter.restore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered_list.emit()
        else:
            super().keyPressEvent(event)

    def startDrag(self, actions: Qt.DropAction) -> None:
        if self.editable and all(isinstance(item, Entry) and item.path for item in self.selectedItems()):
            data, drag = QMimeData(), QDrag(self)
            data.setData(DRAGGED_TOPICS, b"")
            drag.setMimeData(data)
            drag.setPixmap(theme.icon("tree").pixmap(28))
            drag.exec(Qt.DropAction.MoveAction)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        event.setAccepted(self.editable and (data.hasFormat(DRAGGED_RESULTS) or data.hasFormat(DRAGGED_TOPICS)))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        point = event.position().toPoint()
        if not 24 < point.y() < self.viewport().height() - 24:
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + (-12 if point.y() <= 24 else 12))
        self._aim(self._target(event))
        event.setAccepted(self.drop_target is not None)

    def dragLeaveEvent(self, event: object) -> None:
        self._aim(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self._aim(None)
        if target := self._target(event):
            event.accept()
            dropped = self.results_dropped if event.mimeData().hasFormat(DRAGGED_RESULTS) else self.topics_dropped
            dropped.emit(target.path)

    def _target(self, event: QDropEvent) -> Entry | None:
        entry = self.itemAt(event.position().toPoint())
        if not (self.editable and isinstance(entry, Entry) and entry.topic):
            return None
        merging = event.mimeData().hasFormat(DRAGGED_TOPICS)
        return None if merging and (entry.isSelected() or entry.topic.other) else entry

    def _aim(self, entry: Entry | None) -> None:
        self.drop_target = entry
        self.viewport().update()
