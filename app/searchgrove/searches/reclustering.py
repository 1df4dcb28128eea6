"""Clustering a merged list into a search that keeps an earlier one's edits and stars, and telling what is new."""

from collections.abc import Sequence
from dataclasses import replace

from searchgrove.files.saved_search import SavedSearch
from searchgrove.identity import key_index, result_keys
from searchgrove.model import Result, ResultList, SourceList
from searchgrove.options import Options
from searchgrove.topics.clustering import find_topics


def clustered(
    results: ResultList, lists: Sequence[SourceList], options: Options, earlier: SavedSearch | None = None
) -> SavedSearch:
    tree = find_topics(results, options)
    search = SavedSearch(results.query, options, tuple(lists), tree, hidden=results.hidden)
    if earlier:
        search = replace(search, stars=earlier.stars, new=earlier.new, view=earlier.view, decisions=earlier.decisions)
    if earlier and earlier.edits:
        from searchgrove.topics.edits.replay import apply_edits

        search = replace(search, tree=apply_edits(tree, earlier.edits, options).tree, found=tree, edits=earlier.edits)
    return search


def new_keys(earlier: Sequence[Result], results: Sequence[Result]) -> frozenset[str]:
    """The keys of the results that are not among the earlier ones. Pass a search's `seen()`: hidden is not new."""
    keys = result_keys(results)
    index_of, index_before = key_index(results, keys), key_index(earlier)
    known = {index_of.get(key) for key in result_keys(earlier)}
    known.update(index_of.get(copy.key) for result in earlier for copy in result.copies)
    return frozenset(key for index, key in enumerate(keys) if index not in known and key not in index_before)
