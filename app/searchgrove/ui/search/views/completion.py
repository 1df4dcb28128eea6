"""Earlier queries, offered below the query box while the user types."""

from functools import partial

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtWidgets import QCompleter, QLineEdit, QListView, QStyledItemDelegate

from searchgrove.store.history import History
from searchgrove.translation import tr
from searchgrove.ui.runtime.background import in_order

_MOST_OFFERED = 8


class HistoryCompleter(QCompleter):
    """The arrow keys put a query in the box, where it can be edited. Typing is never completed unasked."""

    # The box now holds an earlier query.
    filled_in = Signal(str)
    clicked = Signal()

    def __init__(self, box: QLineEdit, history: History) -> None:
        super().__init__(box)
        self._box, self._history = box, history
        self._awaited: str | None = None
        self.queries = QStringListModel(self)
        self.setModel(self.queries)
        self.setMaxVisibleItems(_MOST_OFFERED)
        self.setWidget(box)
        self._list = QListView()
        self._list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self._list.setAccessibleName(tr("Earlier queries"))
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setStyleSheet("QListView::item { padding: 4px 26px; }")
        self.setPopup(self._list)
        # The completer's own delegate ignores style sheets.
        self._list.setItemDelegate(QStyledItemDelegate(self._list))
        box.textEdited.connect(self._look_up)
        self.highlighted[str].connect(self._fill_in)  # type: ignore[index]
        self.activated[str].connect(self._take)  # type: ignore[index]

    @property
    def is_open(self) -> bool:
        return self._list.isVisible()

    def dismiss(self) -> None:
        self._awaited = None
        self._list.hide()

    def _look_up(self, text: str) -> None:
        self._awaited = text
        in_order(self, self._history.completions, text, _MOST_OFFERED, done=partial(self._offer, text))

    def _offer(self, text: str, queries: list[str]) -> None:
        if text != self._awaited:
            return
        if queries and self._box.hasFocus():
            self.queries.setStringList(queries)
            self._list.setFont(self._box.font())
            self.complete()
        else:
            self.dismiss()

    def _fill_in(self, query: str) -> None:
        if query:
            self._awaited = None
            self._box.setText(query)
            self.filled_in.emit(query)

    def _take(self, query: str) -> None:
        self._fill_in(query)
        self.clicked.emit()
