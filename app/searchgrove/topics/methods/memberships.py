"""Finding the clusters of a vector space: average linkage on a sample, settled by the papers' soft k-means."""

from collections.abc import Mapping

import numpy as np

from searchgrove.text.arrays import Indices, Reals, best_first, indicators
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.methods.kmeans import Rules, cosines, soft_kmeans
from searchgrove.topics.methods.linkage import groups_above, groups_numbering, joined_by_centroids
from searchgrove.topics.methods.space import Space

# Pairs of results are compared within a sample of this size, so that nothing is quadratic in the list.
_SAMPLE, _MISFITS = 450, 160
_FEW_TOPICS, _MOST_TOPICS = 12, 28
_ROUNDS = 2
_SUBTOPIC_SAMPLE, _MOST_SUBTOPICS, _SUBTOPIC_ROUNDS = 72, 8, 2
_SUBTOPIC_MEANING, _SUBTOPIC_CUT, _SUBTOPIC_DELTA = 0.4, 0.4, 0.3
# Groups that are this alike are one, even in a list where everything is.
_HIGHEST_CUT = 0.5
# A subject that the sample missed needs this share of the list, or of the misfits, and this many times the cut.
_RARE_SHARE, _RARE_SHARE_OF_MISFITS, _RARE_CUT = 0.005, 0.05, 3


def find_memberships(space: Space, corpus: Corpus, fit: Mapping[str, float]) -> Reals:
    """Results by clusters: membership weights."""
    options = corpus.options
    sample, alike = _sampled(space, corpus, np.arange(len(space)), _SAMPLE)
    smallest = 2 + len(sample) // 150
    cut = cut_of(alike, fit["cut"] + fit["cut_growth"] * np.log10(max(len(space) / 200, 1)))
    if options.clusters:
        groups = groups_numbering(alike, options.clusters, smallest)
    else:
        groups = groups_above(alike, cut, smallest, _MOST_TOPICS)
        groups = joined_by_centroids(alike, groups, fit["join"], fit["join_bonus"])
    start = indicators([sample[group] for group in groups], len(space))
    if len(sample) < len(space) and not options.clusters:
        start = np.hstack([start, _rare_subjects(space, start, cut)])
    # Among many topics of one field, a result is near several by chance.
    closeness = options.closeness ** min(_FEW_TOPICS / max(start.shape[1], 1), 1)
    # A result is compared with the other members only, so its similarities are lower than in `classic`.
    rules = Rules(options.delta * fit["delta"], closeness, _ROUNDS, leave_out=True, size_bonus=fit["size_bonus"])
    weights = soft_kmeans(space, start, rules)
    deserted = np.count_nonzero(weights, axis=0) < 2
    if options.clusters:  # the number was asked for, so a weak topic keeps its first members
        return np.where(deserted, start * max(rules.delta, 0.01), weights)
    return weights[:, ~deserted]


def find_subclusters(space: Space, corpus: Corpus, members: Indices) -> Reals:
    """Members by clusters: the weights of the clusters inside a group of results."""
    space, options = space.within(members, _SUBTOPIC_MEANING), corpus.options
    sample, alike = _sampled(space, corpus, members, _SUBTOPIC_SAMPLE)
    smallest = max(2, len(sample) // 24)
    groups = groups_above(alike, cut_of(alike, _SUBTOPIC_CUT), smallest, _MOST_SUBTOPICS)
    rules = Rules(options.delta * _SUBTOPIC_DELTA, max(options.closeness, 0.9), _SUBTOPIC_ROUNDS, leave_out=True)
    return soft_kmeans(space, indicators([sample[group] for group in groups], len(space)), rules)


def _sampled(space: Space, corpus: Corpus, results: Indices, size: int) -> tuple[Indices, Reals]:
    """A sample of the space's results, chosen by their texts and not their order, and its pairwise similarities."""
    if len(space) <= size:
        return np.arange(len(space)), space.pairwise
    sample = np.argsort(corpus.checksums[results], kind="stable")[:size]
    return sample, space.rows(sample).pairwise


def cut_of(alike: Reals, deviations: float) -> float:
    """The similarity that lies so many standard deviations above the mean of all pairs in `alike`."""
    pairs, own = max(alike.size - len(alike), 1), alike.diagonal()
    mean = float(alike.sum() - own.sum()) / pairs
    variance = float(np.vdot(alike, alike) - own @ own) / pairs - mean**2
    return min(max(mean + deviations * max(variance, 0) ** 0.5, 1e-3), _HIGHEST_CUT)


def _rare_subjects(space: Space, start: Reals, cut: float) -> Reals:
    """First members of further clusters: tight groups among the results that fit no cluster of the sample."""
    misfits = best_first(-cosines(space, start, leave_out=True).max(axis=1, initial=0), _MISFITS)
    smallest = max(3, round(min(_RARE_SHARE * len(space), _RARE_SHARE_OF_MISFITS * _MISFITS)))
    groups = groups_above(space.rows(misfits).pairwise, min(_RARE_CUT * cut, _HIGHEST_CUT), smallest, _MOST_TOPICS)
    return indicators([misfits[group] for group in groups], len(space))
