"""What is typical of a cluster, and a name for one that no seed names."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count, islice, pairwise

import numpy as np
from scipy.sparse import csr_array

from searchgrove.ese.clustering.trades import Trades
from searchgrove.ese.features.counts import Counts
from searchgrove.ese.features.neutral_words import is_telling_label
from searchgrove.ese.model import Interface
from searchgrove.model import Result, ResultList
from searchgrove.options import Options
from searchgrove.text.arrays import best_first
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.labels.naming import Naming, name_by_phrases, name_by_typical_results
from searchgrove.topics.labels.scoring import Labeller
from searchgrove.translation import tr

_TYPICAL_FIELDS = 8
_TITLE_WORDS, _SNIPPET_WORDS = 4, 8


class Namer:
    """Names a cluster by its trade, else as topics are labelled: from each interface's heaviest words."""

    def __init__(self, weighted: csr_array, counts: Counts) -> None:
        self._trades = Trades(weighted, counts)
        results = []
        for first, last in pairwise(weighted.indptr):
            heaviest = best_first(weighted.data[first:last], _TITLE_WORDS + _SNIPPET_WORDS)
            spelled = (counts.spellings[column] for column in weighted.indices[first:last][heaviest].tolist())
            words = [word[0].upper() + word[1:] for word in spelled]
            results.append(Result(", ".join(words[:_TITLE_WORDS]), snippet=", ".join(words[_TITLE_WORDS:])))
        options = Options(language=counts.language, stemmer="snowball")
        self._labeller = Labeller(Corpus(ResultList("", tuple(results)), options))

    def describe(self, groups: Sequence[Collection[int]]) -> list[Naming]:
        corpus = self._labeller.corpus
        members = np.zeros((len(corpus.results), len(groups)), bool)
        for column, group in enumerate(groups):
            members[list(group), column] = True
        namings = name_by_phrases(self._labeller, self._labeller.shortlists(members), members, ()) if groups else []
        by_words = [
            naming or name_by_typical_results(corpus, theirs.astype(np.float32), ())
            for naming, theirs in zip(namings, members.T, strict=True)
        ]
        trades = list(map(self._trades.of, members.T))
        uses = Counter(each[0] for each in trades if each)
        return [
            _by_trade(naming, sold, uses[sold[0]] > 1) if sold else naming
            for naming, sold in zip(by_words, trades, strict=True)
        ]


def _by_trade(naming: Naming, trades: Sequence[str], has_rivals: bool) -> Naming:
    """Clusters of one trade are told apart by their own words: "Books: College, Edition"."""
    if not has_rivals:
        return replace(naming, label=", ".join(trades))
    own = [term for term in naming.terms if term.lower().removesuffix("s") != trades[0].lower().removesuffix("s")]
    return replace(naming, label=": ".join(filter(None, [trades[0], ", ".join(own[:2])])))


def typical_fields(members: Sequence[Interface]) -> tuple[str, ...]:
    """The labels that most members' forms have, apart from those that any form has."""
    spellings: dict[str, str] = {}
    uses: Counter[str] = Counter()
    for each in members:
        labels = (spellings.setdefault(field.label.lower(), field.label) for field in each.fields if field.label)
        uses.update(list(dict.fromkeys(labels)))
    shared = (label for label, times in uses.most_common() if times >= min(2, len(members)))
    return tuple(islice(filter(is_telling_label, shared), _TYPICAL_FIELDS))


def distinct_name(name: str, taken: Collection[str]) -> str:
    name, used = name or tr("Cluster"), {each.casefold() for each in taken}
    numbered = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in numbered if each.casefold() not in used)
