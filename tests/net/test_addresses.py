from base64 import urlsafe_b64encode
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchgrove.net.addresses import address_key, host_of, is_web_address, registered_domain, unwrap

TARGET = "https://example.org/a%20b/ș?x=1&y=a+b~~~???"


@pytest.mark.parametrize(
    "other",
    [
        "http://example.org/a?x=1&y=2",
        "https://WWW.Example.ORG./a?x=1&y=2",
        "https://example.org:443/a/?y=2&x=1",
        "http://example.org:80/%61?x=1&y=2#section",
        "https://example.org/a?utm_source=n&x=1&fbclid=z&y=2&",
        "https://example.org/a?x=1&y=2#:~:text=and/or",
        "https://example.org/a?x=1&y=2#/",
        " www.example.org/a?x=1&y=2 ",
    ],
)
def test_spellings_of_one_page_share_a_key(other):
    assert address_key(other) == address_key("https://example.org/a?x=1&y=2")


def test_distinct_pages_have_distinct_keys():
    tails = ["/a", "/A", "/a/b", "/a%2Fb", "/a?x=1", "/a?x=2", "/a?x=1&x=2", "/a?x=2&x=1", "/a?x=1%26x=2", "/a?ref=v2"]
    tails += ["/a?q=c%2B%2B", "/a?q=c++", "/a#/one", "/a#/two", "/a#!one", ":8080/a", "/%E9", "/%E8", "/%2525", "/%25"]
    urls = [f"https://example.org{tail}" for tail in tails] + ["https://m.example.org/a", "urn:isbn:1", "urn:isbn:2"]
    assert len(set(map(address_key, urls))) == len(urls)


@pytest.mark.parametrize(
    "link",
    [
        f"//duckduckgo.com/l/?uddg={quote(TARGET, '')}&rut=1",
        f"https://r.search.yahoo.com/_ylt=A;_ylu=B/RV=2/RU={quote(TARGET + '&fr=sycsrp_catchall', '')}/RK=2/RS=x-",
        f"https://www.bing.com/ck/a?!&&p=1&u=a1{urlsafe_b64encode(TARGET.encode()).decode().rstrip('=')}&ntb=1",
        f"https://www.google.co.uk/url?q={quote(TARGET, '')}&sa=U",
    ],
)
def test_redirect_links_are_decoded_once(link):
    assert unwrap(link) == TARGET
    assert address_key(link) == address_key(TARGET)


@pytest.mark.parametrize(
    "link",
    [
        "https://example.org/url?q=https://other.example/",
        "https://www.google.com/goto?url=opaque",
        "https://duckduckgo.com/l/?uddg=javascript:alert(1)",
        "https://www.bing.com/ck/a?u=a1ș",
    ],
)
def test_other_links_stay(link):
    assert unwrap(link) == link


@pytest.mark.parametrize("url", ["javascript:x", "file:///etc", "//a.org", "https://", "a.org", "https://a.org/\n", ""])
def test_only_http_with_a_host_is_a_web_address(url):
    assert not is_web_address(url)


def test_site():
    assert host_of("https://user@WWW.Example.org:8080/a") == "example.org"
    assert host_of("https://xn--bcher-kva.example/") == host_of("https://Bücher.example") == "bücher.example"
    assert host_of("not an address") == ""


@given(st.sampled_from(["", "https://", "https://xn--", "//bing.com/ck/a?u=", "//r.search.yahoo.com/RU="]), st.text())
def test_any_text_has_a_key_that_ignores_surrounding_space(start, rest):
    assert address_key(f" {start}{rest} ") == address_key(start + rest)
    assert isinstance(host_of(start + rest), str)


@given(
    st.lists(st.sampled_from(["www.", "a.", "xn--bcher-kva.", "org", "r.search.yahoo.com", "/", "/RU=http://b.c", "B"]))
)
def test_the_shortcut_for_plain_addresses_changes_no_key(parts):
    url = "https://" + "".join(parts)
    assert address_key(url) == address_key(f"{url} ")


@pytest.mark.parametrize("host", ["a." * 100_000 + "org", "a@" * 100_000 + " "], ids=["labels", "logins"])
def test_an_endless_host_is_no_address(host):
    assert (is_web_address(f"https://{host}/"), host_of(f"https://{host}/")) == (False, "")


@pytest.mark.parametrize(
    ("address", "domain"),
    [
        ("https://books.shop.example/a", "shop.example"),
        ("https://WWW.Shop.co.uk.", "shop.co.uk"),
        ("https://m.ana.store.ro", "ana.store.ro"),
        ("https://ana.waw.pl", "ana.waw.pl"),
        ("https://ana.pages.dev", "ana.pages.dev"),
        ("https://m.ana.weebly.com", "ana.weebly.com"),
        ("https://ana.blogspot.co.uk", "ana.blogspot.co.uk"),
        ("https://www.weebly.com", "weebly.com"),
        ("https://m.ana.xn--55qx5d.cn", "ana.公司.cn"),
        ("https://www.gov.uk", "gov.uk"),
        ("http://192.0.2.7:8080", "192.0.2.7"),
        ("http://[::ffff:192.0.2.7]", "[::ffff:192.0.2.7]"),
        ("http://localhost", "localhost"),
        ("N/A", ""),
    ],
)
def test_a_site_is_what_one_owner_has_registered(address, domain):
    assert registered_domain(host_of(address)) == domain


@given(st.text("ab.-1é"))
def test_a_host_ends_in_its_registered_domain(host):
    host = host_of(f"https://{host}")
    assert f".{host}".endswith(f".{registered_domain(host)}")
