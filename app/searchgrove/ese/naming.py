"""What is typical of a cluster, and a name for one that no seed names."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import count, pairwise

import numpy as np
from scipy.sparse import csr_array

from searchgrove.ese.model import Interface
from searchgrove.model import Result, ResultList
from searchgrove.options import Options
from searchgrove.text.arrays import best_first
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.labels import Labeller
from searchgrove.topics.naming import Naming, name_by_phrases, name_by_typical_results
from searchgrove.translation import tr

_TYPICAL_FIELDS = 8
_TITLE_WORDS, _SNIPPET_WORDS = 4, 8


class Namer:
    """Labels clusters as topics are labelled: each interface stands as a result made of its heaviest words."""

    def __init__(self, weighted: csr_array, spellings: Sequence[str], language: str) -> None:
        results = []
        for first, last in pairwise(weighted.indptr):
            heaviest = best_first(weighted.data[first:last], _TITLE_WORDS + _SNIPPET_WORDS)
            spelled = (spellings[column] for column in weighted.indices[first:last][heaviest].tolist())
            words = [word[0].upper() + word[1:] for word in spelled]
            results.append(Result(", ".join(words[:_TITLE_WORDS]), snippet=", ".join(words[_TITLE_WORDS:])))
        options = Options(language=language, stemmer="snowball")
        self._labeller = Labeller(Corpus(ResultList("", tuple(results)), options))

    def describe(self, groups: Sequence[Collection[int]]) -> list[Naming]:
        corpus = self._labeller.corpus
        members = np.zeros((len(corpus.results), len(groups)), bool)
        for column, group in enumerate(groups):
            members[list(group), column] = True
        namings = name_by_phrases(self._labeller, self._labeller.shortlists(members), members, ()) if groups else []
        return [
            naming or name_by_typical_results(corpus, theirs.astype(np.float32), ())
            for naming, theirs in zip(namings, members.T, strict=True)
        ]


def typical_fields(members: Sequence[Interface]) -> tuple[str, ...]:
    """The labels that most members' forms have."""
    spellings: dict[str, str] = {}
    uses: Counter[str] = Counter()
    for each in members:
        labels = (spellings.setdefault(field.label.lower(), field.label) for field in each.fields if field.label)
        uses.update(list(dict.fromkeys(labels)))
    return tuple(label for label, times in uses.most_common(_TYPICAL_FIELDS) if times >= min(2, len(members)))


def distinct_name(name: str, taken: Collection[str]) -> str:
    name, used = name or tr("Cluster"), {each.casefold() for each in taken}
    numbered = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in numbered if each.casefold() not in used)
