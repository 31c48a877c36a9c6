"""A tournament runs with nobody in charge."""

import json
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.demo.world import answer_to
from bot.now import now
from data import backups, restoring
from data.audit import audit
from data.privacy import export, retention
from data.records.calendar import DAY
from tests.bot.driving import query
from tests.bot.tournaments.night import Night
from tests.bot.tournaments.year import weekly_nights
from tests.faults.lockstep import kill_and_restart
from tests.faults.wire import LOST, UNAVAILABLE, Trouble

pytestmark = pytest.mark.settings(clocks=True)


def reminders(world):
    return [one for one in world.messages() if "starts in" in one.text]


def starts_at(world):
    return query(world, "SELECT starts_at FROM tournaments WHERE ended_at IS NULL")[0][0]


async def test_it_reminds_once_and_starts_on_time_through_a_restart(world, watch):
    night = Night(world, 2)
    created = await night.sign_up(start="in 2 hours")
    assert f"<t:{int(starts_at(world))}:F>" in created.text
    await world.env.advance_time(2 * 3600 - 590)
    await kill_and_restart(world, 30)
    await world.env.advance_time(500)
    assert (len(reminders(world)), night.tables) == (1, [])
    assert watch.pinged == [[member.id for member in night.members]]
    await world.env.advance_time(61)
    assert len(night.tables) == 1


async def test_a_start_that_was_just_missed_is_put_back_and_announced(world):
    night = Night(world, 2)
    await night.sign_up(start="in 1 hour")
    await kill_and_restart(world, 3600 + 1800)
    await world.env.advance_time(1)
    assert ("5 minutes" in reminders(world)[0].text, night.tables) == (True, [])
    await world.env.advance_time(300)
    assert len(night.tables) == 1


@pytest.mark.parametrize(("people", "downtime", "why"), [(1, 0, "too few came"), (2, 9 * DAY, "too late")])
async def test_a_weekly_night_that_cannot_be_played_gives_way_to_the_next(world, people, downtime, why):
    night = Night(world, people)
    await night.sign_up(start="in 1 hour", weekly=True)
    first = starts_at(world)
    await kill_and_restart(world, downtime)
    await world.env.advance_time(3601)
    called_off, next_week = night.cards
    assert (why in called_off.text, "Signed up: 0" in next_week.text) == (True, True)
    assert starts_at(world) - first == pytest.approx((14 if downtime else 7) * DAY)
    await night.organiser.press(await night.organiser.slash("tournament cancel"), "Cancel every week")
    assert query(world, "SELECT id FROM tournaments WHERE NOT settled") == []


async def test_an_absentee_pays_two_stakes_a_round_places_last_and_holds_no_one_up(world):
    night = Night(world, 3)
    night.absent = {absentee := night.members[0]}
    await night.begin(rounds=3)
    await night.hurry()
    assert (await night.standings())[-1] == ("–", absentee.name, "-30c")


async def test_the_last_one_left_at_a_table_wins_without_waiting_for_ever(world):
    night = Night(world, 2)
    night.absent = {night.members[0]}
    await night.begin()
    began = now()
    await night.hurry()
    assert f"{night.members[1].name} is the champion" in night.card.text
    assert now() - began < 900


async def test_a_table_with_too_few_plays_on_when_someone_comes_back(world):
    night = Night(world, 2)
    night.absent = {sleeper := night.members[0]}
    await night.begin()
    await night.hurry(lambda: "Too few" in world.table().text)
    await sleeper.press(world.table(), "I'm back")
    assert night.tables[0].table.live_round


async def test_if_no_one_comes_there_is_no_champion(world):
    night = Night(world, 8)
    night.absent = set(night.members)
    await night.begin()
    await night.hurry()
    assert "No champion" in night.card.text


async def test_a_table_whose_thread_is_deleted_plays_its_last_rounds_in_another(world):
    night = Night(world, 8)
    await night.begin(rounds=2)
    first = night.tables[0]
    await night.hurry(lambda: first.table.number == 2)
    world.env.backend.delete_channel(first.record.channel_id)
    await world.env.settle()
    assert (night.tables[-1].table.people, night.tables[-1].table.last_round) == (first.table.people, 1)
    await night.play()
    assert await night.check() == [[4, 4], [4]]


async def test_an_unreadable_table_is_played_on_elsewhere(world, watch, error_log):
    night = Night(world, 2)
    await night.begin()
    watch.connection.execute("UPDATE tables SET state = '{'")
    await kill_and_restart(world)
    await world.env.settle()
    assert len(error_log.take()) == 1
    assert [live.record.channel_id for live in night.tables] == [night.threads[0].id]
    await night.organiser.press(await night.organiser.slash("cmo-admin void"), "Void")


