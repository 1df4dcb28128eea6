"""Keeps an address found in a page, or in a redirect, from leading into the analyst's own network."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from urllib3.exceptions import LocationParseError
from urllib3.util import parse_url

from searchgrove.net.exchange import FetchError, Outcome
from searchgrove.translation import tr

# IPv6 ranges whose last four bytes are the IPv4 address that is really reached.
_WRAPPERS = tuple(map(ip_network, ("::/96", "::ffff:0:0/96", "64:ff9b::/96")))


def connection_host(url: str) -> str:
    """The name that the HTTP library will look up, or "". The guard must judge this one, not our reading of it."""
    try:
        return _bare(parse_url(url).host or "")
    except LocationParseError:
        return ""


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if ip.is_site_local:
            return False
        ip = IPv4Address(ip.packed[-4:]) if any(ip in each for each in _WRAPPERS) else ip.sixtofour or ip
    return ip.is_global and not (ip.is_multicast or ip.is_reserved)


class Guard:
    """Resolves hosts, and refuses a private one unless it is in the analyst's own addresses."""

    def __init__(self, named: Iterable[str]) -> None:
        self._named = set(map(connection_host, named))
        self._pinned: dict[str, list[str]] = {}

    def for_parts_of(self, url: str) -> "Guard":
        """A guard that allows only this page's own named host, since its scripts can read what they ask for."""
        narrower = Guard([url] if connection_host(url) in self._named else [])
        narrower._pinned = self._pinned
        return narrower

    def resolve(self, host: str, port: int = 0) -> str:
        """The address to connect to. A host keeps its first one, so its name cannot later be turned inwards."""
        host = _bare(host)
        if host not in self._pinned:
            try:
                found = [str(each[4][0]) for each in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
            except (OSError, UnicodeError):
                raise FetchError(Outcome.OFFLINE, tr("The name {host} was not found.", host=host)) from None
            self._pinned.setdefault(host, found)
        if host not in self._named and not all(map(is_public, self._pinned[host])):
            refusal = tr("It leads to {host}, a private address that is not on your list.", host=host)
            raise FetchError(Outcome.ERROR, refusal)
        return min(self._pinned[host], key=lambda address: ":" in address)

    def check_for_proxy(self, url: str) -> None:
        """Check a host that a proxy will connect to. Where outside names do not resolve, only named sites pass."""
        host = connection_host(url)
        try:
            if host not in self._named:
                self.resolve(host)
        except FetchError as error:
            is_named_site = not self._named.isdisjoint((host.removeprefix("www."), f"www.{host}"))
            if not (error.outcome is Outcome.OFFLINE and is_named_site):
                raise


def _bare(host: str) -> str:
    return host.strip("[]").rstrip(".").lower()
