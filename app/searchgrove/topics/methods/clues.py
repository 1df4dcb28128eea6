"""Clues to how much a word, where it stands, tells about a result's topic, and to what kind of list this is."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from searchgrove.text.arrays import Reals, changes
from searchgrove.text.matrix import Matrix
from searchgrove.text.word_vectors import rarities_at
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.methods.space import centred

_RARE_SHARE = 0.02
_COHESION_SAMPLE, _COHESION_DIMENSIONS, _ENOUGH_RESULTS = 2000, 48, 8
# Results of this many stems are plainly snippets, and of that many plainly abstracts.
_SNIPPET_STEMS, _ABSTRACT_STEMS = 18, 65
# Between these shares of titles with a word of the query, a list turns from one subject to things that share a name.
_SUBJECT_TITLES, _NAMESAKE_TITLES = 0.35, 0.7


@dataclass(frozen=True, slots=True)
class Clues:
    present: Matrix  # results by stems: 1 where a result has a stem, outside notices and the query
    of_cells: Mapping[str, Reals]  # a value for each cell of `present`
    of_stems: Mapping[str, Reals]
    # From 0 to 1: how far the texts are abstracts, and how far they are things that share only the query as a name.
    abstracts: float
    namesakes: float

    def log_weights(self, weights: Mapping[str, float], prefix: str) -> Reals:
        """For each cell, the sum of its clues times their weights, whose names start with the prefix."""

        def total(clues: Mapping[str, Reals]) -> Reals:
            products: Reals = np.array([weights[prefix + name] for name in clues], np.float32) @ [*clues.values()]
            return products

        sums: Reals = total(self.of_cells) + total(self.of_stems).take(self.present.column)
        return sums


def gather_clues(corpus: Corpus) -> Clues:
    terms, width = corpus.terms, len(corpus.terms.stems)
    token = np.flatnonzero((terms.stem >= 0) & ~corpus.asked & ~corpus.in_notice)
    stem, result, in_title = terms.stem[token], terms.document[token], terms.part[token] == 0
    beside_query = np.append(corpus.asked, False)
    beside_query = beside_query[token - 1] | beside_query[token + 1]

    # Sorting by cell, then by place, puts each cell's first use at the start of its run.
    cells, place = np.divmod(np.sort((result * width + stem) * len(token) + np.arange(len(token))), max(len(token), 1))
    starts = np.flatnonzero(changes(cells))
    first = place[starts]
    present = Matrix(result[first], stem[first], np.ones(len(first), np.float32), (terms.count, width))
    of_cells = {
        "count": np.log(np.diff(starts, append=len(token))),
        "title": in_title[first],
        "lateness": np.log1p(first - result.searchsorted(np.arange(terms.count))[present.row]),
        "beside_query": np.bincount(np.cumsum(changes(cells)) - 1, beside_query[place], len(first)) > 0,
    }

    frequency = np.maximum(present.document_frequencies(), 1)
    uses = np.maximum(np.bincount(stem, minlength=width), 1)
    parts, word = corpus.parts_of_speech, corpus.word[token]
    in_titles = np.bincount(stem, in_title, width)
    of_stems = {
        "share": np.log(np.maximum(frequency / max(terms.count, 1) / _RARE_SHARE, 1)),
        "single": frequency == 1,
        "sites": corpus.site_counts(present.row, present.column, width) / frequency,
        "repeats": np.log(uses / frequency),
        "in_titles": np.minimum(in_titles / (frequency + 1), 1),
        "capitals": np.bincount(stem, corpus.capitalised[token] & ~in_title, width) / (uses - in_titles + 1),
        "noun": np.bincount(stem, parts.noun[word], width) / uses,
        "adjective": np.bincount(stem, parts.adjective[word], width) / uses,
        "rarity": rarities_at(corpus.meaning_rows),
        "unknown": corpus.meaning_rows < 0,
        "boilerplate": corpus.stems_of_list("boilerplate"),
        "vague": corpus.vague,
        "kind": corpus.stems_of_list("kinds"),
    }

    count = max(terms.count, 1)
    abstracts = _between(np.log1p(len(first) / count), np.log(_SNIPPET_STEMS), np.log(_ABSTRACT_STEMS))
    titles_asked = np.count_nonzero(changes(terms.document[corpus.asked & (terms.part == 0)])) / count
    namesakes = _between(titles_asked, _SUBJECT_TITLES, _NAMESAKE_TITLES) * (1 - abstracts)
    # It gains nothing where the results only share a name.
    of_stems["cohesion"] = _cohesion(corpus, present, of_cells["count"]) if namesakes < 1 else np.zeros(width)
    return Clues(present, _as_reals(of_cells), _as_reals(of_stems), abstracts, namesakes)


def _cohesion(corpus: Corpus, present: Matrix, log_counts: Reals) -> Reals:
    """For each stem, how alike in meaning the results that use it are, as far as their number can show."""
    sample = np.sort(np.argsort(corpus.checksums, kind="stable")[:_COHESION_SAMPLE])
    counts = present.scaled(np.exp(log_counts / 2)).rows(sample)
    meanings = centred(counts.times(corpus.stem_vectors[:, :_COHESION_DIMENSIONS]), 1, 1)
    frequency = counts.document_frequencies()
    shared = frequency > 1
    sums, uses = present.rows(sample).columns(shared).transposed().times(meanings), frequency[shared]
    # The squared length of a sum of unit vectors is their number plus their similarities in pairs.
    similarity = (np.einsum("ij,ij->i", sums, sums) - uses) / (uses * (uses - 1))
    cohesion = np.zeros(len(frequency))
    cohesion[shared] = np.sqrt(np.maximum(similarity, 0) * np.minimum(uses - 1, _ENOUGH_RESULTS))
    return cohesion


def _as_reals(clues: Mapping[str, ArrayLike]) -> dict[str, Reals]:
    return {name: np.asarray(values, np.float32) for name, values in clues.items()}


def _between(value: float, low: float, high: float) -> float:
    return min(max(float(value - low) / float(high - low), 0), 1)
