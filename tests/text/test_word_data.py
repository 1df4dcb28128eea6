import numpy as np
import pytest

from searchgrove.text.arrays import unit_rows
from searchgrove.text.parts_of_speech import parts_of_speech
from searchgrove.text.word_tables import file_of
from searchgrove.text.word_vectors import word_vectors

ENGLISH = ["dog", "book", "shoes", "coffee", "music", "war"]


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("ro", "cainele cartile pantofii cafea muzica razboiul"),
        ("de", "hund bucher schuhe kaffee musik krieg"),
        ("fr", "chien livres chaussures cafe musique guerre"),
        ("ru", "собака книги обувь кофе музыка воина"),
        ("zh", "狗 图书 鞋子 咖啡 音乐 战争"),
    ],
)
def test_a_word_is_nearest_to_its_english_translation(language, words):
    alike = unit_rows(word_vectors(words.split(), language)) @ unit_rows(word_vectors(ENGLISH)).T
    assert alike.argmax(axis=1).tolist() == list(range(len(ENGLISH)))


def test_technical_words_have_meanings_and_unknown_ones_none():
    terms, fields = ["retinopathy", "postgresql", "sauropod"], ["eye", "database", "dinosaur"]
    assert (unit_rows(word_vectors(terms)) @ unit_rows(word_vectors(fields)).T).argmax(axis=1).tolist() == [0, 1, 2]
    assert not word_vectors(["qzxvqzx", ""]).any()


def test_a_telling_word_has_a_longer_vector():
    glaucoma, provide = np.linalg.norm(word_vectors(["glaucoma", "provide"]), axis=1)
    assert glaucoma > 2 * provide


@pytest.mark.parametrize(("language", "words"), [("en", "rivers retinal suggests"), ("ro", "femeile frumos spun")])
def test_nouns_adjectives_and_verbs(language, words):
    assert parts_of_speech(words.split(), language).argmax(axis=1).tolist() == [0, 1, 2]


def test_the_tables_stay_under_30_megabytes():
    assert sum(file.stat().st_size for file in file_of("meanings", "keys").parent.iterdir()) < 30_000_000
