"""What is under way or, when nothing is, what just happened."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import frame, push_button, row
from searchgrove.ui.runtime.background import Delay

_MESSAGE_MILLISECONDS = 6000
# Quicker work would only make the line flicker.
_SHOW_AFTER_MILLISECONDS = 250
_FEWEST_LETTERS = 36


class StatusLine(QWidget):
    """A passing message, and the work under way with its progress and a button that stops it."""

    def __init__(self, stop_text: str, stop: Callable[[], object]) -> None:
        super().__init__()
        self.message, self.activity = plain.label(role="muted"), plain.label(role="muted")
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.message.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.stop, self._bar = push_button(stop_text, stop, "link"), QProgressBar(textVisible=False)
        self._bar.setFixedSize(80, 6)
        self._bar.setAccessibleName(tr("Progress"))
        self._busy = frame("", row(self.activity, self._bar, self.stop))
        self.setLayout(row(self.message, self._busy, spacing=12, margins=(0, 0, 6, 0), grow=self.message))
        self.setFixedHeight(self.fontMetrics().height() + 10)
        self.setMinimumWidth(_FEWEST_LETTERS * self.fontMetrics().averageCharWidth())
        self._busy.hide()
        self._appear = Delay(self, _SHOW_AFTER_MILLISECONDS, self._busy.show)
        self._fade = Delay(self, _MESSAGE_MILLISECONDS, self.message.clear)

    def say(self, text: str) -> None:
        self.message.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, self.message.width()))
        self.message.setToolTip(plain.tooltip(text))
        self._fade.start()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def show_activity(self, text: str, done: int = 0, total: int = 0) -> None:
        """Show the work under way, or none if `text` is empty. Without a total, the bar only moves to and fro."""
        self.activity.setText(text)
        self._bar.setRange(0, total)
        self._bar.setValue(done)
        if text:
            self._appear.request()
        else:
            self._appear.stop()
            self._busy.hide()
