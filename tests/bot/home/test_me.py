"""Me: one profile, of which the wallet, the records and the history are parts."""

import pytest

from tests.bot.community.seasons import award
from tests.bot.driving import dealt, next_round, query, skip_round, wallet
from tests.bot.home.doing import home, tall, tap
from tests.bot.learning.puzzle import doing as daily_hand


async def test_a_newcomer_is_stored_only_once_they_collect_and_is_not_offered_it_twice(world):
    ada = world.member("Ada")
    me = await home(ada, "Me")
    assert query(world, "SELECT * FROM players") == []
    me = await tap(ada, me, "Collect", "Me")
    assert wallet(ada) == 5500
    assert "Wallet: $55" in me.text
    assert list(me.buttons) == [
        "Wallet",
        "Records",
        "History",
        "The ladder",
        "Preferences",
        "Privacy",
        "Home",
    ]


async def test_me_has_the_wallet_records_ratings_streak_and_season_place(world):
    ada, bert = members = await dealt(world, 2)
    await skip_round(members)
    await ada.slash("stop")
    await ada.slash("stealth-chess start", opponent=bert.actor, side="white")
    await bert.press(next(one for one in world.messages() if "Accept" in one.buttons), "Accept")
    for member, move in zip(members * 2, ("f2f3", "e7e5", "g2g4", "a7a6"), strict=True):
        await member.slash("stealth-chess move", move=move)
    question = await ada.slash("stealth-chess resign")
    await ada.press(question, next(iter(question.buttons)))
    await daily_hand.rigged(world)
    await daily_hand.play(ada)
    await award(world, bert, ada, world.member("Cleo"), world.member("Dov"))
    me = await home(ada, "Me")
    for line in ("**Wallet: $", "of 1 round", "Card rating: **", "Stealth Chess: **", "**1 day** in a row"):
        assert line in me.text
    assert "Season: place **2**, with 4 points" in me.text
    assert tall(me) <= 700


@pytest.mark.parametrize(
    ("command", "part"), [("wallet", "Wallet"), ("stats", "Records"), ("history", "History")]
)
async def test_a_command_opens_its_part_of_me_and_leads_to_the_rest(world, command, part):
    ada = world.member("Ada")
    await ada.slash("daily")
    typed = await ada.slash(command)
    assert str(await tap(ada, typed, "Me", part)) == str(typed)


async def test_a_long_history_fits_a_phone_and_loses_no_round_between_pages(world):
    members = await dealt(world, 2, names=["W" * 20, "M" * 20])
    for _ in range(8):
        await skip_round(members)
        await next_round(members)
    first = await home(members[0], "Me", "History")
    second = await tap(members[0], first, "Older")
    assert tall(first) <= 700
    listed = [one["value"] for seen in (first, second) for one in seen.menus["Replay a round"]["options"]]
    assert len(set(listed)) == len(listed) == 8
