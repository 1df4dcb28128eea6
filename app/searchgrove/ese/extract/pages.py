"""Reading one page: its forms, text, prices, pictures and links."""

import re
from pathlib import Path

from searchgrove.ese.extract.forms import read_forms
from searchgrove.ese.extract.images import count_images
from searchgrove.ese.extract.outline import Element, TextRun, outline_of, parse
from searchgrove.ese.extract.prices import take_prices
from searchgrove.ese.model import EseError, Page, packed
from searchgrove.net.addresses import host_of, is_web_address
from searchgrove.text.cleaning import one_line
from searchgrove.text.decoding import decode
from searchgrove.translation import tr

MOST_MEGABYTES = 10
MOST_CONTROLS = 5000
# Enough for any shop's front page; a longer text adds memory, not meaning.
_MOST_TEXT = 60_000
_MOST_SUMMARY = 1000
_COMMON_TAG = re.compile(r"<(?:!doctype html|html|head|title|body|form|input|div|table|p|a|h[1-6]|ul|br)[\s>/]", re.I)
_OTHER_FORMAT = re.compile(
    r"\s*(?:%PDF|[{\[]\s*[\"{]|(?:<\?xml[^>]*>\s*)?<(?:rss|feed|svg|urlset)\b|MIME-Version:|From: <)"
)
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+)")
_DESCRIPTIONS = frozenset({"description", "keywords", "og:description", "og:title"})


def read_page(file: str, url: str = "") -> Page:
    path = Path(file)
    try:
        if path.exists() and not path.is_file():
            raise EseError(tr("It is not a file."))
        with path.open("rb") as opened:
            data = opened.read(MOST_MEGABYTES * 2**20 + 1)
    except (OSError, ValueError) as error:
        raise EseError(tr("It cannot be read: {cause}", cause=getattr(error, "strerror", error))) from error
    if len(data) > MOST_MEGABYTES * 2**20:
        raise EseError(tr("It is larger than {limit} MB.", limit=MOST_MEGABYTES))
    return page_from_markup(decode(data), file, url)


def page_from_markup(markup: str, file: str, url: str = "", images: int | None = None) -> Page:
    """Read a page. `images` is its count of pictures where that is known, and their files may be gone."""
    if not markup.strip():
        raise EseError(tr("It is empty."))
    is_html = markup.count("\0", 0, 2000) < 5 and not _OTHER_FORMAT.match(markup) and _COMMON_TAG.search(markup)
    root = parse(markup) if is_html else None
    if root is None:
        raise EseError(tr("It is not an HTML page."))
    outline = outline_of(root)
    if len(outline.controls) + len(outline.forms) > MOST_CONTROLS:
        raise EseError(tr("It has more than {limit} forms and controls.", limit=MOST_CONTROLS))
    forms = read_forms(outline)
    url = url or _own_address(root, markup)
    runs = [item for item in outline.items if isinstance(item, TextRun) and not item.taken]
    pictured = dict.fromkeys(one_line(image.get("alt") or "") for image in outline.images)
    visible = "\n".join([*(run.text for run in runs), *filter(None, pictured)])
    prices, text = take_prices(visible, host_of(url).rpartition(".")[2])
    described = (
        meta.get("content") or ""
        for meta in root.iter("meta")
        if (meta.get("name") or meta.get("property") or "").lower() in _DESCRIPTIONS
    )
    summary = [*dict.fromkeys(described), *(run.text for run in runs if run.heading)]
    return Page(
        file=file,
        url=url,
        title=one_line(root.findtext("head/title") or root.findtext(".//title") or "")[:_MOST_SUMMARY],
        forms=forms,
        summary="\n".join(one_line(each)[:_MOST_SUMMARY] for each in summary)[: 3 * _MOST_SUMMARY],
        text=text[:_MOST_TEXT],
        prices=tuple(prices),
        images=count_images(outline.images, Path(file).parent, markup) if images is None else images,
        links="\n".join(dict.fromkeys(outline.links))[:_MOST_TEXT],
        packed_markup=packed(markup),
    )


def _own_address(root: Element, markup: str) -> str:
    """The address that a saved page gives for itself."""
    saved = _SAVED_FROM.search(markup, 0, 2000)
    links, metas = root.iterfind(".//link[@rel='canonical']"), root.iterfind(".//meta[@property='og:url']")
    stated = [
        saved[1] if saved else "",
        *(each.get("href", "") for each in links),
        *(each.get("content", "") for each in metas),
    ]
    return next(filter(is_web_address, map(one_line, stated)), "")
