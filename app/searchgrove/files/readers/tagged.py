"""Reading the formats with one tag to a line: RIS, MEDLINE, ERIC's, EndNote's and Web of Science's."""

import re
from typing import ClassVar

from searchgrove.fields import FIELDS, tags_in
from searchgrove.files.formats import FORMATS
from searchgrove.files.limits import check_record_count
from searchgrove.files.records import OUR_MARK, RawFile, Record, Records, Roles, Skipped, cut_off
from searchgrove.translation import tr

_LAST_LINE = re.compile(r"\n[ \t]*ER(?:[^\S\n]{1,3}[-–—])?[^\S\n]*(?=\n|$)")
# Files joined end to end, where the first lacks its last line break.
_JOINED = re.compile(r"\nER  - *\ufeff?(?=TY  - )")


def _list_tags(roles: Roles) -> list[str]:
    return [tag for name, tags in roles.items() if FIELDS[name].is_list for tag in tags]


class _Dialect:
    """Reads the tags that have a role, each under its own name."""

    START_TAG: ClassVar[str]
    FIRST_LINE: ClassVar[re.Pattern[str]]
    # A line's tag and its text. A line that continues the one before has no tag.
    line: re.Pattern[str]
    ROLES: ClassVar[dict[str, list[str]]]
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
    START_TAG, ROLES = "TY", tags_in("ris")
    FIRST_LINE = re.compile(r"\n[ \t\ufeff]*(?=TY[^\S\n]{1,3}[-–—]\s)")
    LISTS = frozenset((*_list_tags(ROLES), "UR", "LK", "L2"))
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
    START_TAG, ROLES = "PMID", tags_in("medline")
    FIRST_LINE = re.compile(r"\n[ \t\ufeff]*(?=PMID- )")
    LISTS = frozenset(_list_tags(ROLES))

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

    START_TAG, ROLES = "OWN", tags_in("medline") | {"url": ["LID"]}
    FIRST_LINE = re.compile(r"\n(?=OWN - ERIC)")


class _EndNote(_Dialect):
    START_TAG, ROLES = "%0", tags_in("endnote")
    FIRST_LINE = re.compile(r"\n(?=%0 )")
    LISTS = frozenset((*_list_tags(ROLES), "%U"))
    line = re.compile(r"\n(%.(?!\S)|ER(?=  -))?(.*)")

    def read(self, text: str) -> Record | Skipped:
        return super().read(f"{text}\nER  - ")


class _WebOfScience(_Dialect):
    START_TAG, ROLES = "PT", tags_in("wos")
    FIRST_LINE = re.compile(r"\n(?=PT [A-Z] *\n)")
    LISTS = frozenset(_list_tags(ROLES)) - set(ROLES["keywords"])  # keywords are one wrapped text
    line = re.compile(r"\n(\S{0,2})(.*)")


_DIALECTS = {"ris": _Ris, "medline": _Medline, "eric": _Eric, "endnote": _EndNote, "wos": _WebOfScience}


def read_tagged(file: RawFile) -> Records:
    dialect = _DIALECTS[file.format](tuple(tag.upper() for tag in file.wanted))
    text = _JOINED.sub("\nER  - \n", file.text)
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
    records = Records(FORMATS[file.format].title, [dialect.read(piece) for piece in closed], lines, roles=dialect.ROLES)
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
