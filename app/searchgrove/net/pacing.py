"""Keeping to each host's rate, and resting an engine that has refused us.

Both are also noted on disk, so that a command run in a loop is as polite as one long-running window.
"""

import json
import logging
import math
import re
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from pathlib import Path
from threading import Event, Lock
from typing import Any, TypeVar

from searchgrove.errors import SearchgroveError
from searchgrove.net.exchange import FetchError, Outcome
from searchgrove.store.atomic import write_atomically
from searchgrove.store.home import home
from searchgrove.translation import tr

T = TypeVar("T")
# As SearXNG rests its engines.
REST_AFTER_CHALLENGE = 3600.0
REST_AFTER_REFUSAL = 180.0
LONGEST_REST = 86_400.0
# A shorter period has passed by the time another process has started.
_SHORTEST_NOTED_PERIOD = 1.5

_log = logging.getLogger(__name__)
_lock = Lock()
_memory: dict[Path, Any] = {}


@dataclass(frozen=True, slots=True)
class Rest:
    until: float
    outcome: Outcome
    # The server named the time, so not even the user's Retry cuts it short.
    asked_for: bool = False

    @property
    def notice(self) -> str:
        return tr("It is not asked again until {time}.", time=time.strftime("%H:%M:%S", time.localtime(self.until)))


class TurnTooFar(FetchError):
    """The host's rate allows no request within the time that the caller would wait."""


def pause(seconds: float, stop: Event) -> bool:
    """Wait for so long, and say whether `stop` cut it short."""
    return stop.wait(seconds)


def spend(host: str, budget: Sequence[float], spare: int = 0) -> None:
    """Count a request against a budget (requests, in seconds). Raises TurnTooFar unless `spare` ones would be left."""
    if budget:
        is_booked, wait = take_turn(f"{host}-budget", (max(budget[0] - spare, 1), budget[1]), 0)
        if not is_booked:
            raise _too_far(wait)


def refund(host: str) -> None:
    """Take back the last `spend`, for a request that was not sent after all."""
    give_up_turn(f"{host}-budget")


def _too_far(wait: float) -> TurnTooFar:
    return TurnTooFar(Outcome.RATE_LIMITED, Rest(time.time() + wait, Outcome.RATE_LIMITED).notice)


def wait_for_turn(host: str, rate: Sequence[float], stop: Event, longest_wait: float = math.inf) -> None:
    """Block until the `rate` (requests, in seconds) allows the next request. Raises FetchError."""
    is_booked, wait = take_turn(host, rate, longest_wait)
    if not is_booked:
        raise _too_far(wait)
    if pause(wait, stop):
        give_up_turn(host)
        raise FetchError(Outcome.STOPPED)


def with_retry(send: Callable[[], tuple[T, float | None]], longest_wait: float, stop: Event) -> tuple[T, float | None]:
    """Send, and once more if the server asks for a short wait. `send` gives a reply and the seconds asked for."""
    reply, wait = send()
    if wait is None or wait > longest_wait:
        return reply, wait
    _log.info("Retrying after %.1f s", wait)
    if pause(wait, stop):
        raise FetchError(Outcome.STOPPED)
    return send()


def take_turn(host: str, rate: Sequence[float], longest_wait: float) -> tuple[bool, float]:
    """Book the host's next turn unless it is too far off. Returns whether it was booked, and the seconds to wait."""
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
    """Cancel the last booking, so that a stopped search does not delay the next."""
    with _lock:
        file = _file("sent", host)
        times = _recall(file)
        if isinstance(times, list) and times:
            _note(file, times[:-1], on_disk=file.exists())


def learn_rate(host: str, headers: Mapping[str, str]) -> None:
    """Note the limit that a reply's headers state, as Crossref's do."""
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
    """A noted value: from the disk, which other processes write too, or else from memory."""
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
