"""Filters that hold results back or put them first: by site, blogs and adult sites."""

import re
from collections.abc import Callable, Iterable

from searchgrove.model import Result
from searchgrove.net.addresses import address_key, host_of
from searchgrove.options import Options

_BLOG_SITE = re.compile(
    r"(?:^|[.-])(?:we)?blogs?[0-9]*[.-]|blog\.[a-z.]{2,6}$|\.blog$|(?:^|\.)blogspot\.|(?:^|\.)(?:"
    r"(?:wordpress|blogger|medium|substack|tumblr|livejournal|typepad|svbtle|beehiiv|hatenablog|xanga)\.com"
    r"|ghost\.io|dev\.to|write\.as|(?:hashnode|bearblog)\.dev|(?:dreamwidth|edublogs)\.org|ameblo\.jp)$"
)
_BLOG_PATH = re.compile(r"/(?:we)?blog(?:s|uri)?(?:[/?]|$)", re.IGNORECASE)
# Whole labels or unmistakable stems only: Sussex, Essex and sex education are not adult sites.
_ADULT_SITE = re.compile(
    r"\.(?:xxx|porn|sex|adult|sexy)$|porn(?!ic|ichet)|xxx(?![ivl])|hentai|(?:^|[.-])(?:sex|sexcams?|milfs?|nudes"
    r"|xvideos|xnxx|xhamster|redtube|tube8|youjizz|spankbang|brazzers|chaturbate|stripchat|bongacams|livejasmin"
    r"|cam4|camsoda|myfreecams|onlyfans|fansly|rule34|literotica|adultfriendfinder|motherless|erome|redgifs"
    r"|playboy|penthouse|hustler)[0-9]*\."
)
_ADULT_WORDS = re.compile(
    r"\b(?:porno?|xxx|hentai|milfs?|blowjobs?|gangbangs?|camgirls?|cumshots?|nudes|pornstars?"
    r"|(?:sex|adult|nude) (?:videos?|cams?|movies?|pics?|chat)|filme (?:porno|erotice))\b"
)


def on_sites(sites: Iterable[str]) -> Callable[[Result], bool]:
    """A test for results from these sites or their subdomains. A site may be typed as a whole address."""
    wanted = {host_of(site.removeprefix("*").lstrip(".")) or site.lower().lstrip("*.") for site in sites} - {""}

    def test(result: Result) -> bool:
        site = host_of(result.url) if wanted else ""
        while site and site not in wanted:
            site = site.partition(".")[2]
        return bool(site)

    return test


def is_blog(result: Result) -> bool:
    return bool(_BLOG_SITE.search(host_of(result.url)) or _BLOG_PATH.search(address_key(result.url).partition("?")[0]))


def is_adult(result: Result) -> bool:
    """Whether its site's name or two different explicit terms mark it. One term also occurs in news and research."""
    if _ADULT_SITE.search(host_of(result.url)):
        return True
    return len(set(_ADULT_WORDS.findall(f"{result.title} {result.snippet}".lower()))) >= 2


def filter_results(results: list[Result], options: Options) -> tuple[list[Result], list[Result]]:
    """The shown and the hidden results. A raised site escapes the blog and adult filters, but not a block."""
    is_blocked, is_raised = on_sites(options.blocked_sites), on_sites(options.raised_sites)
    shown: list[Result] = []
    hidden: list[Result] = []
    for result in results:
        unwanted = (options.hide_blogs and is_blog(result)) or (options.hide_adult and is_adult(result))
        (hidden if is_blocked(result) or (unwanted and not is_raised(result)) else shown).append(result)
    return shown, hidden