async def test_a_slow_table_is_stopped_at_the_bell_and_downtime_does_not_count(world):
    night = Night(world, 8)
    await night.begin(rounds=1)
    slow = night.tables[0].id
    await night.hurry(lambda: len(night.tables) == 1, lambda live: live.id != slow)
    await kill_and_restart(world, DAY)
    night.listen()
    await world.env.settle()
    # A table that no clock moves on is as slow as can be.
    world.bot.running.of(night.tables[0]).clock._at = lambda *_: None
    world.bot.running.of(night.tables[0]).clock.stop()
    await world.env.advance_time(240)
    assert not night.tables[0].table.stopping
    await world.env.advance_time(240)
    assert night.tables[0].table.stopping
    await world.env.advance_time(600)
    assert (world.bot.tables.find(slow), list(night.tally.tables)) == (None, [1, 2])


@pytest.mark.parametrize("requests", [0, 2, 3, 7])
async def test_a_kill_while_the_tables_are_being_opened_makes_nothing_twice(world, watch, requests):
    night = Night(world, 8)
    await night.sign_up()
    # The answer to Begin, and asking after each entrant, come first.
    left = iter([Trouble()] * (1 + len(night.members) + requests))
    watch.wire.weather = lambda: next(left, Trouble(lag=60))
    await night.organiser.press(night.card, "Begin")
    watch.wire.mend()
    await kill_and_restart(world, 5)
    await world.env.advance_time(1)
    assert (len(night.threads), len(night.tables), len(night.cards)) == (2, 2, 1)
    assert sorted(user for users in watch.pinged for user in users) == [one.id for one in night.members]


async def test_a_thread_whose_making_seemed_to_fail_is_used(world, watch):
    night = Night(world, 8)
    watch.wire.spoil("POST", "*/threads", LOST, times=1)
    await night.begin()
    await world.env.advance_time(16)
    assert (len(night.threads), len(night.tables)) == (2, 2)


async def test_where_no_thread_can_be_made_the_tables_take_turns_in_the_channel(world, watch):
    night = Night(world, 8)
    watch.wire.spoil("POST", "*/threads", Trouble(400, 160006))
    await night.begin(rounds=1)
    for _ in range(3):
        await night.hurry()
        await world.env.advance_time(16)
    assert await night.check() == [[4, 4], [4]]


@pytest.mark.parametrize("minutes", [1, 5, 30])
@pytest.mark.parametrize("people", [2, 9])
async def test_a_start_during_an_outage_waits_and_then_opens_as_usual(world, watch, minutes, people):
    night = Night(world, people)
    await night.sign_up(start="in 5 minutes")
    await world.env.advance_time(290)
    watch.wire.weather = lambda: UNAVAILABLE
    await world.env.advance_time(60 * minutes)
    assert night.tables == []
    watch.wire.mend()
    await world.env.advance_time(16)
    assert [one.name for one in night.threads] == [
        f"Heat 1, table {number} · Friday Night" for number in (1, 2) if people > 7
    ]
    assert sorted(user for users in watch.pinged for user in users) == [one.id for one in night.members]
    assert sum(len(night.at(live)) for live in night.tables) == people
    assert "rounds played" in night.card.text


async def test_a_thread_goes_without_the_tournaments_name_only_if_that_is_refused(world, watch):
    night = Night(world, 8)
    watch.wire.spoil("POST", "*/threads", Trouble(400, 200000), times=1)
    await night.begin()
    await world.env.advance_time(16)
    assert sorted(one.name for one in night.threads) == ["Heat 1, table 1 · #1", "Heat 1, table 2 · #1"]


@pytest.mark.parametrize("trouble", [Trouble(delay=60), Trouble(lag=60), UNAVAILABLE])
async def test_each_player_is_told_their_place_once_through_a_restart_or_an_outage(world, watch, trouble):
    night = Night(world, 3)
    await night.begin(rounds=1)

    def weather():
        return trouble if query(world, "SELECT ending FROM tournaments") == [("played",)] else Trouble()

    watch.wire.weather = weather
    await night.play()
    watch.wire.mend()
    await kill_and_restart(world, 5)
    await world.env.advance_time(20)
    await kill_and_restart(world, 600)
    await world.env.advance_time(20)
    assert [sum("You finished" in dm.text for dm in one.dms()) for one in night.members] == [1, 1, 1]


