"""Telling search forms from other forms: by the paper's six heuristics, and by weighing today's signs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from searchgrove.ese.extract.fields import TEXT_BOXES
from searchgrove.ese.model import Field, FormVerdict
from searchgrove.text.spelling import fold


@dataclass(frozen=True, slots=True)
class FormMarkup:
    """What a form's markup says beyond its fields. All but `fields` and `action` are folded text."""

    fields: tuple[Field, ...]
    action: str | None
    method: str
    # Names, classes and roles: of the form, of the elements around it, and of its text boxes and lists.
    own: str
    around: str
    controls: str
    # Captions, names and pictures of its submit buttons, and of whatever else can be pressed.
    submits: str
    other_buttons: str
    # Its text, other than labels and values.
    text: str


def _any(words: str) -> re.Pattern[str]:
    return re.compile("|".join(fold(word) if not word.isascii() else word for word in words.split()))


_PAPER_KEYWORDS = _any("find search query quote")


def wise_verdicts(forms: Sequence[FormMarkup]) -> list[FormVerdict]:
    verdicts = [_wise_verdict(form) for form in forms]
    # The paper picks at random among forms with one action; taking the fullest is repeatable.
    actions = set()
    for place in sorted(range(len(forms)), key=lambda each: -len(forms[each].fields)):
        if verdicts[place].search:
            if forms[place].action in actions:
                verdicts[place] = FormVerdict(False, "Another form on the page has the same action")
            actions.add(forms[place].action)
    return verdicts


def _wise_verdict(form: FormMarkup) -> FormVerdict:
    kinds = [each.kind for each in form.fields]
    if form.action is None:
        return FormVerdict(False, "It has no action")
    if not _PAPER_KEYWORDS.search(form.submits):
        return FormVerdict(False, "No submit button says find, search, query or quote")
    if set(kinds) == {"checkbox"}:
        return FormVerdict(False, "It has only checkboxes")
    if kinds == ["select"]:
        return FormVerdict(False, "It is a single selection list")
    if not any(kind in TEXT_BOXES or kind == "select" for kind in kinds):
        return FormVerdict(False, "It has no text box or selection list")
    return FormVerdict(True, "It passes the paper's six heuristics")


_SEARCH = _any(
    r"(?<!\bre)search srch (?<![a-z])find(?!.?(?:pass|pw|id\b|out)) finder (?<!j)query keyword look.?up magnif"
    r" loupe (?<![a-z])lup[ae] (?<![a-z])such(?:e|be|fo|fe|wo) suche(?!r) recherch chercher trouver busca busque"
    r" pesquis procurar (?<![a-z])(?:ri)?cerca (?<![a-z])caut[ae] zoek szuka hled hlad keres poisk pretra paiesk"
    r" (?<![a-z])(?:s[oø]k|søg|hae|haku|ara|arama|cari)(?![a-z]) tim.kiem поиск найти искать пошук знайти търс"
    r" αναζητ 搜索 搜尋 查询 查找 検索 검색 بحث جستجو חיפוש खोज ค้นหา"
)
_QUERY_NAME = re.compile(r"q|s|k|kw|qs|qt|qu|key|terms?|words?|text|what|where|phrase|ntt")
_NARROWING = _any(r"filt[er]r? refine facet quote availab (?<![a-z])book(?:ing|.now) show.results compare.prices")
_NAVIGATING = _any(r"(?<![a-z])(?:go|ok|browse|view|show)(?![a-z])")
_OTHER_PURPOSES = {
    "It signs in or recovers an account": _any(
        r"log.?[io]n sign.?in passw forgot recover remind user.?name connexion anmeld парол войти вход contrasen senha"
        r" autentific 登录 密码 ログイン"
    ),
    "It registers or subscribes": _any(
        r"regist sign.?up subscri newsletter mailing (?<![a-z])join abonn?[ae] suscri inscri iscri"
        r" подпис рассыл регистр"
    ),
    "It places an order": _any(
        r"(?<![a-z])(?:add.?to.?)?(?:cart|basket)(?![a-z]) add.?to checkout (?<![a-z])buy(?![a-z]) quantity qty coupon"
        r" order.?(?:status|n[ou]) track.?(?:ing|order) promo.?code wish.?list paypal warenkorb panier"
        r" carrito carrello корзин купить"
    ),
    "It sends a message or a vote": _any(
        r"contact comment feedback (?<![a-z])(?:send|vote|poll)(?![a-z]) message [ei]nquir kontakt trimite отправ"
    ),
}
_PERSONAL = _any(r"e.?mail (?<![a-z])(?:tele)?phone (?:first|last|full|your|sur).?name captcha почт телефон correo")
_SETTING = _any(r"sort order.?by per.?page page.?size currenc langu locale")
_EMAIL = _any(r"e.?mail courriel correo \w@\w")
_POSTCODE = _any(
    r"(?<![a-z])(?:zip|plz|cep|cap|npa)(?![a-z]) zip.?code post(?:al)?.?code postleitzahl postn(?:umme)?r"
    r" cod(?:e|igo|ice|ul)?.?postal kod.pocztowy pin.?code индекс"
)
_ALSO_GOODS = _any(r"keyword product item title author (?<![a-z])(?:job|make|model|brand|hotel|destination)")
_THRESHOLD = 2


