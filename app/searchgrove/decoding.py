"""Bytes to text, for files and replies alike."""

import codecs
from contextlib import suppress


def decode(data: bytes, declared: str = "") -> str:
    """Text by the byte-order mark, else as UTF-8, else in the `declared` encoding, the document's own or a guess."""
    return decode_and_name(data, declared)[0]


def decode_and_name(data: bytes, declared: str = "") -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    # Nearly everything is UTF-8, perhaps cut off inside a letter, and importing bs4 takes as long as a whole command.
    with suppress(UnicodeDecodeError):
        return codecs.getincrementaldecoder("utf-8-sig")().decode(data), "utf-8"
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(data, user_encodings=[declared] if declared else [], is_html=True)
    return decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
