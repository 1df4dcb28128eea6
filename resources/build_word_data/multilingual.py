"""Vectors and parts of speech for the pieces of words in a multilingual model's vocabulary, in the English space."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from english import English
from teacher import MULTILINGUAL_MODEL, embed, vocabulary

from searchgrove.text.arrays import Reals, unit_rows
from searchgrove.text.languages import stop_words
from searchgrove.text.spelling import fold

# The starts of words in the listed languages' scripts, and any piece of Chinese or Japanese that can be a term.
_WANTED = re.compile(
    "▁(?:[a-zA-Z\u00c0-\u024f]{2,}|[\u0370-\u03ff]{3,}|[\u0400-\u045f]{3,}|[\u0620-\u065f]{2,}|[\u0900-\u0963]{2,})"
    "|▁?(?:[\u3400-\u9fff]{1,2}|[\u30a1-\u30fc]{2,})"
)
_START, _END = 0, 2
_NEIGHBOURS, _TEMPERATURE, _RIDGE, _BLOCK = 8, 0.06, 3, 2000
_COMMON_RANK, _FUNCTION_WORD_WEIGHT = 2000, 5
# Of two spellings that fold alike, the one with diacritics is likelier a word, and a capitalised one a name.
_ACCENTED_BONUS, _LOWER_CASE_BONUS = 2.5, 2


@dataclass(frozen=True)
class Pieces:
    pieces: list[str]  # folded
    vectors: Reals
    ranks: Reals
    chances: Reals  # pieces by (noun, adjective, verb)


def multilingual_table(english: English, parts_of_speech: dict[str, Reals]) -> Pieces:
    """Each piece's vector is the mean of a linear map into the English space and of its nearest English words."""
    numbers = _likeliest_spellings()
    pieces = embed(MULTILINGUAL_MODEL, [[_START, number, _END] for number in numbers.values()])

    # English words whose vectors rest on several texts are the anchors, beside function words, which mean nothing.
    rows = np.flatnonzero(english.text_counts > 2)
    function_words = sorted(stop_words("en"))
    words = [english.words[row] for row in rows] + function_words
    anchors = embed(MULTILINGUAL_MODEL, words)

    def padded(values: Reals, fill: float = 0) -> Reals:
        return np.concatenate([values, np.full((len(function_words), *values.shape[1:]), fill)]).astype(np.float32)

    vectors, ranks = padded(english.vectors[rows]), padded(np.log1p(english.ranks[rows]))
    chances = padded(np.array([parts_of_speech.get(english.words[row], (1, 0, 0)) for row in rows]))
    trust = np.log(padded(english.text_counts[rows] * 1.0, english.text_counts.max()))

    mapped = _ridge(anchors, vectors, trust, _RIDGE, pieces)
    # The model tells parts of speech apart best among the commonest words.
    is_common = padded((english.ranks[rows] < _COMMON_RANK) * 1.0, _FUNCTION_WORD_WEIGHT)
    piece_chances = _ridge(anchors, chances, is_common, _RIDGE / 6, pieces).clip(0, 1)

    centre = anchors.mean(axis=0)
    anchors, known = unit_rows(anchors - centre), np.column_stack([vectors, ranks])
    blocks = np.array_split(unit_rows(pieces - centre), len(pieces) // _BLOCK)
    nearby = np.vstack([_mean_of_nearest(block @ anchors.T + trust / 100, known) for block in blocks])
    blended = (mapped + nearby[:, :-1]) / 2
    return Pieces(list(numbers), blended - blended.mean(axis=0), np.expm1(nearby[:, -1]), piece_chances)


def _ridge(inputs: Reals, outputs: Reals, weights: Reals, ridge: float, new_inputs: Reals) -> Reals:
    """What a weighted ridge regression of the outputs on the inputs predicts for new inputs."""
    design = np.column_stack([inputs, np.ones(len(inputs), np.float32)])
    weighted = (design * weights[:, None]).T
    solution = np.linalg.solve(weighted @ design + ridge * np.eye(len(weighted)), weighted @ outputs)
    predicted: Reals = new_inputs @ solution[:-1] + solution[-1]
    return predicted


def _likeliest_spellings() -> dict[str, int]:
    """For each folded piece, the number of its likeliest spelling in the model's vocabulary."""
    spellings: dict[str, list[tuple[float, int]]] = defaultdict(list)
    for number, (piece, log_chance) in enumerate(vocabulary(MULTILINGUAL_MODEL)):
        if _WANTED.fullmatch(piece):
            text = piece.lstrip("▁")
            bonus = _ACCENTED_BONUS * (fold(text) != text.lower()) + _LOWER_CASE_BONUS * text.islower()
            spellings[fold(text)].append((log_chance + bonus, number))
    return {piece: max(each)[1] for piece, each in spellings.items()}


def _mean_of_nearest(similarities: Reals, values: Reals) -> Reals:
    """For each row of `similarities` (pieces by anchors), the softmax mean of its nearest anchors' `values`."""
    nearest = np.argpartition(similarities, -_NEIGHBOURS, axis=1)[:, -_NEIGHBOURS:]
    weights = np.exp(np.take_along_axis(similarities, nearest, axis=1) / _TEMPERATURE)
    means: Reals = np.einsum("ij,ijk->ik", weights / weights.sum(axis=1, keepdims=True), values[nearest])
    return means
