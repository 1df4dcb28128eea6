"""Parsing CSV and its relatives. A stray quotation mark costs one line at most."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, pairwise

from searchgrove.files.limits import MOST_BYTES, MOST_CELLS, MOST_COLUMNS, UnreadableFile, too_many_cells
from searchgrove.files.records import Skipped, cut_off
from searchgrove.files.tables.table import HEADER_ROWS, IsKnown, NumberedRow, ParsedTable, build_table, find_header
from searchgrove.files.tables.writing import formula_unescaped
from searchgrove.translation import tr

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_MAYBE_ESCAPED = re.compile(r"""'["\s]*+[=+\-@]""")
_SAMPLE_LENGTH = 300_000


def delimited_table(text: str, is_known: IsKnown, has_header: bool = True) -> ParsedTable:
    csv.field_size_limit(MOST_BYTES)
    text = text.replace("\0", "")
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
    separators = hint[1] if hint and hint[1] != '"' else _SEPARATORS
    sample = text[:_SAMPLE_LENGTH]
    if has_header:
        *_, width, _, separator = max((*_fit(sample, each, is_known), -i, each) for i, each in enumerate(separators))
    else:
        share, width, _, separator = max((*_use(sample, each), -i, each) for i, each in enumerate(separators))
        if share < 0.5 and not hint:  # a list of titles, some of which have commas
            width, separator = 1, _NO_SEPARATOR
    lines = io.StringIO(text, newline=None).readlines()
    if min(width, MOST_COLUMNS) * len(lines) > MOST_CELLS:
        raise too_many_cells()
    table = build_table(_rows(lines, separator, width), is_known, has_header)
    for row in (table.columns, *table.rows) if _MAYBE_ESCAPED.search(text) else ():
        if _MAYBE_ESCAPED.search("".join(row)):
            row[:] = map(formula_unescaped, row)
    return table


def _first_rows(sample: str, separator: str, skip_spaces: bool) -> list[list[str]]:
    reader = csv.reader(io.StringIO(sample, newline=None), delimiter=separator, skipinitialspace=skip_spaces)
    return list(islice((row for row in reader if any(map(str.strip, row))), HEADER_ROWS))


def _use(sample: str, separator: str) -> tuple[float, int]:
    """Without a header: the share of rows in which a separator parts cells, and the narrowest such row's width.

    In prose it has a space after it or digits around it, and so counts only if it parts all rows alike.
    """
    rows = _first_rows(sample, separator, skip_spaces=False)
    parted = [
        len(row)
        for row in rows
        if any(right[:1] != " " and not (left[-1:].isdigit() and right[:1].isdigit()) for left, right in pairwise(row))
    ]
    if len(widths := set(map(len, rows))) == 1 and widths != {1}:
        return max(len(parted) / len(rows), 0.5), widths.pop()
    return len(parted) / max(len(rows), 1), min(parted, default=1)


def _fit(sample: str, separator: str, is_known: IsKnown) -> tuple[int, float, int]:
    """How well a separator suits: the header's known names, the share of rows as wide as it, and that width."""
    rows = _first_rows(sample, separator, skip_spaces=True)
    if not rows:
        return 0, 0, 0
    start, known = find_header(rows, is_known)
    width = len(rows[start])
    if width == 1:  # A lone column's text may hold separators; this one suits best if it splits nothing.
        return known, -sum(len(row) > 1 for row in rows), 1
    return known, sum(len(row) == width for row in rows[start:]) / len(rows), width


def _rows(lines: list[str], separator: str, width: int) -> Iterator[NumberedRow]:
    done = wasted = 0
    ragged = False
    while done < len(lines):
        offset = done
        rest = map(lines.__getitem__, range(offset, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                first, done = done + 1, offset + reader.line_num
                if len(cells) < width and any(cells):
                    # Typed files leave out their last empty cells everywhere; a truncated one only at its end.
                    if not ragged and not lines[done - 1].endswith("\n") and done > 3:
                        yield first, cut_off()
                        continue
                    ragged = ragged or len(cells) > 2 or width <= 3
                yield first, cells
        except csv.Error:
            wasted += offset + reader.line_num - done
            if wasted > 3 * len(lines) + 1000:
                raise UnreadableFile(tr("Quotation marks are unpaired from line {line} on.", line=done + 1)) from None
            if offset + reader.line_num == len(lines) and _is_one_record(lines[done:], separator, width):
                yield done + 1, cut_off()
                return
            yield done + 1, _repaired(lines[done], separator, width)
            done += 1


def _is_one_record(lines: list[str], separator: str, width: int) -> bool:
    """Whether the file ends inside a quoted cell, with no later line that looks like a row."""
    unclosed = sum(line.count('"') for line in lines) % 2 and not lines[-1].endswith("\n")
    return bool(unclosed) and not any(line.count(separator) == width - 1 for line in lines[1:])


def _strictly(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, strict=True))
    except csv.Error:
        return []


def _repaired(line: str, separator: str, width: int) -> list[str] | Skipped:
    """The cells of a line whose quotation marks are part of its text, as in unquoted exports and typed files."""
    if separator == _NO_SEPARATOR:
        return [line]
    plain, escaped = line.split(separator), line.replace('\\"', '""')
    loose = [] if escaped.count('"') % 2 else next(csv.reader([escaped], delimiter=separator, skipinitialspace=True))
    wrapped = all(cell.strip().startswith('"') and cell.strip().endswith('"') for cell in plain if '"' in cell)
    # Inside a quoted cell, some exporters do not double them.
    edge = re.escape(separator)
    doubled = _strictly(re.sub(rf'(?<=[^{edge}])"+(?=[^{edge}\n])', '""', escaped), separator)
    for cells in (doubled, loose, plain) if wrapped else (plain, doubled, loose):
        if len(cells) >= width and not "".join(cells[width:]).strip():
            return cells
    return Skipped(tr("it has an unpaired quotation mark"))
