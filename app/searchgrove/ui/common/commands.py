"""Commands by name, each with its text, its shortcut and the rule that enables it."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from searchgrove.ui.common import plain
from searchgrove.ui.common.theme import icon

Keys = str | QKeySequence.StandardKey | Sequence[str]
Rule = Callable[[], object]
# A submenu's items are made each time it opens.
Items = Callable[[], Iterable[tuple[str, Callable[[], object]]]]
SEPARATOR = ""


class Commands:
    def __init__(self, window: QWidget) -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}
        self.submenus: dict[str, QMenu] = {}
        self._enabled: dict[str, Rule] = {}
        self._checked: dict[str, Rule] = {}
        self._texts: dict[str, Callable[[], str]] = {}

    def __getitem__(self, name: str) -> QAction:
        return self.actions[name]

    def add(
        self,
        name: str,
        text: str | Callable[[], str],
        run: Callable[[], object],
        keys: Keys = "",
        *,
        enabled: Rule | None = None,
        checked: Rule | None = None,
        picture: str = "",
    ) -> None:
        self.actions[name] = action = QAction(self._window)
        if isinstance(text, str):
            action.setText(text)
        else:
            self._texts[name] = text
        if isinstance(keys, QKeySequence.StandardKey):
            action.setShortcuts(keys)
        elif keys:
            action.setShortcuts([QKeySequence(each) for each in ([keys] if isinstance(keys, str) else keys)])
        if picture:
            action.setIcon(icon(picture))
            action.setIconVisibleInMenu(False)
            shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(plain.tooltip(action.iconText(), shortcut))
        if enabled:
            self._enabled[name] = enabled
        if checked:
            action.setCheckable(True)
            self._checked[name] = checked
        action.triggered.connect(lambda: run())
        action.triggered.connect(self.refresh)
        self._window.addAction(action)

    def add_submenu(self, name: str, text: str, items: Items, *, enabled: Rule) -> None:
        self.submenus[name] = menu = QMenu(text, self._window)

        def fill() -> None:
            menu.clear()
            for title, run in items():
                menu.addAction(plain.menu_text(title)).triggered.connect(lambda _=False, run=run: run())

        menu.aboutToShow.connect(fill)
        self.actions[name], self._enabled[name] = menu.menuAction(), enabled

    def run(self, name: str) -> None:
        self.actions[name].trigger()

    def offer(self, name: str, text: str = "") -> tuple[str, Callable[[], object]]:
        return text or self.actions[name].text().replace("&", ""), self.actions[name].trigger

    def refresh(self) -> None:
        for name, rule in self._enabled.items():
            self.actions[name].setEnabled(bool(rule()))
        for name, rule in self._checked.items():
            self.actions[name].setChecked(bool(rule()))
        for name, text in self._texts.items():
            self.actions[name].setText(text())

    def fill(self, menu: QMenu, names: Iterable[str]) -> QMenu:
        for name in names:
            if name == SEPARATOR:
                menu.addSeparator()
            else:
                menu.addAction(self.actions[name])
        return menu
