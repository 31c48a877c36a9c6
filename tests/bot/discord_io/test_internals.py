"""Each use of discord.py's internals still does its job."""

import gc
import io
from unittest.mock import patch

import discord
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.discord_io import internals, render
from bot.ui.controls import control
from bot.ui.screens import Button, Screen, rows
from tests.process.standin.network import TOKEN
from tests.process.standin.server import StandIn


async def test_expired_rate_limits_are_swept_once_a_minute_and_not_for_every_channel(monkeypatch):
    looked_at, seconds = [], 0
    monkeypatch.setattr(internals, "monotonic", lambda: seconds)
    monkeypatch.setattr(discord.http.Ratelimit, "is_inactive", lambda bucket: looked_at.append(bucket))
    client = discord.Client(intents=discord.Intents.none())
    internals.sweep_buckets_seldom(client)
    for channel in range(1000):
        client.http.get_ratelimit(str(channel))
    assert not looked_at

    seconds = internals.BUCKET_SWEEP_SECONDS
    for channel in range(1000, 2000):
        client.http.get_ratelimit(str(channel))
    assert len(looked_at) == 1001


@pytest.mark.parametrize("plain", [False, True])
async def test_components_are_sent_in_place_of_a_view(world, plain):
    shown = Screen(("text", *rows([Button("Fold", control("fold", 1))])), plain=plain)

    message = await world.bot.get_channel(world.channel.id).send(**render.message_parts(shown))
    assert message.flags.components_v2 is not plain
    assert not world.bot.persistent_views
    assert render.control_ids(message) == {"cmo:1:fold:1"}


def test_an_upload_frees_its_picture_once_sent():
    picture = io.BytesIO(b"png")
    internals.Upload(picture, "cards.png").close()
    assert picture.closed


async def pressed(world):
    """The interaction of a press on a message."""
    seen, ada = [], world.member("Ada")
    await ada.slash("start")

    async def keep(interaction):
        seen.append(interaction)

    world.bot.add_listener(keep, "on_interaction")
    await ada.press(world.table(), "Rules")
    return seen.pop()


async def test_a_press_that_is_answered_holds_no_cycle_through_its_response(world):
    interaction = await pressed(world)
    response = internals.own_response(interaction)
    assert response not in gc.get_referents(interaction)
    assert not any(isinstance(one, discord.InteractionResponse) for one in gc.get_referents(interaction))


async def test_a_press_that_is_kept_lets_go_of_its_message(world):
    interaction = await pressed(world)
    assert any(isinstance(one, discord.Message) for one in gc.get_referents(interaction))
    internals.forget_message(interaction)
    assert not any(isinstance(one, discord.Message) for one in gc.get_referents(interaction))


async def test_commands_are_described_with_their_options(world):
    described = await internals.describe_commands(world.bot.tree, world.bot.tree.translator)
    (cmo,) = (one for one in described if one["name"] == "cmo")
    assert "start" in {option["name"] for option in cmo["options"]}


def test_nothing_is_said_about_voice(monkeypatch, caplog):
    monkeypatch.setattr(discord.VoiceClient, "warn_nacl", True)
    monkeypatch.setattr(discord.VoiceClient, "warn_dave", True)
    internals.hush_about_voice()
    discord.Client(intents=discord.Intents(guilds=True))
    assert "voice" not in caplog.text


async def test_a_client_reaches_the_stand_in_and_no_other_port():
    with patch.object(Route, "BASE"), patch.object(DiscordWebSocket, "DEFAULT_GATEWAY"):
        async with (
            StandIn() as ours,
            StandIn() as another,
            discord.Client(intents=discord.Intents(guilds=True)) as client,
        ):
            internals.use_stand_in(client, ours.url)
            await client.login(TOKEN)
            shards, logins = await internals.shards_and_logins(client)
            assert shards == 1
            assert 0 < logins.remaining <= logins.total
            with pytest.raises(OSError, match="is not the address"):
                await client.http.get_from_cdn(another.url)
