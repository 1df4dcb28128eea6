"""Reading Carrot2's and EndNote's XML, RSS and Atom."""

import re
from collections.abc import Callable
from typing import Any

from lxml import etree

from searchgrove.fields import EXTRA_FIELDS, MAIN_FIELDS, tags_in
from searchgrove.files.limits import MOST_NESTING, UnreadableFile, check_record_count, no_entities, too_deep
from searchgrove.files.readers.endnote_xml import endnote_record, endnote_records
from searchgrove.files.readers.engine_reply import engine_reply
from searchgrove.files.records import OUR_MARK, ParsedLists, RawFile, Record, Records, Skipped, cut_off
from searchgrove.text.cleaning import superscript
from searchgrove.translation import tr

Element = Any
_PROLOGUE = re.compile(
    r"(?>(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^<>\[]*(?:\[.*?\]\s*)?>)*)", re.DOTALL | re.IGNORECASE
)
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_ROOT = re.compile(r"<(?:[\w.-]+:)?([\w.-]+)")
_DECLARATION = re.compile(r"^\s*<\?xml\s[^<>]*\?>")
_LOOSE_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos);)", re.DOTALL)
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_TOO_DEEP = etree.XPath("boolean(" + "/*" * (MOST_NESTING + 1) + ")")
_RECORD_TAGS = {"searchresult": "document", "rss": "item", "RDF": "item", "feed": "entry", "xml": "record"}
_RECORD_TAGS["records"] = "record"
_ENDNOTE = re.compile(r"<titles>|<ref-type|<records\s*(?:/>|>\s*</records>)")


def read_markup(file: RawFile) -> Records | ParsedLists:
    """The records of a feed or of Carrot2's XML, or an engine's saved page or reply."""
    root = _root_name(file.text)
    if root in ("xml", "records"):
        if not _ENDNOTE.search(file.text):
            raise _not_read(root)
        return _records(file.text, root)
    is_arxiv = root == "feed" and "arxiv" in file.text[:2000].lower()
    if (root not in _RECORD_TAGS or (is_arxiv and not file.wanted)) and (reply := engine_reply(file)):
        return reply
    if root in _RECORD_TAGS:
        return _records(file.text, root)
    if root.lower() == "html":
        raise UnreadableFile(tr("It is a web page with no list of results."))
    raise _not_read(root)


def _not_read(root: str) -> UnreadableFile:
    return UnreadableFile(
        tr("It is XML (<{root}>), but not Carrot2's, EndNote's, RSS, Atom or an engine's reply.", root=root)
    )


def _root_name(text: str) -> str:
    """The root element's local name. Entity declarations are refused here, before any parser sees them."""
    prologue = _PROLOGUE.match(text)
    assert prologue
    if "<!ENTITY" in _COMMENT.sub("", prologue[0]) or (
        text.startswith("<!DOCTYPE", prologue.end()) and "<!ENTITY" in text
    ):
        raise no_entities()
    root = _ROOT.match(text, prologue.end())
    return root[1] if root else ""


def _records(text: str, root: str) -> Records:
    tag = _RECORD_TAGS[root]
    check_record_count(text.count(f"</{tag}>"))
    text = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text, count=1)
    notes = []
    try:
        top = _parse(text)
        parents = [top, *top.iterchildren("{*}channel", "records")]
        found = [(element.sourceline, element) for parent in parents for element in parent.iterchildren(f"{{*}}{tag}")]
        # Records of another kind, or in another place, must not pass for an empty list.
        if not found and sum(1 for _ in top.iter("{*}title", "{*}Title")) > len(top.findall(".//{*}image")) + 1:
            raise _not_read(root)
        if not found and root == "RDF" and top.find("{*}channel") is None:
            raise _not_read(root)
    except etree.XMLSyntaxError as error:
        top, found = _one_by_one(text, tag)
        if top is None or not found:
            raise UnreadableFile(tr("It is not valid XML: {cause}.", cause=error.msg)) from None
        if not re.search(rf"</(?:\w+:)?{root}\s*>", text[-2000:]):
            notes.append(tr("The file is cut off: records may be missing after the last one."))
    read: Callable[[Element], Record] = {"document": _document, "record": endnote_record}.get(tag, _item)
    rows = [each if isinstance(each, Skipped) else read(each) for _, each in found]
    if tag == "record":
        return endnote_records(rows, [line for line, _ in found], notes)
    records = Records("Carrot2 XML", rows, [line for line, _ in found], notes=notes)
    if tag == "document":
        records.query = top.findtext("{*}query") or ""
        if OUR_MARK in text[:300]:
            records.columns = [column for column in records.columns if not column.startswith("document@")]
            records.ours, records.roles = True, {role: [role] for role in (*MAIN_FIELDS, *EXTRA_FIELDS)}
        return records
    records.format, records.roles = "Atom" if root == "feed" else "RSS", tags_in("feed")
    if (asked := next(top.iter("{*}Query"), None)) is not None:
        records.query = asked.get("searchTerms", "")
        _drop_error_items(records)
    return records


