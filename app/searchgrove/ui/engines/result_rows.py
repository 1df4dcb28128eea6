"""Draws a tried engine's results as heading, link and snippet, so that each path can be checked at a glance."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from searchgrove.ui.common.theme import colours, scaled

_MARGIN = 6


class ResultRows(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(100, 3 * option.fontMetrics.lineSpacing() + 2 * _MARGIN)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        result, theme = index.data(Qt.ItemDataRole.UserRole), colours()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(theme.selection))
        line = option.rect.adjusted(_MARGIN, _MARGIN, -_MARGIN, 0)
        painter.save()
        for text, colour, font in (
            (f"{index.row() + 1}. {result.title}", theme.text, scaled(option.font, 1, QFont.Weight.DemiBold)),
            (result.url, theme.link, option.font),
            (result.snippet, theme.muted, option.font),
        ):
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(line, 0, QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, line.width()))
            line.translate(0, option.fontMetrics.lineSpacing())
        painter.restore()
