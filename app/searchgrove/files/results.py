"""Making results from records."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from searchgrove.fields import EXTRA_FIELDS, LABEL
from searchgrove.files.columns import ColumnMap
from searchgrove.files.records import Record, Records, Skipped
from searchgrove.identity import DOI
from searchgrove.model import Result, Source
from searchgrove.text.cleaning import one_line, plain_text
from searchgrove.translation import tr

_PLACEHOLDERS = frozenset(("n/a", "#n/a", "na", "nan", "null", "none", "-", "[no abstract available]"))
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
# Spreadsheets regroup long numbers: 30,922,926 or 30 922 926 or 30922926.0.
_GROUPED_NUMBER = re.compile(r"\d{1,3}(?:[,. ]\d{3})+")
_NUMBER = re.compile(r"\d{1,12}(?:\.\d{1,12})?(?:[eE]\+?\d\d?)?")
_NEXT_ADDRESS = re.compile(r"(?:[;,|]? |[;|])(?=https?://)")
_SOURCE = re.compile(r"(?:^|(?<=; ))(.{1,300}?) #(\d{1,9})(?:; |$)")
_MADE_TITLE_LENGTH = 90


def make_results(records: Records, mapping: ColumnMap, source: str) -> tuple[list[Result], list[tuple[int, str]]]:
    """The results, and the index of each skipped record with the reason."""
    make = _ResultMaker(mapping, records.ours)
    results, skipped = [], []
    for index, row in enumerate(records.rows):
        if isinstance(row, Skipped):
            skipped.append((index, row.why))
        elif result := make(row, Source(source, index + 1)):
            results.append(result)
        else:
            skipped.append((index, tr("it has no title, text or address")))
    return results, skipped


def sources_text(sources: Sequence[Source]) -> str:
    """A result's sources as our tables hold them: "brave #1; arxiv #4"."""
    return "; ".join(f"{each.source} #{each.position}" for each in sources)


class _ResultMaker:
    def __init__(self, mapping: ColumnMap, ours: bool) -> None:
        self._roles = mapping.roles
        self._joins_snippets = mapping.joins_snippets
        self._ours = ours
        self._clean: Callable[[str], str] = one_line if ours else plain_text
        self._fields = [(role, self._roles[role]) for role in (*EXTRA_FIELDS, LABEL) if self._roles.get(role)]

    def __call__(self, row: Record, source: Source) -> Result | None:
        title = self._text(row, self._roles["title"])
        if self._joins_snippets:
            snippet = " ".join(filter(None, (self._text(row, [column]) for column in self._roles["snippet"])))
        else:
            snippet = self._text(row, self._roles["snippet"])
        fields = {role: text for role, columns in self._fields if (text := self._text(row, columns))}
        if self._ours:
            url = one_line(next((row[column] for column in self._roles["url"] if row.get(column)), ""))
        else:
            snippet = "" if len(snippet) < 30 and snippet.lower() in _PLACEHOLDERS else snippet
            fields = _tidy_fields(fields) if fields else fields
            url = _address(row, self._roles["url"]) or paper_address(fields)
        if not self._roles["title"]:
            title = _start_of(snippet) or url
        if not (title or snippet or url):
            return None
        if not self._ours:
            return Result(title, url, snippet, 0, (source,), fields)
        # A row that was added in a spreadsheet has no rank or sources of its own.
        listed = one_line(row.get("sources") or row.get("positions", ""))
        sources = tuple(Source(name, int(place)) for name, place in _SOURCE.findall(listed)) if "#" in listed else ()
        rank = int(_whole_number(row.get("rank", "")) or 0)
        return Result(title, url, snippet, rank, sources or (source,), fields, tuple(row.get("flags", "").split()))

    def _text(self, row: Record, columns: Sequence[str]) -> str:
        for column in columns:
            if (value := row.get(column)) and (text := self._clean(value)):
                return text
        return ""


def paper_address(fields: Record) -> str:
    if doi := fields.get("doi"):
        return "https://doi.org/" + doi.replace("#", "%23").replace("?", "%3F")
    if pmid := fields.get("pmid"):
        return f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/"
    return f"https://arxiv.org/abs/{fields['arxiv']}" if "arxiv" in fields else ""


def _address(row: Record, columns: Sequence[str]) -> str:
    """The first address in these columns. "View" or "n/a" is none: it would merge all records that had it."""
    for column in columns:
        address = one_line(row.get(column, ""))
        if ("." in address or "/" in address or ":" in address) and address.lower() not in _PLACEHOLDERS:
            if address.count("://") > 1:
                address = _NEXT_ADDRESS.split(address, maxsplit=1)[0]
            if " " not in address or "://" in address:
                return address
    return ""


def _tidy_fields(fields: dict[str, str]) -> dict[str, str]:
    if "doi" in fields:
        doi = DOI.search(fields["doi"])
        fields["doi"] = doi[0].rstrip(".,;") if doi else ""
    if "pmid" in fields:
        fields["pmid"] = _whole_number(fields["pmid"]).lstrip("0")
    if "date" in fields:
        fields["date"] = _whole_number(fields["date"]) or fields["date"].rstrip("/")
    year = fields.get("year") or fields.get("date")
    if year and not (len(year) == 4 and year.isascii() and year.isdigit() and "year" in fields):
        found = _YEAR.search(_whole_number(year) or year)
        fields["year"] = found[0] if found else ""
    if "authors" in fields:
        fields["authors"] = fields["authors"].rstrip("; ")
    return fields if all(fields.values()) else {name: value for name, value in fields.items() if value}


def _whole_number(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).strip()
    if _GROUPED_NUMBER.fullmatch(text):
        text = re.sub(r"\D", "", text)
    return str(round(float(text))) if _NUMBER.fullmatch(text) else ""


def _start_of(text: str) -> str:
    return text if len(text) <= _MADE_TITLE_LENGTH else text[:_MADE_TITLE_LENGTH].rsplit(" ", 1)[0] + " …"
