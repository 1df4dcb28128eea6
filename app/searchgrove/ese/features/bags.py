"""Counting terms in many long texts, a batch at a time so that memory stays small."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from searchgrove.ese.model import Cancelled, Stopped
from searchgrove.text.matrix import Matrix
from searchgrove.text.terms import read_terms

_BATCH_CHARACTERS = 2_000_000


@dataclass(frozen=True)
class Bags:
    """For each part of the documents (title, text and so on), documents by terms. The parts share one vocabulary."""

    parts: tuple[Matrix, ...]
    stems: list[str]
    spellings: list[str]
    language: str


def count_terms(documents: Sequence[Sequence[str]], parts: int, language: str, cancelled: Cancelled) -> Bags:
    columns: defaultdict[str, int] = defaultdict(count().__next__)
    spellings: dict[str, str] = {}
    empty = np.zeros(0, np.intp)
    cells = [[(empty, empty, np.zeros(0, np.float32))] for _ in range(parts)]
    first = 0
    languages: Counter[str] = Counter()
    for batch in _batches(documents):
        if cancelled():
            raise Stopped
        terms = read_terms([text for document in batch for text in document], language, parts=parts)
        spellings = dict(zip(terms.stems, terms.spellings(), strict=True)) | spellings
        column = np.array([columns[stem] if _is_word(stem) else -1 for stem in terms.stems] + [-1, -1])[terms.stem]
        for part in range(parts):
            here = (terms.part == part) & (column >= 0)
            shape = len(batch), len(columns)
            counts = Matrix.of_sums(terms.document[here], column[here], np.ones(here.sum()), shape)
            cells[part].append((counts.row + first, counts.column, counts.value.astype(np.float32)))
        first += len(batch)
        languages[terms.language] += len(batch)
    shape = len(documents), len(columns)
    joined = ([np.concatenate(pieces) for pieces in zip(*each, strict=True)] for each in cells)
    matrices = tuple(Matrix(row, column, value, shape) for row, column, value in joined)
    return Bags(
        matrices,
        list(columns),
        [spellings[stem] for stem in columns],
        max(languages, key=languages.__getitem__, default="en"),
    )


def _is_word(stem: str) -> bool:
    return len(stem) > 1 and not stem[0].isdigit()


def _batches(documents: Iterable[Sequence[str]]) -> Iterator[list[Sequence[str]]]:
    batch: list[Sequence[str]] = []
    size = 0
    for document in documents:
        batch.append(document)
        size += sum(map(len, document))
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
