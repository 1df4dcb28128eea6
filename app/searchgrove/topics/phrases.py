"""The words and repeated phrases of a list that could serve as labels."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from searchgrove.text.arrays import Flags, Indices, Reals
from searchgrove.text.matrix import Matrix
from searchgrove.text.spelling import fold
from searchgrove.text.terms import STOP_WORD
from searchgrove.text.words import join
from searchgrove.topics.corpus import Corpus

MOST_WORDS = 4
MOST_TOKENS = 5
_SPELLINGS_READ = 24
_ADDRESS = re.compile(r"^www\.|\.(?:com|org|net|edu|gov|info|co\.uk|ro|de|fr|html?|php|aspx?|pdf|jpg)$|\w{30}|_")
_COMMAS_BELOW = str.maketrans("şţŞŢ", "șțȘȚ")


@dataclass(frozen=True, slots=True)
class Phrases:
    """Runs of stems, perhaps with connectors between them ("indice de refracție"), that two results share."""

    corpus: Corpus
    stems: Indices  # phrases by MOST_WORDS, padded with -1
    edge_words: Indices  # each phrase's first and last word, as first seen
    holders: Matrix  # results by phrases: 1 where it occurs
    in_titles: Reals  # the share of its uses that are in titles
    dependence: Reals  # the share of its uses that are inside its commonest longer phrase
    # Every use, sorted by phrase: the first and the last token.
    use_starts: Indices
    first_token: Indices
    last_token: Indices

    def spelling(self, phrase: int, members: Flags) -> str:
        """How these results usually write the phrase."""
        terms = self.corpus.terms
        uses = slice(self.use_starts[phrase], self.use_starts[phrase + 1])
        theirs = members[terms.document[self.first_token[uses]]]
        firsts, lasts = (
            tokens[uses][theirs][:_SPELLINGS_READ].tolist() for tokens in (self.first_token, self.last_token)
        )
        votes: dict[tuple[int, ...], float] = {}
        for first, last in zip(firsts, lasts, strict=True):
            forms = tuple(terms.form[first : last + 1].tolist())
            # Titles capitalise everything, so snippets know a word's case better.
            votes[forms] = votes.get(forms, 0) + (1 if terms.part[first] else 0.6)
        written = {join(terms.forms[form] for form in forms): count for forms, count in votes.items()}
        text = _usual(written)
        return text.translate(_COMMAS_BELOW) if terms.language == "ro" else text


def _usual(written: dict[str, float]) -> str:
    if len(written) > 1:
        wordings: Counter[str] = Counter()
        for text, count in written.items():
            wordings[fold(text)] += round(10 * count)
        wording = max(wordings, key=wordings.__getitem__)
        written = {text: count for text, count in written.items() if fold(text) == wording}
    # Leaving out diacritics is a shortcut, and long words in capitals are shouting.
    text = max(written, key=lambda text: (not text.isascii(), not (text.isupper() and len(text) > 4), written[text]))
    if text.isupper() and sum(map(str.isalpha, text)) > 6:
        text = text.title()
    return re.sub(r"['’]s$", "", text) if "'" in text or "’" in text else text


def find_phrases(corpus: Corpus) -> Phrases:
    terms = corpus.terms
    word = terms.word_of_form[terms.form]
    unfit = corpus.words_in("boilerplate")
    unfit |= np.array(
        [(not each.isalnum() or len(each) >= 30) and bool(_ADDRESS.search(each)) for each in terms.words], bool
    )
    fit = (terms.stem >= 0) & ~unfit[word]
    if banned := corpus.options.banned_words:
        fit &= ~corpus.stems_in(" ".join(banned))[terms.stem]
    connector = (terms.stem == STOP_WORD) & corpus.words_in("connectors")[word]
    if banned:
        connector &= ~corpus.stems_in(" ".join(banned))[terms.stem_of_word[word]]
    token = np.flatnonzero(fit)
    stem, document = terms.stem[token], terms.document[token]
    run = np.append(np.cumsum(~fit & ~connector)[token], -1)

    # Level by level, the phrases that several results share grow by one word.
    start, key = np.arange(len(token)), stem
    levels: list[tuple[Indices, Indices, Indices]] = []
    stems, dependence, total = [], [], 0
    ids_at = np.zeros(0, np.intp)
    for length in range(1, MOST_WORDS + 1):
        order = np.argsort(key, kind="stable")
        start, key = start[order], key[order]
        new = np.diff(key, prepend=-1) != 0
        phrase = np.cumsum(new) - 1
        holder = new | (np.diff(document[start], prepend=-1) != 0)
        shared = (np.bincount(phrase[holder]) > 1)[phrase]
        start, new, holder = start[shared], new[shared], holder[shared]
        phrase = np.cumsum(new) - 1
        example, uses = start[new], np.bincount(phrase)
        if length > 1:
            for inner in (ids_at[example], ids_at[example + 1]):
                np.maximum.at(dependence[-1], inner, uses)
        dependence.append(np.zeros(len(example), np.intp))
        padded = np.full((len(example), MOST_WORDS), -1)
        padded[:, :length] = stem[example[:, None] + np.arange(length)]
        stems.append(padded)
        levels.append((total + phrase, start, holder))
        total += len(example)
        ids_at = np.full(len(token) + 1, -1)
        ids_at[start] = phrase
        start = np.flatnonzero((ids_at[:-1] >= 0) & (ids_at[1:] >= 0))
        start = start[(run[start] == run[start + length]) & (token[start + length] - token[start] < MOST_TOKENS)]
        key = ids_at[start] * len(terms.stems) + stem[start + length]

    phrase, start, holder = (np.concatenate(parts) for parts in zip(*levels, strict=True))
    first_token = token[start]
    last_token = token[np.concatenate([starts + extra for extra, (_, starts, _) in enumerate(levels)])]
    use_starts = np.searchsorted(phrase, np.arange(total + 1))
    uses = np.diff(use_starts)
    by_phrase = Matrix(phrase[holder], document[start[holder]], np.ones(holder.sum(), np.float32), (total, terms.count))
    return Phrases(
        corpus,
        np.concatenate(stems),
        np.stack([word[first_token[use_starts[:-1]]], word[last_token[use_starts[:-1]]]], axis=1),
        by_phrase.transposed(),
        np.bincount(phrase, terms.part[first_token] == 0, total) / uses,
        np.concatenate(dependence) / uses,
        use_starts,
        first_token,
        last_token,
    )
