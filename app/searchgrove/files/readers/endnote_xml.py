"""Reading EndNote's XML. Its elements get the RIS tags that EndNote gives them, so they come back in an RIS export."""

from collections.abc import Iterator
from typing import Any

from searchgrove.bibliography.work_types import WORK_TYPES, type_named
from searchgrove.fields import tags_in
from searchgrove.files.readers.dialects import mark_organisations, mend_ris
from searchgrove.files.records import Record, Records, Skipped
from searchgrove.text.cleaning import subscript, superscript

_RIS_TAGS = {
    "authors": "AU", "secondary-authors": "A2", "tertiary-authors": "A3", "subsidiary-authors": "A4",
    "translated-authors": "TA", "auth-address": "AD", "title": "TI", "secondary-title": "T2", "tertiary-title": "T3",
    "alt-title": "J2", "short-title": "ST", "translated-title": "TT", "full-title": "JO", "abbr-1": "JA",
    "pages": "SP", "volume": "VL", "number": "IS", "issue": "IS", "num-vols": "NV", "edition": "ET", "section": "SE",
    "keywords": "KW", "year": "PY", "pub-dates": "DA", "pub-location": "CY", "publisher": "PB", "orig-pub": "OP",
    "isbn": "SN", "accession-num": "AN", "call-num": "CN", "abstract": "AB", "label": "LB", "notes": "N1",
    "research-notes": "RN", "work-type": "M3", "related-urls": "UR", "web-urls": "UR", "pdf-urls": "L1",
    "text-urls": "L2", "image-urls": "L4", "electronic-resource-num": "DO", "remote-database-name": "DB",
    "remote-database-provider": "DP", "language": "LA", "access-date": "Y2", "caption": "CA",
} | {f"custom{number}": f"C{number}" for number in range(1, 9)}  # fmt: skip
_GROUPS = frozenset(("contributors", "titles", "periodical", "dates", "urls"))
_LISTS = frozenset(("author", "keyword", "url", "date"))
# Where the record lay on its owner's computer.
_BOOKKEEPING = frozenset(("database", "source-app", "foreign-keys"))


def endnote_records(rows: list[Record | Skipped], lines: list[int], notes: list[str]) -> Records:
    mark_organisations(rows)
    return Records("EndNote XML", rows, lines, roles=tags_in("ris"), notes=notes, tag_format="ris")


def endnote_record(element: Any) -> Record:
    found: dict[str, list[str]] = {}
    for name, text in _values(element):
        if text:
            found.setdefault(_RIS_TAGS.get(name, name), []).append(text)
    record = {tag: "\n".join(texts) for tag, texts in found.items()}
    if kind := type_named(record.get("ref-type", "")):
        record["TY"] = WORK_TYPES[kind].written_in_ris
        del record["ref-type"]
    if record.get("JO") == record.get("T2"):
        record.pop("JO", None)
    mend_ris(record)
    return record


def _values(record: Any) -> Iterator[tuple[str, str]]:
    for child in record.iterchildren("*"):
        for element in child.iterchildren("*") if child.tag in _GROUPS else (child,):
            name = element.tag
            if name == "ref-type":
                yield name, element.get("name", "")
            elif len(element) and element[0].tag in _LISTS:
                yield from ((name, " ".join(_text(item).split())) for item in element.iterchildren("*"))
            elif name not in _BOOKKEEPING:
                yield name, _text(element).replace("\r", " " if name.endswith("title") else "\n").strip()


def _text(element: Any) -> str:
    text = element.text or ""
    text = "" if len(element) and text.isspace() else text
    for style in element.iterchildren("*"):
        face, part = style.get("face", ""), "".join(style.itertext())
        text += superscript(part) if "superscript" in face else subscript(part, text[-1:]) if "subs" in face else part
        text += style.tail if style.tail and not style.tail.isspace() else ""
    return str(text.replace("\n", " ") if element.tag.endswith("title") else text)
