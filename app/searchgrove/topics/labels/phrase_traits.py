"""What speaks for or against a phrase as a label, whichever group it is to name."""

from dataclasses import dataclass
from itertools import repeat

import numpy as np

from searchgrove.text.arrays import Flags, Indices, Reals, initials
from searchgrove.text.languages import CODES, HEAD_FIRST
from searchgrove.text.terms import PUNCTUATION, STOP_WORD
from searchgrove.text.word_vectors import lengths_at, rarities_at
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.labels.phrases import MOST_WORDS, NOUN, Phrases

MOST_TOKENS = 7
_NEARLY_ALWAYS = 0.7
# What follows these says what a thing is: "Aida is an opera", "Aida (musical)".
_COPULAS = ("is", "was", "are", "este", "e")
_ARTICLES = ("a", "an", "the", "o", "un")
_DEFINITION_TOKENS, _REMARK_TOKENS = 7, 16
# The connectors that join the parts of one noun phrase.
_BINDING = ("of", "de", "pentru", "di", "del", "du", "des", "da", "do", "von", "van")


@dataclass(frozen=True, slots=True)
class PhraseTraits:
    table: Reals  # traits by phrases
    values: dict[str, Reals]  # the table's rows by name
    own_stems: Indices  # as `Phrases.stems`, with -1 for the query's too
    nominal: Flags  # which are whole noun phrases or names that say something beyond the query
    # The result and the phrase of each use that says what the query is: "Aida is an opera", "Aida (musical)".
    definitions: tuple[Indices, Indices]


def phrase_traits(corpus: Corpus, phrases: Phrases) -> PhraseTraits:
    own_stems = np.where(np.append(corpus.in_query, True)[phrases.stems], -1, phrases.stems)
    uses = _Uses(corpus, phrases)
    named = _of_words(corpus, phrases, own_stems) | uses.grammar() | uses.edges() | uses.places()
    table = np.array([*named.values()], np.float32)
    values = dict(zip(named, table, strict=True))

    first, last = (tokens[phrases.use_starts[:-1]] for tokens in (phrases.first_token, phrases.last_token))
    # A function word of another language: "La Plata" may start a label, "de" may not.
    connector = corpus.words_in("connectors")
    whole = (own_stems.max(axis=1) >= 0) & (last - first < MOST_TOKENS)
    whole &= ~connector[corpus.word[last]] & (corpus.capitalised[first] | ~connector[corpus.word[first]])
    runs_on = np.maximum(values["runs_on"], values["follows_on"]) >= _NEARLY_ALWAYS
    longest = phrases.stems[:, MOST_WORDS - 1] >= 0
    whole &= ~(runs_on & ((phrases.dependence >= 0.9) | longest)) & (values["cuts_hyphen"] < _NEARLY_ALWAYS)
    # A generic word says something beside the query: "Monte Carlo method".
    whole &= values["vague"] + values["symbols"] + values["generic"] * (1 - values["with_query"]) < 1

    is_name = (values["name"] > 0.5) & ((values["words"] > 0) | (values["with_query"] > 0))
    nominal = whole & (is_name | ((values["noun_head"] > NOUN) & (values["verb_modifier"] < 0.9)))
    terms, defines = corpus.terms, np.flatnonzero(uses.defines_query)
    defined = phrases.use_starts.searchsorted(defines, "right") - 1
    return PhraseTraits(table, values, own_stems, nominal, (terms.document[phrases.last_token[defines]], defined))


def _of_words(corpus: Corpus, phrases: Phrases, own_stems: Indices) -> dict[str, Reals | Flags]:
    """The traits that a phrase has from its stems."""
    stems = corpus.terms.stems
    words = np.count_nonzero(own_stems >= 0, axis=1)

    def mean(of_stems: Flags | Reals) -> Reals:
        means: Reals = np.append(of_stems, 0).astype(np.float32)[own_stems] @ np.ones(MOST_WORDS) / np.maximum(words, 1)
        return means

    letters = initials(stems)
    single_letter = (np.fromiter(map(len, stems), np.intp, len(stems)) < 2) & (letters < "\u3000")
    lengths = lengths_at(corpus.meaning_rows)
    in_results = phrases.in_results
    return {
        "words": np.log(np.maximum(words, 1)),
        "one_word": phrases.stems[:, 1] < 0,
        "three_words": words > 2,
        "with_query": (own_stems != phrases.stems).any(axis=1),
        "vague": mean(corpus.stems_of_list("vague")),
        "generic": mean(corpus.stems_of_list("generic") & ~corpus.stems_of_list("vague")),
        "symbols": mean(np.strings.isdigit(letters) | single_letter),
        "unknown": mean(corpus.meaning_rows < 0),
        "rarity": mean(rarities_at(corpus.meaning_rows)),
        "telling": mean(lengths),
        "dependence": phrases.dependence,
        "sites": corpus.site_counts(in_results.row, in_results.column, len(words)) / in_results.document_frequencies(),
    }


