"""Times merging, the reply readers, the first tree and Stop: `cd tests && python -m benchmarks.engines`."""

import os
import random
import statistics
import tempfile
import threading
import time
from dataclasses import replace

from searchgrove.engines.catalogue import built_in
from searchgrove.engines.exchange import Reply
from searchgrove.engines.reading import read_reply
from searchgrove.metasearch.merging import merge
from searchgrove.metasearch.searching import Search
from searchgrove.model import Result, SourceList
from searchgrove.options import Options
from searchgrove.topics.clustering import find_topics
from support import servers


def cpu_ms(function, *arguments):
    times = []
    for _ in range(3):
        start = time.process_time()
        function(*arguments)
        times.append(time.process_time() - start)
    return min(times) * 1000


def lists_of(count, papers):
    """Four lists in which about a fifth of the results are duplicates."""
    numbers = random.Random(0).choices(range(2 * count), k=count)
    results = [
        Result(
            f"A study of the matter numbered {n}",
            f"https://www.site{n % 997}.example/articles/{n}/" + ("?id=3&utm_source=x" if n % 4 == 0 else ""),
            fields={"doi": f"10.1000/{n}", "year": "2020", "authors": "Pop, A."} if papers else {},
        )
        for n in numbers
    ]
    return [SourceList(str(part), tuple(results[part::4])) for part in range(4)]


def time_merging():
    for papers in (False, True):
        for count in (100, 10_000, 100_000):
            taken = cpu_ms(merge, "q", lists_of(count, papers), Options())
            print(f"merge {count:,} {'papers' if papers else 'pages'}: {taken:.1f} ms")


def time_reading():
    yahoo = built_in()["yahoo"]
    for count in (10, 100, 1000, 10_000):
        reply = Reply("https://search.yahoo.com/search", servers.yahoo_page(servers.made_up(count)))
        known, general = cpu_ms(read_reply, yahoo, reply), cpu_ms(read_reply, replace(yahoo, items=".gone"), reply)
        print(f"read a page of {count:,}: {known:.1f} ms by selectors, {general:.1f} ms by the general reader")


def time_first_tree():
    """From the first engine's reply to its tree, while another engine stalls. The first run loads the modules."""
    trees, stops = [], []
    answer = servers.after(0.3, servers.engine("mwmbl", servers.made_up(38)))
    with servers.Server(answer) as quick, servers.Server(servers.stall) as slow:
        options = Options(engines="yahoo,mwmbl", engine_urls={"yahoo": slow.url, "mwmbl": quick.url})
        for _ in range(8):
            came = threading.Event()
            search = Search("jaguar", options, on_update=lambda _, came=came: came.set())
            search.start(fresh=True)
            came.wait()
            find_topics(search.merged(), options)
            trees.append((time.monotonic() - quick.visits[-1].time - 0.3) * 1000)
            start = time.monotonic()
            search.stop()
            search.wait()
            stops.append((time.monotonic() - start) * 1000)
    print(f"first tree: {statistics.median(trees[1:]):.0f} ms ({trees[0]:.0f} ms with nothing loaded)")
    print(f"stop: {max(stops):.2f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["SEARCHGROVE_HOME"]:
        time_merging()
        time_reading()
        time_first_tree()
