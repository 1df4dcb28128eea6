from searchgrove.engines.exchange import Outcome
from searchgrove.engines.reading import Reading
from searchgrove.metasearch import cache

EMPTY = Reading(Outcome.EMPTY)


def test_only_the_newest_pages_are_kept():
    for number in range(100):
        cache.remember(number, EMPTY)
    assert [number for number in range(100) if cache.recall(number)] == list(range(50, 100))


def test_an_expired_page_is_let_go(monkeypatch):
    cache.remember("old", EMPTY)
    with monkeypatch.context() as later:
        later.setattr(cache, "LIFETIME", -1)
        cache.remember("new", EMPTY)
    assert cache.recall("old") is None
