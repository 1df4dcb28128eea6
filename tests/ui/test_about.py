import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from searchgrove.ui.common.about import AboutDialog
from searchgrove.version import VERSION
from support.browsing import shown


@pytest.mark.parametrize("mode", ["search", "ese"])
def test_both_windows_show_the_version_and_the_licences(qtbot, user, mode):
    window = user.window
    if mode == "ese":
        user.run("ese")
        qtbot.addWidget(window := user.shell.ese)
    assert window.commands["about"] in window.menuBar().actions()[-1].menu().actions()
    window.commands.run("about")
    dialog = shown(qtbot, window, AboutDialog)
    assert f"Searchgrove {VERSION}" in [label.text() for label in dialog.findChildren(QLabel)]
    for name, words in (("WordNet", "2006 by Princeton University"), ("SCOWL", "by Kevin Atkinson")):
        dialog.names.setCurrentItem(dialog.names.findItems(name, Qt.MatchFlag.MatchExactly)[0])
        assert words in dialog.text.toPlainText()
    user.click("Close", dialog)
