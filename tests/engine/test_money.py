from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ui.text import signed_money
from engine.money import MAX_AMOUNT, money, read_amount
from engine.refusal import Reason, Refusal
from tests.engine.rigging import refusal

fuzzing = settings(derandomize=True, deadline=None, database=None, max_examples=300)


@pytest.mark.parametrize(
    ("cents", "text"),
    [
        (0, "0c"),
        (99, "99c"),
        (100, "$1"),
        (105, "$1.05"),
        (123_450, "$1,234.50"),
        (-5, "-5c"),
        (-250, "-$2.50"),
    ],
)
def test_money_is_written_in_cents_below_a_dollar(cents, text):
    assert money(cents) == text


def test_a_gain_is_written_with_its_sign():
    assert [signed_money(cents) for cents in (150, 0, -5)] == ["+$1.50", "0c", "-5c"]


TYPED = {
    0: ["0", "0c", "$0", "0.00"],
    5: [
        "5",
        "5c",
        "$0.05",
        "0,05",
        " 5 C ",
        "5¢",
        "5p",
        "5 cents",
        ".05",
        "$.05",
        "+5",
        "005",
        "５",
        "5.",
        "5c.",
    ],
    50: ["0.5", ".5", "$0.50", "0,5"],
    100: ["AM$1", "am$ 1", "AM $1", "$1", "1$", "1 dollar", "1.00", "100", "＄1", "1 AM$"],
    150: ["1.5", "1,50", "$1.50", "1.50$", "1.5 dollars"],
    1_000: ["1000", "1,000c", "1 000"],
    100_000: ["$1,000", "$1000", "$1 000", "$1\u202f000", "1,000.00", "1.000,00", "1,000 dollars"],
    MAX_AMOUNT: ["$1,000,000,000"],
}


@pytest.mark.parametrize(
    ("text", "cents"), [(text, cents) for cents, texts in TYPED.items() for text in texts]
)
def test_amounts_are_read_as_people_type_them(text, cents):
    assert read_amount(text) == cents


REFUSED = {
    Reason.AMOUNT_UNREADABLE: [
        *["", " ", "abc", "$", "c", ".", "five", "5 5", "$5c", "1.2.3", "1,00,0", "1,000,00", "5k", "€5"],
        *["1e3", "0x10", "1_000", "nan", "inf", "10^30", "10³⁰", "5²", "½", "9" * 5_000, "5\x00"],
        *["--5", "+-5", "-$-5", "1, 5", "1 .5", "1234 567"],
    ],
    Reason.AMOUNT_AMBIGUOUS: ["1,000", "1.000", "$1.000", "$1.005"],
    Reason.AMOUNT_FRACTION: ["1.5c", "0,5c", "$0.005", "0.001", "1.2345"],
    Reason.AMOUNT_NEGATIVE: ["-5", "−5", "–5", "-$1", "$-1", "-0.05"],
    Reason.AMOUNT_HUGE: [str(10**30), "$1,000,000,000.01"],
}


@pytest.mark.parametrize(
    ("text", "reason"),
    [pytest.param(text, reason, id=ascii(text[:20])) for reason, texts in REFUSED.items() for text in texts],
)
def test_the_doubt_about_an_amount_is_named(text, reason):
    assert refusal(read_amount, text).reason is reason


def test_a_negative_amount_is_read_where_one_is_allowed():
    assert list(map(partial(read_amount, signed=True), ["-5", "$-1.50", "+5"])) == [-5, -150, 5]


PIECES = [*"0159.,-+$ c¢²٣\n", "000", "am$", "dollars", "cents"]


@fuzzing
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_an_amount_in_range_or_a_refusal(text):
    try:
        outcome = read_amount(text)
    except Refusal as refused:
        outcome = refused.reason
    assert outcome in REFUSED or 0 <= outcome <= MAX_AMOUNT


@fuzzing
@given(st.integers(-MAX_AMOUNT, MAX_AMOUNT))
def test_whatever_is_written_reads_back(cents):
    assert read_amount(money(cents), signed=True) == read_amount(signed_money(cents), signed=True) == cents
