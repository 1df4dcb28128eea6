"""Tries an engine, saved or not, and previews what it finds."""

from collections.abc import Callable
from dataclasses import replace
from threading import Event

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QFont, QHideEvent, QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from searchgrove.engines.definition import Definition
from searchgrove.errors import SearchgroveError
from searchgrove.metasearch.checking import TRIAL_QUERY, try_engine
from searchgrove.metasearch.engine_run import EngineState
from searchgrove.options import Options
from searchgrove.translation import tr, trn
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import column, push_button, row
from searchgrove.ui.common.painting import Index, draw_line
from searchgrove.ui.common.theme import colours, scaled
from searchgrove.ui.engines.browsers import EngineBrowsers
from searchgrove.ui.runtime.background import TaskSlot

_MARGIN = 6


class _TrialDelegate(QStyledItemDelegate):
    """Draws a result as heading, link and snippet, so that each path can be checked at a glance."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 3 * option.fontMetrics.lineSpacing() + 2 * _MARGIN)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        result, theme = index.data(Qt.ItemDataRole.UserRole), colours()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(theme.selection))
        line = option.rect.adjusted(_MARGIN, _MARGIN, -_MARGIN, 0)
        line.setHeight(option.fontMetrics.lineSpacing())
        painter.save()
        for text, colour, font in (
            (f"{index.row() + 1}. {result.title}", theme.text, scaled(option.font, 1, QFont.Weight.DemiBold)),
            (result.url, theme.link, option.font),
            (result.snippet, theme.muted, option.font),
        ):
            draw_line(painter, line, text, font, colour)
            line.translate(0, line.height())
        painter.restore()


class TrialPanel(QWidget):
    """Tries the engine that `definition` gives. That function may raise SearchgroveError."""

    def __init__(self, definition: Callable[[], Definition], browsers: EngineBrowsers | None, options: Options) -> None:
        super().__init__()
        self._definition, self._browsers, self._options = definition, browsers, options
        self._task = TaskSlot(self)
        self._stop = Event()
        self._state: EngineState | None = None
        self.query = QLineEdit(TRIAL_QUERY, placeholderText=tr("A query to try"))
        self.query.setAccessibleName(tr("A query to try"))
        self.button = push_button(tr("Test"), self._test_or_stop)
        self.look = push_button(tr("Open its browser"), self._look, "link")
        self.verdict = plain.label(wrap=True, selectable=True)
        self.results = QListWidget()
        self.results.setAccessibleName(tr("What the engine found"))
        self.results.setItemDelegate(_TrialDelegate(self.results))
        self.results.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        verdict = row(self.verdict, self.look, grow=self.verdict)
        self.setLayout(column(row(self.query, self.button), verdict, self.results))
        self.query.returnPressed.connect(self.test)
        if browsers:
            browsers.answered.connect(self._answered)
        self.reset()

    def reset(self) -> None:
        self._stop.set()
        self._task.cancel()
        self._state = None
        self.results.clear()
        self.look.hide()
        self._say(tr("Test sends this query to the engine and shows what is read from its reply."), "muted")

    def test(self) -> None:
        self.reset()
        try:
            definition = self._definition()
        except SearchgroveError as error:
            self._failed(error)
            return
        stop = self._stop = Event()
        query, browser = self.query.text(), self._browsers.fetcher() if self._browsers else None
        options = replace(self._options, engines=())
        self._task.start(
            lambda: try_engine(definition, query, options, browser=browser, stop=stop),
            done=lambda state: self._show(state, definition.is_page and browser is not None),
            failed=self._failed,
        )
        self._say(tr("Asking {engine}…", engine=definition.label), "muted")

    def hideEvent(self, event: QHideEvent) -> None:
        if self._task.running and not event.spontaneous():
            self.reset()

    def _test_or_stop(self) -> None:
        if self._task.running:
            self.reset()
        else:
            self.test()

    def _show(self, state: EngineState, in_browser: bool) -> None:
        self._state = state
        for result in state.results:
            item = QListWidgetItem(result.title, self.results)
            item.setData(Qt.ItemDataRole.UserRole, result)
            item.setToolTip(plain.tooltip(result.title, result.url, result.snippet))
        lines = [state.summary, *state.notes]
        if bare := sum(not each.snippet for each in state.results):
            lines.append(trn("{n} result has no snippet.", "{n} results have no snippet.", bare))
        if state.ignored:
            lines.append(tr("It has no setting for: {settings}.", settings=", ".join(state.ignored)))
        works = state.outcome is not None and state.outcome.is_answer
        self._say("\n".join(lines), "" if works else "warning")
        self.look.setVisible(in_browser)

    def _failed(self, error: SearchgroveError) -> None:
        self._say(str(error), "error")

    def _say(self, text: str, role: str) -> None:
        self.verdict.setText(text)
        self.verdict.setProperty("role", role)
        self.verdict.style().polish(self.verdict)
        self.button.setText(tr("Stop") if self._task.running else tr("Test"))

    def _look(self) -> None:
        if self._browsers and self._state:
            self._browsers.show_engine(self._state.engine, self.window())

    def _answered(self, engine: str) -> None:
        if self._state and self._state.needs_you and self._state.engine == engine and self.isVisible():
            self.test()
