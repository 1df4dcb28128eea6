"""Each edit on trees written out by hand. Results are letters: "abc" is a topic with results a, b and c."""

import json
import pickle
from dataclasses import replace

import pytest

import searchgrove
from searchgrove import Member, Options, Result, SearchgroveError, Topic, TopicTree
from searchgrove.topics.branches import other_topics
from searchgrove.topics.edits.kinds import (
    Hide,
    Merge,
    Move,
    Regroup,
    Rename,
    Split,
    TopicRef,
    edits_from_json,
    edits_to_json,
)
from searchgrove.topics.edits.replay import apply_edits
from searchgrove_resources.samples import SAMPLES

OPTIONS = Options()
TEXTS = {
    **dict.fromkeys("abcd", "luxury saloon engine"),
    **dict.fromkeys("efgh", "rainforest predator habitat"),
    **dict.fromkeys("ijkl", "fender guitar pickups"),
}


def tree_of(order, **topics):
    """A topic is its letters, or its letters and a dict of subtopics."""

    def topic(label, given):
        letters, subtopics = (given, {}) if isinstance(given, str) else given
        members = tuple(Member(index, 0.5) for index in sorted(map(order.index, letters)))
        return Topic(label, "", members, tuple(topic(*each) for each in subtopics.items()))

    made = [topic(*each) for each in topics.items()]
    placed = {member.result for each in made for member in each.members}
    left = [index for index in range(len(order)) if index not in placed]
    results = tuple(Result(TEXTS.get(letter, letter), f"https://example.org/{letter}") for letter in order)
    return TopicTree("jaguar", results, (*made, *([other_topics(left)] if left else [])))


def letters(tree, topic):
    return "".join(sorted(tree.results[member.result].url[-1] for member in topic.members))


def outline(tree, *edits, options=OPTIONS):
    tree = apply_edits(tree, edits, options).tree

    def level(topics):
        assert len({topic.label for topic in topics}) == len(topics)
        return {
            topic.label: (letters(tree, topic), level(topic.subtopics)) if topic.subtopics else letters(tree, topic)
            for topic in topics
        }

    return level(tree.topics)


def ref(tree, *path, after=()):
    return apply_edits(tree, after, OPTIONS).ref(path)


def keys(tree, *indices):
    return apply_edits(tree, (), OPTIONS).keys_of(indices)


FLAT = tree_of("abcdefghz", Cars="abcd", Cats="efgh")
NESTED = tree_of("abcdefgh", Cars=("abcd", {"New": "ab", "Used": "cd"}), Cats="efgh")


def test_renaming_changes_the_label_alone():
    renamed = apply_edits(NESTED, [Rename(ref(NESTED, 0, 1), "  Second\nhand ")], OPTIONS).tree
    assert renamed.topics[0].subtopics[1] == replace(NESTED.topics[0].subtopics[1], label="Second hand")
    assert renamed.topics[1] == NESTED.topics[1]


def test_renaming_the_leftovers_makes_them_a_topic():
    assert outline(FLAT, Rename(ref(FLAT, 2), "Odd")) == {"Cars": "abcd", "Cats": "efgh", "Odd": "z"}


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ([(1,), (0,)], {"Cats + Cars": ("abcdefgh", {"New": "ab", "Used": "cd"})}),
        ([(0, 0), (0, 1)], {"Cars": ("abcd", {"New + Used": "abcd"}), "Cats": "efgh"}),
        ([(0, 0), (1,)], {"Cars": ("cd", {"Used": "cd"}), "New + Cats": "abefgh"}),
        ([(0, 0), (0,)], {"Cars": ("abcd", {"Used": "cd"}), "Cats": "efgh"}),
    ],
)
def test_merging_at_any_level(paths, expected):
    assert outline(NESTED, Merge(tuple(ref(NESTED, *path) for path in paths))) == expected


