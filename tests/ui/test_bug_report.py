import logging
import sys

import pytest
from PySide6.QtWidgets import QApplication, QMessageBox

from searchgrove import diagnostics
from searchgrove.ui.common.dialogs import BugReportDialog
from searchgrove.ui.launch import _report_faults
from searchgrove.ui.runtime.background import post
from support.browsing import shown


@pytest.fixture(autouse=True)
def log():
    diagnostics.start_log()
    yield
    diagnostics.start_log()


@pytest.mark.parametrize("personal", [False, True])
@pytest.mark.parametrize("mode", ["search", "ese"])
def test_what_is_shown_is_copied_and_holds_a_query_only_by_choice(qtbot, user, mode, personal):
    logging.getLogger("searchgrove.test").info("Asked for %s", "my illness")
    window = user.window
    if mode == "ese":
        user.run("ese")
        qtbot.addWidget(window := user.shell.ese)
    assert window.commands["bug_report"] in window.menuBar().actions()[-1].menu().actions()
    window.commands.run("bug_report")
    dialog = shown(qtbot, window, BugReportDialog)
    dialog.personal.setChecked(personal)
    text = dialog.text.toPlainText()
    user.click("Copy", dialog)
    assert QApplication.clipboard().text() == text
    assert "Asked for" in text and ("my illness" in text) == personal


def test_an_uncaught_fault_leads_to_its_details_and_shows_no_key(user, monkeypatch, capsys):
    def go_wrong():
        raise KeyError(diagnostics.hide_key("s3cret-key-0123"))

    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    _report_faults(user.shell)
    post(user.shell, go_wrong)
    message = user.dialog(QMessageBox).text()
    user.click("Copy details for a bug report…", user.dialog(QMessageBox))
    dialog = user.dialog(BugReportDialog)
    dialog.personal.setChecked(True)
    for text in (message, dialog.text.toPlainText(), capsys.readouterr().err):
        assert "KeyError" in text and "s3cret" not in text
    assert "go_wrong" in dialog.text.toPlainText()
