"""Loopback engines, each in a process of its own, away from the interpreter lock of what is timed."""

import subprocess
import sys
import time

from benchmarks.inputs import web_results
from support import servers


def serve(size, engine="mwmbl", delay=0, seed=0):
    """It answers at `.url` with all its results at once, prints the time of each reply, and ends with this process."""
    call = f"from benchmarks.stand_ins import answer; answer({size}, {engine!r}, {delay}, {seed})"
    server = subprocess.Popen([sys.executable, "-c", call], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    server.url = server.stdout.readline().strip()
    return server


def answer(size, engine, delay, seed):
    reply = servers._ENGINES[engine][0](web_results(size, f"{engine}{seed}"))

    def behave(visit):
        time.sleep(delay)
        visit.send(reply)
        print(time.time(), flush=True)

    with servers.Server(behave) as server:
        print(server.url, flush=True)
        sys.stdin.read()
