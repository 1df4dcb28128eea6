import random
from dataclasses import replace

import pytest

from searchgrove.ese import corrections
from searchgrove.ese.analysis import Analyser
from searchgrove.ese.evaluation.experiments import evaluate, folds
from searchgrove.ese.evaluation.tuning import tune
from searchgrove.ese.model import EseError, InterfaceKey, Stopped
from searchgrove.ese.project import Project
from searchgrove.options.ese import EseOptions
from support.shops import form, index_of, label_of, page, project, sample

DOMAINS = {"books", "music", "flights", "hotels", "cameras", "insurance"}
WISE = EseOptions(method="wise")
NEW_PAGES = [
    page(form("Author", "Title", "ISBN") + f"<p>Paperback novels and {word}</p>", f"https://{word}.example/")
    for word in ("atlases", "comics", "essays")
]


def analyse(state):
    return Analyser().analyse(state)


def unseeded(**options):
    return replace(sample(), seeds={}, options=EseOptions(**options))


def groups(analysis):
    return {frozenset(analysis.interfaces[index].key for index in each.members) for each in analysis.clusters}


def labels(analysis):
    return [cluster.label for cluster in analysis.clusters]


def test_seeds_name_the_clusters():
    analysis = analyse(sample())
    assert set(labels(analysis)) == DOMAINS
    assert analysis.scores.f == 1
    assert {"Title", "Author"} <= set(analysis.clusters[labels(analysis).index("books")].typical_fields)


@pytest.mark.parametrize("options", [EseOptions(), WISE], ids=["auto", "wise"])
def test_the_interfaces_of_one_page_go_their_own_ways(options):
    analysis = analyse(sample().with_options(options))
    assert [label_of(analysis, name) for name in ("(book)", "(music)", "(form 0)", "(form 1)")] == [
        "books",
        "music",
        "flights",
        "hotels",
    ]


@pytest.mark.parametrize("count", [None, 6])
def test_without_seeds_the_groups_are_found_and_named(count):
    analysis = analyse(unseeded(clusters=count))
    assert groups(analysis) == groups(analyse(sample()))
    assert "Hotel" in label_of(analysis, "pillowmint")


@pytest.mark.parametrize("count", [2, 9, 28, 200])
def test_the_number_of_clusters_is_kept(count):
    assert len(set(labels(analyse(unseeded(clusters=count))))) == min(count, 28)


def test_wise_without_seeds_chooses_them_and_says_so():
    analysis = analyse(unseeded(method="wise", clusters=6))
    assert label_of(analysis, "skylark") == label_of(analysis, "farefinch") != label_of(analysis, "pillowmint")
    assert "taken as seeds" in analysis.notes[0]


def test_the_order_of_pages_does_not_matter():
    shuffled = tuple(random.Random(1).sample(sample().pages, len(sample().pages)))
    assert groups(analyse(replace(unseeded(), pages=shuffled))) == groups(analyse(unseeded()))


def test_known_domains_never_steer_the_clustering():
    assert analyse(replace(unseeded(), labels={})).clusters == analyse(unseeded()).clusters


def test_seeds_work_whatever_the_domains_are_called():
    names = {key: f"group {number}" for number, key in enumerate(sample().seeds)}
    assert groups(analyse(replace(sample(), seeds=names))) == groups(analyse(sample()))


@pytest.mark.parametrize("method", ["auto", "wise"])
@pytest.mark.parametrize("size", [0, 1, 2, 3, 4])
def test_tiny_collections(method, size):
    analysis = analyse(project(*sample().pages[:size], method=method))
    assert len(analysis.placements) == size
    assert analysis.clusters or not size


def test_a_page_without_words_is_in_no_cluster():
    analysis = analyse(sample().with_pages([page("<p>123</p>", file="/blank.html")]))
    assert analysis.unclustered == [index_of(analysis, "blank")]


def test_features_weigh_as_much_as_they_tell():
    goods = ["novels poetry paperback fiction", "vinyl albums jazz guitar", "hotel rooms suite breakfast"]
    noise = ["Colour", "Budget", "Postcode", "Keyword", "Catalogue", "Quantity", "Reference"]
    in_text = [page(form(noise[n % 7]) + f"<p>{goods[n % 3]}</p>", file=f"/{n}") for n in range(42)]
    in_forms = [page(form(*goods[n % 3].split()) + f"<p>{noise[n % 7]}</p>", file=f"/{n}") for n in range(42)]
    by_text, by_forms = (analyse(project(*pages)).weights for pages in (in_text, in_forms))
    assert by_text.terms > by_forms.terms
    assert by_text.labels < by_forms.labels


