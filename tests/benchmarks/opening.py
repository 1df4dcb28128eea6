"""The case of opening files, which readers, reply parsers and merging share."""

import searchgrove
from benchmarks.harness import Case, user


def open_in_window(size, *paths):
    user().open(*paths)
    assert len(user().search.shown.results) == size, (paths, user().search.failure)


def opening(feature, size, unit, files, outer_size=0):
    """`files(size, seed)` gives paths that hold that many different results."""

    def load(size, *paths):
        assert len(searchgrove.load(*paths).results) == size, paths

    def by(action):
        def prepare(size, seed):
            paths = files(size, seed)
            return lambda: action(size, *paths)

        return prepare

    return Case(feature, size, unit, by(load), lambda *run: ["cluster", *files(*run)], by(open_in_window), outer_size)
