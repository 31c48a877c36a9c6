"""How a sitting ends: by its length, by a stop, or for one player by leaving."""

from random import Random

import pytest

from bot.demo.world import answer_to
from engine.round.actions import Move
from engine.round.view import view
from tests.bot.driving import (
    assert_money_adds_up,
    cheapest_move,
    dealt,
    live_table,
    lobby,
    next_round,
    player_id,
    rigged,
    skip_round,
    state,
    stop_now,
    waited_for,
    wallet,
)


async def test_a_table_of_two_rounds_closes_and_names_who_won_most(world):
    members = await dealt(world, 2, preset="brisk", rounds=2)
    await skip_round(members)
    assert "Round 2 is next, and the last" in world.table().text
    await next_round(members)
    await skip_round(members)
    assert live_table(world) is None
    best = max(map(wallet, members))
    names = ", ".join(sorted(member.name for member in members if wallet(member) == best))
    assert "played its last round" in world.table().text
    assert f"🏆 {names} " in world.table().text
    await members[1].press(world.table(), "Rematch")
    assert state(world).last_round == 2


async def test_without_money_the_sitting_goes_to_most_rounds_won(world):
    members = await rigged(world, ["", "Ac Jw Aw Kc"], gambling=False)
    await members[0].slash("stop")
    await skip_round(members)
    assert "🏆 Bert wins the sitting\n`1` Bert · won\xa0**1**\xa0of\xa01\n`2` Ada" in world.table().text


@pytest.mark.parametrize(("typed", "length"), [("5", 5), (" 1 Round ", 1), ("0", None), ("", 3), ("101", 3)])
async def test_settings_change_the_length(world, typed, length):
    (ada,) = await lobby(world, 1, rounds=3)
    panel = answer_to(await ada.press(world.table(), "Settings"))
    answer = answer_to(await ada.fill(panel, "Money and time", rounds=typed))
    assert state(world).last_round == length
    assert ("from 1 to 100 rounds" in answer.text) == (typed == "101")


@pytest.mark.parametrize("from_panel", [False, True])
async def test_a_stop_can_be_called_off(world, from_panel):
    ada, _ = members = await dealt(world, 2, preset="no-money")
    answer = await ada.slash("stop")
    if from_panel:
        answer = answer_to(await ada.press(world.table(), world.table().labels("manage")[0]))
    await ada.press(answer, "Keep playing")
    await skip_round(members)
    assert "Round 2 is next" in world.table().text


async def test_a_stop_that_would_close_at_once_asks_first_unless_nothing_is_lost(world):
    (ada,) = await lobby(world, 1)
    assert "is closed" in (await ada.slash("stop")).text
    await ada.slash("start")
    await world.member("Bert").slash("join")
    await ada.press(await ada.slash("stop"), "Keep playing")
    assert live_table(world)
    await ada.press(await ada.slash("stop"), "Close it now")
    assert live_table(world) is None


async def test_a_stop_confirmed_too_late_waits_for_the_round(world):
    ada, _ = members = await dealt(world, 2, preset="no-money")
    await skip_round(members)
    question = await ada.slash("stop")
    assert "ends after 1 round" in question.text
    await next_round(members)
    assert "when this round ends" in answer_to(await ada.press(question, "Close it now")).text
    assert state(world).live_round


async def test_a_second_rematch_takes_a_seat_unless_the_new_table_is_dearer(world):
    ada, bert, cleo = await lobby(world, 3)
    await stop_now(ada)
    closed = world.table()
    await ada.press(closed, "Rematch")
    assert "You have a seat" in answer_to(await bert.press(closed, "Rematch")).text
    await stop_now(ada)
    await ada.slash("start", stake="$1")
    assert "Stake $1" in answer_to(await cleo.press(closed, "Rematch")).text
    assert len(state(world).members) == 1


async def cost_of_going(world, seed, way):
    """Play at random, have whoever is asked next go, and see what the round cost them."""
    rng, channel = Random(seed), world.guild.create_text_channel(f"{way}-{seed}")
    world.bot.tables.rng = Random(seed)
    members = await dealt(world, 3, channel=channel, preset=rng.choice(("classic", "brisk")))
    moves_left = rng.randint(4, 12)
    while True:
        member = waited_for(members)[0]
        decision = view(state(world, channel).round, player_id(member)).own.decision
        if moves_left <= 0 and decision.option(Move.FOLD) and decision.option(Move.MATCH).price:
            break
        moves_left -= 1
        await make(member, decision, rng)
    await (member.slash("leave") if way == "leave" else member.slash("play", move="fold"))
    await member.slash("join")
    await stop_now(next(one for one in members if player_id(one) == state(world, channel).host))
    await skip_round(members)
    return 5000 - wallet(member)


async def make(member, decision, rng):
    for move, typed in ((Move.BET, "bet"), (Move.RAISE, "raise")):
        if (option := decision.option(move)) and option.amounts[1] >= 5:
            return await member.slash("play", move=f"{typed} {rng.randint(1, 5)}c")
    return await cheapest_move(member)


@pytest.mark.parametrize("seed", range(4))
async def test_leaving_never_costs_less_than_folding_at_the_same_point(world, seed):
    assert await cost_of_going(world, seed, "leave") >= await cost_of_going(world, seed, "fold") >= 5


async def ban_money(world):
    await world.member("Mod", moderator=True).slash("cmo-admin settings", non_gambling_only=True)


async def test_a_lobby_opened_before_a_ban_on_money_does_not_deal_for_it(world):
    ada, _ = await lobby(world, 2)
    await ban_money(world)
    await ada.press(world.table(), "Deal")
    assert (live_table(world), wallet(ada)) == (None, 5000)
    assert "plays only without money" in world.table().text
    await ada.press(world.table(), "Rematch")
    assert not state(world).rules.gambling


@pytest.mark.settings(clocks=True)
@pytest.mark.parametrize("ready", [True, False])
async def test_a_ban_on_money_lets_the_round_finish_and_then_closes_the_table(world, ready):
    members = await rigged(world, ["Ac Jw Aw Kc", ""])
    await ban_money(world)
    await skip_round(members)
    await (next_round(members) if ready else world.env.advance_time(60))
    assert (live_table(world), [wallet(member) for member in members]) == (None, [5005, 4995])
    assert "plays only without money" in world.table().text
    assert_money_adds_up(world)
