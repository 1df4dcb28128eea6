"""A result in the report: written in full, or mentioned by a link to that."""

from html import escape

from searchgrove.fields import citation
from searchgrove.files.exporting import NOTE, flag_names
from searchgrove.files.writers.outline import link, title_of
from searchgrove.model import Result
from searchgrove.translation import tr

# A longer text is folded away, or a survey would print as a book.
_LONGEST_SNIPPET = 400
_LONGEST_ADDRESS = 120
STYLE = """
.entries, .mentions { margin: .5em 0; padding-left: 3em } .mentions { padding-left: 1.2em }
.entries > li { margin: .8em 0; break-inside: avoid } .mentions > li { margin: .3em 0; break-inside: avoid }
.entries > li > :first-child { font-weight: 600 } li::marker { color: var(--muted); font-size: .875em }
.mentions small { display: inline } li:target { background: var(--wash); box-shadow: 0 0 0 6px var(--wash) }
:target { scroll-margin-top: 16px } mark.starred { background: var(--star) } mark.new { background: var(--new) }
mark.starred::before { content: "★ " } summary { color: var(--muted); font-size: .875em }
.note { padding: .15em .6em; border-left: 3px solid #d9a900; background: var(--wash); white-space: pre-line }
.address { display: none }
@media print { .address { display: inline } summary { display: none } .entries > li { margin: .5em 0 } }
"""


def entry(result: Result, number: int, remarks: str, is_open: bool) -> str:
    """A result in full. `remarks` is HTML for the end of its details, and `is_open` unfolds a long text."""
    title, reference = escape(title_of(result)), citation(result, most_authors=6)
    title = f'<a href="{escape(result.url)}" rel="noreferrer">{title}</a>' if link(result) else f"<b>{title}</b>"
    details = " · ".join(filter(None, (escape(reference or result.url[:_LONGEST_ADDRESS]), remarks)))
    if reference and link(result):  # on paper a link leads nowhere
        address = f"doi:{result.fields['doi']}" if "doi" in result.fields else result.url[:_LONGEST_ADDRESS]
        details += f'<span class="address"> · {escape(address)}</span>'
    text = f"<p>{escape(result.snippet)}</p>" if result.snippet not in ("", title_of(result)) else ""
    if has_long_text(result):
        name = tr("Abstract") if reference else tr("Full text")
        text = f"<details{' open' * is_open}><summary>{escape(name)}</summary>{text}</details>"
    body = f"{title}{_marks(result)}<small>{details}</small>{_note(result)}{text}"
    return f'<li id="result-{number}" value="{number}">{body}</li>\n'


def mention(result: Result, number: int, with_note: bool = False) -> str:
    title = f'<a href="#result-{number}">{escape(title_of(result))}</a>{_marks(result)}'
    fields = result.fields
    author = fields.get("authors", "").partition(";")[0].partition(",")[0]
    short = " ".join(filter(None, (author, fields.get("year"), f"[{number}]")))
    return f"<li>{title} <small>{escape(short)}</small>{_note(result) if with_note else ''}</li>\n"


def has_long_text(result: Result) -> bool:
    return len(result.snippet) > _LONGEST_SNIPPET


def _marks(result: Result) -> str:
    names = flag_names() if result.flags else {}
    return "".join(
        f' <mark class="{flag}">{escape(name)}</mark>' for flag, name in names.items() if flag in result.flags
    )


def _note(result: Result) -> str:
    return f'<p class="note">{escape(result.extras[NOTE])}</p>' if NOTE in result.extras else ""
