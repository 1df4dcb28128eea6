"""A saved search: everything needed to show it again exactly as it was, with no network."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from searchgrove.errors import SearchgroveError
from searchgrove.files.formats import FORMATS
from searchgrove.files.limits import MOST_BYTES, read_bytes
from searchgrove.files.serialisation import check_ranks, check_topics, result_to_json, tree_to_json
from searchgrove.model import Result, SourceList, TopicTree
from searchgrove.options import Options
from searchgrove.options.declaration import options_from_json
from searchgrove.store.atomic import write_atomically
from searchgrove.store.versions import DamagedFile, check_versioned, encode_versioned, from_json, parse_versioned
from searchgrove.translation import tr

if TYPE_CHECKING:
    from searchgrove.topics.edits.kinds import Edit

# Version 1 is version 2 without results' extras, and is read as such.
FORMAT, VERSION, SUFFIX = "searchgrove-search", 2, FORMATS["saved"].writes[0]


@dataclass(frozen=True)
class SavedSearch:
    query: str
    options: Options
    # What each engine or file gave, before merging.
    lists: tuple[SourceList, ...]
    # As shown, and as clustered before the edits (None if there are none).
    tree: TopicTree
    found: TopicTree | None = None
    edits: tuple["Edit", ...] = ()
    # Results by their `result_key`.
    stars: frozenset[str] = frozenset()
    new: frozenset[str] = frozenset()
    hidden: tuple[Result, ...] = ()
    # The window's own state, as JSON values.
    view: Mapping[str, Any] = field(default_factory=dict)

    def source_lists(self, name: str) -> tuple[SourceList, ...]:
        return self.lists or (SourceList(name, (*self.tree.results, *self.hidden)),)

    def seen(self) -> Iterator[Result]:
        """Every result that the search brought, shown or not."""
        yield from self.tree.results
        for each in self.source_lists(""):
            yield from each.results


class _StoredSearch(TypedDict):
    query: str
    options: dict[str, Any]
    lists: tuple[SourceList, ...]
    tree: TopicTree
    # Without "results" where they are those of `tree`.
    found: dict[str, Any] | None
    edits: dict[str, Any]
    stars: frozenset[str]
    new: frozenset[str]
    hidden: tuple[Result, ...]
    view: dict[str, Any]


def save_search(path: str | PathLike[str], search: SavedSearch, *, private: bool = False) -> None:
    write_atomically(path, search_bytes(search), private=private)


def open_search(path: str | PathLike[str]) -> SavedSearch:
    name = Path(path).name
    return search_from_json(parse_versioned(read_bytes(path), FORMAT, VERSION, name), name)


def search_bytes(search: SavedSearch) -> bytes:
    from searchgrove.topics.edits.kinds import edits_to_json

    body = {
        "query": search.query,
        "options": asdict(_shareable(search.options)),
        "lists": [{"source": each.source, "results": [*map(result_to_json, each.results)]} for each in search.lists],
        "tree": _tree_json(search.tree),
        "found": search.found and _tree_json(search.found, beside=search.tree),
        "edits": edits_to_json(search.edits),
        "stars": sorted(search.stars),
        "new": sorted(search.new),
        "hidden": [*map(result_to_json, search.hidden)],
        "view": dict(search.view),
    }
    data = encode_versioned(FORMAT, VERSION, body)
    if len(data) > MOST_BYTES:
        raise SearchgroveError(
            tr(
                "The search is over {most} MB, too large to be opened again. Export it instead.",
                most=MOST_BYTES // 10**6,
            )
        )
    return data


def search_from_json(document: Any, name: str) -> SavedSearch:
    from searchgrove.topics.edits.kinds import edits_from_json

    check_versioned(document, FORMAT, VERSION, name)
    try:
        stored = from_json({"found": None, "stars": [], "new": [], **document}, _StoredSearch)
        tree, found = stored["tree"], None
        if stored["found"]:
            found = from_json({"results": [], **stored["found"]}, TopicTree)
            found = found if "results" in stored["found"] else replace(found, results=tree.results)
        options = _shareable(options_from_json(stored["options"], Options)[0])
        parts: dict[str, Any] = {
            **stored,
            "options": options,
            "found": found,
            "edits": edits_from_json(stored["edits"]),
        }
        search = SavedSearch(**parts)
        check_ranks(chain(search.seen(), search.hidden, found.results if found else ()))
        for each in filter(None, (tree, found)):
            check_topics(each.topics, len(each.results))
        return search
    except (ValueError, SearchgroveError) as error:
        raise DamagedFile(name, str(error).rstrip(".")) from error


def _tree_json(tree: TopicTree, beside: TopicTree | None = None) -> dict[str, Any]:
    same_results = beside is not None and beside.results == tree.results
    value = tree_to_json(replace(tree, results=()) if same_results else tree) | {"notes": list(tree.notes)}
    if same_results:
        del value["results"]
    return value


def _shareable(options: Options) -> Options:
    """The options without the maker's e-mail address, folders and engine addresses. Saved searches get passed around,
    and one must not send the reader's queries and keys to an address of its own."""
    return with_own_setup(options, Options())


def with_own_setup(options: Options, own: Options) -> Options:
    """A saved search's options, with those that belong to this computer and its user taken from `own`."""
    return replace(options, contact=own.contact, engine_urls=own.engine_urls, model_folder=own.model_folder)
