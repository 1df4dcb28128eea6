"""The English word vectors of release 0.1.0, and the trades that it named clusters by."""

from collections.abc import Sequence
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from searchgrove.ese.clustering.similarity import commonest_columns
from searchgrove.ese.features.counts import Counts
from searchgrove.text.arrays import Flags, Reals, best_first, places_in, unit_rows
from searchgrove.text.languages import word_list
from searchgrove.text.spelling import fold
from searchgrove.text.stemming import stem_words
from searchgrove_resources import FOLDER

_SHORTEST_PART, _LONGEST_COMPOUND = 3, 16
_MOST_WORDS = 5000
# A trade must be this near in meaning to the cluster's words.
_LEAST_SIMILARITY = 0.3
# What that nearness counts for by itself, beside the share of members that use the trade's name.
_BY_MEANING = 0.3
# A second trade is named if it reaches this share of the first, and is no other word for it.
_SECOND, _SYNONYM = 0.75, 0.5


class ReleasedVectors:
    def __init__(self) -> None:
        folder = FOLDER / "ese" / "version_1"
        self._rows = dict(zip((folder / "stems.txt").read_text("utf-8").split(), count()))
        # The last row, of zeros, is for unknown words.
        self._table = np.pad(np.load(folder / "vectors.npy"), ((0, 1), (0, 0)))

    def of(self, words: Sequence[str]) -> Reals:
        """Words × dimensions, in unit rows. An unknown word is read as two known ones ("footwear"), or else is zero."""
        folded = list(map(fold, words))
        vectors = self._listed(folded)
        cuts = [
            (row, word[:cut], word[cut:])
            for row in np.flatnonzero(~vectors.any(axis=1)).tolist()
            if len(word := folded[row]) <= _LONGEST_COMPOUND
            # The most even cut comes last, and so wins.
            for cut in sorted(
                range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1), key=lambda at: -abs(2 * at - len(word))
            )
        ]
        if cuts:
            rows, heads, tails = zip(*cuts, strict=True)
            first, second = self._listed(heads), self._listed(tails)
            known = np.logical_and(first.any(axis=1), second.any(axis=1))
            vectors[np.array(rows)[known]] = unit_rows(first[known] + second[known])
        return vectors

    def _listed(self, words: Sequence[str]) -> Reals:
        rows = places_in(self._rows, stem_words(words, "en", "standard"), -1)
        return unit_rows(self._table[rows].astype(np.float32))


class ReleasedTrades:
    """The listed trades that the pages mention. `weighted` is interfaces × stems."""

    def __init__(self, weighted: csr_array, counts: Counts, vectors: ReleasedVectors) -> None:
        listed, column = sorted(word_list("ese/version_1/trades")), dict(zip(counts.stems, count()))
        stems = zip(listed, stem_words(listed, "en", "standard"), strict=True)
        columns = {name: column[stem] for name, stem in stems if stem in column}
        self._names, self._meanings = list(columns), vectors.of(list(columns))
        self._mentions = weighted[:, list(columns.values())].toarray() > 0
        common = commonest_columns(weighted, _MOST_WORDS)
        points = unit_rows(weighted[:, common] @ vectors.of([counts.spellings[each] for each in common]))
        self._points: Reals = points - points.mean(axis=0)

    def of(self, members: Flags) -> list[str]:
        """The one or two that set these interfaces apart from the others, if any does."""
        if members.all():
            return []
        similarity = self._meanings @ unit_rows(self._points[members].mean(axis=0, keepdims=True))[0]
        lead = self._mentions[members].mean(axis=0) - self._mentions[~members].mean(axis=0)
        scores = similarity * (_BY_MEANING + lead) * ((lead > 0) & (similarity >= _LEAST_SIMILARITY))
        if not scores.any():
            return []
        first, *rest = best_first(scores, int(np.count_nonzero(scores >= _SECOND * scores.max())))
        others = [each for each in rest if self._meanings[each] @ self._meanings[first] < _SYNONYM]
        return [self._names[each].capitalize() for each in (first, *others[:1])]
