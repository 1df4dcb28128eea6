import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from searchgrove.cli.progress import working
from support.servers import Server, stall

pty = pytest.importorskip("pty")


@contextmanager
def terminal():
    """What a program writes to, and a function that reads the screen up to some text."""
    screen, device = pty.openpty()

    def read_until(text):
        seen = b""
        while text not in seen:
            assert select.select([screen], [], [], 20)[0], seen
            seen += os.read(screen, 1000)
        return seen

    with open(screen, "rb"), open(device, "w") as stream:  # noqa: PTH123
        yield stream, read_until


def test_the_line_counts_fits_stays_text_and_is_erased(monkeypatch):
    with terminal() as (stream, read_until):
        monkeypatch.setattr(sys, "stderr", stream)
        with working("Reading \x1b[2J") as progress:
            progress(1200, 5000)
            assert b"\x1b" not in read_until(b"1,200 of 5,000")
        read_until(b"     \r")
        with working("x" * 300):
            assert max(map(len, read_until(b"x" * 70).split(b"\r"))) < 80


def test_nothing_is_drawn_off_a_terminal(capsys):
    with working("Reading"):
        time.sleep(0.4)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(("command", "shown"), [("search q", b"waiting for mwmbl"), ("engines check", b"Asking mwmbl")])
def test_a_wait_for_an_engine_shows_and_stops_at_ctrl_c(command, shown):
    with Server(stall) as server, terminal() as (stream, read_until):
        arguments = [*command.split(), "--engines", "mwmbl", "--engine-url", f"mwmbl={server.url}"]
        with subprocess.Popen(
            [sys.executable, "-m", "searchgrove", *arguments],
            stderr=stream,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's background jobs ignore it
        ) as process:
            read_until(shown)
            process.send_signal(signal.SIGINT)
            assert process.wait(5) == 130
        read_until(b"     \r")
