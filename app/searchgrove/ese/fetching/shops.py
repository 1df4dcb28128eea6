"""Fetches the pages on a list of addresses. Each is kept as a file, so a run that was cut short goes on from there."""

import hashlib
import logging
import re
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Thread

from searchgrove.errors import SearchgroveError
from searchgrove.ese.extract.images import size_note, unsized_sources
from searchgrove.ese.extract.outline import Element, parse
from searchgrove.ese.extract.pages import address_note, page_from_markup
from searchgrove.ese.fetching.client import Client
from searchgrove.ese.model import Cancelled, EseError, PageSource, Problem, Progress
from searchgrove.net.exchange import FetchError, Outcome
from searchgrove.net.links import absolute
from searchgrove.net.private_hosts import connection_host
from searchgrove.store.atomic import write_atomically
from searchgrove.store.home import home
from searchgrove.text.decoding import decode
from searchgrove.translation import tr, trn

# From a page's address and markup, a way to get its parts (content type and bytes) and `cancelled`: the built markup.
Render = Callable[[str, str, Callable[[str], tuple[str, bytes]], Cancelled], str]

KEPT_DAYS = 7
HOSTS_AT_ONCE = 6
MOST_PICTURES, _PICTURE_SECONDS = 20, 5
_MOST_REFRESHES = 3
_LEAST_TEXT = 500
_log = logging.getLogger(__name__)
_REFRESH = re.compile(r"\s*+[0-5]?(?:\.\d*)?\s*[;,]\s*url\s*=\s*+['\"]?([^'\"]+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Fetched:
    """The sources that now have a file, and the addresses that failed or that a cancelled run did not reach."""

    sources: tuple[PageSource, ...]
    problems: tuple[Problem, ...]
    notes: tuple[str, ...]


def fetch_sources(
    sources: Sequence[PageSource],
    *,
    folder: Path | None = None,
    render: Render | None = None,
    progress: Progress | None = None,
    cancelled: Cancelled | None = None,
) -> Fetched:
    """Fetch the sources that have no file, by GET and following no link. Without `render`, no script is run."""
    addresses = list(dict.fromkeys(each.url for each in sources if not each.file))
    folder = folder or home() / "ese-pages"
    _prune(folder)
    run = _FetchRun(addresses, folder, render)
    outcomes: dict[str, Path | str] = {}
    try:
        while len(outcomes) < len(addresses) and not (cancelled and cancelled()):
            with suppress(Empty):
                address, outcome = run.outcomes.get(timeout=0.05)
                outcomes[address] = outcome
                if progress:
                    progress(len(outcomes), len(addresses))
    finally:
        run.stop.set()
    files = {address: outcome for address, outcome in outcomes.items() if isinstance(outcome, Path)}
    unbuilt = sum(_unbuilt_mark(file).exists() for file in files.values())
    note = trn(
        "{n} page may be built by scripts, which were not run. It is read as the server sent it.",
        "{n} pages may be built by scripts, which were not run. They are read as the server sent them.",
        unbuilt,
    )
    return Fetched(
        tuple(
            each if each.file else replace(each, file=str(files[each.url]))
            for each in sources
            if each.file or each.url in files
        ),
        tuple(
            Problem(each, str(outcomes.get(each, tr("Not fetched yet.")))) for each in addresses if each not in files
        ),
        (note,) if unbuilt else (),
    )


class _FetchRun:
    """Threads that ask hosts side by side, and each host one page after another."""

    def __init__(self, addresses: Sequence[str], folder: Path, render: Render | None) -> None:
        self.stop = Event()
        self.outcomes: SimpleQueue[tuple[str, Path | str]] = SimpleQueue()
        self._folder, self._render = folder, render
        self._client = Client(addresses, self.stop)
        by_host = defaultdict(list)
        for address in addresses:
            by_host[connection_host(address)].append(address)
        self._queues = list(by_host.values())[::-1]
        for _ in range(min(HOSTS_AT_ONCE, len(by_host))):
            Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        with suppress(IndexError):
            while True:
                for address in self._queues.pop():
                    if self.stop.is_set():
                        return
                    self.outcomes.put((address, self._outcome(address)))

    def _outcome(self, address: str) -> Path | str:
        try:
            return self._fetch_to_file(address)
        except (SearchgroveError, OSError) as error:
            _log.info("%s was not fetched: %s (%s)", address, error, type(error))
            return str(error)
        except Exception as error:  # one page must not end the run
            _log.exception("Fault while fetching %s", address)
            return tr("Unexpected {kind}.", kind=type(error).__name__)

    def _fetch_to_file(self, address: str) -> Path:
        digest = hashlib.sha256(address.encode(errors="replace")).hexdigest()[:16]
        file = self._folder / f"{re.sub(r'[^a-z0-9]+', '-', connection_host(address))[:60]}-{digest}.html"
        mark = _unbuilt_mark(file)
        if file.is_file() and not (self._render and mark.exists()):
            return file
        url, markup, root = self._fetch_page(address)
        unbuilt = _needs_scripts(markup, root, url)
        if unbuilt and self._render:
            try:
                markup, unbuilt = self._render(url, markup, partial(self._fetch_part, url), self.stop.is_set), False
            except FetchError as error:
                if error.outcome is Outcome.STOPPED:
                    raise
        if unbuilt:
            write_atomically(mark, b"", private=True)
        write_atomically(file, markup + self._picture_sizes(url, markup) + address_note(url), private=True)
        if not unbuilt:
            mark.unlink(missing_ok=True)
        return file

    def _fetch_page(self, url: str) -> tuple[str, str, Element]:
        for _ in range(_MOST_REFRESHES + 1):
            url, got = self._client.get(url)
            kind = got.headers.get("content-type", "").lower()
            markup = decode(got.body, got.charset) if "html" in kind or not kind else ""
            root = parse(markup) if markup.strip() else None
            if root is None:
                raise EseError(tr("It is not an HTML page.") if got.body else tr("It is empty."))
            target = _refresh_target(root, url)
            if not target or target == url:
                return url, markup, root
            url = target
        raise EseError(tr("It redirected more than {n} times.", n=_MOST_REFRESHES))

    def _picture_sizes(self, url: str, markup: str) -> str:
        """Notes on the pictures whose size the page does not state. The pictures themselves are not kept."""
        root, notes, deadline = parse(markup), [], time.monotonic() + _PICTURE_SECONDS
        for source in unsized_sources([] if root is None else root.iter("img"))[:MOST_PICTURES]:
            if time.monotonic() < deadline:
                with suppress(FetchError):
                    notes.append(size_note(source, self._fetch_part(url, absolute(source, url))[1]))
        return "".join(notes)

    def _fetch_part(self, page: str, url: str) -> tuple[str, bytes]:
        _, got = self._client.get(url, part_of=page)
        return got.headers.get("content-type", ""), got.body


def _prune(folder: Path) -> None:
    """Delete old pages, so that they are fetched afresh. A project has its own copy of each."""
    for file in folder.glob(f"*-{'[0-9a-f]' * 16}.html"):
        with suppress(OSError):
            if time.time() - file.stat().st_mtime > KEPT_DAYS * 86_400:
                file.unlink()
                _unbuilt_mark(file).unlink()


def _unbuilt_mark(file: Path) -> Path:
    return file.with_suffix(".unbuilt")


def _refresh_target(root: Element, url: str) -> str:
    """Where a prompt meta refresh leads, unless it is meant for browsers without scripts."""
    for meta in root.iter("meta"):
        found = meta.get("http-equiv", "").lower() == "refresh" and _REFRESH.match(meta.get("content", ""))
        if found and next(meta.iterancestors("noscript"), None) is None:
            return absolute(found[1], url)
    return ""


def _needs_scripts(markup: str, root: Element, url: str) -> bool:
    """Whether the page has scripts, and lacks a search form or any text to speak of."""
    if root.find(".//script") is None:
        return False
    try:
        page = page_from_markup(markup, "", url, images=0)
    except EseError:
        return True
    return len(page.text) < _LEAST_TEXT or not any(form.verdicts["auto"].search for form in page.forms)
