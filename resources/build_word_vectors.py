"""Rebuild the English word vectors: `pip install wordllama`, then run this file.

The vectors are WordLlama's (MIT), summed over each word's pieces and reduced; the words are the sentence model's
whole-word vocabulary, commonest first. A table of our own loads in milliseconds and needs no compiled package.
"""

from importlib import import_module
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from searchgrove.text.word_vectors import DIMENSIONS, STEMS_FILE, VECTORS_FILE
from searchgrove.topics.sentence_model import MODEL_NAME
from searchgrove_stemmers import snowball


def main() -> None:
    wordllama = import_module("wordllama")
    model = wordllama.WordLlama.load(cache_dir=Path(wordllama.__path__[0]), disable_download=True)
    vocabulary = Tokenizer.from_file(hf_hub_download(MODEL_NAME, "tokenizer.json")).get_vocab()
    words = sorted((word for word in vocabulary if word.isascii() and word.isalpha() and word[1:]), key=vocabulary.get)
    word_of_stem: dict[str, str] = {}
    for word, stem in zip(words, snowball("en").stem_words(words), strict=True):
        word_of_stem.setdefault(stem, word)

    def pieces(word: str) -> list[int]:
        # A name is often one piece when capitalised and several meaningless ones when not.
        spellings = (model.tokenizer.encode(each, add_special_tokens=False).ids for each in (word, word.title()))
        return list(min(spellings, key=len))

    vectors = np.array([model.embedding[pieces(word)].sum(axis=0) for word in word_of_stem.values()])
    vectors -= vectors.mean(axis=0)
    vectors = vectors @ np.linalg.eigh(np.cov(vectors.T)).eigenvectors[:, ::-1][:, :DIMENSIONS]
    vectors *= 127 / np.quantile(np.abs(vectors), 0.9999)
    STEMS_FILE.write_text("\n".join(word_of_stem) + "\n", "utf-8")
    np.save(VECTORS_FILE, vectors.round().clip(-127, 127).astype(np.int8))


if __name__ == "__main__":
    main()
