from searchgrove.engines.replies.reply_reader import ReplyContent
from searchgrove.metasearch import cache
from searchgrove.net.exchange import Outcome

EMPTY = ReplyContent(Outcome.EMPTY)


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
