"""Reading the formats with one tag to a line. `dialects` has a row for each."""

import re

from searchgrove.fields import tags_in
from searchgrove.files.columns import roles_by_name
from searchgrove.files.formats import FORMATS
from searchgrove.files.limits import UnreadableFile, check_record_count
from searchgrove.files.readers.dialects import DIALECTS, Dialect, mark_organisations
from searchgrove.files.records import OUR_MARK, RawFile, Record, Records, Skipped, cut_off
from searchgrove.translation import tr

# Files joined end to end, where the first lacks its last line break.
_JOINED = re.compile(r"\nER  - *\ufeff?(?=TY  - )")
_BLANK_LINE = re.compile(r"\n(?=[ \t]*\n)")


def read_tagged(file: RawFile) -> Records:
    dialect = DIALECTS[file.format]
    text = "\n" + _JOINED.sub("\nER  - \n", file.text).replace("\xa0", " ").replace("\u202f", " ").replace("\ufeff", "")
    pieces, is_closed = _pieces(text, dialect)
    check_record_count(len(pieces) - 1)
    rows: list[Record | Skipped] = []
    lines, line = [], 0
    for piece in pieces:
        if record := _record(piece, dialect):
            rows.append(record)
            lines.append(line + piece.count("\n", 0, len(piece) - len(piece.lstrip())))
        line += piece.count("\n")
    if not rows:
        raise UnreadableFile(tr("No record could be read."))
    notes = []
    if record and dialect.last_line:
        # Some exporters end a record only by starting the next. At the file's end, that may mean lost text.
        if not text.endswith("\n") and (is_closed or len(rows) == 1):
            rows[-1] = cut_off()
        elif is_closed:
            notes.append(tr("The file is cut off: records may be missing after the last one."))
    ours = dialect.tags == "ris" and _take_our_mark(rows)
    if dialect.tags == "ris":
        mark_organisations(rows)
    records = Records(FORMATS[file.format].title, rows, lines, ours=ours, notes=notes, tag_format=dialect.tags)
    if dialect.tags:
        records.roles = tags_in(dialect.tags) | dict(dialect.roles)
    else:
        sources = [column for column in records.columns if column.lower() == "source"]
        records.roles = roles = roles_by_name(column for column in records.columns if column not in sources)
        roles["reference"] = sources
    return records


def _pieces(text: str, dialect: Dialect) -> tuple[list[str], bool]:
    """The text cut into records, with no line break lost, and whether it has their closing lines."""
    if not dialect.last_line:
        before, *pieces = _cut_before(dialect.first_line, text)
        return ["\n" * before.count("\n"), *pieces], False
    blocks = dialect.last_line.split(text)
    if len(blocks) == 1 and not dialect.first_line.search(text):
        return _cut_before(_BLANK_LINE, text), False
    pieces = []
    for number, block in enumerate(blocks):
        # The first line may come late in a record. Only a second one shows that a closing line is missing.
        before, *started = _cut_before(dialect.first_line, block)
        before = "\n" + before if number else before  # in place of the closing line's own break
        pieces += [before + "".join(started[:1]), *started[1:]]
    return pieces, len(blocks) > 1


def _cut_before(line_break: re.Pattern[str], text: str) -> list[str]:
    before, *pieces = line_break.split(text)
    return [before, *(f"\n{piece}" for piece in pieces)]


def _record(piece: str, dialect: Dialect) -> Record:
    """Each tag's text. The values of a repeated tag are on separate lines."""
    pattern = dialect.line
    if dialect.loose_line and "\nTI  -" not in piece and "\nT1  -" not in piece:
        pattern = dialect.loose_line
    record: dict[str, str] = {}
    repeated: dict[str, list[str]] = {}
    for tag, value in pattern.findall(piece):
        if "\n" in value:
            joint = "\n" if dialect.item_tags is None or tag in dialect.item_tags else " "
            value = joint.join(filter(None, map(str.strip, value.split("\n"))))
        else:
            value = value.strip()
        if tag not in record:
            record[tag] = value
        elif tag in repeated:
            repeated[tag].append(value)
        else:
            repeated[tag] = [record[tag], value]
    for tag, values in repeated.items():
        record[tag] = "\n".join(values)
    for tag in dialect.file_tags:
        record.pop(tag, None)
    if record and dialect.mend:
        dialect.mend(record)
    return record


def _take_our_mark(rows: list[Record | Skipped]) -> bool:
    """Whether we wrote the file: the first record has our mark as its provider, as have all that had none."""
    records = [row for row in rows if isinstance(row, dict)]
    if not records or OUR_MARK not in records[0].get("DP", "") or not all("DP" in record for record in records):
        return False
    for record in records:
        record["DP"] = record["DP"].replace(OUR_MARK, "")
    return True
