"""`/cmo privacy`, and how long a server's data is kept."""

import asyncio
import gzip
import json
from types import SimpleNamespace

import pytest
from simcord.backend import serializers

from bot.community.handlers import privacy
from bot.community.maintenance import retention
from bot.demo.world import SimulatedMember, answer_to
from data.audit import audit
from data.database import Reader
from data.privacy import scrubbing
from engine.refusal import Refusal
from tests.bot.boards.at_board import showing
from tests.bot.community.doing import DAY, adjust, dead_round, erase, with_wallets
from tests.bot.driving import finish_round, live_table, next_round, query, rigged, state, stop_now, wallet
from tests.data.playing import on_disk, spellings
from tests.engine.rigging import WINNER
from tests.process.standin.server import until


def traces(member, *names):
    stored = on_disk(member.world.bot.settings.database)
    marks = [*spellings(member.id), *spellings(member.actor.user.dm_channel.id), *(n.encode() for n in names)]
    return [mark for mark in marks if mark in stored]


def is_known(member):
    return bool(query(member.world, "SELECT 1 FROM players WHERE discord_id = ?", member.id))


@pytest.mark.parametrize(("largest", "ending"), [(10**6, ".json"), (3000, ".json.gz"), (400, ".json.gz.001")])
async def test_an_export_holds_your_data_and_no_one_elses(world, mod, monkeypatch, largest, ending):
    monkeypatch.setattr(privacy, "LARGEST_FILE", largest)
    ada, bert = await rigged(world, [WINNER, "9d 9o 9h 9u 9v"])
    await bert.slash("leave")
    await adjust(mod, ada, "7")
    result = await ada.press(await ada.slash("privacy"), "Export mine")
    files = [file for message in (result.response, *result.followups) for file in message.attachments]
    parts = [await file.read() for file in files]
    content = (gzip.decompress if ".gz" in ending else bytes)(b"".join(parts)).decode()
    assert all(message.ephemeral for message in (result.response, *result.followups))
    assert files[0].filename.endswith(ending)
    assert max(map(len, parts)) <= largest
    (server,) = json.loads(content)["servers"]
    assert (server["name"], server["wallet"]["balance"], server["career"]["wins"]) == ("Ada", 5012, 1)
    assert [entry["amount"] for entry in server["wallet"]["entries"]] == [7, 305, -300, 5000]
    assert server["moderation"][0]["detail"] == {"amount": 7}
    assert '"Ac"' in json.dumps(server["rounds"][0]["private"])
    assert not any(secret in content for secret in ('"9d"', "Bert", str(bert.id)))


async def test_an_export_holds_your_games_in_progress_as_you_see_them(world):
    ada, bert = await rigged(world, [WINNER, "9d 9o 9h 9u 9v"])
    await ada.slash("stealth-chess start", side="white")
    await bert.press(showing(world, "Accept"), "Accept")
    await ada.slash("stealth-chess move", move="e4")
    await ada.actor.user.slash("cmo practice", opponents=1)
    elsewhere = world.guild.create_text_channel("elsewhere")
    await world.member("Cleo", channel=elsewhere).slash("start")
    (file,) = answer_to(await ada.press(await ada.slash("privacy"), "Export mine")).message.attachments
    (practice,), (cards, chess) = [
        one["games_in_progress"] for one in json.loads(await file.read())["servers"]
    ]
    assert "Ac" in cards["seen"]["round"]["own"]["hand"]
    assert '"9d"' not in json.dumps(cards)
    assert chess["seen"]["moves"] == ["e2e4"]
    assert len(practice["seen"]["round"]["own"]["hand"]) == 5


async def test_erasing_wakes_only_the_tournaments_in_that_persons_servers(world, monkeypatch):
    guild = world.env.create_guild("Elsewhere")
    here = world.member("Mo", moderator=True)
    there = world.member("Flo", moderator=True, channel=guild.create_text_channel("cards"))
    for organiser in (here, there):
        await organiser.slash("tournament create", name="Night")
    ada = world.member("Ada")
    await ada.press(showing(world, "Join"), "Join")
    woken, wake = set(), world.bot.tournaments.wake
    monkeypatch.setattr(world.bot.tournaments, "wake", lambda one: woken.add(one) or wake(one))
    await erase(ada)
    assert [*zip(woken)] == query(world, "SELECT id FROM tournaments WHERE server_id = ?", world.guild.id)
    assert "Ada" not in showing(world, "Join").text


async def test_erasing_leaves_no_byte_of_an_id_or_a_name(world, mod):
    name = "Quirinus Vell"
    me, bert = world.member(name, moderator=True), world.member("Bert")
    guild = world.env.create_guild("Elsewhere")
    await SimulatedMember(world, guild.add_member(me.actor.user), guild.create_text_channel("cards")).slash(
        "daily"
    )
    await me.slash("start")
    await bert.press(world.table(), "Join")
    await me.press(world.table(), "Deal")
    await finish_round([me, bert])
    await adjust(me, bert, "5")
    await adjust(mod, me, "5")
    await me.actor.user.slash("cmo practice", opponents=1)
    assert len(traces(me, name)) >= 4

    seen = await erase(me)
    assert "has been erased" in seen.text
    assert traces(me, name) == []
    assert traces(bert, "Bert")
    assert "**A former player** changed Bert's wallet" in (await mod.slash("cmo-admin log")).text
    assert query(world, "SELECT count(*), count(DISTINCT digest) FROM fingerprints") == [(2, 2)]
    assert query(world, "SELECT count(*) FROM round_seats") == [(1,)]
    assert audit(world.bot.settings.database).faults == []
    await world.restart()
    await world.env.advance_time(3600)
    assert traces(me, name) == []


