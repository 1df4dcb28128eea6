"""Fetching the model, from a hub on loopback. The hub's client reads its address once, so each test is a process."""

import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from searchgrove import Options
from searchgrove.topics.methods.sentence_model import model_state

pytest.importorskip("huggingface_hub")
SIZE = 300_000
DOWNLOAD = """
import sys
from searchgrove.topics.methods.sentence_model import ModelError, download_model
counts = [0]
def progress(done, total):
    counts.append(done)
    print(done, total)
try:
    download_model(progress, lambda: "cancel" in sys.argv and counts[-1] > 400_000)
except ModelError as error:
    sys.exit(str(error))
"""


class Hub(BaseHTTPRequestHandler):
    """Answers as the hub does for files in Xet: with Xet's headers, and a redirect for plain HTTP."""

    def do_HEAD(self):
        if self.path.startswith("/bridge"):
            status, headers = 200, {"Content-Length": SIZE}
        else:
            status, headers = 302, {"Content-Length": 0, "X-Linked-Size": SIZE, "X-Linked-Etag": '"1"'}
            origin = f"http://127.0.0.1:{self.server.server_port}"
            headers |= {"Location": f"{origin}/bridge{self.path}", "X-Repo-Commit": "a" * 40}
            headers |= {"X-Xet-Hash": "b" * 64, "X-Xet-Refresh-Route": f"{origin}/xet"}
        self.send_response(404 if self.server.fault == "absent" else status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        if self.path.startswith("/bridge"):
            self.wfile.write(b"x" * (SIZE // 2 if self.server.fault == "cut" and "onnx" in self.path else SIZE))


def download(tmp_path, *arguments, fault=""):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.fault = fault
        Thread(target=hub.serve_forever, daemon=True).start()
        environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        environment |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(tmp_path)}
        done = subprocess.run(
            [sys.executable, "-c", DOWNLOAD, *arguments], env=environment, capture_output=True, text=True
        )
        hub.shutdown()
    return done


def test_the_model_is_fetched_with_one_progress(tmp_path):
    assert model_state(Options()) == "not downloaded"
    done = download(tmp_path)
    counts, totals = zip(*(map(int, line.split()) for line in done.stdout.splitlines()), strict=True)
    assert set(totals) == {2 * SIZE} == {counts[-1]}
    assert len(counts) > 5
    assert list(counts) == sorted(set(counts))
    assert done.stderr == ""
    assert model_state(Options()) == "ready"


def test_a_cancelled_download_stops_at_once_and_leaves_nothing(tmp_path, scratch_home):
    done = download(tmp_path, "cancel")
    assert "was cancelled" in done.stderr
    assert 400_000 < int(done.stdout.split()[-2]) < 500_000
    assert list(scratch_home.iterdir()) == []


def test_a_download_that_is_cut_short_leaves_nothing(tmp_path, scratch_home):
    assert "could not be downloaded" in download(tmp_path, fault="cut").stderr
    assert list(scratch_home.iterdir()) == []


def test_a_failed_download_is_named(tmp_path):
    message = download(tmp_path, fault="absent").stderr
    assert "could not be downloaded" in message
    assert "404" in message
