"""Filing added results, on the sample's real clustering."""

from dataclasses import replace

import pytest

import searchgrove
from searchgrove import Options
from searchgrove.topics.edits.arranging import arrange
from searchgrove.topics.edits.kinds import Move
from searchgrove_resources.samples import SAMPLES

LISTING = searchgrove.load(SAMPLES[0].path)


def about(word):
    return {each.key for each in LISTING.results if word in f"{each.title} {each.snippet}".lower()}


def kept_without(keys, *edits):
    earlier = replace(LISTING, results=tuple(each for each in LISTING.results if each.key not in keys))
    return arrange(earlier, Options(), arrange(earlier, Options())[1], edits)[1]


def filed(kept):
    after = arrange(LISTING, Options(), kept)[1]
    return {topic: {after.keys[index] for index in topic_members} for topic, topic_members in members_by_id(after)}


def members_by_id(kept):
    return [(topic.id, topic.members.results) for topic in kept.topics]


@pytest.mark.parametrize("word", ["atari", "guitar"])
def test_a_subject_that_the_tree_lacks_forms_one_new_topic(word):
    kept = kept_without(about(word))
    (new,) = (keys for topic, keys in filed(kept).items() if topic >= kept.next_id)
    assert len(new) >= 0.8 * len(about(word))


def test_a_small_topic_of_the_users_takes_its_subject_and_no_second_appears():
    mine = frozenset(sorted(about("atari"))[:2])
    kept = kept_without(about("atari") - mine, Move(mine, "Mine"))
    topics = filed(kept)
    assert max(topics) == kept.next_id - 1 and topics[max(topics)] == about("atari")


def test_a_topic_of_unrelated_results_takes_none():
    mine = frozenset(min(about(word)) for word in ("atari", "guitar", "rainforest", "jacksonville", "saloon"))
    kept = kept_without({each.key for each in LISTING.results[::3]} - mine, Move(mine, "To read"))
    assert filed(kept)[kept.next_id - 1] == mine
