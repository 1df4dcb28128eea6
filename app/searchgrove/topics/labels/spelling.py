"""Writing a phrase as the results do: its usual words, case and diacritics."""

import re
from collections import Counter
from functools import cached_property

import numpy as np

from searchgrove.text.arrays import Flags, Reals
from searchgrove.text.languages import HEAD_FIRST, word_list
from searchgrove.text.spelling import fold
from searchgrove.text.terms import PUNCTUATION
from searchgrove.text.words import join
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.labels.phrases import Phrases

_USES_READ = 12
# Folded endings of Romanian genitives, which no label starts with, and of the definite article.
_GENITIVE = re.compile(r"\w{3}(?:lui|lor|[^l]ei)$")
# The genitives that have only one nominative: undelor, undele; omului, omul.
_TO_NOMINATIVE = re.compile(r"^(\w{3,}?)(?:(?<=ul)ui|(?<=el)(or)|(?<=uril)(or))\b")
_DEFINITE = re.compile(r"\w{2}(?:ul|[ei]le|ea|ii|ia)$")
_COMMAS_BELOW = str.maketrans("şţŞŢ", "șțȘȚ")
_LONGEST_ACRONYM = 7
# Leaving out diacritics is a shortcut, so a spelling that has them counts this many times, by language.
_ACCENTED_VOTES = {"en": 1.5, "ro": 50}
# A topic of things of one kind is named in the plural where the results sometimes use it.
_PLURAL_VOTES = 2.5


class Speller:
    def __init__(self, corpus: Corpus, phrases: Phrases, prefers_plural: bool = False) -> None:
        self._corpus, self._terms, self._phrases = corpus, corpus.terms, phrases
        self._plural_votes = _PLURAL_VOTES if prefers_plural else 1

    def spell(self, phrase: int, members: Flags) -> str:
        """How these results write the phrase."""
        phrases = self._phrases
        uses = slice(phrases.use_starts[phrase], phrases.use_starts[phrase + 1])
        first = phrases.first_token[uses]
        theirs = members[self._terms.document[first]].nonzero()[0]
        theirs = theirs[:: 1 + len(theirs) // _USES_READ]
        return self._usual(first[theirs].tolist(), phrases.last_token[uses][theirs].tolist())

    def spell_kind(self, phrase: int, members: Flags) -> str:
        """The query as a name, then the phrase in brackets and in the singular: "Blood Work (film)"."""
        self._plural_votes, votes = 0.01, self._plural_votes
        *modifiers, head = self.spell(phrase, members).split()
        self._plural_votes = votes
        if fold(head) in word_list("words/kinds") and len(head) > 2:
            head = head.lower()
        return f"{self._query_as_name} ({' '.join([*modifiers, head])})"

    @cached_property
    def _query_as_name(self) -> str:
        """The query as the results write it, or "" if they never do."""
        first, last = (each[:: 1 + len(each) // (3 * _USES_READ)].tolist() for each in self._corpus.query_uses)
        return self._usual(first, last) if first else ""

    @cached_property
    def _in_sentence(self) -> Flags:
        """Which tokens show their word's own case: titles and the starts of sentences capitalise any word."""
        inside: Flags = (self._terms.part > 0) & (np.roll(self._terms.stem, 1) != PUNCTUATION)
        return inside

    @cached_property
    def _lower_case_shares(self) -> Reals:
        word, width = self._corpus.word, len(self._terms.words)
        lower = np.bincount(word, ~self._corpus.capitalised, width)
        shares: Reals = lower / (lower + np.bincount(word, self._corpus.capitalised & self._in_sentence, width) + 1e-6)
        return shares

    def _usual(self, firsts: list[int], lasts: list[int]) -> str:
        """The wording that most uses have, in the case that sentences give it."""
        terms = self._terms
        # Memory views are quicker than numpy, an item at a time.
        form, word, in_sentence = terms.form.data, self._corpus.word.data, self._in_sentence.data
        wordings: dict[tuple[int, ...], list[tuple[int, int]]] = {}
        for first, last in zip(firsts, lasts, strict=True):
            wordings.setdefault(tuple(word[first : last + 1]), []).append((first, last))
        words = max(wordings, key=lambda each: len(wordings[each]) * self._appeal(each))

        votes: Counter[tuple[int, ...]] = Counter()
        for first, last in wordings[words]:
            votes[tuple(form[first : last + 1])] += 5 if in_sentence[last] else 1
        accented = _ACCENTED_VOTES.get(terms.language, 4)
        spellings = {forms: [terms.forms[each] for each in forms] for forms in votes}
        best = max(votes, key=lambda each: votes[each] * (1 if "".join(spellings[each]).isascii() else accented))
        tokens = spellings[best]
        if (text := "".join(tokens)).isupper() and self._is_shouted(text, first, last):
            tokens = [token.title() for token in tokens]
        if not any(in_sentence[last] for _, last in wordings[words]):
            tokens = self._without_title_case(tokens, words)
        text = join(tokens).removesuffix("'s").removesuffix("’s")
        if terms.language != "ro":
            return text
        return _TO_NOMINATIVE.sub(lambda end: end[1] + "e" * bool(end[2] or end[3]), text).translate(_COMMAS_BELOW)

    def _appeal(self, words: tuple[int, ...]) -> float:
        """How much a wording's votes count: more with a noun as its head, in the form that names take."""
        language = self._terms.language
        head = words[0 if language in HEAD_FIRST else -1]
        text, appeal = (
            self._terms.words[head],
            0.05 + max(float(self._corpus.parts_of_speech.noun[head]) ** 2, self._corpus.kinds[head]),
        )
        if language == "ro":
            return appeal * (
                0.01 if _GENITIVE.search(text) else 0.3 if len(words) == 1 and _DEFINITE.search(text) else 1
            )
        return appeal * (self._plural_votes if text.endswith("s") else 1)

    def _without_title_case(self, tokens: list[str], words: tuple[int, ...]) -> list[str]:
        """A phrase that only titles have is put in lower case if that is how sentences write all its words."""
        plain = [token.lstrip("-").istitle() for token in tokens]
        if all(self._lower_case_shares[word] > 0.7 for word, titled in zip(words, plain, strict=True) if titled):
            return [token.lower() if titled else token for token, titled in zip(tokens, plain, strict=True)]
        return tokens

    def _is_shouted(self, text: str, first: int, last: int) -> bool:
        """Capitals make an acronym unless there are many, or the words around are in capitals too."""
        terms, letters = self._terms, sum(map(str.isalpha, text))
        around = "".join(terms.forms[form] for form in terms.form[max(first - 2, 0) : last + 3].tolist())
        return letters > _LONGEST_ACRONYM or (letters > 3 and around.isupper() and len(around) > len(text) + 5)


def capitalised(label: str) -> str:
    """With a capital first letter, unless the first word has its own case ("iPod")."""
    return label[0].upper() + label[1:] if label.split()[0].partition("-")[0].islower() else label