class _Uses:
    """The traits that a phrase has from the places where it stands: each is a mean over its uses."""

    def __init__(self, corpus: Corpus, phrases: Phrases) -> None:
        self._corpus, self._terms, self._mean = corpus, corpus.terms, phrases.mean_of_uses
        self._first, self._last = phrases.first_token, phrases.last_token
        terms = corpus.terms
        self._stops_before = np.append(0, np.cumsum((terms.stem == STOP_WORD) & ~corpus.in_quoted_query))
        self._linked = self._stops_before[self._last] > self._stops_before[self._first]
        head_first = np.array([code in HEAD_FIRST for code in CODES])[terms.document_languages]
        self._head_first = head_first[terms.document[self._first]]
        self._in_title = terms.part[self._first] == 0
        self._is_break = terms.stem == PUNCTUATION
        # A definition's head is its last noun.
        is_head = corpus.parts_of_speech.noun[corpus.word[self._last + 1]] * (terms.stem[self._last + 1] >= 0) < 0.5
        in_definition, of_query = self._definitions()
        self._defines = in_definition[self._last]
        self.defines_query = of_query[self._last] & is_head

    def grammar(self) -> dict[str, Reals | Flags]:
        corpus, first, last = self._corpus, self._first, self._last
        parts, word, capital = corpus.parts_of_speech, corpus.word, corpus.capitalised
        head = word[np.where(self._head_first, first, last)]
        modifier = np.where(self._head_first, last, first)
        modified, modifier = (last > first) & ~corpus.in_quoted_query[modifier], word[modifier]
        binding = np.append(0, np.cumsum(corpus.words_among(_BINDING)[word]))
        kinds, words = corpus.kinds, self._terms.words
        # Titles and the starts of sentences capitalise any word.
        in_sentence = ~self._in_title & (~self._is_break[first - 1] | (last > first))
        capitals = capital[first] & capital[last]
        all_capitals = np.fromiter(map(str.isupper, self._terms.forms), bool, len(self._terms.forms))
        return {
            "noun_head": self._mean(np.maximum(parts.noun, kinds)[head]),
            "vague_head": self._mean(corpus.stems_of_list("vague")[self._terms.stem_of_word][head]),
            "kind_head": self._mean(kinds[head]),
            "plural_head": self._mean(np.fromiter(map(str.endswith, words, repeat("s")), bool, len(words))[head]),
            "verb_modifier": self._mean((1 - parts.noun - parts.adjective)[modifier] * modified),
            "adjective_modifier": self._mean(parts.adjective[modifier] * modified),
            "linked": self._mean(self._linked),
            "loosely_linked": self._mean(self._linked & (binding[last] == binding[first])),
            "name": (self._mean(in_sentence & capitals) + 0.05 * self._mean(capitals))
            / (self._mean(in_sentence) + 0.1),
            "acronym": self._mean(all_capitals[self._terms.form[last]]),
        }

    def edges(self) -> dict[str, Reals | Flags]:
        """How often the words next to a phrase show that it is only part of one."""
        corpus, terms, before, after = self._corpus, self._terms, self._first - 1, self._last + 1
        parts, is_word = corpus.parts_of_speech, terms.stem >= 0
        nominal = (parts.noun + parts.adjective)[corpus.word] * is_word
        hyphened = (terms.initials == "-")[terms.form] & ~self._is_break
        in_name = corpus.capitalised & is_word & (terms.part > 0)
        return {
            "runs_on": self._mean(nominal[after]),
            "follows_on": self._mean(nominal[before]),
            "cuts_name": self._mean((in_name[before] & in_name[self._first]) | (in_name[self._last] & in_name[after])),
            "cuts_hyphen": self._mean(hyphened[self._first] | hyphened[after]),
            "stands_alone": self._mean(self._is_break[before] & self._is_break[after]),
        }

    def places(self) -> dict[str, Reals | Flags]:
        corpus, terms = self._corpus, self._terms
        host_words = corpus.words_among({part for host in set(corpus.host_names) for part in host.split(".")[:-1]})
        return {
            "in_titles": self._mean(self._in_title),
            "defining": self._mean(self._defines) ** 0.5,
            "proper_head": self._mean(corpus.capitalised[self._last] & ~self._in_title),
            "tokens": self._mean((self._last - self._first) / 2),
            "after_query": self._mean(corpus.in_quoted_query[self._first] & ~self._linked),
            "site_name": self._mean((host_words & ~corpus.in_query[terms.stem_of_word])[corpus.word[self._last]]),
        }

    def _definitions(self) -> tuple[Flags, Flags]:
        """Which tokens open a definition or are in a title's brackets, and which of those are about the query."""
        corpus, word = self._corpus, self._corpus.word
        opens = corpus.tokens_spelt("(") & (self._terms.part == 0)
        opens[1:] |= corpus.words_among(_COPULAS)[word[:-1]] & corpus.words_among(_ARTICLES)[word[1:]]
        place = np.arange(len(word))
        opened = np.maximum.accumulate(np.where(opens, place, -_DEFINITION_TOKENS))
        closed = np.maximum.accumulate(np.where(self._is_break, place, -1))
        inside = (opened >= closed) & (place - opened < _DEFINITION_TOKENS)
        # The query stands just before the opening, or before a remark in brackets or a quotation mark.
        since_query = place - np.maximum.accumulate(np.where(corpus.in_quoted_query, place, -_REMARK_TOKENS))
        subject = np.where(self._is_break, place - 1, place - 2)[np.maximum(opened, 0)]
        follows_query = (since_query == 0) | (self._is_break & (since_query == 1) & (self._terms.part > 0))
        follows_query |= corpus.tokens_spelt(")") & (since_query < _REMARK_TOKENS)
        return inside, inside & follows_query[subject]
