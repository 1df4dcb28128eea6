"""A chip for each engine, with its state and its count."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import pop_up_once, tool_button
from searchgrove.ui.common.theme import icon
from searchgrove.ui.search.state.document import Search
from searchgrove.ui.search.views.flow import Flow

if TYPE_CHECKING:
    from searchgrove.metasearch.engine_run import EngineState

_MOST_FILES = 4


class EngineStrip(Flow):
    """Shows the latest query to the engines; a list that was not gathered just now has only its count."""

    browser_wanted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.chips: dict[str, QToolButton] = {}
        self._search: Search | None = None

    def show_search(self, search: Search) -> None:
        self._search = search
        earlier, self.chips = self.chips, {}
        for state in search.live[-1].states if search.live else ():
            self._show_state(self._chip(state.engine, earlier, urgent=state.needs_you), state)
        gathered = [each.batch for each in search.live]
        stored = [each for batch in search.choices.batches if batch not in gathered for each in batch.lists]
        for number, each in enumerate(stored[: len(search.titles) + _MOST_FILES]):
            chip = self._chip(f" {number}", earlier)
            chip.setText(plain.menu_text(search.titles.get(each.source, each.source), 36) + f"  {len(each.results)}")
            chip.setIcon(icon("document"))
            chip.setToolTip(plain.tooltip(each.source))
        items: list[QWidget] = list(self.chips.values())
        self.set_items(items)

    def _chip(self, name: str, earlier: dict[str, QToolButton], urgent: bool = False) -> QToolButton:
        role, chip = "urgent" if urgent else "chip", earlier.get(name)
        if chip is None or chip.property("role") != role:
            chip = tool_button("", role=role)
            chip.clicked.connect(partial(self._clicked, name))
        self.chips[name] = chip
        return chip

    @staticmethod
    def _show_state(chip: QToolButton, state: "EngineState") -> None:
        if state.needs_you:
            status, picture = tr("needs you"), "warning"
        elif state.running or state.outcome is None:
            status, picture = f"{state.count or ''}…", "waiting"
        elif state.failed:
            status = f"{state.count} · {state.outcome.label}" if state.count else state.outcome.label
            picture = "close" if state.outcome == "stopped" else "failed"
        else:
            status, picture = str(state.count), "warning" if state.remarks else "answered"
        chip.setText(f"{plain.menu_text(state.title, 30)}  {status}")
        chip.setIcon(icon(picture))
        chip.setToolTip(plain.tooltip(*dict.fromkeys((state.summary, *state.remarks))))
        chip.setAccessibleName(state.summary)

    def _clicked(self, name: str, _checked: bool = False) -> None:
        search = self._search
        if search is None:
            return
        gathering = search.live[-1] if search.live else None
        state = next((each for each in gathering.states if each.engine == name), None) if gathering else None
        if not (gathering and state):
            search.read(grouping="engine", paths=())
        elif state.needs_you:
            self.browser_wanted.emit(name)
        else:
            menu = QMenu(self)
            for line in dict.fromkeys((state.summary, *state.remarks)):
                menu.addAction(plain.menu_text(line, 140)).setEnabled(False)
            menu.addSeparator()
            if state.count:
                menu.addAction(tr("Show its results"), partial(search.read_group, "engine", state.title))
            if state.failed and not state.running:
                menu.addAction(tr("Try again"), partial(gathering.retry, name))
            menu.addAction(tr("Look at its browser"), partial(self.browser_wanted.emit, name))
            pop_up_once(menu, self.chips[name])
