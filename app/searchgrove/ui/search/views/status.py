"""What is under way or, when nothing is, what just happened."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import frame, push_button, row

_MESSAGE_MILLISECONDS = 6000
# Quicker work would only make the line flicker.
_SHOW_AFTER_MILLISECONDS = 250
_FEWEST_LETTERS = 36


class Status(QWidget):
    def __init__(self, stop: Callable[[], object]) -> None:
        super().__init__()
        self.message, self.activity = plain.label(role="muted"), plain.label(role="muted")
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.message.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        bar = QProgressBar(maximum=0, textVisible=False)
        bar.setFixedSize(80, 6)
        bar.setAccessibleName(tr("Progress"))
        self._busy = frame("", row(self.activity, bar, push_button(tr("Stop"), stop, "link")))
        layout = row(spacing=12, margins=(0, 0, 6, 0))
        layout.addWidget(self.message, 1)
        layout.addWidget(self._busy)
        self.setLayout(layout)
        self.setFixedHeight(self.fontMetrics().height() + 10)
        self.setMinimumWidth(_FEWEST_LETTERS * self.fontMetrics().averageCharWidth())
        self._busy.hide()
        self._appear = QTimer(self, singleShot=True, interval=_SHOW_AFTER_MILLISECONDS)
        self._appear.timeout.connect(self._busy.show)
        self._fade = QTimer(self, singleShot=True, interval=_MESSAGE_MILLISECONDS)
        self._fade.timeout.connect(self.message.clear)

    def say(self, text: str) -> None:
        self.message.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, self.message.width()))
        self.message.setToolTip(plain.tooltip(text))
        self._fade.start()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def show_activity(self, text: str) -> None:
        self.activity.setText(text)
        if not text:
            self._appear.stop()
            self._busy.hide()
        elif not self._appear.isActive():
            self._appear.start()
