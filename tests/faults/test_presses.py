"""Presses that are doubled, late, someone else's, or carry a bad amount."""

import pytest

from bot.demo.world import answer_to
from bot.discord_io.request import Request
from engine.round.actions import Ask
from tests.bot.driving import (
    asking,
    cheapest_move,
    finish_round,
    live_table,
    lobby,
    my_hand,
    play_until,
    rigged,
    skip_until,
    state,
    stop_now,
)
from tests.faults.looking import GRANT, missed, run_out, seat, time_left, wallets
from tests.faults.shown import press_old, press_soon, send_form


async def facing_a_bet(world):
    """Ada has bet 20c, and Bert and Cleo are to answer in that order."""
    ada, *_ = members = await rigged(world, ["", "", ""])
    await play_until(members, asking(Ask.BET))
    await ada.press(ada.dm, "Bet 20c")
    return members


@pytest.mark.parametrize("second_device", [False, True])
async def test_a_button_pressed_twice_at_once_takes_effect_once(world, second_device):
    _, bert, _ = await facing_a_bet(world)
    other = await my_hand(bert) if second_device else bert.dm
    first, second = press_soon(bert, bert.dm, "Match 20c"), press_soon(bert, other, "Match 20c")
    await world.env.settle()

    assert seat(bert).paid == 25
    assert first.acknowledged
    refusal = answer_to(second)
    assert refusal.text.startswith(("It isn't your turn", "Play has moved on"))
    assert "**Cleo** to answer" in refusal.text


async def test_deal_pressed_twice_at_once_takes_one_purse_each(world):
    ada, _ = members = await lobby(world, 2)
    _, second = (press_soon(ada, world.table(), "Deal") for _ in range(2))
    await world.env.settle()
    assert "already being played" in answer_to(second).text
    assert wallets(members) == [GRANT - 300] * 2


async def test_two_tables_opened_at_once_in_a_channel_make_one(world):
    ada, bert = await lobby(world, 2)
    await stop_now(ada)
    _, second = (press_soon(member, world.table(), "Rematch") for member in (ada, bert))
    await world.env.settle()
    assert "You have a seat" in answer_to(second).text
    assert len(world.bot.tables.all()) == 1


@pytest.mark.parametrize("clock_first", [False, True])
async def test_a_press_as_the_clock_runs_out_is_either_played_or_politely_late(world, clock_first):
    _, bert, cleo = await facing_a_bet(world)
    await cleo.press(cleo.dm, "Match 20c")
    prompt, live = bert.dm, live_table(world)
    await world.env.advance_time(time_left(world) - 0.1)
    async with live.lock:
        if clock_first:
            await world.env.advance_time(0.2)
        pressed = await press_old(bert, prompt, "Match 20c")
        await world.env.advance_time(0.2)
    await world.env.settle()

    assert (seat(bert).folded, seat(bert).paid) == ((True, 5) if clock_first else (False, 25))
    assert missed(world) == [0, int(clock_first), 0]
    assert ("aren't in this round" if clock_first else "Your hand") in answer_to(pressed).text


async def betting(world):
    ada, _ = members = await rigged(world, ["", ""], limit=100_000, purse=300)
    await skip_until(members, asking(Ask.BET))
    return ada


async def type_amount(ada, text):
    """Discord's own form would not let every one of these through."""
    form = (await ada.press(ada.dm, "Bet…")).modal
    result = send_form(ada.world.env, ada.id, ada.dm.message._message, form["custom_id"], text)
    await ada.world.env.settle()
    return answer_to(result)


async def test_a_bad_amount_is_refused_with_the_range_and_the_turn_is_kept(world):
    ada = await betting(world)
    before = state(world)
    for text, why in [
        ("-5", "below zero"),
        ("1.5c", "whole cents"),
        ("abc", "can't read"),
        ("", "can't read"),
        ("10^30", "can't read"),
        (str(10**30), "the most there can be"),
        ("$3", "isn't allowed"),
        ("$1,000", "isn't allowed"),
        ("$1,001", "isn't allowed"),
        ("1,000", "two ways"),
    ]:
        refusal = (await type_amount(ada, text)).text
        assert why in refusal, text
        assert "$2.95" in refusal.partition("You can:")[2], text
        assert state(world) is before
    await type_amount(ada, "5")
    assert state(world).round.bet == 5


@pytest.mark.parametrize(
    ("text", "cents"), [("5c", 5), ("$0.05", 5), ("0,05", 5), (" 5 C ", 5), ("AM$1", 100)]
)
async def test_an_amount_is_understood_as_people_write_it(world, text, cents):
    await type_amount(await betting(world), text)
    assert state(world).round.bet == cents


async def test_an_amount_above_the_limit_is_refused_though_the_purse_holds_it(world):
    ada, _ = members = await rigged(world, ["", ""])
    await play_until(members, asking(Ask.BET))
    assert "Choose from 0c to 20c" in (await type_amount(ada, "21c")).text
    assert state(world).round.bet is None


async def test_a_form_that_would_come_after_the_acknowledgement_asks_for_another_press(world, monkeypatch):
    ada, ask = await betting(world), Request.ask

    async def slowly(call, form):
        await call.acknowledge()
        await ask(call, form)

    monkeypatch.setattr(Request, "ask", slowly)
    assert "Press the button again" in answer_to(await ada.press(ada.dm, "Bet…")).text


async def test_buttons_still_work_after_fifteen_minutes(world):
    ada, bert = await lobby(world, 2, turn="1h")
    await ada.press(world.table(), "Deal")
    panel = await my_hand(bert)
    await world.env.advance_time(20 * 60)
    await cheapest_move(ada)
    assert "Keep all five" not in answer_to(await cheapest_move(bert, panel)).buttons
    assert state(world).round.current.ask is Ask.BET


async def test_a_button_from_an_earlier_turn_shows_what_is_current(world):
    ada, bert, _ = members = await facing_a_bet(world)
    earlier = bert.dm
    await play_until(members, asking(Ask.BET))
    await ada.press(ada.dm, "Bet 5c")
    before = state(world)
    refusal = answer_to(await press_old(bert, earlier, "Match 20c"))
    assert state(world) is before
    assert refusal.private
    assert "Play has moved on" in refusal.text
    assert "You can: Match 5c" in refusal.text


async def test_a_button_from_the_same_turn_of_an_earlier_round_does_nothing(world):
    _, bert = members = await rigged(world, ["", ""], gambling=False)
    earlier = bert.dm
    await finish_round(members)
    await run_out(world)
    before = state(world)
    assert before.round.current.ask is Ask.DRAW
    assert "Play has moved on" in answer_to(await press_old(bert, earlier, "Keep all five")).text
    assert state(world) is before


async def test_the_tables_buttons_never_act_for_someone_else(world):
    _, bert, _ = members = await rigged(world, ["", "", ""])
    await play_until(members, asking(Ask.BET))
    before = state(world)
    for presser, why in [(bert, "isn't your turn"), (world.member("Dov"), "aren't in this round")]:
        refusal = answer_to(await presser.press(world.table(), "Bet 20c"))
        assert refusal.private
        assert why in refusal.text
        assert "**Ada**, the Dealer, to bet" in refusal.text
    assert state(world) is before
