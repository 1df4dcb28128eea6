"""The left pane: the choice of grouping, the tree, and the slider for fewer or more topics."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QComboBox, QSlider, QWidget

from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import STRETCH, column, push_button, row, tool_button
from searchgrove.ui.search.commands.topics import topic_count
from searchgrove.ui.search.state.document import Search
from searchgrove.ui.search.state.selection import GROUPINGS, SHELVES, matching, shelved
from searchgrove.ui.search.topics.topic_tree import TopicTreeView


class TopicsPane(QWidget):
    grouping_chosen = Signal(str)
    count_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.tree = TopicTreeView()
        self.grouping = QComboBox()
        self.grouping.addItems([tr("Group by topic"), tr("Group by site"), tr("Group by engine")])
        self.grouping.setAccessibleName(tr("Group the results"))
        self.grouping.setProperty("role", "quiet")
        self.grouping.activated.connect(lambda index: self.grouping_chosen.emit(GROUPINGS[index]))
        self.undo = tool_button(tr("Undo"), "undo", show_text=False)
        self.redo = tool_button(tr("Redo"), "redo", show_text=False)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMinimum(2)
        self.slider.setPageStep(1)
        self.slider.setAccessibleName(tr("Number of topics"))
        self.slider.valueChanged.connect(self.count_chosen)
        self.automatic = push_button(tr("Auto"), role="link")
        self.automatic.setToolTip(plain.tooltip(tr("Let Searchgrove choose the number of topics")))
        self._steering = QWidget()
        fewer, more = plain.label(tr("Fewer"), "muted"), plain.label(tr("More"), "muted")
        self._steering.setLayout(row(fewer, self.slider, more, self.automatic, margins=(8, 2, 0, 2)))
        self.setLayout(
            column(row(self.grouping, STRETCH, self.undo, self.redo, spacing=0), self.tree, self._steering, spacing=4)
        )
        self.setMinimumWidth(210)

    def show_search(self, search: Search) -> None:
        shown, reading, history = search.shown, search.reading, search.history
        matches = matching(shown, reading.filter)
        shelves = {name: shelved(shown, name, search.choices.stars, search.new) for name in SHELVES}
        counts = {
            name: len(results) if matches is None else len(matches.intersection(results))
            for name, results in shelves.items()
            if results or name in ("all", reading.shelf)
        }
        self.grouping.setCurrentIndex(GROUPINGS.index(reading.grouping))
        self.tree.show_topics(shown.groups(reading.grouping), editable=reading.grouping == "topic")
        self.tree.show_counts(counts, matches, set(shelves["new"]))
        self.tree.show_choice(reading.shelf, reading.paths)
        for button, name in ((self.undo, history.undo_name), (self.redo, history.redo_name)):
            button.setEnabled(bool(name))
            button.setToolTip(plain.tooltip(button.text(), name))
        self._steering.setVisible(reading.grouping == "topic" and len(shown.tree.results) > 2)
        self.automatic.setEnabled(search.options.clusters is not None)
        if not self.slider.isSliderDown():
            count, most = topic_count(search)
            with QSignalBlocker(self.slider):
                self.slider.setMaximum(most)
                self.slider.setValue(count)
