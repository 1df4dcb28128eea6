"""Results out of a parsed reply, by a definition's paths."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import quote

from searchgrove.engines.definition import Definition
from searchgrove.engines.replies.selectors import Document, JsonDocument, MarkupDocument
from searchgrove.identity import DOI
from searchgrove.model import Result
from searchgrove.net.links import destination
from searchgrove.text.cleaning import one_line, plain_text

# Closing tags and entities show markup; a lone "<div>" in a title is what the page is about.
_MARKUP = re.compile(r"</[a-z][\w:]*>|&#?\w+;")
# "Abstract", "Methods" and the like, which every paper shares.
_SECTION_HEADING = re.compile(r"<(jats:title|title|h4)>[^<]{0,40}</\1>")
_LONGEST_TEXT = 20_000
_USUAL_PATHS = {
    "html": ("", "h1, h2, h3, h4 || a[href]", "p"),
    "json": ("url || link || href", "title || name", "snippet || description || content || summary"),
    "xml": ("link[rel=alternate] || link:not([rel]) || guid || id", "title", "summary || description || content"),
}
# APIs give ids as whole addresses, and years and dates as timestamps.
_FIELD_PARTS = {
    "doi": DOI,
    "pmid": re.compile(r"[0-9]+"),
    "year": re.compile(r"[0-9]{4}"),
    "date": re.compile(r"^[0-9]{4}-[0-9]{2}-[0-9]{2}|.+"),
}
_FEED_ITEMS = "item, entry"


def items_path(definition: Definition) -> str:
    return definition.items or (_FEED_ITEMS if definition.format == "xml" else "")


def find_items(definition: Definition, document: Document) -> list[Any]:
    if isinstance(document, MarkupDocument):
        return document.items(items_path(definition), siblings=definition.siblings, skip=definition.skip)
    return document.items(definition.items)


def extract(definition: Definition, document: Document, items: list[Any], base: str) -> list[Result]:
    usual_link, usual_heading, usual_snippet = _USUAL_PATHS[definition.format]
    heading = definition.heading or (definition.link if definition.is_page and "@" not in definition.link else "")
    heading = heading or usual_heading
    link = definition.link or usual_link or f"{heading} || a[href]"
    if isinstance(document, MarkupDocument):
        document.noise = set(document.find(document.root, definition.noise))
    results = []
    for item in items:
        found = document.link(item, link)
        if found and definition.link_template:
            found = definition.link_template.replace("{link}", quote(found, errors="replace"))
        if url := destination(found, base):
            title = next(iter(document.texts(item, heading)), "")
            snippet = document.text(item, definition.snippet or usual_snippet)
            fields = {name: "; ".join(document.texts(item, path)) for name, path in definition.fields.items()}
            # An API's untitled record is still a record; on a page, an item without a title is none.
            if title or not definition.is_page:
                results.append(make_result(url, title, snippet, fields, snippet_is_markup=not definition.is_page))
    return results


def extract_embedded(definition: Definition, text: str, base: str) -> list[Result]:
    start = text.find(definition.embedded_after) if definition.embedded_after else -1
    if start < 0:
        return []
    try:
        data = json.JSONDecoder().raw_decode(text[start + len(definition.embedded_after) :].lstrip())[0]
    except (ValueError, RecursionError):
        return []
    document = JsonDocument(data)
    rows: Iterable[list[str]] = (
        [document.text(row, f"[{column}]") for column in range(3)] for row in document.items(definition.embedded)
    )
    return [
        make_result(url, title, snippet, snippet_is_markup=True)
        for link, title, snippet in rows
        if (url := destination(link, base))
    ]


def make_result(
    url: str, title: str, snippet: str, fields: Mapping[str, str] | None = None, *, snippet_is_markup: bool = False
) -> Result:
    snippet = _SECTION_HEADING.sub(" ", snippet[:_LONGEST_TEXT]) if snippet_is_markup else snippet
    # The separator is what is left of a date that was dropped as noise.
    snippet = (plain_text(snippet) if snippet_is_markup else _clean(snippet)).lstrip("·— ")
    cleaned = {name: _field(name, value) for name, value in (fields or {}).items()}
    cleaned = {name: value for name, value in cleaned.items() if value}
    return Result(_clean(title), url, snippet, fields=cleaned)


def _field(name: str, value: str) -> str:
    if name not in _FIELD_PARTS:
        return _clean(value)
    part = _FIELD_PARTS[name].search(value[:_LONGEST_TEXT])
    return one_line(part[0]) if part else ""


def _clean(text: str) -> str:
    text = text[:_LONGEST_TEXT]
    return plain_text(text) if _MARKUP.search(text) else one_line(text)
