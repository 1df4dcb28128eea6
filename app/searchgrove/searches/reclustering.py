"""From a merged list to a search that can be shown and saved, carrying over an earlier one's edits and stars."""

from collections.abc import Sequence

from searchgrove.model import ResultList, SourceList
from searchgrove.options import Options
from searchgrove.searches.saved import SavedSearch
from searchgrove.topics.clustering import find_topics


def clustered(
    results: ResultList, lists: Sequence[SourceList], options: Options, earlier: SavedSearch | None = None
) -> SavedSearch:
    tree = find_topics(results, options)
    if earlier is None:
        return SavedSearch(results.query, options, tuple(lists), tree, hidden=results.hidden)
    from searchgrove.topics.edits.replay import apply_edits

    return SavedSearch(
        results.query,
        options,
        tuple(lists),
        apply_edits(tree, earlier.edits, options) if earlier.edits else tree,
        tree if earlier.edits else None,
        earlier.edits,
        earlier.stars,
        earlier.new,
        results.hidden,
        earlier.view,
    )
