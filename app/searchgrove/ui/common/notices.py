"""Lines that tell the user something and offer what to do about it, and the same in place of an empty list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import STRETCH, clear, column, frame, icon_button, push_button, row
from searchgrove.ui.common.theme import icon

Offer = tuple[str, Callable[[], object]]


@dataclass(frozen=True)
class Notice:
    text: str
    offers: Sequence[Offer] = ()
    alert: bool = False
    heading: str = ""
    icon: str = "search"
    # What closing it does, if that is more than putting it out of sight.
    closed: Callable[[], object] | None = None

    @property
    def look(self) -> object:
        """What the notice looks like. Its widgets are made anew only when this changes."""
        return self.text, [name for name, _ in self.offers], self.alert, self.heading, self.icon


class NoticeBar(QWidget):
    dismissed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.notices: list[Notice] = []
        self._layout = column(spacing=4)
        self.setLayout(self._layout)
        self.hide()

    def show_notices(self, notices: list[Notice]) -> None:
        before, self.notices = self.notices, notices
        if [each.look for each in notices] == [each.look for each in before]:
            return
        clear(self._layout)
        for number, notice in enumerate(notices):
            text = plain.label(notice.text, wrap=True, selectable=True)
            offers = (
                push_button(name, partial(self._take, number, place), "link")
                for place, (name, _) in enumerate(notice.offers)
            )
            close = icon_button(tr("Dismiss"), "close", partial(self._close, number))
            line = row(text, *offers, close, margins=(10, 2, 4, 2), grow=text)
            self._layout.addWidget(frame("alert" if notice.alert else "notice", line))
        self.setVisible(bool(notices))

    def _take(self, number: int, place: int) -> None:
        self.notices[number].offers[place][1]()

    def _close(self, number: int) -> None:
        notice = self.notices[number]
        (notice.closed or partial(self.dismissed.emit, notice.text))()


class Placeholder(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.notice = Notice("")
        self._icon, self._heading = plain.label(), plain.label(role="heading", wrap=True)
        self._text = plain.label(role="muted", wrap=True, selectable=True)
        self._buttons = row()
        for each in (self._icon, self._heading, self._text):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        parts = (self._icon, self._heading, self._text, 8, row(STRETCH, self._buttons, STRETCH))
        self.setLayout(column(STRETCH, *parts, STRETCH, spacing=8, margins=(40, 0, 40, 50)))

    def show_notice(self, notice: Notice) -> None:
        before, self.notice = self.notice, notice
        if notice.look == before.look:
            return
        self._icon.setPixmap(icon(notice.icon).pixmap(44))
        self._heading.setText(notice.heading)
        self._text.setText(notice.text)
        clear(self._buttons)
        for place, (name, _) in enumerate(notice.offers):
            self._buttons.addWidget(push_button(name, partial(self._take, place), "" if place else "primary"))

    def _take(self, place: int) -> None:
        self.notice.offers[place][1]()
