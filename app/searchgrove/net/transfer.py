"""One HTTP exchange that keeps to a deadline and a size cap, and stops at once.

A socket's timeout bounds only each read, so a server that drips would hold the caller for ever. The exchange runs on
a thread of its own, and the caller cuts its connection when time is up.
"""

import socket
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass
from threading import Event, Thread
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from requests.cookies import RequestsCookieJar
from urllib3.exceptions import HTTPError, NameResolutionError, NewConnectionError, ReadTimeoutError

from searchgrove.net.exchange import MOST_REPLY_BYTES, FetchError, Outcome
from searchgrove.translation import tr

_STOP_CHECK_SECONDS = 0.02


@dataclass(frozen=True, slots=True)
class Download:
    """Header names are in lower case."""

    status: int
    headers: Mapping[str, str]
    body: bytes

    @property
    def location(self) -> str:
        """Where a redirect points, perhaps relative; "" for any other reply."""
        location = self.headers.get("location", "") if self.status in (301, 302, 303, 307, 308) else ""
        # Header bytes are read as Latin-1, but an address is sent in UTF-8.
        return location.encode("latin-1", "replace").decode(errors="replace")

    @property
    def charset(self) -> str:
        return self.headers.get("content-type", "").lower().partition("charset=")[2].partition(";")[0].strip("\"' ")


def download(
    url: str,
    *,
    headers: Mapping[str, str],
    deadline: float,
    stop: Event,
    form: str | None = None,
    cookies: Mapping[str, str] | None = None,
    jar: RequestsCookieJar | None = None,
    most_bytes: int = MOST_REPLY_BYTES,
    resolve: Callable[[str, int], str] | None = None,
) -> Download:
    """GET, or POST a form, through the system proxy and without following redirects. Raises FetchError.

    `deadline` is by time.monotonic(). `resolve(host, port)` gives the IP address to connect to, or raises FetchError.
    """
    adapter = _CuttableAdapter(resolve)
    outcome: Future[Download] = Future()

    def exchange() -> None:
        try:
            with _Session(adapter, jar) as session:
                kind = {} if form is None else {"Content-Type": "application/x-www-form-urlencoded"}
                response = session.request(
                    "GET" if form is None else "POST",
                    url,
                    data=None if form is None else form.encode(errors="replace"),
                    headers={**kind, **headers},
                    cookies=dict(cookies or {}),
                    timeout=max(deadline - time.monotonic(), 0) + 1,
                    allow_redirects=False,
                    stream=True,
                )
                with response:
                    named = {name.lower(): value for name, value in response.headers.items()}
                    outcome.set_result(Download(response.status_code, named, _body(response, most_bytes)))
        except Exception as error:
            outcome.set_exception(_explain(error))

    thread = Thread(target=exchange, name="transfer", daemon=True)
    try:
        while not stop.is_set():
            if time.monotonic() >= deadline:
                raise FetchError(Outcome.TIMED_OUT)
            if thread.ident is None:
                thread.start()
            if wait([outcome], _STOP_CHECK_SECONDS).done:
                return outcome.result()
        raise FetchError(Outcome.STOPPED)
    finally:
        adapter.cut()


def _body(response: requests.Response, most_bytes: int) -> bytes:
    if response.is_redirect:
        return b""
    too_large = FetchError(Outcome.ERROR, tr("The reply is larger than {n} MB.", n=round(most_bytes / 2**20)))
    declared = response.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > most_bytes:
        raise too_large
    body = bytearray()
    for chunk in response.iter_content(2**16):
        body += chunk
        if len(body) > most_bytes:
            raise too_large
    return bytes(body)


def _explain(error: Exception) -> Exception:
    """In our own words: the library's messages quote the address and headers, which can hold a key."""
    if not isinstance(error, OSError | HTTPError | ValueError):
        return error
    cause = error.args[0] if error.args else None
    cause = getattr(cause, "reason", cause)
    if isinstance(error, requests.Timeout) or isinstance(cause, ReadTimeoutError):
        return FetchError(Outcome.TIMED_OUT)
    if isinstance(error, requests.exceptions.ProxyError):
        return FetchError(Outcome.OFFLINE, tr("The proxy cannot be reached, or refused the request."))
    if isinstance(error, requests.exceptions.SSLError):
        return FetchError(Outcome.ERROR, tr("No secure connection could be made; the certificate may be invalid."))
    if isinstance(cause, NameResolutionError):
        return FetchError(Outcome.OFFLINE, tr("The server's name was not found. Check the network connection."))
    if isinstance(cause, NewConnectionError):
        return FetchError(Outcome.OFFLINE, tr("The server cannot be reached. Check the network connection."))
    if isinstance(error, ValueError):
        return FetchError(Outcome.ERROR, tr("The address, the proxy setting or a header is not valid."))
    return FetchError(Outcome.ERROR, tr("The connection broke before a whole reply came."))


class _Session(requests.Session):
    def __init__(self, adapter: HTTPAdapter, jar: RequestsCookieJar | None) -> None:
        super().__init__()
        self.mount("http://", adapter)
        self.mount("https://", adapter)
        # Brave's Brotli has broken decoders.
        self.headers["Accept-Encoding"] = "gzip"
        if jar is not None:
            self.cookies = jar

    def prepare_request(self, request: requests.Request) -> requests.PreparedRequest:
        """Without ~/.netrc, whose default login requests would hand to every server. The proxy is chosen later."""
        self.trust_env = False
        prepared = super().prepare_request(request)
        self.trust_env = True
        return prepared

    def resolve_redirects(self, *_: Any, **__: Any) -> Iterator[Any]:
        """Even when told not to follow a redirect, requests would read its body, of any size."""
        return iter(())


class _CuttableAdapter(HTTPAdapter):
    def __init__(self, resolve: Callable[[str, int], str] | None) -> None:
        super().__init__()
        self._resolve = resolve
        self._sockets: list[socket.socket] = []
        self._is_cut = False

    def cut(self) -> None:
        self._is_cut = True
        with suppress(IndexError):
            while True:
                with self._sockets.pop() as copy, suppress(OSError):
                    copy.shutdown(socket.SHUT_RDWR)

    def get_connection_with_tls_context(self, *arguments: Any, **keywords: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*arguments, **keywords)
        adapter = self

        class Connection(type(pool).ConnectionCls):  # type: ignore[misc]
            host: str

            def _new_conn(self) -> socket.socket:
                name = self.host
                if adapter._resolve and not self.proxy:
                    self.host = adapter._resolve(name, self.port)
                try:
                    opened: socket.socket = super()._new_conn()
                finally:
                    self.host = name
                # A copy, since TLS takes the original over.
                adapter._sockets.append(opened.dup())
                if adapter._is_cut:
                    adapter.cut()
                return opened

        pool.ConnectionCls = Connection
        return pool
