"""A limit's refusal is a true sentence at any setting, and has a way on."""

import re

import pytest

from bot.ui.refusals import BotReason, refusal_text
from bot.ui.text import catalogue
from engine.refusal import Refusal
from tests.bot.driving import dealt, lobby, waited_for


@pytest.mark.parametrize("reason", [one for one in BotReason if one.startswith(("too_many", "too_fast"))])
def test_a_limit_of_one_is_not_put_in_the_plural(reason):
    one, several = (refusal_text(Refusal(reason, count=count)) for count in (1, 7))
    assert "one " in one.lower()
    assert "1" not in one
    assert "7" in several


def test_the_clause_that_nothing_changed_always_ends_a_sentence():
    having = [text for text in catalogue().values() if "{unchanged}" in text]
    assert having
    assert [text for text in having if not re.search(r"\w\{unchanged\}\.", text)] == []


@pytest.mark.settings(tables_per_member=1)
async def test_someone_at_too_many_tables_is_told_where_they_are(world):
    (ada,) = await lobby(world, 1)
    ada.channel = world.guild.create_text_channel("parlour")
    assert (await ada.slash("start")).text.endswith(f"Leave it first: <#{world.channel.id}>.")


@pytest.mark.parametrize(
    ("move", "cause"), [("x" * 201, "at most 200 characters"), ("hint", "Hints are off")]
)
async def test_a_typed_move_that_is_ruled_out_is_not_called_unreadable(world, move, cause):
    asked = waited_for(await dealt(world, 2))[0]
    assert cause in (await asked.slash("play", move=move)).text
