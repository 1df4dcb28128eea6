"""English word vectors, fitted so that their sum over a text comes close to a sentence model's reading of it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import sources
from scipy import sparse
from teacher import ENGLISH_MODEL, embed, vocabulary

from searchgrove.text.arrays import Indices, Reals
from searchgrove.text.stemming import stem_words
from searchgrove.text.terms import read_terms
from searchgrove.text.word_vectors import DIMENSIONS

# How firmly a word is held to the model's reading of it alone, against what the texts say.
_RIDGE = 1.5
_STEPS = 12
_UNRANKED = 40_000


@dataclass(frozen=True)
class English:
    stems: list[str]
    words: list[str]  # each stem's usual spelling
    vectors: Reals
    ranks: Indices  # by frequency in general English
    text_counts: Indices


def english_table(root: Path) -> English:
    texts = [*sources.definitions(root), *sources.package_descriptions(root)]
    terms = read_terms(texts, "en")
    tokens = terms.stem >= 0
    counts = sparse.csr_array((np.ones(tokens.sum(), np.float32), (terms.document[tokens], terms.stem[tokens])))
    counts.resize(len(texts), len(terms.stems))

    # The model's vocabulary is in order of frequency.
    numbers = vocabulary(ENGLISH_MODEL)
    common = _by_stem([word for word in sorted(numbers, key=numbers.get) if len(word) > 1])
    seen = dict(zip(terms.stems, map(str.lower, terms.spellings()), strict=True))
    unseen = {
        stem: word for stem, word in (_by_stem([*sources.listed_words(root)]) | common).items() if stem not in seen
    }
    alone = np.vstack([embed(ENGLISH_MODEL, [*words.values()]) for words in (seen, unseen)])
    counts.resize(len(texts), len(alone))
    text_counts = np.bincount(counts.indices, minlength=len(alone))
    vectors = _fitted(counts.sqrt(), alone - alone[text_counts > 1].mean(axis=0), embed(ENGLISH_MODEL, texts))

    ranks = {stem: rank for rank, stem in enumerate(common)}
    stems, words = zip(*(seen | unseen).items(), strict=True)
    kept = [row for row, stem in enumerate(stems) if stem.isalpha() or text_counts[row] > 2]
    return English(
        [stems[row] for row in kept],
        [words[row] for row in kept],
        vectors[kept],
        np.array([ranks.get(stems[row], _UNRANKED) for row in kept]),
        text_counts[kept],
    )


def _by_stem(words: list[str]) -> dict[str, str]:
    """The first word of each stem."""
    words = [word for word in words if word.isascii() and word.isalpha()]
    first: dict[str, str] = {}
    for stem, word in zip(stem_words(words, "en", "standard"), words, strict=True):
        first.setdefault(stem, word)
    return first


def _fitted(counts: Any, alone: Reals, readings: Reals) -> Reals:
    """Ridge regression of the readings (texts by dimensions) on the counts (texts by stems), towards `alone`.

    Words that hardly change a text's reading, such as "provide", come out short, and telling ones long.
    """
    readings = readings - readings.mean(axis=0)
    common = alone[np.bincount(counts.indices, minlength=len(alone)) > 2]
    spread = common.T @ common / len(common) + readings.T @ readings / len(readings)
    axes = np.linalg.eigh(spread).eigenvectors[:, ::-1][:, :DIMENSIONS].copy()
    alone, readings = alone @ axes, readings @ axes
    counts = sparse.diags_array(np.maximum((counts * counts).sum(axis=1), 1) ** -0.5) @ counts
    sums = counts @ alone
    scale = (sums * readings).sum() / (sums * sums).sum()
    fitted: Reals = alone + _conjugate_gradients(counts, readings / scale - sums)
    return fitted


def _conjugate_gradients(design: Any, targets: Reals) -> Reals:
    """The ridge solution for all columns of `targets` at once, with a diagonal preconditioner."""
    inverse_diagonal = 1 / ((design * design).sum(axis=0) + _RIDGE)[:, None]
    residual = design.T @ targets
    solution: Reals = np.zeros_like(residual)
    direction = inverse_diagonal * residual
    size = (residual * direction).sum(axis=0)
    for _ in range(_STEPS):
        pushed = design.T @ (design @ direction) + _RIDGE * direction
        step = size / (direction * pushed).sum(axis=0)
        solution += step * direction
        residual -= step * pushed
        before, size = size, (inverse_diagonal * residual**2).sum(axis=0)
        direction = inverse_diagonal * residual + size / before * direction
    return solution
