"""Parsing Excel and OpenDocument workbooks, after checking that they unpack within the limits."""

import io
import re
import zipfile
from datetime import datetime, time
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError

from searchgrove.files.limits import MOST_BYTES, MOST_CELLS, UnreadableFile, no_entities, too_many_cells
from searchgrove.files.tables.table import IsKnown, ParsedTable, build_table
from searchgrove.translation import tr

_ZIP = b"PK\x03\x04"
_LINKS = "hyperlink"
_CELL_COLUMN = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{1,9})\d""")
_CELL_ROW = re.compile(rb"""\sr\s*=\s*["'][A-Za-z]*(\d{1,12})""")
_SHARED_STRING = re.compile(rb"""t=["']s["'][^<>]{0,200}>\s*<(?:\w+:)?v>(\d{1,12})""")
# Rows that hold only formatting, which whole-column styles leave by the thousand.
_EMPTY_CELLS = re.compile(rb"<(?:\w+:)?(?:c|row)\s[^<>]*/>")
_OPEN_CELL = re.compile(rb"<table:(?:covered-)?table-cell")
_HAS_VALUE = re.compile(rb"[^<]*\s(?:office:|table:formula)")
_REPEATED = re.compile(rb"""[^<>]*-repeated\s*=\s*["']\+?(\d{1,20})""")


def workbook_tables(data: bytes, is_known: IsKnown, has_header: bool = True) -> dict[str, ParsedTable]:
    """Each sheet's table, by the sheet's name."""
    try:
        if data.startswith(_ZIP):
            _check_archive(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            linked = b"xl/workbook.xml" in data  # the reader knows the links of xlsx only
            sheets = [
                workbook.get_sheet_by_name(name, load_merged_cells=False, load_hyperlinks=linked)
                for name in workbook.sheet_names
            ]
            tables = {sheet.name: _table(sheet, is_known, has_header, linked) for sheet in sheets}
    except PasswordError:
        raise UnreadableFile(tr("The workbook has a password. Save a copy without one.")) from None
    except (UnreadableFile, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # the Rust reader's panics are not Exceptions
        raise UnreadableFile(tr("It is damaged, cut off or not a workbook ({cause}).", cause=error)) from None
    return tables or {"": ParsedTable([])}


def _table(sheet: CalamineSheet, is_known: IsKnown, has_header: bool, linked: bool) -> ParsedTable:
    if sheet.width * sheet.height > MOST_CELLS:
        raise too_many_cells()
    top = sheet.start[0] if sheet.start else 0
    table = build_table(enumerate(([*map(_text, row)] for row in sheet.to_python()), top + 1), is_known, has_header)
    # A list pasted from a browser has its addresses only behind the cells' text. The leftmost link wins.
    links = sorted(sheet.hyperlinks or (), key=lambda link: link.range, reverse=True) if linked else []
    targets = {link.range[0][0] + 1: link.target for link in links if link.target and link.target.startswith("http")}
    if targets and table.columns and table.column(_LINKS) is None:
        table.columns.append(_LINKS)
        for line, row in zip(table.lines, table.rows, strict=True):
            row.append(targets.get(line, ""))
    return table


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(part.file_size for part in archive.infolist())
        if size > MOST_BYTES or size + _repeated_text(archive) > MOST_BYTES:
            raise _too_large()
        cells = 0
        for part in archive.infolist():
            content = _content(archive, part)
            if b"<!ENTITY" in content:
                raise no_entities()
            if b"sheetData" in content:
                cells += _area(content)
            for sheet in re.split(rb"<table:table[\s>]", content)[1:]:
                area, length = _open_document_extent(sheet)
                cells, size = cells + area, size + length
        # The reader fills the whole rectangle, so one cell in the far corner would take all memory.
        if cells > MOST_CELLS:
            raise too_many_cells()
        if size > MOST_BYTES:
            raise _too_large()


def _too_large() -> UnreadableFile:
    return UnreadableFile(tr("It unpacks to more than {most} MB, which is the limit.", most=MOST_BYTES // 10**6))


def _open_document_extent(sheet: bytes) -> tuple[int, int]:
    """The cells that it spans and the bytes that repeats add: one row or cell can stand for millions."""
    rows = height = width = added = 0
    for row in sheet.split(b"<table:table-row")[1:]:
        times, columns = _repeats(row), 0
        rows += times
        for cell in _OPEN_CELL.split(row)[1:]:
            columns += (copies := _repeats(cell))
            if _HAS_VALUE.match(cell):
                height, width, added = rows, max(width, columns), added + len(cell) * (times * copies - 1)
    return height * width, added


def _repeats(element: bytes) -> int:
    found = _REPEATED.match(element)
    return max(int(found[1]), 1) if found else 1


def _repeated_text(archive: zipfile.ZipFile) -> int:
    """The bytes that shared strings unpack to: each cell that refers to one gets a copy."""
    parts = archive.infolist()
    strings = b"".join(_content(archive, part) for part in parts if "sharedstrings" in part.filename.lower())
    lengths = [len(each) for each in re.split(rb"<(?:\w+:)?si[\s>/]", strings)[1:]]
    sheets = (_content(archive, part) for part in parts if lengths and "sheet" in part.filename.lower())
    numbers = (int(number) for sheet in sheets for number in _SHARED_STRING.findall(sheet))
    return sum(lengths[number] for number in numbers if number < len(lengths))


def _content(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    with archive.open(part) as packed:  # stops at the stated size, and fails if that was a lie
        return packed.read(part.file_size + 1)


def _area(sheet: bytes) -> int:
    sheet = _EMPTY_CELLS.sub(b"", sheet)
    last_column = max(set(_CELL_COLUMN.findall(sheet)), key=lambda name: (len(name), name.upper()), default=b"A")
    columns = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(last_column.upper())))
    return int(columns * max(map(int, set(_CELL_ROW.findall(sheet))), default=1))


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value.date() if isinstance(value, datetime) and value.time() == time() else value)
