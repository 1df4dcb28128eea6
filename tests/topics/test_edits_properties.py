"""Random edits of random trees, replayed on other random trees."""

import json
from random import Random

from hypothesis import example, given
from hypothesis import strategies as st

from searchgrove import Member, Options, Result, Topic, TopicTree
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

OPTIONS = Options()
THEMES = ["luxury saloon engine", "rainforest predator habitat", "fender guitar pickups", "football season tickets"]
RESULTS = [Result(f"{THEMES[n % 4]} {n}", f"https://example.org/{n}") for n in range(24)]
randoms = st.randoms(use_true_random=True)


def random_tree(random):
    results = random.sample(RESULTS, random.randint(1, len(RESULTS)))

    def topics(among, prefix, depth):
        count = random.randint(0, 4) if depth < 3 and len(among) > 1 else 0
        groups = [set() for _ in range(count + 1)]
        for index in among:
            for group in random.choices(groups, k=random.choice([1, 1, 1, 2])):
                group.add(index)
        return tuple(
            Topic(
                f"{prefix}{place}",
                "",
                tuple(Member(index, 0.5) for index in sorted(group)),
                topics(sorted(group), f"{prefix}{place}.", depth + 1) if random.random() < 0.5 else (),
            )
            for place, group in enumerate(groups[1:])
            if group
        )

    made = topics(range(len(results)), "T", 0)
    left = sorted(set(range(len(results))).difference(*map(members, made)))
    return TopicTree("jaguar", tuple(results), (*made, *([other_topics(left)] if left else [])))


def random_edit(random, steered):
    refs = list(steered.refs.values())
    edits = [Regroup(), *(hidden.show for hidden in steered.hidden)]
    if refs:
        topic, name = random.choice(refs), f"Name {random.random()}"
        results = steered.keys_of(random.choices(range(len(steered.keys)), k=2))
        edits += [Rename(topic, name), Split(topic), Hide(topic), Move(results, topic), Move(results, TopicRef(name))]
        edits.append(Merge((topic, *random.choices(refs, k=random.randint(1, 2)))))
    return random.choice(edits)


def random_history(random):
    """Edits made while the list and its clustering change now and then, and the last tree."""
    tree, edits = random_tree(random), []
    for _ in range(random.randint(0, 8)):
        edits.append(random_edit(random, apply_edits(tree, edits, OPTIONS)))
        if random.random() < 0.3:
            tree = random_tree(random)
    return tree, edits


def members(topic):
    return {member.result for member in topic.members}


def in_sight(steered):
    return steered.keys_of(set().union(*map(members, steered.tree.topics)))


def a_real_topic(random, steered):
    return random.choice([ref for ref in steered.refs.values() if not ref.leftover] or [None])


@given(randoms)
def test_no_edits_change_nothing(random):
    tree = random_tree(random)
    assert apply_edits(tree, (), OPTIONS).tree == tree


@given(randoms)
@example(Random(5442))  # a merge of topics that had no label yet
def test_the_tree_stays_sound_and_no_result_is_lost(random):
    tree, edits = random_history(random)
    steered = apply_edits(tree, edits, OPTIONS)
    topics = steered.tree.topics
    assert steered.tree.results == tree.results
    kept = [*topics, *(hidden.topic for hidden in steered.hidden)]
    assert set().union(*map(members, kept)) == set(range(len(tree.results)))
    assert not any(topic.other for topic in topics[:-1])
    if topics and topics[-1].other:
        assert members(topics[-1]).isdisjoint(set().union(*map(members, topics[:-1])))
    for topic in steered.tree.walk():
        assert topic.label
        assert [member.result for member in topic.members] == sorted(members(topic)) != []
        assert all(members(subtopic) <= members(topic) for subtopic in topic.subtopics)


@given(randoms)
def test_showing_all_that_is_hidden_brings_every_result_back(random):
    tree, edits = random_history(random)
    steered = apply_edits(
        tree, [*edits, *(hidden.show for hidden in apply_edits(tree, edits, OPTIONS).hidden)], OPTIONS
    )
    assert not steered.hidden
    assert in_sight(steered) == set(steered.keys)


@given(randoms)
def test_stored_edits_come_back_equal(random):
    _, edits = random_history(random)
    assert edits_from_json(json.loads(json.dumps(edits_to_json(edits)))) == tuple(edits)


@given(randoms)
def test_renaming_moves_nothing_in_the_tree_at_hand(random):
    tree, edits = random_history(random)
    before = apply_edits(tree, edits, OPTIONS)
    if topic := a_real_topic(random, before):
        after = apply_edits(tree, [*edits, Rename(topic, "Mine")], OPTIONS)
        assert [each.members for each in after.tree.walk()] == [each.members for each in before.tree.walk()]
        assert [ref.members for ref in after.refs.values() if ref.label == "Mine"] == [topic.members]


@given(randoms)
def test_a_renamed_topic_keeps_its_results_in_any_tree(random):
    first = apply_edits(random_tree(random), (), OPTIONS)
    topic = random.choice(list(first.refs.values()))
    later = apply_edits(random_tree(random), [Rename(topic, "Mine")], OPTIONS)
    expected = topic.members & set(later.keys)
    found = [ref.members & topic.known for ref in later.refs.values() if ref.label == "Mine"]
    assert found == ([expected] if expected else [])


@given(randoms)
def test_hiding_hides_the_same_results_in_any_tree(random):
    tree = random_tree(random)
    if topic := a_real_topic(random, apply_edits(tree, (), OPTIONS)):
        first, later = (apply_edits(each, [Hide(topic)], OPTIONS) for each in (tree, random_tree(random)))
        assert in_sight(later).isdisjoint(set(first.keys) - in_sight(first))
        assert (topic.known - topic.members) & set(later.keys) <= in_sight(later)


@given(randoms)
def test_names_given_to_separate_topics_all_survive(random):
    tree, edits = random_tree(random), []
    for path in apply_edits(tree, (), OPTIONS).refs:
        if not (topic := apply_edits(tree, edits, OPTIONS).ref(path)).leftover and random.random() < 0.6:
            edits.append(Rename(topic, f"Name {path}"))
    later = apply_edits(random_tree(random), edits, OPTIONS)
    labels = [topic.label for topic in later.tree.walk()]
    for edit in edits:
        assert labels.count(edit.label) == bool(edit.topic.members & set(later.keys))


@given(randoms)
def test_a_moved_result_is_in_its_target_alone(random):
    tree, edits = random_history(random)
    before = apply_edits(tree, edits, OPTIONS)
    if topic := a_real_topic(random, before):
        moved = before.keys_of([random.randrange(len(before.keys))])
        after = apply_edits(tree, [*edits, Move(moved, topic)], OPTIONS)
        holders = [ref for ref in after.refs.values() if moved <= ref.members]
        assert [ref.depth for ref in holders] == list(range(topic.depth + 1))
        assert holders[-1].members == topic.members | moved
