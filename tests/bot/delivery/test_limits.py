"""The limits on requests to Discord, on tables, and on presses."""

import asyncio

import pytest

from bot.demo.world import SimulatedMember, answer_to
from bot.discord_io import render
from bot.discord_io.pacer import Priority
from tests.bot.driving import lobby, state, stop_now
from tests.faults.shown import press_soon


def most_in_a_second(times):
    return max(sum(start <= at < start + 0.999 for at in times) for start in times)


@pytest.mark.settings(requests_per_second=4)
async def test_requests_stay_under_the_limit_however_long_pictures_take(world, wire, monkeypatch):
    tables = []
    wire.requests.clear()  # Those of logging in.
    for number in range(3):
        channel = world.guild.create_text_channel(f"room-{number}")
        tables.append(await lobby(world, 4, channel=channel))
        await world.env.advance_time(2)
    picture_files, done_at = render.picture_files, world.env.backend.clock.elapsed + 6

    async def held_up(screen):
        if screen.image:
            await asyncio.sleep(done_at - world.env.backend.clock.elapsed)
        return await picture_files(screen)

    monkeypatch.setattr(render, "picture_files", held_up)
    for host, *_ in tables:
        press_soon(host, world.table(host.channel), "Deal")
    await world.env.advance_time(12)

    assert all(len(member.dms()) == 1 for members in tables for member in members)
    sent = [one.at for one in wire.requests if one.limited and not one.path.startswith("/applications/")]
    assert most_in_a_second(sent) == 4


@pytest.mark.settings(requests_per_second=1)
async def test_prompts_go_first_and_a_request_given_up_on_takes_no_place(world):
    order = []

    async def ask(name, priority):
        await world.bot.api.pacer.turn(priority)
        order.append(name)

    with world.env._bot_scope():
        asking = {
            "first": Priority.NUDGE,
            "mention": Priority.NUDGE,
            "hand": Priority.UPKEEP,
            "given up": Priority.PROMPT,
            "prompt": Priority.PROMPT,
        }
        tasks = {name: asyncio.create_task(ask(name, priority)) for name, priority in asking.items()}
    await world.env.settle()
    tasks["given up"].cancel()
    await world.env.advance_time(1.5)
    assert order == ["first", "prompt"]
    await world.env.advance_time(2)
    assert order == ["first", "prompt", "hand", "mention"]


@pytest.mark.settings(tables_per_server=1)
async def test_a_server_has_only_so_many_tables(world):
    (ada,) = await lobby(world, 1)
    bert = world.member("Bert", channel=world.guild.create_text_channel("second"))
    assert "which is the limit" in (await bert.slash("start")).text
    await stop_now(ada)
    assert "Your table is open" in (await bert.slash("start")).text


@pytest.mark.settings(tables_per_member=1)
async def test_a_member_has_only_so_many_seats(world):
    (ada,) = await lobby(world, 1)
    second = world.guild.create_text_channel("second")
    assert "which is the limit" in (await SimulatedMember(world, ada.actor, second).slash("start")).text
    await lobby(world, 1, channel=second, names=["Bert"])
    assert "which is the limit" in answer_to(await ada.press(world.table(second), "Join")).text
    assert len(state(world, second).members) == 1


@pytest.mark.settings(presses_per_second=3)
async def test_presses_past_the_limit_are_refused_for_that_member_and_that_second(world):
    (ada,) = await lobby(world, 1)
    for _ in range(2):
        await ada.press(world.table(), "Add computer")
    assert "more than 3 presses" in answer_to(await ada.press(world.table(), "Add computer")).text
    await world.member("Bert").press(world.table(), "Join")
    await world.env.advance_time(1)
    await ada.press(world.table(), "Add computer")
    assert len(state(world).members) == 5
