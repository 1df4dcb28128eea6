"""A saved search: everything needed to show it again exactly as it was, with no network."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from searchgrove.errors import SearchgroveError
from searchgrove.files.formats import FORMATS
from searchgrove.files.limits import MOST_BYTES, read_bytes
from searchgrove.files.serialisation import check_ranks, check_topics, result_to_json, tree_to_json
from searchgrove.model import MergeDecision, Result, SourceList, TopicTree
from searchgrove.options import Options
from searchgrove.options.declaration import options_from_json
from searchgrove.store.atomic import write_atomically
from searchgrove.store.versions import DamagedFile, check_versioned, encode_versioned, from_json, parse_versioned
from searchgrove.translation import tr

if TYPE_CHECKING:
    from searchgrove.topics.edits.kinds import Edit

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
    # Results by key: see `identity.key_index`.
    stars: frozenset[str] = frozenset()
    new: frozenset[str] = frozenset()
    hidden: tuple[Result, ...] = ()
    # The window's own state, as JSON values.
    view: Mapping[str, Any] = field(default_factory=dict)
    # What the user has merged or kept apart.
    decisions: tuple[MergeDecision, ...] = ()

    def source_lists(self, name: str) -> tuple[SourceList, ...]:
        return self.lists or (SourceList(name, (*self.tree.results, *self.hidden)),)

    def seen(self) -> tuple[Result, ...]:
        """Every result that the search brought, shown or not."""
        return (*self.tree.results, *self.hidden)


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
    decisions: tuple[MergeDecision, ...]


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
        "hidden": [*map(_result_json, search.hidden)],
        "decisions": [asdict(each) for each in search.decisions],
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
        stored = from_json({"found": None, "stars": [], "new": [], "decisions": [], **document}, _StoredSearch)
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
        if document["version"] == 1:
            search = _from_version_1(search, stored["edits"])
        check_ranks(chain(search.seen(), *(each.results for each in search.lists), found.results if found else ()))
        for each in filter(None, (tree, found)):
            check_topics(each.topics, len(each.results))
        return search
    except (ValueError, SearchgroveError) as error:
        raise DamagedFile(name, str(error).rstrip(".")) from error


def _from_version_1(search: SavedSearch, stored_edits: Any) -> SavedSearch:
    from searchgrove.files.migration import with_keys
    from searchgrove.topics.edits.kinds import edits_from_json

    lists, count, found = search.source_lists(""), len(search.tree.results), search.found
    results, renamed = with_keys((*search.tree.results, *search.hidden), lists)
    if found:
        has_same = found.results == search.tree.results
        found = replace(found, results=results[:count] if has_same else with_keys(found.results, lists)[0])
    place = {name: renamed[key] for name in ("current", "top") if (key := str(search.view.get(name))) in renamed}
    return replace(
        search,
        tree=replace(search.tree, results=results[:count]),
        found=found,
        hidden=results[count:],
        edits=edits_from_json(stored_edits, renamed),
        stars=frozenset(renamed.get(key, key) for key in search.stars),
        new=frozenset(renamed.get(key, key) for key in search.new),
        view={**search.view, **place},
    )


def _result_json(result: Result) -> dict[str, Any]:
    """A result's documented form, with what merging found out about it."""
    merging = {
        "key": result.key,
        "aliases": result.aliases,
        "copies": [*map(_result_json, result.copies)],
        "possible_duplicates": result.possible_duplicates,
    }
    return result_to_json(result) | {name: value for name, value in merging.items() if value}


def _tree_json(tree: TopicTree, beside: TopicTree | None = None) -> dict[str, Any]:
    same_results = beside is not None and beside.results == tree.results
    value = tree_to_json(replace(tree, results=())) | {"notes": list(tree.notes)}
    if same_results:
        del value["results"]
    else:
        value["results"] = [*map(_result_json, tree.results)]
    return value


def _shareable(options: Options) -> Options:
    """The options without the maker's e-mail address, folders and engine addresses. Saved searches get passed around,
    and one must not send the reader's queries and keys to an address of its own."""
    return with_own_setup(options, Options())


def with_own_setup(options: Options, own: Options) -> Options:
    """A saved search's options, with those that belong to this computer and its user taken from `own`."""
    return replace(options, contact=own.contact, engine_urls=own.engine_urls, model_folder=own.model_folder)
