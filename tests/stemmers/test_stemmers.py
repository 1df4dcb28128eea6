import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchgrove_stemmers import LANGUAGES, for_language, snowball

romanian = for_language("ro")

# One word to a line.
PARADIGMS = """
refracție refracția refracției refracții refracțiile refracțiilor
lumină lumina luminii lumini luminile luminilor
unghi unghiul unghiului unghiuri unghiurile unghiurilor
lentilă lentila lentilei lentile lentilele lentilelor
munte muntele muntelui munți munții munților
floare floarea florii flori florile florilor
seară seara serii seri serile
rețea rețeaua rețelei rețele rețelele rețelelor
brad bradul brazi brazilor
oglindă oglinda oglinzi oglinzii oglinzile
italian italianul italiană italieni italiene
jurământ jurământul jurăminte jurămintele
românesc românească românești
luminos luminoasă luminoși luminoase
universitate universitatea universității universități universităților
informație informația informației informații informațiilor
informa informez informează informăm informați informat informată informând informase informându-l
structură structura structurii structuri structurile
calcul calculul calculului calcule calculele
cal calul cai caii
model modelul modele modelele modelelor
mod modul modului moduri modurile
program programul programe programele
cultură cultura culturii culturi culturile
cult cultul culte cultelor
credit creditul credite creditelor
crede cred crezi credeam crezut crezând creadă
citi citesc citește citim citiți citeam citit citind citească citise
propune propun propunem propus propusă propuse propusese
descrie descriu descris descrisă
cunoaște cunosc cunoști cunoscut cunoască
om omul oameni oamenilor
zi ziua zile zilelor
fi sunt este era fost fiind
site site-ul site-ului site-uri site-urile
""".strip().splitlines()


@pytest.mark.parametrize("paradigm", PARADIGMS, ids=lambda line: line.split()[0])
def test_the_forms_of_a_romanian_word_share_a_stem(paradigm):
    stems = {word: romanian.stem(word) for word in paradigm.split()}
    assert len(set(stems.values())) == 1, stems


def test_different_romanian_words_keep_different_stems():
    stems = [romanian.stem(paradigm.split()[0]) for paradigm in PARADIGMS]
    assert len(set(stems)) == len(stems)


@given(st.text("aăâbcdefgiîlmnoprsștțuvz-", min_size=1, max_size=14))
def test_romanian_spellings_share_a_stem(word):
    cedillas, plain = word.translate(str.maketrans("șț", "şţ")), word.translate(str.maketrans("ăâîșț", "aaist"))
    stems = set(romanian.stem_words([word, cedillas, plain, word.upper(), unicodedata.normalize("NFD", word)]))
    assert len(stems) == 1
    assert "" not in stems


@given(st.sampled_from(LANGUAGES), st.lists(st.text(max_size=12), max_size=5))
def test_any_words_are_stemmed_alike_singly_and_together(code, words):
    stemmer = for_language(code)
    assert stemmer.stem_words(words) == [stemmer.stem(word) for word in words]


@pytest.mark.parametrize(
    ("code", "word", "stem"),
    [("en", "Running", "run"), ("de", "Katzen", "katz"), ("ru", "книгами", "книг"), ("ro", "luminile", "lumin")],
)
def test_snowball(code, word, stem):
    assert snowball(code).stem(word) == stem


def test_threads_may_share_a_stemmer():
    stemmer, words = for_language("en"), [f"{'walk' * size}ing" for size in range(1, 200)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(stemmer.stem_words, [words] * 8)) == [[word[:-3] for word in words]] * 8


def test_an_unknown_language_is_named():
    with pytest.raises(ValueError, match=r"no stemmer for 'xx'.*en, eo"):
        for_language("xx")
