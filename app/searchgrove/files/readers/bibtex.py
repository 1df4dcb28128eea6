"""BibTeX and BibLaTeX."""

import logging
import re
from functools import cache, lru_cache
from typing import Any

from bibtexparser.entrypoint import parse_string
from bibtexparser.model import Entry, ParsingFailedBlock

from searchgrove.files.limits import check_record_count
from searchgrove.files.records import OUR_MARK, Record, Records, Skipped
from searchgrove.translation import tr

_ROLES = {
    "title": ["title", "booktitle"],
    "url": ["url", "link", "ee", "howpublished"],
    "snippet": ["abstract", "abstractnote", "annote", "annotation"],
    "doi": ["doi"],
    "pmid": ["pmid", "pubmed_id", "pubmed-id"],
    "arxiv": ["arxiv"],
    "year": ["year"],
    "date": ["date"],
    "authors": ["author", "authors"],
    "journal": ["journal", "journaltitle", "booktitle"],
    "keywords": ["keywords", "author_keywords", "keyword"],
}
_VERBATIM = frozenset((*_ROLES["url"], "doi", "eprint"))
_ARXIV_ID = re.compile(r"\d{4}\.\d{4,5}(?:v\d+)?")
_AND = re.compile(r"\s+and\s+")
_SYMBOLS = {"textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^", "textbraceleft": "{"}
_SYMBOLS |= {"textbraceright": "}", "textless": "<", "textgreater": ">"}
# One escaped sign, one command with its short argument, a brace, or a short formula. Exporters leave % and $ bare.
_MARKUP = re.compile(
    r"""\\([&%$#_{}])|\\(text[a-z]+)\{\}"""
    r"""|(\\(?:[`'^"~=.]|[cuvHkrdb](?![A-Za-z]))\s?(?:\{\\?\w?\}|\\?\w)"""
    r"""|\\[A-Za-z]+ ?|\\.|\$[^$\s][^$]{0,80}?\$(?!\d))"""
    r"""|[{}]|(?<=\w)~(?=\w)|---?""",
    re.DOTALL,
)

logging.getLogger("bibtexparser").addHandler(logging.NullHandler())  # failures are reported as skipped records
logging.getLogger("pylatexenc").addHandler(logging.NullHandler())


def bibtex_records(text: str, wanted: tuple[str, ...] = ()) -> Records:
    """`wanted` are further fields that the user has named."""
    check_record_count(text.count("\n@") - 1000)
    library = parse_string(text, parse_stack=[])
    abbreviations = {each.key.lower(): _unwrapped(str(each.value), {}) for each in library.strings}
    names = {"eprint", *map(str.lower, wanted), *(name for names in _ROLES.values() for name in names)}
    rows: list[Record | Skipped] = []
    lines = []
    for found in library.blocks:
        block: Any = found
        while isinstance(block, ParsingFailedBlock) and block.ignore_error_block:
            block = block.ignore_error_block  # a repeated key or field is no reason to lose the entry
        if isinstance(block, Entry):
            rows.append(_record(block, names, abbreviations))
        elif isinstance(block, ParsingFailedBlock):
            rows.append(Skipped(tr("its braces, quotation marks or commas do not match up")))
        else:
            continue
        lines.append((found.start_line or 0) + 1)
    check_record_count(len(rows))
    return Records("BibTeX", rows, lines, roles=_ROLES, ours=OUR_MARK in text[:100])


def _record(entry: Entry, names: set[str], abbreviations: dict[str, str]) -> Record:
    record: dict[str, str] = {}
    for field in entry.fields:
        name = field.key.lower()
        if name in names and name not in record:
            value = _unwrapped(field.value, abbreviations)
            if name in _VERBATIM:
                record[name] = re.sub(r"\\url|\\(?=[_%&#~])|[{}]", "", value)
            else:
                record[name] = _MARKUP.sub(_plain, _AND.sub("; ", value) if name in _ROLES["authors"] else value)
    if _ARXIV_ID.fullmatch(record.get("eprint", "")):
        record.setdefault("arxiv", record["eprint"])
    if record.get("booktitle") and not record.get("title"):
        record["title"] = record.pop("booktitle")
    return record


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
    """Piece by piece and cached, since the converter takes a millisecond for a whole field."""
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
