"""The features of every interface, as counts over one vocabulary."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from searchgrove.ese.extract.prices import price_terms
from searchgrove.ese.features.bags import Bags, count_terms
from searchgrove.ese.features.interfaces import Collection
from searchgrove.ese.features.neutral_words import telling_values
from searchgrove.ese.model import Cancelled, Field, Interface, Page
from searchgrove.ese.project import Project
from searchgrove.text.arrays import Reals
from searchgrove.text.terms import numbered

# A short list names kinds of goods (hardcover, paperback); a long one names their instances.
_SHORT_LIST = 12
_LANGUAGE_SAMPLE = 2000


@dataclass(frozen=True)
class Counts:
    """A row for each interface. `terms` holds all regular terms; `titles` and `summaries` repeat some of them."""

    images: Reals
    labels: csr_array
    values: csr_array
    prices: csr_array
    terms: csr_array
    short_values: csr_array
    titles: csr_array
    summaries: csr_array
    stems: list[str]
    spellings: list[str]
    price_terms: list[str]
    language: str

    def vectors(self) -> tuple[csr_array, csr_array, csr_array, csr_array]:
        """LT, VT, PT and RT, in the order of their weights."""
        return self.labels, self.values, self.prices, self.terms

    def take(self, rows: Sequence[int]) -> "Counts":
        chosen = np.array(rows, np.intp)
        return replace(
            self, **{name: held[chosen] for name, held in vars(self).items() if not isinstance(held, list | str)}
        )


def count_page_terms(pages: Sequence[Page], language: str, cancelled: Cancelled) -> Bags:
    """The slow part, which no correction changes."""
    return count_terms([(page.title, page.summary, page.text) for page in pages], 3, language, cancelled)


def count_features(project: Project, collection: Collection, page_terms: Bags, cancelled: Cancelled) -> Counts:
    interfaces = collection.interfaces
    in_use = {(each.page, each.form.index) for each in interfaces if each.form}
    texts = [_form_texts(project, each, in_use) for each in interfaces]
    form_terms = count_terms(texts, 5, project.options.language, cancelled)
    stems, column = numbered([*page_terms.stems, *form_terms.stems])
    spellings = dict(zip(form_terms.stems, form_terms.spellings, strict=True))
    spellings |= zip(page_terms.stems, page_terms.spellings, strict=True)

    def matrices(bags: Bags, first: int) -> list[csr_array]:
        return [
            csr_array((part.value, (part.row, column[first + part.column])), shape=(part.shape[0], len(stems)))
            for part in bags.parts
        ]

    row_of = {page: row for row, page in enumerate(project.pages)}
    rows = np.array([row_of[each.page] for each in interfaces], np.intp)
    titles, summaries, text = (matrix[rows] for matrix in matrices(page_terms, 0))
    labels, values, short_values, other_forms, _ = matrices(form_terms, len(page_terms.stems))
    prices, price_names = _count_prices(interfaces, project.rates)
    images = np.array([each.page.images for each in interfaces], np.float32)
    terms = text + titles + other_forms
    spelled = [spellings[stem] for stem in stems]
    return Counts(
        images,
        labels,
        values,
        prices,
        terms,
        short_values,
        titles,
        summaries,
        stems,
        spelled,
        price_names,
        form_terms.language,
    )


def _form_texts(project: Project, interface: Interface, in_use: set[tuple[Page, int]]) -> list[str]:
    """Labels, values, the values of short lists, the words of the page's other forms, and some of its text.

    The text is there only to show the language, which labels alone have too few stop words for.
    """
    auto = project.options.method == "auto"

    def values(field: Field) -> tuple[str, ...]:
        return telling_values(field) if auto else field.values

    page = interface.page
    others = [field for form in page.forms if (page, form.index) not in in_use for field in form.fields]
    own = [values(field) for field in interface.fields]
    parts = [
        [caption for field in interface.fields for caption in field.captions],
        [value for listed in own for value in listed],
        [value for listed in own if len(listed) <= _SHORT_LIST for value in listed],
        [text for field in others for text in (*field.captions, *values(field))],
        [page.text[-_LANGUAGE_SAMPLE:]],
    ]
    return ["\n".join(part) for part in parts]


def _count_prices(interfaces: Sequence[Interface], rates: Mapping[str, float]) -> tuple[csr_array, list[str]]:
    found = [price_terms(each.page.prices, rates) for each in interfaces]
    names, column = numbered(str(price) for prices in found for price in prices)
    row = np.repeat(np.arange(len(found)), list(map(len, found)))
    return csr_array((np.ones(len(row), np.float32), (row, column)), shape=(len(found), len(names))), names
