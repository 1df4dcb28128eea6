"""What passes between a search and an engine: requests, replies, and the name of each outcome."""

import math
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from enum import StrEnum
from threading import Event
from typing import Protocol, TypeVar

from searchgrove.errors import SearchgroveError
from searchgrove.translation import tr

T = TypeVar("T")
MOST_REPLY_BYTES = 16 * 2**20
_POLL_SECONDS = 0.02


class Outcome(StrEnum):
    RESULTS = "results"
    EMPTY = "empty"
    CHALLENGE = "challenge"
    CONSENT = "consent"
    RATE_LIMITED = "rate limited"
    TIMED_OUT = "timed out"
    OFFLINE = "offline"
    ERROR = "error"
    NOT_UNDERSTOOD = "layout not understood"
    STOPPED = "stopped"

    @property
    def is_answer(self) -> bool:
        """Whether the engine works, even if it found nothing."""
        return self in (Outcome.RESULTS, Outcome.EMPTY)

    @property
    def is_wall(self) -> bool:
        """Whether it is a page that a person could answer."""
        return self in (Outcome.CHALLENGE, Outcome.CONSENT)

    @property
    def label(self) -> str:
        return {
            Outcome.RESULTS: tr("results"),
            Outcome.EMPTY: tr("empty"),
            Outcome.CHALLENGE: tr("challenge"),
            Outcome.CONSENT: tr("consent"),
            Outcome.RATE_LIMITED: tr("rate limited"),
            Outcome.TIMED_OUT: tr("timed out"),
            Outcome.OFFLINE: tr("offline"),
            Outcome.ERROR: tr("error"),
            Outcome.NOT_UNDERSTOOD: tr("layout not understood"),
            Outcome.STOPPED: tr("stopped"),
        }[self]


class FetchError(SearchgroveError):
    """No reply came. The message is the detail, without the engine's name and without any address."""

    def __init__(self, outcome: Outcome, detail: str = "") -> None:
        super().__init__(detail)
        self.outcome = outcome


class Deadline:
    """Waits that end in FetchError as soon as `stopped()` holds or the seconds have passed."""

    def __init__(self, stopped: Callable[[], bool], seconds: float = math.inf) -> None:
        self._stopped, self._seconds, self._end = stopped, seconds, time.monotonic() + seconds

    @property
    def seconds_left(self) -> float:
        return max(self._end - time.monotonic(), 0)

    def timeout_error(self) -> FetchError:
        return FetchError(Outcome.TIMED_OUT, tr("No whole reply in {n:g} s.", n=self._seconds))

    def check(self) -> None:
        if self._stopped():
            raise FetchError(Outcome.STOPPED)
        if not self.seconds_left:
            raise self.timeout_error()

    def sleep(self, seconds: float = _POLL_SECONDS) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.check()
            time.sleep(min(left, _POLL_SECONDS * 2))

    def result(self, future: Future[T]) -> T:
        try:
            while not wait([future], _POLL_SECONDS).done:
                self.check()
        finally:
            future.cancel()
        return future.result()


@dataclass(frozen=True, slots=True)
class Reply:
    """What a server answered. `url` is the address after redirects. Header names are in lower case."""

    url: str
    text: str
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, repr=False)
class Request:
    """One request, ready to send. It has no repr, since its address and headers can hold a key."""

    engine: str
    url: str
    # The body of a POST, a URL-encoded form unless the headers name another type; None makes it a GET.
    form: str | None = None
    # The engine's own headers. A fetcher adds the User-Agent, unless it is here.
    headers: tuple[tuple[str, str], ...] = ()
    # Settings that the engine takes as cookies, for the host of `url`.
    cookies: tuple[tuple[str, str], ...] = ()
    # For the whole exchange, redirects and body included.
    seconds: float = field(default=10.0, compare=False)
    # Where a redirect or navigation should really go: the engine's real hosts give way to the user's address for it.
    reroute: Callable[[str], str] = field(default=str, compare=False)
    # What a reply would count as. A browser asks while scripts fill the page in, and while a person answers a wall.
    classify: Callable[[Reply], Outcome] = field(default=lambda _: Outcome.RESULTS, compare=False)


class Fetcher(Protocol):
    def fetch(self, request: Request, stop: Event) -> Reply:
        """Block until there is a reply, whatever its HTTP status. Each engine calls this on a thread of its own.

        Raises FetchError: STOPPED at once when `stop` is set, TIMED_OUT after `request.seconds`, OFFLINE, or ERROR (a
        reply above MOST_REPLY_BYTES, endless redirects, a reset, a dead renderer).
        """
        ...
