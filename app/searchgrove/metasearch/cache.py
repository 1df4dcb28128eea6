"""Answers of the last few minutes, in memory only, so that changing an option does not ask the engines again."""

import time
from collections.abc import Hashable
from threading import Lock

from searchgrove.engines.replies.reply_reader import ReplyContent
from searchgrove.store.home import home

LIFETIME = 300.0
_MOST_PAGES = 50

_lock = Lock()
_readings: dict[Hashable, tuple[float, ReplyContent]] = {}


def recall(key: Hashable) -> ReplyContent | None:
    stored, reading = _readings.get((home(), key), (0, None))
    return reading if time.monotonic() - stored < LIFETIME else None


def remember(key: Hashable, reading: ReplyContent) -> None:
    with _lock:
        _readings.pop((home(), key), None)
        _readings[home(), key] = time.monotonic(), reading
        for place, (stored, _) in list(_readings.items()):  # oldest first
            if len(_readings) > _MOST_PAGES or time.monotonic() - stored > LIFETIME:
                del _readings[place]


def clear() -> None:
    with _lock:
        _readings.clear()
