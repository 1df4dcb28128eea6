"""The fetcher that needs no browser: for APIs, the command line and the library."""

import time
from collections import defaultdict
from threading import Event

import bs4.dammit  # noqa: F401  (`decode` would load it only once the first reply is waiting to be shown)
from requests.cookies import RequestsCookieJar

from searchgrove.net.addresses import site_of
from searchgrove.net.exchange import FetchError, Outcome, Reply, Request
from searchgrove.net.links import absolute, is_on, origin
from searchgrove.net.transfer import download
from searchgrove.text.decoding import decode
from searchgrove.translation import tr

MOST_REDIRECTS = 10

# Each engine's cookies, for as long as the program runs: Yahoo answers only once it has set its own.
_jars: defaultdict[str, RequestsCookieJar] = defaultdict(RequestsCookieJar)


class PlainFetcher:
    def fetch(self, request: Request, stop: Event) -> Reply:
        deadline = time.monotonic() + request.seconds
        url, form = request.url, request.form
        for _ in range(MOST_REDIRECTS + 1):
            # The engine's headers can hold its key, which must not follow a redirect elsewhere.
            is_home = origin(url) == origin(request.url)
            got = download(
                url,
                form=form,
                headers={name: value for name, value in request.headers if is_home or name.lower() == "user-agent"},
                cookies=dict(request.cookies) if is_on(url, [site_of(request.url)]) else {},
                jar=_jars[request.engine],
                deadline=deadline,
                stop=stop,
            )
            if not got.location:
                return Reply(url, decode(got.body, got.charset), got.status, got.headers)
            url = request.reroute(absolute(got.location, url))
            if not url:
                raise FetchError(Outcome.ERROR, tr("It redirected to something that is no web address."))
            if got.status not in (307, 308) or origin(url) != origin(request.url):
                form = None
        raise FetchError(Outcome.ERROR, tr("It redirected more than {n} times.", n=MOST_REDIRECTS))


def forget_cookies() -> None:
    _jars.clear()
