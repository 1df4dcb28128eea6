"""Fetching an OpenSearch description: from a file, from its address, or from a site that announces one."""

from dataclasses import replace
from itertools import count
from pathlib import Path
from threading import Event

from searchgrove.engines.catalogue import Catalogue
from searchgrove.engines.definition import Definition, DefinitionError
from searchgrove.engines.opensearch import description_link, read_description
from searchgrove.net.addresses import host_of, is_web_address
from searchgrove.net.exchange import MOST_REPLY_BYTES, FetchError, Reply, Request
from searchgrove.options import Options
from searchgrove.text.decoding import decode
from searchgrove.translation import tr
from searchgrove.version import VERSION


def import_opensearch(source: str, options: Options, *, stop: Event | None = None) -> Definition:
    """Make a definition from a description, under a name that no engine has. It is not yet saved."""
    source = source.strip()
    if not is_web_address(source) and _names_a_site(source):
        source = f"https://{source}"
    if is_web_address(source):
        reply = _fetch(source, options, stop or Event())
        if link := description_link(reply.text, reply.url):
            reply = _fetch(link, options, stop or Event())
    else:
        reply = Reply("", _read(Path(source)))
    definition = read_description(reply.text, reply.url)
    catalogue = Catalogue()
    taken = {*(engine.name for engine in catalogue.engines), *catalogue.deleted}
    names = (definition.name if number == 1 else f"{definition.name[:36]}_{number}" for number in count(1))
    return replace(definition, name=next(name for name in names if name not in taken))


def _names_a_site(source: str) -> bool:
    """Whether it is a host such as "example.org". A mistyped file name must not go out to the network."""
    site = host_of(source)
    return bool(site) and not site.endswith((".xml", ".osdx", ".toml", ".html")) and not Path(source[:200]).exists()


def _fetch(url: str, options: Options, stop: Event) -> Reply:
    from searchgrove.net.plain_fetcher import PlainFetcher

    request = Request("", url, headers=(("User-Agent", f"Searchgrove/{VERSION}"),), seconds=options.timeout)
    try:
        reply = PlainFetcher().fetch(request, stop)
    except FetchError as error:
        raise FetchError(error.outcome, f"{host_of(url)}: {error.outcome.label}. {error}".strip()) from None
    if reply.status >= 300:
        raise DefinitionError(f"{host_of(url)}: HTTP {reply.status}.")
    return reply


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(MOST_REPLY_BYTES))
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise DefinitionError(tr("The description {file} cannot be read: {cause}.", file=path, cause=cause)) from None
