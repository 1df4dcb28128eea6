"""One row of the topic tree, and how it is drawn."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QTreeWidgetItem

from searchgrove.model import Topic
from searchgrove.translation import trn
from searchgrove.ui.common import theme
from searchgrove.ui.search.state.arrangement import TopicPath
from searchgrove.ui.search.views.painting import draw_badge, draw_line, fill_rounded, outline_rounded

INDENT = 18
_SHELF_ICONS = {"all": "tree", "starred": "starred", "new": "plus", "hidden": "filter"}


class Entry(QTreeWidgetItem):
    """A topic, or a shelf if it has no path."""

    def __init__(self, label: str, count: int, topic: Topic | None = None, path: TopicPath = (), shelf: str = ""):
        super().__init__([label])
        self.label, self.count, self.topic, self.path, self.shelf = label, count, topic, path, shelf
        self.about = ""

    def spoken(self) -> str:
        return f"{self.label}, {trn('{n} result', '{n} results', self.count)}"

    def count_among(self, results: set[int]) -> int:
        return sum(member.result in results for member in self.topic.members) if self.topic and results else 0


def paint_patch(painter: QPainter, row: QRect, selected: bool, hovered: bool, outlined: bool) -> None:
    colours, patch = theme.colours(), row.adjusted(0, 1, -1, -1)
    if selected or hovered:
        fill_rounded(painter, patch, colours.selection if selected else colours.hover, 6)
    if outlined:
        outline_rounded(painter, patch, colours.accent, 6)


def paint_entry(
    painter: QPainter, row: QRect, entry: Entry, font: QFont, matches: set[int] | None, new: set[int]
) -> None:
    """While a filter is typed, a topic counts its matches, and fades if it has none."""
    colours, small = theme.colours(), theme.scaled(font, 0.9)
    left = INDENT * max(len(entry.path), 1)
    line = QRect(left + 16, row.top() + 5, row.width() - left - 26, QFontMetrics(font).height())
    middle = line.center().y()
    if entry.childCount():
        theme.icon("down" if entry.isExpanded() else "right").paint(painter, QRect(left - 15, middle - 5, 13, 13))
    if entry.topic is None:
        theme.icon(_SHELF_ICONS[entry.shelf]).paint(painter, QRect(left - 4, middle - 6, 15, 15))
    else:
        size = 9 if len(entry.path) == 1 else 5
        dot = QRect(left + 4 - size // 2, middle + 1 - size // 2, size, size)
        fill_rounded(painter, dot, theme.topic_colour(None if entry.topic.other else entry.path[0]), size / 2)

    count, faded = str(entry.count), False
    if matches is not None and entry.topic:
        found = entry.count_among(matches)
        count, faded = f"{found} / {count}", not found
    muted = colours.disabled if faded else colours.muted
    if entry.about:
        draw_line(painter, line.translated(0, line.height() - 2), entry.about, small, muted)
    line.setRight(line.right() - draw_line(painter, line, count, small, muted, right=True) - 8)
    if fresh := entry.count_among(new):
        width = QFontMetrics(small).horizontalAdvance(f"+{fresh}") + 14
        badge = QRect(line.right() - width, line.top() + 1, width, line.height() - 1)
        line.setRight(line.right() - draw_badge(painter, badge, f"+{fresh}", small, colours.on_accent, colours.accent))
    weight = QFont.Weight.DemiBold if entry.about else QFont.Weight.Normal
    draw_line(painter, line, entry.label, theme.scaled(font, 1, weight), colours.disabled if faded else colours.text)
