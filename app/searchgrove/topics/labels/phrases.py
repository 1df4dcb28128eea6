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
MOST_TOKENS = 5
_ADDRESS = re.compile(r"^www\.|\.(?:com|org|net|edu|gov|info|uk|ro|de|fr|html?|php|aspx?|pdf|jpg)\b|_")
_LONGEST_WORD = 30


@dataclass(frozen=True, slots=True)
class Phrases:
    """Runs of stems, perhaps with connectors between them ("indice de refracție")."""

    stems: Indices  # phrases by MOST_WORDS, padded with -1
    holders: Matrix  # phrases by results: 1 where it occurs
    dependence: Reals  # the share of a phrase's uses that are inside its commonest longer phrase
    # Every use, sorted by phrase: where each phrase's uses start, and each use's first and last token.
    use_starts: Indices
    first_token: Indices
    last_token: Indices

    def share_of_uses(self, flags: Flags) -> Reals:
        """For each phrase, the share of its uses that are flagged."""
        starts = self.use_starts[:-1]
        shares: Reals = np.add.reduceat(flags, starts, dtype=np.float32) / (self.use_starts[1:] - starts)
        return shares


def find_phrases(corpus: Corpus, least_results: int = 2) -> Phrases:
    terms = corpus.terms
    fit, connector = _usable_tokens(corpus)
    token = np.flatnonzero(fit)
    stem, document = terms.stem[token], terms.document[token]
    run = np.append(np.cumsum(~fit & ~connector)[token], -1)

    # Level by level, the phrases that enough results share grow by one word.
    start, key = np.arange(len(token)), stem
    levels, stems, total = [], [], 0
    in_longer: list[Indices] = []
    phrase_at = np.zeros(0, np.intp)
    for length in range(1, MOST_WORDS + 1):
        key, start = np.divmod(np.sort(key * len(token) + start), max(len(token), 1))
        new = changes(key)
        phrase = np.cumsum(new) - 1
        holder = new | changes(document[start])
        shared = (np.bincount(phrase[holder]) >= least_results)[phrase]
        start, new, holder = start[shared], new[shared], holder[shared]
        phrase, example = np.cumsum(new) - 1, start[new]
        if in_longer:
            uses = np.bincount(phrase)
            np.maximum.at(in_longer[-1], phrase_at[example], uses)
            np.maximum.at(in_longer[-1], phrase_at[example + 1], uses)
        in_longer.append(np.zeros(len(example), np.intp))
        stems.append(np.full((len(example), MOST_WORDS), -1))
        stems[-1][:, :length] = stem[example[:, None] + np.arange(length)]
        levels.append((total + phrase, token[start], token[start + length - 1], holder))
        total += len(example)

        phrase_at = np.full(len(token) + 1, -1)
        phrase_at[start] = phrase
        start = np.flatnonzero((phrase_at[:-1] >= 0) & (phrase_at[1:] >= 0))
        start = start[run[start] == run[start + length]]
        # Numbered phrases keep the key small enough to carry the position too.
        key = phrase_at[start] * len(terms.stems) + stem[start + length]
        if len(token) * (len(example) + 1) * len(terms.stems) >= 2**63:
            key = np.unique(key, return_inverse=True)[1]

    phrase, first_token, last_token, holder = (np.concatenate(parts) for parts in zip(*levels, strict=True))
    use_starts = np.searchsorted(phrase, np.arange(total + 1))
    ones = np.ones(np.count_nonzero(holder), np.float32)
    holders = Matrix(phrase[holder], terms.document[first_token[holder]], ones, (total, terms.count))
    dependence = np.concatenate(in_longer) / np.diff(use_starts)
    return Phrases(np.concatenate(stems), holders, dependence, use_starts, first_token, last_token)


def _usable_tokens(corpus: Corpus) -> tuple[Flags, Flags]:
    """The tokens that a label may have as words, and those that may stand between them."""
    terms = corpus.terms
    unfit = (corpus.words_in("boilerplate") | corpus.words_in("verbs")) & ~corpus.in_query[terms.stem_of_word]
    unfit |= corpus.words_among(filter(_ADDRESS.search, filterfalse(str.isalnum, terms.words)))
    unfit |= np.fromiter(map(len, terms.words), np.intp) > _LONGEST_WORD
    if banned := corpus.options.banned_words:
        unfit |= corpus.stems_in(" , ".join(banned))[terms.stem_of_word]
    word = terms.word_of_form[terms.form]
    connector = corpus.words_in("connectors") & ~unfit
    return (terms.stem >= 0) & ~unfit[word], (terms.stem == STOP_WORD) & connector[word]
