"""The formats with one tag to a line: RIS, MEDLINE, EndNote's and Web of Science's."""

import re
from typing import ClassVar

from searchgrove.files.limits import check_record_count
from searchgrove.files.records import OUR_MARK, Record, Records, Roles, Skipped, cut_off
from searchgrove.translation import tr

_LAST_LINE = re.compile(r"\n[ \t]*ER(?:[^\S\n]{1,3}[-–—])?[^\S\n]*(?=\n|$)")
# Files joined end to end, where the first lacks its last line break.
_JOINED = re.compile(r"\nER  - *\ufeff?(?=TY  - )")


class _Dialect:
    """Reads the tags that have a role, each under its own name."""

    FORMAT: ClassVar[str]
    START_TAG: ClassVar[str]
    FIRST_LINE: ClassVar[re.Pattern[str]]
    # A line's tag and its text. A line that continues the one before has no tag.
    line: re.Pattern[str]
    ROLES: ClassVar[Roles]
    # Tags whose lines are separate items, not one wrapped text.
    LISTS: ClassVar[frozenset[str]]
    ALSO: ClassVar[tuple[str, ...]] = ()

    def __init__(self, extra_tags: tuple[str, ...]) -> None:
        self._tags = {self.START_TAG, *self.ALSO, *extra_tags, *(tag for tags in self.ROLES.values() for tag in tags)}
        # Of any other repeated tag, such as a title or year, the first counts.
        self._repeatable = {*self.LISTS, *self.ROLES["snippet"], *self.ROLES["doi"], *extra_tags} - {self.START_TAG}

    def read(self, text: str) -> Record | Skipped:
        end = _LAST_LINE.search(text)
        found: dict[str, list[str]] = {}
        lines: list[str] = []
        for tag, line in self.line.findall("\n" + text[: end and end.end()].lstrip()):
            if not tag:
                lines.append(line)
            elif tag == "ER":
                return {
                    tag: ("; " if tag in self.LISTS else " ").join(filter(None, map(str.strip, lines)))
                    for tag, lines in found.items()
                }
            elif tag not in found:
                lines = [line]
                if tag in self._tags:
                    found[tag] = lines
            else:
                lines = found[tag] if tag in self._repeatable else []
                lines.append(line)
        return cut_off()


class _Ris(_Dialect):
    FORMAT, START_TAG = "RIS", "TY"
    FIRST_LINE = re.compile(r"\n[ \t\ufeff]*(?=TY[^\S\n]{1,3}[-–—]\s)")
    ROLES: ClassVar[Roles] = {
        "title": ["TI", "T1", "CT", "BT", "TT", "ST"],
        "url": ["UR", "LK", "US", "L2"],
        "snippet": ["AB", "N2"],
        "doi": ["DO", "DI", "M3"],
        "pmid": ["PM"],
        "year": ["PY", "Y1"],
        "date": ["DA"],
        "authors": ["AU", "A1"],
        "journal": ["JF", "T2", "JO", "JA", "J2"],
        "keywords": ["KW"],
    }
    LISTS = frozenset(("AU", "A1", "KW", "UR", "LK", "L2"))
    ALSO = ("DP",)
    # A word processor makes a dash of the hyphen.
    _STRICT = re.compile(r"\n(?:(?:[^\S\n]+(?=ER))?([^ \n].)(?:  [-–—]|(?<=ER)[^\S\n]{1,3}-(?!\S)))?(.*)")
    _LOOSE = re.compile(
        r"\n(?:(?:[^\S\n]+(?=[A-Z][A-Z0-9][^\S\n]{1,3}-(?!\S)))?"
        r"([^ \n].)(?:  [-–—]|(?<=[A-Z][A-Z0-9])[^\S\n]{1,3}-(?!\S)))?(.*)"
    )

    def read(self, text: str) -> Record | Skipped:
        # Where the spacing is by the book, "UK - based" starts a line of some abstract.
        self.line = self._STRICT if "\nTI  -" in text or "\nT1  -" in text else self._LOOSE
        return super().read(text)


