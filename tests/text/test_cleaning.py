import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchgrove.text.cleaning import one_line, plain_text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("The <b>Jag</b>uar<br>cat", "The Jaguar cat"),
        ("Tom &amp;amp; Jerry &amp;lt;b&amp;gt;show&amp;lt;/b&amp;gt;", "Tom & Jerry show"),
        ('<span class="searchmatch">refrac&#539;ie</span>', "refracție"),
        ("<jats:p>H<jats:sub>2</jats:sub>O</jats:p>", "H2O"),
        ("<style>a{color:red}</style>Title", "Title"),
        ("Before<script>if (a < b) go()</script>?a=1&copy=2", "Before ?a=1&copy=2"),
        ("The <script> element", "The <script> element"),
        ("vector<int> and a <b and c> d", "vector<int> and a <b and c> d"),
        ("see ?a=1&copy=2", "see ?a=1&copy=2"),
        ("red \x1b[31malert\x00\n\ts\u0326", "red alert ș"),
    ],
)
def test_markup_becomes_the_text_a_reader_sees(markup, text):
    assert plain_text(markup) == text


def test_plain_text_keeps_what_looks_like_markup():
    assert one_line(" <b>a</b>\n&amp; ") == "<b>a</b> &amp;"


@given(st.text(st.characters() | st.sampled_from("<>&;#/b \n")))
def test_cleaned_text_is_one_encodable_line(markup):
    text = plain_text(markup)
    assert len(text.splitlines()) <= 1
    assert text.encode().decode() == one_line(text)