async def test_a_night_that_a_restore_has_lost_is_not_said_to_have_been_missed(world, watch):
    night, database = Night(world, 2), world.bot.settings.database
    watch.connection.close()
    await night.sign_up(start="in 1 hour", rounds=1)
    backup = backups.take(database, "manual", datetime.fromtimestamp(now(), UTC))
    await world.env.advance_time(3601)
    await night.hurry()
    await kill_and_restart(world, DAY, lambda: restoring.restore(backup, database, world.env.now()))
    await world.env.advance_time(1)
    said = "\n".join(one.text for one in world.messages())
    assert ("no record of Friday Night" in said, "is off" in said) == (True, False)


async def test_after_a_restore_each_table_plays_its_remaining_rounds_in_its_own_thread(world, watch):
    night, database = Night(world, 8), world.bot.settings.database
    watch.connection.close()
    await night.begin(rounds=2)
    await night.hurry(lambda: night.tables[0].table.number == 2)
    places = {live.record.channel_id for live in night.tables}
    backup = backups.take(database, "manual", datetime.fromtimestamp(now(), UTC))
    await kill_and_restart(world, 60, lambda: restoring.restore(backup, database, world.env.now()))
    night.listen()
    await world.env.advance_time(20)
    assert {live.record.channel_id for live in night.tables} == places
    await night.play()
    assert await night.check() == [[4, 4], [4]]


async def test_a_missing_permission_is_said_at_create(world):
    night = Night(world, 8)
    await world.env.settle()
    bot = world.bot.get_guild(world.guild.id)
    for role in bot.me.roles:
        lacking = discord.Permissions(administrator=True, create_public_threads=True)
        held = discord.Permissions.text() if role.is_default() else discord.Permissions.none()
        held.view_channel = True
        world.env.backend.edit_role(world.guild.id, role.id, {"permissions": held.value & ~lacking.value})
    await world.env.settle()
    assert "I lack Create Public Threads" in (await night.sign_up()).text
    assert "Signed up: 7 of 7" in night.card.text
    assert "is full" in (await night.members[-1].slash("tournament join")).text


async def test_a_deleted_card_is_posted_again_and_a_deleted_channel_ends_the_series(world):
    night = Night(world, 2)
    await night.sign_up(start="in 1 hour", weekly=True)
    world.env.backend.delete_message(world.channel.id, night.card.id)
    await world.env.settle()
    assert len(night.cards) == 1
    await night.organiser.press(await night.organiser.slash("tournament begin"), "Yes")
    world.env.backend.delete_channel(world.channel.id)
    await world.env.advance_time(20)
    assert query(world, "SELECT ending, settled FROM tournaments") == [("unreachable", 1)]


async def test_entries_are_exported_erased_and_in_time_deleted(world):
    night = Night(world, 3)
    await night.begin(rounds=2)
    ada = night.members[0]
    with world.env._bot_scope():
        (theirs,) = json.loads("".join([part async for part in export.stream(world.bot.db, ada.id)]))[
            "servers"
        ]
    assert (len(theirs["tournament_entries"]), len(theirs["tournament_scores"])) == (1, 1)
    await ada.press(answer_to(await ada.press(await ada.slash("privacy"), "Erase mine")), "Erase everything")
    await night.hurry()
    assert len(await night.standings()) == 3
    assert query(world, "SELECT * FROM tournament_scores WHERE player = ?", theirs["player"]) == []
    for days, kept in ((retention.TOURNAMENT_DAYS - 1, 1), (retention.TOURNAMENT_DAYS + 1, 0)):
        with world.env._bot_scope():
            await retention.sweep(world.bot.db, now() + days * DAY)
        assert query(world, "SELECT count(*) FROM tournaments") == [(kept,)]


async def test_the_audit_finds_a_tournament_that_does_not_add_up(world, watch):
    await Night(world, 2).begin()
    for table, column, found in [
        ("tournament_scores", "chips", "more chips than they lost"),
        ("tournament_scores", "wins", "more rounds than its table"),
        ("tournament_scores", "player", "did not enter"),
        ("tournament_tables", "played", "more rounds than a stage"),
    ]:
        watch.connection.execute(f"UPDATE {table} SET {column} = {column} + 9")
        assert any(found in fault for fault in audit(world.bot.settings.database).faults)
        watch.connection.execute(f"UPDATE {table} SET {column} = {column} - 9")


async def test_a_year_of_weekly_nights_keeps_its_time_of_day_and_fills_its_seasons(world):
    """One night in six is played. `python -m benchmarks.games_night` plays them all."""
    starts = await weekly_nights(world, "Europe/London", weeks=53, played_every=6)
    local = [datetime.fromtimestamp(at, ZoneInfo("Europe/London")) for at in starts]
    assert {(one.strftime("%a %H:%M"), one.utcoffset()) for one in local} == {
        ("Fri 20:00", timedelta(hours=summer)) for summer in (0, 1)
    }
