"""What the worker process does for the window. Each job imports its machinery there, so the window never loads it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from searchgrove.fields import FIELDS
from searchgrove.model import MergeDecision, Result, ResultList, SourceList, Topic, TopicTree
from searchgrove.options import Options
from searchgrove.options.methods import METHODS
from searchgrove.options.searching import LIST_OPTIONS
from searchgrove.options.topics import TopicOptions
from searchgrove.text.spelling import fold
from searchgrove.topics.edits.kinds import Edit
from searchgrove.topics.edits.replay import EditedTree, apply_edits
from searchgrove.translation import tr
from searchgrove.ui.runtime.packing import pickled
from searchgrove.ui.search.state.indexed_tree import IndexedTree, TopicPath, walk

if TYPE_CHECKING:
    from searchgrove.files.saved_search import SavedSearch
    from searchgrove.topics.inspection import Stage

Job = Callable[..., IndexedTree]
_CLUSTERING_OPTIONS = (*(each.name for each in fields(TopicOptions)), *LIST_OPTIONS)
MOST_GROUPS = 200
_FILTERED_FIELDS = [name for name, each in FIELDS.items() if each.searchable]


@dataclass(frozen=True)
class ClusterRequest:
    """Everything that a tree depends on."""

    query: str
    lists: tuple[SourceList, ...]
    options: Options
    edits: tuple[Edit, ...] = ()
    # Each engine's name with its title.
    titles: tuple[tuple[str, str], ...] = ()
    decisions: tuple[MergeDecision, ...] = ()


def clustering_options(options: Options) -> Options:
    """The options without what only concerns the engines, so that a change to that leaves the tree alone."""
    return Options(**{name: getattr(options, name) for name in _CLUSTERING_OPTIONS})


def with_quick_method(request: ClusterRequest) -> ClusterRequest:
    quick = METHODS[request.options.method].quick
    return replace(request, options=replace(request.options, method=quick)) if quick else request


def packed_lists(lists: tuple[SourceList, ...]) -> tuple[SourceList, ...]:
    return tuple(replace(each, results=pickled(each.results, len(each.results))) for each in lists)


def warm_up(language: str = "en") -> None:
    """Pay for the imports and word lists before the first real list arrives."""
    import_module("searchgrove.files.loading")
    texts = ("apa și lumina din lentile", "lumina și apa") if language == "ro" else ("the red fox", "red foxes of it")
    results = tuple(Result(text, f"https://example.org/{number}") for number, text in enumerate(texts * 4))
    cluster(ClusterRequest("", (SourceList("", results),), Options()))
    find_spans([(texts[0], texts, language)])


def cluster(request: ClusterRequest) -> IndexedTree:
    from searchgrove.metasearch.merging import merge
    from searchgrove.topics.clustering import find_topics

    merged = merge(request.query, request.lists, request.options, request.decisions)
    return edit(find_topics(merged, request.options), merged.hidden, request)


def cluster_deeply(request: ClusterRequest) -> IndexedTree | str:
    """Cluster with the sentence model, or say why it is missing. Nothing is downloaded until the user agrees."""
    from searchgrove.topics.methods.sentence_model import model_state

    state = model_state(request.options)
    return cluster(request) if state == "ready" else state


def edit(found: TopicTree, filtered_out: tuple[Result, ...], request: ClusterRequest) -> IndexedTree:
    found = _packed(found)
    return _indexed(apply_edits(found, request.edits, with_quick_method(request).options), found, filtered_out, request)


def restore(saved: "SavedSearch", request: ClusterRequest) -> IndexedTree:
    """Index the stored tree itself, even if today's code would make another of the same edits."""
    indexed = edit(saved.found or saved.tree, saved.hidden, request)
    if indexed.tree.topics == saved.tree.topics:
        return indexed
    edited = replace(apply_edits(saved.tree, (), request.options), tree=saved.tree, hidden=indexed.hidden_topics)
    return _indexed(edited, indexed.found, saved.hidden, request)


def _indexed(
    edited: EditedTree, found: TopicTree, filtered_out: tuple[Result, ...], request: ClusterRequest
) -> IndexedTree:
    from searchgrove.identity import key_index, possible_pairs, result_keys
    from searchgrove.topics.grouping import by_engine, by_site

    titles, results = dict(request.titles), (*edited.tree.results, *filtered_out)
    pack = partial(pickled, results=len(results))
    tree = _packed(edited.tree)
    keys = tuple(result_keys(results)) if filtered_out else edited.keys
    index_of = key_index(results, keys)
    assignments: list[tuple[TopicPath, ...]] = [()] * len(results)
    for path, topic in walk(tree.topics):
        for member in topic.members:
            assignments[member.result] += (path,)
    engines = [replace(each, label=titles.get(each.label, each.label)) for each in by_engine(tree).topics]
    return IndexedTree(
        tree=tree,
        found=found,
        filtered_out=pack(filtered_out),
        keys=pack(keys),
        folded=pack(tuple(map(_searchable, results))),
        assignments=tuple(assignments),
        index_of=index_of,
        groupings={
            "site": pack(_visible_groups(by_site(tree).topics, assignments)),
            "engine": pack(_visible_groups(engines, assignments)),
        },
        shown=[index for index, paths in enumerate(assignments) if paths],
        hidden=[index for index, paths in enumerate(assignments) if not paths],
        source_titles=titles,
        refs=edited.refs,
        hidden_topics=edited.hidden,
        idle_edits=edited.idle,
        merged=[index for index, result in enumerate(results) if result.copies],
        possible_pairs=possible_pairs(results, index_of),
    )


