"""Which kinds of goods a cluster sells. Its heaviest words are often only the goods on show: "Java", "Star Wars"."""

import numpy as np
from scipy.sparse import csr_array

from searchgrove.ese.clustering.similarity import commonest_columns
from searchgrove.ese.features.counts import Counts
from searchgrove.ese.features.meanings import meanings
from searchgrove.text.arrays import Flags, Reals, best_first, unit_rows
from searchgrove.text.languages import word_list
from searchgrove.text.stemming import stem_words

_MOST_WORDS = 5000
# A trade must be this near in meaning to the cluster's words.
_LEAST_LIKENESS = 0.3
# What likeness counts for by itself, beside the share of members that use the word.
_BY_MEANING = 0.3
# A second trade is named if it reaches this share of the first, and is no other word for it.
_SECOND, _SYNONYM = 0.75, 0.5


class Trades:
    """Only those that the pages themselves mention."""

    def __init__(self, weighted: csr_array, counts: Counts) -> None:
        listed, column = sorted(word_list("ese/trades")), {stem: place for place, stem in enumerate(counts.stems)}
        stems = zip(listed, stem_words(listed, "en", "standard"), strict=True)
        columns = {name: column[stem] for name, stem in stems if stem in column}
        self._names, self._meanings = list(columns), meanings(list(columns))
        self._mentions = weighted[:, list(columns.values())].toarray() > 0
        common = commonest_columns(weighted, _MOST_WORDS)
        points = unit_rows(weighted[:, common] @ meanings([counts.spellings[each] for each in common]))
        self._points: Reals = points - points.mean(axis=0)

    def of(self, members: Flags) -> list[str]:
        """The one or two that set these interfaces apart from the others, if any does."""
        if members.all():
            return []
        likeness = self._meanings @ unit_rows(self._points[members].mean(axis=0, keepdims=True))[0]
        lead = self._mentions[members].mean(axis=0) - self._mentions[~members].mean(axis=0)
        scores = likeness * (_BY_MEANING + lead) * ((lead > 0) & (likeness >= _LEAST_LIKENESS))
        if not scores.any():
            return []
        first, *rest = best_first(scores, int(np.count_nonzero(scores >= _SECOND * scores.max())))
        others = [each for each in rest if self._meanings[each] @ self._meanings[first] < _SYNONYM]
        return [self._names[each].capitalize() for each in (first, *others[:1])]
