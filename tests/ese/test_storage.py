import json
import zipfile
from dataclasses import asdict, replace

import pytest

from searchgrove.ese import storage
from searchgrove.ese.analysis import Analyser
from searchgrove.ese.sample import FOLDER
from support.shops import label_of, sample


@pytest.mark.parametrize("same_release", [True, False])
def test_only_another_release_reads_the_pages_again(tmp_path, monkeypatch, same_release):
    storage.save_project(sample(), tmp_path / "shops.sgese")
    read, read_page = [], storage.page_from_markup
    monkeypatch.setattr(storage, "page_from_markup", lambda *given: read.append(given) or read_page(*given))
    if not same_release:
        monkeypatch.setattr(storage, "VERSION", "99")
    opened = storage.open_project(tmp_path / "shops.sgese")
    assert list(map(asdict, opened.pages)) == list(map(asdict, sample().pages))
    assert len(read) == (0 if same_release else len(opened.pages))


def test_a_version_1_project_keeps_every_name_even_where_two_are_found_together(tmp_path):
    storage.save_project(replace(sample(), seeds={}), path := tmp_path / "shops.sgese")
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    names = {"inkwell": "New books", "dogeared": "Used books", "skylark": "Air"}
    carriers = [[[str(FOLDER / f"{file}.html"), 0, ""], name] for file, name in names.items()]
    entries["project.json"] = json.dumps(json.loads(entries["project.json"]) | {"version": 1, "names": carriers})
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    analysis = Analyser().analyse(storage.open_project(path))
    assert {file: label_of(analysis, file) for file in names} == names
    assert (label_of(analysis, "farefinch"), label_of(analysis, "pillowmint")) == ("Air", "Hotels")
