"""Searchgrove as a library: `cluster(load(path))` or `cluster(search(query))`, with options as keywords."""

from searchgrove.errors import SearchgroveError
from searchgrove.library import cluster, load, search
from searchgrove.model import Member, Result, ResultList, Source, Topic, TopicTree
from searchgrove.options import Options
from searchgrove.version import VERSION

__version__ = VERSION
__all__ = [
    "Member",
    "Options",
    "Result",
    "ResultList",
    "SearchgroveError",
    "Source",
    "Topic",
    "TopicTree",
    "cluster",
    "load",
    "search",
]
