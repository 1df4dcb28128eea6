import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QMessageBox, QWidget

from searchgrove import Options, load
from searchgrove.files.loading import read_file
from searchgrove.files.saved_search import SavedSearch
from searchgrove.files.writers.treemap import COLOURS
from searchgrove.store.history import History
from searchgrove.store.settings import Settings
from searchgrove.ui.search.dialogs.export import ExportDialog
from searchgrove.ui.search.dialogs.history import HistoryDialog
from searchgrove.ui.search.dialogs.mapping import MappingDialog
from support.formats import awkward_tree

TREE = awkward_tree()
WAIT = {"timeout": 20_000}
SEARCH = SavedSearch(TREE.query, Options(), (), TREE)


@pytest.fixture
def parent(qtbot):
    qtbot.addWidget(widget := QWidget())
    yield widget


def choose(dialog, title):
    dialog.formats.setCurrentItem(dialog.formats.findItems(title, Qt.MatchFlag.MatchContains)[0])


def test_the_preview_follows_the_chosen_list_and_columns(qtbot, parent, tmp_path):
    lists = {"a": [{"title": "A"}], "b": [{"title": "B", "x": "First words", "y": "More words"}]}
    (path := tmp_path / "odd.json").write_text(json.dumps(lists))
    chosen = []
    dialog = MappingDialog(parent, path, Options(), chosen.append)
    qtbot.waitUntil(dialog.open_button.isEnabled, **WAIT)
    dialog.part.setCurrentIndex(1)
    dialog.part.activated.emit(1)
    qtbot.waitUntil(dialog.open_button.isEnabled, **WAIT)
    dialog.title.setCurrentIndex(dialog.title.findData("x"))
    dialog.snippets.item(2).setCheckState(Qt.CheckState.Checked)
    assert [dialog.preview.topLevelItem(0).text(column) for column in range(3)] == ["First words", "", "More words"]
    dialog.open_button.click()
    (result,) = read_file(path, *chosen).lists[0].results
    assert (result.title, result.snippet) == ("First words", "More words")


def test_ticked_topics_are_exported_and_a_failure_lets_the_user_try_again(qtbot, parent, tmp_path):
    dialog = ExportDialog(parent, SEARCH, (), Settings())
    dialog.show()
    choose(dialog, "CSV")
    dialog.topics.topLevelItem(1).setCheckState(0, Qt.CheckState.Checked)
    assert dialog.count.text() == "3 results"
    dialog.write(str(tmp_path / "nowhere" / "out.csv"))
    qtbot.waitUntil(lambda: "Could not write" in dialog.error.text(), **WAIT)
    assert dialog.isVisible()
    with qtbot.waitSignal(dialog.exported, **WAIT):
        dialog.write(str(tmp_path / "out.csv"))
    assert load(tmp_path / "out.csv").results == TREE.results[2:5]
    assert ExportDialog(parent, SEARCH, (), Settings()).format == "csv"


def test_the_picture_shows_the_tiles(qtbot, parent, tmp_path):
    dialog = ExportDialog(parent, SEARCH, (), Settings())
    choose(dialog, "PNG")
    with qtbot.waitSignal(dialog.exported, **WAIT):
        dialog.write(str(tmp_path / "map.png"))
    image = QImage(str(tmp_path / "map.png"))
    seen = {image.pixelColor(x, y).name() for x in range(0, image.width(), 50) for y in range(0, image.height(), 50)}
    assert seen >= set(COLOURS[:2])


def test_the_history_is_searched_reopened_cleared_and_switched_off(qtbot, parent):
    history = History(Settings())
    for query in ("refracție", "jaguar"):
        history.add(query)
    dialog = HistoryDialog(history, parent)
    dialog.words.setText("refractie")
    qtbot.waitUntil(lambda: dialog.list.topLevelItemCount() == 1, **WAIT)
    with qtbot.waitSignal(dialog.chosen) as chosen:
        dialog.open_button.click()
    assert chosen.args[0].query == "refracție"

    dialog = HistoryDialog(history, parent)
    dialog.clear_button.click()
    with qtbot.waitSignal(dialog.changed, **WAIT):
        dialog.findChild(QMessageBox).defaultButton().click()
    dialog.keep.click()
    assert (history.search(), History(Settings()).enabled) == ([], False)
