"""The general reader: finds a page's repeated title-link-snippet blocks without knowing its layout.

Links that are marked up alike form a family. The results are the family whose links read like titles, lead to
different places, and each have a sentence of their own beside them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from lxml import etree

from searchgrove.engines.replies.selectors import BLOCKS, UNSEEN, Element, rows_after, visible_text
from searchgrove.net.addresses import address_key, host_of
from searchgrove.net.links import destination, is_on

_HEADINGS = ("h1", "h2", "h3", "h4", "h5")
_BOILERPLATE = UNSEEN | {"nav", "footer", "aside", "dialog"}
_BOILERPLATE_ROLES = frozenset(("navigation", "banner", "contentinfo", "menu", "menubar", "dialog", "complementary"))
_BOILERPLATE_NAME = re.compile(
    r"(?:^|\s)(?:[a-z]+[_-]+)?(?:ads?|sponsored|pagination|breadcrumbs?)(?:\s|$)", re.IGNORECASE
)
_HIDDEN = re.compile(r"display:\s*none")
_LOOKS_LIKE_ADDRESS = re.compile(r"^(?:https?://|www\.)\S+$|^[\w.-]+\.[a-z]{2,6}(?:/\S*)?$|›")
_LONGEST_TITLE = 200
_SHORTEST_SNIPPET = 30
_FAMILIES_TRIED = 16
_ROWS_IN_A_BLOCK = 4


@dataclass(frozen=True, slots=True)
class Block:
    url: str
    title: str
    snippet: str


@dataclass(frozen=True, slots=True)
class _Link:
    anchor: Element
    url: str
    title: str
    # How much it looks like a result's title.
    weight: float
    leads_away: bool


def read_blocks(page: Element, base: str, own_domains: Sequence[str] = ()) -> list[Block]:
    """The page's results in order, or none. A web engine names its `own_domains`: its results mostly lead away."""
    families: dict[Hashable, dict[str, _Link]] = defaultdict(dict)
    for link, signatures in _links(page, base, own_domains):
        for signature in signatures:
            families[signature].setdefault(address_key(link.url), link)
    distinct = dict.fromkeys(tuple(family.values()) for family in families.values() if len(family) > 1)
    if own_domains:
        distinct = {links: None for links in distinct if 2 * sum(link.leads_away for link in links) > len(links)}
    likeliest = sorted(distinct, key=lambda links: sum(link.weight for link in links), reverse=True)
    contents = [_read_family(links) for links in likeliest[:_FAMILIES_TRIED]]
    return max(contents, key=lambda content: content[0], default=(0, []))[1]


