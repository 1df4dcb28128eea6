"""Marks of the challenges, consent pages and error pages that any site may put up."""

import re

from searchgrove.engines.definition import Definition
from searchgrove.engines.replies.selectors import MarkupDocument
from searchgrove.net.exchange import Outcome
from searchgrove.text.cleaning import one_line

_CHALLENGE = (
    "script#anubis_challenge, form#challenge-form, form#captcha-form, #challenge-running, #challenge-error-text,"
    ' #antibot-status, #px-captcha, script[src*="altcha"], altcha-widget,'
    ' script[src*="captcha-delivery.com"], script[src*=".within.website/"]'
)
_CHALLENGE_TITLES = (
    "captcha",
    "just a moment",
    "attention required",
    "verifying your",
    "checking your browser",
    "making sure you",
    "are you a robot",
    "bot check",
    "security check",
    "human verification",
)
_CONSENT = '#consent-page, form[action*="//consent."]'
# These also sit beside the comment forms of ordinary pages, so they count only where nothing could be read.
_WIDGETS = (
    '.g-recaptcha, .h-captcha, .cf-turnstile, #turnstile-widget, [id*="captcha"], [class*="captcha"],'
    ' form[action*="captcha"], iframe[src*="captcha"], script[src*="challenges.cloudflare.com"]'
)
_ERROR_TITLE = re.compile(
    r"^(?:[45][0-9]{2}\b|error\b|access denied|forbidden|too many requests|service unavailable|bad gateway)"
    r"|\berror(?: [0-9]{3})?$",
    re.IGNORECASE,
)
_NOTICES = {
    Outcome.RATE_LIMITED: re.compile(r"(?:\w+ )?(?:rate exceeded|limit exceeded|too many requests)\.?", re.IGNORECASE),
    # DuckDuckGo's, Wikipedia's, and those of Crossref and servers at large.
    Outcome.ERROR: re.compile(
        r"(?:if this error persists|please set a user-agent).*"
        r"|(?:resource not found|forbidden|unauthorized|internal server error|service unavailable)\.?",
        re.IGNORECASE,
    ),
}
_LONGEST_NOTICE = 200


def own_wall(definition: Definition, page: MarkupDocument | None, url: str = "") -> Outcome | None:
    """The wall that the engine's own markers show. The address's query is ignored, since it can hold any text."""
    place = url.partition("?")[0]
    for outcome, selector, addresses in (
        (Outcome.CHALLENGE, definition.challenge, definition.challenge_addresses),
        (Outcome.CONSENT, definition.consent, definition.consent_addresses),
    ):
        if (page and page.has(selector)) or any(address in place for address in addresses):
            return outcome
    return None


def common_wall(page: MarkupDocument) -> Outcome | None:
    if page.has(_CHALLENGE):
        return Outcome.CHALLENGE
    return Outcome.CONSENT if page.has(_CONSENT) else None


def seems_a_challenge(page: MarkupDocument) -> bool:
    """Whether it has a challenge's weaker signs. Not for a results page, whose title repeats the query."""
    title = page.text(page.root, "title").lower()
    return has_challenge_widget(page) or any(words in title for words in _CHALLENGE_TITLES)


def has_challenge_widget(page: MarkupDocument) -> bool:
    return page.has(_WIDGETS)


def plain_notice(text: str) -> Outcome | None:
    """What a reply of one line of plain text means, if it is a known one."""
    line = text.strip() if len(text) < _LONGEST_NOTICE else ""
    return next((outcome for outcome, notice in _NOTICES.items() if notice.fullmatch(line)), None)


def error_title(page: MarkupDocument) -> str:
    """The title, if it is that of a server's error page."""
    title = one_line(page.text(page.root, "title || h1"))[:100]
    return title if _ERROR_TITLE.search(title) else ""
