"""Which results are one page or one paper. Each result is compared with a bounded number of others."""

import re
from collections.abc import Hashable, Sequence

from searchgrove.identity import page_key, paper_ids
from searchgrove.model import Result, SourceList
from searchgrove.text.spelling import fold

_WORD = re.compile(r"[^\W_]+")
_NAME = re.compile(r"[^\W\d_]{2,}")
_NOT_NAMES = frozenset(("and", "et", "al"))
_YEAR = re.compile(r"[0-9]{4}")
# Many papers of one year are called "Editorial" or "Letter to the editor".
_TELLING_TITLE_WORDS = 3
_TELLING_TITLE_LETTERS = 20
_MOST_RIVALS = 4


class _Group:
    """Results known to be the same, as (list, place) pairs, and the paper ids that they carry between them."""

    __slots__ = ("absorbed_by", "address", "first", "ids", "places")

    def __init__(self, place: tuple[int, int], first: Result, address: str, ids: dict[str, str]) -> None:
        self.places = [place]
        self.first = first
        self.address = address
        self.ids = ids
        self.absorbed_by: _Group | None = None

    def root(self) -> "_Group":
        group = self
        while group.absorbed_by:
            group = group.absorbed_by
        return group

    def join(self, other: "_Group") -> "_Group":
        larger, smaller = (self, other) if len(self.places) >= len(other.places) else (other, self)
        larger.places += smaller.places
        larger.ids = smaller.ids | larger.ids
        smaller.absorbed_by = larger
        return larger


def find_duplicates(lists: Sequence[SourceList]) -> list[list[tuple[int, int]]]:
    """Every result's (list, place), from 0, grouped by sameness. Groups and their members are in the lists' order."""
    groups: list[_Group] = []
    holders: dict[Hashable, list[_Group]] = {}
    for number, source in enumerate(lists):
        texts_seen: dict[tuple[str, str, str], int] = {}
        for place, result in enumerate(source.results):
            address = page_key(result)
            group = _Group((number, place), result, address, paper_ids(result, address))
            groups.append(group)
            for key in _keys(group, texts_seen):
                rivals = holders.setdefault(key, [])
                for rival in rivals[-_MOST_RIVALS:]:
                    rival = rival.root()
                    if rival is group:
                        break
                    if _are_same(rival, group, key):
                        group = rival.join(group)
                        break
                else:
                    rivals.append(group)
    return sorted(sorted(group.places) for group in groups if not group.absorbed_by)


def _keys(group: _Group, texts_seen: dict[tuple[str, str, str], int]) -> list[str | tuple[str, ...]]:
    """What a duplicate would share with this result, the surest first: ids, the address, title and year, the text."""
    result = group.first
    keys: list[str | tuple[str, ...]] = [*group.ids.items()]
    if group.address:
        keys.append(group.address)
    year = _YEAR.search(result.fields.get("year", "")) if result.fields else None
    if year and (title := "".join(_title_words(result))):
        keys.append(("title", title, year[0]))
    if not group.address and not group.ids:
        # Equal texts within one list are separate records; the same record in two lists is one.
        text = (result.title, result.snippet, result.fields.get("authors", ""))
        texts_seen[text] = texts_seen.get(text, 0) + 1
        keys.append(("text", *text, year[0] if year else "", str(texts_seen[text])))
    return keys


def _are_same(one: _Group, other: _Group, shared: str | tuple[str, ...]) -> bool:
    kind = "address" if isinstance(shared, str) else shared[0]
    if kind in ("doi", "pmid", "arxiv"):
        return not _are_page_and_download(one, other)
    if any(other.ids.get(name, value) != value for name, value in one.ids.items()):
        return False
    if kind == "text":
        return True
    authors, other_authors = _authors(one.first), _authors(other.first)
    both_signed = bool(authors and other_authors)
    if kind == "address":
        # Papers can share an address, such as their journal's.
        return not both_signed or _title_words(one.first) == _title_words(other.first)
    if both_signed and not authors & other_authors:
        return False
    if one.address != other.address and one.address.partition("/")[0] == other.address.partition("/")[0]:
        return False
    words = _title_words(one.first)
    if len(words) >= _TELLING_TITLE_WORDS and sum(map(len, words)) >= _TELLING_TITLE_LETTERS:
        return True
    return both_signed and one.places[0][0] != other.places[0][0]


def _are_page_and_download(one: _Group, other: _Group) -> bool:
    """An engine that lists both a preprint's page and its PDF means two results."""
    downloads = [group.address.startswith("arxiv.org/pdf/") for group in (one, other)]
    unnamed = not any(name in group.first.fields for group in (one, other) for name in ("arxiv", "doi"))
    return downloads[0] != downloads[1] and unnamed and one.places[0][0] == other.places[0][0]


def _title_words(result: Result) -> list[str]:
    return _WORD.findall(fold(result.title))


def _authors(result: Result) -> set[str]:
    authors = result.fields.get("authors")
    return set(_NAME.findall(fold(authors))) - _NOT_NAMES if authors else set()
