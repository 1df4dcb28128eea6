"""Searchgrove as a library: `cluster(load(path))` or `cluster(search(query))`, with options as keywords."""

from searchgrove.errors import SearchgroveError
from searchgrove.library import cluster, load, search
from searchgrove.model import Member, Result, ResultList, Source, Topic, TopicTree
from searchgrove.options import Options

__version__ = "0.1.0"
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
