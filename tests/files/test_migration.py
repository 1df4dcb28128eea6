import json

from searchgrove.files.exporting import with_marks
from searchgrove.files.saved_search import search_from_json
from searchgrove.metasearch.merging import merge
from searchgrove.searches.reclustering import clustered


def record(title, author, *positions):
    sources = [{"source": "a.ris", "position": position} for position in positions]
    return {"title": title, "rank": positions[0], "sources": sources, "fields": {"doi": "10.5555/s", "authors": author}}


def test_keys_of_version_1_land_on_the_results_that_had_them():
    # That version merged the first and the last for their DOI and author, and numbered the key of the second.
    records = [record("Terns", "Sava I", 1), record("Gulls", "Ene D", 2), record("Petrels", "Sava I", 3)]
    move = {"edit": "move", "results": 0, "topic": {"label": "To read"}}
    document = {
        "format": "searchgrove-search",
        "version": 1,
        "query": "",
        "options": {},
        "lists": [{"source": "a.ris", "results": [each | {"rank": 0} for each in records]}],
        "tree": {"query": "", "results": [record("Terns", "Sava I", 1, 3), records[1]], "topics": []},
        "edits": {"version": 1, "keys": ["1 doi:10.5555/s"], "sets": [[0]], "edits": [move]},
        "stars": ["1 doi:10.5555/s"],
        "new": ["doi:10.5555/s"],
        "hidden": [],
        "view": {"current": "1 doi:10.5555/s"},
    }
    search = search_from_json(json.loads(json.dumps(document)), "old.grove")
    assert [copy.title for copy in search.tree.results[0].copies] == ["Terns", "Petrels"]
    assert search.view["current"] == search.tree.results[1].key

    again = clustered(merge("", search.lists, search.options), search.lists, search.options, search)
    marked = with_marks(again.tree, again.stars, again.new)
    marks = {result.title: {"new", "starred"}.intersection(result.flags) for result in marked.results}
    assert marks == {"Terns": {"new"}, "Gulls": {"starred"}, "Petrels": set()}
    (moved,) = (topic for topic in again.tree.topics if topic.label == "To read")
    assert [member.result for member in moved.members] == [1]
