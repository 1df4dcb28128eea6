import os
import subprocess
import sys
import time

import pytest

from searchgrove import SearchgroveError
from searchgrove.store.atomic import write_atomically

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and limits")
IMPORTS = "import os, sys; from searchgrove.store.atomic import write_atomically\n"


def failure(code, folder):
    return subprocess.run([sys.executable, "-c", IMPORTS + code], cwd=folder, capture_output=True, text=True).stderr


def test_a_kill_during_a_save_leaves_a_whole_file(tmp_path):
    code = IMPORTS + "while True:\n for c in b'ab': write_atomically('file', bytes([c]) * 3_000_000); print(flush=True)"
    for delay in (0.001, 0.004, 0.011, 0.017):
        with subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, stdout=subprocess.PIPE) as writer:
            writer.stdout.readline()
            time.sleep(delay)
            writer.kill()
        assert (tmp_path / "file").read_bytes() in (b"a" * 3_000_000, b"b" * 3_000_000)


@posix_only
def test_running_out_of_space_keeps_the_old_file(tmp_path):
    (tmp_path / "file").write_text("old")
    code = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)); write_atomically('file', 'x' * 999)"
    assert "Could not write file: File too large." in failure(code, tmp_path)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("file", "old")]


@posix_only
@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o555, 0o666), (0o777, 0o444)])
def test_what_is_read_only_stays_as_it_is(tmp_path, folder_mode, file_mode):
    (tmp_path / "file").write_text("old")
    (tmp_path / "file").chmod(file_mode)
    tmp_path.chmod(folder_mode)
    code = "os.getuid() or os.setuid(65534); write_atomically('file', 'new')"  # root may write anywhere
    assert "Could not write file: Permission denied." in failure(code, tmp_path)
    assert (tmp_path / "file").read_text() == "old"
    tmp_path.chmod(0o700)


@posix_only
def test_links_and_modes_survive(tmp_path):
    (target := tmp_path / "target").write_text("old")
    target.chmod(0o640)
    (link := tmp_path / "link").symlink_to(target)
    write_atomically(link, "nouă")
    assert (link.is_symlink(), target.read_text("utf-8"), target.stat().st_mode & 0o777) == (True, "nouă", 0o640)


def test_a_missing_folder_is_made_only_for_our_own_stores(tmp_path):
    with pytest.raises(SearchgroveError, match="Could not write"):
        write_atomically(tmp_path / "a" / "b" / "file", "text")
    write_atomically(tmp_path / "a" / "b" / "file", "text", private=True)
    assert (tmp_path / "a" / "b" / "file").read_text() == "text"