def auto_verdict(form: FormMarkup) -> FormVerdict:
    """Weigh the signs of searching against those of other purposes. The strongest gives the reason."""
    kinds = [each.kind for each in form.fields]
    boxes = [each for each in form.fields if each.kind in TEXT_BOXES]
    lists = [each for each in form.fields if each.kind == "select" and not _SETTING.search(_words(each))]
    choices = sum(len(each.controls) for each in form.fields if each.kind in ("radio", "checkbox"))
    if not boxes and not lists and choices < 2:
        return FormVerdict(False, "It has nothing to search with")
    if len(boxes) == 1 and not lists and (reason := _asks_only_for(boxes[0])):
        return FormVerdict(False, reason)
    identity = f"{form.own} {_action_words(form.action or '')}"
    captions = fold(" ".join(caption for each in form.fields for caption in each.captions))
    pressed = f"{form.submits} {form.other_buttons}"
    personal = sum(each.kind in ("email", "tel") or bool(_PERSONAL.search(_words(each))) for each in boxes)
    # A form that wraps the whole page holds the search box beside the newsletter's.
    if (
        personal == 1
        and len(boxes) > 1
        and any(_SEARCH.search(_words(each)) and not _PERSONAL.search(_words(each)) for each in boxes)
    ):
        personal = 0
    signs = [
        (4 * ("search" in kinds), "It has a search field"),
        (3 * bool(_SEARCH.search(identity)), "Its role, name or address says search"),
        (3 * bool(_SEARCH.search(pressed)), "Its button says search"),
        (3 * bool(_SEARCH.search(form.controls)), "A field is named for searching"),
        (2 * any(_QUERY_NAME.fullmatch(each.name.lower()) for each in boxes), "A field is named for searching"),
        (2 * bool(_SEARCH.search(captions)), "A label says search"),
        (1.5 * bool(_SEARCH.search(form.around) or _SEARCH.search(form.text)), "It stands in a search area"),
        (2 * bool(_NARROWING.search(f"{identity} {pressed}")), "It filters offers or asks for a quote"),
        (1.5 * (len(lists) >= 2), "It narrows a choice with several lists"),
        (0.5 * (form.method == "get" and form.action is not None), "It asks without sending anything"),
        (0.5 * bool(_NAVIGATING.search(form.submits)), "It asks without sending anything"),
        (0.5 * (len(boxes) == 1 and len(kinds) <= 2), "It is a single text box"),
        (-9 * ("password" in kinds), "It asks for a password"),
        (-4 * ("textarea" in kinds or "file" in kinds), "It sends a message or a vote"),
        (-3 * min(personal, 2), "It asks for personal details"),
        (-1.5 * (not boxes and len(lists) < 2), "It has nothing to search with"),
    ]
    purpose = f"{identity} {form.submits} {form.controls if len(boxes) == 1 else ''}"
    signs += [(-2.5, reason) for reason, words in _OTHER_PURPOSES.items() if words.search(purpose)]
    if sum(weight for weight, _ in signs) >= _THRESHOLD:
        return FormVerdict(True, max(signs, key=lambda sign: sign[0])[1])
    weight, reason = min(signs, key=lambda sign: sign[0])
    return FormVerdict(False, reason if weight < 0 else "Too little in it speaks of searching")


def _asks_only_for(box: Field) -> str:
    """Why a form's only box finds no goods, whatever its button says. One that also takes a keyword may."""
    shown = fold(" ".join(box.captions))
    if _ALSO_GOODS.search(shown):
        return ""
    if box.kind == "email" or _EMAIL.search(_words(box)):
        return "It asks for personal details"
    return "It asks only for a postcode" if _POSTCODE.search(_words(box)) else ""


def _words(field: Field) -> str:
    return fold(" ".join([field.name, *field.captions]))


def _action_words(action: str) -> str:
    """The action without its query, which often names the page to return to."""
    return fold(action.partition("?")[0])
