"""Runs a fetched page's scripts and returns what they build: the `render` of `ese.fetching.shops.fetch_sources`.

Each page gets a process of its own, whose Chromium can resolve no host at all. Inside the window's process that cannot
be had, and preconnect hints and WebRTC open sockets that no request filter sees. Nothing here imports Qt.
"""

import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection

from searchgrove import diagnostics
from searchgrove.browser.startup import prepare
from searchgrove.errors import SearchgroveError
from searchgrove.net.exchange import FetchError, Outcome

SECONDS = 40
MOST_PARTS = 100
_POLL_SECONDS = 0.05
_NO_NETWORK = '--host-resolver-rules="MAP * ~NOTFOUND" --no-proxy-server --disable-gpu'
# Qt lets no served page read another origin, yet shops keep their data there. `get` alone decides what may be read.
_ANY_ORIGIN = "--disable-web-security"
# Each takes some 250 MB.
_process_slots = threading.Semaphore(2)


def render(url: str, markup: str, get: Callable[[str], tuple[str, bytes]], cancelled: Callable[[], bool]) -> str:
    """The markup that the page's scripts build. `get` supplies what they ask for. Raises FetchError if none."""
    if os.environ.get("SEARCHGROVE_NO_BROWSER"):
        raise FetchError(Outcome.ERROR)
    with _process_slots:
        if cancelled():
            raise FetchError(Outcome.STOPPED)
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_build, args=(theirs, url, markup), daemon=True)
        process.start()
        theirs.close()
        try:
            return _serve_process(ours, get, cancelled)
        finally:
            process.kill()
            process.join()
            ours.close()


def _serve_process(pipe: Connection, get: Callable[[str], tuple[str, bytes]], cancelled: Callable[[], bool]) -> str:
    """Supply the parts that the process asks for, and return the last state of the page that it sent."""
    built, parts, deadline = "", 0, time.monotonic() + SECONDS
    with suppress(EOFError, OSError):
        while time.monotonic() < deadline and not cancelled():
            if not pipe.poll(_POLL_SECONDS):
                continue
            kind, value = pipe.recv()
            if kind == "page":
                built = value
            elif kind == "log":
                diagnostics.keep(value)
            elif kind == "part":
                part, parts = None, parts + 1
                with suppress(SearchgroveError):
                    part = get(value) if parts <= MOST_PARTS else None
                pipe.send(part)
            else:
                break
    if cancelled() or not built:
        raise FetchError(Outcome.STOPPED if cancelled() else Outcome.ERROR)
    return built


def _build(pipe: Connection, url: str, markup: str) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # Chromium is talkative
    diagnostics.start_log(lambda entry: pipe.send(("log", entry)))
    sys.excepthook = diagnostics.log_uncaught  # Qt reports a slot's fault here
    prepare()
    # Of two flags of one name, the later holds.
    os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] += f" {_NO_NETWORK} {_ANY_ORIGIN}"
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    try:
        from searchgrove.browser.rendering_process import build

        build(pipe, url, markup)
    except Exception:
        diagnostics.log_uncaught(*sys.exc_info())
