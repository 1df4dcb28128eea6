"""One entry for each shop, in plain words and with no local path."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from searchgrove.ese.analysis import Analysis
from searchgrove.ese.model import Page
from searchgrove.net.addresses import is_web_address, registered_domain
from searchgrove.options.topics import LANGUAGES
from searchgrove.text.spelling import fold
from searchgrove.translation import tr

# From this lead over the runner-up, confidence is high.
_CLEAR_MARGIN = 0.45
# This share of the prices is passed over at each end: fees for delivery, and the one grand piano.
_OUTLIERS = 0.1
_TITLE_PARTS = re.compile(r" [-–—·•/]+ |[|:»]")
_LONGEST_NAME, _MOST_WORDS = 40, 5
_PUNCTUATION = " -–—·•/|:»,.!"
_UNLISTED_LANGUAGES = {
    "bg": "Български", "et": "Eesti", "fa": "فارسی", "he": "עברית", "hr": "Hrvatski", "ko": "한국어", "lt": "Lietuvių",
    "lv": "Latviešu", "nb": "Norsk", "sk": "Slovenčina", "sl": "Slovenščina", "sr": "Srpski", "th": "ไทย",
    "uk": "Українська", "vi": "Tiếng Việt",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Shop:
    """The pages of one site. `cluster` is the one that holds most of them, if any does."""

    name: str
    address: str
    language: str
    cluster: int | None
    category: str
    confidence: str
    # The lowest and highest usual price, and their currency.
    prices: tuple[float, float, str] | None
    other_categories: tuple[str, ...]


def shops_of(analysis: Analysis) -> list[Shop]:
    """The shops, cluster by cluster and then by name."""
    by_site: defaultdict[str, list[int]] = defaultdict(list)
    for index, site in enumerate(analysis.clusterer.collection.sites if analysis.clusterer else ()):
        by_site[site].append(index)
    doubtful = set(analysis.doubtful)
    shops = [_shop(analysis, indices, doubtful) for indices in by_site.values()]
    return sorted(shops, key=lambda shop: (shop.cluster is None, shop.cluster, fold(shop.name)))


def _shop(analysis: Analysis, indices: Sequence[int], doubtful: set[int]) -> Shop:
    pages = list(dict.fromkeys(analysis.interfaces[index].page for index in indices))
    placed = {index: each for index in indices if (each := analysis.placements[index])}
    sizes = Counter(each.cluster for each in placed.values())
    # The analyst's word comes first, and "Other" last.
    ranked = sorted(
        placed,
        key=lambda index: (
            placed[index].origin == "found",
            analysis.clusters[placed[index].cluster].other,
            -sizes[placed[index].cluster],
            -placed[index].margin,
        ),
    )
    labels = list(dict.fromkeys(analysis.clusters[placed[index].cluster].label for index in ranked))
    best = placed[ranked[0]] if ranked else None
    if best is None:
        confidence = ""
    elif best.origin != "found":
        confidence = tr("Confirmed")
    elif ranked[0] in doubtful:
        confidence = tr("Low")
    else:
        confidence = tr("High") if best.margin >= _CLEAR_MARGIN else tr("Medium")
    code = Counter(page.language for page in pages).most_common(1)[0][0]
    return Shop(
        name=_name(pages),
        address=_address(pages),
        language=tr(LANGUAGES[code]) if code in LANGUAGES else _UNLISTED_LANGUAGES.get(code, code),
        cluster=best.cluster if best else None,
        category=labels[0] if labels else tr("In no cluster"),
        confidence=confidence,
        prices=_price_range(pages),
        other_categories=tuple(labels[1:]),
    )


def _name(pages: Sequence[Page]) -> str:
    """The words of a title that spell the site's name, else the name that the shop states, else its host."""
    site, titles = registered_domain(pages[0].host), [page.title for page in pages]
    own = _letters(site.partition(".")[0])
    stated = [page.shop_name for page in pages if page.shop_name and "/" not in page.shop_name]
    if own and (
        spelled := next((run for text in (*stated, *titles) for run in _runs(text) if _letters(run) == own), "")
    ):
        return spelled
    # A stated name that neither the host nor a title bears out is often a template's placeholder.
    borne_out = (
        each for each in stated if not site or own[:4] in _letters(each) or any(each in title for title in titles)
    )
    first = _TITLE_PARTS.split(next(borne_out, "" if site else titles[0]))[0].strip(_PUNCTUATION)
    return (first if len(first) <= _LONGEST_NAME else "") or site or Path(pages[0].file).stem


def _runs(text: str) -> Iterator[str]:
    """Every run of a few words."""
    words = text.split()
    for first in range(len(words)):
        for length in range(1, _MOST_WORDS + 1):
            yield " ".join(words[first : first + length]).strip(_PUNCTUATION)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text).replace("&", "and")))


def _address(pages: Sequence[Page]) -> str:
    """The site's front page, without the names, passwords and tokens that an address may carry."""
    for url in sorted((page.url for page in pages if is_web_address(page.url)), key=len):
        try:
            parts = urlsplit(url)
        except ValueError:
            continue
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}/"
    return next((f"https://{page.host}/" for page in pages if page.host), "")


def _price_range(pages: Sequence[Page]) -> tuple[float, float, str] | None:
    prices = [price for page in pages for price in page.prices]
    if not prices:
        return None
    currency = Counter(code for _, code in prices).most_common(1)[0][0]
    amounts = sorted(amount for amount, code in prices if code == currency)
    if amounts[0] == amounts[-1]:  # one amount is no range, and often no price
        return None
    passed = int(_OUTLIERS * len(amounts))
    low, high = (int(each) if each.is_integer() else each for each in (amounts[passed], amounts[-1 - passed]))
    return low, high, currency


def left_out_pages(analysis: Analysis) -> list[tuple[str, str]]:
    """The pages that took no part, by their addresses or bare file names, with the reasons."""
    names = {page.file: page.name for page in analysis.project.pages}
    return [
        (names.get(each.name) or (each.name if is_web_address(each.name) else Path(each.name).name), each.reason)
        for each in (*analysis.left_out, *analysis.project.problems)
    ]
