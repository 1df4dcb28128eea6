import numpy as np
import pytest

from searchgrove.text.matrix import Matrix, inverse_frequencies, term_counts, weighted
from searchgrove.text.terms import read_terms

# Table 2 of the paper: course, data, mining, content, discovery, knowledge, base, automatic, computer.
TABLE_2 = np.array([[2, 3, 3, 1, 1, 1, 1, 0, 0], [0, 2, 2, 0, 0, 0, 0, 1, 1], [1, 3, 3, 0, 1, 1, 1, 0, 0]])


def sparse(cells):
    row, column = np.nonzero(cells)
    return Matrix.of_sums(row, column, cells[row, column], cells.shape)


def test_table_3_of_the_paper_is_the_inverse_frequency():
    factors = inverse_frequencies(sparse(TABLE_2).document_frequencies(), 3)
    assert ((TABLE_2 > 0) * factors).round(3).tolist() == [
        [0.176, 0, 0, 0.477, 0.176, 0.176, 0.176, 0, 0],
        [0, 0, 0, 0, 0, 0, 0, 0.477, 0.477],
        [0.176, 0, 0, 0, 0.176, 0.176, 0.176, 0, 0],
    ]


def test_both_weightings_multiply_the_count():
    assert weighted(sparse(TABLE_2), "tfidf").dense()[0, :4] == pytest.approx([0.352, 0, 0, 0.477], abs=0.001)
    assert weighted(sparse(TABLE_2), "tflidf").dense()[0, :4] == pytest.approx([1, 0, 0, 1])


def test_title_words_count_more():
    terms = read_terms(["cat", "dog cat"], parts=2)
    counts = term_counts(terms, title_weight=2).dense()[0]
    assert (counts[terms.stems.index("cat")], counts[terms.stems.index("dog")]) == (3, 1)


@pytest.mark.parametrize("shape", [(0, 0), (7, 5), (1500, 700)])
def test_products_agree_with_dense_arithmetic(shape):
    random = np.random.default_rng(1)
    cells = random.random(shape) * (random.random(shape) < 3 / max(shape[1], 6))
    right, weights = random.random((shape[1], 4)), random.random((shape[0], 3)).round()
    matrix = sparse(cells)
    assert np.allclose(matrix.times(right), cells @ right, atol=1e-4)
    assert np.allclose(matrix.sums(weights), weights.T @ cells, atol=1e-4)
    assert np.allclose(matrix.times_sparse(matrix.transposed()), cells @ cells.T, atol=1e-4)
