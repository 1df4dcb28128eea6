"""Weighing what two records say, to tell whether they are one page or one paper."""

from collections.abc import Sequence
from enum import IntEnum

from searchgrove.bibliography.comparison import (
    Likeness,
    compare_signs,
    compare_titles,
    first_number,
    is_same_venue,
    page_span,
    pages_overlap,
    shared_authors,
    surnames,
    title_signs,
    title_words,
    venue_names,
)
from searchgrove.identity import ID_KINDS, is_reference, page_key, paper_ids
from searchgrove.metasearch.details import have_other_dates, have_other_details
from searchgrove.model import Result
from searchgrove.net.addresses import without_amp

# Many papers of one year are called "Editorial" or "Letter to the editor".
_DISTINCTIVE_TITLE_LETTERS = 20
_DISTINCTIVE_TITLE_WORDS = 3
_STOCK_WORDS = """a an the to of from for on and in by editor editors editorial letter letters reply response author
    authors s comment comments book review reviews guest special issue introduction this note notes news table contents
    board information front back matter index subject message chief president annual report abstracts proceedings"""
_STOCK_TITLE_WORDS = frozenset(_STOCK_WORDS.split())
# More pages than these are a whole section of abstracts.
_PAGES_OF_A_PAPER = range(3, 41)


class Verdict(IntEnum):
    # Something shows that they are two works.
    DISTINCT = 0
    # Nothing speaks for them, and nothing rules them out.
    UNKNOWN = 1
    POSSIBLE = 2
    # They agree as far as they go, which is enough unless another work fits as well.
    LIKELY = 3
    SAME = 4


class Evidence:
    """What a record says about which work it is, in the form in which that is compared."""

    __slots__ = (
        "address", "authors", "ids", "is_reference", "is_row", "issue", "list_number", "pages", "record",
        "shares_link", "title", "volume", "year",
    )  # fmt: skip

    def __init__(self, record: Result, list_number: int, is_from_file: bool) -> None:
        fields = record.fields
        self.record, self.list_number = record, list_number
        # An engine's result stands for the page at its address. A file's row may be one of many things on that page.
        self.is_row = is_from_file and "engines" not in fields
        # Whether some file gives its address or an id of its to rows with unlike titles: see `mark_shared_links`.
        self.shares_link = False
        self.address = page_key(record)
        self.ids = paper_ids(record, self.address)
        self.is_reference = is_reference(record)
        # Words are joined by spaces: with 100,000 records, lists would keep the garbage collector busy.
        self.title = " ".join(title_words(record.title)) if fields else ""
        self.authors = " ".join(surnames(fields["authors"])) if "authors" in fields else ""
        self.year = int(first_number(fields["year"]) or 0) if "year" in fields else 0
        self.volume = first_number(fields["volume"]) if "volume" in fields else ""
        self.issue = first_number(fields["issue"]) if "issue" in fields else ""
        self.pages = page_span(fields["pages"]) if "pages" in fields else None

    @property
    def words(self) -> list[str]:
        return self.title.split() if self.record.fields else title_words(self.record.title)

    @property
    def links(self) -> list[str]:
        """Its ids and its address."""
        ids = [f"{kind} {value}" for kind, value in self.ids.items()]
        return [*ids, without_amp(self.address)] if self.address else ids

    @property
    def has_distinctive_title(self) -> bool:
        words = self.words
        is_long = len(words) >= _DISTINCTIVE_TITLE_WORDS and sum(map(len, words)) >= _DISTINCTIVE_TITLE_LETTERS
        # Chinese and Japanese are written without spaces, and say more with each letter.
        is_long |= sum(letter >= "\u3000" for letter in self.title) >= _DISTINCTIVE_TITLE_LETTERS // 2
        return is_long and not _STOCK_TITLE_WORDS.issuperset(words)


def mark_shared_links(records: Sequence[Evidence]) -> None:
    """Mark the records whose address or id does not say which they are, as with the reviews of one product."""
    first_rows: dict[str, Evidence] = {}
    shared = set()
    for row in records:
        for link in row.links if row.is_row else ():
            first = first_rows.setdefault(f"{row.list_number} {row.record.sources[0].source} {link}", row)
            if first is not row and link not in shared and _are_two_rows(first, row):
                shared.add(link)
    for record in records if shared else ():
        record.shares_link = not shared.isdisjoint(record.links)


def _are_two_rows(one: Evidence, other: Evidence) -> bool:
    # A bookmark may be filed twice, under any names.
    if one.record.url == other.record.url and ("folder" in one.record.fields or "folder" in other.record.fields):
        return False
    has_texts = all(each.record.title or each.record.snippet for each in (one, other))
    return has_texts and _title_likeness(one, other) <= Likeness.SIMILAR


