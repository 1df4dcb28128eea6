"""Fuzzes files, replies, addresses and engine definitions: `cd tests && python -m benchmarks.fuzz [--seed N]`.

A finding is anything but a result or a SearchgroveError, or an input that takes too long. Each case has a seed of its
own, so `--first CASE --cases 1` repeats it. Linux and macOS only.
"""

import argparse
import json
import os
import random
import resource
import signal
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

from searchgrove import Member, Options, Result, SearchgroveError, Topic, TopicTree, load
from searchgrove.addresses import is_web_address, unwrap
from searchgrove.engines.asking import ask, placeholder_values
from searchgrove.engines.catalogue import built_in
from searchgrove.engines.definition_files import definition_text, parse_definition
from searchgrove.engines.exchange import Reply
from searchgrove.engines.reading import read_reply
from searchgrove.engines.relatedness import flag_unrelated
from searchgrove.files import exporting
from searchgrove.files.saved import SavedSearch, search_bytes
from searchgrove.identity import result_key
from searchgrove.metasearch.merging import merge
from searchgrove.model import SourceList
from support import formats
from support.replies import LAYOUTS, URL, text_of

MOST_SECONDS, MOST_BYTES, STRETCHED_LENGTH = 3, 3 * 2**30, 200_000
NOISE = [*"\"'{}[]()<>&,;|\t\n\r \\@=#%$?/:.-*\0\x1b9aș", "<!--", "<![CDATA[", "<?", "{query}", "&#0;", "xn--", ""]
VALUES = [None, True, -1, 10**400, 1e999, "", "\x1b[2J\ud800\n", "=1", [], [None], [[1]], {}, {"a": {}}]
FILTERS = Options(hide_blogs=True, hide_adult=True, blocked_sites="a.example", raised_sites="b.example")
ADDRESSES = [
    "https://user@www.blog.example:8080/a%20b/?utm_source=x&b=2#!/route",
    "https://duckduckgo.com/l/?uddg=https%3A%2F%2Fa.example%2F",
    "https://r.search.yahoo.com/a/RU=https%3A%2F%2Fa.example/RK=2",
    "https://www.bing.com/ck/a?u=a1aHR0cHM6Ly9hLmV4YW1wbGUv",
    "doi.org/10.1000/a",
    "http://xn--bcher-kva.example/",
    "not available",
]
FILES = [*formats.FORMATS.values(), *formats.WITHOUT_ADDRESSES.values()]
FILES += [exporting.render(formats.awkward_tree(), name).decode() for name in ("json", "csv", "carrot2", "ris")]
FILES += [search_bytes(SavedSearch("q", Options(), (), formats.awkward_tree())).decode()]


class TooSlow(BaseException):
    """No Exception, so that the code under test cannot swallow it."""


def damaged(text, chance):
    if chance.random() < 0.4:
        with suppress(ValueError):
            return json.dumps(retyped(json.loads(text), chance))
    for _ in range(chance.randint(1, 3)):
        start = chance.randint(0, len(text))
        end = chance.choice([start, start + chance.randint(1, 12), start + chance.randint(1, 12), len(text)])
        text = text[:start] + chance.choice(NOISE) + text[end:]
    if chance.random() < 0.3:  # a piece repeated many times shows what grows faster than the input
        start = chance.randint(0, len(text))
        piece = text[start : start + chance.choice([1, 2, 5, chance.randint(6, 300)])] + chance.choice(["", *NOISE])
        text = text[:start] + piece * (STRETCHED_LENGTH // max(len(piece), 1)) + text[start:]
    return text


def retyped(value, chance):
    if not value or not isinstance(value, list | dict) or chance.random() < 0.1:
        return chance.choice(VALUES)
    place = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[place] = retyped(value[place], chance)
    return value


def open_and_export(text):
    path = Path(os.environ["SEARCHGROVE_HOME"], "list")
    path.write_bytes(text.encode(errors="replace"))
    results = load(path).results[:10]
    topic = Topic("All", "", tuple(Member(index, 1) for index in range(len(results))))
    for name in exporting.FORMATS:
        exporting.render(TopicTree("q", results, (topic,)), name)


def file(chance):
    open_and_export(damaged(chance.choice(FILES), chance))


def reply(chance):
    engine, layout, _ = chance.choice(LAYOUTS)
    text = damaged(text_of(layout), chance)
    results = flag_unrelated("big jaguar", read_reply(built_in()[engine], Reply(URL, text)).results)
    assert all(is_web_address(each.url) and "\x1b" not in each.title + each.snippet for each in results)
    open_and_export(text)


def address(chance):
    result = Result("Title", damaged(chance.choice(ADDRESSES), chance))
    assert result_key(result)
    assert unwrap(result.url) == result.url or is_web_address(unwrap(result.url))
    merge("q", [SourceList("one", (result, result))], FILTERS)


def definition(chance):
    engine, layout, _ = chance.choice(LAYOUTS)
    changed = parse_definition(damaged(definition_text(built_in()[engine]), chance))
    ask(changed, placeholder_values(changed, "a b", Options(language="ro", region="ro", time_range="day")))
    read_reply(changed, Reply(URL, text_of(layout)))


def finding(target, chance):
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
    try:
        with suppress(SearchgroveError):
            target(chance)
    except (Exception, TooSlow) as error:
        frames = traceback.extract_tb(error.__traceback__)
        ours = [frame for frame in frames if "searchgrove" in Path(frame.filename).parts] or frames
        return f"{type(error).__name__} at {Path(ours[-1].filename).name}:{ours[-1].lineno}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return None


def too_slow(*_):
    raise TooSlow


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("--seed", 1), ("--first", 0), ("--cases", 4000)):
        parser.add_argument(name, type=int, default=default)
    asked = parser.parse_args()
    with suppress(ValueError):  # macOS refuses this limit
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGPROF, too_slow)
    found = set()
    with tempfile.TemporaryDirectory() as os.environ["SEARCHGROVE_HOME"]:
        for case in range(asked.first, asked.first + asked.cases):
            target = (file, reply, address, definition)[case % 4]
            if (fault := finding(target, random.Random(f"{asked.seed} {case}"))) and fault not in found:
                found.add(fault)
                print(f"case {case} ({target.__name__}): {fault}", flush=True)
    print(f"{asked.cases} cases, {len(found)} findings, {time.process_time():.0f} s of CPU time")
    return bool(found)


if __name__ == "__main__":
    raise SystemExit(main())
