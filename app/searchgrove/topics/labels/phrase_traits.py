"""What speaks for or against a phrase as the name of a group of results."""

from dataclasses import dataclass

import numpy as np

from searchgrove.text.arrays import Flags, Indices, Reals, initials, unit_rows
from searchgrove.text.terms import PUNCTUATION, STOP_WORD
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.labels.phrases import MOST_TOKENS, MOST_WORDS, Phrases
from searchgrove.topics.labels.spelling import ROMANIAN_NON_HEAD

TRAITS = (
    *("coverage", "precision", "typicality"),  # of the phrase within a group
    *("words", "with_query", "sites", "vague", "number", "kind"),  # of its words
    *("in_titles", "cut_off", "no_noun", "capitals", "defining"),  # of the places where it stands
)
_NEARLY_ALWAYS = 0.7
# What follows these says what a thing is: "Aida is an opera", "Aida (musical)".
_COPULAS = ("is", "was", "are", "este", "e")
_ARTICLES = ("a", "an", "the", "o", "un")
_DEFINITION_TOKENS = 7


@dataclass(frozen=True, slots=True)
class Candidates:
    """Pairs of a group and a phrase that its results use, in the order of the groups."""

    group: Indices
    phrase: Indices
    holders: Reals  # how many of the group's results have the phrase
    traits: Reals  # TRAITS by pairs


class PhraseTraits:
    def __init__(self, corpus: Corpus, phrases: Phrases) -> None:
        terms = corpus.terms
        self._by_result = phrases.holders.transposed()
        self._frequency = self._by_result.document_frequencies()
        present = phrases.stems >= 0
        # The places in `phrases.stems` that say something beyond the query.
        self.fresh: Flags = present & ~corpus.in_query[phrases.stems]
        words = self.fresh.sum(axis=1)
        self._single = ~present[:, 1]
        vocabulary = phrases.stems[self._single, 0]
        self._meanings = unit_rows(corpus.stem_vectors[vocabulary])
        # Each phrase's own words, as places in the vocabulary; the place after its end pads them.
        self._words = np.where(self.fresh, np.searchsorted(vocabulary, phrases.stems), len(vocabulary))
        self._word_counts = words
        self._asked = corpus.in_query[vocabulary]

        def share(of_stems: Flags) -> Reals:
            shares: Reals = (of_stems[phrases.stems] & self.fresh).sum(axis=1) / np.maximum(words, 1)
            return shares

        stems = list(map(terms.stems.__getitem__, vocabulary.tolist()))
        number, letter = np.zeros((2, len(terms.stems)), bool)
        number[vocabulary] = np.strings.isdigit(initials(stems))
        letter[vocabulary] = np.fromiter(map(len, stems), np.intp) < 2
        first_letters = initials(terms.forms)
        capital = np.strings.isupper(first_letters)[terms.form]
        hyphened = (first_letters == "-")[terms.form] & (terms.stem != PUNCTUATION)
        in_title = terms.part[phrases.first_token] == 0
        cut_off = phrases.share_of_uses(_cut_off(corpus, phrases, capital, hyphened))
        vague = share(corpus.stems_of_list("vague"))

        first, last = (tokens[phrases.use_starts[:-1]] for tokens in (phrases.first_token, phrases.last_token))
        kind = share(corpus.stems_of_list("kinds")) > 0
        defining = phrases.share_of_uses(_defining(corpus)[phrases.last_token]) > 0
        no_noun = phrases.share_of_uses(_no_noun(corpus, phrases, capital))
        # Says what a thing is, which one result may do for many.
        self.classifying: Flags = kind | (defining & (no_noun < 0.5))
        self._traits = np.array(
            [
                np.log(np.maximum(words, 1)),
                words < present.sum(axis=1),
                corpus.site_counts(self._by_result.row, self._by_result.column, len(words)) / self._frequency,
                vague,
                share(number),
                kind,
                phrases.share_of_uses(in_title),
                cut_off,
                no_noun,
                phrases.share_of_uses(capital[phrases.last_token] & ~in_title)
                / np.maximum(phrases.share_of_uses(~in_title), 1e-6),
                defining,
            ],
            np.float32,
        )

        # A function word of another language: "La Plata" may start a label, "de" may not.
        foreign = corpus.words_in("connectors")[terms.word_of_form[terms.form]]
        self.fit = (words > 0) & (last - first < MOST_TOKENS)
        self.fit &= ~foreign[last] & (capital[first] | ~foreign[first])
        longest = present[:, MOST_WORDS - 1]
        fragment = ((phrases.dependence >= _NEARLY_ALWAYS) | longest) & (cut_off >= _NEARLY_ALWAYS)
        fragment |= phrases.share_of_uses(_splits_query(corpus, phrases)) >= 0.5
        says_little = (vague + share(number | letter) >= 1) | (self._single & (no_noun > 0.9))
        self.fit &= ~fragment & ~says_little

    def candidates(self, members: Flags, least: int) -> Candidates:
        """`members` is results by groups. A phrase must be in `least` of a group's results, unless it classifies."""
        inside = self._by_result.sums(members.astype(np.float32))
        group, phrase = np.nonzero((inside >= np.where(self.classifying, 1, least)) & self.fit)
        holders = inside[group, phrase]
        own = (inside[:, self._single] ** 2 / self._frequency[self._single] * ~self._asked).astype(np.float32)
        typical = np.zeros((len(own), len(self._meanings) + 1), np.float32)
        typical[:, :-1] = unit_rows(own @ self._meanings) @ self._meanings.T
        traits = [
            np.log(holders / members.sum(axis=0)[group]),
            np.log(holders / self._frequency[phrase]),
            typical[group[:, None], self._words[phrase]].sum(axis=1) / np.sqrt(self._word_counts[phrase]),
        ]
        return Candidates(group, phrase, holders, np.vstack([*traits, self._traits.take(phrase, axis=1)]))


