"""The `render` of `ese.fetching.fetch_sources`: runs a fetched page's scripts, and returns what they build.

Each page gets a process of its own, whose Chromium can resolve no host at all. Inside the window's process that cannot
be had, and preconnect hints and WebRTC open sockets that no request filter sees. Nothing here imports Qt.
"""

import multiprocessing
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection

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
_places = threading.Semaphore(2)


def render(url: str, markup: str, get: Callable[[str], tuple[str, bytes]], cancelled: Callable[[], bool]) -> str:
    """`get` supplies the scripts and data that the page asks for. Raises FetchError if nothing was built."""
    if os.environ.get("SEARCHGROVE_NO_BROWSER"):
        raise FetchError(Outcome.ERROR)
    with _places:
        if cancelled():
            raise FetchError(Outcome.STOPPED)
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_build, args=(theirs, url, markup), daemon=True)
        process.start()
        theirs.close()
        try:
            return _converse(ours, get, cancelled)
        finally:
            process.kill()
            process.join()
            ours.close()


def _converse(pipe: Connection, get: Callable[[str], tuple[str, bytes]], cancelled: Callable[[], bool]) -> str:
    """The process sends each state of the page, asks for parts, and leaves when the page is done."""
    built, parts, deadline = "", 0, time.monotonic() + SECONDS
    with suppress(EOFError, OSError):
        while time.monotonic() < deadline and not cancelled():
            if not pipe.poll(_POLL_SECONDS):
                continue
            kind, text = pipe.recv()
            if kind == "page":
                built = text
            elif kind == "part":
                part, parts = None, parts + 1
                with suppress(SearchgroveError):
                    part = get(text) if parts <= MOST_PARTS else None
                pipe.send(part)
            else:
                break
    if cancelled() or not built:
        raise FetchError(Outcome.STOPPED if cancelled() else Outcome.ERROR)
    return built


def _build(pipe: Connection, url: str, markup: str) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # Chromium is talkative
    prepare()
    # Of two flags of one name, the later holds.
    os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] += f" {_NO_NETWORK} {_ANY_ORIGIN}"
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from searchgrove.browser.building import build

    build(pipe, url, markup)
