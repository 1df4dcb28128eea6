"""Definitions from OpenSearch 1.1 descriptions."""

import re
from urllib.parse import quote

from searchgrove.engines.definition import Definition, DefinitionError
from searchgrove.engines.definition_files import check_definition
from searchgrove.engines.replies.selectors import Element, MarkupDocument, parse
from searchgrove.net.addresses import host_of
from searchgrove.net.links import absolute
from searchgrove.text.cleaning import one_line
from searchgrove.text.spelling import fold
from searchgrove.translation import tr

# A feed says where its results are, so it is preferred to a page.
_FORMATS = {
    "application/atom+xml": "xml",
    "application/rss+xml": "xml",
    "text/html": "html",
    "application/xhtml+xml": "html",
}
_PLACEHOLDERS = {
    "searchTerms": "{query}",
    "count": "{count}",
    "startIndex": "{offset}",
    "startPage": "{page}",
    "language": "{language}",
    "inputEncoding": "UTF-8",
    "outputEncoding": "UTF-8",
}
_PLACEHOLDER = re.compile(r"\{([\w:.-]+)(\??)\}")


def description_link(page: str, url: str) -> str:
    """The address of the description that a web page announces, or ""."""
    document = parse(page, "html")
    path = 'link[rel~="search"][type="application/opensearchdescription+xml"]@href'
    return absolute(document.link(document.root, path), url) if document else ""


def read_description(text: str, url: str = "") -> Definition:
    """A description as a definition. Relative templates start from `url`, where it came from."""
    document = parse(text, "xml")
    if not isinstance(document, MarkupDocument) or document.tree.tag not in ("OpenSearchDescription", "SearchPlugin"):
        raise DefinitionError(tr("This is not an OpenSearch description."))
    offered = {
        each.get("type", "").partition(";")[0].strip().lower(): each
        for each in reversed(document.find(document.root, "Url[template]"))
        if "results" in (each.get("rel") or "results").split()
    }
    kind = next((kind for kind in _FORMATS if kind in offered), None)
    if kind is None:
        raise DefinitionError(tr("The description offers no results as a web page, RSS or Atom."))
    chosen = offered[kind]
    template = _template(document, chosen, url)
    title = one_line(document.text(document.root, "ShortName")) or host_of(template)
    return check_definition(
        Definition(
            name=_name(title) or _name(host_of(template)),
            title=title,
            about=one_line(document.text(document.root, "Description")),
            format=_FORMATS[kind],
            address=_PLACEHOLDER.sub(_translate, template),
            method=chosen.get("method", "GET").upper(),
            language={"unset": "*", "*": "{language_code}"} if "{language}" in template else {},
            first_offset=_number(chosen, "indexOffset"),
            first_page=_number(chosen, "pageOffset"),
        )
    )


def _template(document: MarkupDocument, chosen: Element, url: str) -> str:
    template = absolute(chosen.get("template", ""), url).partition("#")[0]
    pairs = [
        f"{quote(each.get('name', ''))}={quote(each.get('value', ''), safe='{}?:')}"
        for each in document.find([chosen], "Param[name], Parameter[name]")
    ]
    return f"{template}{'&' if '?' in template else '?'}{'&'.join(pairs)}" if pairs else template


def _translate(found: re.Match[str]) -> str:
    # Firefox's own parameters are marked as required, but no engine depends on them.
    if found[1] not in _PLACEHOLDERS and not found[2] and not found[1].startswith("moz:"):
        raise DefinitionError(tr("There is no placeholder {mark}.", mark=found[0]))
    return _PLACEHOLDERS.get(found[1], "")


def _name(title: str) -> str:
    return "_".join(re.findall(r"[a-z0-9]+", fold(title)))[:40]


def _number(element: Element, attribute: str) -> int:
    value = element.get(attribute, "").strip()
    return int(value) if re.fullmatch(r"[0-9]{1,4}", value) else 1