class _Medline(_Dialect):
    FORMAT, START_TAG = "MEDLINE", "PMID"
    FIRST_LINE = re.compile(r"\n[ \t\ufeff]*(?=PMID- )")
    ROLES: ClassVar[Roles] = {
        "title": ["TI", "BTI", "TT"],
        "snippet": ["AB", "OAB"],
        "doi": ["AID", "LID"],
        "pmid": ["PMID"],
        "date": ["DP"],
        "authors": ["FAU", "AU", "CN"],
        "journal": ["JT", "TA"],
        "keywords": ["OT", "MH"],
    }
    LISTS = frozenset(("FAU", "AU", "CN", "OT", "MH"))

    def __init__(self, extra_tags: tuple[str, ...]) -> None:
        super().__init__(extra_tags)
        # Most of a record is dates and affiliations, and passing over them halves the time.
        tags = "|".join(re.escape(tag.ljust(4)) for tag in {*self._tags, "ER"})
        self.line = re.compile(rf"\n(?=(?:{tags})- )(\S{{1,4}}) *- (.*(?:\n(?!.{{4}}- ).+)*)")

    def read(self, text: str) -> Record | Skipped:
        # A record has no closing tag, and wraps even the items of its lists.
        return super().read(text.replace("\n      ", " ") + "\nER  - ")


class _Eric(_Medline):
    """MEDLINE's layout without a PMID."""

    FORMAT, START_TAG = "ERIC", "OWN"
    FIRST_LINE = re.compile(r"\n(?=OWN - ERIC)")
    ROLES: ClassVar[Roles] = {**_Medline.ROLES, "url": ["LID"]}


class _EndNote(_Dialect):
    FORMAT, START_TAG = "EndNote", "%0"
    FIRST_LINE = re.compile(r"\n(?=%0 )")
    ROLES: ClassVar[Roles] = {
        "title": ["%T"],
        "url": ["%U"],
        "snippet": ["%X"],
        "doi": ["%R"],
        "year": ["%D"],
        "authors": ["%A"],
        "journal": ["%J", "%B"],
        "keywords": ["%K"],
    }
    LISTS = frozenset(("%A", "%K", "%U"))
    line = re.compile(r"\n(%.(?!\S)|ER(?=  -))?(.*)")

    def read(self, text: str) -> Record | Skipped:
        return super().read(f"{text}\nER  - ")


class _WebOfScience(_Dialect):
    FORMAT, START_TAG = "Web of Science", "PT"
    FIRST_LINE = re.compile(r"\n(?=PT [A-Z] *\n)")
    ROLES: ClassVar[Roles] = {
        "title": ["TI"],
        "snippet": ["AB"],
        "doi": ["DI"],
        "pmid": ["PM"],
        "year": ["PY"],
        "authors": ["AF", "AU"],
        "journal": ["SO"],
        "keywords": ["DE", "ID"],
    }
    LISTS = frozenset(("AF", "AU"))
    line = re.compile(r"\n(\S{0,2})(.*)")


_DIALECTS = {dialect.FORMAT: dialect for dialect in (_Ris, _Medline, _Eric, _EndNote, _WebOfScience)}


def tagged_records(text: str, format: str, wanted: tuple[str, ...] = ()) -> Records:
    """`wanted` are further tags that the user has named."""
    dialect = _DIALECTS[format](tuple(tag.upper() for tag in wanted))
    text = _JOINED.sub("\nER  - \n", text)
    before, *pieces = dialect.FIRST_LINE.split("\n" + text)
    check_record_count(len(pieces))
    line, lines = before.count("\n") + 1, []
    for piece in pieces:
        lines.append(line)
        line += piece.count("\n") + 1
    # Some exporters end a record only by starting the next. At the file's end, a missing ER may mean lost text.
    closed = [f"{piece}\nER  - " for piece in pieces[:-1]] + pieces[-1:]
    ends = len(_LAST_LINE.findall(text))
    unclosed = ends and pieces and text.endswith("\n") and not _LAST_LINE.search(pieces[-1])
    if unclosed or (not ends and (len(pieces) > 1 or text.endswith("\n"))):
        closed[-1] += "\nER  - "
    records = Records(format, [dialect.read(piece) for piece in closed], lines, roles=dialect.ROLES)
    if unclosed:
        records.notes.append(tr("The file is cut off: records may be missing after the last one."))
    if ends > len(pieces):
        note = tr(
            "Records without their first line ({tag}) were skipped: {count}.",
            tag=dialect.START_TAG,
            count=ends - len(pieces),
        )
        records.notes.append(note)
    sample = records.sample()
    records.ours = bool(sample) and all(record.get("DP") == OUR_MARK for record in sample)
    return records