def _cut_off(corpus: Corpus, phrases: Phrases, capital: Flags, hyphened: Flags) -> Flags:
    """For each use: does it run on, at either end, into a word of the same case or across a hyphen?"""
    terms = corpus.terms
    word = terms.stem >= 0
    joins_previous = np.zeros(len(word) + 1, bool)
    joins_previous[1:-1] = (word[1:] & word[:-1] & (capital[1:] == capital[:-1])) | hyphened[1:]
    return joins_previous[phrases.first_token] | joins_previous[phrases.last_token + 1]


def _no_noun(corpus: Corpus, phrases: Phrases, capital: Flags) -> Flags:
    """For each use: is its head, which English puts last and Romanian first, anything but a plain noun?"""
    terms = corpus.terms
    word = terms.word_of_form[terms.form]
    if terms.language == "ro":
        return corpus.words_among(filter(ROMANIAN_NON_HEAD.search, terms.words))[word[phrases.first_token]]
    head = phrases.last_token
    name = capital[head] & capital[phrases.first_token] & (phrases.first_token < head)
    no_noun: Flags = (corpus.words_in("no_nouns") & ~corpus.words_in("kinds"))[word[head]] & ~name
    return no_noun


def _splits_query(corpus: Corpus, phrases: Phrases) -> Flags:
    """For each use: does it end inside the query, as "Gaulle Airport" does for "charles de gaulle"?"""
    terms = corpus.terms
    token = np.flatnonzero(terms.stem != STOP_WORD)
    stem = terms.stem[token]
    asked = (stem >= 0) & corpus.in_query[np.maximum(stem, 0)]
    within = asked[1:] & asked[:-1] & (stem[1:] != stem[:-1])
    follows, precedes = np.zeros((2, len(terms.stem)), bool)
    follows[token[1:]] = precedes[token[:-1]] = within
    splits: Flags = follows[phrases.first_token] | precedes[phrases.last_token]
    return splits


def _defining(corpus: Corpus) -> Flags:
    """For each token: is it in the first words of a definition, or in a title's brackets?"""
    terms = corpus.terms
    word = terms.word_of_form[terms.form]
    opens = np.zeros(len(word), bool)
    opens[1:] = corpus.words_among(_COPULAS)[word[:-1]] & corpus.words_among(_ARTICLES)[word[1:]]
    if "(" in terms.forms:
        opens |= (terms.form == terms.forms.index("(")) & (terms.part == 0)
    place = np.arange(len(word))
    opened = np.maximum.accumulate(np.where(opens, place, -_DEFINITION_TOKENS))
    closed = np.maximum.accumulate(np.where(terms.stem == PUNCTUATION, place, -1))
    return (opened >= closed) & (place - opened < _DEFINITION_TOKENS)
