"""Evidence of how much a word, where it stands, tells about a result's topic."""

from dataclasses import dataclass
from zlib import crc32

import numpy as np

from searchgrove.text.arrays import Indices, Reals
from searchgrove.text.matrix import Matrix
from searchgrove.text.spelling import fold
from searchgrove.topics.corpus import Corpus

CLUES = ("count", "title", "share", "single", "short", "boilerplate", "vague", "sites")
# Pairs of results are compared within a sample of this size, so that nothing is quadratic in the list.
SAMPLE_SIZE = 300
_RARE_SHARE = 0.02


@dataclass(frozen=True, slots=True)
class Evidence:
    counts: Matrix  # results by stems, without the query's
    clues: Reals  # CLUES by the cells of `counts`
    sample: Indices


def gather_evidence(corpus: Corpus) -> Evidence:
    terms, width = corpus.terms, len(corpus.terms.stems)
    token = np.flatnonzero(terms.stem >= 0)
    token = token[~corpus.in_query[terms.stem[token]]]
    cells, cell = np.unique(terms.document[token] * width + terms.stem[token], return_inverse=True)
    row, column = np.divmod(cells, max(width, 1))
    counts = Matrix(row, column, np.bincount(cell).astype(np.float32), (terms.count, width))
    frequency = np.maximum(counts.document_frequencies(), 1)
    of_cells = np.array([np.log(counts.value), np.bincount(cell, terms.part[token] == 0) > 0], np.float32)
    of_stems = np.array(
        [
            np.log(np.maximum(frequency / max(terms.count, 1) / _RARE_SHARE, 1)),
            frequency == 1,
            np.fromiter(map(len, terms.stems), np.intp) < 3,
            corpus.stems_of_list("boilerplate"),
            corpus.stems_of_list("vague"),
            corpus.site_counts(row, column, width) / frequency,
        ],
        np.float32,
    )
    return Evidence(counts, np.vstack([of_cells, of_stems.take(column, axis=1)]), _sample(corpus))


def _sample(corpus: Corpus) -> Indices:
    """Chosen and ordered by content, so that neither the list's order nor a few more results change it much."""
    marks = [crc32(fold(result.title + result.snippet[:80]).encode("utf-8", "replace")) for result in corpus.results]
    return np.argsort(marks, kind="stable")[:SAMPLE_SIZE]
