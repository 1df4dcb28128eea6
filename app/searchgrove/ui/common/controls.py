"""Short ways to make the buttons and layouts that every part of the window uses."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QMenu, QPushButton, QScrollArea, QToolButton, QWidget

from searchgrove.ui.common import plain
from searchgrove.ui.common.theme import icon

STRETCH = None
Part = QWidget | QLayout | int | None


def row(*parts: Part, spacing: int = 6, margins: tuple[int, int, int, int] = (0, 0, 0, 0)) -> QBoxLayout:
    """A number is a gap, and `STRETCH` takes the spare room."""
    layout = QBoxLayout(QBoxLayout.Direction.LeftToRight)
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for part in parts:
        match part:
            case QWidget():
                layout.addWidget(part)
            case QLayout():
                layout.addLayout(part)
            case int():
                layout.addSpacing(part)
            case None:
                layout.addStretch(1)
    return layout


def column(*parts: Part, spacing: int = 6, margins: tuple[int, int, int, int] = (0, 0, 0, 0)) -> QBoxLayout:
    layout = row(*parts, spacing=spacing, margins=margins)
    layout.setDirection(QBoxLayout.Direction.TopToBottom)
    return layout


def frame(role: str, layout: QLayout | None = None) -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    if layout is not None:
        made.setLayout(layout)
    return made


def scrolling(layout: QLayout) -> QScrollArea:
    """Scrolls up and down only, on its parent's background."""
    area, content = QScrollArea(widgetResizable=True), QWidget()
    content.setLayout(layout)
    area.setWidget(content)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    for widget in (content, area.viewport()):
        widget.setAutoFillBackground(False)
    area.setProperty("role", "bare")
    content.setProperty("role", "bare")
    return area


def push_button(text: str, clicked: Callable[[], object] | None = None, role: str = "") -> QPushButton:
    button = QPushButton(plain.menu_text(text, 90))
    button.setProperty("role", role)
    if clicked:
        button.clicked.connect(lambda: clicked())
    return button


def tool_button(text: str, icon_name: str = "", *, role: str = "", show_text: bool = True) -> QToolButton:
    button = QToolButton()
    button.setText(plain.menu_text(text))
    button.setProperty("role", role)
    if icon_name:
        button.setIcon(icon(icon_name))
    if show_text:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    else:
        button.setToolTip(plain.tooltip(text))
        button.setAccessibleName(text)
    return button


def action_button(action: QAction, *, show_text: bool = False) -> QToolButton:
    button = tool_button(action.iconText(), show_text=show_text)
    button.setDefaultAction(action)
    return button


def pop_up_once(menu: QMenu, below: QWidget) -> None:
    menu.aboutToHide.connect(menu.deleteLater)
    menu.popup(below.mapToGlobal(below.rect().bottomLeft()))


def clear(layout: QLayout) -> None:
    """Delete the widgets in a layout."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
