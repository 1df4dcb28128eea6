"""Which request comes next for one engine, if any. No network."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from searchgrove.engines.definition import Definition
from searchgrove.engines.replies.reply_reader import ReplyContent
from searchgrove.engines.templates import RequestParts, fill_request, follow_link
from searchgrove.model import Result
from searchgrove.net.addresses import address_key

_USUAL_COUNT = 50
# A page with fewer results than this share of a full one is the last, though adverts and boxes take some places.
_FULL_PAGE = 0.6


@dataclass(frozen=True, slots=True)
class PageRequest:
    """A request, and the definition that reads its reply: the engine's or its lookup's."""

    reader: Definition
    parts: RequestParts
    # No link led here, so the page may lie past the end.
    is_guess: bool = False


class Pager:
    """Gathers one engine's results, and holds its next request in `step`, or None at the end.

    `step` stays the same until an answer is accepted, so a search can resume after a wall.
    `count` is how many results to ask for at a time, where the engine lets us say.
    """

    def __init__(
        self,
        definition: Definition,
        values: Mapping[str, str],
        count: int,
        may_follow: Callable[[str], bool],
    ) -> None:
        self.results: list[Result] = []
        self.pages = 0
        self._definition = definition
        self._values = {**values, "cursor": definition.first_cursor}
        self._may_follow = may_follow
        self._count = min(count, definition.page_size or _USUAL_COUNT) if definition.uses("count") else 0
        self._items_seen = self._total = 0
        self._addresses_seen: set[str] = set()
        self.step: PageRequest | None = self._by_template()

    def accept(self, content: ReplyContent) -> None:
        """Take the answer to `step`."""
        self._total = content.total or self._total
        if content.token:
            self._values["token"] = content.token
            self.step = self._request_for(self._definition)
            return
        new = [result for result in content.results if address_key(result.url) not in self._addresses_seen]
        self._addresses_seen.update(address_key(result.url) for result in new)
        self.results += new
        self._items_seen += content.size
        self.pages += 1
        wants_more = new and self.pages < self._definition.most_pages
        has_more = content.has_more and not 0 < self._total <= self._items_seen
        self.step = self._after(content) if wants_more and has_more else None

    def _after(self, content: ReplyContent) -> PageRequest | None:
        definition, link = self._definition, content.next_page
        if link and self._may_follow(link.url):
            return PageRequest(definition, follow_link(definition, self._values, link.url, link.form))
        if definition.cursor:
            self._values["cursor"] = content.cursor
            return self._by_template() if content.cursor else None
        is_full = content.size >= (self._count or definition.page_size) * _FULL_PAGE
        is_promised = self._total or definition.has_more
        return self._by_template() if definition.uses("page", "offset") and (is_full or is_promised) else None

    def _by_template(self) -> PageRequest:
        definition = self._definition
        # A web page has a fixed number of places, though some go to boxes that are no results.
        skipped = self.pages * definition.page_size if definition.page_size and not self._count else self._items_seen
        self._values.update(
            count=str(self._count),
            page=str(definition.first_page + self.pages),
            offset=str(definition.first_offset + skipped),
        )
        return self._request_for(definition.lookup or definition)

    def _request_for(self, reader: Definition) -> PageRequest:
        return PageRequest(
            reader, fill_request(reader, self._values, reader.more if self.pages else ""), is_guess=self.pages > 0
        )
