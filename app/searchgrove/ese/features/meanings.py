"""What pages and forms sell, as a share for each trade and as a vector in the space of word meanings."""

import operator
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from searchgrove.ese.features.trades import WordMeanings, bundled_trades
from searchgrove.ese.model import Cancelled, Page, Stopped, never
from searchgrove.options.topics import LANGUAGES
from searchgrove.text.arrays import Flags, Reals
from searchgrove.text.languages import stop_words
from searchgrove.text.spelling import fold
from searchgrove.text.stemming import stem_words
from searchgrove.text.terms import numbered
from searchgrove.text.word_vectors import DIMENSIONS
from searchgrove.text.words import spaced
from searchgrove.translation import INTERFACE_LANGUAGES, read_catalogue

_WORD = re.compile(r"(?:[^\W\d_]|[\u0900-\u0963]){2,}")
_CONJUNCTION = re.compile(r"[&,/+]| (?:and|și|şi|si|und|et) ", re.IGNORECASE)
# Each of these counts about the same however long it is, so that a footer's 500 words do not drown a title's five.
_PAGE_PARTS = dict.fromkeys(("title", "description", "headings", "menus", "captions", "text"), 1.0) | {"host": 0.5}
_MOST_TEXT = 8000
_BATCH = 500
# Added to a part's squared length before it is scaled, so that one word counts for less than ten.
_SLACK = 10
# What a trade's own name keeps of its words' nearness to other trades.
_BESIDE_NAMED = 0.4
_SECTORS_BY_CUSTOMER = ("Pets", "Children")


def page_meanings(pages: Sequence[Page], language: str, cancelled: Cancelled) -> Reals:
    """Pages × (trades + dimensions). No page's row depends on the others."""
    documents = [
        {
            "title": page.title,
            "host": page.host.rpartition(".")[0],
            "description": page.goods.description,
            "headings": page.goods.headings,
            "menus": page.goods.menus,
            "captions": page.goods.captions,
            "text": page.text[:_MOST_TEXT],
        }
        for page in pages
    ]
    return text_meanings(documents, [language_of(page, language) for page in pages], _PAGE_PARTS, cancelled)


def name_meanings(names: Sequence[str]) -> tuple[Reals, Reals]:
    """Names × trades and names × dimensions, for names in any language, such as "car_rentals" or "Jucării"."""
    trades = bundled_trades()
    shares = np.zeros((len(names), len(trades.names)), np.float32)
    vectors = np.zeros((len(names), DIMENSIONS), np.float32)
    for row, name in enumerate(names):
        whole = _trades_named(name, is_listed=True)
        for part in [name] if whole.any() else _CONJUNCTION.split(name):
            meanings = [trades.meanings([word], trades.language_listing(word)) for word in _name_words(part)]
            meanings = _by_whom_it_is_for(meanings)
            by_words = sum((each.trades[0] for each in meanings), np.zeros(len(trades.names))).clip(max=1)
            named = _trades_named(part, is_listed=any(trades.lists(word) for word in _name_words(part)))
            shares[row] = np.maximum.reduce([shares[row], named, by_words * (_BESIDE_NAMED if named.any() else 1)])
            vectors[row] += sum(each.vectors[0] for each in meanings)
    return shares, vectors


def _by_whom_it_is_for(words: list[WordMeanings]) -> list[WordMeanings]:
    """Of a name's words, only those that say whom the goods are for, if any does: grocers sell no "pet food"."""
    is_for_whom = np.isin(bundled_trades().sectors, _SECTORS_BY_CUSTOMER)
    return [each for each in words if each.trades[0, is_for_whom].max() == 1] or words


def _trades_named(name: str, is_listed: bool) -> Flags:
    """The trades that have this name or whose sector has it: "car parts" are no cars.

    Words that no trade lists as goods may be a part of such a name, as "home" and "outdoors" are.
    """
    trades, stems = bundled_trades(), _name_stems(name)

    def having(titles: Sequence[str], matches: Callable[[Any, Any], bool]) -> Flags:
        return np.array([bool(stems) and any(matches(stems, each) for each in _title_stems(title)) for title in titles])

    for titles in (trades.names, trades.sectors):
        if (named := having(titles, operator.eq)).any() or (is_listed and titles is trades.sectors):
            return named
    return having(trades.names, operator.le) | having(trades.sectors, operator.le)


@cache
def _title_stems(title: str) -> list[frozenset[str]]:
    """A trade's or sector's name in each of the interface's languages."""
    return [_name_stems(str(catalogue.get(title, title))) for catalogue in _catalogues()]


@cache
def _catalogues() -> list[dict[str, str | list[str]]]:
    return list(map(read_catalogue, INTERFACE_LANGUAGES))


def _name_words(name: str) -> list[str]:
    words = _WORD.findall(spaced(name).lower())
    return [word for word in words if fold(word) not in stop_words("en") and fold(word) not in stop_words("ro")]


def _name_stems(name: str) -> frozenset[str]:
    return frozenset(stem_words(list(map(fold, _name_words(name))), "en", "standard"))


def language_of(page: Page, option: str) -> str:
    return page.language if option == "auto" else option


def text_meanings(
    documents: Sequence[Mapping[str, str]],
    languages: Sequence[str],
    parts: Mapping[str, float],
    cancelled: Cancelled = never,
) -> Reals:
    """Documents × (trades + dimensions): the sum of the words' meanings, over parts with these weights."""
    trades = bundled_trades()
    sums = np.zeros((len(documents), len(trades.names) + DIMENSIONS), np.float32)
    by_language: defaultdict[str, list[int]] = defaultdict(list)
    for row, language in enumerate(languages):
        by_language[language].append(row)
    for language, rows in by_language.items():
        for first in range(0, len(rows), _BATCH):
            if cancelled():
                raise Stopped
            batch = rows[first : first + _BATCH]
            words, weights = _word_weights([documents[row] for row in batch], parts, language)
            if words:
                sums[batch] = weights @ np.hstack(trades.meanings(words, language))
    return sums


def _word_weights(
    documents: Sequence[Mapping[str, str]], parts: Mapping[str, float], language: str
) -> tuple[list[str], csr_array]:
    """The words, and documents × words. Each part's log counts are scaled to about the length of its weight."""
    counted = [Counter(_WORD.findall(spaced(each[part]).lower())) for each in documents for part in parts]
    words, column = numbered(chain.from_iterable(counted))
    stops = stop_words("en") | (stop_words(language) if language in LANGUAGES else set())
    text = np.repeat(np.arange(len(counted)), list(map(len, counted)))
    values = 1 + np.log(np.fromiter(chain.from_iterable(each.values() for each in counted), np.float32))
    values *= np.array([fold(word) not in stops for word in words], bool)[column]
    lengths = np.sqrt(np.bincount(text, values**2, len(counted)) + _SLACK)
    values *= (np.tile(list(parts.values()), len(documents)) / lengths)[text]
    return words, csr_array((values, (text // len(parts), column)), shape=(len(documents), len(words)))