async def test_someone_with_only_preferences_or_nothing_can_erase_from_a_dm(world):
    ada = world.member("Ada")
    for _ in range(2):
        seen = await erase(ada, answer_to(await ada.actor.user.slash("cmo privacy")))
        assert "has been erased" in seen.text
        await world.env.advance_time(retention.PROMISED_HOURS * 3600)
        assert traces(ada) == []
        await ada.press(await ada.slash("prefs"), "Text")
        assert traces(ada)


async def test_erasing_folds_waits_for_the_round_through_a_restart_and_the_loss_stands(world):
    ada, bert, cleo = await rigged(world, [WINNER, "", ""])
    assert "as soon as the rounds" in (await erase(bert)).text
    assert len(state(world).members) == 2
    await world.restart()
    assert "as soon as the rounds" in (await bert.slash("privacy")).text
    assert is_known(bert)
    await finish_round([ada, cleo])
    assert traces(bert, "Bert") == []
    assert (wallet(ada), wallet(cleo)) == (5010, 4995)
    assert "Bert" not in world.table().text
    await next_round([ada, cleo])
    assert state(world).live_round
    assert audit(world.bot.settings.database).faults == []


async def test_erasing_waits_for_a_round_already_left_and_for_a_carried_pot(world):
    ada, bert, _ = await dead_round(world)
    await bert.slash("leave")
    await erase(bert)
    assert is_known(bert)
    await stop_now(ada)
    await world.env.advance_time(60)
    assert not is_known(bert)
    assert query(world, "SELECT amount FROM transfers WHERE kind = 'erasure'") == [(5000,)]


async def test_erasing_earns_no_second_grant_or_daily_however_often(world):
    ada = world.member("Ada")
    await ada.slash("daily")
    for _ in range(2):
        await erase(ada)
        await ada.slash("leaderboard")
        assert "today's **$5**" not in (await ada.slash("daily")).text
    assert query(world, "SELECT kind FROM transfers WHERE kind IN ('opening', 'daily', 'rescue')") == [
        ("opening",),
        ("daily",),
        ("rescue",),
    ]


async def test_erasing_again_at_once_shows_at_once_and_waits_to_share_a_scrub(world, monkeypatch):
    scrubs, scrub = [], scrubbing.scrub
    monkeypatch.setattr(scrubbing, "scrub", lambda db: scrubs.append(db) or scrub(db))
    ada = world.member("Quirinus Vell")
    for _ in range(4):
        await ada.slash("daily")
        await erase(ada)
        assert not is_known(ada)
    assert len(scrubs) == 1
    await world.env.advance_time(retention.PROMISED_HOURS * 3600)
    assert len(scrubs) == 2
    assert traces(ada, "Quirinus Vell") == []


async def test_exports_are_made_one_at_a_time_and_a_long_queue_is_refused(world):
    sent, uploaded, exporter = [], asyncio.Event(), privacy.Exporter()

    def press(user_id):
        async def reply(_, files):
            sent.append(json.load(files[0].fp)["discord_id"])
            await uploaded.wait()

        request = SimpleNamespace(db=world.bot.db, in_dm=True, user_id=user_id, reply=reply)
        return asyncio.create_task(exporter.send(request, None))

    queue = [press(user_id) for user_id in range(privacy.MOST_AT_ONCE)]
    for user_id, reason in [(1, "already_exporting"), (9, "exports_busy")]:
        with pytest.raises(Refusal, match=reason):
            await press(user_id)
    await until(lambda: sent)
    async with world.bot.db.read(Reader.EXPORTS):
        assert sent == ["0"]
    uploaded.set()
    await asyncio.gather(*queue)
    await press(9)
    assert sent == ["0", "1", "2", "3", "9"]


@pytest.fixture
def _few_sweeps(monkeypatch):
    monkeypatch.setattr(retention, "SWEEP_SECONDS", 5 * DAY)


@pytest.mark.usefixtures("_few_sweeps")
@pytest.mark.parametrize("offline", [False, True])
async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(world, offline):
    ada, _ = await rigged(world, [WINNER, ""])
    if offline:
        del world.env.backend.guilds[world.guild.id]
        await world.restart()
    else:
        world.env.backend.remove_guild(world.guild.id)
    await world.env.advance_time(29 * DAY)
    assert live_table(world) is None
    assert wallet(ada) == 5000
    await world.env.advance_time(6 * DAY)
    assert query(world, "SELECT * FROM servers") == query(world, "SELECT * FROM transfers") == []
    assert traces(ada, "Bert") == []


@pytest.mark.usefixtures("_few_sweeps")
async def test_an_outage_is_no_removal_and_coming_back_cancels_one(world):
    (ada,) = await with_wallets(world, "Ada")
    backend, server = world.env.backend, world.guild.id
    again = serializers.guild_create_payload(backend, backend.guilds[server])
    del again["unavailable"]  # Its absence is how Discord tells joining from the end of an outage.
    for event, payload, removed in [
        ("GUILD_DELETE", {"id": str(server)}, True),
        ("GUILD_CREATE", again, False),
        ("GUILD_DELETE", {"id": str(server), "unavailable": True}, False),
    ]:
        backend.emit(event, payload)
        await world.env.settle()
        assert query(world, "SELECT removed_at IS NOT NULL FROM servers") == [(removed,)]
    await world.env.advance_time(40 * DAY)
    assert wallet(ada) == 5000
