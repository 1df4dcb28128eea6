"""The methods, steering, grouping and stemming."""

import os
import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from statistics import median

import searchgrove
from benchmarks.harness import Case, Target, scratch, seconds, user
from benchmarks.inputs import WORDS, list_file, result_list
from benchmarks.opening import open_in_window
from searchgrove.files.saved_search import SavedSearch, save_search
from searchgrove.model import SourceList
from searchgrove.topics.edits.kinds import Hide, Merge, Move, Regroup, Rename, Split
from searchgrove.topics.edits.replay import apply_edits
from searchgrove.topics.grouping import by_engine, by_site
from searchgrove_stemmers import for_language

OPTIONS = searchgrove.Options()


def method_case(size, **options):
    def window(size, seed):
        user().workspace.defaults = replace(OPTIONS, **options)
        path = list_file(size, seed)

        def cluster():
            open_in_window(size, path)
            assert user().search.shown.tree.method == options["method"]

        return cluster

    def library(*run):
        return partial(searchgrove.cluster, result_list(*run), **options)

    def command(*run):
        return ["cluster", list_file(*run), *(f"--{name.replace('_', '-')}={each}" for name, each in options.items())]

    return Case(f"Cluster by {options['method']}", size, "results", library, command, window)


def methods():
    yield from (method_case(1000, method=method) for method in ("auto", "classic"))
    if folder := os.environ.get("SEARCHGROVE_TEST_MODEL"):
        yield method_case(30, method="deep", model_folder=folder)


def floors():
    """A floor is the time that plain Python needs to split the same text into words and count them."""

    def count_words(texts, word=re.compile(r"\w+")):
        for text in texts:
            Counter(word.findall(text.lower()))

    def measured(listing):
        texts = [f"{each.title} {each.snippet}" for each in listing.results]
        return seconds(searchgrove.cluster, listing), min(seconds(count_words, texts) for _ in range(3))

    searchgrove.cluster(result_list(100, -1))
    for size, runs, most in ((100, 21, 12), (1000, 5, 6), (10_000, 1, 3.6)):
        times = [measured(result_list(size, seed)) for seed in range(runs)]
        name = f"auto on {size:,} results ({1000 * median(taken for taken, _ in times):.0f} ms)"
        yield Target(name, median(taken / floor for taken, floor in times), "× counting their words", most)


@cache
def tree_of(size, seed):
    return searchgrove.cluster(result_list(size, seed))


def twenty_edits(tree):
    edits, chance = [], random.Random(0)
    for step in range(20):
        steered = apply_edits(tree, edits, OPTIONS)
        first, second = chance.sample([ref for ref in steered.refs.values() if not ref.leftover], 2)
        rare = {3: Merge((first, second)), 7: Hide(first), 11: Split(first), 15: Regroup()}
        common = Rename(first, f"Name {step}") if step % 2 else Move(steered.keys_of([step]), first)
        edits.append(rare.get(step, common))
    return tuple(edits)


def steering():
    def editing(feature, edit):
        def made(tree):
            return edit(apply_edits(tree, (), OPTIONS).ref([0]))

        def window(size, seed):
            open_in_window(size, list_file(size, seed))
            return partial(user().search.edit, feature, made(user().search.shown.found))

        return Case(
            feature,
            200,
            "results",
            lambda *run: partial(apply_edits, tree_of(*run), [made(tree_of(*run))], OPTIONS),
            None,
            window,
        )

    def grouping(feature, group):
        def window(size, seed):
            open_in_window(size, list_file(size, seed))
            return partial(user().run, group.__name__)

        return Case(feature, 200, "results", lambda *run: partial(group, tree_of(*run)), None, window)

    @cache
    def edited(size, seed):
        tree = tree_of(size, seed)
        edits, lists = twenty_edits(tree), (SourceList("list", tree.results),)
        search = SavedSearch(tree.query, OPTIONS, lists, apply_edits(tree, edits, OPTIONS).tree, tree, edits)
        save_search(path := scratch(f"edited-{size}-{seed}.grove"), search)
        return path, edits

    def replay(*run):
        listing, edits = result_list(*run), edited(*run)[1]
        return lambda: apply_edits(searchgrove.cluster(listing, clusters=5), edits, OPTIONS)

    def replay_in_window(*run):
        user().open(edited(*run)[0])
        return partial(user().search.set_options, "Topics", clusters=5)

    yield editing("Rename a topic", lambda topic: Rename(topic, "Name"))
    yield editing("Hide a topic", Hide)
    yield editing("Split a topic", Split)
    yield Case(
        "Recluster, keeping 20 edits",
        200,
        "results",
        replay,
        lambda *run: ["cluster", edited(*run)[0], "--clusters", 5],
        replay_in_window,
    )
    yield grouping("Group by site", by_site)
    yield grouping("Group by engine", by_engine)


def stemming():
    def library(size, seed):
        chance, endings = random.Random(seed), ["", "ul", "ului", "ilor", "ează", "ări", "ește", "itate"]
        return partial(
            for_language("ro").stem_words, [chance.choice(WORDS) + chance.choice(endings) for _ in range(size)]
        )

    yield Case("Stem Romanian", 1000, "words", library)


PARTS = (methods, floors, steering, stemming)
