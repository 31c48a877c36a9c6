"""The real `cmo run` process, for what the simulator skips."""

import os
import re
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from data import backups
from data.audit import audit
from tests.process.killing import acknowledged, lost
from tests.process.pair import Pair
from tests.process.party import Party, answered, text
from tests.process.running import CMO, cmo, cmo_after, connected, database_in, launched
from tests.process.standin.interactions import DEFERRED, UPDATE
from tests.process.standin.network import TOKEN, Fault
from tests.process.standin.payloads import APPLICATION_ID, name_of
from tests.process.standin.places import dm_channel_of
from tests.process.standin.server import StandIn, until
from tests.process.test_stopping import child_of, is_running


async def test_it_logs_in_invites_backs_up_and_stops_on_ctrl_c(discord, tmp_path):
    async with connected(discord, tmp_path, sys.executable, CMO, "run") as bot:
        await bot.says("Backed up")
        assert await bot.stop(signal.SIGINT) == 0
    assert f"client_id={APPLICATION_ID}" in bot.output
    assert all(" INFO " in line for line in bot.lines), bot.output
    assert [command["name"] for command in discord.commands][:1] == ["cmo"]
    assert [backup.reason for backup in backups.stored(database_in(tmp_path))] == ["daily"]


async def test_commands_are_registered_only_when_they_have_changed(discord, tmp_path):
    async def registrations_after_a_start():
        async with connected(discord, tmp_path):
            return discord.network.requests["register"]

    assert await registrations_after_a_start() == 1
    assert await registrations_after_a_start() == 1
    with closing(sqlite3.connect(database_in(tmp_path))) as connection, connection:
        connection.execute("UPDATE meta SET value = 'an older version' WHERE key LIKE 'commands:%'")
    assert await registrations_after_a_start() == 2


async def test_a_wrong_token_is_named_and_not_quoted(discord, tmp_path):
    status, (line,) = await cmo(discord, tmp_path, "run", token="some.wrong.value")
    assert status == 78
    assert "refused DISCORD_TOKEN" in line
    assert "some.wrong.value" not in line


@pytest.mark.parametrize("missed", [False, True])
async def test_a_token_reset_while_the_bot_runs_is_named(discord, tmp_path, missed):
    async with connected(discord, tmp_path) as bot:
        if missed:
            discord.gateway.drop()
        await discord.gateway.reset_token()
        assert await bot.finished() == 78
    assert "refused DISCORD_TOKEN" in bot.lines[-1]


async def test_unreachable_discord_is_named(tmp_path):
    async with StandIn() as gone:
        pass
    status, (line,) = await cmo(gone, tmp_path, "run")
    assert status == 1
    assert line.startswith("Cannot reach Discord")


async def test_a_newer_database_is_named_before_any_login(discord, tmp_path):
    with closing(sqlite3.connect(database_in(tmp_path))) as connection:
        connection.execute("PRAGMA user_version = 999")
    status, (line,) = await cmo(discord, tmp_path, "run")
    assert status == 1
    assert "newer version" in line
    assert not discord.network.requests


async def test_a_second_copy_refuses_to_start_and_the_first_plays_on(discord, tmp_path):
    party = Party(discord, 0)
    (tmp_path / "alias.db").symlink_to(database_in(tmp_path))
    async with connected(discord, tmp_path):
        status, (line,) = await cmo(discord, tmp_path, "run", database="alias.db")
        await party.open()
    assert status == 1
    assert line.startswith("Another copy of the bot is using")
    assert discord.network.requests["who_am_i"] == 1


async def test_in_a_restart_loop_it_waits_to_log_in_and_can_still_be_stopped(discord, tmp_path):
    discord.logins["remaining"] = 120
    async with launched(discord, tmp_path) as bot:
        await bot.says("Waiting 864 s")
        assert await bot.stop() == 0
    assert discord.gateway.logins == 0


async def test_with_a_stand_in_set_no_other_address_is_reached(discord, tmp_path):
    async with StandIn() as other:
        discord.gateway.url = other.gateway.url
        async with launched(discord, tmp_path) as bot:
            await bot.says("is not the address in CMO_DISCORD_API")
    assert other.gateway.logins == 0
    assert "Traceback" not in bot.output


@pytest.mark.parametrize(
    ("faults", "sends"),
    [
        pytest.param(
            [Fault("send", 429), Fault("send", 502, after_acting=True)], 3, id="retried by discord.py"
        ),
        pytest.param([Fault("send", None, after_acting=True)], 1, id="answer lost, but heard of"),
    ],
)
async def test_a_send_that_is_tried_again_makes_one_table(discord, tmp_path, faults, sends):
    party = Party(discord, 0)
    discord.network.faults += faults
    async with connected(discord, tmp_path) as bot:
        await party.open()
        await until(lambda: discord.network.requests["send"] >= sends)
        await party.press(party.users[1], "join")
        await until(lambda: name_of(party.users[1]) in text(party.table))
        assert await bot.stop() == 0
    assert len(party.tables()) == 1


async def test_play_goes_on_when_the_gateway_drops_or_forgets_the_session(discord, tmp_path):
    party = Party(discord, 0)
    async with connected(discord, tmp_path) as bot:
        await party.deal()
        await until(party.choose)
        discord.gateway.drop()
        assert acknowledged(await party.move())
        assert (discord.gateway.logins, discord.gateway.resumes) == (1, 1)

        # discord.py then goes to its default gateway, which must be the stand-in too.
        await discord.gateway.invalidate()
        await until(lambda: discord.gateway.logins == 2)
        await party.finish_round()
    assert "ERROR" not in bot.output


