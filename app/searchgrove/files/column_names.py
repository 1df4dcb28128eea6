"""What exporters call their columns. Names are compared without case, diacritics, spaces or punctuation."""

import re
from functools import lru_cache

from searchgrove.text.spelling import fold

# The likeliest name comes first. Two-letter names are the tags of RIS and Web of Science.
_NAMES = {
    "title": """title articletitle documenttitle itemtitle papertitle primarytitle pagetitle resulttitle studytitle
        brieftitle recordtitle posttitle storytitle videotitle jobtitle producttitle titletext dctitle ti t1 headline
        heading titlu titlul titluarticol titre titel titulo titolo tytul cim nazev название заголовок 标题 题名 篇名
        タイトル titles title1 titleprimary originaltitle officialtitle displayname productname name denumire nume
        publicationtitle booktitle subject subiect""",
    "url": """url link articleurl resulturl pageurl documenturl itemurl posturl href permalink uri weburl htmlurl
        canonicalurl adresaweb adresaurl legatura lien enlace ссылка 链接 网址 ur urls links doilink fulltextlink
        fulltexturl landingpageurl studyurl externalurl sourceurl storyurl producturl storelink documentlink website
        webaddress pdflink pdfurl embaselink ovidlink plink dimensionsurl lensurl address adresa adresse
        hyperlink""",
    "snippet": """snippet abstract abstractnote abstracttext ab n2 summary briefsummary description dcdescription
        metadescription metadescription1 excerpt extract content contents contenttext text body bodytext selftext
        question fulltext rezumat descriere fragment continut resume resumen resumo descripcion descrizione
        beschreibung zusammenfassung аннотация описание 摘要 notesabstract originalabstract desc teaser snippets
        highlights caption contenthtml contentencoded""",
    "doi": "doi itemdoi prismdoi externalidsdoi di do doilink doiurl",
    "pmid": "pmid pubmedid medlinepmid externalidspubmed pm",
    "arxiv": "arxiv arxivid externalidsarxiv",
    "year": "year publicationyear pubyear yearpublished publishedyear py yr anul jahr annee ano",
    "date": """date publicationdate dateofpublication published publisheddate datepublished publishedat pubdate
        coverdate prismcoverdate issued""",
    "authors": """authors author authornames authorfullnames authorss authorstring firstauthors creator creators
        dccreator au a1 autori autor auteurs autoren autores""",
    "journal": """journal journaltitle journalname journalbook sourcetitle publicationtitle prismpublicationname
        publication containertitle secondarytitle pubtitle venue so jo jf t2 revista""",
    "keywords": "keywords authorkeywords authorskeywords keyword tags tag manualtags kw de cuvintecheie",
    "engines": "engines engine sources searchengine",
}
NAMES = {role: tuple(map(fold, names.split())) for role, names in _NAMES.items()}
MAIN_ROLES = ("title", "url", "snippet")
FIELD_ROLES = tuple(role for role in NAMES if role not in MAIN_ROLES)
# Our own tables have these, in whatever order a spreadsheet has left them.
OUR_COLUMNS = ("rank", "title", "url", "snippet", "topic", "all topics", "sources")

_KNOWN = frozenset(name for names in NAMES.values() for name in names)
# Keys that only wrap a JSON record's fields, or a field's text.
_WRAPPING = re.compile(
    r"^(?:(?:_source|data|fields|attributes|properties|metadata|meta|bibjson|info|volumeinfo|snippet|document|doc"
    r"|node|record|result|item)\.)+|\.(?:rendered|value|text|#text|_|\$t|en|href|name)$"
)
_REMARK = re.compile(r"(?<=\S)\s*[(\[][^()\[\]]*[)\]]\s*$")
_NOT_LETTERS = re.compile(r"[\W_]+")
_LONGEST_NAME = 80
# Long text that says nothing about the subject.
NOT_PROSE = re.compile(
    "author|affili|address|citation|cited|reference|fund|copyright|rights|licen|editor|publi|source|journal|confer"
    "|attach|link|url|query|note|extra|cluster|topic|label|categor|class|series|contrib|instit|inventor|applicant"
)


def name_key(name: str) -> str:
    """For telling whether two spellings are one name."""
    return _NOT_LETTERS.sub("", fold(name))


@lru_cache(maxsize=4096)
def meaning_key(name: str) -> str:
    """For looking a name up in NAMES: "Title (English)" and "_source.title" are "title"."""
    return name_key(_REMARK.sub("", _WRAPPING.sub("", name.lower()))) if len(name) <= _LONGEST_NAME else ""


def is_known(name: str) -> bool:
    return len(name) <= _LONGEST_NAME and meaning_key(name) in _KNOWN
