"""Facets: the years, authors, journals and sites of a list, and the values of its own columns, with counts."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import chain
from statistics import median_low

import numpy as np

from searchgrove.exploring.authors import author_names
from searchgrove.exploring.timeline import year_of
from searchgrove.exploring.topic_index import Chosen, Indices, as_indices, as_mask, where
from searchgrove.fields import FIELDS
from searchgrove.metasearch.matching import site_of
from searchgrove.model import Result
from searchgrove.net.addresses import registered_domain
from searchgrove.text.spelling import fold
from searchgrove.translation import tr

# Before a column's name, since a file may have a "site" of its own.
COLUMN = "column:"
_TAG_PREFIXES = tuple({f"{format.split()[0]}:" for field in FIELDS.values() for format in field.tags})
_SEPARATOR = re.compile(r"\n|; ")
_JOURNAL_FILLER = re.compile(r"^the\b|\band\b|[\W_]+")
_NUMBER = re.compile(r"[-+]?[0-9.,]+(?:e[-+]?[0-9]+)?")
_MOST_DISTINCT_SHARE, _LONGEST_CATEGORY, _MOST_GRADES = 0.9, 80, 20
# A result's index, and the texts of its values.
_Cells = Mapping[int, Sequence[str]]
# From spellings with their counts to the value that each stands for, or "" for none.
_Unifier = Callable[[Mapping[str, int]], Mapping[str, str]]


class Facet:
    """One property's values, and the results that have each. A result may have several, or none."""

    def __init__(self, name: str, size: int, cells: _Cells, unify: _Unifier | None = None) -> None:
        self.name, self._size = name, size
        spellings = Counter(chain.from_iterable(cells.values()))
        value_of = unify(spellings) if unify else {text: text for text in spellings}
        # Newest first, or from A to Z. This order settles ties.
        values = sorted(set(value_of.values()) - {""}, key=lambda text: (fold(text), text), reverse=name == "year")
        number_of = {value: number for number, value in enumerate(values)}
        rows = [{number_of[value_of[text]] for text in texts if value_of[text]} for texts in cells.values()]
        # One text unpickles at once, where a list of 300,000 authors would stall the window.
        self._text = "".join(f"\n{value}" for value in values) + "\n"
        self._starts = np.cumsum([1, *(len(value) + 1 for value in values)])
        # A sparse matrix of results by values, in coordinate form.
        self._results = np.repeat(as_indices(list(cells)), as_indices(list(map(len, rows))))
        self._values = as_indices(list(chain.from_iterable(rows)))

    def __len__(self) -> int:
        """The number of values."""
        return len(self._starts) - 1

    @property
    def title(self) -> str:
        titles = {"year": tr("Years"), "authors": tr("Authors"), "journal": tr("Journals"), "site": tr("Sites")}
        return titles.get(self.name) or self.name.removeprefix(COLUMN)

    @property
    def is_column(self) -> bool:
        return self.name.startswith(COLUMN)

    def counts(self, chosen: Chosen | None = None, most: int | None = None) -> dict[str, int]:
        """The values among the chosen results, or all, with their counts: the commonest first, but years by age."""
        values = self._values if chosen is None else self._values[as_mask(chosen, self._size)[self._results]]
        counts = np.bincount(values, minlength=len(self))
        numbers = np.flatnonzero(counts)
        if self.name != "year":
            numbers = numbers[np.argsort(-counts[numbers], kind="stable")]
        numbers = numbers[:most]
        spans = zip(self._starts[numbers].tolist(), self._starts[numbers + 1].tolist(), strict=True)
        return dict(zip((self._text[start : end - 1] for start, end in spans), counts[numbers].tolist(), strict=True))

    def having(self, values: Collection[str]) -> Indices:
        """The results that have any of these values, in the list's order."""
        places = [place + 1 for value in values if (place := self._text.find(f"\n{value}\n")) >= 0]
        is_wanted = as_mask(np.searchsorted(self._starts, places).tolist(), len(self))
        return where(as_mask(self._results[is_wanted[self._values]], self._size))


def find_facets(results: Sequence[Result]) -> dict[str, Facet]:
    """The facets that a list has, by name: "year", "authors", "journal", "site", then `COLUMN` and each column's."""
    return standard_facets(results) | column_facets(results)


def standard_facets(results: Sequence[Result]) -> dict[str, Facet]:
    site = cache(lambda host: host and registered_domain(host))

    def facet(name: str, texts: Iterable[str], unify: _Unifier | None = None, is_list: bool = False) -> Facet:
        cells = {index: _items(text) if is_list else text.split("\n") for index, text in enumerate(texts) if text}
        return Facet(name, len(results), cells, unify)

    facets = (
        facet("year", (str(year_of(result) or "") for result in results)),
        facet("authors", (result.fields.get("authors", "") for result in results), author_names, is_list=True),
        facet("journal", (result.fields.get("journal", "") for result in results), _journal_names),
        facet("site", (site(site_of(result)) for result in results)),
    )
    return {each.name: each for each in facets if len(each)}


def column_facets(results: Sequence[Result]) -> dict[str, Facet]:
    """A facet for each column that sorts results into categories. The tags of RIS and its like are no columns."""
    columns: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for index, result in enumerate(results):
        for name, text in result.extras.items():
            if text and not name.startswith(_TAG_PREFIXES):
                columns[name][index] = text
    facets = {}
    for name, texts in columns.items():
        if _holds_categories(texts.values(), len(results)):
            cells = {index: _items(text) for index, text in texts.items()}
            facets[COLUMN + name] = Facet(COLUMN + name, len(results), cells, _commonest_spellings)
    return facets


def _holds_categories(cells: Collection[str], size: int) -> bool:
    """Whether a column's filled cells are not ids, prose, measurements or one value for all `size` results."""
    distinct = set(map(fold, set(cells)))
    if len(distinct) > _MOST_DISTINCT_SHARE * len(cells) or (len(distinct) == 1 and len(cells) == size):
        return False
    # A merged result has a value from each of its copies.
    items = [item for text in distinct for item in _items(text)]
    if len(distinct) > _MOST_GRADES and all(map(_NUMBER.fullmatch, items)):
        return False
    return bool(items) and median_low(map(len, items)) <= _LONGEST_CATEGORY


def matching(facets: Mapping[str, Facet], ticked: Mapping[str, Collection[str]], chosen: Chosen) -> Indices:
    """Those of the chosen results that have one of the ticked values in each facet that has any."""
    kept = as_indices(chosen)
    for name, values in ticked.items():
        if values and name in facets:
            kept = kept[np.isin(kept, facets[name].having(values), kind="table")]
    return kept


def _items(text: str) -> list[str]:
    return [item for item in map(str.strip, _SEPARATOR.split(text)) if item]


def _journal_names(spellings: Mapping[str, int]) -> dict[str, str]:
    return _commonest_spellings(spellings, lambda name: _JOURNAL_FILLER.sub("", fold(name)))


def _commonest_spellings(spellings: Mapping[str, int], key: Callable[[str], str] = fold) -> dict[str, str]:
    """Each spelling's commonest equal. Capitals throughout, as Web of Science has them, are the last choice."""
    keys = {spelling: key(spelling) for spelling in spellings}
    ranked = sorted(spellings, key=lambda spelling: (not spelling.isupper(), spellings[spelling], spelling))
    best = {keys[spelling]: spelling for spelling in ranked}
    return {spelling: best[keys[spelling]] for spelling in spellings}
