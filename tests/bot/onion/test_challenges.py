"""A challenge at cards: a match of two, on terms that never change."""

import pytest

from bot.demo.world import answer_to
from bot.tables.own_games import own_games
from bot.ui.controls import control
from engine.game import Closing, Status
from tests.bot.driving import (
    assert_money_adds_up,
    finish_round,
    leave_with_2c,
    live_table,
    lobby,
    next_round,
    skip_round,
    state,
    wallet,
)
from tests.bot.onion.test_threads import threads
from tests.faults.shown import press_old, press_soon, send_fields, send_press

CALL_OFF = "Decline or withdraw"


def posted(world, channel=None):
    return [seen for seen in world.messages(channel) if seen.labels("accept")][-1]


def said(world):
    return "\n".join(seen.text for seen in world.messages())


async def challenged(world, **options):
    ada, bert = world.member("Ada"), world.member("Bert")
    await ada.slash("start", opponent=bert.actor, **options)
    return ada, bert


async def begun(world, **options):
    _, bert = members = await challenged(world, **options)
    await bert.press(posted(world), "Accept")
    return members


async def test_a_challenge_shows_its_terms_and_begins_when_it_is_accepted(world):
    ada, bert = await challenged(world, stake="10c")
    for words in ("**Ada** challenges **Bert**", "**Brisk**", "Stake 10c", "5 rounds"):
        assert words in posted(world).text
    await world.restart()
    assert said(world).count(f"<@{bert.id}>") == 1
    assert (wallet(ada), bert.dms()) == (5000, [])

    challenge = posted(world)
    press_soon(bert, challenge, "Accept")
    await press_old(bert, challenge, "Accept")
    assert (state(world).number, wallet(ada), wallet(bert)) == (1, 4400, 4400)
    assert "Your hand" in str(bert.dm)
    assert_money_adds_up(world)


async def test_a_slow_challenge_lasts_three_rounds_in_a_thread(world):
    await challenged(world, turn="2d")
    assert "3 rounds · 2 days a turn" in posted(world, threads(world)[0]).text
    assert live_table(world) is None


async def test_a_challenge_in_a_busy_channel_goes_to_a_thread(world):
    await lobby(world, 1, names=["Cleo"])
    await challenged(world)
    assert "5 rounds" in posted(world, threads(world)[0]).text


async def test_it_is_in_the_games_of_both_and_waits_for_the_one_who_is_asked(world):
    members = await challenged(world)
    found = [await own_games(world.bot.db, world.bot.running, one.id, world.guild.id) for one in members]
    assert [(game.seated, game.waiting) for (game,) in found] == [(True, False), (False, True)]


async def test_asking_for_a_seat_shows_the_terms_and_accepts_nothing(world):
    _, bert = await challenged(world, stake="$1")
    asked = await bert.slash("join")
    assert ("Stake $1" in asked.text, state(world).number) == (True, 0)
    await bert.press(asked, "Accept")
    assert state(world).live_round


async def test_no_one_else_may_answer_or_sit(world):
    ada, bert = await challenged(world)
    cleo = world.member("Cleo", moderator=True)
    assert "your own challenge" in answer_to(await ada.press(posted(world), "Accept")).text
    for label in ("Accept", CALL_OFF):
        assert "two other people" in answer_to(await cleo.press(posted(world), label)).text
    assert "two other people" in (await cleo.slash("join")).text
    await bert.press(posted(world), "Accept")
    assert "New table in a thread" in (await cleo.slash("join")).buttons
    assert not world.table().labels("join")
    await finish_round([ada, bert])
    assert not world.table().labels("join")
    assert (len(state(world).members), state(world).queue) == (2, ())


async def test_its_terms_never_change(world):
    ada, _ = await challenged(world)
    before, message = live_table(world).record, posted(world).message._message
    for verb, *args in (("pace", "classic"), ("computer",), ("stay-open",), ("deal",)):
        send_press(world.env, ada.id, message, str(control(verb, before.id, *args)))
    send_fields(world.env, ada.id, message, str(control("set", before.id, "form")), stake="1c", turn="2m")
    await world.env.settle()
    assert live_table(world).record == before


@pytest.mark.parametrize(("who", "told"), [(0, "Ada withdrew"), (1, "Bert declined")])
@pytest.mark.parametrize("typed", [False, True])
async def test_either_can_call_it_off(world, who, told, typed):
    members = await challenged(world)
    old = posted(world)
    await (members[who].slash("leave") if typed else members[who].press(old, CALL_OFF))
    assert (live_table(world), told in said(world)) == (None, True)
    assert told in answer_to(await press_old(members[1], old, "Accept")).text


