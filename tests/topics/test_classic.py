import math

import numpy as np
import pytest

from searchgrove import cluster
from searchgrove.errors import OptionError
from support.lists import groups, listing, planted


def reference(texts, k, weighting, delta=0.1, closeness=0.8):
    """The papers' steps in plain Python, for texts of single, unstemmed words."""
    n, documents = len(texts), [text.split() for text in texts]
    df = {word: sum(word in each for each in documents) for each in documents for word in each}
    idf = {w: math.log10(n / d) if weighting == "tfidf" else 1 - (d - 1) / (n - 1) for w, d in df.items() if d > 1}

    def unit(vector):
        return [value / (math.hypot(*vector) or 1) for value in vector]

    def cosine(a, b):
        return sum(x * y for x, y in zip(unit(a), unit(b), strict=True))

    vectors = [unit([each.count(word) * idf[word] for word in idf]) for each in documents]
    weights = [[float(i * k // n == c) for c in range(k)] for i in range(n)]
    for _ in range(100):
        centroids = [[sum(weights[i][c] * vectors[i][t] for i in range(n)) for t in range(len(idf))] for c in range(k)]
        rows = [[cosine(vector, centroid) for centroid in centroids] for vector in vectors]
        weights = [[s if s > delta and s >= closeness * max(row) else 0 for s in row] for row in rows]
    placed = [i for i in range(n) if any(weights[i])]
    for i in set(range(n)) - set(placed):
        nearest = max(placed, key=lambda j: cosine(vectors[i], vectors[j]))
        weights[i] = [weight * cosine(vectors[i], vectors[nearest]) for weight in weights[nearest]]
    return sorted(map(list, zip(*weights, strict=True)))


def weights_of(tree):
    rows = [{member.result: member.weight for member in topic.members} for topic in tree.topics if not topic.other]
    return sorted([row.get(i, 0) for i in range(len(tree.results))] for row in rows)


TEXTS = ["cat fur paw", "cat fur fur", "cat paw wheel", "fur car", "car wheel oil", "car oil oil", "wheel oil", "moon"]


@pytest.mark.parametrize("weighting", ["tfidf", "tflidf"])
@pytest.mark.parametrize("delta", [0.1, 0.7])
def test_weights_are_those_of_an_independent_computation(weighting, delta):
    tree = cluster(listing(TEXTS), method="classic", clusters=2, weighting=weighting, delta=delta)
    assert np.allclose(weights_of(tree), reference(TEXTS, 2, weighting, delta), atol=0.005)
    assert tree.topics[-1].other
    assert groups(tree)[-1] == [7]


def test_a_result_between_two_clusters_is_in_both():
    texts = ["cat fur"] * 3 + ["cat fur car oil"] * 2 + ["car oil"] * 3
    assert sorted(groups(cluster(listing(texts), method="classic", clusters=2))) == [[0, 1, 2, 3, 4], [3, 4, 5, 6, 7]]


def test_the_label_is_the_most_frequent_phrase_else_the_heaviest_terms():
    texts = ["Big Cats roam", "Big Cats sleep", "rare Big Cats", "engines, oil", "engines, engines, oil"]
    tree = cluster(listing(texts), method="classic", clusters=2)
    assert [topic.label for topic in tree.topics] == ["Big Cats", "Engines, oil"]


def test_random_first_centroids_follow_the_seed():
    results = planted((9, 9, 9))
    trees = [cluster(results, method="classic", centroids="random", seed=seed) for seed in (1, 1, 2)]
    assert trees[0] == trees[1] != trees[2]


def test_six_clusters_by_default_and_ten_at_most():
    texts = [f"word{part}x" for part in range(6) for _ in range(3)]
    assert len(cluster(listing(texts), method="classic").topics) == 6
    with pytest.raises(OptionError, match="2 to 10"):
        cluster(listing(texts), method="classic", clusters=11)