def test_a_page_between_two_domains_is_doubtful_with_its_runner_up():
    analysis = analyse(
        sample().with_pages([page("<p>Paperback novel author. Vinyl jazz album.</p>", file="/mixed.html")])
    )
    placement = analysis.placements[analysis.doubtful[0]]
    assert analysis.doubtful[0] == index_of(analysis, "mixed")
    assert {labels(analysis)[placement.cluster], labels(analysis)[placement.runner_up]} == {"books", "music"}


def test_the_five_features():
    analysis = analyse(sample())
    features = analysis.features(index_of(analysis, "inkwell"))
    assert features.images == 3
    assert {price for price, _ in features.prices} == {"10", "30"}
    assert all(
        word in dict(terms)
        for word, terms in (("ISBN", features.labels), ("Audiobook", features.values), ("chapter", features.terms))
    )


def test_the_currency_table_changes_the_price_terms():
    analyser = Analyser()
    before, after = analyser.analyse(sample()), analyser.analyse(sample().with_rates({"usd": 100}))
    assert {price for price, _ in after.features(index_of(before, "inkwell")).prices} == {"1000", "3000"}


def test_the_heat_map_goes_cluster_by_cluster():
    analysis = analyse(sample())
    whole, small = analysis.heat_map(), analysis.heat_map(most=10)
    assert whole.order[whole.edges[1] : whole.edges[2]] == analysis.clusters[1].members
    assert whole.cells[0, 1] == pytest.approx(analysis.similarity[whole.order[0], whole.order[1]])
    assert len(small.cells) < 16
    assert len(small.edges) == 6


def test_a_kept_analyser_agrees_with_a_fresh_one():
    analyser = Analyser()
    formless = {InterfaceKey(sample().pages[-1].file): "vinyl"}
    wise = sample().with_options(WISE)
    for state in (
        sample(),
        wise,
        replace(wise, seeds={**wise.seeds, **formless}),
        wise,
        wise.with_pages(NEW_PAGES),
        unseeded(),
    ):
        kept, fresh = analyser.analyse(state), analyse(state)
        assert (kept.clusters, kept.placements, kept.left_out) == (fresh.clusters, fresh.placements, fresh.left_out)


def test_the_first_seed_names_its_group_and_leaves_the_rest():
    analysis = analyse(unseeded())
    analysis = analyse(corrections.mark_seed(analysis, [index_of(analysis, "inkwell")], "reading"))
    assert (label_of(analysis, "dogeared"), len(analysis.clusters)) == ("reading", 6)
    assert not corrections.mark_seed(analysis, analysis.seeds, None).seeds


def test_wise_reports_a_discarded_seed():
    lonely = page(form("Carat", "Gemstone") + '<img src="a.jpg">' * 99, "https://gems.example/")
    state = sample().with_pages([lonely]).with_options(WISE)
    analysis = analyse(replace(state, seeds={**state.seeds, InterfaceKey(lonely.file): "gems"}))
    assert set(labels(analysis)) == DOMAINS
    assert label_of(analysis, "gems") is None
    assert "gems was discarded" in analysis.notes[0]


@pytest.mark.parametrize("start", [sample, unseeded, lambda: sample().with_options(WISE)])
def test_a_move_survives_new_pages_and_can_be_undone(start):
    analysis = analyse(start())
    target = label_of(analysis, "inkwell")
    moved = analyse(corrections.move(analysis, [index_of(analysis, "allegro")], target.upper()).with_pages(NEW_PAGES))
    assert [label_of(moved, name) for name in ("allegro", "inkwell", "comics")] == [target] * 3
    assert label_of(moved, "groovecellar") != target
    assert moved.placements[index_of(moved, "allegro")].origin == "corrected"
    undone = analyse(corrections.move(moved, [index_of(moved, "allegro")], None))
    assert label_of(undone, "allegro") == label_of(undone, "groovecellar")


def test_a_move_can_start_a_cluster():
    analysis = analyse(sample())
    analysis = analyse(corrections.move(analysis, [index_of(analysis, "roadwise")], "cars"))
    assert (analysis.clusters[-1].label, len(analysis.clusters[-1].members)) == ("cars", 1)


@pytest.mark.parametrize("start", [sample, unseeded])
def test_a_new_name_survives_new_pages_and_one_name_joins_two_clusters(start):
    analysis = analyse(start())
    analysis = analyse(
        corrections.rename(analysis, labels(analysis).index(label_of(analysis, "inkwell")), "Media").with_pages(
            NEW_PAGES
        )
    )
    assert label_of(analysis, "essays") == "Media"
    analysis = analyse(corrections.rename(analysis, labels(analysis).index(label_of(analysis, "allegro")), "Media"))
    assert label_of(analysis, "allegro") == label_of(analysis, "dogeared") == "Media"


