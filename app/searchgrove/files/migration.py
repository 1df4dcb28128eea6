"""Updating a saved search of version 1, whose keys could repeat and whose topics were made by replaying edits."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import blake2s
from typing import Any

from searchgrove.files.serialisation import check_topics
from searchgrove.identity import ID_KINDS, is_filler, key_index, paper_ids, result_key, result_keys
from searchgrove.metasearch.keys import RecordKeys
from searchgrove.metasearch.merging import read_evidence
from searchgrove.model import Result, ResultList, Source, SourceList, TopicTree
from searchgrove.net.addresses import address_key
from searchgrove.store.versions import from_json
from searchgrove.topics.edits.kept import shown_topics
from searchgrove.topics.edits.version_1 import FirstEdits


def from_version_1(stored: Mapping[str, Any], stored_found: Any, stored_edits: Any) -> dict[str, Any]:
    """The fields of a `SavedSearch` that differ from those `stored`. Raises ValueError for damaged edits."""
    tree: TopicTree = stored["tree"]
    seen, count, view = (*tree.results, *stored["hidden"]), len(tree.results), stored["view"]
    lists = stored["lists"] or (SourceList("", seen),)
    results, renamed = with_keys(seen, lists)
    tree = found = replace(tree, results=results[:count])
    if stored_found:
        found = from_json({"results": [], **from_json(stored_found, dict[str, Any])}, TopicTree)
        found = replace(found, results=with_keys(found.results, lists)[0] if found.results else tree.results)
        check_topics(found.topics, len(found.results))
    edits = FirstEdits(stored_edits, renamed, key_index(results))
    kept = edits.kept(tree, found, tuple(result_keys(results)))
    if view.get("outdated"):
        from searchgrove.topics.edits.editor import apply_edits

        kept = apply_edits(kept, edits.pending(kept), ResultList(tree.query, tree.results), stored["options"])
        tree = replace(tree, topics=shown_topics(kept, count).topics)
    place = {name: renamed[key] for name in ("current", "top") if (key := str(view.get(name))) in renamed}
    marks = {name: frozenset(renamed.get(key, key) for key in stored[name]) for name in ("stars", "new")}
    return {"tree": tree, "kept": kept, "hidden": results[count:], "view": view | place, **marks}


def with_keys(results: Sequence[Result], lists: Sequence[SourceList]) -> tuple[tuple[Result, ...], dict[str, str]]:
    """The stored results with their keys and copies, and the key that now stands for each of version 1."""
    evidence, sources = read_evidence(lists)
    keys = RecordKeys(evidence)
    records = [
        replace(each.record, key=key, sources=found)
        for each, key, found in zip(evidence, keys.own, sources, strict=True)
    ]
    unclaimed: defaultdict[Source, list[int]] = defaultdict(list)
    for index, record in enumerate(records):
        unclaimed[record.sources[0]].append(index)

    def claim(source: Source, result: Result) -> int:
        # Two files of one name have the same sources.
        waiting = unclaimed[source]
        alike = (place for place, index in enumerate(waiting) if records[index].title == result.title)
        return waiting.pop(next(alike, 0))

    groups = [[claim(source, result) for source in result.sources if unclaimed[source]] for result in results]
    keyed = tuple(
        replace(
            result,
            key=keys.own[group[0]] if group else f"{result_key(result)} @{place}",
            aliases=aliases,
            copies=tuple(records[index] for index in group) if len(group) > 1 else (),
        )
        for place, (result, group, aliases) in enumerate(zip(results, groups, keys.aliases(groups), strict=True))
    )
    renamed = {_first_key(record): record.key for record in reversed(records)}
    seen: Counter[str] = Counter()
    for result in keyed:
        old = _first_key(result)
        renamed[f"{seen[old]} {old}" if seen[old] else old] = result.key
        seen[old] += 1
    return keyed, renamed


def _first_key(result: Result) -> str:
    """A result's key in version 1."""
    address = address_key(result.url)
    address = "" if is_filler(result.url, address) else address
    ids = paper_ids(result, address)
    for kind in ID_KINDS:
        if kind in ids:
            return f"{kind}:{ids[kind]}"
    if address and not result.fields.get("authors"):
        return f"url:{address}"
    text = result.title if address else f"{result.title}\n{result.snippet}\n{result.fields.get('year', '')}"
    digest = blake2s(text.casefold().encode(errors="replace"), digest_size=8).hexdigest()
    return f"url:{address} {digest}" if address else f"text:{digest}"
