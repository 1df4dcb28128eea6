import pytest

from searchgrove.text.decoding import decode

PAGE = '<meta charset="iso-8859-2">Refracţie în apă'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "iso-8859-2"])
def test_unicode_wins_over_what_a_page_declares(encoding):
    assert decode(PAGE.encode(encoding)) == PAGE


def test_a_declared_encoding_is_used():
    assert decode("Știință bună.".encode("iso-8859-16"), "iso-8859-16") == "Știință bună."
