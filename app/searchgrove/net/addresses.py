"""Web addresses: which are the same page, whose site they are, and where an engine's redirect link leads."""

import re
from base64 import urlsafe_b64decode
from urllib.parse import parse_qs, unquote

# A regular expression, since urlsplit is several times slower and raises on addresses that files really hold.
_ADDRESS = re.compile(
    r"(?:(?P<scheme>https?):)?//(?:[^/?#\\]*@)?(?P<host>\[[0-9a-f:.]+\]|[^\s/?#:@\\\[\]]{1,255})(?::(?P<port>[0-9]{0,5}))?"
    r"(?P<path>/[^?#]*)?(?:\?(?P<query>[^#]*))?(?:#(?P<fragment>.*))?",
    re.IGNORECASE | re.DOTALL,
)
# Most addresses need nothing more than their scheme taken off.
_PLAIN_ADDRESS = re.compile(
    r"https?://(?>(?:www\.)?)((?>(?:(?!xn--)[a-z0-9-]++\.)+)[a-z]++(?>(?:/(?!RU=)[^/?#%\s]*+)*))"
)
_BARE_HOST = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}(?:[/?#:]|$)", re.IGNORECASE)
_ESCAPES = re.compile(r"(?:%[0-9a-fA-F]{2})+")
_DELIMITER_ESCAPE = re.compile(r"(%(?:2[356BF]|3[BDF]))")
_TRACKING = re.compile(
    r"(?:utm_\w+|[gd]clid|gclsrc|gad_source|gad_campaignid|[gw]braid|fbclid|msclkid|msockid|yclid|twclid|ttclid"
    r"|igshid|srsltid|mc_[ce]id|mkt_tok|_ga|_gl|_hsenc|_hsmi|ref_src|vero_id|oly_(?:anon|enc)_id)(?:=|$)|fr=sycsrp",
    re.IGNORECASE,
)
_GOOGLE = re.compile(r"(?:www\.)?google(?:\.[a-z]{2,3}){1,2}")
_WRAPPER_HINT = re.compile(r"/(?:l/?\?|RU=|ck/a\?|url\?)")
_MOST_WRAPPERS = 3


def is_web_address(url: str) -> bool:
    """Whether it is an http or https address with a host, and so safe to hand to a browser."""
    parts = _ADDRESS.fullmatch(url)
    return bool(parts and parts["scheme"] and url.isprintable())


def site_of(url: str) -> str:
    """The host without "www.", or "" for what is no web address."""
    parts = _split(url)
    return _site(parts["host"]) if parts else ""


def is_within(site: str, domain: str) -> bool:
    """Whether a site is this domain or lies under it."""
    return site == domain or site.endswith(f".{domain}")


def address_key(url: str) -> str:
    """Equal for two spellings of one page's address. It is for comparing, never for showing or opening."""
    if plain := _PLAIN_ADDRESS.fullmatch(url):
        return plain[1].rstrip("/")
    parts = _split(unwrap(url.strip()))
    if not parts:
        return url.strip()
    scheme, host, port, path, query, fragment = parts.groups("")
    key = _site(host)
    if port and port != ("443" if scheme.lower() == "https" else "80"):
        key += f":{port}"
    key += _unescape(path).rstrip("/")
    if query:
        kept = [_unescape(pair.replace("+", " ")) for pair in query.split("&") if pair and not _TRACKING.match(pair)]
        if kept:
            # By name alone: the order of a repeated parameter's values can matter.
            key += "?" + "&".join(sorted(kept, key=lambda pair: pair.partition("=")[0]))
    if _is_route(fragment):
        key += "#" + _unescape(fragment).rstrip("/")
    return key


def unwrap(url: str) -> str:
    """The target of a DuckDuckGo, Yahoo, Bing or Google redirect link; any other address unchanged."""
    for _ in range(_MOST_WRAPPERS):
        parts = _WRAPPER_HINT.search(url) and _ADDRESS.fullmatch(url)
        target = _target(_site(parts["host"]), parts["path"] or "", parts["query"] or "") if parts else ""
        if not is_web_address(target):
            break
        url = target
    return url


def _target(site: str, path: str, query: str) -> str:
    def parameter(name: str) -> str:
        return parse_qs(query.replace("+", "%2B")).get(name, [""])[0]

    if is_within(site, "duckduckgo.com") and path.rstrip("/") == "/l":
        return parameter("uddg")
    if is_within(site, "search.yahoo.com") and "/RU=" in path:
        target = unquote(re.split(r"/R[KS]=", path.partition("/RU=")[2])[0])
        return re.sub(r"[?&]fr=sycsrp\w*$", "", target)
    if is_within(site, "bing.com") and path == "/ck/a":
        try:
            return urlsafe_b64decode(parameter("u").removeprefix("a1") + "==").decode()
        except ValueError:
            return ""
    if _GOOGLE.fullmatch(site) and path == "/url":
        return parameter("q") or parameter("url")
    return ""


def _split(url: str) -> re.Match[str] | None:
    url = url.strip()
    return _ADDRESS.fullmatch(url) or (_ADDRESS.fullmatch(f"//{url}") if _BARE_HOST.match(url) else None)


def _site(host: str) -> str:
    host = host.lower().rstrip(".")
    if "xn--" in host:
        try:
            host = host.encode().decode("idna")
        except UnicodeError:
            return host
    return host.removeprefix("www.")


def _is_route(fragment: str) -> bool:
    """A route chooses a page of a one-page application, where an anchor only scrolls."""
    if fragment.startswith(":~:") or not fragment.strip("!/"):
        return False
    return fragment.startswith("!") or "/" in fragment


def _unescape(text: str) -> str:
    return _ESCAPES.sub(_unescape_run, text) if "%" in text else text


def _unescape_run(run: re.Match[str]) -> str:
    """An escaped delimiter means something else than the bare one, so it stays escaped."""
    pieces = _DELIMITER_ESCAPE.split(run[0].upper())
    return "".join(piece if odd % 2 else unquote(piece, errors="backslashreplace") for odd, piece in enumerate(pieces))
