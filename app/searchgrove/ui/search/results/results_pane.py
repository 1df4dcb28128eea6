"""The middle pane: the filter, the order, and the results or what stands in for them."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QSizePolicy, QStackedWidget

from searchgrove.options import Options
from searchgrove.options.declaration import declarations
from searchgrove.translation import tr, trn
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import column, frame, push_button, row
from searchgrove.ui.common.theme import icon
from searchgrove.ui.search.results.result_list import ResultList
from searchgrove.ui.search.results.result_rows import Listing
from searchgrove.ui.search.state.document import Search
from searchgrove.ui.search.views import advice
from searchgrove.ui.search.views.notices import Notice, Placeholder

_TERMS_MARKED = 3
# In line heights.
_WIDTH_FOR_COUNT = 27


class ResultsPane(QFrame):
    ranking_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.list, self.placeholder = ResultList(), Placeholder()
        self.filter = QLineEdit(placeholderText=tr("Filter"), clearButtonEnabled=True, maxLength=200)
        self.filter.addAction(icon("filter"), QLineEdit.ActionPosition.LeadingPosition).setText(tr("Filter"))
        self.filter.setAccessibleName(tr("Filter the results"))
        self.filter.setAcceptDrops(False)
        self.filter.setMaximumWidth(230)
        self.filter.returnPressed.connect(self.list.enter)
        declared = declarations(Options)["ranking"]
        self.ranking = QComboBox()
        for value, name in declared.choices.items():
            self.ranking.addItem(tr("Order: {name}", name=tr(name).lower()), value)
        self.ranking.setProperty("role", "quiet")
        self.ranking.setAccessibleName(tr(declared.title))
        self.ranking.setToolTip(plain.tooltip(tr(declared.title), tr(declared.help)))
        self.ranking.activated.connect(lambda index: self.ranking_chosen.emit(self.ranking.itemData(index)))
        self.count = plain.label(role="muted")
        self.count.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        line = row(self.filter, 4, margins=(10, 7, 6, 7))
        line.addWidget(self.count, 1)
        line.addStretch()
        line.addWidget(self.ranking)
        self._header = frame("", column(line, frame("rule"), spacing=0))
        self._pages = QStackedWidget()
        self._pages.addWidget(self.list)
        self._pages.addWidget(self.placeholder)
        self.setLayout(column(self._header, self._pages, spacing=3, margins=(0, 0, 0, 3)))
        self.setMinimumWidth(320)
        # It floats above the list, so that nothing moves when it appears.
        self.catch_up = push_button("", role="primary")
        self.catch_up.setParent(self)
        self.catch_up.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_search(self, search: Search, placeholder: Callable[[], Notice]) -> None:
        shown, reading, rows = search.shown, search.reading, search.rows()
        by_topic = reading.grouping == "topic"
        paths = reading.paths if by_topic else ()
        topics = [topic for topic in map(shown.topic_at, paths) if not topic.other]
        words = tuple(word for topic in topics for word in (topic.label, *topic.terms[:_TERMS_MARKED]))
        listing = Listing(shown, rows, search.choices.stars, search.new, paths, words, reading.filter, by_topic)
        self.list.show_listing(listing, reading)
        search.note_place(*self.list.place(), self.list.rows_seen())
        if not rows:
            self.placeholder.show_notice(placeholder())
        self._pages.setCurrentWidget(self.list if rows else self.placeholder)
        self._header.setVisible(bool(shown.results))
        if self.filter.text() != reading.filter:
            self.filter.setText(reading.filter)
        self.ranking.setCurrentIndex(self.ranking.findData(search.options.ranking))
        self.count.setText(trn("{n} result", "{n} results", len(rows)))
        self.catch_up.setText(advice.pending(search))
        self.catch_up.setVisible(bool(self.catch_up.text()))
        self._place_button()

    def resizeEvent(self, event: object) -> None:
        # A count that is cut short would read as another number; the tree has it too.
        self.count.setVisible(self.width() > _WIDTH_FOR_COUNT * self.fontMetrics().height())
        self._place_button()

    def _place_button(self) -> None:
        self.catch_up.adjustSize()
        self.catch_up.move((self.width() - self.catch_up.width()) // 2, self.height() - self.catch_up.height() - 12)
