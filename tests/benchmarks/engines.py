"""Searching, each engine's reply, and merging."""

import json
from functools import partial

import searchgrove
from benchmarks.dependability import dependability as _dependability
from benchmarks.harness import Case, user
from benchmarks.input_formats import REPLIES, reply_file
from benchmarks.inputs import QUERY, papers, web_results, written
from benchmarks.opening import opening
from benchmarks.stand_ins import serve
from searchgrove.metasearch.matching import Matcher
from searchgrove.metasearch.merging import merge
from searchgrove.model import Result, SourceList
from searchgrove.query import parse_query

# Collecting a server's handle would close its pipe, which ends it.
_servers = []


def searching():
    def options(size, seed):
        _servers.append(serve(size, seed=seed))
        return {"engines": ("mwmbl",), "engine_urls": {"mwmbl": _servers[-1].url}, "results": size}

    def command(size, seed):
        address = options(size, seed)["engine_urls"]["mwmbl"]
        return ["search", QUERY, "--engines", "mwmbl", "--engine-url", f"mwmbl={address}", "--results", size]

    def window(size, seed):
        user().search.set_options("Options", **options(size, seed))

        def ask():
            user().workspace.ask(QUERY)
            user().settle()
            assert len(user().search.shown.results) == size

        return ask

    yield Case(
        "Search", 100, "results", lambda *run: partial(searchgrove.search, QUERY, **options(*run)), command, window
    )


def replies():
    for engine in sorted(REPLIES):
        yield opening(f"Reply of {engine}", 20, "results", lambda *run, engine=engine: [reply_file(engine, *run)])


def merging():
    def pages(*run):
        return [{"title": title, "url": url, "snippet": snippet} for url, title, snippet in web_results(*run)]

    def overlapping(records):
        """Four lists; a quarter of the records are in two of them."""
        return [records[part::4] + records[(part + 1) % 4 :: 16] for part in range(4)]

    def library(make, size, seed):
        results = [
            Result(each["title"], each["url"], fields={key: each[key] for key in {"doi", "year", "authors"} & {*each}})
            for each in make(size, seed)
        ]
        lists = [SourceList(str(part), tuple(each)) for part, each in enumerate(overlapping(results))]
        return partial(merge, QUERY, lists, searchgrove.Options())

    def files(make, size, seed):
        parts = enumerate(overlapping(make(size, seed)))
        return [written(f"{make.__name__}-{size}-{seed}-{part}.json", json.dumps(each)) for part, each in parts]

    for make in (pages, papers):
        case = opening("Merge four lists of " + make.__name__, 1000, make.__name__, partial(files, make), 50)
        case.library = partial(library, make)
        yield case


def dependability():
    yield from _dependability()


def filtering():
    def library(size, seed):
        results = [Result(title, url, snippet) for url, title, snippet in web_results(size, seed)]
        return lambda: Matcher(results).matching(parse_query(f'{QUERY} -dealer -"big cat" site:org OR year:2020-'))

    yield Case("Check results against a query", 10_000, "results", library)


PARTS = (searching, replies, merging, filtering, dependability)
