"""The line on a terminal that says what a command is doing."""

import logging
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from searchgrove import diagnostics
from searchgrove.cli.terminal import printable

# Quicker work shows nothing.
_EVERY_SECONDS = 0.25
_log = logging.getLogger(__name__)


@contextmanager
def working(doing: str | Callable[[], str]) -> Iterator[Callable[[int, int], None]]:
    """Shows `doing`, the seconds spent, and the last (done, total) given to the function that it yields.

    The line is erased at the end, so print only afterwards. While a callable `doing` returns "", nothing is drawn.
    """
    count, began, ended = "", time.monotonic(), Event()

    def advance(done: int, total: int) -> None:
        nonlocal count
        count = f" {done:,} of {total:,}"

    def draw() -> None:
        width = 0
        with suppress(OSError):  # the terminal may be gone
            while not ended.wait(_EVERY_SECONDS):
                if text := doing() if callable(doing) else doing:
                    # A line that wraps could not be erased.
                    room = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1
                    line = printable(f"{time.monotonic() - began:3.0f} s  {text}{count}")
                    width = min(max(width, len(line)), room)
                    print(f"\r{line:{width}.{width}}", end="", file=sys.stderr, flush=True)
            if width:
                print(f"\r{' ' * width}\r", end="", file=sys.stderr, flush=True)

    if diagnostics.is_echoed() and (step := doing() if callable(doing) else doing):
        _log.info("%s", step)
    if diagnostics.is_echoed() or not (sys.stderr and sys.stderr.isatty()):
        yield advance
        return
    thread = Thread(target=draw, daemon=True)
    thread.start()
    try:
        yield advance
    finally:
        ended.set()
        thread.join()
