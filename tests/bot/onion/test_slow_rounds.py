"""Rounds between people who look in now and then."""

from dataclasses import replace
from itertools import cycle
from random import Random

import pytest

from bot.demo.world import answer_to
from bot.tables.deadlines import DAILY_TURN
from engine.game import Closing, Status
from engine.round.actions import Ask
from engine.table import rounds
from tests.bot.driving import (
    asking,
    cheapest_move,
    dealer,
    dealt,
    finish_round,
    leave_with_2c,
    live_table,
    lobby,
    next_round,
    play_until,
    player_id,
    rigged,
    skip_round,
    state,
    wallet,
)
from tests.faults.looking import deny, run_out, saying, time_left

HOUR = 3600
AHEAD = ("Next bet: 5c", "All face up", "Match any")
PLAIN = ["2c 3c 4c 5c 6c 2w 3w 4w 5w 6w", "2h 3h 4h 5h 6h 2u 3u 4u 5u 6u"]
DEALER_HAS_THE_FOOL = ["Jc 3c 4c 5c 6c 2w 3w 4w 5w 6w", PLAIN[1]]
BRISK = {"quick": True, "all_at_once": True}


async def slow(world, hands, **rules):
    members = await rigged(world, hands, **rules)
    await world.bot.tables.change(
        live_table(world), lambda table: table, options=lambda old: replace(old, turn_seconds=DAILY_TURN)
    )
    return members


async def visit(member, *, ahead=False):
    """Answer what the hand asks, as Dealer with a bet, and perhaps what its buttons offer ahead."""
    number = state(member.world).number
    while (live := live_table(member.world)) and live.table.live_round and live.table.number == number:
        hand = member.dm
        offered = [label for label in hand.buttons if ahead and label.startswith(AHEAD)]
        if "Bet 5c" in hand.buttons and "You deal" in hand.text:
            await member.press(hand, "Bet 5c")
        elif hand.labels("play"):
            await cheapest_move(member, hand)
        elif offered:
            await member.press(hand, offered[0])
        else:
            return


@pytest.mark.parametrize("dealer_first", [True, False])
@pytest.mark.parametrize(
    ("rules", "hands", "ahead"),
    [
        pytest.param(BRISK, PLAIN, False, id="Brisk, answering only what is asked"),
        pytest.param(BRISK, DEALER_HAS_THE_FOOL, True, id="Brisk, with the Fool's question"),
        pytest.param({}, PLAIN, True, id="Classic"),
    ],
)
async def test_a_slow_round_of_two_takes_three_visits_each(world, rules, hands, ahead, dealer_first):
    members = await slow(world, hands, **rules)
    for member in (members if dealer_first else members[::-1]) * 3:
        await visit(member, ahead=ahead)
    assert state(world).round.result.winner
    assert state(world).round.showdown


@pytest.mark.parametrize("hands", [PLAIN, DEALER_HAS_THE_FOOL[::-1]])
@pytest.mark.parametrize(("bet", "asked"), [("bet 0", Ask.BUY), ("bet 5c", Ask.ANSWER)])
async def test_no_slow_turn_is_spent_on_a_free_bet_that_cannot_be_raised_whatever_is_held(
    world, hands, bet, asked
):
    members = await slow(world, hands)
    await play_until(members, lambda table: table.round.stage == 3)
    await dealer(members).slash("play", move=bet)
    assert asking(asked)(state(world))
    assert [member.missed for member in state(world).members] == [0, 0]


async def test_a_free_bet_that_can_be_raised_is_still_asked_about(world):
    members = await slow(world, PLAIN)
    await play_until(members, asking(Ask.BET))
    await dealer(members).slash("play", move="bet 0")
    assert asking(Ask.ANSWER)(state(world))


@pytest.mark.settings(clocks=True)
@pytest.mark.usefixtures("_quiet_days")
async def test_daily_visitors_play_three_rounds_with_no_deal_or_ready_and_never_run_out_of_time(world):
    world.bot.tables.rng = Random(1)
    members = await lobby(world, 2, preset="brisk", turn="2d")
    live = live_table(world)
    # Each comes just after midnight one day, and just before it the next.
    for hours, order in zip([1.1, *[47.5, 0.5] * 9], cycle([members, members[::-1], members])):
        if live.table.closing:
            break
        await world.env.advance_time(hours * HOUR)
        for member in order:
            if live.table.live_round:
                await visit(member)
        assert not any(member.missed for member in live.table.members)
    assert (live.table.number, live.table.closing) == (3, Closing.FINISHED)
    for member in members:
        assert {"Find a game", "Home"} <= set(member.dm.buttons)


