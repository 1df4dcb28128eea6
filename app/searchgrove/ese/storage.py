"""A project as one file: a zip archive with the analyst's state and a copy of every page."""

import io
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import Any

from searchgrove.errors import OptionError
from searchgrove.ese.extract.pages import MOST_MEGABYTES, page_from_markup
from searchgrove.ese.loading import MOST_PAGES
from searchgrove.ese.model import (
    Cancelled,
    Concept,
    EseError,
    InterfaceKey,
    Page,
    Problem,
    Progress,
    Stopped,
    ignore_progress,
    never,
)
from searchgrove.ese.project import Project
from searchgrove.ese.stored_pages import page_from_reading, reading_of
from searchgrove.files.limits import read_bytes
from searchgrove.options.ese import EseOptions
from searchgrove.store.atomic import write_atomically
from searchgrove.store.versions import DamagedFile, encode_document, parse_document
from searchgrove.translation import tr

SUFFIX = ".sgese"
_KIND, _VERSION, _STATE = "searchgrove-ese-project", 1, "project.json"
_MARKS = ("seeds", "labels", "moves", "names")
# A page grows up to threefold when a legacy encoding becomes UTF-8, and sixfold as JSON.
_MOST_ENTRY_BYTES = 7 * MOST_MEGABYTES * 2**20


def save_project(
    project: Project, path: str | PathLike[str], *, private: bool = False, cancelled: Cancelled = never
) -> None:
    state = {
        "pages": [{"file": page.file, "url": page.url, "images": page.images} for page in project.pages],
        "options": asdict(project.options),
        "weights": project.weights,
        "rates": dict(project.rates),
        **{marks: list(getattr(project, marks).items()) for marks in _MARKS},
        "form_choices": [[*form, search] for form, search in project.form_choices.items()],
        "concepts": [[each.path, each.examples] for each in project.concepts],
        "examples_only": sorted(project.examples_only),
        "problems": [[each.name, each.reason] for each in project.problems],
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_STATE, encode_document(_KIND, _VERSION, state))
        for number, page in enumerate(project.pages):
            if cancelled():
                raise Stopped
            archive.writestr(f"pages/{number}.html", page.markup)
            archive.writestr(f"pages/{number}.json", reading_of(page))
    write_atomically(path, data.getvalue(), private=private)


def open_project(
    path: str | PathLike[str], *, progress: Progress = ignore_progress, cancelled: Cancelled = never
) -> Project:
    """The original files need not exist."""
    name, data = Path(path).name, read_bytes(path)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            state = parse_document(_entry(archive, _STATE), _KIND, _VERSION, name)
            if len(state["pages"]) > MOST_PAGES:
                raise ValueError(tr("it has too many pages"))
            pages = []
            for number, each in enumerate(state["pages"]):
                if cancelled():
                    raise Stopped
                pages.append(_page(archive, number, each))
                progress(number + 1, len(state["pages"]))
        return _project(state, pages)
    except Stopped:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        LookupError,
        TypeError,
        ValueError,
        ArithmeticError,
        AttributeError,
        EseError,
        OptionError,
    ) as error:
        raise DamagedFile(name, str(error).rstrip(".")) from error


def _page(archive: zipfile.ZipFile, number: int, listed: dict[str, Any]) -> Page:
    file, url = _texts([listed["file"], listed["url"]])
    markup, images = _entry(archive, f"pages/{number}.html").decode(), min(abs(int(listed["images"])), 10**6)
    stored = page_from_reading(_entry(archive, f"pages/{number}.json"), markup, file, url, images)
    return stored or page_from_markup(markup, file, url, images)


def _entry(archive: zipfile.ZipFile, name: str) -> bytes:
    if archive.getinfo(name).file_size > _MOST_ENTRY_BYTES:
        raise ValueError(tr("a part of it is too large"))
    return archive.read(name)


def _project(state: dict[str, Any], pages: Iterable[Page]) -> Project:
    marks: dict[str, Any] = {each: {_key(key): _texts([name])[0] for key, name in state[each]} for each in _MARKS}
    project = Project(
        tuple(pages),
        EseOptions(**state["options"]),
        form_choices={(str(file), int(index)): bool(search) for file, index, search in state["form_choices"]},
        concepts=tuple(
            Concept(_texts(path), tuple(map(_key, examples))) for path, examples in state["concepts"] if path
        ),
        examples_only=frozenset(_texts(state["examples_only"])),
        problems=tuple(Problem(*_texts(each)) for each in state["problems"]),
        **marks,
    )
    return project.with_weights(state["weights"]).with_rates(state["rates"])


def _key(stored: Any) -> InterfaceKey:
    file, form, part = stored
    return InterfaceKey(str(file), None if form is None else int(form), str(part))


def _texts(stored: Any) -> tuple[str, ...]:
    if not all(isinstance(each, str) for each in stored):
        raise TypeError(tr("a name in it is not text"))
    return tuple(stored)
