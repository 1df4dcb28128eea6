"""Trying engines out: one page of one query, past the cache."""

from collections.abc import Sequence
from threading import Event

from searchgrove.engines.catalogue import Catalogue
from searchgrove.engines.definition import Definition
from searchgrove.engines.definition_files import check_definition
from searchgrove.metasearch.engine_run import EngineRun, EngineState
from searchgrove.net.exchange import Fetcher
from searchgrove.options import Options
from searchgrove.text.cleaning import one_line

# A word that general, scientific and technical engines all know.
TRIAL_QUERY = "water"
_TRIAL_RESULTS = 20


def try_engine(
    definition: Definition, query: str, options: Options, *, browser: Fetcher | None = None, stop: Event | None = None
) -> EngineState:
    """Ask one engine, whose definition need not be saved, and block until it has answered."""
    return try_engines([check_definition(definition)], query, options, browser=browser, stop=stop)[0]


def try_engines(
    definitions: Sequence[Definition],
    query: str,
    options: Options,
    *,
    browser: Fetcher | None = None,
    stop: Event | None = None,
) -> list[EngineState]:
    addresses = Catalogue().addresses_in(options)
    query = one_line(query) or TRIAL_QUERY
    runs = [
        EngineRun(each, query, options, count=_TRIAL_RESULTS, address=addresses.get(each.name, ""), browser=browser)
        for each in definitions
    ]
    try:
        for run in runs:
            run.client.fresh = run.client.insist = True
            run.start()
        for run in runs:
            while not (run.idle.wait(0.02) or (stop and stop.is_set())):
                pass
    finally:
        for run in runs:
            run.stop()
    return [run.state for run in runs]
