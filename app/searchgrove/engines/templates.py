"""What to ask an engine: its templates, filled in with a query, the user's settings and a page."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import parse_qs, quote, quote_plus, urlsplit, urlunsplit

from searchgrove.engines.definition import Definition
from searchgrove.engines.query_forms import engine_form
from searchgrove.engines.query_language import chosen_language, search_language
from searchgrove.net.addresses import host_of
from searchgrove.net.links import is_on
from searchgrove.options import Options
from searchgrove.options.searching import REGIONS, usual_country
from searchgrove.options.topics import LANGUAGES
from searchgrove.query import parse_query
from searchgrove.translation import tr

# With "?", an empty value leaves its parameter in place.
PLACEHOLDER = re.compile(r"\{(\w+)(\??)\}")
PAGING_PLACEHOLDERS = ("page", "offset", "cursor")

_QUERY_MARK = re.compile(r"\?(?!\})")
_DAYS = {"day": 1, "week": 7, "month": 31, "year": 366}
_NUMBER = re.compile(r"\{(?:count|page|offset|days|since_seconds)\}")


@dataclass(frozen=True, slots=True)
class RequestParts:
    """A request filled in from a definition's templates, still with the engine's real address."""

    url: str
    form: str | None
    headers: tuple[tuple[str, str], ...]
    cookies: tuple[tuple[str, str], ...]


def placeholder_values(definition: Definition, query: str, options: Options) -> dict[str, str]:
    """Every placeholder, with those of paging and the key still empty."""
    language, parsed = chosen_language(options), parse_query(query)
    country = "" if options.region == "any" else options.region
    country_language = REGIONS[country][1] if country else ""
    spoken = search_language(query, options) if definition.uses("spoken", "SPOKEN_COUNTRY") else language
    sites = parsed.required("site")
    days = _DAYS.get(options.time_range, 0)
    # To the hour, so that a repeated search meets the cache.
    now = datetime.now(UTC).replace(minute=0, second=0, microsecond=0)
    since = now - timedelta(days)
    dates = {
        "days": str(days),
        "since": f"{since:%Y-%m-%d}",
        "since_compact": f"{since:%Y%m%d}",
        "since_seconds": str(int(since.timestamp())),
    }
    values = {
        **dict.fromkeys((*PAGING_PLACEHOLDERS, "count", "key", "token"), ""),
        **(dates if days else dict.fromkeys(dates, "")),
        "query": engine_form(definition, parsed, is_dated=bool(days)),
        "site": sites[0].partition("/")[0] if len(sites) == 1 else "",
        "contact": options.contact.strip(),
        "email": options.contact.strip() if "@" in options.contact else "",
        "spoken": spoken,
        "SPOKEN_COUNTRY": (country or usual_country(spoken)).upper(),
        "language_code": language,
        "language_name": LANGUAGES.get(language, "").lower(),
        "country": country,
        "COUNTRY": country.upper(),
        "country_language": country_language,
        "locale": f"{language or country_language}-{country.upper()}" if country else language,
    }
    for name, chosen in _settings(options).items():
        table: Mapping[str, str] = getattr(definition, name)
        spelling = table.get(chosen, table.get("*", "" if table else chosen)) if chosen else table.get("unset", "")
        values[name] = _fill(spelling, values, str)
    return values


def fill_request(definition: Definition, values: Mapping[str, str], more: str = "") -> RequestParts:
    address = definition.address_with_key if values["key"] and definition.address_with_key else definition.address
    place, *parts = _QUERY_MARK.split(address, maxsplit=1)
    url = _fill(place, values, lambda value: quote(value, safe=""))
    parameters = _fill_parts("&".join((*parts, more)), values, quote_plus)
    is_form = definition.method == "POST" and not definition.body
    body = json.dumps(_fill_body(definition.body, values)) if definition.body else None
    cookies = ((name, _fill_parts(template, values, quote)) for name, template in definition.cookies.items())
    headers = (
        (name, _fill(template, values, str))
        for name, template in definition.headers.items()
        if _is_complete(template, values)
    )
    return RequestParts(
        url if is_form or not parameters else f"{url}?{parameters}",
        parameters if is_form else body,
        (*([("Content-Type", "application/json")] if body else []), *headers),
        tuple(cookie for cookie in cookies if cookie[1]),
    )


def follow_link(definition: Definition, values: Mapping[str, str], url: str, form: str | None) -> RequestParts:
    """The request for a reply's link or form to its next page, with the `next_with` parameters that it lacks."""
    present = parse_qs(f"{urlsplit(url).query}&{form or ''}", keep_blank_values=True)
    wanted = _fill_parts(definition.next_with, values, quote_plus).split("&")
    if added := "&".join(part for part in wanted if part and part.partition("=")[0] not in present):
        if form is None:
            url = f"{url.partition('#')[0]}{'&' if '?' in url else '?'}{added}"
        else:
            form = f"{form}&{added}"
    return replace(fill_request(definition, values), url=url, form=form)


