"""Which tree is on show and where the user is in it. A tree that nobody asked for moves nothing that is being read."""

import time
from dataclasses import replace
from typing import Any

from searchgrove.topics.edits.kept import LEFTOVERS
from searchgrove.ui.search.state.indexed_tree import EMPTY_TREE, IndexedTree, TopicPath
from searchgrove.ui.search.state.jobs import ClusterRequest
from searchgrove.ui.search.state.search_state import SearchState
from searchgrove.ui.search.state.selection import Selection, follow, keep_order, rows

# A list that has been on show this long is being read, even if the user has touched nothing.
READ_AFTER_SECONDS = 3.0


class Reading:
    def __init__(self, search: SearchState) -> None:
        self._search = search
        self.shown = EMPTY_TREE
        # What `shown` was made from.
        self.made_from: ClusterRequest | None = None
        self.selection = Selection()
        # The user has asked for more results, and has not gone elsewhere since.
        self.awaits_more = False
        self._shown_since, self._rows_seen = 0.0, 0
        # The keys in the order on show, while that is not rank order.
        self._listed: list[str] | None = None

    @property
    def waiting(self) -> IndexedTree | None:
        """A newer tree, held back because it would move what the user is reading."""
        newest = self._search.updater.newest
        return None if newest is self.shown else newest

    @property
    def out_of_order(self) -> bool:
        """Whether late results were listed last, to leave the others where they were."""
        return self._listed is not None and (listed := self.rows()) != sorted(listed)

    def rows(self) -> list[int]:
        listed = rows(self.shown, self.selection, self._search.state.stars, self._search.new_in(self.shown))
        return listed if self._listed is None else keep_order(self._listed, self.shown, listed)

    def select(self, **changes: Any) -> None:
        """Go to another topic, subset, grouping or filter."""
        before = self.selection
        self.selection = replace(before, **changes)
        if self.selection == before:
            return
        self.selection, self._listed, self.awaits_more = replace(self.selection, top=""), None, False
        if self.waiting and not self._holds_back(self.waiting):
            self._show_newest()
        self._search.changed.emit()

    def select_group(self, grouping: str, label: str) -> None:
        places = [(index,) for index, group in enumerate(self.shown.groups(grouping)) if group.label == label]
        self.select(grouping=grouping, subset="all", paths=tuple(places), current="")

    def note_place(self, current: str, top: str, rows_seen: int) -> None:
        self.selection, self._rows_seen = replace(self.selection, current=current, top=top), rows_seen

    def step_past(self, keys: frozenset[str]) -> None:
        """Go on to the next result that is not among these, which are about to leave the list."""
        listed = [self.shown.keys[index] for index in self.rows()]
        at = listed.index(self.selection.current) if self.selection.current in listed else 0
        following = next((key for key in (*listed[at:], *reversed(listed[:at])) if key not in keys), "")
        top = following if self.selection.top in keys else self.selection.top
        self.selection = replace(self.selection, current=following, top=top)

    def catch_up(self) -> None:
        """Show the newest tree, in rank order."""
        self._show_newest()
        self._search.changed.emit()

    def receive(self, indexed: IndexedTree, prompted: bool) -> None:
        """Show the newest tree, or hold it back. It is `prompted` if the user's own action led to it."""
        if self.shown is EMPTY_TREE:
            self._shown_since = time.monotonic()
        selection = self.selection
        # Someone who asked for more, and has not begun to read, wants to see the list grow.
        if prompted or (self.awaits_more and not (selection.current or selection.top)):
            self._show_newest()
        elif not self._holds_back(indexed):
            being_read = selection.engaged or time.monotonic() - self._shown_since > READ_AFTER_SECONDS
            listed = [self.shown.keys[index] for index in self.rows()] if being_read else []
            self._show_newest()
            # Rank order can stay where it changes nothing down to the last row in sight.
            seen = listed[: self._rows_seen]
            if seen and seen != [indexed.keys[index] for index in self.rows()[: len(seen)]]:
                self._listed = listed
        if not self._search.searching and self._search.updater.made_from == self._search.request():
            self.awaits_more = False

    def topic_id(self, indexed: IndexedTree, path: TopicPath) -> int:
        """The id that a topic of an earlier tree has now, for a menu or dialog that was open while the tree changed."""
        if self.made_from and self.made_from.kept:
            return indexed.ids[path]
        paths = follow(Selection(paths=(path,)), indexed, self.shown).paths
        return self.shown.ids[paths[0]] if paths else LEFTOVERS

    def place_in_newest(self) -> Selection:
        updater = self._search.updater
        same_ids = bool(updater.made_from and updater.made_from.kept)
        return follow(self.selection, self.shown, updater.newest, same_ids=same_ids)

    def _holds_back(self, indexed: IndexedTree) -> bool:
        if self.selection.paths and self.selection.grouping == "topic":
            return True
        # Other topics for the same results would change the details of the one that is being read.
        return self.selection.engaged and indexed.tree.method != self.shown.tree.method and self.shown is not EMPTY_TREE

    def _show_newest(self) -> None:
        updater = self._search.updater
        self.selection, self._listed = self.place_in_newest(), None
        self.shown, self.made_from = updater.newest, updater.made_from
