"""Draws text by hand: it is never parsed as markup, and costs little enough for long lists."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen, QTextCharFormat, QTextLayout, QTextOption

from searchgrove.ui.common.theme import colours

Index = QModelIndex | QPersistentModelIndex
Span = tuple[int, int]
Marking = tuple[Sequence[Span], QTextCharFormat]
# More than this never fits in a row.
LONGEST_TEXT = 500
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def draw_line(painter: QPainter, box: QRect, text: str, font: QFont, colour: QColor | str, right: bool = False) -> int:
    """Draw one line, cut with an ellipsis, and return its width."""
    metrics = QFontMetrics(font)
    text = metrics.elidedText(text[:LONGEST_TEXT], Qt.TextElideMode.ElideRight, box.width())
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter if right else _LEFT, text)
    return metrics.horizontalAdvance(text)


def draw_lines(
    painter: QPainter, box: QRect, text: str, font: QFont, colour: QColor | str, markings: Sequence[Marking] = ()
) -> int:
    """Draw as many wrapped lines as fit in the box, the last cut with an ellipsis, and return their height."""
    pitch = QFontMetrics(font).height()
    most = box.height() // pitch
    if most < 1 or not text:
        return 0
    text = text[:LONGEST_TEXT]
    layout = _laid_out(text, font, markings, box.width(), most)
    last = layout.lineAt(layout.lineCount() - 1)
    if last.textStart() + last.textLength() < _units(text):
        end = last.xToCursor(min(last.naturalTextWidth(), box.width() - 1.4 * pitch))
        kept = text.encode("utf-16-le", "replace")[: 2 * max(end, last.textStart())].decode("utf-16-le", "ignore")
        layout = _laid_out(kept.rstrip() + "…", font, markings, box.width(), most)
    painter.setPen(QColor(colour))
    layout.draw(painter, QPointF(box.topLeft()))
    return layout.lineCount() * pitch


def draw_badge(painter: QPainter, box: QRect, text: str, font: QFont, ink: QColor | str, fill: QColor | str) -> int:
    """Draw a word on a rounded patch at the left of the box, and return the room that it took."""
    width = min(QFontMetrics(font).horizontalAdvance(text) + 14, box.width())
    patch = QRect(box.left(), box.top(), width, box.height())
    fill_rounded(painter, patch, fill, 4)
    draw_line(painter, patch.adjusted(6, 0, -4, 0), text, font, ink)
    return width + 6


def draw_row_patch(painter: QPainter, box: QRect, selected: bool, hover: str | None, outlined: bool) -> None:
    """Draw what lies behind a row. `hover` is its colour while the pointer is on it."""
    if fill := colours().selection if selected else hover:
        fill_rounded(painter, box, fill, 6)
    if outlined:
        outline_rounded(painter, box, colours().accent, 6)


def fill_rounded(painter: QPainter, box: QRect | QRectF, colour: QColor | str, radius: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, radius, radius)


def outline_rounded(
    painter: QPainter, box: QRect | QRectF, colour: QColor | str, radius: float, width: int = 1
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(colour), width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(box).adjusted(width / 2, width / 2, -width / 2, -width / 2), radius, radius)


def _laid_out(text: str, font: QFont, markings: Sequence[Marking], width: int, most: int) -> QTextLayout:
    layout = QTextLayout(text, font)
    option = QTextOption()
    option.setWrapMode(
        QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere if most > 1 else QTextOption.WrapMode.WrapAnywhere
    )
    layout.setTextOption(option)
    layout.setFormats([_range(text, span, style) for spans, style in markings for span in spans if span[0] < len(text)])
    pitch = QFontMetrics(font).height()
    layout.beginLayout()
    for number in range(most):
        line = layout.createLine()
        if not line.isValid():
            break
        line.setLineWidth(max(width, 1))
        line.setPosition(QPointF(0, number * pitch))
    layout.endLayout()
    return layout


def _range(text: str, span: Span, style: QTextCharFormat) -> QTextLayout.FormatRange:
    made = QTextLayout.FormatRange()
    made.start, made.length, made.format = _units(text[: span[0]]), _units(text[span[0] : span[1]]), style
    return made


def _units(text: str) -> int:
    """The text's length in UTF-16 units, as Qt counts it: an emoji is two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2
