"""Where each command stands in the menu bar."""

from PySide6.QtWidgets import QMenuBar

from searchgrove.translation import INTERFACE_LANGUAGES, tr
from searchgrove.ui.common.commands import SEPARATOR as LINE
from searchgrove.ui.common.commands import Commands
from searchgrove.ui.search.commands import results, topics


def fill_menu_bar(bar: QMenuBar, commands: Commands) -> None:
    files = (
        "new_tab",
        "open",
        "open_columns",
        "add_files",
        "sample",
        LINE,
        "save",
        "save_as",
        "export",
        LINE,
        "close_tab",
        "quit",
    )
    commands.fill(bar.addMenu(tr("&File")), files)
    commands.fill(bar.addMenu(tr("&Edit")), ("undo", "redo", LINE, "filter", LINE, "options"))
    view = commands.fill(
        bar.addMenu(tr("&View")),
        ("by_topic", "by_site", "by_engine", LINE, "map", "inspect", LINE, "next_pane", "next_tab", "last_tab", LINE),
    )
    commands.fill(view.addMenu(tr("T&heme")), ("theme_system", "theme_light", "theme_dark"))
    commands.fill(view.addMenu(tr("&Language")), (f"language_{code}" for code in INTERFACE_LANGUAGES))
    commands.fill(view, (LINE, "ese"))
    searching = ("query", "again", "stop", "catch_up", LINE, "back", "forward", "history", LINE)
    commands.fill(bar.addMenu(tr("&Search")), (*searching, "pick_engines", "engines", "browsers"))
    commands.fill(bar.addMenu(tr("&Topic")), (*topics.MENU, "unhide", LINE, "fewer", "more", "automatic"))
    commands.fill(bar.addMenu(tr("&Result")), results.MENU)
    commands.fill(bar.addMenu(tr("&Help")), ("shortcuts", "about"))
