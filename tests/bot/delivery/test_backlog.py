"""What goes first, and what waits, when Discord or the request limit holds messages up."""

import asyncio

import pytest

from bot.delivery.receipts import LONGEST_WAIT
from bot.discord_io.pacer import Pacer, Priority, TablePacer
from bot.onion.screens import hand, table
from bot.tables.clock import DELIVERY_ALLOWANCE
from engine.round.actions import Ask
from tests.bot.driving import asking, cheapest_move, dealt, play_until, running, scene, waited_for
from tests.faults.lockstep import kill_and_restart
from tests.faults.looking import saying, time_left
from tests.faults.wire import Trouble


@pytest.fixture
def turns_taken(monkeypatch):
    taken, turn = [], TablePacer.turn
    monkeypatch.setattr(
        TablePacer,
        "turn",
        lambda table_pacer, priority: taken.append(priority) or turn(table_pacer, priority),
    )
    return taken


async def test_a_backlog_leaves_some_places_for_prompts():
    pacer = Pacer(40)
    backlog = [pacer.turn(Priority.UPKEEP) for _ in range(50)]
    prompts = [pacer.turn(Priority.PROMPT) for _ in range(6)]
    assert sum(map(asyncio.Future.done, backlog)) == 35
    assert sum(map(asyncio.Future.done, prompts)) == 5


async def test_the_clock_does_not_wait_for_a_dm_that_asks_nothing(world, wire):
    members = await dealt(world)
    *others, last = waited_for(members)
    for member in others:
        await cheapest_move(member)
    await cheapest_move(last)
    await cheapest_move(last)
    first, second = waited_for(members)
    await cheapest_move(first)
    await kill_and_restart(world)
    wire.spoil("*", f"/channels/{second.actor.user.dm_channel.id}/*", Trouble(delay=20))
    await second.slash("play", move="match")

    assert waited_for(members) == [last]
    assert wire.in_flight == 1
    assert running(world).clock.running


async def test_a_clock_restarted_by_late_delivery_is_shown_without_going_first(world, wire, turns_taken):
    members = await dealt(world, 2)
    await play_until(members, asking(Ask.BET))
    await kill_and_restart(world)
    wire.spoil("PATCH", f"/channels/{world.channel.id}/*", Trouble(lag=DELIVERY_ALLOWANCE + 1), times=1)
    turns_taken.clear()
    await cheapest_move(waited_for(members)[0])
    assert turns_taken == [Priority.PROMPT] * 2

    await world.env.advance_time(DELIVERY_ALLOWANCE + 1)
    assert time_left(world) == pytest.approx(60)
    assert turns_taken[2:] == [Priority.UPKEEP] * 2
    countdown = scene(world).countdown
    assert countdown in world.table().text
    assert countdown in waited_for(members)[0].dm.text


async def test_a_reminder_waits_behind_the_tidying_of_other_reminders(world, turns_taken):
    members = await dealt(world, 2)
    await play_until(members, asking(Ask.BET))
    turns_taken.clear()
    await world.env.advance_time(21)
    assert turns_taken == [Priority.NUDGE]
    await cheapest_move(waited_for(members)[0])
    assert turns_taken[-1] is Priority.UPKEEP


async def test_a_reminder_makes_no_other_screen_again_and_is_tidied_away_after_a_crash(world, monkeypatch):
    members = await dealt(world, 2)
    await cheapest_move(waited_for(members)[0])
    made = []
    for module, name in ((hand, "hand"), (table, "table")):
        make = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, make=make, **k: made.append(a) or make(*a, **k))
    await world.env.advance_time(21 + LONGEST_WAIT)
    assert saying(world, "seconds left")
    assert not made

    world.bot.receipts._waiting.clear()
    await kill_and_restart(world)
    await play_until(members, asking(Ask.BET))
    assert not saying(world, "seconds left")
