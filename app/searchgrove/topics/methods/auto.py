"""`auto` and `deep`: the papers' soft k-means with richer vectors, started from an agglomerative pass."""

import re
from dataclasses import replace
from itertools import compress

import numpy as np

from searchgrove.text.arrays import Indices, Reals, unit_rows
from searchgrove.text.languages import word_list
from searchgrove.text.matrix import inverse_frequencies
from searchgrove.text.spelling import fold
from searchgrove.text.words import WORD, bare
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.methods.fitted import AUTO, DEEP, Fit
from searchgrove.topics.methods.kmeans import Rules, soft_kmeans
from searchgrove.topics.methods.linkage import groups_above, groups_numbering
from searchgrove.topics.methods.salience import CLUES, Evidence, gather_evidence
from searchgrove.topics.methods.sentence_model import sentence_vectors
from searchgrove.topics.methods.space import Clusters, Space

MOST_TOPICS = 24
_ADDRESS_WORD = re.compile("[a-z]{3,}")
_ROUNDS = 3
_LEAST_CUT = 0.6
_LEAST_TO_DIVIDE = 30
_ONE_SUBJECT = 0.88
# A result is compared with the other members only, so its similarities are lower than in `classic`.
_DELTA_SHARE = 0.5
# One more member is asked of a topic for each so many sampled results.
_RESULTS_A_MEMBER = 200


def cluster_auto(corpus: Corpus, deep: bool) -> Clusters:
    return cluster_with(corpus, gather_evidence(corpus), DEEP if deep else AUTO, sentences_of(corpus) if deep else None)


def cluster_with(corpus: Corpus, evidence: Evidence, fit: Fit, sentences: Reals | None) -> Clusters:
    space = auto_space(corpus, evidence, fit, sentences)
    weights = memberships(corpus, space, evidence.sample, fit)
    largest = np.count_nonzero(weights, axis=0).max(initial=0)
    if len(space) >= _LEAST_TO_DIVIDE and largest > _ONE_SUBJECT * len(space):
        # One topic with nearly everything sorts nothing. Take away what all results share, and find its aspects.
        fit = replace(fit, meaning_centring=1, sentence_centring=1, size_power=0)
        space = auto_space(corpus, evidence, fit, sentences)
        weights = memberships(corpus, space, evidence.sample, fit)
    return Clusters(space, weights)


def sentences_of(corpus: Corpus) -> Reals:
    """The sentence model's reading of each result. The query, which all share, would drown their differences."""
    terms = corpus.terms
    unread = {*compress(terms.words, corpus.in_query[terms.stem_of_word]), *word_list("words/boilerplate")}
    texts = [
        f"{result.title}. {result.snippet[:1000]} {' '.join(_ADDRESS_WORD.findall(result.url[:200].lower()))}"
        for result in corpus.results
    ]
    kept = [WORD.sub(lambda word: "" if fold(bare(word[0])) in unread else word[0], text) for text in texts]
    return sentence_vectors(kept, corpus.options)


def auto_space(corpus: Corpus, evidence: Evidence, fit: Fit, sentences: Reals | None) -> Space:
    counts = evidence.counts
    frequency = counts.document_frequencies()
    # One more document than there are, so that a list of identical texts keeps its terms.
    rarity = inverse_frequencies(frequency, counts.shape[0] + 1, corpus.options.weighting)[counts.column]
    salience = np.array([fit.salience[clue] for clue in CLUES], np.float32) @ evidence.clues
    present = counts.scaled(1 / counts.value)
    terms = present.scaled(rarity * np.exp(salience)).with_unit_rows()
    meanings = present.scaled(np.exp(fit.meaning_salience * salience)).times(corpus.stem_vectors)
    parts = [(fit.meaning_weight, meanings, fit.meaning_centring)] if meanings.any() else []
    if sentences is not None and len(sentences):
        parts.append((fit.sentence_weight, sentences, fit.sentence_centring))
    total = 1 + sum(weight for weight, _, _ in parts)
    dense = [_centred(vectors, centring) * (weight / total) ** 0.5 for weight, vectors, centring in parts]
    shared = frequency > 1
    return Space(
        terms.columns(shared).scaled(np.array(total**-0.5)),
        np.hstack([np.zeros((counts.shape[0], 0), np.float32), *dense]),
        np.flatnonzero(shared),
    )


def _centred(vectors: Reals, share: float) -> Reals:
    """Take away part of what all results have in common. Empty rows stay empty."""
    vectors = unit_rows(vectors)
    return unit_rows(vectors - share * vectors.mean(axis=0) * vectors.any(axis=1, keepdims=True))


def memberships(corpus: Corpus, space: Space, sample: Indices, fit: Fit) -> Reals:
    options = corpus.options
    alike = space.rows(sample).pairwise()
    smallest = 2 + len(sample) // _RESULTS_A_MEMBER
    if options.clusters:
        groups = groups_numbering(alike, options.clusters, smallest)
    else:
        mean = max(float(alike.sum() - alike.trace()), 0) / max(alike.size - len(alike), 1)
        # The second bound is for lists in which everything is much alike.
        groups = groups_above(alike, max(fit.cut * mean**0.5, _LEAST_CUT * mean), smallest, MOST_TOPICS)
    start = np.zeros((len(space), len(groups)), np.float32)
    for column, group in enumerate(groups):
        start[sample[group], column] = 1
    rules = Rules(options.delta * _DELTA_SHARE, options.closeness, _ROUNDS, leave_out=True, size_power=fit.size_power)
    weights = soft_kmeans(space, start, rules)
    deserted = np.count_nonzero(weights, axis=0) < 2
    if options.clusters:  # the number was asked for, so a weak topic keeps its first members
        return np.where(deserted, start * max(rules.delta, 0.01), weights)
    return weights[:, ~deserted]
