"""What speaks for or against a phrase as a label, whichever group it is to name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import methodcaller

import numpy as np

from searchgrove.text.arrays import Flags, Indices, Reals, initials
from searchgrove.text.languages import CODES, HEAD_FIRST
from searchgrove.text.terms import PUNCTUATION, STOP_WORD
from searchgrove.text.word_vectors import lengths_at, rarities_at
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.labels.phrases import MOST_WORDS, NOUN, Phrases

MOST_TOKENS = 7
_NEARLY_ALWAYS = 0.7
_USES_READ = 32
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
    uses, (defining, defining_query) = _Uses(corpus, phrases), _definitions(corpus)
    named = _of_words(corpus, phrases, own_stems) | uses.grammar() | uses.edges() | uses.places(defining)
    table = np.array([*named.values()], np.float32)
    values = dict(zip(named, table, strict=True))

    first, last = (tokens[phrases.use_starts[:-1]] for tokens in (phrases.first_token, phrases.last_token))
    # A function word of another language: "La Plata" may start a label and "AI" end one, "de" may not.
    connector = corpus.words_in("connectors")
    whole = (own_stems.max(axis=1) >= 0) & (last - first < MOST_TOKENS)
    whole &= ~connector[corpus.word[last]] | (values["acronym"] >= _NEARLY_ALWAYS)
    whole &= corpus.capitalised[first] | ~connector[corpus.word[first]]
    runs_on = np.maximum(values["runs_on"], values["follows_on"]) >= _NEARLY_ALWAYS
    longest = phrases.stems[:, MOST_WORDS - 1] >= 0
    whole &= ~(runs_on & ((phrases.dependence >= 0.9) | longest)) & (values["cuts_hyphen"] < _NEARLY_ALWAYS)
    # A generic word says something beside the query: "Monte Carlo method".
    whole &= values["vague"] + values["symbols"] + values["generic"] * (1 - values["with_query"]) < 1

    is_name = (values["name"] > 0.5) & ((values["words"] > 0) | (values["with_query"] > 0))
    nominal = whole & (is_name | ((values["noun_head"] > NOUN) & (values["verb_modifier"] < 0.9)))
    terms, defines = corpus.terms, np.flatnonzero(defining_query.take(phrases.last_token))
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
        "vague": mean(corpus.vague),
        "generic": mean(corpus.stems_of_list("generic") & ~corpus.vague),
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
        self._corpus, self._terms = corpus, corpus.terms
        # A frequent phrase is judged by an even sample of its uses.
        counts = np.diff(phrases.use_starts)
        self._counts = np.minimum(counts, _USES_READ)
        self._starts, steps = np.cumsum(self._counts) - self._counts, np.repeat(counts / self._counts, self._counts)
        places = np.arange(len(steps)) - np.repeat(self._starts, self._counts)
        uses = np.repeat(phrases.use_starts[:-1], self._counts) + (places * steps).astype(np.intp)
        self._first, self._last = phrases.first_token[uses], phrases.last_token[uses]
        terms = corpus.terms
        self._stops_before = np.append(0, np.cumsum((terms.stem == STOP_WORD) & ~corpus.in_quoted_query))
        self._linked = self._stops_before[self._last] > self._stops_before[self._first]
        head_first = np.array([code in HEAD_FIRST for code in CODES])[terms.document_languages]
        self._head_first = head_first[terms.document[self._first]]
        self._in_title = terms.part[self._first] == 0
        self._is_break = terms.stem == PUNCTUATION

    def _mean(self, values: Flags | Reals) -> Reals:
        """For each phrase, the mean of a value that each of its uses has."""
        means: Reals = np.add.reduceat(values, self._starts, dtype=np.float32) / self._counts
        return means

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
        all_capitals = _marked(self._terms.forms, self._terms.form[last], str.isupper)
        return {
            "noun_head": self._mean(np.maximum(parts.noun, kinds)[head]),
            "vague_head": self._mean(corpus.vague[self._terms.stem_of_word][head]),
            "kind_head": self._mean(kinds[head]),
            "plural_head": self._mean(_marked(words, head, methodcaller("endswith", "s"))),
            "verb_modifier": self._mean((1 - parts.noun - parts.adjective)[modifier] * modified),
            "adjective_modifier": self._mean(parts.adjective[modifier] * modified),
            "linked": self._mean(self._linked),
            "loosely_linked": self._mean(self._linked & (binding[last] == binding[first])),
            "name": (self._mean(in_sentence & capitals) + 0.05 * self._mean(capitals))
            / (self._mean(in_sentence) + 0.1),
            "acronym": self._mean(all_capitals),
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

    def places(self, defining: Flags) -> dict[str, Reals | Flags]:
        corpus, terms = self._corpus, self._terms
        host_words = corpus.words_among({part for host in set(corpus.host_names) for part in host.split(".")[:-1]})
        return {
            "in_titles": self._mean(self._in_title),
            "defining": self._mean(defining[self._last]) ** 0.5,
            "proper_head": self._mean(corpus.capitalised[self._last] & ~self._in_title),
            "tokens": self._mean((self._last - self._first) / 2),
            "after_query": self._mean(corpus.in_quoted_query[self._first] & ~self._linked),
            "site_name": self._mean((host_words & ~corpus.in_query[terms.stem_of_word])[corpus.word[self._last]]),
        }


def _marked(texts: Sequence[str], places: Indices, test: Callable[[str], bool]) -> Flags:
    """Which of the texts at these places pass a test, which sees each text once."""
    marks = np.zeros(len(texts), bool)
    marks[places] = True
    (wanted,) = marks.nonzero()
    marks[wanted] = list(map(test, map(texts.__getitem__, wanted.tolist())))
    return marks[places]


def _definitions(corpus: Corpus) -> tuple[Flags, Flags]:
    """Which tokens open a definition or are in a title's brackets, and which end a noun phrase about the query."""
    terms, word, quoted = corpus.terms, corpus.word, corpus.in_quoted_query
    is_break = terms.stem == PUNCTUATION
    brackets = np.flatnonzero(corpus.tokens_spelt("("))
    brackets = brackets[terms.part[brackets] == 0]
    copulas = np.flatnonzero(corpus.words_among(_COPULAS).take(word))
    copulas = copulas[corpus.words_among(_ARTICLES)[word[copulas + 1]]]
    openings, subjects = np.append(brackets, copulas + 1), np.append(brackets, copulas) - 1

    def run(starts: Indices, length: int) -> Indices:
        """Starts by `length`: the tokens from each start, onwards or backwards."""
        return (starts[:, None] + np.arange(0, length, np.sign(length))).clip(0, len(word) - 1)

    # The query stands just before the opening, or before a quotation mark or a remark in brackets.
    before = quoted[run(subjects, -_REMARK_TOKENS)]
    of_query = before[:, 0] | (before[:, 1] & is_break[subjects] & (terms.part[subjects] > 0))
    of_query |= before.any(axis=1) & (terms.initials[terms.form[subjects]] == ")")
    tokens = run(openings + 1, _DEFINITION_TOKENS - 1)
    inside = ~np.logical_or.accumulate(is_break[tokens], axis=1)
    defining, defining_query = np.zeros((2, len(word)), bool)
    defining[tokens[inside]] = True
    heads = tokens[inside & of_query[:, None]]
    defining_query[heads] = (corpus.parts_of_speech.noun[word[heads + 1]] < 0.5) | (terms.stem[heads + 1] < 0)
    return defining, defining_query