async def test_sigterm_in_mid_round_loses_nothing_and_the_old_buttons_work(discord, tmp_path):
    party = Party(discord, 0)
    async with connected(discord, tmp_path, clocks=True) as first:
        await party.deal()
        made = await until(party.choose)
        press = await party.make(made)
        await until(lambda: press.answer)
        waiting = await until(party.choose)
        assert await first.stop() == 0
    assert first.lines[-1].endswith("Every table is saved")
    assert await lost(tmp_path, [made, waiting]) == [waiting]

    async with connected(discord, tmp_path, clocks=True):
        press = await party.make(waiting)
        await party.finish_round()
    assert press.answer in (UPDATE, DEFERRED)
    assert not press.replies, "it was not refused"
    assert len(party.tables()) == 1
    assert audit(database_in(tmp_path)).faults == []


async def test_the_fullest_log_names_tables_but_no_card_or_token(discord, tmp_path):
    party = Party(discord, 0)
    async with connected(discord, tmp_path, log_level="debug") as bot:
        await party.deal()
        discord.network.faults += [Fault("answer", 403), Fault("edit", 403), Fault("send", 429)]
        await party.make(await until(party.choose))
        await party.finish_round()
        await bot.stop()
    assert "Table 1 opened" in bot.output
    assert "WARNING" in bot.output
    log = bot.output.replace(str(tmp_path), "")
    assert not re.search(rf"[♠♥♦♣]|\b[2-9TJQKA][shdc]\b|interaction-secret|{TOKEN}", log), log


async def test_the_operators_commands_work_while_the_bot_plays(discord, tmp_path):
    party = Party(discord, 0)
    async with connected(discord, tmp_path):
        await party.deal()
        audited, (verdict,) = await cmo(discord, tmp_path, "audit")
        backed_up, (copy,) = await cmo(discord, tmp_path, "backup")
        refused, (reason,) = await cmo(discord, tmp_path, "restore", copy)
        examined, findings = await cmo(discord, tmp_path, "doctor")
        await party.finish_round()
    assert (audited, backed_up, refused, examined) == (0, 0, 1, 0)
    assert "Open tables: 1." in verdict
    assert "Stop that one first" in reason
    assert "A bot is running on it" in findings[1]
    assert f"client_id={APPLICATION_ID}" in findings[-1]
    assert discord.gateway.logins == 1

    assert (await cmo(discord, tmp_path, "restore", copy))[0] == 0
    discord.store.nonces.clear()  # As Discord does after a few minutes.
    async with connected(discord, tmp_path):
        # The round that had ended is void, and everyone is told without pressing anything.
        await until(lambda: "may have been seen" in str(discord.messages[party.channel]))
        for channel in (party.channel, *map(dm_channel_of, party.users)):
            assert str(discord.messages[channel]).count("gone back to a backup") == 1
    assert audit(database_in(tmp_path)).faults == []


async def test_the_doctor_names_what_is_wrong(discord, tmp_path):
    database_in(tmp_path).write_text("not a database, but long enough to be taken for one")
    discord.application["interactions_endpoint_url"] = discord.url
    status, findings = await cmo(discord, tmp_path, "doctor")
    assert status == 1
    assert [line.split()[1] for line in findings if line.startswith("FAIL")] == ["Database", "Portal"]


NEVER_STUCK = "from bot import workers; workers.TIME_LIMITS = (3600,)"


@pytest.mark.skipif(not Path("/proc").is_dir(), reason="finds the workers through /proc")
async def test_a_board_computer_never_holds_up_a_card_table_and_no_worker_outlives_the_bot(discord, tmp_path):
    def workers():
        return [pid for pid, command in bot.children().items() if "spawn_main" in command]

    party, alone = Party(discord, 0, people=1, computers=2), Pair(discord, 1, "thud", people=1)
    party.folding = 1e-9
    async with connected(discord, tmp_path, *cmo_after(NEVER_STUCK), "run", workers=1) as bot:
        await alone.start(computer="easy", side="trolls")
        choice = await until(alone.choose)
        _painter, at_the_board = workers()
        # Its next move takes for as long as it is stopped.
        os.kill(at_the_board, signal.SIGSTOP)
        try:
            await answered(await alone.make(choice))
            await until(lambda: "is thinking" in text(alone.board(choice.user)))
            await party.deal()
            await party.finish_round()
            assert "is thinking" in text(alone.board(choice.user))
        finally:
            os.kill(at_the_board, signal.SIGCONT)
        await until(alone.choose)
        assert len(workers()) == 3
        # This returns only once the workers have let go of the bot's output.
        await bot.stop(signal.SIGKILL)
    assert "ERROR" not in bot.output


@pytest.mark.skipif(not Path("/proc").is_dir(), reason="finds the painter through /proc")
@pytest.mark.parametrize("victim", ["painter", "bot"])
async def test_play_outlives_the_painter_but_the_painter_does_not_outlive_the_bot(discord, tmp_path, victim):
    party = Party(discord, 0)
    async with connected(discord, tmp_path) as bot:
        painter = await until(lambda: child_of(bot, "spawn_main"))
        await party.deal()
        await party.move()
        os.kill(painter if victim == "painter" else bot.pid, signal.SIGKILL)
        if victim == "painter":
            uploads = discord.store.uploads
            await party.finish_round()
            await until(lambda: discord.store.uploads > uploads)
            assert await bot.stop() == 0
            assert "A worker was dead" in bot.output
        await until(lambda: not is_running(painter))
    assert "ERROR" not in bot.output
