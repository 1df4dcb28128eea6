"""What is typical of a cluster, and a name for one that no seed names."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count, islice, pairwise

import numpy as np
from scipy.sparse import csr_array

from searchgrove.ese.clustering.similarity import commonest_columns
from searchgrove.ese.features.counts import Counts
from searchgrove.ese.features.embeddings import embed_words
from searchgrove.ese.features.neutral_words import is_informative_label
from searchgrove.ese.model import Interface
from searchgrove.model import Result, ResultList
from searchgrove.options import Options
from searchgrove.text.arrays import Flags, Reals, best_first, unit_rows
from searchgrove.text.languages import word_list
from searchgrove.text.stemming import stem_words
from searchgrove.topics.clustering import describe_groups
from searchgrove.topics.labels.naming import Naming
from searchgrove.translation import tr

_TYPICAL_FIELDS = 8
_TITLE_WORDS, _SNIPPET_WORDS = 4, 8
_MOST_WORDS = 5000
# A trade must be this near in meaning to the cluster's words.
_LEAST_SIMILARITY = 0.2
# What similarity counts for by itself, beside the share of members that use the word.
_BY_MEANING = 0.3
# A second trade is named if it reaches this share of the first, and is no other word for it.
_SECOND, _SYNONYM = 0.75, 0.5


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
        self._options = Options(language=counts.language, stemmer="snowball")
        self._listing = ResultList("", tuple(results))

    def describe(self, groups: Sequence[Collection[int]]) -> list[Naming]:
        members = np.zeros((len(self._listing.results), len(groups)), bool)
        for column, group in enumerate(groups):
            members[list(group), column] = True
        topics = describe_groups(self._listing, [list(group) for group in groups], self._options)
        by_words = [Naming(topic.label, topic.terms) for topic in topics]
        trades = list(map(self._trades.of, members.T))
        uses = Counter(each[0] for each in trades if each)
        return [
            _by_trade(naming, sold, uses[sold[0]] > 1) if sold else naming
            for naming, sold in zip(by_words, trades, strict=True)
        ]


def _by_trade(naming: Naming, trades: Sequence[str], has_rivals: bool) -> Naming:
    """Label a cluster by its trade. Those of one trade add their own words: "Books: College, Edition"."""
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
    return tuple(islice(filter(is_informative_label, shared), _TYPICAL_FIELDS))


def distinct_name(name: str, taken: Collection[str]) -> str:
    name, used = name or tr("Cluster"), {each.casefold() for each in taken}
    numbered = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in numbered if each.casefold() not in used)


class Trades:
    """Finds which kinds of goods a cluster sells, among those that the pages mention. `weighted` is interfaces × stems.

    A cluster's heaviest words are often only the goods on show: "Java", "Star Wars".
    """

    def __init__(self, weighted: csr_array, counts: Counts) -> None:
        listed, column = sorted(word_list("ese/trades")), {stem: place for place, stem in enumerate(counts.stems)}
        stems = zip(listed, stem_words(listed, "en", "standard"), strict=True)
        columns = {name: column[stem] for name, stem in stems if stem in column}
        self._names, self._embeddings = list(columns), embed_words(list(columns))
        self._mentions = weighted[:, list(columns.values())].toarray() > 0
        common = commonest_columns(weighted, _MOST_WORDS)
        points = unit_rows(weighted[:, common] @ embed_words([counts.spellings[each] for each in common]))
        self._points: Reals = points - points.mean(axis=0)

    def of(self, members: Flags) -> list[str]:
        """The one or two trades that set these interfaces apart from the others, if any does."""
        if members.all():
            return []
        similarity = self._embeddings @ unit_rows(self._points[members].mean(axis=0, keepdims=True))[0]
        lead = self._mentions[members].mean(axis=0) - self._mentions[~members].mean(axis=0)
        scores = similarity * (_BY_MEANING + lead) * ((lead > 0) & (similarity >= _LEAST_SIMILARITY))
        if not scores.any():
            return []
        first, *rest = best_first(scores, int(np.count_nonzero(scores >= _SECOND * scores.max())))
        others = [each for each in rest if self._embeddings[each] @ self._embeddings[first] < _SYNONYM]
        return [self._names[each].capitalize() for each in (first, *others[:1])]