def test_merging_with_the_leftovers():
    assert outline(FLAT, Merge((ref(FLAT, 1), ref(FLAT, 2)))) == {"Cars": "abcd", "Cats": "efghz"}


def test_splitting_undoes_a_merge_and_keeps_subtopics_that_the_user_named():
    tree = tree_of("abcdefgh", Cars=("abcd", {"New": "ab"}), Cats="efgh")
    edits = [Merge((ref(tree, 0), ref(tree, 1)))]
    assert sorted(outline(tree, *edits, Split(ref(tree, 0, after=edits))).values()) == ["abcd", "efgh"]
    edits.append(Rename(ref(tree, 0, 0, after=edits), "Mine"))
    assert outline(tree, *edits, Split(ref(tree, 0, after=edits)))["Mine"] == "ab"


def test_splitting_lifts_the_subtopics_where_it_finds_no_parts():
    assert outline(NESTED, Split(ref(NESTED, 0))) == {"New": "ab", "Used": "cd", "Cats": "efgh"}


def test_splitting_finds_the_parts_of_a_mixed_topic():
    tree = tree_of("abcdefghijkl", Mixed="abcdefgh", Guitars="ijkl")
    assert sorted(outline(tree, Split(ref(tree, 0))).values()) == ["abcd", "efgh", "ijkl"]


def test_regrouping_finds_topics_among_the_leftovers():
    tree = tree_of("abcdefghijkl", Cars="abcd")
    assert sorted(outline(tree, Regroup()).values()) == ["abcd", "efgh", "ijkl"]


def test_edits_with_nothing_to_do_are_named():
    tree = tree_of("ae", Cars="a", Cats="e")
    edits = [
        Split(ref(tree, 0)),
        Rename(ref(tree, 0), "A"),
        Regroup(),
        Rename(ref(tree, 1), " "),
        Hide(TopicRef("Gone")),
    ]
    assert apply_edits(tree, edits, OPTIONS).idle == (0, 2, 3, 4)


def test_a_hidden_subtopic_leaves_its_parent_and_comes_back_under_its_new_name():
    edits = [Hide(ref(NESTED, 0, 0))]
    edits.append(Rename(ref(NESTED, 0, after=edits), "Motors"))
    assert outline(NESTED, *edits) == {"Motors": ("cd", {"Used": "cd"}), "Cats": "efgh"}
    (hidden,) = apply_edits(NESTED, edits, OPTIONS).hidden
    assert hidden.topic == NESTED.topics[0].subtopics[0]
    assert outline(NESTED, *edits, hidden.show)["Motors"] == ("abcd", {"New": "ab", "Used": "cd"})


def test_hiding_a_topic_spares_the_other_topics_of_its_results():
    tree = tree_of("abcde", Cars="abc", Cats="cde")
    assert outline(tree, Hide(ref(tree, 0))) == {"Cats": "cde"}


def test_moving_results():
    assert outline(NESTED, Move(keys(NESTED, 4), ref(NESTED, 0, 1))) == {
        "Cars": ("abcde", {"New": "ab", "Used": "cde"}),
        "Cats": "fgh",
    }
    assert outline(FLAT, Move(keys(FLAT, 0), ref(FLAT, 2))) == {"Cars": "bcd", "Cats": "efgh", "Other topics": "az"}
    assert outline(FLAT, Move(keys(FLAT, 0, 8), TopicRef("Mine"))) == {"Cars": "bcd", "Cats": "efgh", "Mine": "az"}


def test_one_of_two_equal_results_can_be_moved():
    tree = replace(FLAT, results=(FLAT.results[0], *FLAT.results[:1], *FLAT.results[2:]))
    assert outline(tree, Move(keys(tree, 1), ref(tree, 1)))["Cats"] == "aefgh"


def test_new_results_follow_an_edited_topic():
    early, later = tree_of("abef", Cars="ab", Cats="ef"), tree_of("hgfedcba", Animals="efgh", Saloons="abcd")
    assert outline(later, Rename(ref(early, 0), "Mine"), Hide(ref(early, 1))) == {"Mine": "abcd"}


