"""The paper's similarity: a weighted sum over five features, with its cases for interfaces of one site."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterator, Sequence
from itertools import combinations

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from searchgrove.ese.features.counts import Counts
from searchgrove.ese.features.interfaces import Collection, form_signature
from searchgrove.ese.model import Weights
from searchgrove.text.arrays import Indices, Reals, best_first
from searchgrove.text.matrix import inverse_frequencies

_BLOCK_ROWS = 256


def redistributed(weights: Weights, used: Container[str]) -> Weights:
    """Give the weights of unused features to the used ones in proportion, so that the total stays."""
    kept = [weight if name in used else 0.0 for name, weight in weights._asdict().items()]
    return Weights(*(weight * sum(weights) / sum(kept) if weight else 0.0 for weight in kept))


def document_frequencies(counts: csr_array) -> np.ndarray:
    return np.bincount(counts.indices, minlength=counts.shape[1])


def commonest_columns(matrix: csr_array, most: int) -> Indices:
    frequencies = document_frequencies(matrix)
    return best_first(frequencies.astype(float), min(most, int(np.count_nonzero(frequencies))))


def scaled_columns(matrix: csr_array, factors: Reals) -> csr_array:
    values = (matrix.data * factors[matrix.indices]).astype(np.float32)
    return csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def shrunk_rows(matrix: csr_array, slack: float = 1e-12) -> csr_array:
    """Each row divided by its length plus `slack`."""
    lengths = np.sqrt(matrix.multiply(matrix).sum(axis=1))
    return csr_array(diags_array((1 / (lengths + slack)).astype(np.float32)) @ matrix)


def tf_idf(counts: csr_array) -> csr_array:
    return scaled_columns(counts, inverse_frequencies(document_frequencies(counts), counts.shape[0]))


def cosines(vectors: csr_array) -> Reals:
    units = shrunk_rows(vectors)
    across = units.T.tocsr()
    result = np.empty((units.shape[0], units.shape[0]), np.float32)
    for first in range(0, len(result), _BLOCK_ROWS):
        result[first : first + _BLOCK_ROWS] = (units[first : first + _BLOCK_ROWS] @ across).toarray()
    return result


def image_similarities(images: Reals) -> Reals:
    """Interfaces × interfaces: the paper's simN, which is 1 where neither page has an image."""
    result: Reals = np.abs(images[:, None] - images)
    result /= np.maximum.outer(np.maximum(images, 1), images)
    return np.subtract(1, result, out=result)


class PaperSimilarity:
    """Holds features × interfaces × interfaces similarities, so that new weights cost only their sum."""

    def __init__(self, collection: Collection, counts: Counts) -> None:
        self.vectors = {name: tf_idf(each) for name, each in counts.vectors().items()}
        size = len(counts.images)
        self._features = np.empty((len(Weights._fields), size, size), np.float32)
        for place, name in enumerate(Weights._fields):
            self._features[place] = (
                image_similarities(counts.images) if name == "images" else cosines(self.vectors[name])
            )
        self._cases = list(_same_site_cases(collection, counts))

    def matrix(self, weights: Weights) -> Reals:
        """Formula (1), divided by the total weight so that it runs from 0 to 1."""
        total = sum(weights) or 1
        result: Reals = np.tensordot(np.array(weights, np.float32) / total, self._features, 1)
        for rows, used in self._cases:
            block = np.ix_(rows, rows)
            shares = redistributed(weights, used)
            result[block] = sum(share / total * each[block] for share, each in zip(shares, self._features, strict=True))
        return result


def _same_site_cases(collection: Collection, counts: Counts) -> Iterator[tuple[Sequence[int], tuple[str, ...]]]:
    """Groups of interfaces, and the only features that compare them. A later case overrides an earlier one."""
    shared: defaultdict[Hashable, list[int]] = defaultdict(list)
    by_page: defaultdict[Hashable, list[int]] = defaultdict(list)
    merged: defaultdict[Hashable, list[int]] = defaultdict(list)
    for row, (interface, site) in enumerate(zip(collection.interfaces, collection.sites, strict=True)):
        by_page[interface.page].append(row)
        if interface.part:
            merged[interface.key[:2]].append(row)
        elif interface.form:
            shared[site, form_signature(interface.form)].append(row)
    yield from ((rows, ("images", "prices", "terms")) for rows in shared.values() if len(rows) > 1)
    yield from ((rows, ("labels", "values")) for rows in by_page.values() if len(rows) > 1)
    for rows in merged.values():
        label_terms = {row: set(counts.labels[[row]].indices) for row in rows}
        yield from (
            (pair, ("values",)) for pair in combinations(rows, 2) if label_terms[pair[0]] == label_terms[pair[1]]
        )


def plain_document_similarity(counts: Counts) -> Reals:
    """The paper's baseline: all terms alike in one vector, and no images."""
    return cosines(tf_idf(csr_array(hstack([counts.labels + counts.values + counts.terms, counts.prices]))))
