"""Bytes to text, for files and replies alike."""


def decode(data: bytes, declared: str = "") -> str:
    """Text by the byte-order mark, else as UTF-8, else in the `declared` encoding, the document's own or a guess."""
    return decode_and_name(data, declared)[0] if data else ""


def decode_and_name(data: bytes, declared: str = "") -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(data, user_encodings=["utf-8", declared or "utf-8"], is_html=True)
    return decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
