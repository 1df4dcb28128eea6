"""JSON, JSON Lines, and documents printed one after another."""

import json
import re
from dataclasses import dataclass
from typing import Any

from searchgrove.files.limits import UnreadableFile, check_record_count, too_deep
from searchgrove.files.records import Skipped
from searchgrove.translation import tr

# Not strict: people paste tabs and line breaks into strings.
_DECODER = json.JSONDecoder(strict=False)
_SPACE = re.compile(r"[\s\x1e]*")


@dataclass(frozen=True, slots=True)
class Documents:
    """A file's top-level values, with the line where each starts. A line that is not JSON is a `Skipped`."""

    values: list[Any]
    lines: list[int]


def parse_json(text: str) -> Documents:
    try:
        return _in_sequence(text)
    except RecursionError:
        raise too_deep() from None
    except ValueError as error:
        if by_line := _by_line(text):
            return by_line
        raise UnreadableFile(_complaint(error, text)) from None


def _in_sequence(text: str) -> Documents:
    documents = Documents([], [])
    line, counted, end = 1, 0, 0
    while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        value, end = _DECODER.raw_decode(text, start)
        line, counted = line + text.count("\n", counted, start), start
        documents.values.append(value)
        documents.lines.append(line)
        check_record_count(len(documents.values))
    return documents


def _by_line(text: str) -> Documents | None:
    """The lines as records, if at least half of them are. Indented lines are parts of one broken document."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) < 2 or 2 * sum(line.startswith("{") for _, line in lines) < len(lines) or lines[0][1][0] == "[":
        return None
    check_record_count(len(lines))
    values = [_line_value(line) for _, line in lines]
    if 2 * sum(isinstance(value, dict) for value in values) < len(values):
        return None
    return Documents(values, [number for number, _ in lines])


def _line_value(line: str) -> Any:
    try:
        return _DECODER.decode(line.strip().removesuffix(","))
    except (ValueError, RecursionError) as error:
        return Skipped(tr("it is not valid JSON ({cause})", cause=getattr(error, "msg", error)))


def _complaint(error: ValueError, text: str) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return tr("It is not valid JSON: {cause}.", cause=error)
    if error.msg.startswith("Unterminated") or len(text.rstrip()) <= error.pos or text.rstrip()[-1] not in "]}":
        return tr("The JSON is cut off at line {line}.", line=error.lineno)
    after_comma = text[: error.pos].rstrip().endswith(",") and text[error.pos : error.pos + 1] in "]}"
    cause = tr("a comma after the last item") if after_comma else error.msg
    return tr(
        "It is not valid JSON at line {line}, column {column}: {cause}.",
        line=error.lineno,
        column=error.colno,
        cause=cause,
    )
