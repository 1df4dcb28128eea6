"""Finding the results that are one page or one paper. Each is compared with a bounded number of others."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from searchgrove.identity import ID_KINDS, page_key, paper_ids
from searchgrove.model import Result
from searchgrove.text.spelling import fold

# An address's key, or what kind of thing is shared followed by its parts.
_Key = str | tuple[str, ...]

_WORD = re.compile(r"[^\W_]+")
_NAME = re.compile(r"[^\W\d_]{2,}")
_NOT_NAMES = frozenset(("and", "et", "al"))
_YEAR = re.compile(r"[0-9]{4}")
# Many papers of one year are called "Editorial" or "Letter to the editor".
_DISTINCTIVE_TITLE_WORDS = 3
_DISTINCTIVE_TITLE_LETTERS = 20
_MOST_CANDIDATES = 4


def find_duplicates(results: Sequence[Result], list_numbers: Sequence[int]) -> list[int]:
    """For each result, the index of its first copy. `list_numbers` says which list each is from."""
    sets = _DisjointSets(results, list_numbers)
    # Flat tables rather than an object for each result: with 100,000, the garbage collector takes half the time.
    first_with_key: dict[_Key, int] = {}
    later_with_key: defaultdict[_Key, list[int]] = defaultdict(list)
    for index in range(len(results)):
        for key in sets.keys(index):
            first = first_with_key.setdefault(key, index)
            if first != index and not any(
                sets.join(candidate, index, key)
                for candidate in (first, *later_with_key.get(key, [])[-_MOST_CANDIDATES:])
            ):
                later_with_key[key].append(index)
    return [sets.first_copy(index) for index in range(len(results))]


class _DisjointSets:
    """Disjoint sets of results. A set's first copy holds the paper ids of all its members."""

    def __init__(self, results: Sequence[Result], list_numbers: Sequence[int]) -> None:
        self._results = results
        self._lists = list_numbers
        self._addresses = list(map(page_key, results))
        self._ids = list(map(paper_ids, results, self._addresses))
        self._parents = list(range(len(results)))
        self._texts_seen: Counter[tuple[object, ...]] = Counter()

    def first_copy(self, index: int) -> int:
        parents = self._parents
        while parents[index] != index:
            parents[index] = parents[parents[index]]
            index = parents[index]
        return index

    def keys(self, index: int) -> Sequence[_Key]:
        """What a duplicate would share with this result, the surest first: ids, address, title and year, text."""
        result, address, ids = self._results[index], self._addresses[index], self._ids[index]
        if address and not ids and not result.fields:
            return (address,)
        keys: list[_Key] = [*ids.items(), address] if address else [*ids.items()]
        year = _YEAR.search(result.fields.get("year", ""))
        if year and (title := "".join(_title_words(result))):
            keys.append(("title", title, year[0]))
        if not address and not ids:
            # Equal texts within one list are separate records; the same record in two lists is one.
            text = (result.title, result.snippet, result.fields.get("authors", ""), year[0] if year else "")
            self._texts_seen[self._lists[index], text] += 1
            keys.append(("text", *text, str(self._texts_seen[self._lists[index], text])))
        return keys

    def join(self, one: int, other: int, shared: _Key) -> bool:
        """Join two results that share a key, unless something shows them to be distinct."""
        first, second = sorted((self.first_copy(one), self.first_copy(other)))
        if first == second:
            return True
        kind = "address" if isinstance(shared, str) else shared[0]
        if kind in ID_KINDS:
            is_same = not (self._are_page_and_download(one, other) or self._are_unrelated_papers(one, other))
        else:
            ids, other_ids = self._ids[first], self._ids[second]
            is_same = all(other_ids.get(name, value) == value for name, value in ids.items()) and (
                self._are_one_paper(one, other) if kind == "title" else not self._are_two_papers(one, other)
            )
        if is_same:
            self._parents[second] = first
            self._ids[first] = self._ids[second] | self._ids[first]
        return is_same

    def _are_two_papers(self, one: int, other: int) -> bool:
        """Whether both have authors and their titles differ. Papers can share an address, such as their journal's."""
        pair = self._results[one], self._results[other]
        return all(each.fields.get("authors") for each in pair) and _title_words(pair[0]) != _title_words(pair[1])

    def _are_unrelated_papers(self, one: int, other: int) -> bool:
        """Whether they are two papers with no author in common, as abstracts that carry their supplement's DOI are."""
        return self._are_two_papers(one, other) and not _authors(self._results[one]) & _authors(self._results[other])

    def _are_one_paper(self, one: int, other: int) -> bool:
        """Whether two results of one title and year are one paper. A site does not keep one at two addresses."""
        authors, other_authors = _authors(self._results[one]), _authors(self._results[other])
        both_have_authors = bool(authors and other_authors)
        if both_have_authors and not authors & other_authors:
            return False
        address, other_address = self._addresses[one], self._addresses[other]
        if address != other_address and address.partition("/")[0] == other_address.partition("/")[0]:
            return False
        words = _title_words(self._results[one])
        if len(words) >= _DISTINCTIVE_TITLE_WORDS and sum(map(len, words)) >= _DISTINCTIVE_TITLE_LETTERS:
            return True
        return both_have_authors and self._lists[one] != self._lists[other]

    def _are_page_and_download(self, one: int, other: int) -> bool:
        """Whether they are a preprint's page and its PDF from one web engine, which means two results."""
        is_download, other_is = (self._addresses[each].startswith("arxiv.org/pdf/") for each in (one, other))
        if is_download == other_is or self._lists[one] != self._lists[other]:
            return False
        return not any(name in self._results[each].fields for each in (one, other) for name in ID_KINDS)


# Cached, since the first result with a key is compared with every later one.
@lru_cache(maxsize=64)
def _title_words(result: Result) -> list[str]:
    return _WORD.findall(fold(result.title))


@lru_cache(maxsize=64)
def _authors(result: Result) -> set[str]:
    return set(_NAME.findall(fold(result.fields.get("authors", "")))) - _NOT_NAMES
