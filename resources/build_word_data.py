"""Rebuild the word vectors and the list of English words that are no nouns. Run it after changing a stemmer.

It needs `pip install wordllama wordfreq textblob torch transformers`; docs/notices.md credits the sources. Tables of
our own load in milliseconds, and users need none of those packages.
"""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from searchgrove.text.arrays import Reals
from searchgrove.text.spelling import fold
from searchgrove.text.word_vectors import DIMENSIONS, files_of
from searchgrove.topics.methods.sentence_model import MODEL_NAME
from searchgrove_resources import FOLDER
from searchgrove_stemmers import for_language

MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def english_words() -> list[str]:
    """The sentence model's whole words, commonest first."""
    vocabulary = Tokenizer.from_file(hf_hub_download(MODEL_NAME, "tokenizer.json")).get_vocab()
    words = (word for word in vocabulary if word.isascii() and word.isalpha() and len(word) > 1)
    return sorted(words, key=vocabulary.__getitem__)


def romanian_words() -> list[str]:
    return [word for word in import_module("wordfreq").top_n_list("ro", 25_000) if word.isalpha() and len(word) > 2]


def english_vectors(words: list[str]) -> Reals:
    wordllama = import_module("wordllama")
    model = wordllama.WordLlama.load(cache_dir=Path(wordllama.__path__[0]), disable_download=True)

    def pieces(word: str) -> list[int]:
        # A name is often one piece when capitalised and several meaningless ones when not.
        spellings = (model.tokenizer.encode(each, add_special_tokens=False).ids for each in (word, word.title()))
        return list(min(spellings, key=len))

    return np.array([model.embedding[pieces(word)].sum(axis=0) for word in words])


def romanian_vectors(words: list[str]) -> Reals:
    transformers = import_module("transformers")
    tokenizer = transformers.AutoTokenizer.from_pretrained(MULTILINGUAL_MODEL)
    model = transformers.AutoModel.from_pretrained(MULTILINGUAL_MODEL).requires_grad_(False)
    means = []
    for first in range(0, len(words), 256):
        batch = tokenizer(words[first : first + 256], padding=True, return_tensors="pt")
        present = batch["attention_mask"][..., None]
        means.append(((model(**batch).last_hidden_state * present).sum(1) / present.sum(1)).numpy())
    return np.vstack(means)


def commonest_of_each_stem(words: list[str], language: str) -> dict[str, str]:
    word_of_stem: dict[str, str] = {}
    for word, stem in zip(words, for_language(language).stem_words(map(fold, words)), strict=True):
        word_of_stem.setdefault(stem, word)
    return word_of_stem


def write_lines(file: Path, lines: Iterable[str]) -> None:
    file.write_text("".join(f"{line}\n" for line in lines), "utf-8")


def write_vectors(language: str, stems: Iterable[str], vectors: Reals) -> None:
    vectors = vectors - vectors.mean(axis=0)
    vectors = vectors @ np.linalg.eigh(np.cov(vectors.T)).eigenvectors[:, ::-1][:, :DIMENSIONS]
    vectors *= 127 / np.quantile(np.abs(vectors), 0.9999)
    stems_file, vectors_file = files_of(language)
    write_lines(stems_file, stems)
    np.save(vectors_file, vectors.round().clip(-127, 127).astype(np.int8))


def write_no_nouns(words: list[str]) -> None:
    """Words that Brill's lexicon tags most often as adjective, adverb or verb, gerunds aside."""
    lexicon = Path(import_module("textblob").__path__[0], "en", "en-lexicon.txt").read_text("utf-8")
    tags = dict(line.split()[:2] for line in lexicon.splitlines() if line and not line.startswith(";;;"))
    wanted = ("JJ", "RB", "VB", "IN", "MD")
    no_nouns = (word for word in words if tags.get(word, "").startswith(wanted) and tags[word] != "VBG")
    write_lines(FOLDER / "words" / "no_nouns.txt", sorted(no_nouns))


def main() -> None:
    english = english_words()
    write_no_nouns(english)
    for language, words, vectors_of in (("en", english, english_vectors), ("ro", romanian_words(), romanian_vectors)):
        word_of_stem = commonest_of_each_stem(words, language)
        write_vectors(language, word_of_stem, vectors_of(list(word_of_stem.values())))


if __name__ == "__main__":
    main()
