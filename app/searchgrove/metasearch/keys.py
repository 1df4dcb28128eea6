"""Giving each record a key of its own, and each result the further keys that it answers to."""

from collections import Counter
from collections.abc import Iterable, Sequence

from searchgrove.identity import distinct, record_keys
from searchgrove.metasearch.evidence import Evidence


class RecordKeys:
    """The keys of all the records of a search, in the order of its lists."""

    def __init__(self, records: Sequence[Evidence]) -> None:
        self._all = [record_keys(each.record, each.address, each.ids) for each in records]
        self.own = distinct(keys[0] for keys in self._all)

    def indices(self) -> dict[str, int]:
        """The record that each key names. One that has since grown fuller is still found by its former key."""
        former = {key: index for index in reversed(range(len(self._all))) for key in self._all[index]}
        return former | {key: index for index, key in enumerate(self.own)}

    def aliases(self, groups: Iterable[Sequence[int]]) -> list[tuple[str, ...]]:
        """For each group of copies, its keys other than the first copy's. A key that two groups share names neither."""
        own = set(self.own)
        listed = list(groups)
        further = [
            dict.fromkeys(key for index in group for key in self._all[index][1:] if key not in own) for group in listed
        ]
        uses = Counter(key for keys in further for key in keys)
        return [
            (*(self.own[index] for index in group[1:]), *(key for key in keys if uses[key] == 1))
            if keys or len(group) > 1
            else ()
            for group, keys in zip(listed, further, strict=True)
        ]