def test_a_renamed_topic_stays_whole_among_more_topics():
    finer = tree_of("abcdefghz", New="ab", Cats="efgh", Used="cd")
    assert outline(finer, Rename(ref(FLAT, 0), "Mine")) == {"Mine": "abcd", "Cats": "efgh", "Other topics": "z"}


def test_hiding_takes_no_other_results_with_it_among_fewer_topics():
    ((label, members),) = outline(tree_of("abcdefgh", Saloons="abcdefgh"), Hide(ref(FLAT, 0))).items()
    assert members == "efgh"
    assert label.split()[0].lower() in TEXTS["e"]


def test_a_moved_result_follows_its_topic_without_fixing_it():
    finer = tree_of("abcdefghz", Big="efg", Cars="abcd", Small="hz")
    assert outline(finer, Move(keys(FLAT, 0), ref(FLAT, 1))) == {"Big": "aefg", "Cars": "bcd", "Small": "hz"}


def test_a_merged_topic_keeps_its_label_when_its_parts_get_others():
    relabelled = tree_of("abcdefgh", Saloons="abcd", Animals="efgh")
    assert outline(relabelled, Merge((ref(FLAT, 0), ref(FLAT, 1)))) == {"Cars + Cats": "abcdefgh"}


def test_a_banned_word_leaves_a_merged_label():
    merge = Merge((ref(FLAT, 0), ref(FLAT, 1)))
    reclustered = tree_of("abcdefgh", Saloons="abc", Cats="defgh")
    assert outline(reclustered, merge, options=Options(banned_words=("cars",))) == {"Cats": "abcdefgh"}


@pytest.mark.parametrize("method", ["auto", "classic"])
def test_edits_of_a_real_tree_survive_the_slider_and_more_results(method):
    listing = searchgrove.load(SAMPLES[0].path)
    first = apply_edits(searchgrove.cluster(replace(listing, results=listing.results[:50]), method=method), (), OPTIONS)
    edits = pickle.loads(pickle.dumps([Rename(first.ref([0]), "Mine"), Hide(first.ref([1]))]))
    for clusters in range(2, 11):
        steered = apply_edits(
            searchgrove.cluster(listing, method=method, clusters=clusters), edits, Options(method=method)
        )
        (mine,) = (topic for topic in steered.tree.walk() if topic.label == "Mine")
        (hidden,) = steered.hidden
        for topic, edit in zip((mine, hidden.topic), edits, strict=True):
            early = steered.keys_of(member.result for member in topic.members) & set(first.keys)
            assert early == edit.topic.members


@pytest.mark.parametrize(
    "damage",
    [
        {"keys": [1]},
        {"sets": [[99]]},
        {"sets": None},
        {"edits": [{"edit": "paint"}]},
        {"edits": [{"edit": "hide", "topic": "Cars"}]},
        {"edits": "rename"},
        {"version": "1"},
    ],
)
def test_damaged_edits_are_refused(damage):
    with pytest.raises(SearchgroveError, match="damaged"):
        edits_from_json(edits_to_json([Hide(ref(FLAT, 0))]) | damage)


def test_edits_of_a_newer_release_are_refused():
    with pytest.raises(SearchgroveError, match="newer"):
        edits_from_json({"version": 2})


def test_the_first_stored_form_still_opens():
    stored = """{"version": 1, "keys": ["url:example.org/a", "url:example.org/e"], "sets": [[0], [], [0, 1]],
        "edits": [{"edit": "rename", "label": "Mine",
        "topic": {"label": "Cars", "members": 0, "shared": 1, "known": 2, "depth": 0, "leftover": false}}]}"""
    assert outline(FLAT, *edits_from_json(json.loads(stored)))["Mine"] == "abcd"
