"""The features of every interface, as counts over one vocabulary."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from searchgrove.ese.extract.prices import price_terms
from searchgrove.ese.features.interfaces import Collection
from searchgrove.ese.features.meanings import language_of, text_meanings
from searchgrove.ese.features.neutral_words import informative_values
from searchgrove.ese.model import Cancelled, Field, Interface, Page, Stopped
from searchgrove.ese.project import Project
from searchgrove.text.arrays import Reals
from searchgrove.text.matrix import Matrix
from searchgrove.text.terms import numbered, read_terms

_BATCH_CHARACTERS = 2_000_000
# A short list names kinds of goods (hardcover, paperback); a long one names their instances.
_SHORT_LIST = 12
_LANGUAGE_SAMPLE = 2000
_FORM_PARTS = {"labels": 1.0, "values": 0.5, "short_values": 0.5}


@dataclass(frozen=True)
class TermCounts:
    """A documents × terms matrix for each named part of the documents. The parts share one vocabulary."""

    parts: dict[str, Matrix]
    stems: list[str]
    spellings: list[str]
    language: str


def count_terms(documents: Sequence[Mapping[str, str]], language: str, cancelled: Cancelled) -> TermCounts:
    """Count the terms of documents that all have the same parts, a batch at a time so that memory stays small."""
    parts = list(documents[0]) if documents else []
    columns: defaultdict[str, int] = defaultdict(count().__next__)
    spellings: dict[str, str] = {}
    empty = np.zeros(0, np.intp)
    cells = {part: [(empty, empty, np.zeros(0, np.float32))] for part in parts}
    first = 0
    languages: Counter[str] = Counter()
    for batch in _batches(documents):
        if cancelled():
            raise Stopped
        terms = read_terms([document[part] for document in batch for part in parts], language, parts=len(parts))
        spellings = dict(zip(terms.stems, terms.spellings(), strict=True)) | spellings
        column = np.array([columns[stem] if _is_word(stem) else -1 for stem in terms.stems] + [-1, -1])[terms.stem]
        for number, part in enumerate(parts):
            here = (terms.part == number) & (column >= 0)
            shape = len(batch), len(columns)
            counts = Matrix.of_sums(terms.document[here], column[here], np.ones(here.sum()), shape)
            cells[part].append((counts.row + first, counts.column, counts.value.astype(np.float32)))
        first += len(batch)
        languages[terms.language] += len(batch)
    shape = len(documents), len(columns)
    joined = {part: [np.concatenate(pieces) for pieces in zip(*each, strict=True)] for part, each in cells.items()}
    matrices = {part: Matrix(row, column, value, shape) for part, (row, column, value) in joined.items()}
    commonest = max(languages, key=languages.__getitem__, default="en")
    return TermCounts(matrices, list(columns), [spellings[stem] for stem in columns], commonest)


def _is_word(stem: str) -> bool:
    return len(stem) > 1 and not stem[0].isdigit()


def _batches(documents: Iterable[Mapping[str, str]]) -> Iterator[list[Mapping[str, str]]]:
    batch: list[Mapping[str, str]] = []
    size = 0
    for document in documents:
        batch.append(document)
        size += sum(map(len, document.values()))
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@dataclass(frozen=True)
class Counts:
    """Feature counts: `images` by interface, `prices` as interfaces × price terms, the rest interfaces × stems.

    `terms` holds all regular terms; `titles` and `summaries` repeat some of them. The meanings are as in `meanings`.
    """

    images: Reals
    labels: csr_array
    values: csr_array
    prices: csr_array
    terms: csr_array
    short_values: csr_array
    titles: csr_array
    summaries: csr_array
    page_meanings: Reals
    form_meanings: Reals
    stems: list[str]
    spellings: list[str]
    price_terms: list[str]
    language: str

    def vectors(self) -> dict[str, csr_array]:
        """The paper's LT, VT, PT and RT, by their names in `Weights`."""
        return {"labels": self.labels, "values": self.values, "prices": self.prices, "terms": self.terms}

    def take(self, rows: Sequence[int]) -> "Counts":
        chosen = np.array(rows, np.intp)
        return replace(
            self, **{name: held[chosen] for name, held in vars(self).items() if not isinstance(held, list | str)}
        )