def test_a_form_choice_survives_new_pages_and_keeps_the_pages_marks():
    shop = page(form("Search") + form("Wanted", action="/x", button="Send"), file="/shop.html")
    analysis = analyse(sample().with_pages([shop]))
    state = corrections.move(analysis, [index_of(analysis, "shop.html")], "music").with_form_choice(shop.file, 1, True)
    analysis = analyse(state.with_pages([*NEW_PAGES, shop]))
    assert [each.key.form for each in analysis.interfaces if each.page is shop] == [1]
    assert label_of(analysis, "shop.html") == "music"


def with_concepts(state, concepts):
    for path, names in concepts.items():
        state = state.with_concept(
            path.split("/"),
            [InterfaceKey(each.file) for each in state.pages if any(name in each.url for name in names)],
        )
    return state


@pytest.mark.parametrize("options", [EseOptions(), WISE], ids=["auto", "wise"])
def test_clusters_of_one_concept_are_merged(options):
    concepts = {
        "Goods/Media": ["dogeared", "allegro"],
        "Goods/Photo": ["aperture"],
        "Services/Travel": ["farefinch", "innkeeper"],
        "Services/Finance": ["umbrella"],
    }
    analysis = analyse(with_concepts(sample().with_options(options), concepts))
    assert {"/".join(each.concept): set(each.merged) for each in analysis.clusters} == {
        "Goods/Media": {"books", "music"},
        "Goods/Photo": {"cameras"},
        "Services/Travel": {"flights", "hotels"},
        "Services/Finance": {"insurance"},
    }
    renamed = analyse(corrections.rename(analysis, labels(analysis).index("Travel"), "Trips"))
    assert label_of(renamed, "skylark") == "Trips"


def test_a_first_concept_takes_only_the_clusters_like_it():
    analysis = analyse(with_concepts(sample(), {"Media/Print": ["inkwell", "dogeared", "campusreads"]}))
    assert set(labels(analysis)) == DOMAINS - {"books"} | {"Print"}


def test_removing_a_concept_takes_those_below_it():
    state = Project().with_concept(["A", "B"]).with_concept(["C"])
    assert [each.path for each in state.concepts] == [("A",), ("A", "B"), ("C",)]
    assert [each.path for each in state.without_concept(["A"]).concepts] == [("C",)]


@pytest.mark.parametrize("weights", [[0] * 5, [1] * 4, [-1, 1, 1, 1, 1], [float("nan")] * 5])
def test_bad_weights(weights):
    with pytest.raises(EseError, match="five numbers"):
        Project().with_weights(weights)


def test_tuning_mends_poor_weights():
    poor = sample().with_options(WISE).with_weights([0.3, 0, 0, 0, 0])
    tuning = tune(analyse(poor))
    assert tuning.before.f < 0.7
    assert tuning.scores.f > 0.9
    assert analyse(poor.with_weights(tuning.weights)).scores.f > 0.9


def test_tuning_needs_labels_and_can_be_cancelled():
    with pytest.raises(EseError, match="domain is known"):
        tune(analyse(replace(sample(), labels={})))
    with pytest.raises(Stopped):
        tune(analyse(sample()), cancelled=lambda: True)
    with pytest.raises(Stopped):
        Analyser().analyse(sample(), cancelled=lambda: True)


def test_folds_are_even_and_keep_sites_together():
    domains = {row: "ab"[row < 9] for row in range(15)}
    sites = ["one site" if row in (0, 14) else str(row) for row in domains]
    dealt = folds(domains, sites, 3, seed=4)
    assert sorted(row for fold in dealt for row in fold) == list(domains)
    assert all(sorted(domains[row] for row in fold) == list("aabbb") for fold in dealt)
    assert any({0, 14} <= set(fold) for fold in dealt)


def test_the_papers_tables():
    tables = {each.title: each.rows for each in evaluate(analyse(sample().with_options(WISE)), search=False)}
    assert ["divided", 1, 3] in tables["Interface types"]
    assert [row[:2] for row in tables["Two-fold cross-validation"]] == [["DS1", "DS2"], ["DS2", "DS1"], ["average", ""]]
    sizes = {row[0]: row[1] for row in tables["Fixed weights"]}
    assert sizes["DS1"] + sizes["DS2"] == sizes["DS3, DS4"] + sizes["DS5"] == sizes["DS6"]
    assert tables["Without each feature"][2][:6] == ["no labels", 0.1, 0, 1.02, 0.49, 0.91]
    assert tables["Plain-document baseline"][1][0] == "plain documents"
    assert tables["Concept assignment"][0][-1] == 1
