"""What the engines' dialogs share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QPushButton, QWidget

from searchgrove.ui.engines.browsers import EngineBrowsers


class EngineDialog(QDialog):
    def __init__(self, title: str, browsers: EngineBrowsers | None, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.browsers = browsers
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def lay_out(self, layout: QLayout) -> None:
        layout.setContentsMargins(14, 12, 14, 12)
        self.setLayout(layout)
        # Enter belongs to the field that has the focus: in the query box it tests.
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)

    def done(self, result: int) -> None:
        if self.browsers:
            self.browsers.leave(self)
        super().done(result)
