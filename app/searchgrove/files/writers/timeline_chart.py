"""The report's timeline: a row of bars for the whole list, and one for each topic."""

from collections.abc import Sequence
from html import escape

from searchgrove.exploring.timeline import Period, Timeline
from searchgrove.files.writers.picture import anchor
from searchgrove.files.writers.treemap import tree_colours
from searchgrove.model import TopicTree
from searchgrove.translation import tr, trn

MOST_PERIODS = 40
_MOST_TICKS = 5
STYLE = """
.timeline { width: 100%; border-collapse: collapse; table-layout: fixed; font-size: .875em; margin: .6em 0 }
.timeline tr { break-inside: avoid } .timeline th { font-weight: normal; text-align: left; vertical-align: bottom }
.timeline th:first-child { width: 27%; padding-right: .8em } .timeline thead th { color: var(--muted) }
.timeline tr > :last-child { width: 10em; text-align: right; vertical-align: bottom; color: var(--muted) }
.timeline tbody :is(th, td) { border-bottom: 1px solid var(--line); padding-bottom: 0; padding-top: .4em }
.bars, .axis { display: flex; gap: 2px } .bars { height: 2em; align-items: flex-end } .all .bars { height: 4.5em }
.bars i, .axis span { flex: 1 1 0; min-width: 0 } .bars i { background: var(--bar); border-radius: 2px 2px 0 0 }
.axis span { display: flex; justify-content: center; white-space: nowrap }
@media screen and (max-width: 640px) { .timeline { font-size: .75em } .timeline th:first-child { width: 36% }
  .timeline tr > :last-child { display: none } .bars, .axis { gap: 1px } }
"""


def timeline_chart(timeline: Timeline, tree: TopicTree) -> str:
    periods, colours = timeline.periods, tree_colours(tree)
    rows = [f'<tr class="all">{_cells(escape(tr("All results")), periods, timeline.totals, "var(--muted)")}</tr>\n']
    for path, counts in timeline.topics.items():
        topic = tree.topics[path[0]]
        if any(counts):
            name = f'<a href="#{anchor(path)}">{escape(topic.label)}</a>'
            rows.append(f"<tr>{_cells(name, periods, counts, colours[path[0]])}</tr>\n")
    caption = tr("Results by year of publication. Each row is scaled to its own peak.")
    if (years := periods[len(periods) // 2]).last > years.first and len(periods) > 2:
        caption += " " + trn("A bar is {n} year.", "A bar is {n} years.", years.last - years.first + 1)
    if timeline.undated:
        caption += " " + trn("{n} result has no year.", "{n} results have no year.", timeline.undated)
    return (
        f'<p class="muted">{escape(caption)}</p><table class="timeline"><thead><tr><th></th>'
        f'<th><div class="axis">{_ticks(periods)}</div></th><th>{escape(tr("Peak"))}</th></tr></thead>\n'
        f"<tbody>{''.join(rows)}</tbody></table>\n"
    )


def _cells(name: str, periods: Sequence[Period], counts: Sequence[int], colour: str) -> str:
    peak, period = max(zip(counts, periods, strict=True))
    bars = "".join(
        f'<i style="height:{max(100 * number / peak, 4 * bool(number)):.0f}%" title="{each}: {number}"></i>'
        for each, number in zip(periods, counts, strict=True)
    )
    return (
        f'<th scope="row">{name}</th><td><div class="bars" style="--bar:{colour}">{bars}</div></td>'
        f"<td>{escape(tr('{count} in {years}', count=peak, years=period))}</td>"
    )


def _ticks(periods: Sequence[Period]) -> str:
    """A year over the first and the last bar, and evenly between them. A first bar that gathers early years says so."""
    names = [str(period.first) for period in periods]
    if periods[0].last - periods[0].first > periods[1].last - periods[1].first:
        names[0] = f"≤{periods[0].last}"
    gap = -(-len(periods) // _MOST_TICKS)
    named = {0, *range(len(periods) - 1, gap - 1, -gap)}
    return "".join(f"<span>{name * (place in named)}</span>" for place, name in enumerate(names))
