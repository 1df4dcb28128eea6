import json
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchgrove.engines.catalogue import built_in
from searchgrove.engines.definition import DefinitionError
from searchgrove.engines.definition_files import definition_text, parse_definition
from searchgrove.engines.templates import fill_request, ignored_settings, placeholder_values, rerouter
from searchgrove.options import Options

EVERYTHING = Options(language="de", region="gb", time_range="week", safe_search="strict")


def question(name, query="jaguar", options=Options()):  # noqa: B008
    definition = built_in()[name]
    return fill_request(definition, placeholder_values(definition, query, options))


def parameters(asked):
    return dict(parse_qsl(asked.form or urlsplit(asked.url).query))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("duckduckgo", {"kl": "uk-en", "df": "w", "kp": "1"}),
        ("yahoo", {"btf": "w", "sB": "v=1&vm=r&fl=1&vl=lang_de"}),
        ("bing", {"setlang": "de", "cc": "gb", "adlt": "strict", "filters": 'ex1:"ez2"'}),
        ("brave", {"tf": "pw", "safesearch": "strict", "country": "gb", "ui_lang": "de-de"}),
        ("google", {"hl": "de", "lr": "lang_de", "cr": "countryGB", "tbs": "qdr:w", "safe": "high"}),
        ("mojeek", {"safe": "1", "lb": "de", "arc": "gb"}),
        ("startpage", {"with_date": "w", "qadf": "heavy", "language": "deutsch", "qsr": "en_GB"}),
        ("brave_api", {"country": "GB", "search_lang": "de", "safesearch": "strict", "freshness": "pw"}),
        ("searxng", {"language": "de-GB", "safesearch": "2", "time_range": "week"}),
    ],
)
def test_settings_reach_the_engines_that_have_them(name, expected):
    asked = question(name, options=EVERYTHING)
    assert expected.items() <= (parameters(asked) | dict(asked.cookies)).items()


def test_unset_settings_leave_no_parameter():
    assert question("mojeek").url == "https://www.mojeek.com/search?q=jaguar"
    assert parameters(question("europepmc"))["query"] == "jaguar"


def test_settings_that_an_engine_lacks_are_named():
    assert ignored_settings(built_in()["mwmbl"], EVERYTHING) == ("language", "region", "time range", "safe search")
    assert ignored_settings(built_in()["yahoo"], Options(time_range="year", region="de")) == ("time range",)
    assert ignored_settings(built_in()["google"], EVERYTHING) == ignored_settings(built_in()["mwmbl"], Options()) == ()


def test_queries_are_spelt_as_the_engine_needs():
    assert parameters(question("arxiv", 'soft "k means"'))["search_query"] == 'all:soft AND all:"k means"'
    assert parameters(question("arxiv", "ti:a OR au:b"))["search_query"] == "ti:a OR au:b"
    assert parameters(question("duckduckgo", "css !important"))["q"] == 'css "!important"'


@given(st.text(min_size=1))
def test_any_query_stays_one_parameter(query):
    asked = parameters(question("yahoo", "{key}&x=1 " + query))
    assert (list(asked), asked["p"][:9]) == (["p"], "{key}&x=1")
    assert list(json.loads(question("keenable", f"a {query}").form)) == ["query"]


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("http://127.0.0.1:81", "http://127.0.0.1:81/search?q=a"),
        ("https://mine.example/searx/", "https://mine.example/searx/search?q=a"),
        ("https://mine.example/searx/search", "https://mine.example/searx/search?q=a"),
    ],
)
def test_a_replacement_address(address, expected):
    reroute = rerouter(built_in()["searxng"], Options(), address)
    assert reroute("https://searxng.invalid/search?q=a") == reroute(expected) == expected
    assert reroute("https://other.example/") == "https://other.example/"


def test_a_time_range_binds_every_alternative():
    dated = Options(time_range="week")
    assert parameters(question("europepmc", "a OR b", dated))["query"].startswith("(a OR b) AND FIRST_PDATE:[")
    assert parameters(question("arxiv", "a OR b", dated))["search_query"].startswith(
        "(all:a OR all:b) AND submittedDate:["
    )


def test_what_an_api_would_refuse_is_not_sent():
    assert parameters(question("openalex", "why is the sky blue?"))["search"] == "why is the sky blue"
    unlisted = Options(region="ro", language="el")
    assert not {"country", "search_lang"} & parameters(question("brave_api", options=unlisted)).keys()
    assert ignored_settings(built_in()["brave_api"], unlisted) == ("language", "region")


def test_brave_is_not_sent_a_region_that_it_lacks():
    assert "country" not in dict(question("brave", options=Options(region="ro")).cookies)


def test_a_json_body_has_numbers_as_numbers_and_nothing_that_is_unset():
    definition = parse_definition(
        'name = "a"\nformat = "json"\nitems = "r"\nmethod = "POST"\naddress = "https://a.example/?v=2"\n'
        "[body]\nexact = true\n"
        'find = {text = "{query}", size = "{count}", in = ["all", "{language}"], since = "{since}"}'
    )
    assert parse_definition(definition_text(definition)) == definition
    asked = fill_request(definition, placeholder_values(definition, '1984 "}', Options()) | {"count": "5"})
    assert (asked.url, dict(asked.headers)) == ("https://a.example/?v=2", {"Content-Type": "application/json"})
    assert json.loads(asked.form) == {"exact": True, "find": {"text": '1984 "}', "size": 5, "in": ["all"]}}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('body = {q = "a"}', "method"),
        ('method = "POST"\nbody = {day = 2026-01-01}', "body"),
        ('method = "POST"\nbody = {q = "{nothing}"}', "nothing"),
        ('operators = ["NEAR"]', "operators"),
        ('operators = []\nquery_fields = {site = "{first}"}', "first"),
        ("budget = [5]", "budget"),
    ],
)
def test_a_fault_in_the_request_is_named(text, fault):
    with pytest.raises(DefinitionError, match=fault):
        parse_definition(f'name = "a"\naddress = "https://a.example/?q={{query}}"\n{text}')
