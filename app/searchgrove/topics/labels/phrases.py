"""The words and phrases of a list that could serve as labels."""

import re
from dataclasses import dataclass
from itertools import filterfalse

import numpy as np

from searchgrove.text.arrays import Flags, Indices, Reals, changes
from searchgrove.text.matrix import Matrix
from searchgrove.text.terms import STOP_WORD
from searchgrove.topics.corpus import Corpus

MOST_WORDS = 4
_ADDRESS = re.compile(r"^www\.|\.(?:com|org|net|edu|gov|info|uk|ro|de|fr|html?|php|aspx?|pdf|jpg)\b|_")
_LONGEST_WORD = 30
# A word with this chance of being a noun may head a phrase.
NOUN = 0.25


@dataclass(frozen=True, slots=True)
class Phrases:
    """Runs of stems, perhaps with connectors between them ("indice de refracție")."""

    stems: Indices  # phrases by MOST_WORDS, padded with -1
    words: Indices  # likewise: each word as a phrase of its own
    in_results: Matrix  # results by phrases: 1 where it occurs, and 2 where that is in the title
    dependence: Reals  # the share of a phrase's uses that are inside its commonest longer phrase
    # Every use, sorted by phrase: where each phrase's uses start, and each use's first and last token.
    # A use that ends inside the query takes in the rest of it: "Before the Storm lyrics", not "Storm lyrics".
    use_starts: Indices
    first_token: Indices
    last_token: Indices

    def mean_of_uses(self, values: Flags | Reals) -> Reals:
        """For each phrase, the mean of a value that each of its uses has."""
        starts = self.use_starts[:-1]
        shares: Reals = np.add.reduceat(values, starts, dtype=np.float32) / (self.use_starts[1:] - starts)
        return shares


def find_phrases(corpus: Corpus, least_results: int = 2) -> Phrases:
    """Every phrase that so many results use, found level by level as Apriori finds frequent sets."""
    terms = corpus.terms
    fit, connector = _usable_tokens(corpus)
    token = np.flatnonzero(fit)
    stem, document = terms.stem[token], terms.document[token]
    run = np.append(np.cumsum(~fit & ~connector)[token], -1)

    # Level by level, the phrases that enough results share grow by one word.
    # A stem's nouns are told from its other words, and a kind from both: "musical" from "music".
    sort = np.where(corpus.kinds, 2, corpus.parts_of_speech.noun > NOUN)
    unit = 3 * stem + sort[corpus.word[token]]
    start, key, units = np.arange(len(token)), unit, 3 * len(terms.stems)
    levels, words, total = [], [], 0
    in_longer: list[Indices] = []
    phrase_at = np.zeros(0, np.intp)
    for length in range(1, MOST_WORDS + 1):
        key, start = np.divmod(np.sort(key * len(token) + start), max(len(token), 1))
        new = changes(key)
        phrase = np.cumsum(new) - 1
        new_result = new | changes(document[start])
        shared = (np.bincount(phrase[new_result]) >= least_results)[phrase]
        start, new, new_result = start[shared], new[shared], new_result[shared]
        phrase, example = np.cumsum(new) - 1, start[new]
        if in_longer:
            uses = np.bincount(phrase)
            np.maximum.at(in_longer[-1], phrase_at[example], uses)
            np.maximum.at(in_longer[-1], phrase_at[example + 1], uses)
        in_longer.append(np.zeros(len(example), np.intp))
        levels.append((total + phrase, token[start], token[start + length - 1], new_result))
        total += len(example)

        phrase_at = np.full(len(token) + 1, -1)
        phrase_at[start] = phrase
        if length == 1:
            word_at, stem_of_word = phrase_at, np.append(stem[example], -1)
        words.append(np.full((len(example), MOST_WORDS), -1))
        words[-1][:, :length] = word_at[example[:, None] + np.arange(length)]
        start = np.flatnonzero((phrase_at[:-1] >= 0) & (phrase_at[1:] >= 0))
        start = start[run[start] == run[start + length]]
        # Numbered phrases keep the key small enough to carry the position too.
        key = phrase_at[start] * units + unit[start + length]
        if len(token) * (len(example) + 1) * units >= 2**63:
            key = np.unique(key, return_inverse=True)[1]

    phrase, first_token, last_token, new_result = (np.concatenate(parts) for parts in zip(*levels, strict=True))
    use_starts = np.searchsorted(phrase, np.arange(total + 1))
    earliest = first_token[new_result]
    cells = np.sort((terms.document[earliest] * total + phrase[new_result]) * 2 + (terms.part[earliest] == 0))
    row, column = np.divmod(cells >> 1, max(total, 1))
    in_results = Matrix(row, column, (1 + (cells & 1)).astype(np.float32), (terms.count, total))
    dependence = np.concatenate(in_longer) / np.diff(use_starts)
    starts, ends = _query_spans(corpus)
    all_words = np.concatenate(words)
    return Phrases(stem_of_word[all_words], all_words, in_results, dependence, use_starts, starts[first_token], ends[last_token])


def _query_spans(corpus: Corpus) -> tuple[Indices, Indices]:
    """For each token, the first and the last token of the query that it stands in, or else itself."""
    starts, ends = np.arange(len(corpus.word)), np.arange(len(corpus.word))
    first, last = corpus.query_uses
    for offset in range(int((last - first).max(initial=0)) + 1):
        starts[first + offset], ends[first + offset] = first, last
    return starts, ends


def _usable_tokens(corpus: Corpus) -> tuple[Flags, Flags]:
    """The tokens that a label may have as words, and those that may stand between them."""
    terms, word = corpus.terms, corpus.word
    unfit = corpus.words_in("boilerplate") & ~corpus.in_query[terms.stem_of_word]
    unfit |= corpus.words_among(filter(_ADDRESS.search, filterfalse(str.isalnum, terms.words)))
    unfit |= np.fromiter(map(len, terms.words), np.intp) > _LONGEST_WORD
    if banned := corpus.options.banned_words:
        unfit |= corpus.stems_in(" , ".join(banned))[terms.stem_of_word]
    connector = (terms.stem == STOP_WORD) & ((corpus.words_in("connectors") & ~unfit)[word] | corpus.in_quoted_query)
    return (terms.stem >= 0) & ~unfit[word] & ~corpus.in_notice, connector | corpus.tokens_spelt("&")
