"""The layouts, buttons and small widgets that both windows are built from."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QKeyCombination, QMimeData, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QAction, QDrag, QKeyEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSplitter,
    QStackedWidget,
    QToolButton,
    QWidget,
)

from searchgrove.ui.common import plain
from searchgrove.ui.common.theme import icon

STRETCH = None
_COMMAND_KEYS = [QKeyCombination(Qt.KeyboardModifier.ControlModifier, key) for key in (Qt.Key.Key_E, Qt.Key.Key_U)]
_GAP = 4
Part = QWidget | QLayout | int | None
Margins = tuple[int, int, int, int]


def row(*parts: Part, spacing: int = 6, margins: Margins = (0, 0, 0, 0), grow: Part = None) -> QBoxLayout:
    """Lay parts out side by side. A number is a gap; `STRETCH` and the part `grow` take the spare room."""
    layout = QBoxLayout(QBoxLayout.Direction.LeftToRight)
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for part in parts:
        match part:
            case QWidget():
                layout.addWidget(part, int(part is grow))
            case QLayout():
                layout.addLayout(part, int(part is grow))
            case int():
                layout.addSpacing(part)
            case None:
                layout.addStretch(1)
    return layout


def column(*parts: Part, spacing: int = 6, margins: Margins = (0, 0, 0, 0), grow: Part = None) -> QBoxLayout:
    layout = row(*parts, spacing=spacing, margins=margins, grow=grow)
    layout.setDirection(QBoxLayout.Direction.TopToBottom)
    return layout


def frame(role: str, layout: QLayout | None = None) -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    if layout is not None:
        made.setLayout(layout)
    return made


def stack(*pages: QWidget) -> QStackedWidget:
    made = QStackedWidget()
    for page in pages:
        made.addWidget(page)
    return made


def splitter(sizes: Mapping[QWidget, int], grow: QWidget | None = None) -> QSplitter:
    made = QSplitter(childrenCollapsible=False)
    for index, widget in enumerate(sizes):
        made.addWidget(widget)
        made.setStretchFactor(index, int(widget is grow))
    made.setSizes(list(sizes.values()))
    return made


def combo_box(titles: Mapping[Any, str]) -> QComboBox:
    """A choice among values, each shown by its title."""
    box = QComboBox()
    for value, title in titles.items():
        box.addItem(title, value)
    return box


def select_value(box: QComboBox, value: object) -> None:
    box.setCurrentIndex(max(0, box.findData(value)))


def scrolling(layout: QLayout) -> QScrollArea:
    """Put a layout in an area that scrolls up and down only, on its parent's background."""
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


def menu_button(menu: QMenu) -> QPushButton:
    button = push_button(menu.title())
    button.setMenu(menu)
    button.setProperty("menu", True)
    return button


def tool_button(text: str, icon_name: str = "", *, role: str = "") -> QToolButton:
    button = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.setText(plain.menu_text(text))
    button.setProperty("role", role)
    if icon_name:
        button.setIcon(icon(icon_name))
    return button


def icon_button(text: str, icon_name: str, clicked: Callable[[], object]) -> QToolButton:
    button = tool_button(text, icon_name)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
    button.setToolTip(plain.tooltip(text))
    button.setAccessibleName(text)
    button.clicked.connect(lambda: clicked())
    return button


def action_button(action: QAction, *, show_text: bool = False) -> QToolButton:
    button = tool_button("") if show_text else QToolButton()
    button.setAccessibleName(action.iconText())
    button.setDefaultAction(action)
    return button


def pop_up_once(menu: QMenu, below: QWidget) -> None:
    menu.aboutToHide.connect(menu.deleteLater)
    menu.popup(below.mapToGlobal(below.rect().bottomLeft()))


def start_drag(source: QWidget, mime_type: str, icon_name: str) -> None:
    """Drag the source's selection within the window. The drop's target asks for the selection itself."""
    data, drag = QMimeData(), QDrag(source)
    data.setData(mime_type, b"")
    drag.setMimeData(data)
    drag.setPixmap(icon(icon_name).pixmap(28))
    drag.exec(Qt.DropAction.MoveAction)


def clear(layout: QLayout) -> None:
    """Delete the widgets in a layout."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


class FlowBox(QWidget):
    """Places its children from left to right, on as many lines as they need."""

    def __init__(self) -> None:
        super().__init__()
        self.items: list[QWidget] = []

    def set_items(self, items: list[QWidget]) -> None:
        for dropped in set(self.items) - set(items):
            dropped.hide()
            dropped.deleteLater()
        self.items = items
        for item in items:
            if item.parent() is not self:
                item.setParent(self)
                item.show()
        self._place()
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(sum(item.sizeHint().width() + _GAP for item in self.items), self.height())

    def resizeEvent(self, event: object) -> None:
        self._place()

    def event(self, event: QEvent) -> bool:
        # An item's size has changed, as when the text is zoomed.
        if event.type() == QEvent.Type.LayoutRequest:
            self._place()
        return super().event(event)

    def _place(self) -> None:
        x = y = bottom = 0
        for item in self.items:
            size = item.sizeHint().boundedTo(QSize(self.width(), 1000))
            if x and x + size.width() > self.width():
                x, y = 0, bottom + _GAP
            item.setGeometry(QRect(QPoint(x, y), size))
            x, bottom = x + size.width() + _GAP, max(bottom, y + size.height())
        self.setFixedHeight(bottom)


class SearchBox(QLineEdit):
    """A box that leaves Ctrl+E and Ctrl+U to the window's commands. On X11, Qt would take them to edit the line."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.keyCombination() in _COMMAND_KEYS:
            event.ignore()
            return False
        return super().event(event)
