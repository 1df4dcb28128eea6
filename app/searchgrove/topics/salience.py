"""Evidence of how much a word, where it stands, tells about a result's topic."""

from dataclasses import dataclass
from zlib import crc32

import numpy as np

from searchgrove.text.arrays import Indices, Reals, unit_rows
from searchgrove.text.matrix import Matrix
from searchgrove.text.spelling import fold
from searchgrove.topics.corpus import Corpus

CLUES = ("count", "title", "near_query", "share", "single", "short", "boilerplate", "vague", "sites", "cohesion")
# Pairs of results are compared within a sample of this size, so that nothing is quadratic in the list.
SAMPLE_SIZE = 300
_NEAR = 3


@dataclass(frozen=True, slots=True)
class Evidence:
    counts: Matrix  # results by stems, without the query's
    clues: Reals  # CLUES by the cells of `counts`
    sample: Indices


def gather_evidence(corpus: Corpus) -> Evidence:
    terms = corpus.terms
    token = np.flatnonzero(terms.stem >= 0)
    stem, document, in_title = terms.stem[token], terms.document[token], terms.part[token] == 0
    asked = corpus.in_query[stem]
    near = np.zeros(len(token), bool)
    text = 2 * document + in_title
    for distance in range(1, _NEAR + 1):
        together = text[distance:] == text[:-distance]
        near[distance:] |= asked[:-distance] & together
        near[:-distance] |= asked[distance:] & together

    width = len(terms.stems)
    cells, cell = np.unique((document * width + stem)[~asked], return_inverse=True)
    row, column = np.divmod(cells, max(width, 1))
    counts = Matrix(row, column, np.bincount(cell).astype(np.float32), (terms.count, width))
    frequency = np.maximum(counts.document_frequencies(), 1)
    boilerplate, vague = (corpus.stems_of_list(name) for name in ("boilerplate", "vague"))
    sample = _sample(corpus)
    of_stems = np.array(
        [
            np.log(np.maximum(frequency / max(terms.count, 1), 0.02) / 0.02),
            frequency == 1,
            np.fromiter(map(len, terms.stems), np.intp) < 3,
            boilerplate,
            vague,
            corpus.site_counts(row, column, width) / frequency,
            _cohesion(counts.rows(sample), np.where(boilerplate, 0, np.where(vague, 0.3, 1))),
        ],
        np.float32,
    )
    of_cells = np.array(
        [np.log(counts.value), *(np.bincount(cell, each[~asked]) > 0 for each in (in_title, near))], np.float32
    )
    return Evidence(counts, np.vstack([of_cells, of_stems[:, column]]), sample)


def _sample(corpus: Corpus) -> Indices:
    """Chosen and ordered by content, so that neither the list's order nor a few more results change it much."""
    marks = [crc32(fold(result.title + result.snippet[:80]).encode("utf-8", "replace")) for result in corpus.results]
    return np.argsort(marks, kind="stable")[:SAMPLE_SIZE]


def _cohesion(counts: Matrix, importance: Reals) -> Reals:
    """For each stem, how much more its results have in common, beside it, than two results at random."""
    frequency = counts.document_frequencies()
    shared = frequency > 1
    holds = np.sign(counts.columns(shared).dense())
    vectors = unit_rows(holds * importance[shared].astype(np.float32))
    alike = vectors @ vectors.T
    np.fill_diagonal(alike, 0)
    by_itself = vectors.sum(axis=0) ** 2 - np.einsum("ij,ij->j", vectors, vectors)
    beside = np.maximum(np.einsum("ij,ij->j", alike @ holds, holds) - by_itself, 0)
    pairs = (frequency * (frequency - 1))[shared]
    cohesion = np.zeros(len(frequency), np.float32)
    cohesion[shared] = np.log1p(beside / pairs * alike.size / max(float(alike.sum()), 1e-6))
    return cohesion
