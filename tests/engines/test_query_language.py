import pytest

from searchgrove.engines.catalogue import built_in
from searchgrove.engines.query_language import language_of_query
from searchgrove.engines.templates import fill_request, placeholder_values
from searchgrove.options import Options
from searchgrove.translation import set_interface_language


@pytest.mark.parametrize(
    ("query", "language"),
    [
        ("refractia luminii", "ro"),
        ("înot în mare", "ro"),
        ("refracție", "ro"),
        ("cum se face painea -site:the.com", "ro"),
        ("machine learning", "en"),
        ("die Geschichte der Stadt", "de"),
        ("преломление света", "ru"),
        ("光の屈折", "ja"),
        ("zebra site:fr.wikipedia.org", "fr"),
        ("1984", ""),
        ("xqzv", ""),
    ],
)
def test_the_words_tell_the_language(query, language):
    assert language_of_query(query) == language


@pytest.mark.parametrize(
    "query", ["château", "los angeles", "guido van rossum", "α-synuclein", "Gödel", "são paulo weather"]
)
def test_names_and_loan_words_do_not_leave_english(query):
    assert language_of_query(query) in ("", "en")


def address(name, query, **options):
    definition = built_in()[name]
    return fill_request(definition, placeholder_values(definition, query, Options(**options))).url


def test_the_choice_comes_first_then_the_words_then_the_interface():
    assert address("wikipedia", "1984").startswith("https://en.")
    set_interface_language("ro")
    assert address("wikipedia", "1984").startswith("https://ro.")
    assert address("wikipedia", "machine learning").startswith("https://en.")
    assert address("wikipedia", "machine learning", language="fr").startswith("https://fr.")
    assert address("wikipedia", "machine learning", language="fr", query_language="de").startswith("https://de.")


def test_a_guess_chooses_an_edition_but_does_not_narrow_a_web_engine():
    assert address("google_news", "înot în mare").endswith("&hl=ro&gl=RO&ceid=RO:ro")
    assert "lang" not in address("google", "înot în mare")
    assert "lr=lang_ro" in address("google", "înot în mare", query_language="ro")
