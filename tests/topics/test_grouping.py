from searchgrove import Result, Source, TopicTree
from searchgrove.topics.grouping import by_engine, by_site


def outline(group, *results):
    topics = group(TopicTree("", results, ())).topics
    return [(topic.label, [member.result for member in topic.members], topic.other) for topic in topics]


def at(*addresses):
    return [Result("", address) for address in addresses]


def test_sites_come_by_size_and_single_results_share_the_last_branch():
    hosts = ["a.example", "lone.example", "www.b.example", "B.example", "a.example", "b.example"]
    assert outline(by_site, *at(*(f"https://{host}/" for host in hosts), "")) == [
        ("b.example", [2, 3, 5], False),
        ("a.example", [0, 4], False),
        ("Other sites", [1, 6], True),
    ]


def test_subdomains_are_one_site_unless_they_have_different_owners():
    hosts = ["en.wiki.example", "ro.wiki.example", "ana.pages.dev", "ion.pages.dev"]
    assert outline(by_site, *at(*(f"https://{host}/" for host in hosts))) == [
        ("wiki.example", [0, 1], False),
        ("Other sites", [2, 3], True),
    ]


def test_sites_are_all_named_when_none_repeats():
    assert outline(by_site, *at("https://a.example", "https://b.example")) == [
        ("a.example", [0], False),
        ("b.example", [1], False),
    ]


def test_a_result_is_once_under_each_engine_that_found_it():
    results = [
        Result("", sources=(Source("yahoo", 1), Source("mwmbl", 4), Source("mwmbl", 9))),
        Result("", sources=(Source("list.json", 1),), fields={"engines": "mwmbl; brave"}),
        Result(""),
    ]
    assert outline(by_engine, *results) == [
        ("mwmbl", [0, 1], False),
        ("yahoo", [0], False),
        ("brave", [1], False),
        ("Unknown source", [2], True),
    ]


def test_an_empty_list_has_no_branches():
    assert outline(by_site) == outline(by_engine) == []
