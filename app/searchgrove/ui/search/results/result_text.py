"""How a result's facts are put into words, in its row and in its details alike."""

from urllib.parse import unquote

from searchgrove.model import Result
from searchgrove.translation import tr
from searchgrove.ui.search.state.arrangement import Arrangement


def title_of(result: Result) -> str:
    return result.title or result.url or result.snippet[:120] or tr("Untitled")


def short_address(url: str) -> str:
    """The host stays as it is, so that escapes cannot make it pass for another."""
    host, slash, rest = url.removeprefix("https://").removeprefix("http://").removeprefix("www.").partition("/")
    readable = unquote(rest)
    return f"{host}{slash}{readable if readable.isprintable() else rest}".removesuffix("/")


def found_by(result: Result, arrangement: Arrangement) -> list[str]:
    return [f"{arrangement.source_title(each.source)} #{each.position}" for each in result.sources]


def flag_name(flag: str) -> str:
    return tr("May be unrelated") if flag == "unrelated" else flag


def shelf_name(shelf: str) -> str:
    return {"all": tr("All results"), "starred": tr("Starred"), "new": tr("New"), "hidden": tr("Hidden")}[shelf]
