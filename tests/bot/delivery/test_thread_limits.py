"""Threads that Discord is slow to make, and threads that it archives."""

import pytest
from simcord.backend.serializers import thread_payload

from bot.demo.world import answer_to
from bot.discord_io.pacer import THREAD_COOLDOWN
from bot.discord_io.threads import LONGEST_WAIT
from bot.tables.updates import LONGEST_RETRY
from tests.bot.boards.at_board import challenged
from tests.bot.driving import dealt, lobby
from tests.bot.onion.test_threads import OFFER, offered, threads
from tests.faults.test_channels import place
from tests.faults.wire import UNAVAILABLE, Trouble

WAITING = "making me wait"


async def test_a_stalled_thread_is_explained_within_seconds_and_no_one_else_waits(world, wire):
    bert, offer = await offered(world)
    wire.spoil("POST", "/channels/*/threads", Trouble(delay=300), times=1)
    pressed = await bert.press(offer, OFFER)
    await world.env.advance_time(LONGEST_WAIT + 0.1)
    assert WAITING in answer_to(pressed).text

    cleo = world.member("Cleo")
    assert WAITING in answer_to(await cleo.press(await cleo.slash("start"), OFFER)).text
    await challenged(world)
    assert WAITING in (await cleo.slash("thud start")).text
    await world.env.advance_time(THREAD_COOLDOWN)
    await bert.press(offer, OFFER)
    assert len(threads(world)) == 1


async def test_one_members_stalled_thread_holds_up_no_others(world, wire):
    bert, offer = await offered(world)
    wire.spoil("POST", "/channels/*/threads", Trouble(delay=300), times=1)
    await bert.press(offer, OFFER)
    cleo = world.member("Cleo")
    assert "Your table is open" in answer_to(await cleo.press(await cleo.slash("start"), OFFER)).text


def metadata(world, thread):
    return world.env.backend.get_channel(thread.id).thread_metadata


async def archive(world, thread, **more):
    backend = world.env.backend
    vars(metadata(world, thread)).update(archived=True, **more)
    backend.emit("THREAD_UPDATE", dict(thread_payload(backend, backend.get_channel(thread.id))))
    await world.env.advance_time(0)


async def test_the_bots_own_thread_lasts_as_long_as_discord_allows(world):
    bert, offer = await offered(world)
    await bert.press(offer, OFFER)
    assert metadata(world, threads(world)[0]).auto_archive_duration == 10080


@pytest.mark.parametrize("failures", [0, 2])
async def test_an_archived_thread_is_reopened_while_it_has_a_table(world, wire, failures):
    thread = await place(world, "thread")
    await dealt(world, 2, channel=thread, turn="3d")
    wire.spoil("PATCH", f"/channels/{thread.id}", UNAVAILABLE, times=failures)
    await archive(world, thread)
    await world.env.advance_time(30)
    assert not metadata(world, thread).archived


async def test_the_bot_does_not_duel_over_it_and_leaves_a_locked_or_finished_one(world, wire):
    thread = await place(world, "thread")
    (ada,) = await lobby(world, 1, channel=thread, turn="3d")
    for _ in range(2):
        await archive(world, thread)
        await world.env.advance_time(30)
    assert metadata(world, thread).archived
    await world.env.advance_time(LONGEST_RETRY)
    assert not metadata(world, thread).archived

    await archive(world, thread, locked=True)
    await world.env.advance_time(2 * LONGEST_RETRY)
    assert metadata(world, thread).archived
    vars(metadata(world, thread)).update(archived=False, locked=False)
    await ada.slash("stop")
    await archive(world, thread)
    await world.env.advance_time(2 * LONGEST_RETRY)
    assert metadata(world, thread).archived
