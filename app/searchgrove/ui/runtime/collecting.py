"""Python's cycle collector, run on the UI thread alone and never for long.

A collection that began on another thread could destroy a widget there, which crashes Qt.
"""

import gc

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from searchgrove.ui.runtime.worker import Worker

_MILLISECONDS = 500
_MANY_OBJECTS = 15_000
_MANY_BYTES = 1_000_000
_CALM_TICKS = 2
_TICKS_PER_FULL_COLLECTION = 10
_TICKS_PER_THAW = 120
_IN_USE = Qt.ApplicationState.ApplicationActive


class GarbageCollector(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        gc.freeze()
        self._bytes, self._calm = Worker.bytes_received, _CALM_TICKS
        timer = QTimer(self, interval=_MILLISECONDS)
        timer.timeout.connect(self._collect)
        timer.start()

    def _collect(self) -> None:
        # The count alone misses a list that replaces another, since what is freed is subtracted.
        received, self._bytes = Worker.bytes_received - self._bytes, Worker.bytes_received
        self._calm = 0 if received > _MANY_BYTES or gc.get_count()[0] > _MANY_OBJECTS else self._calm + 1
        if self._calm < _CALM_TICKS:
            # A long list has arrived. It holds no cycles, and looking through it would be felt.
            gc.freeze()
        elif self._calm % _TICKS_PER_THAW == 0 and QGuiApplication.applicationState() != _IN_USE:
            # With the user in another program, there is time to look through what was frozen too.
            gc.unfreeze()
            gc.collect()
            gc.freeze()
        else:
            gc.collect(1 if self._calm % _TICKS_PER_FULL_COLLECTION else 2)
