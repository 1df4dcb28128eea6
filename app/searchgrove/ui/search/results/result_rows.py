"""The result list's model, and how one row is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QTextCharFormat
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from searchgrove.fields import citation
from searchgrove.model import Result
from searchgrove.translation import tr
from searchgrove.ui.common import theme
from searchgrove.ui.search.results import result_text
from searchgrove.ui.search.results.highlights import Highlights
from searchgrove.ui.search.state.arrangement import NOTHING, Arrangement, TopicPath
from searchgrove.ui.search.state.selection import typed_spans
from searchgrove.ui.search.views.painting import (
    LONGEST_TEXT,
    Marking,
    draw_badge,
    draw_line,
    draw_lines,
    fill_rounded,
    outline_rounded,
)

Index = QModelIndex | QPersistentModelIndex
_PADDING = 9
_GUTTER = 26
_STAR = 18
_ROW_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled


@dataclass(frozen=True)
class Listing:
    """What the list shows. `rows` index the arrangement's results."""

    arrangement: Arrangement = NOTHING
    rows: Sequence[int] = ()
    stars: frozenset[str] = frozenset()
    new: frozenset[str] = frozenset()
    # The chosen topics, and the words that stand for them.
    paths: tuple[TopicPath, ...] = ()
    topic_words: tuple[str, ...] = ()
    filter: str = ""
    # Topics' colours would mislead beside a tree of sites or engines.
    coloured: bool = True

    def result(self, row: int) -> Result:
        return self.arrangement.results[self.rows[row]]

    def key(self, row: int) -> str:
        return self.arrangement.keys[self.rows[row]]


class ResultModel(QAbstractListModel):
    listing = Listing()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.listing.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _ROW_FLAGS

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return result_text.title_of(self.listing.result(index.row()))
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            result = self.listing.result(index.row())
            starred = tr("Starred") if self.listing.key(index.row()) in self.listing.stars else ""
            return ". ".join(filter(None, (starred, result_text.short_address(result.url), result.snippet)))
        return None


def row_height(font: QFont) -> int:
    return 2 * _PADDING + 4 + sum(QFontMetrics(each).height() for each in (*_fonts(font), font, font))


def star_box(row: QRect) -> QRect:
    return QRect(row.right() - _STAR - 14, row.top() + _PADDING + 1, _STAR, _STAR)


def _fonts(font: QFont) -> tuple[QFont, QFont]:
    """For the title and for the address."""
    return theme.scaled(font, 1.12), theme.scaled(font, 0.9)


class ResultDelegate(QStyledItemDelegate):
    def __init__(self, model: ResultModel, highlights: Highlights, parent: QWidget) -> None:
        super().__init__(parent)
        self._model, self._highlights, self._view = model, highlights, parent

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        listing, colours, row = self._model.listing, theme.colours(), index.row()
        result, font = listing.result(row), self._view.font()
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        hovered = bool(option.state & QStyle.StateFlag.State_MouseOver)
        painter.save()
        patch = option.rect.adjusted(6, 1, -4, -1)
        if selected or hovered:
            fill_rounded(painter, patch, colours.selection if selected else colours.window, 6)
        if option.state & QStyle.StateFlag.State_HasFocus:
            outline_rounded(painter, patch, colours.accent, 6)
        starred = listing.key(row) in listing.stars
        if starred or selected or hovered:
            theme.icon("starred" if starred else "star").paint(painter, star_box(option.rect))

        title_font, small = _fonts(font)
        box = option.rect.adjusted(_GUTTER + 4, _PADDING, -14, -_PADDING)
        line = QRect(box.left(), box.top(), box.width() - _STAR - 6, QFontMetrics(title_font).height())
        if listing.coloured:
            self._paint_dots(painter, line, row)
        title = result_text.title_of(result)
        draw_lines(painter, line, title, title_font, colours.link, self._markings(title))
        line = QRect(box.left(), line.bottom() + 2, box.width(), QFontMetrics(small).height())
        box.setTop(line.bottom() + 3)
        self._paint_facts(painter, line, row, small)
        draw_lines(painter, box, result.snippet, font, colours.text, self._markings(result.snippet))
        painter.restore()

    def _markings(self, text: str) -> list[Marking]:
        listing = self._model.listing
        tree = listing.arrangement.tree
        strong, marked = QTextCharFormat(), QTextCharFormat()
        strong.setFontWeight(QFont.Weight.DemiBold)
        marked.setBackground(QColor(theme.colours().mark))
        query = self._highlights.spans(text, (tree.query,), tree.language)
        if listing.filter.strip():
            return [(query, strong), (typed_spans(text[:LONGEST_TEXT], listing.filter, tree.language), marked)]
        topic = self._highlights.spans(text, listing.topic_words, tree.language)
        return [(query, strong), ([span for span in topic if span not in query], marked)]

    def _paint_dots(self, painter: QPainter, title: QRect, row: int) -> None:
        arrangement = self._model.listing.arrangement
        homes = [path[0] for path in arrangement.homes[self._model.listing.rows[row]] if len(path) == 1]
        for place, home in enumerate(homes[:4]):
            colour = theme.topic_colour(None if arrangement.tree.topics[home].other else home)
            fill_rounded(painter, QRect(title.left() - 15, title.center().y() - 2 + 11 * place, 7, 7), colour, 3.5)

    def _paint_facts(self, painter: QPainter, line: QRect, row: int, font: QFont) -> None:
        listing, colours = self._model.listing, theme.colours()
        result, arrangement = listing.result(row), listing.arrangement
        sources = " · ".join(result_text.found_by(result, arrangement))
        half = line.adjusted(line.width() * 11 // 20, 0, 0, 0)
        line.setRight(line.right() - draw_line(painter, half, sources, font, colours.muted, right=True) - 12)
        badges = [(tr("New"), colours.on_accent, colours.accent)] * (listing.key(row) in listing.new)
        badges += [(result_text.flag_name(flag), colours.warning, colours.warning_surface) for flag in result.flags]
        chosen = {path[0] for path in listing.paths}
        others = [path for path in arrangement.homes[listing.rows[row]] if len(path) == 1 and path[0] not in chosen]
        if chosen and others:
            also = tr("also in {topic}", topic=arrangement.topic_at(others[0]).label)
            badges.append((also, colours.muted, colours.hover))
        for text, ink, fill in badges:
            room = line.adjusted(0, 0, -line.width() // 3, 0)
            line.setLeft(line.left() + draw_badge(painter, room, text, font, ink, fill))
        draw_line(
            painter,
            line,
            citation(result, 1) or result_text.short_address(result.url),
            font,
            colours.accent,
        )
