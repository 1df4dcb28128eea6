"""Small shop pages for the tests of the ESE mode."""

from functools import cache

from searchgrove.ese.extract.pages import page_from_markup
from searchgrove.ese.project import Project
from searchgrove.ese.sample import sample_project
from searchgrove.options.ese import EseOptions

sample = cache(sample_project)


def page(body, url="", file=None):
    return page_from_markup(f"<html><body>{body}</body></html>", file or f"/pages/{url}.html", url)


def form(*labels, action="/find", button="Search"):
    fields = "".join(f"<label>{label} <input></label>" for label in labels)
    return f'<form action="{action}">{fields}<button>{button}</button></form>'


def select(label, *values):
    return f"<label>{label} <select>{''.join(f'<option>{value}</option>' for value in values)}</select></label>"


def project(*pages, method="auto"):
    return Project(pages, EseOptions(method=method))


def index_of(analysis, name):
    """The first interface whose name has this text."""
    return next(index for index, each in enumerate(analysis.interfaces) if name in each.name)


def label_of(analysis, name):
    placement = analysis.placements[index_of(analysis, name)]
    return placement and analysis.clusters[placement.cluster].label
