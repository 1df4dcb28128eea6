"""Polite GET requests to shops: robots.txt, a pace for each host, Retry-After, and the guard on every hop."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from threading import Event, RLock

from protego import Protego
from requests.cookies import RequestsCookieJar
from requests.utils import get_environ_proxies, select_proxy

from searchgrove.ese.extract.pages import MOST_MEGABYTES
from searchgrove.net import pacing
from searchgrove.net.exchange import Deadline, FetchError, Outcome
from searchgrove.net.links import origin
from searchgrove.net.private_hosts import Guard, connection_host
from searchgrove.net.transfer import Download, download, follow_redirects
from searchgrove.translation import tr
from searchgrove.version import VERSION

ROBOT = "Searchgrove"
SECONDS = 20.0
PAGE_GAP = 1.0
# Between the scripts and data of one page, which a browser would ask for all at once.
PART_GAP = 0.1
LONGEST_WAIT = 60.0
_HEADERS = {"User-Agent": f"Mozilla/5.0 (compatible; {ROBOT}/{VERSION})", "Accept": "text/html,*/*;q=0.8"}
_AGENT_LINE = re.compile(r"\s*user[- ]?agent[\s:]+(\*(?![^\s#])|[\w-]*)", re.IGNORECASE)


def robot_rules(text: str) -> Protego:
    """The rules in a robots.txt. RFC 9309 matches a robot's whole name, where Protego also takes "search" for ours."""

    def exact(line: str) -> str:
        if not (agent := _AGENT_LINE.match(line)):
            return line
        return f"User-agent: {agent[1] if agent[1].lower() in ('*', ROBOT.lower()) else 'another'}"

    return Protego.parse("\n".join(map(exact, text.splitlines())))


class Client:
    """Fetches for one run, from any number of threads. Every failure is a FetchError that names the cause."""

    def __init__(self, named: Iterable[str], stop: Event) -> None:
        self._guard, self._stop = Guard(named), stop
        self._jar = RequestsCookieJar()
        self._robots: dict[str, Protego | FetchError] = {}
        self._robots_locks: defaultdict[str, RLock] = defaultdict(RLock)
        self._resting: set[str] = set()

    def get(self, url: str, *, part_of: str = "") -> tuple[str, Download]:
        """The address after redirects, and its successful reply. `part_of` is the page whose script asks for it."""
        guard = self._guard.for_parts_of(part_of) if part_of else self._guard
        url, got = self._follow(url, guard, is_part=bool(part_of), obey_robots=True)
        if got.status >= 300:
            raise FetchError(Outcome.ERROR, tr("The site answered with HTTP status {status}.", status=got.status))
        return url, got

    def _follow(self, url: str, guard: Guard, *, is_part: bool, obey_robots: bool) -> tuple[str, Download]:
        def send(url: str, _form: str | None) -> Download:
            if not connection_host(url):
                raise FetchError(Outcome.ERROR, tr("It is no web address, or leads to something that is none."))
            delay = self._check_robots(url) if obey_robots else 0
            return self._send_politely(url, guard, is_part, PART_GAP if is_part else max(PAGE_GAP, delay))

        return follow_redirects(url, send)

    def _check_robots(self, url: str) -> float:
        """The site's crawl delay, if it allows this address."""
        site = origin(url)
        with self._robots_locks[site]:
            if site not in self._robots:
                self._robots[site] = self._read_robots(site)
        rules = self._robots[site]
        if isinstance(rules, FetchError):
            raise FetchError(rules.outcome, str(rules))
        if not rules.can_fetch(url, ROBOT):
            raise FetchError(Outcome.ERROR, tr("The site's robots.txt does not allow fetching it."))
        delay = rules.crawl_delay(ROBOT) or 0
        return min(delay, pacing.LONGEST_REST) if math.isfinite(delay) else 0

    def _read_robots(self, site: str) -> Protego | FetchError:
        """A site's rules. As RFC 9309 has it, no file allows all, and one that cannot be had allows nothing."""
        try:
            _, got = self._follow(f"{site}/robots.txt", self._guard, is_part=True, obey_robots=False)
        except FetchError as error:
            return error
        if got.status >= 500:
            cause = tr("The site's robots.txt cannot be read (HTTP status {status}).", status=got.status)
            return FetchError(Outcome.ERROR, cause)
        return robot_rules(got.body[:512_000].decode("utf-8-sig", "replace") if got.status < 300 else "")

    def _send_politely(self, url: str, guard: Guard, is_part: bool, gap: float) -> Download:
        """Send in the host's turn. A host that refuses twice, or asks for a long wait, is left alone for this run."""
        host = connection_host(url)

        def send() -> tuple[Download | None, float | None]:
            if host in self._resting:
                return None, None
            pacing.wait_for_turn(f"{host}-{'parts' if is_part else 'pages'}", (1, gap), self._stop)
            got = self._download(url, guard)
            wait = pacing.retry_after(got.headers)
            return (None, wait) if got.status == 429 or (got.status == 503 and wait is not None) else (got, None)

        if got := pacing.with_retry(send, LONGEST_WAIT, self._stop)[0]:
            return got
        self._resting.add(host)
        raise FetchError(Outcome.RATE_LIMITED, tr("The site asks for fewer requests. Fetch it again later."))

    def _download(self, url: str, guard: Guard) -> Download:
        try:
            if select_proxy(url, get_environ_proxies(url)):
                guard.check_for_proxy(url)
            return download(
                url,
                headers=_HEADERS,
                deadline=Deadline(self._stop.is_set, SECONDS),
                jar=self._jar,
                most_bytes=MOST_MEGABYTES * 2**20,
                resolve=guard.resolve,
            )
        except ValueError:
            raise FetchError(Outcome.ERROR, tr("It is no web address, or leads to something that is none.")) from None
