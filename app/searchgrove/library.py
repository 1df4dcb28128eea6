"""The three calls of the library. Each imports its machinery on first use, which keeps start-up short."""

from os import PathLike
from typing import Any

from searchgrove.model import ResultList, TopicTree
from searchgrove.options import Options


def load(*paths: str | PathLike[str], **options: Any) -> ResultList:
    """Read saved result lists, recognised by content, and merge them in the order given."""
    from searchgrove.files.loading import load_files

    return load_files(paths, Options(**options))


def search(query: str, **options: Any) -> ResultList:
    """Ask the engines in parallel and return their merged, ranked results."""
    from searchgrove.metasearch.searching import search_and_merge

    return search_and_merge(query, Options(**options))


def cluster(results: ResultList, **options: Any) -> TopicTree:
    """Sort a result list into labelled topics."""
    from searchgrove.topics.clustering import find_topics

    return find_topics(results, Options(**options))
