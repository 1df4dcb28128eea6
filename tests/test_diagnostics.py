import ast
import logging
import threading
from pathlib import Path
from urllib.parse import quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st

import searchgrove
from searchgrove import diagnostics
from searchgrove.cli.main import COMMANDS, main
from searchgrove.diagnostics import bug_report
from searchgrove.engines.catalogue import Catalogue
from searchgrove.engines.definition import Definition
from searchgrove.engines.keys import store_key
from searchgrove.metasearch.searching import Metasearch
from searchgrove.options import Options
from support.servers import Server, always

QUERY, KEY = "rare illness", "s3cret/k+ey"
log = logging.getLogger("searchgrove.trial")


@pytest.fixture(autouse=True)
def empty_log(monkeypatch):
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    diagnostics.start_log()
    yield
    diagnostics.start_log()


class FaultyBrowser:
    def fetch(self, request, stop):
        try:
            Path("/no/such/folder/of/ana").read_text()
        except OSError:
            raise KeyError(f"{request.url} {request.headers}")  # noqa: B904


@pytest.fixture
def faulty_search():
    address = "https://clinic.example/find?q={query}&k={key}&own=written-out"
    headers = {"Authorization": "Bearer spelt-out", "X-Id": "{key}"}
    Catalogue().save(Definition(name="clinic", address=address, headers=headers, needs_key=True))
    store_key("clinic", KEY)
    search = Metasearch(QUERY, Options(engines=["clinic"]), browser=FaultyBrowser())
    search.run(must_answer=False)
    return search


def test_a_report_shows_where_a_fault_arose_and_nothing_of_the_user(faulty_search, scratch_home):
    report = bug_report()
    assert faulty_search.states()[0].detail == "Unexpected KeyError."
    for wanted in (searchgrove.__version__, "Python 3", "numpy", "FileNotFoundError", "KeyError", "in fetch_page"):
        assert wanted in report
    for private in ("illness", "s3cret", "clinic", "of/ana", "-out", str(Path(searchgrove.__file__).parent)):
        assert private not in report
    assert not [file for file in scratch_home.rglob("*") if file.is_file() and b"KeyError" in file.read_bytes()]


def test_a_personal_report_has_the_query_and_the_messages_but_no_key(faulty_search):
    report = bug_report(personal=True)
    assert all(wanted in report for wanted in (QUERY, "https://clinic.example/find", "of/ana", "Traceback"))
    assert not any(key in report for key in ("s3cret", "spelt-out", "written-out"))


@given(st.text(min_size=1), st.sampled_from([str, repr, ascii, quote_plus, lambda key: str(key.encode())]))
def test_a_key_is_hidden_however_it_is_escaped(middle, escape):
    log.warning("Refused %s", escape(diagnostics.hide_key(f"k3y{middle}y3k")))
    assert "k3y" not in diagnostics._routine[-1].full


def test_a_key_that_is_only_in_the_environment_and_a_login_are_hidden(monkeypatch):
    log.warning("Refused %s at %s", "from-the-shell", "https://ana:pa55@own.example/")
    monkeypatch.setenv("SEARCHGROVE_KEY_OWN", "from-the-shell")
    assert "Refused … at https://…@own.example/" in bug_report(personal=True)


def test_a_thread_s_fault_outlasts_any_number_of_routine_entries():
    (thread := threading.Thread(target=divmod, args=(1, 0))).start()
    thread.join()
    for number in range(1000):
        log.info("Step %d", number)
    report = bug_report()
    assert "ZeroDivisionError" in report and "Step 999" in report and "Step 0" not in report


def test_every_log_call_has_a_literal_format():
    """A report shows the format as it is."""
    formats = [
        node.args[node.func.attr == "log"]
        for file in Path(searchgrove.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call) and ast.unparse(node.func).startswith("_log.")
        if node.func.attr in ("debug", "info", "warning", "error", "exception", "log")
    ]
    assert len(formats) > 10 and all(isinstance(each, ast.Constant) for each in formats)


@pytest.mark.parametrize("command", [*COMMANDS, "engines check", "ese cluster", "ese inspect", "list.json"])
def test_every_command_takes_verbose(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--verbose", "--help"])
    out, err = capsys.readouterr()
    assert "--verbose" in out and err.startswith("Searchgrove ")


def test_verbose_prints_the_log_on_standard_error(capsys):
    with Server(always("", 500)) as server:
        command = ["search", "jaguar", "--engines", "mwmbl", "--engine-url", f"mwmbl={server.url}"]
        assert main(["--verbose", *command]) == 1
        out, err = capsys.readouterr()
        assert not out and f"HTTP 500 from {server.url}" in err and "Traceback" in err
        assert main(command) == 1
        assert "Traceback" not in capsys.readouterr().err


def test_a_command_s_fault_is_a_message_that_points_to_verbose(monkeypatch, capsys):
    monkeypatch.setattr("searchgrove.cli.engines.Catalogue", lambda: {}["lost"])
    assert main(["engines"]) == 1
    err = capsys.readouterr().err
    assert "KeyError('lost')" in err and "--verbose" in err and "Traceback" not in err
    assert main(["engines", "--verbose"]) == 1
    assert "Traceback" in capsys.readouterr().err
