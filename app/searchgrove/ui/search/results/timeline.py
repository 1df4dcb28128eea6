"""The results in view by year, as bars in their topics' colours. A drag across them keeps only those years."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QHelpEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from searchgrove.translation import tr, trn
from searchgrove.ui.common import plain, theme
from searchgrove.ui.common.painting import draw_line, fill_rounded

if TYPE_CHECKING:
    from searchgrove.exploring.timeline import Timeline

MOST_PERIODS = 40
# The stripes of more topics than this could not be told apart.
_MOST_STRIPES = 10
_MOST_NAMED = 8


class TimelineView(QWidget):
    # The first and the last year, or None for all.
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.timeline: Timeline | None = None
        self._topics: Sequence[tuple[str, int | None]] = ()
        self._years: tuple[int, int] | None = None
        # The bars where a drag began and where it now is.
        self._drag: tuple[int, int] | None = None
        self.setAccessibleName(tr("Results by year"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, int(4.2 * self.fontMetrics().height()))

    def show_timeline(
        self, timeline: "Timeline", topics: Sequence[tuple[str, int | None]], years: tuple[int, int] | None
    ) -> None:
        """`topics` has a label and a colour for each of the timeline's."""
        if self.timeline and timeline.periods != self.timeline.periods:
            self._drag = None
        self.timeline, self._topics, self._years = timeline, topics, years
        self.update()

    def paintEvent(self, event: object) -> None:
        if not (timeline := self.timeline):
            return
        colours, font = theme.colours(), theme.scaled(self.font(), 0.85)
        metrics, periods = QFontMetrics(font), timeline.periods
        floor, pitch = self.height() - metrics.height() - 1, self.width() / len(periods)
        years, peak = self._dragged_years() or self._years, max(*timeline.totals, 1)
        inside = [not years or (each.last >= years[0] and each.first <= years[1]) for each in periods]
        with QPainter(self) as painter:
            if years and any(inside):
                patch = QRectF(inside.index(True) * pitch, 0, sum(inside) * pitch, self.height())
                fill_rounded(painter, patch, colours.selection, 4)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.fillRect(0, floor, self.width(), 1, QColor(colours.border))
            for place, total in enumerate(timeline.totals):
                height, top = max(total / peak * (floor - 3), 2 * bool(total)), float(floor)
                for share, colour in self._stripes(timeline, place):
                    top -= height * share
                    fill = theme.blend(colour, colours.surface, 0.66 if inside[place] else 0.2)
                    painter.fillRect(QRectF(place * pitch + 1, top, max(pitch - 2, 1), height * share), fill)
            room = metrics.horizontalAdvance("≤0000") + 4
            for place in range(len(periods) - 1, -1, -max(int(1.8 * room / pitch) + 1, 1)):
                period = periods[place]
                name = f"≤{period.last}" if not place and period.last > period.first else str(period.first)
                width = metrics.horizontalAdvance(name) + 2
                left = min(max(int((place + 0.5) * pitch - width / 2), 0), self.width() - width)
                draw_line(painter, QRect(left, floor + 1, room, metrics.height()), name, font, colours.muted)

    def _stripes(self, timeline: "Timeline", bar: int) -> list[tuple[float, QColor]]:
        """Each topic's share of a bar, with its colour. A result may be in several, so their counts do not add up."""
        counts = [each[bar] for each in timeline.topics.values()]
        if not (total := sum(counts)) or sum(map(any, timeline.topics.values())) > _MOST_STRIPES:
            return [(1, QColor(theme.colours().accent))]
        pairs = zip(counts, self._topics, strict=True)
        return [(count / total, theme.topic_colour(colour)) for count, (_, colour) in pairs if count]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._drag = (bar := self._bar_at(event.position().x()), bar)
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._drag = self._drag[0], self._bar_at(event.position().x())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Choose the years. Choosing the same ones again lets go of them."""
        self.mouseMoveEvent(event)
        years, self._drag = self._dragged_years(), None
        if years:
            self.chosen.emit(None if years == self._years else years)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (timeline := self.timeline):
            bar = self._bar_at(event.x())
            counts = zip((each[bar] for each in timeline.topics.values()), self._topics, strict=True)
            largest = sorted(counts, key=lambda each: -each[0])[:_MOST_NAMED]
            text = plain.tooltip(
                f"{timeline.periods[bar]}: {trn('{n} result', '{n} results', timeline.totals[bar])}",
                *(f"{label}: {count}" for count, (label, _) in largest if count),
                tr("Drag across the years to see only those."),
            )
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().event(event)

    def _bar_at(self, x: float) -> int:
        bars = len(self.timeline.periods) if self.timeline else 1
        return min(max(int(x * bars / self.width()), 0), bars - 1)

    def _dragged_years(self) -> tuple[int, int] | None:
        if not (self._drag and self.timeline):
            return None
        return self.timeline.periods[min(self._drag)].first, self.timeline.periods[max(self._drag)].last
