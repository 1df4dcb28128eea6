"""Answers of the last few minutes, in memory only, so that changing an option does not ask the engines again."""

import time
from collections.abc import Hashable
from threading import Lock

from searchgrove.engines.replies.reply_reader import ReplyContent
from searchgrove.store.home import home

LIFETIME = 300.0
_MOST_PAGES = 50

_lock = Lock()
_contents: dict[Hashable, tuple[float, ReplyContent]] = {}


def recall(key: Hashable) -> ReplyContent | None:
    stored, content = _contents.get((home(), key), (0, None))
    return content if time.monotonic() - stored < LIFETIME else None


def remember(key: Hashable, content: ReplyContent) -> None:
    with _lock:
        _contents.pop((home(), key), None)
        _contents[home(), key] = time.monotonic(), content
        for place, (stored, _) in list(_contents.items()):  # oldest first
            if len(_contents) > _MOST_PAGES or time.monotonic() - stored > LIFETIME:
                del _contents[place]


def clear() -> None:
    with _lock:
        _contents.clear()
