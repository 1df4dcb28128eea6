"""Keeping to each host's rate, and resting an engine that has refused us.

Both are also noted on disk, so that a command run in a loop is as polite as one long-running window.
"""

import json
import re
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from pathlib import Path
from threading import Lock
from typing import Any

from searchgrove.errors import SearchgroveError
from searchgrove.net.exchange import Outcome
from searchgrove.store.atomic import write_atomically
from searchgrove.store.home import home

# As SearXNG rests its engines.
REST_AFTER_CHALLENGE = 3600.0
REST_AFTER_REFUSAL = 180.0
LONGEST_REST = 86_400.0
# A shorter period has passed by the time another process has started.
_SHORTEST_NOTED_PERIOD = 1.5

_lock = Lock()
_memory: dict[Path, Any] = {}


@dataclass(frozen=True, slots=True)
class Rest:
    until: float
    outcome: Outcome
    # The server named the time, so not even the user's Retry cuts it short.
    asked_for: bool = False


def take_turn(host: str, rate: Sequence[float], longest_wait: float) -> tuple[bool, float]:
    """Whether a request was booked, and the seconds to wait for its turn. Too distant a turn is not booked."""
    with _lock:
        most, period = _memory.get(_file("rate", host)) or rate or (0, 0)
        if not most:
            return True, 0
        file, now = _file("sent", host), time.time()
        noted = _recall(file)
        times = [each for each in noted if isinstance(each, float)] if isinstance(noted, list) else []
        # Times far ahead are from before the clock was set back.
        recent = sorted(each for each in times if now - period < each < now + period + 60)
        wait = max(recent[-int(most)] + period - now, 0) if len(recent) >= int(most) else 0
        if wait <= longest_wait:
            _note(file, [*recent, now + wait], on_disk=period >= _SHORTEST_NOTED_PERIOD)
        return wait <= longest_wait, wait


def give_up_turn(host: str) -> None:
    """A stopped search must not delay the next by a request that it never sent."""
    with _lock:
        file = _file("sent", host)
        times = _recall(file)
        if isinstance(times, list) and times:
            _note(file, times[:-1], on_disk=file.exists())


def learn_rate(host: str, headers: Mapping[str, str]) -> None:
    """Crossref states its current limit in each reply."""
    stated = f"{headers.get('x-rate-limit-limit')} {headers.get('x-rate-limit-interval')}"
    if found := re.fullmatch(r"([1-9][0-9]{0,5}) ([1-9][0-9]{0,3})s", stated):
        _memory[_file("rate", host)] = int(found[1]), int(found[2])


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds that a Retry-After header asks for, as a number or as a date."""
    value = headers.get("retry-after", "").strip()
    try:
        is_number = re.fullmatch(r"[0-9.]+", value)
        seconds = float(value) if is_number else parsedate_to_datetime(value).timestamp() - time.time()
    except (ValueError, OverflowError, OSError):
        return None
    return min(max(seconds, 0), LONGEST_REST)


def current_rest(name: str) -> Rest | None:
    with _lock, suppress(TypeError, ValueError):
        until, outcome, asked_for = _recall(_file("rest", name))
        if 0 < until - time.time() <= LONGEST_REST:
            return Rest(until, Outcome(outcome), asked_for)
    return None


def begin_rest(name: str, rest: Rest, *, on_disk: bool) -> None:
    with _lock:
        _note(_file("rest", name), [rest.until, rest.outcome.value, rest.asked_for], on_disk=on_disk)


def end_rest(name: str) -> None:
    with _lock, suppress(OSError):
        _memory.pop(_file("rest", name), None)
        _file("rest", name).unlink()


def _file(kind: str, name: str) -> Path:
    return home() / "pacing" / f"{kind}-{re.sub(r'[^a-z0-9.-]+', '_', name)[:120]}.json"


def _recall(file: Path) -> Any:
    """The disk is ahead of the memory whenever another process has searched."""
    try:
        return json.loads(file.read_bytes())
    except (OSError, ValueError):
        return _memory.get(file)


def _note(file: Path, value: Any, *, on_disk: bool) -> None:
    _memory[file] = value
    # A read-only home folder must not stop a search.
    with suppress(SearchgroveError, OSError):
        if on_disk:
            write_atomically(file, json.dumps(value), private=True)
        else:
            file.unlink()
