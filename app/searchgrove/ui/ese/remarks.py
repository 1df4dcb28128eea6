"""Rows with a muted second line."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from searchgrove.ui.common.painting import Index, draw_line
from searchgrove.ui.common.theme import colours

# The role of the second line's text, which screen readers also speak.
REMARK = Qt.ItemDataRole.AccessibleDescriptionRole


class RemarkDelegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(0, option.fontMetrics.height() if index.data(REMARK) else 0)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if not (remark := index.data(REMARK)):
            super().paint(painter, option, index)
            return
        self.initStyleOption(option := QStyleOptionViewItem(option), index)
        style, text, height = option.widget.style(), option.text, option.fontMetrics.height()
        place = style.subElementRect(QStyle.SubElement.SE_ItemViewItemText, option, option.widget)
        option.text = ""
        style.drawControl(QStyle.ControlElement.CE_ItemViewItem, option, painter, option.widget)
        place.setRect(place.left() + 3, place.center().y() - height + 1, place.width() - 6, height)
        painter.save()
        draw_line(painter, place, text, option.font, colours().text)
        draw_line(painter, place.translated(0, height), remark, option.font, colours().muted)
        painter.restore()
