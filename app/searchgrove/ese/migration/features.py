"""The interfaces and term counts that release 0.1.0 had for a project."""

import re
from dataclasses import replace

from searchgrove.ese.clustering.methods import Clusterer
from searchgrove.ese.features.counts import count_features, count_page_terms
from searchgrove.ese.features.interfaces import find_interfaces
from searchgrove.ese.features.meanings import page_meanings
from searchgrove.ese.features.sites import Sites
from searchgrove.ese.model import Cancelled, Field, Page
from searchgrove.ese.project import Project

# These have become stop words since. Each is written as another word of its stem, so that it still counts.
_SAME_STEM = {
    "according": "accords", "concerning": "concerns", "following": "follows", "including": "includes",
    "regarding": "regards", "using": "uses",
}  # fmt: skip
_NEW_STOP_WORD = re.compile(rf"\b(?a:{'|'.join(_SAME_STEM)})\b", re.IGNORECASE)
# The release had these in place of the Public Suffix List.
_UNDER_COUNTRIES = {"ac", "biz", "co", "com", "edu", "go", "gov", "ltd", "me", "ne", "net", "or", "org", "plc"}
_PLATFORMS = {
    "bigcartel", "blogspot", "ecwid", "github", "gumroad", "mybigcommerce", "myshopify", "netlify", "square",
    "squarespace", "storenvy", "vercel", "webflow", "weebly", "wixsite", "wordpress",
}  # fmt: skip


def released_clusterer(project: Project, cancelled: Cancelled) -> Clusterer | None:
    """None where there is nothing to cluster. The project's pages are as that release read them."""
    project = replace(project, pages=tuple(map(_as_counted, project.pages)))
    pages, language = project.pages, project.options.language
    collection = find_interfaces(project, Sites(pages, _site))
    rows = [row for row, each in enumerate(collection.interfaces) if each.page.file not in project.examples_only]
    if not rows:
        return None
    terms, meanings = count_page_terms(pages, language, cancelled), page_meanings(pages, language, cancelled)
    counts = count_features(project, collection, terms, meanings, cancelled)
    return Clusterer(project.options.method, collection.take(rows), counts.take(rows))


def _as_counted(page: Page) -> Page:
    def counted(text: str) -> str:
        return _NEW_STOP_WORD.sub(lambda word: _SAME_STEM[word[0].lower()], text)

    def field(each: Field) -> Field:
        values = tuple(map(counted, each.values))
        return replace(each, label=counted(each.label), hint=counted(each.hint), values=values)

    return replace(
        page,
        title=counted(page.title),
        summary=counted(page.summary),
        text=counted(page.text),
        forms=tuple(replace(form, fields=tuple(map(field, form.fields))) for form in page.forms),
        # The release left out no page as a repeat or as no shop.
        no_shop="",
        true_url=page.file,
    )


def _site(host: str) -> str:
    parts = host.split(".")
    if len(parts) <= 2 or parts[-1].isdigit():
        return host
    is_public = parts[-2] in _PLATFORMS or (len(parts[-1]) == 2 and parts[-2] in _UNDER_COUNTRIES)
    return ".".join(parts[-3:] if is_public else parts[-2:])
