"""Writing only a part of a search."""

import json
from dataclasses import replace

import pytest

from searchgrove.cli.main import main
from searchgrove.files.saved_search import open_search, save_search


@pytest.fixture
def saved(tmp_path):
    rows = "".join(f"Paper {n},{('otter river', 'heron marsh')[n % 2]},{2000 + n}\n" for n in range(12))
    (table := tmp_path / "papers.csv").write_text("title,abstract,year\n" + rows)
    main(["cluster", str(table), "-o", str(path := tmp_path / "survey.grove")])
    search = open_search(path)
    keys = [result.key for result in search.tree.results]
    save_search(path, replace(search, stars=frozenset(keys[:3]), new=frozenset(keys[2:5]), notes={keys[7]: "Seminar"}))
    return str(path)


@pytest.mark.parametrize(
    ("flags", "wanted"),
    [
        (["--starred"], [0, 1, 2]),
        (["--new", "--starred"], [2]),
        (["--new", "--filter=-otter"], [3]),
        (["--filter", "seminar OR year:2010-2011"], [7, 10, 11]),
        (["--filter", "badger"], []),
    ],
)
def test_flags_choose_the_results(saved, capsys, flags, wanted):
    assert main(["cluster", saved, "--format", "json", *flags]) == 0
    assert [each["title"] for each in json.loads(capsys.readouterr().out)["results"]] == [f"Paper {n}" for n in wanted]


def test_the_tree_shows_dates(saved, capsys):
    main(["cluster", saved, "--filter", "seminar"])
    assert "Paper 7  2007" in capsys.readouterr().out


def test_a_saved_search_is_never_cut_down(saved, tmp_path, capsys):
    assert main(["cluster", saved, "--starred", "-o", str(tmp_path / "part.grove")]) == 2
    assert "holds every result" in capsys.readouterr().err
