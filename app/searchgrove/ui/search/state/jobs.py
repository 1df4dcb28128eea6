"""What the worker process does for the window. Each job imports its machinery there, so the window never loads it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from searchgrove.fields import FIELDS
from searchgrove.model import Result, ResultList, SourceList, Topic, TopicTree
from searchgrove.options import Options
from searchgrove.options.methods import METHODS
from searchgrove.options.searching import LIST_OPTIONS
from searchgrove.options.topics import TopicOptions
from searchgrove.text.spelling import fold
from searchgrove.topics.edits.kinds import Edit
from searchgrove.topics.edits.replay import EditedTree, apply_edits
from searchgrove.translation import tr
from searchgrove.ui.runtime.packing import parcel
from searchgrove.ui.search.state.arrangement import Arrangement, TopicPath, walk

if TYPE_CHECKING:
    from searchgrove.files.saved_search import SavedSearch
    from searchgrove.topics.inspection import Stage

Job = Callable[..., Arrangement]
_ARRANGING_OPTIONS = (*(each.name for each in fields(TopicOptions)), *LIST_OPTIONS)
MOST_GROUPS = 200
_FILTERED_FIELDS = [name for name, each in FIELDS.items() if each.searchable]


@dataclass(frozen=True)
class Order:
    """Everything that a tree depends on."""

    query: str
    lists: tuple[SourceList, ...]
    options: Options
    edits: tuple[Edit, ...] = ()
    # Each engine's name with its title.
    titles: tuple[tuple[str, str], ...] = ()


def for_arranging(options: Options) -> Options:
    """Without what only concerns the engines, so that a change to that leaves the tree alone."""
    return Options(**{name: getattr(options, name) for name in _ARRANGING_OPTIONS})


def quickly(order: Order) -> Order:
    quick = METHODS[order.options.method].quick
    return replace(order, options=replace(order.options, method=quick)) if quick else order


def packed_lists(lists: tuple[SourceList, ...]) -> tuple[SourceList, ...]:
    return tuple(replace(each, results=parcel(each.results, len(each.results))) for each in lists)


def warm_up(language: str = "en") -> None:
    """Pay for the imports and word lists before the first real list arrives."""
    import_module("searchgrove.files.loading")
    texts = ("apa și lumina din lentile", "lumina și apa") if language == "ro" else ("the red fox", "red foxes of it")
    results = tuple(Result(text, f"https://example.org/{number}") for number, text in enumerate(texts * 4))
    arrange(Order("", (SourceList("", results),), Options()))
    find_spans([(texts[0], texts, language)])


def arrange(order: Order) -> Arrangement:
    from searchgrove.metasearch.merging import merge
    from searchgrove.topics.clustering import find_topics

    listing = merge(order.query, order.lists, order.options)
    return edit(find_topics(listing, order.options), listing.hidden, order)


def arrange_deeply(order: Order) -> Arrangement | str:
    """Without the model, what it lacks. Nothing is downloaded until the user agrees."""
    from searchgrove.topics.methods.sentence_model import model_state

    state = model_state(order.options)
    return arrange(order) if state == "ready" else state


def edit(found: TopicTree, filtered_out: tuple[Result, ...], order: Order) -> Arrangement:
    found = _packed(found)
    return _indexed(apply_edits(found, order.edits, quickly(order).options), found, filtered_out, order)


def restore(saved: "SavedSearch", order: Order) -> Arrangement:
    """The stored tree itself, even if today's code would make another of the same edits."""
    arrangement = edit(saved.found or saved.tree, saved.hidden, order)
    if arrangement.tree.topics == saved.tree.topics:
        return arrangement
    edited = replace(apply_edits(saved.tree, (), order.options), tree=saved.tree, hidden=arrangement.hidden_topics)
    return _indexed(edited, arrangement.found, saved.hidden, order)


def _indexed(edited: EditedTree, found: TopicTree, filtered_out: tuple[Result, ...], order: Order) -> Arrangement:
    from searchgrove.identity import result_key
    from searchgrove.topics.grouping import by_engine, by_site

    titles, results = dict(order.titles), (*edited.tree.results, *filtered_out)
    pack = partial(parcel, results=len(results))
    tree = _packed(edited.tree)
    keys = (*edited.keys, *map(result_key, filtered_out))
    homes: list[tuple[TopicPath, ...]] = [()] * len(results)
    for path, topic in walk(tree.topics):
        for member in topic.members:
            homes[member.result] += (path,)
    engines = [replace(each, label=titles.get(each.label, each.label)) for each in by_engine(tree).topics]
    return Arrangement(
        tree=tree,
        found=found,
        filtered_out=pack(filtered_out),
        keys=pack(keys),
        folded=pack(tuple(map(_searchable, results))),
        homes=tuple(homes),
        index_of={key: index for index, key in enumerate(keys)},
        groupings={"site": pack(_in_sight(by_site(tree).topics, homes)), "engine": pack(_in_sight(engines, homes))},
        shown=[index for index, paths in enumerate(homes) if paths],
        hidden=[index for index, paths in enumerate(homes) if not paths],
        source_titles=titles,
        refs=edited.refs,
        hidden_topics=edited.hidden,
        idle_edits=edited.idle,
    )


def _packed(tree: TopicTree) -> TopicTree:
    count = len(tree.results)
    return replace(tree, results=parcel(tree.results, count), topics=parcel(tree.topics, count))


def _in_sight(groups: Sequence[Topic], homes: Sequence[object]) -> tuple[Topic, ...]:
    """A hidden topic's results stay hidden under the other groupings."""
    thinned = (replace(group, members=tuple(each for each in group.members if homes[each.result])) for group in groups)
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
    """Deep falls back on auto without its model, or for a language that the model lacks."""
    return replace(options, method=tree.method) if METHODS[options.method].quick == tree.method else options


def describe_model() -> tuple[str, int]:
    from searchgrove.topics.methods.sentence_model import MODEL_MEGABYTES, MODEL_NAME

    return MODEL_NAME, MODEL_MEGABYTES


def download_model(progress: Callable[[int, int], None], cancelled: Callable[[], bool]) -> None:
    from searchgrove.topics.methods import sentence_model

    sentence_model.download_model(progress, cancelled)
