import pytest

from searchgrove import Options, cluster
from searchgrove.text.languages import stop_words
from searchgrove.text.spelling import fold
from searchgrove.text.words import folded_words
from searchgrove.topics.clustering import describe_groups
from support.lists import listing, planted, sample


def label(texts, query="", avoid=(), **options):
    results = listing(texts, query)
    return describe_groups(results, [range(len(texts))], Options(**options), avoid=avoid)[0].label


@pytest.mark.parametrize(
    ("texts", "query", "wanted"),
    [
        (["Upgrade to Mac OS X today", "On Mac OS X, slowly", ("MAC OS X", "")], "jaguar", "Mac OS X"),
        (
            ["Un indice de refracţie", "Ce indice de refractie are?", "Cu indice de refracţie"],
            "refracție",
            "Indice de refracție",
        ),
        (["an iPod", "the iPod"], "", "iPod"),
        (["by the X-Men", "with X-Men"], "", "X-Men"),
        ([("TIMBER WOLVES", "")] * 2, "", "Timber Wolves"),
        (["Charles de Gaulle Airport"] * 3, "charles de gaulle", "Charles de Gaulle Airport"),
        (
            [(f"Zebra {word} - Wikipedia, the free encyclopedia", "Official site. Stripes.") for word in "xyz"],
            "zebra",
            "Stripes",
        ),
        (["Casa de, uno", "Casa de, dos"], "", "Casa"),
    ],
)
def test_a_label_is_a_whole_phrase_in_its_usual_spelling(texts, query, wanted):
    assert label(texts, query) == wanted


def test_banned_words_and_a_parents_label_are_not_used():
    texts = ["operas, tenors", "opera, tenors", "opera"]
    assert label(texts).startswith("Opera")
    assert label(texts, banned_words=["OPERAS"]) == label(texts, avoid=["Opera"]) == "Tenors"


def test_a_group_with_no_shared_phrase_is_still_named():
    assert label([("Volcano", "")]) == "Volcano"
    assert label(["jaguar", "jaguar"], "jaguar", avoid=["Topic 1"]) == "Topic 2"


@pytest.mark.parametrize("method", ["auto", "classic"])
@pytest.mark.parametrize("name", ["jaguar", "refrac"])
def test_labels_of_the_samples_are_the_results_own_words(name, method):
    tree = cluster(sample(name), method=method)
    for topic in (topic for topic in tree.walk() if not topic.other):
        text = fold(" ".join(f"{tree.results[m.result].title} {tree.results[m.result].snippet}" for m in topic.members))
        for phrase in topic.label.split(", "):
            words = folded_words(phrase)
            assert all(word in text for word in words)
            assert words[-1] not in stop_words(tree.language)
            assert words != folded_words(tree.query)
        assert topic.terms
        assert fold(topic.description.rstrip("…")) in text


def test_a_subtopic_holds_the_results_that_use_its_phrase():
    tree = cluster(planted((30, 10)))
    assert len(tree.topics[0].subtopics) > 1
    assert tree.topics[1].subtopics == ()
    for subtopic in tree.topics[0].subtopics:
        using = [i for i in range(30) if subtopic.label.lower() in tree.results[i].snippet]
        assert [member.result for member in subtopic.members] == using


def test_a_label_does_not_say_one_thing_twice():
    assert label(["movie, film, Verdi"] * 3) in ("Movie, Verdi", "Film, Verdi")
