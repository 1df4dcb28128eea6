from dataclasses import asdict

import pytest

from searchgrove.ese import storage
from support.shops import sample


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
