"""Reading BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from searchgrove.fields import tags_in
from searchgrove.files.limits import check_record_count
from searchgrove.files.records import OUR_MARK, RawFile, Record, Records, Skipped
from searchgrove.translation import tr

_ROLES = tags_in("bibtex")
_VERBATIM = frozenset((*_ROLES["url"], "doi", "eprint"))
_URL_MARKUP = re.compile(r"\\url|\\(?=[_%&#~])|[{}]")
_ARXIV_ID = re.compile(r"\d{4}\.\d{4,5}(?:v\d+)?")
_AND = re.compile(r"(?<=\S)\s+and\s+")
_LONGEST_ABBREVIATION = 500
_BLOCK_START = re.compile(r"\n(?=[ \t]*@\w+[ \t]*[{(])")
_ENTRY_HEAD = re.compile(r"\s*@(?!string|comment|preamble)\w+[ \t]*\{[^,=]*,", re.IGNORECASE)
_INSIDE = r"[^{}\\]++|\\[^\\]"
_BRACED = rf"\{{(?>(?:{_INSIDE}|\{{(?>(?:{_INSIDE}|\{{(?>(?:{_INSIDE})*)\}})*)\}})*)\}}"
_NAME = r"[\w-]++(?>(?:[ \xa0]\w++)*)"  # Scopus writes "funding_text 1"
# A field, or else everything that is left.
_FIELD = re.compile(rf'\s*+({_NAME})\s*+=\s*+({_BRACED}|"[^"{{}}\\]*+"|\w++)\s*+(?:,|(?=\}}))|(.+)', re.DOTALL)
# Without it, the next field would be read as more of this one's text.
_MISSING_COMMA = re.compile(r'(?<=[}"])(?=[ \t]*\n\s*\w+\s*=\s*[{"])')
Fields = list[tuple[str, str]]
_SYMBOLS = {"textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^", "textbraceleft": "{"}
_SYMBOLS |= {"textbraceright": "}", "textless": "<", "textgreater": ">"}
# One escaped sign, one command with its short argument, a brace, or a short formula. Exporters leave % and $ bare.
_MARKUP = re.compile(
    r"(?=[\\${}~-])(?:"
    r"""\\([&%$#_{}])|\\(text[a-z]+)\{\}"""
    r"""|(\\(?:[`'^"~=.]|[cuvHkrdb](?![A-Za-z]))\s?(?:\{\\?\w?\}|\\?\w)"""
    r"""|\\[A-Za-z]+ ?|\\.|\$[^$\s][^$]{0,80}?\$(?!\d))"""
    r"""|[{}]|(?<=\w)~(?=\w)|---?)""",
    re.DOTALL,
)

logging.getLogger("bibtexparser").addHandler(logging.NullHandler())  # failures are reported as skipped records
logging.getLogger("pylatexenc").addHandler(logging.NullHandler())


def read_bibtex(file: RawFile) -> Records:
    text = file.text
    check_record_count(text.count("\n@") - 1000)
    names = {"eprint", *map(str.lower, file.wanted), *(name for names in _ROLES.values() for name in names)}
    abbreviations: dict[str, str] = {}
    rows: list[Record | Skipped] = []
    lines, line = [], 1
    for block in _BLOCK_START.split(text):
        regular = regular_fields(block)
        for fields in parsed_fields(block, abbreviations) if regular is None else [regular]:
            rows.append(fields if isinstance(fields, Skipped) else _record(fields, names, abbreviations))
            lines.append(line)
        line += block.count("\n") + 1
        check_record_count(len(rows))
    return Records("BibTeX", rows, lines, roles=_ROLES, ours=OUR_MARK in text[:100])


def regular_fields(block: str) -> Fields | None:
    """The fields of an entry as exporters write it, else None. Several times faster than bibtexparser."""
    head = _ENTRY_HEAD.match(block)
    found = _FIELD.findall(block, head.end()) if head else []
    return [(name, value) for name, value, _ in found[:-1]] if found and found[-1][2].strip() == "}" else None


def parsed_fields(block: str, abbreviations: dict[str, str]) -> Iterator[Fields | Skipped]:
    """Each entry in the text. Its @string definitions go into `abbreviations`."""
    if "@" not in block:
        return
    from bibtexparser.entrypoint import parse_string
    from bibtexparser.model import Entry, ParsingFailedBlock, String

    for found in parse_string(_MISSING_COMMA.sub(",", block), parse_stack=[]).blocks:
        while isinstance(found, ParsingFailedBlock) and found.ignore_error_block:
            found = found.ignore_error_block  # a repeated key or field is no reason to lose the entry
        if isinstance(found, Entry):
            # A remark on the line before a field arrives as part of its name.
            yield [(field.key.rpartition("\n")[2].strip(), field.value) for field in found.fields]
        elif isinstance(found, String):
            abbreviations[found.key.lower()] = _unwrapped(found.value, abbreviations)[:_LONGEST_ABBREVIATION]
        elif isinstance(found, ParsingFailedBlock):
            yield Skipped(tr("its braces, quotation marks or commas do not match up"))


def _record(fields: Fields, names: set[str], abbreviations: dict[str, str]) -> Record:
    record: dict[str, str] = {}
    for name, written in fields:
        name = name.lower()
        if name in names and name not in record:
            value = _unwrapped(written, abbreviations)
            if name in _ROLES["authors"]:
                value = _separate_authors(value)
            if "\\" in value or "{" in value or "--" in value or "~" in value or "$" in value:
                value = _URL_MARKUP.sub("", value) if name in _VERBATIM else _MARKUP.sub(_plain, value)
            record[name] = value
    if _ARXIV_ID.fullmatch(record.get("eprint", "")):
        record.setdefault("arxiv", record["eprint"])
    if record.get("booktitle") and not record.get("title"):
        record["title"] = record.pop("booktitle")
    return record


def _separate_authors(value: str) -> str:
    """Put "; " between authors. An "and" inside braces is part of one name."""
    first, *others = _AND.split(value)
    parts, depth = [first], 0
    for name in others:
        depth += parts[-1].count("{") - parts[-1].count("}")
        parts += [" and " if depth > 0 else "; ", name]
    return "".join(parts)


def _unwrapped(value: str, abbreviations: dict[str, str]) -> str:
    if value[:1] + value[-1:] in ("{}", '""') and '" # ' not in value:
        return value[1:-1]
    return "".join(abbreviations.get(part.strip().lower(), part.strip().strip('"')) for part in value.split(" # "))


def _plain(found: re.Match[str]) -> str:
    if found[1]:
        return found[1]
    if found[2] in _SYMBOLS:
        return _SYMBOLS[found[2]]
    if found[2] or found[3]:
        return _from_latex(found[0])
    return {"~": " ", "--": "–", "---": "—"}.get(found[0], "")


@lru_cache(maxsize=4096)
def _from_latex(piece: str) -> str:
    """A piece of LaTeX as text. Pieces are cached, since the converter takes a millisecond for a whole field."""
    if piece.startswith("$") and " " in piece and not re.search(r"[\\^_=]", piece):
        return piece  # prices, not a formula
    try:
        return str(_converter().latex_to_text(piece))
    except Exception:  # it raises all kinds for a command without its arguments
        return ""


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()