def count_page_terms(pages: Sequence[Page], language: str, cancelled: Cancelled) -> TermCounts:
    """Count the terms of each page's text: the slow step, which no correction changes."""
    documents = [{"title": page.title, "summary": page.summary, "text": page.text} for page in pages]
    return count_terms(documents, language, cancelled)


def count_features(
    project: Project, collection: Collection, page_terms: TermCounts, page_meanings: Reals, cancelled: Cancelled
) -> Counts:
    interfaces = collection.interfaces
    in_use = {(each.page, each.form.index) for each in interfaces if each.form}
    texts = [_form_texts(project, each, in_use) for each in interfaces]
    form_terms = count_terms(texts, project.options.language, cancelled)
    stems, column = numbered([*page_terms.stems, *form_terms.stems])
    spellings = dict(zip(form_terms.stems, form_terms.spellings, strict=True))
    spellings |= zip(page_terms.stems, page_terms.spellings, strict=True)

    def matrices(counts: TermCounts, first: int) -> dict[str, csr_array]:
        return {
            name: csr_array((part.value, (part.row, column[first + part.column])), shape=(part.shape[0], len(stems)))
            for name, part in counts.parts.items()
        }

    row_of = {page: row for row, page in enumerate(project.pages)}
    rows = np.array([row_of[each.page] for each in interfaces], np.intp)
    on_page = {name: matrix[rows] for name, matrix in matrices(page_terms, 0).items()}
    in_form = matrices(form_terms, len(page_terms.stems))
    languages = [language_of(each.page, project.options.language) for each in interfaces]
    prices, price_names = _count_prices(interfaces, project.rates)
    return Counts(
        images=np.array([each.page.images for each in interfaces], np.float32),
        labels=in_form["labels"],
        values=in_form["values"],
        prices=prices,
        terms=on_page["text"] + on_page["title"] + in_form["other_forms"],
        short_values=in_form["short_values"],
        titles=on_page["title"],
        summaries=on_page["summary"],
        page_meanings=page_meanings[rows],
        form_meanings=text_meanings(texts, languages, _FORM_PARTS, cancelled),
        stems=stems,
        spellings=[spellings[stem] for stem in stems],
        price_terms=price_names,
        language=form_terms.language,
    )


def _form_texts(project: Project, interface: Interface, in_use: set[tuple[Page, int]]) -> dict[str, str]:
    """The texts of an interface's forms, by part."""
    auto = project.options.method == "auto"

    def values(field: Field) -> tuple[str, ...]:
        return informative_values(field) if auto else field.values

    page = interface.page
    others = [field for form in page.forms if (page, form.index) not in in_use for field in form.fields]
    own = [values(field) for field in interface.fields]
    parts = {
        "labels": [caption for field in interface.fields for caption in field.captions],
        "values": [value for listed in own for value in listed],
        "short_values": [value for listed in own if len(listed) <= _SHORT_LIST for value in listed],
        "other_forms": [text for field in others for text in (*field.captions, *values(field))],
        # Labels alone have too few stop words to show the language.
        "language_sample": [page.text[-_LANGUAGE_SAMPLE:]],
    }
    return {name: "\n".join(part) for name, part in parts.items()}


def _count_prices(interfaces: Sequence[Interface], rates: Mapping[str, float]) -> tuple[csr_array, list[str]]:
    found = [price_terms(each.page.prices, rates) for each in interfaces]
    names, column = numbered(str(price) for prices in found for price in prices)
    row = np.repeat(np.arange(len(found)), list(map(len, found)))
    return csr_array((np.ones(len(row), np.float32), (row, column)), shape=(len(found), len(names))), names
