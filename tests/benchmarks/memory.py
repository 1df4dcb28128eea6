"""Megabytes in use, as Linux reports them."""

import resource
from pathlib import Path


def resident(process, kind="Rss:"):
    lines = Path(f"/proc/{process}/smaps_rollup").read_text().splitlines()
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith(kind)), 0)


def shared_out(process, kind="Pss:"):
    """Of a process and its children. Pss divides shared pages among those that share them."""
    children = [each for file in Path(f"/proc/{process}").glob("task/*/children") for each in file.read_text().split()]
    return resident(process, kind) + sum(shared_out(child, kind) for child in children)


def peak_of_commands():
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
