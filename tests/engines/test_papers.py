"""What engines' replies give beyond a title: a paper's fields, and text as its definition declares it."""

import json

import pytest

from searchgrove.engines.catalogue import built_in
from searchgrove.engines.definition import DefinitionError
from searchgrove.engines.definition_files import parse_definition
from searchgrove.engines.replies.reply_reader import read_reply
from searchgrove.net.exchange import Reply

TITLE = "10<sup>6</sup> mosses"
REPLIES = {
    "crossref": {"message": {"items": [{
        "URL": "https://a.example/", "title": [TITLE], "type": "journal-article", "volume": "12", "issue": "3",
        "page": "7-19", "ISSN": ["1234-567X"], "author": [{"family": "Sava", "given": "Tudor"}, {"name": "Blue Heron"}],
    }]}},
    "europepmc": {"resultList": {"result": [{
        "source": "MED", "id": "1", "title": TITLE, "pubTypeList": {"pubType": ["Study", "Journal Article"]},
        "journalInfo": {"volume": "12", "issue": "3", "journal": {"issn": "1234-567X"}}, "pageInfo": "7-19",
        "authorList": {"author": [{"lastName": "Sava", "firstName": "Tudor"}, {"collectiveName": "Blue Heron"}]},
    }]}},
    "openalex": {"results": [{
        "id": "https://a.example/", "title": TITLE, "type": "article",
        "biblio": {"volume": "12", "issue": "3", "first_page": "7", "last_page": "19"},
        "primary_location": {"source": {"issn": ["1234-567X"]}},
        "authorships": [{"author": {"display_name": name}} for name in ("Tudor Sava", "Blue Heron,")],
    }]},
    "pubmed": f"""<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID><Article>
        <Journal><ISSN>1234-567X</ISSN><JournalIssue><Volume>12</Volume><Issue>3</Issue></JournalIssue></Journal>
        <ArticleTitle>{TITLE}</ArticleTitle><Pagination><MedlinePgn>7-19</MedlinePgn></Pagination>
        <AuthorList><Author><LastName>Sava</LastName><ForeName>Tudor</ForeName><Initials>T</Initials></Author>
        <Author><CollectiveName>Blue Heron</CollectiveName></Author></AuthorList>
        <PublicationTypeList><PublicationType>Journal Article</PublicationType></PublicationTypeList>
        </Article></MedlineCitation></PubmedArticle></PubmedArticleSet>""",
}  # fmt: skip
OWN = 'name = "own"\nformat = "json"\naddress = "https://a.example/?q={query}"\nitems = "@"\n'


def first(definition, reply):
    text = reply if isinstance(reply, str) else json.dumps(reply)
    return read_reply(definition, Reply("https://a.example/", text)).results[0]


@pytest.mark.parametrize("engine", REPLIES)
def test_scholarly_engines_fill_the_same_fields(engine):
    paper = first(built_in()[engine], REPLIES[engine])
    assert (paper.title, paper.fields["authors"]) == ("10⁶ mosses", "Sava, Tudor; Blue Heron,")
    wanted = {"type": "article-journal", "volume": "12", "issue": "3", "pages": "7-19", "issn": "1234-567X"}
    assert paper.fields.items() >= wanted.items()


@pytest.mark.parametrize(
    ("line", "snippet"),
    [
        ('snippet_text = "plain"', "<b>A</b> <div> &lt;i&gt;"),
        ('snippet_text = "markup"', "A <i>"),
        ("", "A <div> <i>"),
    ],
)
def test_a_definition_says_what_its_text_is(line, snippet):
    reply = [{"url": "https://b.example/", "title": "T", "snippet": "<b>A</b> <div> &lt;i&gt;"}]
    assert first(parse_definition(OWN + line), reply).snippet == snippet


def test_an_unknown_kind_of_text_is_refused():
    with pytest.raises(DefinitionError, match=r"heading_text.*plain, markup, mixed"):
        parse_definition(OWN + 'heading_text = "html"')
