"""Ranking a list's phrases for groups of its results."""

from dataclasses import dataclass

import numpy as np

from searchgrove.text.arrays import Flags, Reals
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.labels.phrase_traits import TRAITS, Candidates, PhraseTraits
from searchgrove.topics.labels.phrases import find_phrases
from searchgrove.topics.labels.spelling import usual_spelling
from searchgrove.topics.methods.fitted import LABEL_WEIGHTS

_SHORTLIST = 30
_SPELLINGS_READ = 8
# For `classic`, puts a single word behind every phrase.
_SINGLE_WORD = 50

# The stems of a phrase that are not the query's.
Gist = frozenset[int]


@dataclass(slots=True)
class Choice:
    phrase: int
    score: float
    gist: Gist
    holders: int  # how many of the group's results have it


class Labeller:
    def __init__(self, corpus: Corpus, least_results: int = 2) -> None:
        self.corpus = corpus
        self.least_results = least_results
        self.phrases = find_phrases(corpus, least_results)
        self.traits = PhraseTraits(corpus, self.phrases)

    def gist_of(self, text: str) -> Gist:
        return frozenset(np.flatnonzero(self.corpus.stems_in(text) & ~self.corpus.in_query).tolist())

    def scores(self, candidates: Candidates) -> Reals:
        if self.corpus.options.method == "classic":
            # The papers' rule: the most frequent sequence of words, and the longer of two equally frequent ones.
            words = (self.phrases.stems[candidates.phrase] >= 0).sum(axis=1)
            scores: Reals = np.log(candidates.holders) + words / 1000 - _SINGLE_WORD * (words < 2)
        else:
            scores = np.array([LABEL_WEIGHTS[trait] for trait in TRAITS]) @ candidates.traits
        return scores

    def shortlists(self, members: Flags) -> list[list[Choice]]:
        """For each column of `members` (results by groups), its best phrases, best first."""
        candidates = self.traits.candidates(members, self.least_results)
        scores = self.scores(candidates)
        order = np.lexsort((-scores, candidates.group))
        bounds = np.searchsorted(candidates.group, np.arange(members.shape[1]))
        order = order[np.arange(len(order)) - bounds[candidates.group] < _SHORTLIST]
        phrase = candidates.phrase[order]
        # Padding repeats the phrase's highest stem, which a set ignores.
        stems = np.where(self.traits.fresh[phrase], self.phrases.stems[phrase], -1)
        stems = np.where(stems < 0, stems.max(axis=1, keepdims=True), stems)
        choices = map(
            Choice,
            phrase.tolist(),
            scores[order].tolist(),
            map(frozenset, stems.tolist()),
            candidates.holders[order].astype(int).tolist(),
        )
        lists: list[list[Choice]] = [[] for _ in range(members.shape[1])]
        for group, choice in zip(candidates.group[order].tolist(), choices, strict=True):
            lists[group].append(choice)
        return lists

    def spell(self, phrase: int, members: Flags) -> str:
        """How these results write the phrase."""
        phrases, terms = self.phrases, self.corpus.terms
        uses = slice(phrases.use_starts[phrase], phrases.use_starts[phrase + 1])
        first, last = phrases.first_token[uses], phrases.last_token[uses]
        theirs = members[terms.document[first]].nonzero()[0][:_SPELLINGS_READ]
        return usual_spelling(terms, zip(first[theirs].tolist(), last[theirs].tolist(), strict=True))