async def test_whoever_leaves_after_the_round_plays_it_out_and_pays_no_further_ante(world):
    ada, *others = members = await dealt(world, 3, preset="brisk", turn="1h")
    for label in ("Leave after this round", "Stay after this round", "Leave after this round"):
        await ada.press(ada.dm, label)
    assert "You leave after this round" in ada.dm.text
    assert "leave after" not in others[0].dm.text + world.table().text
    leaver = player_id(ada)
    await finish_round(members)
    assert leaver in [hand.player for hand in state(world).round.showdown.hands]
    kept = wallet(ada)
    await next_round(others)
    assert not state(world).live_round.has(leaver)
    assert wallet(ada) == kept


async def test_a_match_ends_when_either_leaves_after_the_round(world):
    ada, bert = members = await dealt(world, 2, preset="brisk", turn="1h")
    live = live_table(world)
    await world.bot.tables.change(live, lambda table: replace(table, guest=player_id(bert)))
    await ada.press(ada.dm, "Leave after this round")
    await finish_round(members)
    assert (live.table.number, live.table.closing) == (1, Closing.STOPPED)


async def test_the_last_result_can_still_be_seen_once_the_next_round_is_dealt(world):
    ada, _ = members = await dealt(world, 2, preset="brisk", turn="1h")
    await skip_round(members)
    await next_round(members)
    assert state(world).status is Status.PLAYING
    assert " win" in ada.dms()[-2].text
    winner = next(one for one in members if player_id(one) == state(world).round.dealer)
    assert f"{winner.name} w" in answer_to(await ada.press(ada.dm, "Earlier rounds")).text


async def test_a_private_games_result_and_its_end_lead_on(world):
    ada = world.member("Ada")
    hand = await ada.slash("practice")
    await ada.press(answer_to(await ada.press(hand, "Fold")), "Yes")
    assert {"Next round", "Home"} <= set(ada.latest_private.buttons)
    await ada.press(ada.latest_private, "Stop")
    assert {"Play again", "Find a game", "Home"} <= set(ada.latest_private.buttons)
    over = ada.latest_private
    assert answer_to(await ada.press(over, "Home")).id != over.id


@pytest.mark.settings(clocks=True)
@pytest.mark.usefixtures("_quiet_days")
async def test_a_slow_lobby_that_too_few_can_pay_for_does_not_deal_and_waits_three_days(world):
    ada, bert = await lobby(world, 2, turn="1h")
    await leave_with_2c(bert, ada)
    await world.env.advance_time(HOUR + 1)
    assert state(world).status is Status.LOBBY
    assert time_left(world) == pytest.approx(72 * HOUR, abs=5)


async def short_of_money(world, turn):
    """A lobby of two that has tried to deal, and found that the second cannot pay."""
    ada, bert = await lobby(world, 2, turn=turn)
    await leave_with_2c(bert, ada)
    with world.env._bot_scope():
        await world.bot.tables.deal(live_table(world), rounds.go_on)
    await world.env.settle()
    assert state(world).left_out == (player_id(bert),)
    return bert


@pytest.mark.parametrize(("tops_up_after", "deals_within"), [(5 * HOUR, HOUR), (71.5 * HOUR, HOUR / 2)])
@pytest.mark.settings(clocks=True)
@pytest.mark.usefixtures("_quiet_days")
async def test_a_slow_lobby_deals_once_whoever_could_not_pay_has_topped_up(
    world, tops_up_after, deals_within
):
    bert = await short_of_money(world, "1h")
    assert "dealt once two can pay" in world.table().text
    await world.env.advance_time(tops_up_after)
    assert state(world).status is Status.LOBBY
    await bert.slash("daily")
    await world.env.advance_time(deals_within + 5)
    assert len(state(world).live_round.seats) == 2
    assert len(saying(world, "you can't pay")) == 1


@pytest.mark.settings(clocks=True)
@pytest.mark.usefixtures("_quiet_days")
async def test_a_quick_lobby_does_not_close_on_someone_who_has_topped_up(world):
    await deny(world, "create_public_threads")
    bert = await short_of_money(world, "1m")
    await bert.slash("daily")
    await run_out(world)
    assert saying(world, "is now a slow game")
    await run_out(world)
    assert len(state(world).live_round.seats) == 2