def weigh(one: Evidence, other: Evidence) -> Verdict:
    """Whether two records are one work."""
    ids = [other.ids[kind] == value for kind, value in one.ids.items() if kind in other.ids]
    has_one_address = bool(one.address) and one.address == other.address
    if not all(ids):
        return _under_two_ids(one, other, shares_id=any(ids))
    if ids and _are_page_and_download(one, other):
        return Verdict.DISTINCT
    if one.is_reference and other.is_reference:
        return _weigh_references(one, other, shares_id=bool(ids), shares_address=has_one_address)
    if ids or has_one_address:
        needs_title = one.shares_link and (one.is_row or other.is_row)
        if needs_title and (likeness := _title_likeness(one, other)) <= Likeness.SIMILAR:
            is_unrelated = likeness is Likeness.UNRELATED and one.is_row and other.is_row
            return Verdict.DISTINCT if is_unrelated else Verdict.POSSIBLE
        # A bare link to a supplement or a journal fits every paper in it.
        return Verdict.LIKELY if one.is_reference or other.is_reference else Verdict.SAME
    if one.address and without_amp(one.address) == without_amp(other.address):
        return Verdict.SAME if _title_likeness(one, other) >= Likeness.SHORTENED else Verdict.UNKNOWN
    if one.year and one.year == other.year and one.title == other.title and one.has_distinctive_title:
        if _are_two_pages_of_a_site(one, other) or _title_likeness(one, other) < Likeness.EQUAL:
            return Verdict.UNKNOWN
        return Verdict.POSSIBLE if _are_two_issues(one, other) else Verdict.LIKELY
    return Verdict.UNKNOWN


def are_two_works(one: Evidence, other: Evidence) -> bool:
    """Whether two records contradict each other, so that no third one may bring them together."""
    verdict = weigh(one, other)
    if verdict is not Verdict.POSSIBLE:
        return verdict is Verdict.DISTINCT
    if any(other.ids.get(kind, value) != value for kind, value in one.ids.items()):
        return True
    if not (one.is_reference and other.is_reference):
        return True
    agree = _Agreement(one, other)
    has_other_title = agree.title is not None and agree.title <= Likeness.SIMILAR
    has_other_place = False in (agree.volume, agree.pages) or (not agree.pages and False in (agree.venue, agree.issue))
    is_other_issue = not agree.pages and _are_two_issues(one, other)
    return has_other_title or has_other_place or is_other_issue or _are_of_two_kinds(one, other)


def _title_likeness(one: Evidence, other: Evidence) -> Likeness:
    likeness = compare_titles(one.words, other.words)
    if likeness <= Likeness.SIMILAR or one.record.title == other.record.title:
        return likeness
    return min(likeness, compare_signs(title_signs(one.record.title), title_signs(other.record.title)))


class _Agreement:
    """For each part of two references: True where they agree, False where they differ, None where one is silent."""

    def __init__(self, one: Evidence, other: Evidence) -> None:
        self.title = _title_likeness(one, other) if one.title and other.title else None
        self.is_distinctive = one.has_distinctive_title and other.has_distinctive_title
        self.has_one_title = self.is_distinctive and self.title in (Likeness.RESPELLED, Likeness.EQUAL)
        names = one.authors.split(), other.authors.split()
        self.shared_authors = shared = shared_authors(*names) if all(names) else None
        self.authors = None if shared is None else shared > 0.5 or (shared == 0.5 and names[0][0] == names[1][0])
        self.years_apart = abs(one.year - other.year) if one.year and other.year else None
        # A paper is often online a year before it is in print.
        self.year = None if self.years_apart is None else self.years_apart <= 1
        self.venue = _compare_venues(one, other)
        self.volume = one.volume == other.volume if one.volume and other.volume else None
        self.issue = one.issue == other.issue if one.issue and other.issue else None
        self.pages: bool | None = None
        if one.pages and other.pages and one.pages.is_article_number == other.pages.is_article_number:
            # A paper may start on the page where the last one ends, so an overlap counts only under one title.
            starts_alike = one.pages.first == other.pages.first != 0
            self.pages = starts_alike or (self.has_one_title and pages_overlap(one.pages, other.pages))
        # Abstracts and letters share a page with others, even with others by their authors. A full paper does not.
        self.fills_same_pages = bool(
            one.pages
            and one.pages == other.pages
            # Online journals start every paper on page 1.
            and one.pages.first > 1
            and one.pages.last - one.pages.first + 1 in _PAGES_OF_A_PAPER
        )

    @property
    def has_one_place(self) -> bool:
        """Whether they start on one page of one volume."""
        if not self.pages or self.volume is False:
            return False
        return bool(self.volume and self.venue) or (bool(self.volume or self.venue) and self.year is not False)


