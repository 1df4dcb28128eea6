"""The fetcher that needs no browser: for APIs, the command line and the library."""

from collections import defaultdict
from threading import Event

import bs4.dammit  # noqa: F401  (`decode` would load it only once the first reply is waiting to be shown)
from requests.cookies import RequestsCookieJar

from searchgrove.net.addresses import host_of
from searchgrove.net.exchange import Deadline, Reply, Request
from searchgrove.net.links import is_on, origin
from searchgrove.net.transfer import Download, download, follow_redirects
from searchgrove.text.decoding import decode

# Each engine's cookies, for as long as the program runs: Yahoo answers only once it has set its own.
_jars: defaultdict[str, RequestsCookieJar] = defaultdict(RequestsCookieJar)


class PlainFetcher:
    def fetch(self, request: Request, stop: Event) -> Reply:
        deadline = Deadline(stop.is_set, request.seconds)

        def send(url: str, form: str | None) -> Download:
            # The engine's headers can hold its key, which must not follow a redirect elsewhere.
            is_home = origin(url) == origin(request.url)
            return download(
                url,
                form=form,
                headers={name: value for name, value in request.headers if is_home or name.lower() == "user-agent"},
                cookies=dict(request.cookies) if is_on(url, [host_of(request.url)]) else {},
                jar=_jars[request.engine],
                deadline=deadline,
            )

        url, got = follow_redirects(request.url, send, request.form, request.reroute)
        return Reply(url, decode(got.body, got.charset), got.status, got.headers)


def forget_cookies() -> None:
    _jars.clear()
