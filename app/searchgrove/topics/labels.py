"""Choosing each topic's label and key terms."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from searchgrove.text.arrays import Flags, best_first
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.phrases import find_phrases

KEY_TERMS = 5


@dataclass(frozen=True, slots=True)
class Naming:
    label: str
    terms: tuple[str, ...]


class Labeller:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.phrases = find_phrases(corpus)

    def name(self, members: Flags, avoid: Sequence[str]) -> list[Naming]:
        phrases = self.phrases
        inside = phrases.holders.sums(members.astype(np.float32))
        said = np.append(self.corpus.in_query | self.corpus.stems_in(" ".join(avoid)), True)
        fresh = ~said[phrases.stems].all(axis=1)
        scores = inside**2 / phrases.holders.document_frequencies() * fresh * (1.2 - phrases.dependence)
        namings = []
        for topic, row in enumerate(scores):
            best = [phrase for phrase in best_first(row, KEY_TERMS) if row[phrase] > 0]
            scores[:, best[:1]] = 0
            texts = [phrases.spelling(phrase, members[:, topic]) for phrase in best]
            label = texts[0] if texts else self.corpus.results[members[:, topic].argmax()].title
            namings.append(Naming(label[:1].upper() + label[1:], tuple(texts)))
        return namings
