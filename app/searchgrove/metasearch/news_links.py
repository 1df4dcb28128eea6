"""Direct addresses for headlines whose feed gives only a redirect, so that one article from two feeds is merged."""

from collections.abc import Sequence
from dataclasses import replace

from searchgrove.metasearch.matching import SOURCE_URL, site_of
from searchgrove.model import Result, SourceList
from searchgrove.text.spelling import fold


def with_direct_links(lists: Sequence[SourceList]) -> tuple[SourceList, ...]:
    """Give each such headline the address of a result with the same title on its publisher's site, if there is one."""
    results = [result for each in lists for result in each.results]
    if not any(SOURCE_URL in result.fields for result in results):
        return tuple(lists)
    direct = {_article(result): result.url for result in results if result.title and SOURCE_URL not in result.fields}

    def linked(result: Result) -> Result:
        return replace(result, url=direct.get(_article(result), result.url)) if SOURCE_URL in result.fields else result

    return tuple(replace(each, results=tuple(map(linked, each.results))) for each in lists)


def _article(result: Result) -> tuple[str, str]:
    return site_of(result), "".join(filter(str.isalnum, fold(result.title)))