@pytest.mark.settings(clocks=True)
async def test_a_challenge_that_lapses_can_be_made_again_as_a_slow_one(world):
    ada, _ = await challenged(world)
    await world.env.advance_time(1810)
    (lapsed,) = (seen for seen in world.messages() if "Bert didn't answer the" in seen.text)
    await ada.press(lapsed, "Reopen as a slow game")
    assert "3 rounds · 2 days a turn" in posted(world, threads(world)[0]).text


async def test_the_manners_of_every_game_hold(world):
    ada, bert = await challenged(world)
    assert "already" in (await ada.slash("start", opponent=bert.actor)).text
    assert "yourself" in (await ada.slash("start", opponent=ada.actor)).text
    await bert.press(posted(world), CALL_OFF)
    await ada.slash("start", opponent=bert.actor)
    await ada.press(posted(world), CALL_OFF)
    await ada.slash("start", opponent=bert.actor, turn="1d")
    assert (world.bot.tables.open_tables(), threads(world)) == ([], [])


@pytest.mark.parametrize(("poor", "why"), [(0, "challenger can't pay"), (1, "your wallet holds 2c")])
async def test_it_waits_while_either_cannot_pay(world, poor, why):
    members = await challenged(world)
    await members[1].slash("wallet")
    await leave_with_2c(members[poor], members[1 - poor])
    assert why in answer_to(await members[1].press(posted(world), "Accept")).text
    assert state(world).unanswered
    assert_money_adds_up(world)


async def test_a_ban_on_money_made_meanwhile_closes_it(world):
    ada, bert = await challenged(world)
    await world.member("Mod", moderator=True).slash("cmo-admin settings", non_gambling_only=True)
    await bert.press(posted(world), "Accept")
    assert (live_table(world), wallet(ada)) == (None, 5000)
    assert "only without money" in said(world)


async def test_after_its_last_round_the_second_rematch_accepts_the_first(world):
    ada, bert = members = await begun(world, rounds=2, preset="no-money")
    await skip_round(members)
    await next_round(members)
    await skip_round(members)
    closed = world.table()
    assert "two other people" in answer_to(await world.member("Cleo").press(closed, "Rematch")).text
    await bert.press(closed, "Rematch")
    assert "**Bert** challenges **Ada**" in posted(world).text
    assert "already have" in answer_to(await bert.press(closed, "Rematch")).text
    await ada.press(closed, "Rematch")
    assert (state(world).status, state(world).last_round) == (Status.PLAYING, 2)


@pytest.mark.parametrize("who", [0, 1])
@pytest.mark.parametrize("between_rounds", [False, True])
async def test_leaving_ends_the_match_and_the_loss_stands(world, who, between_rounds):
    members = await begun(world)
    if between_rounds:
        await skip_round(members)
    await members[who].slash("leave")
    assert live_table(world) is None
    assert "ended before its last round" in world.table().text
    assert sum(map(wallet, members)) == 10_000
    assert between_rounds or wallet(members[who]) < 5000
    await members[who].press(world.table(), "Rematch")
    assert f"challenges **{members[1 - who].name}**" in posted(world).text


async def test_there_is_no_rematch_with_someone_who_has_left_the_server(world):
    ada, bert = await begun(world)
    await bert.slash("leave")
    world.guild.remove_member(bert.actor)
    assert "no rematch" in answer_to(await ada.press(world.table(), "Rematch")).text
    assert live_table(world) is None


async def test_voiding_gives_back_what_was_paid(world):
    members = await begun(world)
    with world.env._bot_scope():
        await world.bot.tables.void(live_table(world).id, Closing.VOIDED)
    await world.env.settle()
    assert list(map(wallet, members)) == [5000, 5000]
    assert "A moderator voided" in world.table().text


@pytest.mark.parametrize("who", [0, 1])
async def test_someone_who_is_erased_is_named_in_no_challenge(world, who):
    members = await challenged(world)
    challenge = posted(world)
    with world.env._bot_scope():
        assert await world.bot.eraser.request(members[who].id)
    await world.env.settle()
    (shown,) = (seen for seen in world.messages() if seen.text.startswith("##"))
    assert members[who].name not in shown.text
    await press_old(members[1], challenge, "Accept")
    assert not any(live.table.number for live in world.bot.tables.all())
