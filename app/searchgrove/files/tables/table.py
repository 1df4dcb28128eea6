"""Making a table from rows as people save them: with a title above the header, or with empty rows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from searchgrove.files.column_names import name_key
from searchgrove.files.limits import MOST_CELLS, MOST_COLUMNS, UnreadableFile, check_record_count, too_many_cells
from searchgrove.files.records import Skipped
from searchgrove.translation import tr

HEADER_ROWS = 40
_FUNDING = ("fundingdetails", "fundingtext")
IsKnown = Callable[[str], bool]
# A row's cells, or why it has none, with its line from 1.
NumberedRow = tuple[int, list[str] | Skipped]


@dataclass(slots=True)
class ParsedTable:
    """A table read from a file. Rows are as long as `columns`; `skipped` holds the lines that could not be read."""

    columns: list[str]
    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    skipped: list[tuple[int, Skipped]] = field(default_factory=list)
    # The rows above the header, and the header as it was written.
    preamble: list[list[str]] = field(default_factory=list)
    header: list[str] = field(default_factory=list)
    header_line: int = 0

    def column(self, *names: str) -> int | None:
        """The index of the first of these names that the table has, in any spelling."""
        keys = [name_key(column) for column in self.columns]
        return next((keys.index(key) for key in map(name_key, names) if key in keys), None)


def find_header(rows: Sequence[Sequence[str]], is_known: IsKnown) -> tuple[int, int]:
    """The header's index among the first rows, and how many of its names are known."""
    widths = [sum(1 for cell in row if cell.strip()) for row in rows]
    best, best_score = None, (0, 0)
    for index, row in enumerate(rows):
        known = len({cell for cell in row[:MOST_COLUMNS] if is_known(cell.strip())})
        # One familiar word in a row no wider than those above it is a value.
        if (known > 1 or (known and widths[index] > max(widths[:index], default=0))) and (
            (known, widths[index] if known == 1 else 0) > best_score
        ):
            best, best_score = index, (known, widths[index] if known == 1 else 0)
    if best is None:
        return next((index for index, width in enumerate(widths) if width > 0.6 * max(widths)), 0), 0
    return best, best_score[0]


def build_table(rows: Iterable[NumberedRow], is_known: IsKnown, has_header: bool = True) -> ParsedTable:
    filled: list[tuple[int, list[str]]] = []
    table = ParsedTable([])
    for line, row in rows:
        if isinstance(row, Skipped):
            table.skipped.append((line, row))
        elif any(cells := list(map(str.strip, row))):
            filled.append((line, cells))
        check_record_count(len(filled) + len(table.skipped) - HEADER_ROWS)
    if not filled:
        return table
    filled = _transposed(filled, is_known)
    start, _ = find_header([cells for _, cells in filled[:HEADER_ROWS]], is_known)
    header_line, header = filled[start] if has_header else max(filled, key=lambda row: len(row[1]))
    if len(header) > MOST_COLUMNS:
        raise UnreadableFile(tr("There are more than {most} columns, which is the limit.", most=f"{MOST_COLUMNS:,}"))
    if has_header and not any(cell.startswith(("http://", "https://")) for cell in header):
        table.preamble = [cells for _, cells in filled[:start]]
        table.header, table.header_line, start = header, header_line, start + 1
        table.skipped = [each for each in table.skipped if each[0] > header_line]
    else:
        start = 0
    table.columns = _distinct(table.header or [""] * len(header))
    width = len(header)
    if width * len(filled) > MOST_CELLS:
        raise too_many_cells()
    funding = max((i for i, name in enumerate(table.header) if name_key(name).startswith(_FUNDING)), default=None)
    named = len(_trimmed(header))
    for line, cells in filled[start:]:
        if funding is not None and any(cells[named:]) and (len(cells) > width or header[named - 1] == "EID"):
            # Scopus gives each paragraph of a funding text a cell, whether or not the header has a name for it.
            whole = _trimmed(cells)
            end = funding + 1 + len(whole) - named
            cells = [*whole[:funding], "\n".join(filter(None, whole[funding:end])), *whole[end:]]
        if any(cells[width:]):
            why = tr("it has {cells} cells, but the table has {columns} columns", cells=len(cells), columns=width)
            table.skipped.append((line, Skipped(why)))
        elif cells != table.header:  # files joined end to end repeat it
            table.rows.append(cells if len(cells) == width else (cells + [""] * width)[:width])
            table.lines.append(line)
    check_record_count(len(table.rows))
    return table


def _trimmed(cells: list[str]) -> list[str]:
    """The cells up to the last that is filled."""
    return cells[: max((number for number, cell in enumerate(cells, 1) if cell), default=0)]


def _transposed(rows: list[tuple[int, list[str]]], is_known: IsKnown) -> list[tuple[int, list[str]]]:
    """Turn rows of one field each, as Embase can write them, into a header and one row to a record."""
    top = [cells for _, cells in rows[:HEADER_ROWS]]
    start = next((index for index, cells in enumerate(top) if cells[0].lower() == "title" and len(cells) > 1), None)
    if start is None or len({cells[0] for cells in top if is_known(cells[0])}) < 3:
        return rows
    if any(is_known(cell) for cells in top for cell in cells[1:2]):
        return rows
    records: list[tuple[int, dict[str, str]]] = []
    for line, (name, *values) in rows[start:]:
        if name == top[start][0]:
            records.append((line, {}))
        records[-1][1][name] = "; ".join(filter(None, values))
    names = list({name: 0 for _, record in records for name in record})[:100]
    turned = [(line, [record.get(name, "") for name in names]) for line, record in records]
    return [*rows[:start], (rows[start][0], names), *turned]


def _distinct(names: list[str]) -> list[str]:
    """The column names, made unique. A column without a name of its own goes by its number."""
    seen: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        name = " ".join(name.split()) or str(number)
        while name in seen:
            name = f"{name} {number}"
        seen[name] = None
    return list(seen)
