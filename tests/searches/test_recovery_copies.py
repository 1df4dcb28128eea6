from dataclasses import replace

from searchgrove import Options
from searchgrove.files.saved_search import SavedSearch, save_search
from searchgrove.searches.recovery_copies import change_line, open_copy
from searchgrove.store.atomic import append_durably
from searchgrove.topics.edits.kinds import Move, Rename
from support.trees import Edited, keys, tree_of


def test_changes_are_appended_and_one_that_was_cut_short_is_passed_over(tmp_path):
    edited, path = Edited(tree_of("abcdefghz", Cars="abcd", Cats="efgh")), tmp_path / "copy.grove"
    save_search(path, search := SavedSearch("jaguar", Options(), (), edited.tree, edited.kept, keys("a")))
    for edit, marks in (
        (Rename(1, "Mine"), {"stars": keys("bc"), "notes": dict.fromkeys(keys("de"), "One\ntwo")}),
        (Move(keys("z"), 2), {"options": Options(clusters=3), "notes": dict.fromkeys(keys("e"), "Three")}),
    ):
        after = replace(search, tree=edited.then(edit).tree, kept=edited.kept, **marks)
        append_durably(path, change_line(search, after)[:-20])
        assert open_copy(path) == search
        append_durably(path, change_line(search, after))
        assert open_copy(path) == after
        search = after
    assert change_line(search, replace(search, kept=edited.then(results="abc").kept, tree=edited.tree)) is None
