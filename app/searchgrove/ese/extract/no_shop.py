"""Telling pages that are no shop's: challenges, parked domains, and error pages that came with status 200."""

import re

from searchgrove.text.spelling import fold


def _any(phrases: str) -> str:
    return "|".join(fold(each) if not each.isascii() else each for each in map(str.strip, phrases.split(",")))


_CHALLENGE = _any(
    r"just a moment, one moment.? please, attention required, access (?:to this page has been )?denied,"
    r" (?:403 )?forbidden, request (?:blocked|unsuccessful|rejected), pardon our interruption, robot check,"
    r" robot or human, are you (?:a )?(?:human|robot), (?:human|bot) verification, security check(?:point)?,"
    r" checking your browser, ddos.guard, you have been blocked, too many requests, captcha, un instant, un momento,"
    r" um momento, nur einen moment, zugriff verweigert, accès refusé, acceso denegado, acesso negado, acces interzis,"
    r" доступ (?:запрещен|ограничен), вы не робот"
)
_CHALLENGE_TEXT = _any(
    r"verif\w+ (?:that )?you(?: are|.re) (?:a )?(?:human|not a (?:ro)?bot), (?:sure|confirm) you(?: are|.re) (?:not a"
    r" robot|(?:a )?human), checking (?:your browser|if the site connection), enable javascript and cookies to,"
    r" enable js and disable any ad, press (?:&|and) hold, unusual traffic, you have been blocked, incapsula incident,"
    r" complete the security check, don.t have permission to access"
)
_PARKED = _any(
    r"(?:domain(?: name)?|website|\w\.[a-z]+) (?:is|may be|might be) (?:available )?for sale, buy this domain,"
    r" domain for sale, (?:domain|page) (?:is|has been) parked, parked (?:free|domain), domain parking,"
    r" domain (?:name )?(?:has |is )?expired, domain (?:steht zum verkauf|kaufen), domaine est (?:à vendre|en vente),"
    r" dominio (?:est[aá] )?(?:en venta|[aà] venda|in vendita), domeniul? (?:este )?de vânzare, domein(?:naam)? is te"
    r" koop, domena (?:jest )?na sprzedaż, домен (?:продается|припаркован)"
)
_MISSING = _any(
    r"(?:error |erreur |erro |fehler |eroare |ошибка )?404(?: error| page)?, (?:the |this )?(?:requested )?"
    r"(?:page |product |file )?(?:was )?not found, (?:the |this |that )?page (?:you.{0;30})?(?:can.?t|cannot|could"
    r" ?n.t) be found, (?:the |this |that )?page (?:you.{0;30})?(?:does ?n.t exist|(?:is )?no longer (?:exists|"
    r"available)), we (?:can.?t|cannot|could ?n.t) find (?:that|this|the) page.{0;30}, seite (?:wurde )?nicht gefunden,"
    r" page (?:introuvable|non trouvée), pagina (?:no|nao) encontrada, pagina non trovata, pagina niet gevonden,"
    r" pagina (?:nu a fost gasita|negasita|nu exista), nie znaleziono strony, strona nie została znaleziona,"
    r" sidan (?:hittades inte|kunde inte hittas), страница не найдена, 页面不存在, ページが見つかりません"
).replace(";", ",")
_CLOSED = _any(
    r"(?:store|shop) is (?:currently )?(?:unavailable|closed), account (?:has been )?suspended, welcome to nginx,"
    r" apache2? .{0;20}default page, (?:down for|undergoing|under) (?:scheduled )?(?:maintenance|construction)"
).replace(";", ",")

_IS_CHALLENGE, _IS_MISSING = (
    "It is a challenge or a refusal, not the shop's page.",
    "It says that the page was not found.",
)
# By what a whole part of the title or the main heading says; and by what a short page says anywhere.
_HEADLINES = {
    _IS_MISSING: re.compile(rf"(?:(?:oops|sorry|404|error 404)\W+)*(?:{_MISSING})(?:\W+404)?\W*"),
    _IS_CHALLENGE: re.compile(rf"(?:{_CHALLENGE})\W*"),
}
_TEXTS = {
    _IS_CHALLENGE: re.compile(_CHALLENGE_TEXT),
    "It is a parked domain.": re.compile(_PARKED),
    "It says that the site is closed or not set up.": re.compile(_CLOSED),
}
_TITLE_PARTS = re.compile(r" [-–—·•/] |[|:]")
_SHORT_PAGE = 2500


def why_no_shop(title: str, heading: str, text: str, has_prices: bool) -> str:
    """Why the page is no shop's, in English; or nothing. Such words may name goods, so prices speak against them."""
    headlines = [part.strip() for each in (title, heading) for part in _TITLE_PARTS.split(fold(each))]
    is_short = len(text) <= _SHORT_PAGE
    for reason, pattern in _HEADLINES.items():
        found = [each for each in headlines if pattern.fullmatch(each)]
        # A shop's own error page has its menus and offers; but "404" alone may be a model's number.
        is_plain = reason == _IS_MISSING and any(not each.isdigit() for each in found)
        if is_plain or (found and not has_prices and (is_short or reason == _IS_MISSING)):
            return reason
    said = fold(f"{title}\n{text}" if is_short else title)
    # A parked domain names its own price.
    return next(
        (why for why, each in _TEXTS.items() if each.search(said) and (each.pattern == _PARKED or not has_prices)), ""
    )
