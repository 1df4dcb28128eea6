"""Times steering, grouping and stemming, in CPU time: `python tests/benchmarks/steering.py`."""

import json
import random
import time
from dataclasses import replace

import searchgrove
from searchgrove.topics.grouping import by_engine, by_site
from searchgrove.topics.steering import steer
from searchgrove.topics.steering_edits import Hide, Merge, Move, Regroup, Rename, Split, edits_to_json
from searchgrove_resources.samples import SAMPLES
from searchgrove_stemmers import for_language, snowball

OPTIONS = searchgrove.Options()


def report(name, function, *arguments, runs=3):
    times = []
    for _ in range(runs):
        start = time.process_time()
        function(*arguments)
        times.append(time.process_time() - start)
    print(f"  {name:44}{min(times) * 1000:8.1f} ms")


def listing_of(count):
    """The English sample's results, over and over, each time with other words and at another address."""
    sample, chance = searchgrove.load(SAMPLES[0].path), random.Random(0)
    results = (
        replace(each, url=f"{each.url}/{n}", snippet=" ".join(chance.choices(each.snippet.split(), k=20)))
        for n, each in enumerate(chance.choices(sample.results, k=count))
    )
    return replace(sample, results=tuple(results))


def twenty_edits(tree):
    edits, chance = [], random.Random(0)
    for step in range(20):
        steered = steer(tree, edits, OPTIONS)
        first, second = chance.sample([ref for ref in steered.refs.values() if not ref.leftover], 2)
        rare = {3: Merge((first, second)), 7: Hide(first), 11: Split(first), 15: Regroup()}
        common = Rename(first, f"Name {step}") if step % 2 else Move(steered.keys_of([step]), first)
        edits.append(rare.get(step, common))
    return edits


def time_steering(count):
    listing = listing_of(count)
    tree, other = searchgrove.cluster(listing, clusters=8), searchgrove.cluster(listing, clusters=3)
    largest = steer(tree, (), OPTIONS).ref([0])
    print(f"{count:,} results")
    report("no edits", steer, tree, (), OPTIONS)
    report("one rename", steer, tree, [Rename(largest, "Name")], OPTIONS)
    report("split of the largest topic", steer, tree, [Split(largest)], OPTIONS, runs=1)
    edits = twenty_edits(tree)
    report("20 edits", steer, tree, edits, OPTIONS)
    report("20 edits on another clustering", steer, other, edits, OPTIONS, runs=1)
    report(f"storing them ({len(json.dumps(edits_to_json(edits))) // 1000} kB)", edits_to_json, edits)
    report("grouping by site", by_site, tree)
    report("grouping by engine", by_engine, tree)


def time_stemming():
    words = [word for result in searchgrove.load(SAMPLES[1].path).results for word in result.snippet.split()]
    print("10,000 Romanian words")
    for name, stemmer in (("our stemmer", for_language("ro")), ("Snowball", snowball("ro"))):
        report(name, stemmer.stem_words, random.Random(0).choices(words, k=10_000))


if __name__ == "__main__":
    for size in (200, 1_000, 10_000):
        time_steering(size)
    time_stemming()
