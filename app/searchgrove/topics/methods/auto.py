"""`auto`: soft k-means over the tf-idf matrix, with terms weighted by clues and joined by their words' meanings."""

from collections.abc import Mapping, Sequence

import numpy as np

from searchgrove.text.arrays import Indices, Reals, unit_rows
from searchgrove.text.matrix import inverse_frequencies
from searchgrove.topics.branches import Branch
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.hierarchy import TreeBuilder
from searchgrove.topics.methods.clues import Clues, gather_clues
from searchgrove.topics.methods.fitted import AUTO, Fit, blend
from searchgrove.topics.methods.memberships import find_memberships
from searchgrove.topics.methods.space import Clusters, Space, centred

# A list is mixed if two of its results are this likely to differ in language.
_MIXED, _MIXED_MEANINGS = 0.15, 2
# With so few results in a language, half of what they have in common is taken for their subject.
_FEW_IN_A_LANGUAGE = 10


def find_clusters(corpus: Corpus) -> Clusters:
    return cluster_with(corpus, gather_clues(corpus), AUTO)


def build_tree(corpus: Corpus, clusters: Clusters, avoid: Sequence[str]) -> list[Branch]:
    return TreeBuilder(corpus, clusters, avoid).tree()


def as_clusters(corpus: Corpus, weights: Reals) -> Clusters:
    """Given memberships (results by clusters) in the space that `auto` would find its own in."""
    clues = gather_clues(corpus)
    return Clusters(space_of(corpus, clues, blend(AUTO, clues.namesakes, clues.abstracts)), weights, clues.namesakes)


def cluster_with(corpus: Corpus, clues: Clues, fit: Fit, sentences: Reals | None = None) -> Clusters:
    """`sentences` is results by dimensions: a sentence model's reading of each."""
    numbers = blend(fit, clues.namesakes, clues.abstracts)
    space = space_of(corpus, clues, numbers, sentences)
    return Clusters(space, find_memberships(space, corpus, numbers), clues.namesakes)


def space_of(corpus: Corpus, clues: Clues, fit: Mapping[str, float], sentences: Reals | None = None) -> Space:
    present = clues.present
    frequency = present.document_frequencies()
    # One more document than there are, so that a list of identical texts keeps its terms.
    rarity = inverse_frequencies(frequency, present.shape[0] + 1, corpus.options.weighting).astype(np.float32)
    terms = present.scaled(rarity[present.column] * np.exp(clues.log_weights(fit, "term "))).with_unit_rows()
    words = present.scaled(np.exp(clues.log_weights(fit, "meaning "))).times(corpus.stem_vectors)
    languages = corpus.terms.document_languages
    # Results in different languages share few terms, so the more mixed a list is, the more meanings count.
    mixed = 1 - float(np.sum((np.bincount(languages) / len(languages)) ** 2)) if len(languages) else 0
    words = _without_language(words, languages) if mixed > _MIXED else words
    parts = [
        (
            fit["meanings"] + _MIXED_MEANINGS * mixed * (mixed > _MIXED),
            centred(words, fit["meanings centring"], fit["flattening"]),
        )
    ]
    if sentences is not None and len(sentences):
        parts.append((fit["sentences"], centred(sentences, fit["sentences centring"], fit["flattening"])))
    total = 1 + sum(weight for weight, _ in parts)
    shared = frequency > 1
    return Space(
        terms.columns(shared).scaled(np.array(total**-0.5, np.float32)),
        np.hstack([vectors * (weight / total) ** 0.5 for weight, vectors in parts]),
        np.flatnonzero(shared),
    )


def _without_language(meanings: Reals, languages: Indices) -> Reals:
    """Move the results of each language so that their mean is the list's."""
    meanings = unit_rows(meanings)
    mean, known = meanings.mean(axis=0), meanings.any(axis=1)
    for language in np.unique(languages[known]):
        theirs = known & (languages == language)
        meanings[theirs] -= (meanings[theirs] - mean).sum(axis=0) / (np.count_nonzero(theirs) + _FEW_IN_A_LANGUAGE)
    return meanings