def real_address(definition: Definition, options: Options) -> str:
    """The engine's own address, without a query."""
    return fill_request(definition, placeholder_values(definition, "", options)).url


def needs_address(definition: Definition) -> bool:
    """Whether the user must give its address: a host under .invalid stands for a server of their own."""
    return host_of(definition.address).endswith(".invalid")


def own_domains(definition: Definition, options: Options) -> tuple[str, ...]:
    steps = filter(None, (definition, definition.lookup))
    return (*definition.hosts, *(host_of(real_address(step, options)) for step in steps))


def rerouter(definition: Definition, options: Options, address: str) -> Callable[[str], str]:
    """Sends whatever is meant for the engine's own hosts to `address`. A path there is put in front of theirs."""
    if not address:
        return str
    target, domains = urlsplit(address), own_domains(definition, options)
    usual_path = urlsplit(real_address(definition, options)).path.rstrip("/")
    # People paste the whole address of the search page as readily as the site's.
    prefix = target.path.rstrip("/").removesuffix(usual_path)

    def reroute(url: str) -> str:
        if not is_on(url, domains):
            return url
        parts = urlsplit(url)
        if parts[:2] == target[:2] and parts.path.startswith(prefix):
            return url
        has_prefix = f"{parts.path}/".startswith(f"{prefix}/")
        return urlunsplit((*target[:2], parts.path if has_prefix else prefix + parts.path, *parts[3:]))

    return reroute


def ignored_settings(definition: Definition, options: Options) -> tuple[str, ...]:
    """The names of the settings that the user chose and that cannot be passed to this engine."""
    values, chosen = placeholder_values(definition, "", options), _settings(options)
    carriers = {
        "language": (tr("language"), "spoken", "locale", "language_code", "language_name"),
        "region": (tr("region"), "locale", "country", "COUNTRY", "SPOKEN_COUNTRY"),
        "time": (tr("time range"), "days", "since", "since_compact", "since_seconds"),
        "safe": (tr("safe search"),),
    }
    return tuple(
        title
        for name, (title, *others) in carriers.items()
        if chosen[name] and not any(values[each] and definition.uses(each) for each in (name, *others))
    )


def _settings(options: Options) -> dict[str, str]:
    chosen = {
        "language": chosen_language(options),
        "region": options.region,
        "time": options.time_range,
        "safe": options.safe_search,
    }
    return {name: "" if value in ("auto", "any", "default") else value for name, value in chosen.items()}


def _fill_body(template: Any, values: Mapping[str, str]) -> Any:
    """A JSON value with its texts filled in. A text that is just a number's placeholder becomes that number."""
    if isinstance(template, str):
        text = _fill(template, values, str)
        return int(text) if _NUMBER.fullmatch(template) else text

    def is_kept(part: Any) -> bool:
        return not isinstance(part, str) or _is_complete(part, values)

    if isinstance(template, Mapping):
        return {name: _fill_body(part, values) for name, part in template.items() if is_kept(part)}
    return [_fill_body(part, values) for part in template if is_kept(part)] if isinstance(template, list) else template


def _fill(template: str, values: Mapping[str, str], escape: Callable[[str], str]) -> str:
    return PLACEHOLDER.sub(lambda found: escape(values.get(found[1], "")), template)


def _is_complete(template: str, values: Mapping[str, str]) -> bool:
    return all(values.get(name) or optional for name, optional in PLACEHOLDER.findall(template))


def _fill_parts(template: str, values: Mapping[str, str], escape: Callable[[str], str]) -> str:
    return "&".join(_fill(part, values, escape) for part in template.split("&") if part and _is_complete(part, values))
