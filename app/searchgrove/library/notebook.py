"""Lists and trees as a notebook shows them: a little HTML, whatever their size, that takes the notebook's colours."""

from collections.abc import Sequence
from html import escape

from searchgrove.fields import citation
from searchgrove.files.writers.outline import heading, link, summary, title_of
from searchgrove.files.writers.picture import treemap
from searchgrove.model import Result, ResultList, Topic, TopicTree
from searchgrove.translation import trn

_LISTED, _BEST, _MOST_TERMS = 10, 3, 6
_MAP_WIDTH = 760


def list_html(listing: ResultList) -> str:
    counted = trn("{n} result", "{n} results", len(listing))
    more = "…" * (len(listing) > _LISTED)
    return _cell(f"<p><b>{escape(listing.query)}</b> {counted}</p>{_items(listing.results[:_LISTED])}{more}")


def tree_html(tree: TopicTree) -> str:
    drawn = treemap(tree, _MAP_WIDTH, min(140 + 20 * len(tree), 560)) if tree.topics else ""
    picture = drawn.replace("<svg ", '<svg style="max-width:100%;height:auto" ', 1)
    return _cell(f"<p><b>{escape(heading(tree))}</b> {summary(tree)}</p>{picture}{_topics(tree, tree.topics)}")


def _cell(html: str) -> str:
    # These classes keep MathJax from reading "$5 to $9" as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="text-align:left">{html}</div>'


def _topics(tree: TopicTree, topics: Sequence[Topic]) -> str:
    html = []
    for topic in topics:
        best = [tree.results[each.result] for each in sorted(topic.members, key=lambda each: -each.weight)[:_BEST]]
        terms = _faint(", ".join(topic.terms[1:_MOST_TERMS]))
        title = f"<b>{escape(topic.label)}</b> ({len(topic.members)}) {terms}"
        inside = f'<div style="margin-left:1.2em">{_topics(tree, topic.subtopics) or _items(best)}</div>'
        html.append(f'<details><summary style="display:list-item;cursor:pointer">{title}</summary>{inside}</details>')
    return "".join(html)


def _items(results: Sequence[Result]) -> str:
    items = []
    for result in results:
        title = escape(title_of(result))
        title = (
            f'<a href="{escape(result.url)}" target="_blank" rel="noreferrer">{title}</a>' if link(result) else title
        )
        items.append(f"<li>{title} {_faint(citation(result, 1))}</li>")
    return f"<ul>{''.join(items)}</ul>"


def _faint(text: str) -> str:
    return f'<span style="opacity:.7">{escape(text)}</span>'
