"""Nobody is turned away from a full table, and nobody is promised cards that will not come."""

import pytest

from bot.demo.world import answer_to
from engine.table import places
from tests.bot.community.doing import erase
from tests.bot.driving import (
    dealt,
    leave_with_2c,
    live_table,
    lobby,
    next_round,
    player_id,
    skip_round,
    state,
    stop_now,
)

QUICK = {"preset": "no-money"}


async def queued(world, *names):
    members = [world.member(name) for name in names]
    for member in members:
        await member.slash("join")
    return members


def told(world, member):
    return " ".join(seen.text for seen in world.messages() if f"<@{member.id}>" in seen.text)


async def test_a_full_table_shows_its_queue_and_tells_each_their_place(world):
    await lobby(world, 7)
    hal, ivy = world.member("Hal"), world.member("Ivy")
    place = answer_to(await hal.press(world.table(), "Join the queue"))
    assert "number 1 in the queue" in place.text
    assert "number 2 in the queue" in (await ivy.slash("join")).text
    assert "**Queue:** (1)\xa0Hal · (2)\xa0Ivy" in world.table().text

    assert "left the queue" in answer_to(await hal.press(place, "Leave the queue")).text
    assert "**Queue:** (1)\xa0Ivy" in world.table().text
    assert "number 1 in the queue" in (await ivy.slash("join")).text


async def test_the_first_in_the_queue_gets_a_seat_that_is_left_and_is_told(world):
    ada, *_, gus = await lobby(world, 7, **QUICK)
    hal, ivy = await queued(world, "Hal", "Ivy")
    await world.restart()
    await gus.slash("leave")
    assert "a seat has come free" in told(world, hal)
    assert told(world, ivy) == told(world, gus) == ""
    await ada.press(world.table(), "Deal")
    assert state(world).round.has(player_id(hal))
    assert hal.dms()
    assert not ivy.dms()


@pytest.mark.parametrize("already_queueing", [True, False])
async def test_someone_sitting_out_gives_up_their_seat_and_is_told(world, already_queueing):
    ada, *_, gus = await lobby(world, 7)
    await leave_with_2c(gus, ada)
    if already_queueing:
        (hal,) = await queued(world, "Hal")
    await ada.press(world.table(), "Deal")
    if not already_queueing:
        (hal,) = await queued(world, "Hal")
    assert "your seat has gone" in told(world, gus)
    assert state(world).member(player_id(hal))
    assert not live_table(world).seats(gus.id)


async def test_those_still_queueing_are_told_when_the_table_closes(world):
    ada, *_ = await lobby(world, 7)
    (hal,) = await queued(world, "Hal")
    await stop_now(ada)
    assert "closed before a seat came free" in told(world, hal)


async def test_a_full_queue_still_offers_a_thread(world, monkeypatch):
    monkeypatch.setattr(places, "MAX_QUEUE", 1)
    await lobby(world, 7)
    await queued(world, "Hal")
    refused = await world.member("Ivy").slash("join")
    assert "and so is its queue" in refused.text
    assert refused.labels("thread")


@pytest.mark.settings(tables_per_member=1)
async def test_a_place_in_a_queue_counts_towards_a_members_limit_and_ends_with_their_erasure(world):
    await lobby(world, 7)
    (hal,) = await queued(world, "Hal")
    hal.channel = world.guild.create_text_channel("snug")
    assert "which is the limit" in (await hal.slash("start")).text
    assert "has been erased" in (await erase(hal)).text
    assert state(world).queue == ()
    assert "Hal" not in world.table().text


async def test_someone_who_cannot_pay_is_told_once_and_dealt_in_when_they_can(world):
    ada, bert, cleo = await lobby(world, 3, preset="brisk")
    await leave_with_2c(cleo, ada)
    await ada.press(world.table(), "Deal")
    assert "your wallet holds 2c" in (await cleo.slash("join")).text
    await skip_round([ada, bert])
    assert "Cleo · can't pay the Stake" in world.table().text
    await next_round([ada, bert, cleo])
    assert told(world, cleo).count("`/cmo daily`") == 1

    await cleo.slash("daily")
    await skip_round([ada, bert])
    await next_round([ada, bert, cleo])
    assert state(world).round.has(player_id(cleo))


@pytest.mark.parametrize("ending", ["stopping", "last round"])
async def test_a_table_that_will_deal_no_more_seats_no_one_and_offers_another(world, ending):
    ada, _ = await dealt(world, 2, **({"rounds": 1} if ending == "last round" else {}))
    if ending == "stopping":
        await ada.slash("stop")
    refused = await world.member("Cleo").slash("join")
    assert "no more cards will be dealt" in refused.text
    assert refused.labels("thread")
    assert len(state(world).members) == 2


async def test_someone_waiting_to_be_erased_is_given_no_seat(world):
    *_, cleo = await dealt(world, 3)
    await erase(cleo)
    assert "You have asked to be erased" in (await cleo.slash("join")).text
    cleo.channel = world.guild.create_text_channel("snug")
    assert "You have asked to be erased" in (await cleo.slash("start")).text
    assert world.bot.tables.seats_of(cleo.id) == []


async def test_one_who_leaves_and_rejoins_is_listed_as_waiting(world):
    *_, cleo = await dealt(world, 3)
    await cleo.slash("leave")
    await cleo.slash("join")
    assert any("next round" in line.lower() and "Cleo" in line for line in world.table().text.splitlines())
