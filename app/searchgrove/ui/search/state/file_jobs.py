"""Reading and writing files, in a worker process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from searchgrove.model import SourceList
from searchgrove.options import Options
from searchgrove.topics.edits.kinds import Edit
from searchgrove.ui.search.state import jobs
from searchgrove.ui.search.state.arrangement import Arrangement


@dataclass(frozen=True)
class Opened:
    query: str
    name: str
    lists: tuple[SourceList, ...]
    notes: tuple[str, ...] = ()
    # The rest is for a saved search.
    options: Options | None = None
    arrangement: Arrangement | None = None
    edits: tuple[Edit, ...] = ()
    stars: frozenset[str] = frozenset()
    new: frozenset[str] = frozenset()
    view: Mapping[str, Any] = field(default_factory=dict)


def open_files(paths: Sequence[str], options: Options, mapped: Mapping[str, Options]) -> Opened | str:
    """`mapped` has the columns that the user chose for some files. A path in return needs such a choice."""
    from searchgrove.files.columns import AmbiguousColumns
    from searchgrove.files.loading import combine, read_file, read_files

    try:
        files = [] if mapped else read_files(paths, options)
    except AmbiguousColumns:
        files = []
    for path in paths[len(files) :]:
        try:
            files.append(read_file(path, mapped.get(path, options)))
        except AmbiguousColumns:
            if path in mapped:
                raise
            return path
    name = ", ".join(file.name for file in files)
    lists = jobs.packed_lists(tuple(each for file in files for each in file.lists))
    saved = files[0].saved if len(files) == 1 else None
    if saved is None:
        listing = combine(files, options)
        return Opened(listing.query, name, lists, listing.notes)
    stored = saved.view.get("titles")
    titles = tuple((key, str(title)) for key, title in stored.items()) if isinstance(stored, dict) else ()
    order = jobs.Order(saved.query, lists, jobs.for_arranging(saved.options), tuple(saved.edits), titles)
    arrangement = jobs.restore(saved, order)
    stars, new = frozenset(saved.stars), frozenset(saved.new)
    return Opened(saved.query, name, lists, (), saved.options, arrangement, order.edits, stars, new, saved.view)


def write_search(path: Path, parts: Mapping[str, Any], private: bool) -> None:
    from searchgrove.files.saved_search import SavedSearch, save_search

    save_search(path, SavedSearch(**parts), private=private)


def read_search(path: Path) -> object:
    from searchgrove.files.saved_search import open_search

    return open_search(path)
