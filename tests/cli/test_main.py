import io
import json
import os
import signal
import subprocess
import sys
from importlib import import_module

import pytest

from searchgrove.cli.main import COMMANDS, main
from support.formats import two_subjects

COMMAND = [sys.executable, "-m", "searchgrove", "cluster"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


@pytest.fixture
def listing(tmp_path):
    (path := tmp_path / "list.json").write_text(json.dumps(two_subjects() | {"query": "țară"}))
    return path


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_explains_itself(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        import_module(f"searchgrove.cli.{command}").main(["--help"])
    assert f"searchgrove {command}" in capsys.readouterr().out


def test_a_mistyped_command_is_wrong_usage(capsys):
    assert main(["clutser", "list.json"]) == 2
    assert "neither a command nor a file" in capsys.readouterr().err


def test_clustering_json_imports_nothing_heavy(listing):
    trace = subprocess.run([sys.executable, "-X", "importtime", *COMMAND[1:], listing], capture_output=True, check=True)
    imported = {line.rpartition(b"|")[2].strip().decode() for line in trace.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"requests", "bs4", "lxml", "PySide6", "scipy", "nltk", "filelock"}


def test_an_ascii_terminal_gets_utf8_data_and_a_readable_tree(listing):
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    data = subprocess.run([*COMMAND, listing, "--format", "json"], env=environment, capture_output=True, check=True)
    assert json.loads(data.stdout)["query"] == "țară"
    assert subprocess.check_output([*COMMAND, listing], env=environment).startswith(b"?ar?: 12 results")


def test_the_picture_needs_no_screen(listing, tmp_path):
    environment = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")}
    subprocess.run([*COMMAND, listing, "--output", tmp_path / "map.png"], env=environment, check=True)
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


@posix_only
def test_a_closed_pipe_ends_quietly(listing):
    with subprocess.Popen([*COMMAND, listing], **PIPES) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix_only
@pytest.mark.parametrize("format", ["json", "tree"])
def test_output_that_does_not_fit_is_a_failure(listing, tmp_path, format):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    command = [sys.executable, "-u", "-B", *COMMAND[1:], listing, "--format", format]
    with (tmp_path / "out").open("wb") as out:
        done = subprocess.run(command, stdout=out, stderr=subprocess.PIPE, preexec_fn=limit)
    assert done.returncode == 1
    assert done.stderr.endswith(b"File too large\n")


@posix_only
def test_ctrl_c_ends_quietly():
    def restore():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore it

    with subprocess.Popen([*COMMAND, "-"], preexec_fn=restore, **PIPES) as process:
        process.stdin.write(b" " * 1_000_000)  # returns only once the command is reading
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.wait()) == (b"", 130)


def test_redirected_output_is_utf_8_on_windows(listing, monkeypatch):
    main(["cluster", str(listing)])  # so that nothing is imported while the platform is disguised
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(file := io.BytesIO(), "cp1252"))
    monkeypatch.setattr(sys, "platform", "win32")
    assert main(["cluster", str(listing)]) == 0
    assert "țară" in file.getvalue().decode()


def test_patterns_are_expanded_where_the_shell_leaves_them(tmp_path, capsys):
    (folder := tmp_path / "[2026]").mkdir()
    for name in "ba":
        (folder / f"{name}.ris").write_text(f"TY  - JOUR\nTI  - Paper {name * 9}\nER  - \n")
    assert main(["cluster", str(folder / "*.ris"), "--format", "json"]) == 0
    assert [each["sources"][0]["source"] for each in json.loads(capsys.readouterr().out)["results"]] == [
        "a.ris",
        "b.ris",
    ]
    assert main(["cluster", str(folder / "*.bib")]) == 1
    assert "*.bib" in capsys.readouterr().err


def test_a_missing_qt_is_named():
    code = "import sys; sys.modules['PySide6'] = None; from searchgrove.cli.main import main; sys.exit(main([]))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, "need Qt" in done.stderr) == (1, True)
