"""How a result's facts are put into words, in its row and in its details alike."""

from urllib.parse import unquote

from searchgrove.model import Result
from searchgrove.translation import tr
from searchgrove.ui.search.state.indexed_tree import IndexedTree


def title_of(result: Result) -> str:
    return result.title or result.url or result.snippet[:120] or tr("Untitled")


def short_address(url: str) -> str:
    """Make an address short and readable. The host stays as it is, so that escapes cannot disguise it."""
    host, slash, rest = url.removeprefix("https://").removeprefix("http://").removeprefix("www.").partition("/")
    readable = unquote(rest)
    return f"{host}{slash}{readable if readable.isprintable() else rest}".removesuffix("/")


def found_by(result: Result, indexed: IndexedTree) -> list[str]:
    return [f"{indexed.source_titles.get(each.source, each.source)} #{each.position}" for each in result.sources]


def flag_name(flag: str) -> str:
    return tr("May be unrelated") if flag == "unrelated" else flag


def subset_name(subset: str) -> str:
    return {"all": tr("All results"), "starred": tr("Starred"), "new": tr("New"), "hidden": tr("Hidden")}[subset]
