"""A program's strings, dicts, results or DataFrame as a result list, with one result for each, in their order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from os import PathLike
from typing import Any

from searchgrove.errors import OptionError
from searchgrove.files.limits import MOST_NESTING, check_record_count, too_deep
from searchgrove.model import Result, ResultList, Source, TopicTree
from searchgrove.options import Options
from searchgrove.text.cleaning import one_line

_SOURCE = "input"
# pandas' missing values, told by name so that it need not be imported.
_MISSING_TYPES = ("NAType", "NaTType")
_WANTED = "strings, dicts, Results or a DataFrame"


def as_result_list(items: Iterable[Any], query: str, options: Options) -> ResultList:
    if not isinstance(query, str):
        raise OptionError(f"query must be text, not {query!r}")
    if isinstance(items, ResultList):
        _refuse_columns(options)
        return replace(items, query=one_line(query)) if query else items
    listed = _listed(items)
    records = {place: _record(item, place) for place, item in enumerate(listed) if not isinstance(item, Result)}
    if listed and not any(isinstance(item, Mapping) for item in listed):
        _refuse_columns(options)
    made, notes = _read(list(records.values()), options) if records else ([], ())
    for place, result in zip(records, made, strict=True):
        listed[place] = replace(result, rank=place + 1, sources=(Source(_SOURCE, place + 1),))
    if not all(one < other for one, other in pairwise([0, *(result.rank for result in listed)])):
        listed = [replace(result, rank=rank) for rank, result in enumerate(listed, 1)]
    return ResultList(one_line(query), tuple(listed), notes=notes)


def row_labels(items: object) -> Any:
    """The index of a DataFrame or Series, else None."""
    index = getattr(items, "index", None)
    return None if callable(index) else index


def _listed(items: Any) -> list[Any]:
    if isinstance(items, str | bytes | PathLike):
        raise OptionError(f"cluster() takes {_WANTED}, not one text. For a file, call cluster(load(path)).")
    if isinstance(items, TopicTree):
        return list(items.results)
    if isinstance(items, Mapping) or not isinstance(items, Iterable):
        raise OptionError(f"cluster() takes a list of {_WANTED}, not a {type(items).__name__}")
    if hasattr(items, "columns"):
        items = _rows(items)
    listed = []
    for item in items:  # counted as they come, since a generator may not end
        listed.append(item)
        check_record_count(len(listed))
    return listed


def _rows(frame: Any) -> Iterable[dict[Any, Any]]:
    names = list(frame.columns)
    if repeated := [name for name in names if names.count(name) > 1]:
        raise OptionError(f"the DataFrame has several columns named {repeated[0]!r}")
    if not names and len(frame):
        raise OptionError("the DataFrame has no columns")
    return (dict(zip(names, row, strict=True)) for row in zip(*(frame[name] for name in names), strict=True))


def _record(item: Any, place: int) -> dict[str, Any]:
    """An item as a JSON object. A missing one is an empty text."""
    value = _plain(item)
    if isinstance(value, dict):
        return value
    if value is None or isinstance(item, str):
        return {"text": value or ""}
    raise OptionError(f"cluster() takes {_WANTED}, but item {place} is of type {type(item).__name__}")


def _plain(value: Any, depth: int = 0) -> Any:
    if type(value) is str:
        return value
    if depth > MOST_NESTING:
        raise too_deep()
    if hasattr(value, "tolist"):
        # In nanoseconds numpy's dates would become plain numbers.
        value = str(value).removeprefix("NaT") if type(value).__name__ == "datetime64" else value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _plain(inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [_plain(inner, depth + 1) for inner in value]
    if value is None or type(value).__name__ in _MISSING_TYPES or value != value:
        return None
    return value if isinstance(value, int | float) else str(value).removesuffix(" 00:00:00")


def _read(objects: Sequence[dict[str, Any]], options: Options) -> tuple[list[Result], tuple[str, ...]]:
    """Read objects just as those of a JSON file are read, but keep a place for each that has no text."""
    from searchgrove.files.columns import map_columns, quoted_names
    from searchgrove.files.readers.json_records import json_records
    from searchgrove.files.results import make_results

    records = json_records([list(objects)], [], replace(options, records="."))
    mapping = map_columns(records, options)
    if mapping.ambiguity:
        raise OptionError(
            "It is not clear which columns hold the text. Name them with title_column= and snippet_columns=. "
            f"The columns are: {quoted_names(records.columns)}."
        )
    made = {result.sources[0].position: result for result in make_results(records, mapping, _SOURCE)[0]}
    return [made.get(position) or Result("") for position in range(1, len(objects) + 1)], mapping.notes


def _refuse_columns(options: Options) -> None:
    if options.title_column or options.url_column or options.snippet_columns:
        raise OptionError("these items have no columns: name a file's columns in load()")
