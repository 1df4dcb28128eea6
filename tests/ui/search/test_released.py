"""The window shows what an earlier release saved as it was left."""

from released.test_stored_data import BLOCKED, FIRST, NEW, STARRED, TOPICS


def test_a_released_search_opens_with_its_edits_stars_and_blocked_site(user):
    user.open(FIRST / "jaguar.grove")

    assert user.labels() == [label for label, _ in TOPICS]
    assert len(user.titles()) == TOPICS[1][1], "the topic that was being read is chosen"
    for subset, titles in (("starred", STARRED), ("new", NEW)):
        user.choose(subset)
        assert set(user.titles()) == titles
    user.choose("hidden")
    assert {*BLOCKED, "Prey of the jaguar in wetland habitat"} <= set(user.titles())
    assert [text.startswith("Pisici sălbatice") for text in user.submenu("unhide")] == [True]
