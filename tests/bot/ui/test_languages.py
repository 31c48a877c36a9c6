"""Plurals, lists, numbers and dates follow the reader's language."""

import asyncio
from datetime import date

import pytest

from bot.ui.text import LANGUAGES, in_language, listed, money, say
from engine import money as engine


@pytest.fixture
def _polish(tmp_path, monkeypatch):
    (tmp_path / "language.toml").write_text('locale = "pl"\ndollars = "{amount} $"\n', "utf-8")
    (tmp_path / "sample.toml").write_text(
        'day = "{day:d MMMM}"\n[cards]\none = "karta"\nfew = "karty"\nother = "{count:,} kart"\n', "utf-8"
    )
    monkeypatch.setitem(LANGUAGES, "polish", tmp_path)


@pytest.mark.usefixtures("_polish")
def test_another_language_has_its_own_forms_and_falls_back_to_english():
    english = say("common.sending")
    with in_language("polish"):
        assert [say("sample.cards", count=n) for n in (1, 22, 12_345)] == ["karta", "karty", "12\xa0345 kart"]
        assert say("sample.day", day=date(2027, 9, 3)) == "3 września"
        assert (listed("abc"), money(1_234_505)) == ("a, b i c", "12\xa0345,05 $")
        assert say("common.sending") == english
    assert listed("abc") == "a, b and c"


@pytest.mark.usefixtures("_polish")
async def test_readers_at_the_same_moment_each_keep_their_own():
    async def read(language):
        with in_language(language):
            await asyncio.sleep(0)
            return listed("ab", "or")

    assert await asyncio.gather(*map(read, ("polish", "en", "tlh", None))) == ["a lub b", *["a or b"] * 3]


@pytest.mark.parametrize("cents", [0, 5, -99, 100, 105, -123_456, engine.MAX_AMOUNT])
def test_english_money_can_be_typed_back(cents):
    assert money(cents) == engine.money(cents)
    assert engine.read_amount(money(cents), signed=True) == cents
