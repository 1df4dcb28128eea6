"""A table's rows as records, with the habits of particular exporters."""

import re
from operator import itemgetter

from searchgrove.files.column_names import FIELD_ROLES, MAIN_ROLES, OUR_COLUMNS, is_known, name_key
from searchgrove.files.columns import MissingColumn, listed, roles_by_name
from searchgrove.files.records import Record, Records, Skipped
from searchgrove.files.tables.table import IsKnown, Table
from searchgrove.options.files import ReadOptions
from searchgrove.translation import tr

_SEARXNG_COLUMNS = {"title", "url", "content", "host", "engine", "score", "type"}
_QUERY_NAMES = ("query", "searchquery", "searchterm", "searchterms", "interogare")
_TOTALS = ("total", "totals", "grandtotal", "totalgeneral", "sum")
_UNIT = re.compile(r"\(.{1,15}\)|\[.{1,15}\]|[^\W\d]{0,3}|-")
_LIST_AS_PYTHON_PRINTS_IT = re.compile(r"\['.*'\]")


def known_names(options: ReadOptions) -> IsKnown:
    chosen = {name_key(name) for name in (options.title_column, options.url_column, *options.snippet_columns)}
    chosen = {key for key in chosen if key and not key.isdigit()}
    return (lambda name: is_known(name) or name_key(name[:200]) in chosen) if chosen else is_known


def sheet_records(tables: dict[str, Table], options: ReadOptions) -> Records:
    """From the chosen sheet, else from the first that looks like a list of results."""
    worth = {name: _worth(table) for name, table in tables.items()}
    chosen = max(tables, key=worth.__getitem__)
    if options.records:
        chosen = next((name for name in tables if name.casefold() == options.records.casefold()), "")
        if not chosen:
            names = listed([*tables])
            raise MissingColumn(
                tr('There is no sheet "{name}". The sheets are: {names}.', name=options.records, names=names)
            )
    records = table_records(tables[chosen], "workbook")
    records.choices = [chosen, *(name for name in tables if name != chosen and tables[name].rows)]
    if not options.records and (rivals := [name for name in records.choices[1:] if worth[name][1]]):
        note = tr('Only the sheet "{name}" was read, not {others}.', name=chosen, others=listed(rivals))
        records.notes.append(note)
    return records


def table_records(table: Table, format: str) -> Records:
    ours = set(OUR_COLUMNS) <= {column.lower() for column in table.columns}
    columns = [column.lower() for column in table.columns] if ours else table.columns
    numbered: list[tuple[int, Record | Skipped]] = [
        (line, dict(zip(columns, row, strict=True))) for line, row in zip(table.lines, table.rows, strict=True)
    ]
    if numbered and table.header and not ours and _is_units_row(table):
        del numbered[0]
    if table.skipped:
        numbered = sorted([*numbered, *table.skipped], key=itemgetter(0))
    if {name_key(column) for column in columns} >= _SEARXNG_COLUMNS:
        numbered = _only_results(numbered, next(column for column in columns if name_key(column) == "type"))
    if table.column("Cluster Level 1") is not None:
        numbered = _each_document_once(numbered)
    rows = [row for _, row in numbered]
    records = Records(format, rows, [line for line, _ in numbered], columns, _query(table), ours=ours)
    if ours:
        records.roles = {role: [role] for role in (*MAIN_ROLES, *FIELD_ROLES) if role in columns}
    else:
        roles = roles_by_name(columns)
        _unwrap_lists(rows, [*roles["authors"], *roles["keywords"], *roles["engines"], *roles["url"]])
        _skip_remarks(records, table)
    return records


def _is_units_row(table: Table) -> bool:
    """Units or dashes under the header, with none where the text belongs."""
    roles, cells = roles_by_name(table.columns), dict(zip(table.columns, table.rows[0], strict=True))
    has_text = any(cells[column] for role in MAIN_ROLES for column in roles[role])
    return bool(roles["title"]) and not has_text and all(map(_UNIT.fullmatch, cells.values()))


def _worth(table: Table) -> tuple[bool, bool, bool]:
    roles = roles_by_name(table.columns)
    return (
        bool(table.rows) or set(OUR_COLUMNS) <= set(table.columns),
        bool(roles["title"]),
        bool(roles["url"] or roles["snippet"] or roles["authors"]),
    )


def _query(table: Table) -> str:
    """From a line above the header, as Embase writes it, or from a column that has one value."""
    for row in table.preamble:
        if len(row) > 1 and name_key(row[0]) in _QUERY_NAMES:
            return row[1]
    column = table.column(*_QUERY_NAMES)
    values = {row[column] for row in table.rows} - {""} if column is not None else set()
    return values.pop() if len(values) == 1 else ""


def _only_results(numbered: list[tuple[int, Record | Skipped]], kind: str) -> list[tuple[int, Record | Skipped]]:
    """SearXNG adds rows for its answers and suggestions."""
    extras = ("answer", "suggestion", "correction", "infobox")
    return [(line, row) for line, row in numbered if isinstance(row, Skipped) or row[kind].lower() not in extras]


def _each_document_once(numbered: list[tuple[int, Record | Skipped]]) -> list[tuple[int, Record | Skipped]]:
    """Carrot2 repeats a document for each of its clusters."""
    first: dict[object, tuple[int, Record | Skipped]] = {}
    for line, row in numbered:
        cells = () if isinstance(row, Skipped) else row.items()
        key = tuple(value for name, value in cells if not name.lower().startswith("cluster level"))
        first.setdefault(key or line, (line, row))
    return list(first.values())


def _unwrap_lists(rows: list[Record | Skipped], columns: list[str]) -> None:
    """pandas writes a list as ['a', 'b']."""
    for column in columns:
        for row in rows:
            if isinstance(row, dict) and row[column].startswith("["):
                value = row[column]
                if value == "[]" or _LIST_AS_PYTHON_PRINTS_IT.fullmatch(value):
                    row[column] = value[2:-2].replace("', '", "; ")


def _skip_remarks(records: Records, table: Table) -> None:
    """A last row is a total or a footer if it says so, or has one cell under rows that all have several."""
    if len(table.rows) < 3 or table.lines[-1] != records.lines[-1]:
        return
    filled = [sum(map(bool, row)) for row in table.rows[-50:]]
    words = [name_key(cell) for cell in table.rows[-1] if any(map(str.isalpha, cell))]
    if (len(words) == 1 and words[0] in _TOTALS) or (filled[-1] == 1 and min(filled[:-1]) >= 3 and table.rows[-1][0]):
        records.rows[-1] = Skipped(tr("it looks like a remark below the table"))
