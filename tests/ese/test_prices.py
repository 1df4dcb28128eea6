import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchgrove.ese.extract.prices import DEFAULT_RATES, price_terms, representative_price, take_prices
from support.shops import page


@pytest.mark.parametrize(
    ("price", "term"),
    [
        (16.99, 20),
        (15, 10),
        (15.01, 20),
        (25, 20),
        (25.01, 30),
        (1500.01, 2000),
        (2500, 2000),
        (0.2, 5),
        (5, 5),
        (96, 100),
    ],
)
def test_the_papers_representative_prices(price, term):
    assert representative_price(price) == term


@given(st.floats(0.01, 1e9), st.floats(0.01, 1e9))
def test_representative_prices_keep_their_order(one, other):
    low, high = sorted([one, other])
    assert representative_price(low) <= representative_price(high)


@pytest.mark.parametrize(
    ("text", "prices"),
    [
        ("only $1,299.99!", [(1299.99, "USD")]),
        ("1.299,50 €", [(1299.5, "EUR")]),
        ("1 299,50 lei", [(1299.5, "RON")]),
        ("EUR 12,-", [(12, "EUR")]),
        ("CHF 1'200", [(1200, "CHF")]),
        ("₹1,29,999", [(129999, "INR")]),
        ("¥3,400 or 500円", [(3400, "JPY"), (500, "JPY")]),
        ("C$5 and $20 CAD", [(5, "CAD"), (20, "CAD")]),
        ("£5 £6", [(5, "GBP"), (6, "GBP")]),
        ("Top 10 $25", [(25, "USD")]),
        ("$5 100 left", [(5, "USD")]),
        ("24 hours 7 days, 12 leisure parks, in 2024, $0", []),
    ],
)
def test_notations(text, prices):
    assert take_prices(text)[0] == prices


def test_prices_leave_the_text():
    assert take_prices("Novel 12 lei today")[1].split() == ["Novel", "today"]


def test_markup_within_a_price():
    assert page("<p><span>$</span><span>19</span><sup>99</sup></p>").prices == ((19.99, "USD"),)


def test_the_country_says_which_dollar():
    assert page("<p>$30</p>", "https://shop.example.au/").prices == ((30, "AUD"),)


def test_conversion_comes_before_rounding():
    prices = [(100, "RON"), (100, "USD"), (7, "XXX")]
    assert price_terms(prices, DEFAULT_RATES) == [20, 100]
    assert price_terms(prices, {"RON": 1, "USD": 4.6}) == [100, 500]


@given(st.text("$€£0123456789.,' -USDlei\n"))
def test_any_text_gives_positive_amounts(text):
    assert all(amount > 0 and code in DEFAULT_RATES for amount, code in take_prices(text)[0])
