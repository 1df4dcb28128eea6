"""Keys that tell whether two results are the same one."""

import re
from urllib.parse import unquote

from searchgrove.model import Result
from searchgrove.net.addresses import address_key

DOI = re.compile(r"10\.[0-9]{4,9}/\S+")
_ARXIV_ID = r"([0-9]{4}\.[0-9]{4,5}|[a-z-]{2,20}(?:\.[a-z]{2})?/[0-9]{7})"
_IN_FIELD = {
    "pmid": re.compile(r"(?:pmid:?\s*)?0*([1-9][0-9]{0,8})(?:\.0)?$"),
    "arxiv": re.compile(rf"(?:arxiv:\s*|\S*arxiv\.org/abs/)?{_ARXIV_ID}(?:v[0-9]+)?$"),
}
_IN_ADDRESS = re.compile(
    r"(?:dx\.)?doi\.org/(10\.[0-9]{4,9}/[^?#]+)$"
    r"|(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pubmed|europepmc\.org/(?:article|abstract)/med)/([0-9]+)$"
    rf"|(?:export\.)?arxiv\.org/(?:abs|pdf)/{_ARXIV_ID}(?:v[0-9]+)?(?:\.pdf)?$",
    re.IGNORECASE,
)
_FILLER = re.compile(r"\W*+(?:n/a|https?://|about:blank|[^\W\d]++(?>(?: [^\W\d]++)*)|0)?\s*", re.IGNORECASE)
_ARXIV_DOI = "10.48550/arxiv."
ID_KINDS = ("doi", "pmid", "arxiv")


def page_key(result: Result) -> str:
    """Its address's key, or "" where a file has only a filler such as "N/A" or "-" in the address's place."""
    key = address_key(result.url)
    return "" if "." not in key and _FILLER.fullmatch(result.url) else key


def paper_ids(result: Result, address: str) -> dict[str, str]:
    """The DOI, PMID and arXiv id that a result's fields or its `page_key` give, each in one spelling."""
    ids = {}
    if named := _IN_ADDRESS.match(address):
        ids = {kind: unquote(value).lower() for kind, value in zip(ID_KINDS, named.groups(), strict=True) if value}
    if result.fields:
        if doi := DOI.search(unquote(result.fields.get("doi", "")).lower()):
            ids["doi"] = doi[0].rstrip(".,;")
        for kind, pattern in _IN_FIELD.items():
            if kind in result.fields and (found := pattern.match(result.fields[kind].strip().lower())):
                ids[kind] = found[1]
    # A preprint's own DOI must not set it apart from the journal's DOI for the same paper.
    if ids and ids.get("doi", "").startswith(_ARXIV_DOI):
        ids["arxiv"] = ids.pop("doi").removeprefix(_ARXIV_DOI)
    return ids


def result_key(result: Result) -> str:
    """An identity that outlasts reranking, reclustering and a fuller snippet: a paper's id, the address, the text."""
    address = page_key(result)
    ids = paper_ids(result, address)
    for kind in ID_KINDS:
        if kind in ids:
            return f"{kind}:{ids[kind]}"
    if address and not result.fields.get("authors"):
        return f"url:{address}"
    from hashlib import blake2s

    # Papers can share an address, such as their journal's, so the title tells them apart.
    text = result.title if address else f"{result.title}\n{result.snippet}\n{result.fields.get('year', '')}"
    digest = blake2s(text.casefold().encode(errors="replace"), digest_size=8).hexdigest()
    return f"url:{address} {digest}" if address else f"text:{digest}"
