"""Marks of the challenges and consent pages that any site may put up."""

from searchgrove.engines.definition import Definition
from searchgrove.engines.documents import MarkupDocument
from searchgrove.engines.exchange import Outcome

_CHALLENGE = (
    "script#anubis_challenge, form#challenge-form, form#captcha-form, #challenge-running, #challenge-error-text,"
    ' #cf-wrapper #cf-error-details, #antibot-status, #px-captcha, script[src*="altcha"], altcha-widget,'
    ' script[src*="captcha-delivery.com"], script[src*=".within.website/"], [src*="/.well-known/.git.gammaspectra"]'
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


def own_wall(definition: Definition, page: MarkupDocument | None, url: str = "") -> Outcome | None:
    """By the engine's own markers. Only the address before "?" counts, since the query can hold any text."""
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
    """Weaker signs, for a page that is neither results nor empty: a results page's title repeats the query."""
    title = page.text(page.root, "title").lower()
    return page.has(_WIDGETS) or any(words in title for words in _CHALLENGE_TITLES)
