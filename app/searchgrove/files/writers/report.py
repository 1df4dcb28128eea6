"""One HTML file with the treemap, the tree and every result. It runs no script and loads nothing."""

from collections.abc import Iterator, Sequence
from html import escape

from searchgrove.fields import citation
from searchgrove.files.exporting import flag_names
from searchgrove.files.writers.outline import heading, link, own_members, summary
from searchgrove.files.writers.picture import anchor, linked_treemap
from searchgrove.files.writers.treemap import topic_colour
from searchgrove.model import Result, Topic, TopicTree
from searchgrove.translation import tr

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
:root { color-scheme: light dark; --ink: #1b1f24; --muted: #57606a; --paper: #fff; --link: #0b57b0; --line: #d8dde3 }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e6e9ed; --muted: #a3adb8; --paper: #16191d; --link: #85b8f5; --line: #363c44 } }
body { margin: 0 auto; padding: 24px; max-width: 1200px; font: 16px/1.45 system-ui, sans-serif;
  color: var(--ink); background: var(--paper); overflow-wrap: anywhere }
h1, h2, h3, h4, h5, h6 { display: inline; margin: 0 } h2 { font-size: 1.3em } h3, h4, h5, h6 { font-size: 1.1em }
a { color: var(--link); text-decoration: none } a:hover { text-decoration: underline }
svg { display: block; width: 100%; height: auto; margin: 16px 0 24px } svg a:hover rect { opacity: .8 }
p { margin: 2px 0 } small, .muted { color: var(--muted) } small { display: block }
.columns { display: grid; grid-template-columns: 280px minmax(0, 1fr); gap: 32px; align-items: start }
nav { position: sticky; top: 12px; max-height: 95vh; overflow: auto }
nav ul { list-style: none; margin: 0; padding: 0 } nav li { margin: 4px 0 }
nav ul ul { margin: 0 0 10px 32px; font-size: .9em } nav > ul > li > a { font-weight: 600 }
i { display: inline-block; width: 12px; height: 12px; margin-right: 8px; border-radius: 3px }
details { padding: 12px 0; border-top: 1px solid var(--line) } details details { margin-left: 20px }
summary { cursor: pointer } ol { padding-left: 3.2em } ol li { margin: 12px 0; break-inside: avoid }
li::marker { color: var(--muted) } mark { margin-left: 8px; padding: 0 6px; border-radius: 4px; font-size: .8em }
@media print, (max-width: 760px) { .columns { display: block } nav { position: static; max-height: none } }
"""


def html_report(tree: TopicTree) -> bytes:
    body = (
        f"{linked_treemap(tree) if tree.topics else ''}"
        f'<div class="columns"><nav aria-label="{escape(tr("Topics"))}">{contents(tree.topics, ())}</nav>\n'
        f"<main>{''.join(_sections(tree, tree.topics, ()))}</main></div>"
    )
    return html_page(heading(tree), summary(tree), tree.language, body)


def html_page(title: str, subtitle: str, language: str, body: str) -> bytes:
    """A whole report around `body`, which is markup."""
    title = escape(title)
    page = (
        f'<!DOCTYPE html>\n<html lang="{escape(language)}"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        '<meta name="generator" content="Searchgrove"><meta name="referrer" content="no-referrer">\n'
        '<meta http-equiv="x-dns-prefetch-control" content="off">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title><style>{_STYLE}</style></head>\n"
        f'<body><header><h1>{title}</h1><p class="muted">{escape(subtitle)}</p></header>\n'
        f"{body}</body></html>\n"
    )
    return page.encode("utf-8", "replace")


def contents(topics: Sequence[Topic], path: tuple[int, ...]) -> str:
    items = []
    for index, topic in enumerate(topics):
        swatch = "" if path else f'<i style="background:{topic_colour(topic, index)}"></i>'
        name = f'<a href="#{anchor((*path, index))}">{escape(topic.label)}</a> {_count(topic)}'
        items.append(f"<li>{swatch}{name}{contents(topic.subtopics, (*path, index))}</li>\n")
    return f"<ul>{''.join(items)}</ul>" if items else ""


def _sections(tree: TopicTree, topics: Sequence[Topic], path: tuple[int, ...]) -> Iterator[str]:
    level = min(len(path) + 2, 6)
    for index, topic in enumerate(topics):
        yield f'<details open id="{anchor((*path, index))}">'
        yield f"<summary><h{level}>{escape(topic.label)}</h{level}> {_count(topic)}</summary>"
        yield f'<p class="muted">{escape(topic.description)}</p>\n'
        if members := own_members(topic):
            yield f"<ol>{''.join(_result(tree.results[member.result]) for member in members)}</ol>"
        yield from _sections(tree, topic.subtopics, (*path, index))
        yield "</details>\n"


def _result(result: Result) -> str:
    title = escape(result.title or result.url)
    title = f'<a href="{escape(result.url)}" rel="noreferrer">{title}</a>' if link(result) else f"<b>{title}</b>"
    marks = "".join(f"<mark>{escape(name)}</mark>" for flag, name in flag_names().items() if flag in result.flags)
    sources = ", ".join(dict.fromkeys(each.source for each in result.sources))
    details = " · ".join(filter(None, (citation(result) or result.url[:120], sources)))
    body = f"{title}{marks}<small>{escape(details)}</small><p>{escape(result.snippet)}</p>"
    return f'<li value="{result.rank}">{body}</li>\n'


def _count(topic: Topic) -> str:
    return f'<span class="muted">{len(topic.members)}</span>'
