"""`deep`: `auto` with a sentence model's reading of each result beside its words."""

import re
from itertools import compress

from searchgrove.text.arrays import Reals
from searchgrove.text.languages import word_list
from searchgrove.text.spelling import fold
from searchgrove.text.words import WORD, bare
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.methods.auto import build_tree, cluster_with
from searchgrove.topics.methods.clues import gather_clues
from searchgrove.topics.methods.fitted import DEEP
from searchgrove.topics.methods.sentence_model import sentence_vectors
from searchgrove.topics.methods.space import Clusters

__all__ = ["build_tree", "find_clusters"]
_ADDRESS_WORD = re.compile("[a-z]{3,}")


def find_clusters(corpus: Corpus) -> Clusters:
    return cluster_with(corpus, gather_clues(corpus), DEEP, sentences_of(corpus))


def sentences_of(corpus: Corpus) -> Reals:
    """The sentence model's reading of each result, without the query, which all share and would drown the rest.

    What is read depends on the result and the query alone, so a vector stays valid when the list grows.
    """
    terms = corpus.terms
    unread = {*compress(terms.words, corpus.in_query[terms.stem_of_word]), *word_list("words/boilerplate")}
    texts = [
        f"{result.title}. {result.snippet[:1000]} {' '.join(_ADDRESS_WORD.findall(result.url[:200].lower()))}"
        for result in corpus.results
    ]
    kept = [WORD.sub(lambda word: "" if fold(bare(word[0])) in unread else word[0], text) for text in texts]
    return sentence_vectors(kept, corpus.options)