def _compare_venues(one: Evidence, other: Evidence) -> bool | None:
    venue, other_venue = one.record.fields.get("journal"), other.record.fields.get("journal")
    if not venue or not other_venue or "arxiv" in f"{venue} {other_venue}".lower():
        return None
    return venue == other_venue or is_same_venue(venue_names(venue), venue_names(other_venue))


def _weigh_references(one: Evidence, other: Evidence, shares_id: bool, shares_address: bool) -> Verdict:
    is_linked = shares_id or shares_address
    if _are_far_apart(one, other, is_linked):
        return Verdict.DISTINCT
    agree = _Agreement(one, other)
    if agree.title is None or agree.title <= Likeness.SIMILAR:
        # These ids are never a whole issue's or book's, as a DOI may be, and outlast a new or translated title.
        if any(kind in one.ids and kind in other.ids for kind in ("pmid", "arxiv")) and agree.authors is not False:
            return Verdict.SAME
        return _under_two_titles(agree, shares_id, is_linked)
    if shares_id:
        return _under_one_id(agree)
    if agree.has_one_place:
        return _in_one_place(agree)
    return _without_a_place(agree, one, other, shares_address)


def _are_far_apart(one: Evidence, other: Evidence, is_linked: bool) -> bool:
    """Rule out most pairs at little cost, such as editorials and the abstracts of one supplement."""
    has_other_pages = bool(one.pages and other.pages and not pages_overlap(one.pages, other.pages))
    if one.volume and other.volume and one.volume != other.volume and not is_linked:
        return has_other_pages or one.year != other.year
    names = set(one.authors.split())
    return has_other_pages and bool(names and other.authors) and names.isdisjoint(other.authors.split())


def _under_two_titles(agree: _Agreement, shares_id: bool, is_linked: bool) -> Verdict:
    if False in (agree.authors, agree.pages):
        return Verdict.DISTINCT
    if shares_id and agree.title is None:
        return Verdict.LIKELY
    if agree.has_one_place and agree.fills_same_pages and agree.authors:
        # Another wording, or a translation.
        is_sure = (shares_id or agree.title is Likeness.SIMILAR) and False not in (agree.venue, agree.issue)
        return Verdict.SAME if is_sure and agree.shared_authors == 1 else Verdict.POSSIBLE
    if agree.title is Likeness.UNRELATED:
        return Verdict.POSSIBLE if shares_id and agree.shared_authors == 1 else Verdict.DISTINCT
    return Verdict.POSSIBLE if is_linked or (agree.has_one_place and agree.authors) else Verdict.DISTINCT


def _under_two_ids(one: Evidence, other: Evidence, shares_id: bool) -> Verdict:
    """A DOI can be mistyped, or issued twice when a journal moves, but only if all else agrees."""
    if not (one.title == other.title and (shares_id or (one.pages and one.pages == other.pages))):
        return Verdict.DISTINCT
    agree = _Agreement(one, other)
    if False in (agree.authors, agree.volume, agree.issue, agree.venue, agree.year):
        return Verdict.DISTINCT
    is_sure = agree.has_one_title and agree.authors and agree.volume and agree.fills_same_pages
    has_two_pmids = "pmid" in one.ids and other.ids.get("pmid", one.ids["pmid"]) != one.ids["pmid"]
    return Verdict.SAME if is_sure and not has_two_pmids else Verdict.POSSIBLE


def _under_one_id(agree: _Agreement) -> Verdict:
    if agree.shared_authors == 0:
        # Letters about one paper share its title, and in some journals one DOI.
        if not agree.has_one_title:
            return Verdict.DISTINCT
        return Verdict.SAME if agree.fills_same_pages else Verdict.POSSIBLE
    return Verdict.POSSIBLE if agree.pages is False and not agree.has_one_title else Verdict.SAME


