"""The bottom line: what just happened on the left, and what is under way on the right."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar, QWidget

from searchgrove.translation import tr
from searchgrove.ui import plain
from searchgrove.ui.controls import push_button, row

_MESSAGE_MILLISECONDS = 6000
# Quicker work would only make the line flicker.
_SHOW_AFTER_MILLISECONDS = 250


class Status(QStatusBar):
    def __init__(self, stop: Callable[[], object]) -> None:
        super().__init__(sizeGripEnabled=False)
        self.activity = plain.label(role="muted")
        bar = QProgressBar(maximum=0, textVisible=False)
        bar.setFixedSize(90, 6)
        bar.setAccessibleName(tr("Progress"))
        self._busy = QWidget()
        self._busy.setLayout(row(self.activity, bar, push_button(tr("Stop"), stop, "link"), margins=(0, 0, 8, 0)))
        self.addPermanentWidget(self._busy)
        self.setContentsMargins(8, 0, 0, 0)
        self.setFixedHeight(self.fontMetrics().height() + 12)
        self._busy.hide()
        self._timer = QTimer(self, singleShot=True, interval=_SHOW_AFTER_MILLISECONDS)
        self._timer.timeout.connect(self._busy.show)

    def say(self, text: str) -> None:
        self.showMessage(text, _MESSAGE_MILLISECONDS)

    def show_activity(self, text: str) -> None:
        self.activity.setText(text)
        if not text:
            self._timer.stop()
            self._busy.hide()
        elif not self._timer.isActive():
            self._timer.start()
