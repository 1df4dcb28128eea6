"""What is typical of a cluster, and a name for one that no seed names."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import count, islice
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from searchgrove.ese.clustering.assortments import Assortments
from searchgrove.ese.features.neutral_words import is_informative_label
from searchgrove.ese.features.trades import bundled_trades
from searchgrove.ese.model import Interface
from searchgrove.text.arrays import Reals, best_first
from searchgrove.translation import tr

_TYPICAL_FIELDS, _TYPICAL_TERMS, _CANDIDATES = 8, 8, 60
# What a word that names no known goods, such as a brand, counts for among the typical ones.
_UNKNOWN_WORD = 0.1
# The shares of a cluster that one trade, two trades or a sector must have, to name it.
_ONE_TRADE, _TWO_TRADES, _SECTOR = 0.6, 0.75, 0.6
# A second trade is named if it reaches this share of the first.
_SECOND = 0.5
# The share of the typical words that must be goods of those trades. Below it, the members sell something unlisted.
_LEAST_SUPPORT = 0.3


class ClusterName(NamedTuple):
    label: str
    terms: tuple[str, ...]


class _TypicalWords(NamedTuple):
    spellings: tuple[str, ...]
    # Words × trades, and each word's share of the cluster's typical words.
    trades: Reals
    weights: Reals
    # The one that most members use, or the one trade that lists it.
    commonest: str


class Namer:
    """Names a cluster by its trade, else by its most typical word. `weighted` is interfaces × stems."""

    def __init__(
        self, weighted: csr_array, spellings: Sequence[str], languages: Sequence[str], assortments: Assortments
    ) -> None:
        self._weighted, self._spellings, self._languages = weighted, spellings, languages
        self._assortments, self._trades = assortments, bundled_trades()
        self._usual = weighted.mean(axis=0)
        # By column and language: the word's trades, and lastly how much it says of goods.
        self._meanings: dict[tuple[int, str], Reals] = {}

    def describe(self, groups: Sequence[Collection[int]]) -> list[ClusterName]:
        """Clusters of one trade add their own words: "Books: College, Edition"."""
        members = list(map(sorted, groups))
        words = list(map(self._typical_words, members))
        trades = list(map(self._trade, members, words))
        # Clusters of one sector are told apart by their trades.
        trades = [
            (trades.count(trade) > 1 and self._trade(rows, own, by_sector=False)) or trade
            for trade, rows, own in zip(trades, members, words, strict=True)
        ]
        namings = []
        for trade, (terms, _, _, commonest) in zip(trades, words, strict=True):
            own = [term for term in terms if term.lower().removesuffix("s") not in trade.lower()]
            if not trade:
                label = commonest
            else:
                label = f"{trade}: {', '.join(own[:2])}" if own and trades.count(trade) > 1 else trade
            namings.append(ClusterName(label, terms))
        return namings

    def _trade(self, members: list[int], words: _TypicalWords, by_sector: bool = True) -> str:
        """The trade, two trades or sector that the members lead with; empty if their goods are not listed."""
        votes, names, sectors = self._assortments.votes(members), self._trades.names, self._trades.sectors
        first, second = best_first(votes, 2).tolist()
        same_sector = self._trades.same_sector
        sector_votes = same_sector @ votes
        sector, rival = int(sector_votes.argmax()), int(np.where(same_sector[first], 0, sector_votes).argmax())
        is_spread = votes[first] < _ONE_TRADE and votes[first] + votes[second] < _TWO_TRADES
        named = np.arange(len(names)) == first
        if by_sector and is_spread and sector_votes[sector] >= _SECTOR:
            named, labels = same_sector[sector], [sectors[sector]]
        elif votes[second] >= _SECOND * votes[first]:
            # "Car parts" need not be followed by "Cars".
            is_implied = names[first].startswith(names[second].removesuffix("s"))
            named[second], labels = True, [names[first]] if is_implied else [names[first], names[second]]
        elif sector_votes[rival] >= _SECOND * sector_votes[first]:
            named, labels = named | same_sector[rival], [names[first], sectors[rival]]
        else:
            labels = [names[first]]
        support = words.weights @ words.trades[:, named].max(axis=1)
        return ", ".join(map(tr, labels)) if support >= _LEAST_SUPPORT else ""

    def _typical_words(self, members: list[int]) -> _TypicalWords:
        """The words that the members use more than the others do, by how much each says of goods."""
        own = self._weighted[members]
        lead = own.sum(axis=0) / len(members) - self._usual * (len(members) < len(self._languages))
        used = np.flatnonzero(lead > 0)
        columns = used[best_first(lead[used], _CANDIDATES)]
        # Each word is read in the language of the member that uses it most.
        uses = own[:, columns].toarray()
        languages = [self._languages[members[user]] for user in uses.argmax(axis=0)]
        meanings = self._meanings_of(list(zip(columns.tolist(), languages, strict=True)))
        scores = lead[columns] * meanings[:, -1]
        best = best_first(scores, min(_TYPICAL_TERMS, int(np.count_nonzero(scores))))
        spelled = (self._spellings[column] for column in columns[best])
        terms = tuple(word.capitalize() if word.islower() or word[4:].isupper() else word for word in spelled)
        commonest = ""
        if terms:
            place = ((uses[:, best] > 0).sum(axis=0) ** 2 * scores[best]).argmax()
            trades = meanings[best[place], :-1]
            commonest = tr(self._trades.names[trades.argmax()]) if trades.max() == 1 else terms[place].capitalize()
        return _TypicalWords(terms, meanings[best, :-1], scores[best] / scores[best].sum(), commonest)

    def _meanings_of(self, words: Sequence[tuple[int, str]]) -> Reals:
        new = [word for word in words if word not in self._meanings]
        for language in {language for _, language in new}:
            chosen = [word for word in new if word[1] == language]
            spelled = [self._spellings[column].lower() for column, _ in chosen]
            trades, vectors = self._trades.meanings(spelled, language)
            informative = np.maximum((trades.max(axis=1) + np.linalg.norm(vectors, axis=1) ** 2) / 2, _UNKNOWN_WORD)
            informative *= [bool(self._trades.informative([each])) for each in spelled]
            self._meanings |= zip(chosen, np.column_stack([trades, informative]), strict=True)
        return np.array([self._meanings[word] for word in words]).reshape(len(words), len(self._trades.names) + 1)


def typical_fields(members: Sequence[Interface]) -> tuple[str, ...]:
    """The labels that most members' forms have, apart from those that any form has."""
    spellings: dict[str, str] = {}
    uses: Counter[str] = Counter()
    for each in (member for member in members if not member.text_only):
        labels = (spellings.setdefault(field.label.lower(), field.label) for field in each.fields if field.label)
        uses.update(list(dict.fromkeys(labels)))
    shared = (label for label, times in uses.most_common() if times >= min(2, len(members)))
    return tuple(islice(filter(is_informative_label, shared), _TYPICAL_FIELDS))


def distinct_name(name: str, taken: Collection[str]) -> str:
    name, used = name or tr("Cluster"), {each.casefold() for each in taken}
    numbered = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in numbered if each.casefold() not in used)