def _in_one_place(agree: _Agreement) -> Verdict:
    if agree.authors is False:
        if agree.has_one_title and (agree.fills_same_pages or (agree.shared_authors or 0) >= 0.5):
            return Verdict.SAME
        return Verdict.POSSIBLE if agree.is_distinctive else Verdict.DISTINCT
    if agree.authors and agree.is_distinctive:
        # A series can have one title, and its journal may number each issue from page 1.
        is_doubtful = agree.issue is False and not (agree.has_one_title and agree.fills_same_pages)
        return Verdict.POSSIBLE if is_doubtful else Verdict.SAME
    if agree.issue is False:
        return Verdict.DISTINCT
    if agree.venue is False:
        return Verdict.POSSIBLE if agree.authors or agree.is_distinctive else Verdict.DISTINCT
    return Verdict.SAME if agree.authors or agree.is_distinctive or agree.venue else Verdict.POSSIBLE


def _without_a_place(agree: _Agreement, one: Evidence, other: Evidence, shares_address: bool) -> Verdict:
    """For alike titles, where pages are missing or differ."""
    if agree.shared_authors == 0 or (agree.year is False and not (agree.authors and agree.venue and agree.volume)):
        return Verdict.DISTINCT
    is_shortened = agree.title is Likeness.SHORTENED
    if conflicts := [agree.volume, agree.issue, agree.pages, agree.venue, agree.authors, agree.year].count(False):
        if shares_address and conflicts == 1 and agree.venue is False and not is_shortened:
            return Verdict.SAME
        is_elsewhere = conflicts > (1 if agree.venue is False or is_shortened else 2)
        return Verdict.DISTINCT if is_elsewhere or not agree.is_distinctive else Verdict.POSSIBLE
    if shares_address:
        return Verdict.POSSIBLE if is_shortened or agree.years_apart or _are_two_issues(one, other) else Verdict.LIKELY
    doubt = Verdict.POSSIBLE if agree.authors else Verdict.UNKNOWN
    if _are_two_pages_of_a_site(one, other) or _are_of_two_kinds(one, other) or _are_two_issues(one, other):
        return doubt if agree.is_distinctive else Verdict.UNKNOWN
    if agree.authors and agree.shared_authors != 1 and one.authors.split()[0] != other.authors.split()[0]:
        return doubt
    if not agree.is_distinctive:
        if not (agree.authors and agree.years_apart == 0):
            return Verdict.UNKNOWN
        # An editor writes an "Editorial" for every issue.
        is_one_item = agree.issue or not _STOCK_TITLE_WORDS.issuperset(one.words)
        is_copy = agree.title is Likeness.EQUAL and (one.list_number != other.list_number or agree.venue)
        return Verdict.LIKELY if is_copy and is_one_item else Verdict.POSSIBLE
    if is_shortened:
        return Verdict.LIKELY if agree.authors and agree.venue and agree.volume and agree.issue else doubt
    if agree.years_apart == 0:
        return Verdict.LIKELY if agree.authors or agree.title is Likeness.EQUAL else Verdict.POSSIBLE
    # A yearly report keeps its title too, but then neither copy lacks the volume that the other has.
    is_online_first = agree.years_apart is None or bool(one.volume or other.volume)
    return Verdict.LIKELY if agree.authors and agree.venue and is_online_first else doubt


def _are_two_pages_of_a_site(one: Evidence, other: Evidence) -> bool:
    """A site does not keep one work at two addresses."""
    return one.address != other.address and one.address.partition("/")[0] == other.address.partition("/")[0]


def _are_two_issues(one: Evidence, other: Evidence) -> bool:
    """Whether a detail shows that one title came out twice: as two editions, patents, reports or monthly columns."""
    if have_other_details(one.record, other.record):
        return True
    # A paper has a date and an address as a preprint, others when it is online, and others again in print.
    if any(each.ids or each.volume or each.pages for each in (one, other)):
        return False
    are_standalone_rows = one.list_number == other.list_number and all(
        each.is_row and each.is_reference and each.address and "journal" not in each.record.fields
        for each in (one, other)
    )
    return (are_standalone_rows and one.address != other.address) or have_other_dates(one.record, other.record)


def _are_of_two_kinds(one: Evidence, other: Evidence) -> bool:
    """Whether only one is a thesis, a book or the like, which often shares its title with its author's article."""
    kinds = {each.record.fields.get("type") for each in (one, other)}
    return None not in kinds and len(kinds) == 2 and not kinds.isdisjoint(("thesis", "book", "dataset", "patent"))


def _are_page_and_download(one: Evidence, other: Evidence) -> bool:
    """Whether they are a preprint's page and its PDF from one web engine, which means two results."""
    is_download, other_is = (each.address.startswith("arxiv.org/pdf/") for each in (one, other))
    if is_download == other_is or one.list_number != other.list_number:
        return False
    return not any(kind in each.record.fields for each in (one, other) for kind in ID_KINDS)
