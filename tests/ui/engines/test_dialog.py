import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog

from searchgrove.engines.catalogue import Catalogue, built_in
from searchgrove.engines.keys import key_for
from searchgrove.options import Options
from searchgrove.ui.engines.dialog import EnginesDialog
from searchgrove.ui.engines.editor import EngineEditor
from support import servers
from support.browsing import WAIT, reply, shown
from support.servers import Server, always, engine, made_up, page


@pytest.fixture
def dialog(qtbot):
    made = EnginesDialog(None, Options())
    made.show()
    yield made
    made.done(0)


def new_engine(qtbot, dialog, **typed):
    dialog.add_menu.actions()[0].trigger()
    editor = shown(qtbot, dialog, EngineEditor)
    for name, text in typed.items():
        editor.form.lines[name].setText(text)
    return editor


def tried(qtbot, panel):
    panel.button.click()
    qtbot.waitUntil(lambda: panel.button.text() == "Test", timeout=WAIT)
    return [panel.results.item(row).data(Qt.ItemDataRole.UserRole) for row in range(panel.results.count())]


def save(qtbot, editor):
    with qtbot.waitSignal(editor.saved, timeout=WAIT):
        editor.save_button.click()


@pytest.mark.parametrize(
    ("kind", "answer", "paths"),
    [
        ("html", page("<li><a href=https://a.example/>Water</a><p>wet"), ("li", "a", "a", "p")),
        ("json", {"hits": [{"u": "https://a.example/", "t": "Water", "d": "wet"}]}, ("hits", "u", "t", "d")),
    ],
)
def test_an_engine_is_made_from_a_template_tested_and_saved(qtbot, dialog, kind, answer, paths):
    with Server(always(answer)) as server:
        typed = dict(zip(("items", "link", "heading", "snippet"), paths, strict=True))
        editor = new_engine(qtbot, dialog, title="Căutarea mea", address=f"{server.url}/?q=%s", **typed)
        editor.form.format.setCurrentIndex(editor.form.format.findData(kind))
        found = tried(qtbot, editor.trial)
    assert [(each.title, each.url, each.snippet) for each in found] == [("Water", "https://a.example/", "wet")]
    save(qtbot, editor)
    assert Catalogue().get("cautarea_mea").items == paths[0]
    assert dialog.list.currentItem().text() == "Căutarea mea (yours)"
    dialog.delete_button.click()
    reply(qtbot, dialog, "Delete")
    assert "cautarea_mea" not in {each.name for each in Catalogue().engines}


def test_a_faulty_definition_is_explained_and_kept_for_mending(qtbot, dialog):
    editor = new_engine(qtbot, dialog, title="Yahoo", address="https://a.example/?q={query}", items="li[")
    editor.save_button.click()
    assert "items" in editor.problem.text()
    editor.form.lines["items"].setText("li")
    save(qtbot, editor)
    assert Catalogue().get("yahoo") == built_in()["yahoo"], "a new engine never takes another's name"
    assert Catalogue().get("yahoo_2").items == "li"


def test_a_built_in_engine_is_mended_in_the_form_and_the_text_then_restored(qtbot, dialog):
    dialog.select("duckduckgo")
    dialog.edit_button.click()
    editor = shown(qtbot, dialog, EngineEditor)
    editor.form.lines["items"].setText("div.new")
    editor.tabs.setCurrentIndex(1)
    editor.text.setPlainText(editor.text.toPlainText().replace(".no-results", ".nothing"))
    save(qtbot, editor)
    mended = Catalogue().get("duckduckgo")
    assert (mended.items, mended.empty, mended.region) == ("div.new", ".nothing", built_in()["duckduckgo"].region)
    dialog.restore_button.click()
    reply(qtbot, dialog, "Discard")
    assert Catalogue().origin("duckduckgo") == "built-in"


def test_a_deleted_built_in_engine_comes_back_from_the_add_menu(qtbot, dialog):
    dialog.select("yahoo")
    dialog.delete_button.click()
    reply(qtbot, dialog, "Delete")
    assert "yahoo" not in dialog.list.entries()
    dialog.add_menu.actions()[-1].trigger()
    assert dialog.list.current == "yahoo"


def test_an_engine_is_made_from_a_site_s_opensearch_description(qtbot, dialog):
    description = """<?xml version="1.0"?><OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">
        <ShortName>Parts</ShortName><Url type="text/html" template="/find?q={searchTerms}"/></OpenSearchDescription>"""
    home = page('<link rel=search type="application/opensearchdescription+xml" href=/open.xml>')
    with Server(servers.in_turn(always(home), always(description))) as site:
        dialog.add_from_opensearch(site.url)
        save(qtbot, shown(qtbot, dialog, EngineEditor))
    assert Catalogue().get("parts").address == site.url + "/find?q={query}"


def test_moving_an_engine_reorders_the_profile(qtbot, dialog):
    dialog.select("duckduckgo")
    dialog.list.down.click()
    qtbot.waitUntil(lambda: Catalogue().profiles["web"][:2] == ("yahoo", "duckduckgo"))
    assert dialog.list.current == "duckduckgo"


def test_a_profile_is_made_ticked_and_deleted(qtbot, dialog):
    dialog.tabs.setCurrentIndex(1)
    dialog.profiles.new.click()
    asked = shown(qtbot, dialog, QInputDialog)
    asked.setTextValue("Mine")
    asked.accept()
    dialog.profiles.engines.entries()["arxiv"].setCheckState(Qt.CheckState.Checked)
    qtbot.waitUntil(lambda: Catalogue().profiles["Mine"] == (*Catalogue().profiles["web"], "arxiv"))
    dialog.profiles.remove.click()
    reply(qtbot, dialog, "Delete")
    assert "Mine" not in Catalogue().profiles


def test_a_key_and_a_server_reach_the_test_and_the_key_reaches_no_file(qtbot, dialog, scratch_home):
    dialog.select("mwmbl")
    with Server(engine("mwmbl", made_up(3))) as server:
        for line, text in ((dialog.details.address, server.url), (dialog.details.key, "secret-0123456789")):
            qtbot.keyClicks(line, text)
            qtbot.keyClick(line, Qt.Key.Key_Return)
        qtbot.waitUntil(dialog.details.remove_key.isEnabled, timeout=WAIT)
        assert len(tried(qtbot, dialog.details.trial)) == 3
    assert server.visits[0].headers["X-API-Key"] == "secret-0123456789"
    editor = new_engine(qtbot, dialog, title="Own", address="https://a.example/?q={query}&api_key=secret-9876543210")
    editor.save_button.click()
    with qtbot.waitSignal(editor.saved, timeout=WAIT):
        reply(qtbot, editor, "Move it to the keyring")
    assert key_for("own") == "secret-9876543210"
    assert not [file for file in scratch_home.rglob("*") if file.is_file() and b"secret" in file.read_bytes()]


def test_stop_ends_a_test_that_hangs(qtbot, dialog):
    with Server(servers.drip) as server:
        editor = new_engine(qtbot, dialog, address=server.url + "/?q={query}")
        editor.trial.button.click()
        qtbot.waitUntil(lambda: bool(server.visits), timeout=WAIT)
        editor.trial.button.click()
        qtbot.waitUntil(server.hung_up.is_set, timeout=5000)
    assert editor.trial.button.text() == "Test"
