"""The fields of a result, each declared once, with the names that files give it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from searchgrove.model import Result


@dataclass(frozen=True, slots=True)
class ResultField:
    """Where a field is read from and written to. Names and tags are separated by spaces, the likeliest first."""

    # Its names in tables, JSON and Carrot2's XML, without case, diacritics, spaces or punctuation.
    columns: str
    # By the format's name: the tags that it is read from, and the tag that it is exported under.
    tags: Mapping[str, str] = field(default_factory=dict)
    exported_as: Mapping[str, str] = field(default_factory=dict)
    # It holds several items, joined by "; ".
    is_list: bool = False
    # The window's filter looks in it, as it does in the title, address and snippet.
    searchable: bool = False


FIELDS = {
    "title": ResultField(
        """title articletitle documenttitle itemtitle papertitle primarytitle pagetitle resulttitle studytitle
        brieftitle recordtitle posttitle storytitle videotitle jobtitle producttitle titletext dctitle ti t1 headline
        heading titlu titlul titluarticol titre titel titulo titolo tytul cim nazev название заголовок 标题 题名 篇名
        タイトル titles title1 titleprimary originaltitle officialtitle displayname productname name denumire nume
        publicationtitle booktitle subject subiect""",
        {
            "ris": "TI T1 CT BT TT ST",
            "medline": "TI BTI TT",
            "endnote": "%T",
            "wos": "TI",
            "bibtex": "title booktitle",
            "feed": "title",
        },
        {"ris": "TI", "bibtex": "title"},
    ),
    "doi": ResultField(
        "doi itemdoi prismdoi externalidsdoi di do doilink doiurl",
        {
            "ris": "DO DI M3",
            "medline": "AID LID",
            "endnote": "%R",
            "wos": "DI",
            "bibtex": "doi",
            "feed": "doi identifier",
        },
        {"ris": "DO", "bibtex": "doi"},
    ),
    "pmid": ResultField(
        "pmid pubmedid medlinepmid externalidspubmed pm",
        {"ris": "PM", "medline": "PMID", "wos": "PM", "bibtex": "pmid pubmed_id pubmed-id"},
        {"ris": "PM", "bibtex": "pmid"},
    ),
    "arxiv": ResultField("arxiv arxivid externalidsarxiv", {"bibtex": "arxiv"}, {"bibtex": "eprint"}),
    "year": ResultField(
        "year publicationyear pubyear yearpublished publishedyear py yr anul jahr annee ano",
        {"ris": "PY Y1", "endnote": "%D", "wos": "PY", "bibtex": "year"},
        {"ris": "PY", "bibtex": "year"},
        searchable=True,
    ),
    "date": ResultField(
        """date publicationdate dateofpublication published publisheddate datepublished publishedat pubdate
        coverdate prismcoverdate issued""",
        {"ris": "DA", "medline": "DP", "bibtex": "date", "feed": "pubDate published date updated"},
        {"ris": "DA"},
    ),
    "authors": ResultField(
        """authors author authornames authorfullnames authorss authorstring firstauthors creator creators
        dccreator au a1 autori autor auteurs autoren autores""",
        {
            "ris": "AU A1",
            "medline": "FAU AU CN",
            "endnote": "%A",
            "wos": "AF AU",
            "bibtex": "author authors",
            "feed": "creator author",
        },
        {"ris": "AU", "bibtex": "author"},
        is_list=True,
        searchable=True,
    ),
    "journal": ResultField(
        """journal journaltitle journalname journalbook sourcetitle publicationtitle prismpublicationname
        publication containertitle secondarytitle pubtitle venue so jo jf t2 revista""",
        {
            "ris": "JF T2 JO JA J2",
            "medline": "JT TA",
            "endnote": "%J %B",
            "wos": "SO",
            "bibtex": "journal journaltitle booktitle",
        },
        {"ris": "T2", "bibtex": "journal"},
        searchable=True,
    ),
    "keywords": ResultField(
        "keywords authorkeywords authorskeywords keyword tags tag manualtags kw de cuvintecheie",
        {
            "ris": "KW",
            "medline": "OT MH",
            "endnote": "%K",
            "wos": "DE ID",
            "bibtex": "keywords author_keywords keyword",
            "feed": "category subject",
        },
        {"ris": "KW", "bibtex": "keywords"},
        is_list=True,
        searchable=True,
    ),
    "engines": ResultField("engines engine sources searchengine", is_list=True),
    "url": ResultField(
        """url link articleurl resulturl pageurl documenturl itemurl posturl href permalink uri weburl htmlurl
        canonicalurl adresaweb adresaurl legatura lien enlace ссылка 链接 网址 ur urls links doilink fulltextlink
        fulltexturl landingpageurl studyurl externalurl sourceurl storyurl producturl storelink documentlink website
        webaddress pdflink pdfurl embaselink ovidlink plink dimensionsurl lensurl address adresa adresse hyperlink""",
        {"ris": "UR LK US L2", "endnote": "%U", "bibtex": "url link ee howpublished", "feed": "link permalink"},
        {"ris": "UR", "bibtex": "url"},
    ),
    "snippet": ResultField(
        """snippet abstract abstractnote abstracttext ab n2 summary briefsummary description dcdescription
        metadescription metadescription1 excerpt extract content contents contenttext text body bodytext selftext
        question fulltext rezumat descriere fragment continut resume resumen resumo descripcion descrizione
        beschreibung zusammenfassung аннотация описание 摘要 notesabstract originalabstract desc teaser snippets
        highlights caption contenthtml contentencoded""",
        {
            "ris": "AB N2",
            "medline": "AB OAB",
            "endnote": "%X",
            "wos": "AB",
            "bibtex": "abstract abstractnote annote annotation",
            "feed": "description summary encoded content",
        },
        {"ris": "AB", "bibtex": "abstract"},
    ),
}
# These three are attributes of a `Result`. The others are keys of its `fields`.
MAIN_FIELDS = ("title", "url", "snippet")
EXTRA_FIELDS = tuple(name for name in FIELDS if name not in MAIN_FIELDS)
# The key of the user's own labels, which only `evaluate` reads in.
LABEL = "label"


def tags_in(format: str) -> dict[str, list[str]]:
    """The tags that each field is read from in a format."""
    return {name: each.tags[format].split() for name, each in FIELDS.items() if format in each.tags}


def citation(result: Result, most_authors: int = 3) -> str:
    """A paper's authors, journal and year on one line."""
    authors = [name for name in result.fields.get("authors", "").split("; ") if name]
    names = "; ".join(authors[:most_authors]) + " et al." * (len(authors) > most_authors)
    return " · ".join(filter(None, (names, result.fields.get("journal"), result.fields.get("year"))))
