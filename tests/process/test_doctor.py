"""`cmo doctor --channel` against the stand-in: once as a process, and then in this one, for speed."""

import asyncio
from functools import cache

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.cli.doctor import _channel_id
from bot.demo.world import instant_settings
from bot.now import true_time
from bot.process import channel_check, checkup
from bot.process.findings import Verdict
from tests.process.running import cmo
from tests.process.standin import limits
from tests.process.standin.network import TOKEN, Fault
from tests.process.standin.server import until

CHANNEL, THREAD = 2_000_000, 2_000_001
_samples = cache(channel_check.samples)


@pytest.fixture
def examine(discord, tmp_path, monkeypatch):
    """Returns the findings that are not plain passes, by subject."""
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    monkeypatch.setattr(channel_check, "samples", _samples)
    discord.add_channel(1, CHANNEL)
    discord.places.channels[CHANNEL].overwrite.manage_threads = True

    async def run(channel=CHANNEL):
        findings = []
        settings = instant_settings(tmp_path / "cmo.db", discord_api=discord.url)
        await checkup.on_discord(settings, TOKEN, channel, findings.append)
        return {one.subject: str(one) for one in findings if one.verdict is not Verdict.OK}

    yield run
    true_time.forget()


def left(discord):
    return [message for channel in discord.messages.values() for message in channel.values()]


async def test_the_trial_reports_each_assumption_and_leaves_no_message(discord, tmp_path):
    discord.add_channel(1, CHANNEL)
    discord.clock.ahead = 600
    sizes = []

    def measure(message):
        parts = list(limits.parts(message["components"]))
        sizes.append((len(parts), sum(len(part.get("content", "")) for part in parts)))

    discord.store.on_write = measure
    status, lines = await cmo(discord, tmp_path, "doctor", "--channel", f"<#{CHANNEL}>")
    assert [" ".join(line.split()[:2]) for line in lines[4:]] == [
        "ok Token",
        "FAIL Clock",
        "ok Invite",
        *(
            f"ok {one}"
            for one in ("Channel", "Table", "Resending", "Editing", "Screens", "Deleting", "Thread")
        ),
        "note Tidying",
    ], lines
    assert status == 1
    assert "behind Discord's" in lines[5]
    assert (40, 4000) in sizes
    assert not left(discord)
    assert [channel.archived for channel in discord.places.channels.values() if channel.parent] == [True]
    assert discord.gateway.logins == 0


async def test_all_is_well_where_discord_is_as_documented(discord, examine):
    assert await examine() == {}
    assert (left(discord), list(discord.places.channels)) == ([], [CHANNEL])


async def test_a_fast_clock_is_named_without_a_channel(discord, examine):
    discord.clock.ahead = -60
    assert "ahead of Discord's" in (await examine(None))["Clock"]


@pytest.mark.parametrize(("outcome", "verdict"), [("refused", "note"), ("lost", "FAIL")])
async def test_a_picture_that_does_not_survive_an_edit_is_named(discord, examine, outcome, verdict):
    discord.store.kept_picture = outcome
    ((subject, line),) = (await examine()).items()
    assert (subject, line[:4]) == ("Editing", verdict)


async def test_an_ignored_nonce_is_named_and_every_copy_is_deleted(discord, examine):
    discord.store.on_write = lambda _: discord.store.nonces.clear()
    assert list(await examine()) == ["Resending", "Deleting"]
    assert not left(discord)


@pytest.mark.parametrize(
    ("permission", "subject", "words"),
    [
        ("view_channel", "Channel", "FAIL  Channel   The bot cannot see"),
        ("send_messages", "Channel", "needs: Send Messages."),
        ("attach_files", "Channel", "note  Channel   Without Attach Files"),
        ("create_public_threads", "Thread", "needs: Create Public Threads."),
    ],
)
async def test_a_missing_permission_is_named_and_not_tried(discord, examine, permission, subject, words):
    await discord.permit(CHANNEL, **{permission: False})
    found = await examine()
    assert list(found) == [subject]
    assert words in found[subject]
    assert not any(code == 50013 for _, code in discord.network.refusals)


async def test_a_thread_needs_its_own_permission_and_the_bot_in_it(discord, examine):
    await discord.permit(CHANNEL, send_messages=False)
    thread = discord.add_thread(CHANNEL, THREAD, private=True)
    assert await examine(THREAD) == {}
    thread.joined = False
    assert "private thread" in (await examine(THREAD))["Channel"]
    assert "cannot see 5" in (await examine(5))["Channel"]


@pytest.mark.parametrize(
    ("faults", "failed"),
    [
        ([Fault("send", 503, after_acting=True)], ["Table"]),
        ([Fault("send", 400, code=200000)], ["Table"]),
        ([Fault("edit", 503), Fault("edit", 400, code=50035)], ["Editing", "Screens"]),
        ([Fault("delete", 503), Fault("delete", 503)], ["Deleting"]),
        ([Fault("open_thread", 400, code=160006)], ["Thread"]),
    ],
)
async def test_whatever_fails_is_named_and_nothing_is_left(discord, examine, faults, failed):
    discord.network.faults += faults
    assert list(await examine()) == failed
    assert not left(discord)


async def test_what_cannot_be_deleted_is_linked(discord, examine):
    discord.network.faults += [Fault("delete", 403) for _ in range(1 + channel_check.TRIES)]
    tidying = (await examine())["Tidying"]
    (message,) = left(discord)
    assert tidying.endswith(f"/{CHANNEL}/{message['id']}")


async def test_an_interrupted_trial_tidies_up(discord, examine):
    discord.network.latency = 0.05
    running = asyncio.create_task(examine())
    await until(lambda: left(discord))
    running.cancel()
    await asyncio.wait([running])
    assert running.cancelled()
    assert not left(discord)


@pytest.mark.parametrize(
    "typed",
    ["42", " #42", "<#42>", "https://discord.com/channels/1/42", "https://ptb.discord.com/channels/1/42/7"],
)
def test_a_channel_is_read_as_discord_lets_one_copy_it(typed):
    assert _channel_id(typed) == 42