def _packed(tree: TopicTree) -> TopicTree:
    count = len(tree.results)
    return replace(tree, results=pickled(tree.results, count), topics=pickled(tree.topics, count))


def _visible_groups(groups: Sequence[Topic], assignments: Sequence[object]) -> tuple[Topic, ...]:
    """The groups without the results of hidden topics, and with the smallest joined if there are too many."""
    thinned = (
        replace(group, members=tuple(each for each in group.members if assignments[each.result])) for group in groups
    )
    kept = [group for group in thinned if group.members]
    if len(kept) > MOST_GROUPS:
        rest = {member.result: member for group in kept[MOST_GROUPS - 1 :] for member in group.members}
        members = tuple(rest[result] for result in sorted(rest))
        kept[MOST_GROUPS - 1 :] = [Topic(tr("All the rest"), "", members, other=True)]
    return tuple(kept)


def _searchable(result: Result) -> str:
    extras = (result.fields.get(name, "") for name in _FILTERED_FIELDS) if result.fields else ()
    return fold(" ".join((result.title, result.url, result.snippet, *extras)))


def find_spans(questions: Sequence[tuple[str, tuple[str, ...], str]]) -> list[list[tuple[int, int]]]:
    from searchgrove.text.highlighting import matching_spans

    return [matching_spans(*question) for question in questions]


def explain(tree: TopicTree, topics: Sequence[Topic], result: int, options: Options) -> list[str]:
    from searchgrove.topics.reasons import why

    return [why(tree.query, tree.results, topic, result, options) for topic in topics]


def inspect(tree: TopicTree, options: Options) -> "list[Stage]":
    from searchgrove.topics.inspection import inspect_stages

    return inspect_stages(ResultList(tree.query, tree.results), _as_used(options, tree))


def _as_used(options: Options, tree: TopicTree) -> Options:
    """The options with the method that made the tree: deep falls back on auto without a model for the language."""
    return replace(options, method=tree.method) if METHODS[options.method].quick == tree.method else options


def describe_model() -> tuple[str, int]:
    from searchgrove.topics.methods.sentence_model import MODEL_MEGABYTES, MODEL_NAME

    return MODEL_NAME, MODEL_MEGABYTES


def download_model(progress: Callable[[int, int], None], cancelled: Callable[[], bool]) -> None:
    from searchgrove.topics.methods import sentence_model

    sentence_model.download_model(progress, cancelled)


@dataclass(frozen=True)
class OpenedFiles:
    query: str
    name: str
    lists: tuple[SourceList, ...]
    notes: tuple[str, ...] = ()
    decisions: tuple[MergeDecision, ...] = ()
    # The rest is for a saved search.
    options: Options | None = None
    indexed: IndexedTree | None = None
    edits: tuple[Edit, ...] = ()
    stars: frozenset[str] = frozenset()
    new: frozenset[str] = frozenset()
    view: Mapping[str, Any] = field(default_factory=dict)


def open_files(paths: Sequence[str], options: Options, mapped: Mapping[str, Options]) -> OpenedFiles | str:
    """Read files, with the columns chosen in `mapped`. A path in return is a file that needs such a choice."""
    from searchgrove.files.columns import AmbiguousColumns
    from searchgrove.files.loading import combine, decisions_in, read_file, read_files
    from searchgrove.files.saved_search import with_own_setup

    try:
        files = [] if mapped else read_files(paths, options)
    except AmbiguousColumns:
        files = []
    for path in paths[len(files) :]:
        try:
            files.append(read_file(path, mapped.get(path, options)))
        except AmbiguousColumns:
            if path in mapped:
                raise
            return path
    name = ", ".join(file.name for file in files)
    lists = packed_lists(tuple(each for file in files for each in file.lists))
    saved = files[0].saved if len(files) == 1 else None
    if saved is None:
        merged = combine(files, options)
        return OpenedFiles(merged.query, name, lists, merged.notes, decisions_in(files))
    stored = saved.view.get("titles")
    titles = tuple((key, str(title)) for key, title in stored.items()) if isinstance(stored, dict) else ()
    request = ClusterRequest(
        saved.query, lists, clustering_options(saved.options), tuple(saved.edits), titles, saved.decisions
    )
    indexed = restore(saved, request)
    options = with_own_setup(saved.options, options)
    stars, new = frozenset(saved.stars), frozenset(saved.new)
    return OpenedFiles(
        saved.query, name, lists, (), saved.decisions, options, indexed, request.edits, stars, new, saved.view
    )


def write_search(path: Path, parts: Mapping[str, Any], private: bool) -> None:
    from searchgrove.files.saved_search import SavedSearch, save_search

    save_search(path, SavedSearch(**parts), private=private)


def read_search(path: Path) -> object:
    from searchgrove.files.saved_search import open_search

    return open_search(path)
