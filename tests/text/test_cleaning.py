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
        ("10<sup>6</sup> cells, 10<sup>&minus;3</sup> M, Ca<sup>2+</sup>", "10⁶ cells, 10⁻³ M, Ca²⁺"),
        ("2<sup>n</sup>, e<sup><i>x</i>+1</sup>, 1<sup>st</sup>, 101<sub>2</sub>", "2^n, e^(x+1), 1st, 101₂"),
        ("<mml:math><mml:msup><mml:mn>10</mml:mn><mml:mn>6</mml:mn></mml:msup></mml:math>", "10⁶"),
        ("Style a <table> in <b>CSS</b>", "Style a <table> in CSS"),
        ("Why <br> is no <p>, and x<i>y", "Why <br> is no <p>, and x<i>y"),
        ('<img src="a.png">One.<br>Two.<p>Three', "One. Two. Three"),
        ("<p>Write &lt;b&gt;bold&lt;/b&gt;</p>", "Write <b>bold</b>"),
        ("<jats:p>&lt;p&gt;Wrapped twice&lt;/p&gt;</jats:p>", "Wrapped twice"),
        ("Write &amp; for & in HTML", "Write &amp; for & in HTML"),
        ("Using <div> and </div> in vector<int>", "Using <div> and </div> in vector<int>"),
        ("Put <b> before and </b> after <i>it</i>", "Put <b> before and </b> after it"),
        ("Why <p> opens, </p> closes", "Why <p> opens, </p> closes"),
        ("Growth of <i> E. coli </i> in CO<sub> 2 </sub>", "Growth of E. coli in CO 2"),
        ("<div> <p> One </p> <p> Two </p> </div>", "One Two"),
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
