"""Carries one engine's requests politely: cache, rests, pacing and Retry-After around a fetcher."""

import time
from dataclasses import replace
from http import HTTPStatus
from threading import Event
from urllib.parse import quote, quote_plus

from searchgrove.engines.asking import own_domains, real_address, rerouter
from searchgrove.engines.definition import Definition
from searchgrove.engines.replies.reply_reader import ReplyContent, read_reply
from searchgrove.metasearch import cache
from searchgrove.metasearch.paging import Step
from searchgrove.net import pacing
from searchgrove.net.exchange import Fetcher, FetchError, Outcome, Reply, Request
from searchgrove.net.links import is_local, is_on, origin
from searchgrove.net.pacing import Rest
from searchgrove.options import Options
from searchgrove.translation import tr
from searchgrove.version import VERSION

_USUAL_RATE = (1, 1)
_LONGEST_FIRST_WAIT = 30.0
# A further page, or a second try, is not worth a longer wait.
_LONGEST_LATER_WAIT = 5.0
_PAGE_AGENT = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"


class EngineClient:
    def __init__(self, definition: Definition, options: Options, address: str, browser: Fetcher | None) -> None:
        self.browser = browser if definition.is_page else None
        self.key = ""
        # Whether to pass over the cache, and over a rest that the engine did not ask for.
        self.fresh = self.insist = False
        self._definition = definition
        self._options = options
        self._address = address
        self._reroute = rerouter(definition, options, address)
        self._real_address = real_address(definition, options)
        self._origin = origin(address or self._real_address)
        self._rest_name = f"{definition.name}-{self._origin}"

    def may_follow(self, url: str) -> bool:
        """A paging link carries the engine's key, so it must stay with the engine."""
        is_downgrade = self._origin.startswith("https:") and not self._reroute(url).startswith("https:")
        return not is_downgrade and (
            origin(url) == self._origin or is_on(url, own_domains(self._definition, self._options))
        )

    def request(self, step: Step) -> Request:
        question = step.question
        headers = dict(question.headers)
        if not self.browser and "user-agent" not in map(str.lower, headers):
            headers["User-Agent"] = self._user_agent()
        return Request(
            self._definition.name,
            self._reroute(question.url),
            question.form,
            tuple(headers.items()),
            question.cookies,
            self._options.timeout,
            self._reroute,
            lambda reply: _verdict(self.read(step, reply)),
        )

    def read(self, step: Step, reply: Reply) -> ReplyContent:
        base = reply.url
        if self._address:
            base = self._real_address if origin(step.question.url) == self._origin else step.question.url
        reading = read_reply(step.reader, reply, base)
        # Servers quote a refused key or contact back, and a failure's detail goes into saved searches.
        for secret in filter(None, (self.key, self._options.contact.strip())):
            reading = replace(reading, detail=reading.detail.replace(secret, "…").replace(quote_plus(secret), "…"))
        return reading

    def deliver(self, step: Step, stop: Event, *, is_first: bool) -> ReplyContent | None:
        """None where a further page's turn is too far off."""
        request = self.request(step)
        cache_key = (request, repr(step.reader))
        if not self.fresh and (cached := cache.recall(cache_key)):
            return cached
        if (rest := pacing.current_rest(self._rest_name)) and not self._may_skip(rest):
            return ReplyContent(rest.outcome, _resting(rest))
        for is_retry in (False, True):
            if not self._wait_for_turn(stop, is_first):
                return None
            reply = self._fetch(request, stop)
            reading = self.read(step, reply)
            asked = None if reading.outcome.is_answer else pacing.retry_after(reply.headers)
            if (
                is_retry
                or reading.outcome.is_wall
                or asked is None
                or asked > min(_LONGEST_LATER_WAIT, request.seconds)
            ):
                break
            if stop.wait(asked):
                raise FetchError(Outcome.STOPPED)
        if reading.outcome.is_answer:
            cache.remember(cache_key, reading)
            pacing.end_rest(self._rest_name)
        elif rest := self._rest_after(reading.outcome, reply.status, asked):
            # A user's own server is theirs to try again with the next command.
            pacing.begin_rest(self._rest_name, rest, on_disk=rest.asked_for or not is_local(self._origin))
            if rest.asked_for:
                return replace(reading, detail=f"{reading.detail.rstrip('.')}. {_resting(rest)}".lstrip(". "))
        return reading

    def _fetch(self, request: Request, stop: Event) -> Reply:
        from searchgrove.net.plain_fetcher import PlainFetcher

        try:
            reply = (self.browser or PlainFetcher()).fetch(request, stop)
        except FetchError as error:
            if error.outcome is Outcome.TIMED_OUT and not str(error):
                raise FetchError(error.outcome, tr("No whole reply in {n:g} s.", n=request.seconds)) from None
            raise
        pacing.learn_rate(self._origin, reply.headers)
        return reply

    def _may_skip(self, rest: Rest) -> bool:
        """A challenge put to a script says nothing about a browser with a person beside it."""
        return bool(self.browser and rest.outcome.is_wall) or (self.insist and not rest.asked_for)

    def _rest_after(self, outcome: Outcome, status: int, asked: float | None) -> Rest | None:
        if outcome is Outcome.CONSENT or (outcome.is_wall and self.browser):
            return None
        if asked is not None:
            return Rest(time.time() + asked, outcome, asked_for=True)
        if outcome is Outcome.CHALLENGE:
            return Rest(time.time() + pacing.REST_AFTER_CHALLENGE, outcome)
        if outcome is Outcome.RATE_LIMITED or (status == HTTPStatus.FORBIDDEN and not is_local(self._origin)):
            return Rest(time.time() + pacing.REST_AFTER_REFUSAL, outcome)
        return None

    def _wait_for_turn(self, stop: Event, is_first: bool) -> bool:
        longest = _LONGEST_FIRST_WAIT if is_first else _LONGEST_LATER_WAIT
        is_booked, wait = pacing.take_turn(self._origin, self._rate(), longest)
        if not is_booked and is_first:
            raise FetchError(Outcome.RATE_LIMITED, _resting(Rest(time.time() + wait, Outcome.RATE_LIMITED)))
        if is_booked and stop.wait(wait):
            pacing.give_up_turn(self._origin)
            raise FetchError(Outcome.STOPPED)
        return is_booked

    def _rate(self) -> tuple[float, ...]:
        """A published limit is the real service's: it does not bind a user's own server that stands in for it."""
        definition, contact = self._definition, self._options.contact.strip()
        if is_local(self._origin) and (self._address or not definition.rate):
            return ()
        is_known = self.key if definition.takes_key else "@" in contact if definition.uses("email") else contact
        return (definition.rate_when_known if is_known else ()) or definition.rate or _USUAL_RATE

    def _user_agent(self) -> str:
        if self._definition.is_page:
            return f"{_PAGE_AGENT} Searchgrove/{VERSION}"
        # The contact goes only to services that ask for it.
        wants_contact = self._definition.rate_when_known and self._options.contact.strip()
        about = quote(self._options.contact.strip(), safe="@:/+~ ") if wants_contact else "desktop metasearch"
        return f"Searchgrove/{VERSION} ({about})"


def _verdict(reading: ReplyContent) -> Outcome:
    """A page that is merely bare may yet be filled in by its scripts, so a browser should go on watching it."""
    return Outcome.NOT_UNDERSTOOD if reading.outcome is Outcome.EMPTY and reading.guessed else reading.outcome


def _resting(rest: Rest) -> str:
    return tr("It is not asked again until {time}.", time=time.strftime("%H:%M:%S", time.localtime(rest.until)))
