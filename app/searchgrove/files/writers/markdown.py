"""Writing Markdown: topics as headings, results as lists of links."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from searchgrove.fields import citation
from searchgrove.files.exporting import NOTE, flag_names
from searchgrove.files.writers.outline import heading, link, own_members, paths, summary
from searchgrove.model import Result, TopicTree
from searchgrove.text.cleaning import one_line
from searchgrove.translation import tr

# Signs that mean something anywhere, and those that start a list or a rule at the start of a line.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|#~&$]")
_BEFORE_MARKER = re.compile(r"(?=[-+=])|\d{1,4}(?=[.)] )")


def markdown(tree: TopicTree) -> bytes:
    return "\n".join(_lines(tree)).encode("utf-8", "replace")


def _lines(tree: TopicTree) -> Iterator[str]:
    yield f"# {_escaped(heading(tree))}\n\n{summary(tree)}\n"
    for path in paths(tree.topics):
        topic = path[-1]
        yield f"{'#' * min(len(path) + 1, 6)} {_escaped(topic.label)} ({len(topic.members)})\n"
        if topic.description:
            yield f"{_escaped(topic.description)}\n"
        if members := own_members(topic):
            yield "\n".join(_item(tree.results[member.result]) for member in members) + "\n"


def _item(result: Result) -> str:
    title = _escaped(result.title or result.url)
    if address := link(result):
        title = f"[{title}]({quote(address, safe='%/:?#@!$&*+,;=~', errors='replace')})"
    marks = "".join(f" **{name}**" for flag, name in flag_names().items() if flag in result.flags)
    note = f"{tr('Note')}: {result.extras[NOTE]}" if NOTE in result.extras else ""
    return "  \n  ".join([f"- {title}{marks}", *map(_escaped, filter(None, (citation(result), note, result.snippet)))])


def _escaped(text: str) -> str:
    text = _SPECIAL.sub(r"\\\g<0>", one_line(text))
    start = _BEFORE_MARKER.match(text)
    return f"{start[0]}\\{text[start.end() :]}" if start else text
