"""The manual's Python examples run, each page's in one program, in a folder with the files that they name."""

import csv
import json
import re
import shutil
import textwrap
from pathlib import Path

import pytest

from searchgrove.engines.catalogue import Catalogue
from searchgrove.ese import sample
from searchgrove_resources import FOLDER
from support.servers import Server, engine, made_up

ROOT = Path(__file__).parents[1]
EXAMPLE = re.compile(r"^ *```py(?:thon)?\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
PAGES = [
    page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))) if EXAMPLE.search(page.read_text("utf-8"))
]


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(FOLDER / "samples" / "jaguar.json", "results.json")
    found = json.loads(Path("results.json").read_bytes())["results"]
    papers = [(each["title"], each["snippet"], 2010 + n % 12, "in" if n % 3 else "out") for n, each in enumerate(found)]
    with Path("papers.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("Title", "Abstract", "Year", "Decision"), *papers])
    for name, record, part in (
        ("scopus.ris", "TY  - JOUR\nTI  - {0}\nAB  - {1}\nPY  - {2}\nER  - \n\n", papers[:50]),
        ("pubmed.nbib", "PMID- {4}\nTI  - {0}\nAB  - {1}\nDP  - {2}\n\n", papers[40:]),
    ):
        Path(name).write_text("".join(record.format(*paper, n) for n, paper in enumerate(part, 1)), "utf-8")
    shutil.copytree(sample.FOLDER, "shops", ignore=shutil.ignore_patterns("*.csv"))
    with (sample.FOLDER / "seeds.csv").open(encoding="utf-8") as file:
        seeds = [f"shops/{row['file']},{row['domain']}\n" for row in csv.DictReader(file)]
    Path("seeds.csv").write_text("file,domain\n" + "".join(seeds), "utf-8")


@pytest.fixture
def local_engines(monkeypatch):
    """The examples give no address, so that of the one engine that they may ask is replaced here."""
    with Server(engine("duckduckgo", made_up(30))) as server:
        monkeypatch.setattr(Catalogue, "addresses_in", lambda *_: {"duckduckgo": server.url})
        yield


def test_the_examples_are_found():
    assert {"README.md", "library.md"} <= {page.name for page in PAGES}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_examples_run(page, readers_folder, local_engines, capsys):
    text, names = page.read_text("utf-8"), {}
    for example in EXAMPLE.finditer(text):
        # Blank lines in front make a traceback name the page's own line.
        code = "\n" * text.count("\n", 0, example.start(1)) + textwrap.dedent(example[1])
        exec(compile(code, page, "exec"), names)
    assert capsys.readouterr().out.strip()
