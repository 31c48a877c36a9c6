"""A full table or a busy channel offers another table in a thread."""

import discord
import pytest
from simcord import ChannelHandle

from bot.demo.world import answer_to
from bot.discord_io.permissions import invite_link
from bot.onion.terms import Terms
from data.database import StorageFailure
from tests.bot.driving import leave_with_2c, live_table, lobby, state
from tests.faults.shown import press_soon
from tests.faults.test_channels import place

OFFER = "New table in a thread"


def threads(world):
    channels = world.env.backend.channels.values()
    return [ChannelHandle(world.env, world.guild, one) for one in channels if one.is_thread]


async def offered(world, channel=None, **options):
    """Bert, who has found Ada's table in the channel, and what he was told."""
    await lobby(world, 1, channel=channel, preset="caroc", stake="10c", turn="2m", rounds=3)
    bert = world.member("Bert", channel=channel)
    return bert, await bert.slash("start", **options)


async def test_one_tap_opens_a_table_on_the_same_terms_in_a_thread(world):
    bert, offer = await offered(world)
    assert "Stake 10c" in offer.text
    await world.restart()
    opened = answer_to(await bert.press(offer, OFFER))
    (thread,) = threads(world)
    assert f"<#{thread.id}>" in opened.text
    assert Terms.of(live_table(world, thread).record) == Terms.of(live_table(world).record)
    assert "Bert · host" in world.table(thread).text
    assert bert.id in world.env.backend.get_channel(thread.id).thread_members


async def test_terms_that_were_typed_go_to_the_thread(world):
    bert, offer = await offered(world, stake="2c")
    await bert.press(offer, OFFER)
    assert "Stake 2c" in world.table(threads(world)[0]).text


async def test_a_busy_channel_offers_its_own_table_too(world):
    bert, offer = await offered(world)
    await bert.press(offer, "Join this table")
    assert len(state(world).members) == 2


async def test_two_taps_make_one_thread(world):
    bert, offer = await offered(world)
    for _ in range(2):
        press_soon(bert, offer, OFFER)
    await world.env.settle()
    assert len(threads(world)) == 1


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("commands", [["join"], ["start"], ["join", "start"]])
async def test_those_who_find_a_table_full_meet_in_one_thread_and_leave_the_queue(world, commands, restart):
    await lobby(world, 7)
    for member in (world.member("Hal"), world.member("Ivy")):
        offers = [await member.slash(command) for command in commands]
        await member.press(offers[-1], OFFER)
        if restart:
            await world.restart()
    (thread,) = threads(world)
    assert "- Hal · host\n- Ivy" in world.table(thread).text
    assert state(world).queue == ()


async def test_whoever_wants_other_terms_has_a_thread_of_their_own_and_leaves_the_queue(world):
    await lobby(world, 7)
    hal, ivy = world.member("Hal"), world.member("Ivy")
    await hal.press(await hal.slash("join"), OFFER)
    await ivy.slash("join")
    await ivy.press(await ivy.slash("start", stake="2c"), OFFER)
    assert (len(threads(world)), state(world).queue) == (2, ())


async def test_from_a_thread_the_new_one_is_made_beside_it(world):
    bert, offer = await offered(world, await place(world, "thread"))
    await bert.press(offer, OFFER)
    assert [live_table(world, thread) is not None for thread in world.channel.threads] == [True, True]


@pytest.mark.parametrize(("kind", "way_on"), [("voice chat", "a text channel"), ("forum post", "a new post")])
async def test_where_no_thread_can_be_made_it_says_where_to_go(world, kind, way_on):
    _, offer = await offered(world, await place(world, kind))
    assert way_on in offer.text
    assert OFFER not in offer.buttons


async def test_without_create_public_threads_it_says_so(world):
    denied = {world.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    _, offer = await offered(world, world.guild.create_text_channel("snug", overwrites=denied))
    assert "I lack Create Public Threads" in offer.text
    assert list(offer.buttons) == ["Join this table"]


@pytest.mark.parametrize("permission", ["create_public_threads", "read_message_history"])
def test_the_invite_link_asks_for(permission):
    asked = int(invite_link(1).partition("permissions=")[2].partition("&")[0])
    assert getattr(discord.Permissions(asked), permission)


@pytest.mark.parametrize(
    ("status", "code", "why"),
    [(400, 160006, "as many active threads"), (403, 50013, "Create Public Threads"), (503, 0, "again")],
)
async def test_a_thread_that_discord_refuses_is_explained_and_can_be_tried_again(world, status, code, why):
    bert, offer = await offered(world)
    world.env.inject_error("POST", "/channels/*/threads", status=status, code=code)
    assert why in answer_to(await bert.press(offer, OFFER)).text
    assert len(world.bot.tables.all()) == 1
    await bert.press(offer, OFFER)
    assert len(world.bot.tables.all()) == 2


@pytest.mark.settings(tables_per_server=3, tables_per_member=1)
@pytest.mark.parametrize(
    ("since", "why"),
    [
        ("server", "3 tables open"),
        ("member", "Leave it first"),
        ("list", "keeps its tables"),
        ("broke", "holds 2c"),
    ],
)
async def test_a_refusal_makes_no_thread(world, since, why):
    bert, offer = await offered(world)
    mod, elsewhere = world.member("Mod", moderator=True), world.guild.create_text_channel("snug")
    if since == "server":
        for channel in (elsewhere, world.guild.create_text_channel("cellar")):
            await lobby(world, 1, channel=channel)
    elif since == "member":
        await bert.slash("join")
    elif since == "list":
        await mod.slash("cmo-admin channels", allow=elsewhere)
    else:
        await mod.slash("wallet")
        await leave_with_2c(bert, mod)
    assert why in answer_to(await bert.press(offer, OFFER)).text
    assert threads(world) == []


async def test_a_thread_whose_table_cannot_be_saved_is_taken_away(world, monkeypatch):
    bert, offer = await offered(world)

    async def full_disk(*_):
        raise StorageFailure

    monkeypatch.setattr(world.bot.tables, "open", full_disk)
    assert "disk is full" in answer_to(await bert.press(offer, OFFER)).text
    assert threads(world) == []
