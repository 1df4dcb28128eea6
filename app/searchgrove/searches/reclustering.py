"""A merged list as a search of its own."""

from collections.abc import Sequence

from searchgrove.files.saved_search import SavedSearch
from searchgrove.model import ResultList, SourceList
from searchgrove.options import Options
from searchgrove.topics.clustering import find_topics


def clustered(results: ResultList, lists: Sequence[SourceList], options: Options) -> SavedSearch:
    return SavedSearch(results.query, options, tuple(lists), find_topics(results, options), hidden=results.hidden)
