"""What to tell the user about a search, and what to offer, in each of its states."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from searchgrove.translation import tr, trn
from searchgrove.ui.common.commands import Commands
from searchgrove.ui.common.plain import shortened
from searchgrove.ui.search.state.arrangement import NOTHING
from searchgrove.ui.search.state.document import Search
from searchgrove.ui.search.views.notices import Notice, Offer

if TYPE_CHECKING:
    from searchgrove.metasearch.engine_run import EngineState

_LONGEST_NOTES = 220


def notices(
    search: Search, commands: Commands, tell: Callable[[str], object], show_engine: Callable[[str], object]
) -> list[Notice]:
    """For the bar below the results. `tell` shows a longer text."""
    found = []
    if search.shown.results:
        failures = (search.failure, *(each.failure for each in search.live))
        found += [Notice(text, alert=True) for text in failures if text]
        waiting = {state.title: state for each in search.live for state in each.states if state.needs_you}
        if waiting:
            text = tr("A page that only a person can answer is waiting at {engines}.", engines=", ".join(waiting))
            found.append(Notice(text, [_opening(state, show_engine) for state in waiting.values()][:3], alert=True))
        elif search.live and not (search.busy or search.answered or any(failures)):
            # What is on show came from files or from an earlier run.
            nothing = _nothing_found(search, commands, show_engine)
            found.append(Notice(f"{nothing.heading}. {' '.join(nothing.text.splitlines())}", alert=True))
        if search.arranger.failure:
            found.append(Notice(search.arranger.failure, [(tr("Try again"), search.arranger.retry)], alert=True))
    if search.recovered and search.unsaved and not search.saved:
        found.append(Notice(tr("This is unsaved work from last time."), [commands.offer("save")]))
    if search.arranger.model_lack == "not installed":
        text = tr("These are quick topics. Deep ones need an extra package: pip install “searchgrove[deep]”.")
        found.append(Notice(text, [commands.offer("no_deep")]))
    elif search.arranger.model_lack:
        offers = [commands.offer(name) for name in ("download_model", "model_folder", "no_deep")]
        found.append(Notice(tr("These are quick topics. Deep ones need a sentence model."), offers))
    notes = list(
        dict.fromkeys((*(note for batch in search.choices.batches for note in batch.notes), *search.shown.tree.notes))
    )
    if len(text := " ".join(notes)) > _LONGEST_NOTES:
        found.append(Notice(shortened(text, _LONGEST_NOTES), [(tr("Details"), partial(tell, "\n".join(notes[:40])))]))
    elif notes:
        found.append(Notice(text))
    return found


def placeholder(search: Search, commands: Commands, show_engine: Callable[[str], object]) -> Notice:
    """For when there is no result to list."""
    if search.shown.results:
        return _nothing_here(search, commands)
    stop = [commands.offer("stop")]
    if search.loading:
        return Notice("", stop, heading=tr("Reading…"), icon="document")
    if search.arranger.sorting:
        return Notice("", stop, heading=tr("Sorting the results into topics…"), icon="tree")
    if search.searching:
        return Notice(tr("Topics appear as soon as the first engine answers."), heading=tr("Searching…"))
    if search.arranger.failure:
        again: Offer = (tr("Try again"), search.arranger.retry)
        return Notice(search.arranger.failure, [again], heading=tr("There are no topics yet"), icon="warning")
    offers = [commands.offer("open", tr("Open another file…"))]
    if search.failure:
        return Notice(search.failure, offers, heading=tr("The file could not be opened"), icon="failed")
    if search.live:
        return _nothing_found(search, commands, show_engine)
    return Notice(
        tr("Open another file, or type a query above."), offers, heading=tr("This list is empty"), icon="document"
    )


def _nothing_found(search: Search, commands: Commands, show_engine: Callable[[str], object]) -> Notice:
    states = [state for gathering in search.live for state in gathering.states]
    outcomes = {str(state.outcome) for state in states}
    again, engines = commands.offer("again", tr("Try again")), commands.offer("pick_engines", tr("Choose engines"))
    if failure := search.live[0].failure:
        return Notice(failure, [engines], heading=tr("The search could not start"), icon="failed")
    if waiting := [state for state in states if state.needs_you]:
        offers = [_opening(state, show_engine) for state in waiting[:3]]
        text = tr("It shows a page that only a person can answer. The search goes on once you have.")
        return Notice(text, offers, heading=tr("An engine needs you"), icon="warning")
    if "stopped" in outcomes or not states:
        return Notice(tr("No result had arrived yet."), [again], heading=tr("The search was stopped"))
    if "empty" in outcomes:
        text = tr("Check the spelling, use fewer words, or ask other engines.")
        return Notice(text, [commands.offer("query", tr("Change the query")), engines], heading=tr("Nothing was found"))
    if outcomes == {"offline"}:
        text = tr(
            "No engine could be reached. Check your connection or proxy. Saved lists and the samples work offline."
        )
        return Notice(text, [again, commands.offer("sample")], heading=tr("You seem to be offline"), icon="globe")
    summaries = "\n".join(state.summary for state in states[:8])
    return Notice(summaries, [again, engines], heading=tr("No engine answered"), icon="failed")


def _nothing_here(search: Search, commands: Commands) -> Notice:
    reading = search.reading
    if reading.filter.strip():
        offers: list[Offer] = [(tr("Clear the filter"), lambda: search.read(filter=""))]
        if reading.paths or reading.shelf != "all":
            offers.insert(0, (tr("Look in all results"), lambda: search.read(paths=(), shelf="all")))
        text = tr("No result here has “{text}”.", text=reading.filter.strip()[:80])
        return Notice(text, offers, heading=tr("No match"), icon="filter")
    if reading.shelf == "all" and search.shown.hidden:
        text = trn("{n} result is hidden.", "{n} results are hidden.", len(search.shown.hidden))
        return Notice(
            text, [(tr("Show"), lambda: search.read(shelf="hidden"))], heading=tr("Nothing here"), icon="filter"
        )
    return Notice("", [(tr("All results"), lambda: search.read(shelf="all"))], heading=tr("Nothing here"), icon="tree")


def _opening(state: "EngineState", show_engine: Callable[[str], object]) -> Offer:
    return tr("Open {engine}", engine=state.title), partial(show_engine, state.engine)


def activity(search: Search) -> str:
    """What the user is waiting for, if anything."""
    if search.loading:
        return tr("Reading…")
    if search.searching:
        return tr("Searching…")
    if search.arranger.sorting:
        return tr("Sorting the results into topics…")
    return tr("Refining the topics…") if search.arranger.refining else ""


def pending(search: Search) -> str:
    """The offer to show what is being held back so that nothing moves under the user's eyes."""
    if waiting := search.waiting:
        more = len(waiting.results) - len(search.shown.results)
        return trn("Show {n} more result", "Show {n} more results", more) if more > 0 else tr("Show the newer topics")
    return tr("Put in rank order") if search.shown is not NOTHING and search.out_of_order else ""
