"""The similarity of every interface to every other, cluster by cluster."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QLinearGradient, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from searchgrove.ese.analysis import Analysis, HeatMap
from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.painting import draw_line
from searchgrove.ui.common.theme import blend, colours, topic_colour
from searchgrove.ui.runtime.background import TaskSlot

_NAMES_WIDTH, _STRIP, _LEGEND_WIDTH, _GAP = 170, 7, 70, 8


class HeatMapView(QWidget):
    page_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Similarity"))
        self.setMouseTracking(True)
        self._shown: tuple[Analysis, HeatMap, QImage, float] | None = None
        self._task = TaskSlot(self)

    def show_analysis(self, analysis: Analysis) -> None:
        self._task.cancel()
        if analysis.clusters:
            self._task.start(_drawn, analysis, done=self._take)
        else:
            self._take(None)

    def square(self) -> QRectF:
        side = max(20, min(self.width() - _NAMES_WIDTH - _LEGEND_WIDTH - 3 * _GAP, self.height() - 2 * _GAP - _STRIP))
        return QRectF(_NAMES_WIDTH + 2 * _GAP, _GAP + _STRIP, side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        analysis, heat, image, highest = self._shown
        theme, square = colours(), self.square()
        image.setColorTable([blend(theme.accent, theme.surface, level / 255).rgb() for level in range(256)])
        cell = square.width() / len(heat.order)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, cell < 2)
            painter.drawImage(square, image)
            free_from = 0.0
            for number, (first, end) in enumerate(pairwise([*heat.edges, len(heat.order)])):
                offset, size, colour = (
                    first * cell,
                    (end - first) * cell,
                    topic_colour(analysis.clusters[number].colour),
                )
                painter.fillRect(QRectF(square.left() - _STRIP - 2, square.top() + offset, _STRIP, size), colour)
                painter.fillRect(QRectF(square.left() + offset, square.top() - _STRIP - 2, size, _STRIP), colour)
                painter.setPen(QPen(QColor(theme.muted), 1))
                painter.drawRect(QRectF(square.left() + offset, square.top() + offset, size, size))
                height = self.fontMetrics().height()
                place = QRectF(0, square.top() + offset + (size - height) / 2, _NAMES_WIDTH, height)
                if place.top() >= free_from:
                    name = analysis.clusters[number].label
                    draw_line(painter, place.toRect(), name, self.font(), theme.text, right=True)
                    free_from = place.bottom() - 2
            self._paint_legend(painter, square, highest)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        cell = self._cell(event.position())
        if self._shown is None or cell is None:
            QToolTip.hideText()
            return
        analysis, heat, _, _ = self._shown
        lines = []
        for index in (heat.order[place] for place in cell):
            placed = analysis.placements[index]
            lines.append(
                f"{analysis.interfaces[index].name} ({analysis.clusters[placed.cluster].label if placed else ''})"
            )
        text = plain.tooltip(*lines, f"{tr('Similarity')}: {heat.cells[cell]:.2f}")
        QToolTip.showText(event.globalPosition().toPoint(), text, self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._shown and (cell := self._cell(event.position())):
            analysis, heat, _, _ = self._shown
            self.page_wanted.emit(analysis.interfaces[heat.order[cell[0]]].key)

    def _take(self, drawn: tuple[Analysis, HeatMap, QImage, float] | None) -> None:
        self._shown = drawn
        self.update()

    def _cell(self, point: QPointF) -> tuple[int, int] | None:
        square = self.square()
        if self._shown is None or not square.contains(point):
            return None
        count, inside = len(self._shown[1].order), (point - square.topLeft()) / square.width()
        return min(int(inside.y() * count), count - 1), min(int(inside.x() * count), count - 1)

    def _paint_legend(self, painter: QPainter, square: QRectF, highest: float) -> None:
        theme = colours()
        bar = QRectF(square.right() + 2 * _GAP, square.top(), 12, min(160, square.height()))
        shades = QLinearGradient(bar.bottomLeft(), bar.topLeft())
        shades.setColorAt(0, QColor(theme.surface))
        shades.setColorAt(1, QColor(theme.accent))
        painter.fillRect(bar, shades)
        painter.setPen(QColor(theme.muted))
        beside = QRectF(bar.right() + 4, bar.top(), _LEGEND_WIDTH, bar.height())
        painter.drawText(beside, Qt.AlignmentFlag.AlignTop, f"≥ {highest:.2f}")
        painter.drawText(beside, Qt.AlignmentFlag.AlignBottom, "0")


def _drawn(analysis: Analysis) -> tuple[Analysis, HeatMap, QImage, float]:
    """Draw the heat map. Most similarities are small, so the scale ends where the highest few begin."""
    heat = analysis.heat_map()
    count = len(heat.order)
    between = heat.cells[~np.eye(count, dtype=bool)]
    highest = max(float(np.quantile(between, 0.97)), 0.01) if count > 1 else 1.0
    levels = (np.clip(heat.cells / highest, 0, 1) * 255).astype(np.uint8)
    return analysis, heat, QImage(levels.tobytes(), count, count, count, QImage.Format.Format_Indexed8).copy(), highest