def _links(page: Element, base: str, own_domains: Sequence[str]) -> Iterator[tuple[_Link, list[Hashable]]]:
    """Each link that could be a title, with the ways in which others may be like it."""
    site, own_path = host_of(base), address_key(base).partition("?")[0]
    # The path of tags down to each open element, as a number.
    paths: dict[tuple[int, object], int] = {}
    trail = [0]
    walk = etree.iterwalk(page, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            trail.pop()
            continue
        trail.append(paths.setdefault((trail[-1], element.tag), len(paths) + 1))
        if _is_boilerplate(element):
            walk.skip_subtree()
        elif element.tag == "a":
            walk.skip_subtree()
            url = destination(element.get("href", ""), base)
            is_own = _is_engines_own(url, own_domains)
            if not url or (is_own and is_on(url, [site])) or _is_another_search(url, own_path, base):
                continue
            if link := _weigh(element, url, not is_own and (host_of(url) != site or bool(own_domains))):
                near = [(each.tag, _first_class(each)) for each in (element, *element.iterancestors())][:3]
                yield link, [(trail[-1], near[0]), *([tuple(near)] if any(name for _, name in near[:2]) else [])]


def _is_engines_own(url: str, own_domains: Sequence[str]) -> bool:
    """Whether the link stays with the engine. Google's /goto links do not, though only Google knows where."""
    return is_on(url, own_domains) and "/goto?url=" not in url


def _is_another_search(url: str, own_path: str, base: str) -> bool:
    """Whether the link leads back to the search itself: another page of it, or a related search."""
    path, _, query = address_key(url).partition("?")
    asked = {pair.partition("=")[0] for pair in base.partition("?")[2].split("&")}
    return path == own_path and (not query or any(pair.partition("=")[0] in asked for pair in query.split("&")))


def _is_boilerplate(element: Element) -> bool:
    if element.tag in ("html", "body"):
        return False
    if element.tag in _BOILERPLATE or element.get("role") in _BOILERPLATE_ROLES or "data-text-ad" in element.attrib:
        return True
    if element.tag == "header" and next(element.iterancestors("article", "li"), None) is None:
        return True
    names = f"{element.get('class', '')} {element.get('id', '')}"
    return "hidden" in element.attrib or bool(
        _BOILERPLATE_NAME.search(names) or _HIDDEN.search(element.get("style", ""))
    )


def _first_class(element: Element) -> str:
    return next(iter(element.get("class", "").split()), "")


def _weigh(anchor: Element, url: str, leads_away: bool) -> _Link | None:
    # A link around a whole card also holds the site's name and address.
    inner = next(anchor.iterdescendants(*_HEADINGS), None)
    if inner is None:
        inner = next((each for each in anchor.iterdescendants() if "title" in each.get("class", "").lower()), None)
    title = " ".join(visible_text(anchor if inner is None else inner).split())
    if not 2 < len(title) <= _LONGEST_TITLE or _LOOKS_LIKE_ADDRESS.search(title):
        return None
    is_heading = inner is not None or next(anchor.iterancestors(*_HEADINGS), None) is not None
    weight = min(len(title) / 25, 1) * (0.5 if len(title) > 110 else 1)
    return _Link(anchor, url, title, weight * (2 if is_heading else 1) * (1.5 if leads_away else 1), leads_away)


def _read_family(links: Sequence[_Link]) -> tuple[float, list[Block]]:
    """A family's score and blocks. A block is the largest element around a link with no other of the family."""
    links_within = Counter(ancestor for link in links for ancestor in link.anchor.iterancestors())
    starts = [
        [link.anchor, *(each for each in link.anchor.iterancestors() if links_within[each] == 1)][-1] for link in links
    ]
    boundaries = {*starts, *links_within}
    snippets = [_snippet(link, start, boundaries) for link, start in zip(links, starts, strict=True)]
    # Sentences that repeat from block to block are the page's own.
    described = {snippet for snippet in snippets if len(snippet) >= _SHORTEST_SNIPPET}
    fewest = 2 if all(link.leads_away for link in links) else 3
    if len(described) < max(fewest, len(links) / 2) or 2 * len({link.title for link in links}) <= len(links):
        return 0, []
    score = sum(link.weight * min(len(snippet) / 100, 1) for link, snippet in zip(links, snippets, strict=True))
    return score, [Block(link.url, link.title, snippet) for link, snippet in zip(links, snippets, strict=True)]


def _snippet(link: _Link, start: Element, boundaries: set[Element]) -> str:
    """The longest line of the block that is neither its title nor its address."""
    lines = _lines([start], link, with_tails=False)
    if max(map(len, lines), default=0) < _SHORTEST_SNIPPET or start.tag in ("tr", "dt"):
        # Titles and snippets are siblings, as in a table's rows.
        lines = _lines([start, *rows_after(start, boundaries)[:_ROWS_IN_A_BLOCK]], link, with_tails=True)
    return max(lines, key=len, default="")


def _lines(elements: list[Element], link: _Link, *, with_tails: bool) -> list[str]:
    pieces = []
    for top in elements:
        walk = etree.iterwalk(top, events=("start", "end"))
        for event, each in walk:
            if each.tag in BLOCKS or each is link.anchor:
                pieces.append("\0")
            if event == "end":
                pieces.append((each.tail or "") if with_tails or each is not top else "")
            elif _is_boilerplate(each) or each.tag == "cite":
                walk.skip_subtree()
            else:
                pieces.append(each.text or "")
    lines = (" ".join(line.split()) for line in "".join(pieces).split("\0"))
    return [line for line in lines if line != link.title and not _LOOKS_LIKE_ADDRESS.search(line)]
