"""The paper's formulas, against its own numbers and against values worked out on paper."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from searchgrove.ese.analysis import Analyser
from searchgrove.ese.clustering.concepts import averaging, centroids
from searchgrove.ese.clustering.similarity import image_similarities, redistributed
from searchgrove.ese.clustering.wise import NOWHERE, preliminary, refined, wise_clusters
from searchgrove.ese.evaluation.scores import Measures, score, weighted_measures
from searchgrove.ese.evaluation.tuning import UPPER_BOUNDS, fitness, search_weights
from searchgrove.ese.model import PAPER_WEIGHTS, Weights, ignore_progress, never
from support.shops import form, page, project, select

N, LT, VT, PT, RT = PAPER_WEIGHTS
PICTURE = '<img src="a.jpg" width="99" height="99">'
OTHER = page(form("Hotel", "Guests") + "<p>Rooms $900</p>", "https://other.example/")


@pytest.mark.parametrize(
    ("dropped", "printed"),
    [
        ("images", (0, 0.99, 0.65, 0.31, 0.57)),
        ("labels", (0.10, 0, 1.02, 0.49, 0.91)),
        ("values", (0.08, 1.29, 0, 0.40, 0.75)),
        ("prices", (0.07, 1.10, 0.72, 0, 0.64)),
        ("terms", (0.08, 1.25, 0.81, 0.39, 0)),
    ],
)
def test_table_7_redistributes_weights(dropped, printed):
    weights = redistributed(PAPER_WEIGHTS, set(Weights._fields) - {dropped})
    assert weights == pytest.approx(printed, abs=0.0051)
    assert sum(weights) == pytest.approx(sum(PAPER_WEIGHTS))


def test_image_similarity():
    assert image_similarities(np.array([0, 0, 2, 8], np.float32))[[0, 0, 2], [1, 2, 3]].tolist() == [1, 0, 0.25]


def similarity(*pages):
    """Formula (1) for the first two interfaces."""
    return Analyser().analyse(project(*pages, OTHER, method="wise")).similarity[0, 1] * sum(PAPER_WEIGHTS)


def test_formula_1():
    first = page(form("Title", "Author") + "<p>Novels $19</p>" + PICTURE, "https://a.example/")
    second = page(form("Title", "Artist") + "<p>Vinyl $21</p>" + PICTURE * 4, "https://b.example/")
    common, rare = math.log10(3 / 2), math.log10(3)
    labels = common**2 / (common**2 + rare**2)
    assert similarity(first, second) == pytest.approx(N * 0.25 + LT * labels + PT * 1, rel=1e-5)


def test_co_existing_forms_are_compared_by_labels_and_values_alone():
    forms = (
        f'<form action="/{a}">{select("Class", a)}<input><button>Find</button></form>' for a in ("economy", "suite")
    )
    assert similarity(page("<p>Trips $50</p>" + "".join(forms))) == pytest.approx(sum(PAPER_WEIGHTS) * LT / (LT + VT))


def test_merged_parts_with_the_same_labels_are_compared_by_values_alone():
    chooser = select("Field", "Book author", "Book ISBN", "Music artist", "Music album")
    assert similarity(page(f'<p>Sale $9</p><form action="/a"><input>{chooser}<button>Find</button></form>')) == 0


def test_pages_that_share_a_form_are_compared_without_it():
    pages = [
        page(form("Keyword") + f"<p>{goods} $20</p>", f"https://a.example/{goods}") for goods in ("novels", "vinyl")
    ]
    assert similarity(*pages) == pytest.approx(sum(PAPER_WEIGHTS) * (N + PT) / (N + PT + RT))


def symmetric(size, pairs):
    matrix = np.eye(size)
    for (first, second), value in pairs.items():
        matrix[first, second] = matrix[second, first] = value
    return matrix


def test_an_interface_joins_the_cluster_it_resembles_on_average():
    matrix = symmetric(4, {(0, 2): 0.9, (3, 0): 0.7, (3, 2): 0.1, (3, 1): 0.5})
    assert preliminary(matrix, {0: 0, 1: 1}).tolist() == [0, 1, 0, 1]


def test_a_cluster_with_only_its_seed_is_discarded():
    assert wise_clusters(symmetric(3, {(0, 2): 0.9}), {0: 0, 1: 1}).tolist() == [0, NOWHERE, 0]


def test_refining_moves_an_early_mistake():
    pairs = {(2, 0): 0.3, (2, 1): 0.2, (3, 0): 0.9, (4, 1): 0.8, (4, 2): 0.9, (4, 0): 0, (2, 3): 0.1}
    matrix, seeds = symmetric(5, pairs), {0: 0, 1: 1}
    assert refined(matrix, np.array([0, 1, 0, 0, 1]), seeds).tolist() == [0, 1, 1, 0, 1]


def literal_refinement(matrix, assignments, seeds):
    """Section 4, step by step, with nothing kept up to date incrementally."""

    def similarity(one, cluster):
        return np.mean(
            [matrix[one, other] for other, assigned in enumerate(assignments) if assigned == cluster and other != one]
            or 0
        )

    def average(cluster):
        return np.mean([similarity(one, cluster) for one, assigned in enumerate(assignments) if assigned == cluster])

    clusters, total = sorted(set(assignments) - {NOWHERE}), -1
    while sum(map(average, clusters)) > total + 1e-9:
        total = sum(map(average, clusters))
        for cluster in clusters:
            for one in [one for one, assigned in enumerate(assignments) if assigned == cluster and one not in seeds]:
                if similarity(one, cluster) < average(cluster) - 1e-12:
                    assignments[one] = max(clusters, key=lambda each: similarity(one, each))
    return assignments


@given(st.integers(0, 10**6), st.integers(4, 16))
def test_refinement_agrees_with_the_papers_steps(seed, size):
    matrix = np.random.default_rng(seed).random((size, size))
    matrix, seeds = matrix + matrix.T, {0: 0, 1: 1, 2: 2}
    first = preliminary(matrix, seeds)
    assert refined(matrix, first, seeds).tolist() == literal_refinement(matrix, first.tolist(), seeds)


def test_tf_icf_centroids():
    counts = csr_array(np.array([[4, 2, 0], [1, 0, 0], [0, 3, 3], [0, 0, 1]], np.float32))
    first = centroids(counts, averaging([[0, 1], [2], [3]], 4)).toarray()[0]
    assert first == pytest.approx([1 * math.log(3), 0.75 / 2 * math.log(3 / 2), 0])


def test_the_papers_examples_of_recall_and_precision():
    assert weighted_measures([("a", "a")] * 3 + [("a", "")] * 2)[1] == 0.6
    precision, recall, f = weighted_measures([("a", "a")] * 4 + [("b", "a"), ("b", "b")])
    assert (precision, recall) == pytest.approx((4 / 6 * 0.8 + 2 / 6 * 1, 5 / 6))
    assert f == pytest.approx(2 * precision * recall / (precision + recall))


def test_seeded_clusters_answer_for_their_names_and_others_are_matched():
    pairs = [("a", "b"), ("a", "b"), ("b", "a"), ("b", "a")]
    assert score(pairs, ["a", "b"], seeded=True).f == 0
    free = score(pairs, ["a", "b"], seeded=False)
    assert (free.f, free.ari, free.confusion) == (1, 1, ((0, 2), (2, 0)))


def test_fitness_needs_85_percent_in_all_three_measures():
    assert fitness([Measures(0.9, 0.9, 0.9), Measures(0.99, 0.84, 0.91), Measures(0.9, 0.9, 0.9)]) == [0.5, 0, 0.5]
    assert fitness([Measures(0.1, 0.1, 0.1), Measures(0.3, 0.3, 0.3)]) == pytest.approx([0.25, 0.75])


def test_the_genetic_search_improves_repeatably_within_its_bounds():
    tried = []

    def measure(weights):
        tried.append(weights)
        return Measures(*[math.exp(-3 * math.dist(weights, (0.3, 0.2, 0.1, 0.9, 0.2)))] * 3)

    best = search_weights(measure, PAPER_WEIGHTS, 1, ignore_progress, never)
    assert all(0 <= weight <= bound for each in tried for weight, bound in zip(each, UPPER_BOUNDS, strict=True))
    assert measure(best) > max(map(measure, tried[:30]))
    assert search_weights(measure, PAPER_WEIGHTS, 1, ignore_progress, never) == best
