"""Printing. Text from engines and files must not be able to steer the terminal."""

import re
import sys
from typing import Any

from searchgrove import diagnostics

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _CONTROL.sub("", text)


def say(text: str) -> None:
    print(printable(text))


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def be_verbose() -> None:
    """Print the versions, and from now on the log, on standard error."""
    if not diagnostics.is_echoed():
        warn(diagnostics.versions())
        diagnostics.echo_log(warn)


def say_json(value: Any) -> None:
    from searchgrove.files.writers.json_line import json_line

    say_data(json_line(value))


def say_data(data: bytes) -> None:
    """Write bytes to standard output, so that data is UTF-8 whatever the terminal's encoding."""
    sys.stdout.flush()
    rest = memoryview(data)
    while rest:  # unbuffered output takes what fits on a full disk, and fails only at the next write
        rest = rest[sys.stdout.buffer.write(rest) :]
    sys.stdout.buffer.flush()
