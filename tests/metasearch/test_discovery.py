import pytest

from searchgrove.engines.definition import DefinitionError
from searchgrove.engines.opensearch import read_description
from searchgrove.metasearch.checking import try_engine
from searchgrove.metasearch.discovery import import_opensearch
from searchgrove.options import Options
from support.servers import Server, page


def description(*urls, name="Bibliotecă"):
    root = '<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">'
    return f'<?xml version="1.0"?>{root}<ShortName>{name}</ShortName>{"".join(urls)}</OpenSearchDescription>'


def test_a_site_is_imported_from_its_home_page_and_tried():
    def site(visit):
        visit.send(
            {
                "/": page('<link rel="search" type="application/opensearchdescription+xml" href="/about.xml">'),
                "/about.xml": description(
                    '<Url type="application/x-suggestions+json" template="/suggest?q={searchTerms}"/>',
                    '<Url type="text/html" template="/page?q={searchTerms}"/>',
                    '<Url type="application/rss+xml" indexOffset="0" template="/feed?q={searchTerms}'
                    '&amp;i={startIndex?}&amp;l={language}&amp;box={geo:box?}"/>',
                    name="Yahoo",
                ),
                "/feed": "<rss><channel><item><title>A</title><link>https://a.example/</link></item></channel></rss>",
            }[visit.route]
        )

    with Server(site) as server:
        definition = import_opensearch(server.url, Options())
        state = try_engine(definition, "a & b", Options())
    assert definition.name == "yahoo_2"
    assert server.visits[-1].parameters == {"q": "a & b", "i": "0", "l": "*", "box": ""}
    assert [(result.title, result.url) for result in state.results] == [("A", "https://a.example/")]


def test_a_description_in_a_file_with_parameters(tmp_path):
    url = '<Url type="text/html" method="post" template="https://a.example/s">'
    url += '<Param name="q" value="{searchTerms}"/></Url>'
    (tmp_path / "a.xml").write_text(description(url), "utf-8")
    definition = import_opensearch(str(tmp_path / "a.xml"), Options())
    assert (definition.name, definition.method, definition.address) == (
        "biblioteca",
        "POST",
        "https://a.example/s?q={query}",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<html/>", "not an OpenSearch"),
        (description(), "offers no results"),
        (description('<Url type="text/html" template="https://a.example/{searchTerms}/{geo:box}"/>'), "geo:box"),
        (description('<Url type="text/html" template="file:///{searchTerms}"/>'), "address"),
    ],
)
def test_unusable_descriptions_name_the_cause(text, message):
    with pytest.raises(DefinitionError, match=message):
        read_description(text)
