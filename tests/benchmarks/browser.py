"""The embedded browser, timed and held to real pages: python tests/benchmarks/browser.py [loads] [replies] [previews]

The last two need ../shared/data. Its pages name outside hosts, so run this where only loopback can be reached.
"""

import json
import os
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] = '--host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"'

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from searchgrove.browser.fetcher import BrowserFetcher
from searchgrove.browser.saved_page import SavedPageView
from searchgrove.browser.startup import prepare, unavailable_reason
from searchgrove.engines.catalogue import built_in
from searchgrove.engines.exchange import Request
from searchgrove.ese.highlighting import ANCHOR, highlighted_markup
from searchgrove.ese.pages import read_page
from searchgrove.metasearch.checking import try_engine
from searchgrove.metasearch.fetching import PlainFetcher
from searchgrove.options import Options
from support.servers import Server, always, duckduckgo_page, made_up

DATA = Path(__file__).parents[3] / "shared" / "data"
IN_VIEW = """(box => box.width > 0 && box.bottom > 0 && box.top < innerHeight)
    (document.querySelector('[style*="#fff3bf"]')?.getBoundingClientRect() ?? {})"""


def wait(done):
    """The longest gap between two turns of the event loop, in ms."""
    loop, timer, times = QEventLoop(), QTimer(interval=2), [time.perf_counter()]
    timer.timeout.connect(lambda: (times.append(time.perf_counter()), done() and loop.quit()))
    timer.start()
    loop.exec()
    return 1000 * max(later - earlier for earlier, later in pairwise(times))


def timed(function, *arguments, **keywords):
    began = time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(function, *arguments, **keywords)
        stall = wait(future.done)
    return future.result(), 1000 * (time.perf_counter() - began), stall


def megabytes():
    status = Path("/proc/self/statm")
    return int(status.read_text().split()[1]) * 4 // 1024 if status.exists() else 0


def loads(fetcher):
    print(f"start-up trial: {timed(unavailable_reason)[1]:.0f} ms")
    with Server(always(duckduckgo_page(made_up(10)))) as server:
        runs = []
        for _ in range(101):
            runs.append((*timed(fetcher.fetch, Request("any", server.url), threading.Event())[1:], megabytes()))
    print("first load: {:.0f} ms, UI stall {:.0f} ms".format(*runs[0]))
    times, stalls, memory = zip(*runs[1:], strict=True)
    print(f"100 more: median {median(times):.0f} ms; UI stall median {median(stalls):.0f}, worst {max(stalls):.0f} ms")
    print(f"window process after 20, 60 and 100: {memory[19]}, {memory[59]} and {memory[99]} MB")


def replies(fetcher):
    manifest = json.loads((DATA / "replies" / "manifest.json").read_bytes())
    pages = [each for each in manifest if each["engine"] in built_in() and built_in()[each["engine"]].is_page]
    agreed = 0
    for entry in pages:
        with Server(always((DATA / "replies" / entry["file"]).read_bytes())) as server:
            trial = built_in()[entry["engine"]], "any", Options(engine_urls={entry["engine"]: server.url})
            states = [timed(try_engine, *trial, browser=browser)[0] for browser in (None, fetcher)]
        found = [(state.outcome, [(each.url, each.title, each.snippet) for each in state.results]) for state in states]
        agreed += found[0] == found[1]
        if found[0] != found[1]:
            print(" ", entry["file"], *(state.summary for state in states))
    print(f"saved engine pages read alike by the browser and by plain requests: {agreed} of {len(pages)}")


def previews(_):
    view = SavedPageView()
    view.resize(560, 480)
    view.show()
    seen, times = [], []
    for file in sorted((DATA / "ese" / "pages").rglob("*.html"))[::3]:
        page = read_page(str(file))
        if form := next((each for each in page.forms if each.verdicts["auto"].search), None):
            began, loaded, answers = time.perf_counter(), [], []
            view.show_markup(highlighted_markup(page, form.index), file.parent, ANCHOR)
            wait(lambda: view.page is not None)
            connection = view.page.loadFinished.connect(loaded.append)
            wait(loaded.__len__)
            view.page.disconnect(connection)
            view.page.runJavaScript(IN_VIEW, 1, answers.append)
            wait(answers.__len__)
            seen.append(answers[0] is True)
            times.append(1000 * (time.perf_counter() - began))
            if not seen[-1]:
                print(" ", file.name)
    print(f"every third shop page: form in view in {sum(seen)} of {len(seen)}, median {median(times):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ["SEARCHGROVE_HOME"] = scratch
        prepare()
        application = QApplication(["benchmark"])
        browser = BrowserFetcher(PlainFetcher())
        for part in sys.argv[1:] or ["loads", *(["replies", "previews"] if DATA.is_dir() else [])]:
            {"loads": loads, "replies": replies, "previews": previews}[part](browser)
        browser.close()