def _parse(text: str, recover: bool = False) -> Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, recover=recover)
    try:
        root = etree.fromstring(text.encode("utf-8", "replace"), parser)
    except etree.XMLSyntaxError as error:
        if "depth" in str(error):
            raise too_deep() from None
        raise
    if root is not None and _TOO_DEEP(root):
        raise too_deep()
    return root


def _one_by_one(text: str, tag: str) -> tuple[Element, list[tuple[int, Element | Skipped]]]:
    """Parse each record of a broken file alone, once the usual slips are mended: a bare &, a control character."""
    text = _LOOSE_AMPERSAND.sub(lambda found: found[1] or "&amp;", _FORBIDDEN.sub("", text))
    starts = [found.start() for found in re.finditer(rf"<{tag}(?=[\s>])(?![^<>]*(?:refid|/>))", text)]
    if not starts:
        return None, []
    check_record_count(len(starts))
    top = _parse(text[: starts[0]], recover=True)
    found: list[tuple[int, Element | Skipped]] = []
    line = 1 + text.count("\n", 0, starts[0])
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        piece, closed, _ = text[start:end].partition(f"</{tag}>")
        prefixes = set(re.findall(r"[<\s]([A-Za-z][\w-]{0,30}):[A-Za-z]", piece)) - {"xml", "xmlns"}
        wrapper = "".join(f' xmlns:{prefix}="urn:{prefix}"' for prefix in prefixes)
        try:
            found.append((line, _parse(f"<r{wrapper}>{piece}{closed}</r>")[0] if closed else cut_off()))
        except etree.XMLSyntaxError as error:
            cause = re.sub(r",? line \d+.*", "", error.msg)
            found.append((line, Skipped(tr("it is not valid XML ({cause})", cause=cause))))
        line += text.count("\n", start, end)
    return top, found


def _document(element: Element) -> Record:
    record = {f"document@{name}": value for name, value in element.items()}
    for child in element.iterchildren("*"):
        name = _name(child)
        if name == "field":
            values = (each.get("value") or (each.text or "").strip() for each in child.iter("{*}value"))
            record[child.get("key", name)] = "; ".join(filter(None, values))
        elif name == "sources":
            record["engines"] = "; ".join(filter(None, map(_text, child.iterchildren("*"))))
        else:
            record[name] = _text(child)
    return record


def _item(element: Element) -> Record:
    record: dict[str, str] = {}
    repeated: dict[str, list[str]] = {}
    for child in element.iterchildren("*"):
        name = _name(child)
        if name == "link" and child.get("href"):
            if child.get("rel", "alternate") == "alternate":
                record.setdefault(name, child.get("href"))
        elif name in ("author", "creator", "category", "subject"):
            repeated.setdefault(name, []).append(child.findtext("{*}name") or child.get("term") or _text(child))
        elif name in ("guid", "id"):
            if child.get("isPermaLink") != "false" and _text(child).strip().startswith("http"):
                record["permalink"] = _text(child)
        elif name == "group":  # Media RSS, as YouTube uses it
            record.setdefault("description", child.findtext("{*}description") or "")
        elif not record.get(name) or not child.prefix:
            record[name] = _text(child) or record.get(name, "")
    if record.get("permalink") == record.get("link"):
        record.pop("permalink", None)
    return record | {name: "; ".join(texts) for name, texts in repeated.items()}


def _drop_error_items(records: Records) -> None:
    """Skip the items without a link that SearXNG reports a failure with."""
    errors = [
        row for row in records.rows if isinstance(row, dict) and row.get("title") == "Error" and "link" not in row
    ]
    if errors and len(errors) == len(records.rows):
        cause = errors[0].get("description", "")
        raise UnreadableFile(tr("It holds an error message instead of results: {cause}", cause=cause))
    if errors:
        skipped = Skipped(tr("it is an error message"))
        unwanted = set(map(id, errors))
        records.rows = [skipped if id(row) in unwanted else row for row in records.rows]


def _name(element: Element) -> str:
    return str(element.tag.rpartition("}")[2])


def _text(element: Element) -> str:
    """An element's text, with that of any markup that was left unescaped."""
    if not len(element):
        return element.text or ""
    for inner in element.iter("*"):
        if _name(inner) in ("p", "div", "br", "li"):
            inner.tail = f" {inner.tail or ''}"
        elif _name(inner) == "sup" and inner.text:
            inner.text = superscript(inner.text)
    return "".join(element.itertext())
