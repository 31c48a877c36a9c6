"""A tournament is fair, tells the truth, and checks again at the start what held at sign-up."""

import re

import discord
import pytest
from simcord import ChannelHandle
from simcord.backend.models import Overwrite

from bot.demo.world import answer_to
from bot.now import now
from tests.bot.driving import query
from tests.bot.tournaments.night import Night
from tests.faults.lockstep import kill_and_restart
from tests.faults.wire import UNAVAILABLE, Trouble

with_clocks = pytest.mark.settings(clocks=True)
NO_THREADS = Trouble(400, 160006)


def points(world):
    return dict(query(world, "SELECT name, points FROM season_points JOIN players ON id = player"))


def names_in(world, stage):
    rows = "SELECT name FROM tournament_scores JOIN players ON id = player WHERE stage = ?"
    return {name for (name,) in query(world, rows, stage)}


def in_stage(world, stage):
    return lambda: query(world, "SELECT stage FROM tournaments") == [(stage,)]


async def hide(world, member):
    view = discord.Permissions(view_channel=True).value
    world.env.backend.set_overwrite(world.channel.id, Overwrite(member.id, 1, 0, view))
    await world.env.settle()


async def leave(member):
    await member.press(await member.slash("tournament leave"), "Yes, leave")


async def erase(member):
    question = answer_to(await member.press(await member.slash("privacy"), "Erase mine"))
    await member.press(question, "Erase everything")


@pytest.mark.parametrize("start", [None, "in 1 hour"])
async def test_an_entrant_who_can_no_longer_see_the_channel_is_not_seated(world, start):
    night = Night(world, 4)
    await night.sign_up(**{"start": start} if start else {})
    hidden, gone, *others = night.members
    await hide(world, hidden)
    world.guild.remove_member(gone.actor)
    await (world.env.advance_time(3601) if start else night.organiser.press(night.card, "Begin"))
    assert names_in(world, 1) == {one.name for one in others}
    assert (hidden.dms(), gone.dms()) == ([], [])


async def test_an_entrant_is_seated_if_discord_cannot_say_whether_they_see_the_channel(world, watch):
    night = Night(world, 2)
    watch.wire.spoil("GET", "/guilds/*/members/*", UNAVAILABLE)
    await night.begin()
    assert len(night.tables[0].table.members) == 2


async def test_whoever_loses_sight_of_the_channel_in_a_heat_is_dealt_no_later_stage(world):
    night = Night(world, 8)
    await night.begin(rounds=1)
    first = night.tables[0]
    await night.hurry(lambda: len(night.tables) == 1, lambda live: live is first)
    winner = max(night.at(first), key=lambda one: night.tally.chips[1][one.name])
    await hide(world, winner)
    await night.hurry(in_stage(world, 2))
    assert winner.name in names_in(world, 2)
    assert winner not in night.at(night.tables[0])


@with_clocks
async def test_tables_that_take_turns_each_play_all_their_rounds_however_long_they_wait(world, watch):
    night = Night(world, 15)
    watch.wire.spoil("POST", "*/threads", NO_THREADS)
    await night.begin(rounds=1)
    assert "taking turns" in night.card.text
    began = now()
    while not in_stage(world, 2)():
        await world.env.advance_time(40)
        await night.move(night.tables[0])
    assert now() - began > 900
    assert query(world, "SELECT played FROM tournament_tables WHERE stage = 1") == [(1,)] * 3


async def test_a_table_whose_thread_keeps_failing_plays_in_the_channel(world, watch):
    night = Night(world, 8)
    watch.wire.spoil("POST", "*/threads", UNAVAILABLE)
    await night.begin(rounds=1)
    await world.env.advance_time(150)
    await night.hurry()
    assert await night.check() == [[4, 4], [4]]


async def test_a_latecomer_has_a_seat_at_a_table_that_is_waiting_its_turn(world, watch):
    night = Night(world, 9)
    watch.wire.spoil("POST", "*/threads", NO_THREADS)
    await night.begin(rounds=1)
    night.members.append(late := world.member("Late"))
    assert "isn't open yet" in (await late.slash("tournament join")).text
    await night.play()
    assert await night.check() == [[5, 5], [5]]


async def test_no_one_goes_on_from_a_table_that_never_played(world):
    night = Night(world, 12)
    await night.begin(rounds=1)
    _, other = night.tables
    night.organiser.channel = ChannelHandle(world.env, world.guild, night.threads[0])
    await night.organiser.press(await night.organiser.slash("cmo-admin void"), "Void")
    await night.hurry(in_stage(world, 2))
    assert names_in(world, 2) == {one.name for one in night.at(other)}
    assert query(world, "SELECT sum(charged) FROM tournament_scores") == [(0,)]


async def test_a_weekly_night_has_money_only_while_the_server_allows_it(world):
    night = Night(world, 2)
    await night.sign_up(start="in 1 hour", weekly=True, rounds=1)
    for banned in (True, False):
        await night.organiser.slash("cmo-admin settings", non_gambling_only=banned)
        assert ("Free chips" in night.card.text) != banned
        await night.join()
        await night.organiser.press(await night.organiser.slash("tournament begin"), "Yes")
        assert night.tables[0].table.rules.gambling != banned
        await night.hurry()


@pytest.mark.parametrize("allowed_again", [False, True])
async def test_a_night_in_a_channel_that_has_been_struck_off_warns_and_then_ends(world, watch, allowed_again):
    night = Night(world, 2)
    await night.sign_up(start="in 1 hour", weekly=True)
    await night.organiser.slash("cmo-admin channels", allow=world.guild.create_text_channel("other"))
    assert "no longer allowed here" in night.card.text
    assert "no longer allows" in (await night.organiser.slash("tournament begin")).text
    if allowed_again:
        await night.organiser.slash("cmo-admin channels", allow=world.channel)
        assert "no longer" not in night.card.text
    await world.env.advance_time(3601)
    assert (len(night.tables), bool(watch.pinged)) == (allowed_again, allowed_again)
    assert query(world, "SELECT ending FROM tournaments") == [(None if allowed_again else "not-allowed",)]


@pytest.mark.parametrize("going", [leave, erase])
async def test_someone_who_erases_their_data_counts_in_the_field_as_a_leaver_does(world, going):
    night = Night(world, 4)
    await night.begin(rounds=2)
    ((player,),) = query(world, "SELECT id FROM players WHERE name = 'P000'")
    await night.hurry(lambda: night.tables[0].table.number == 1 and not night.tables[0].table.live_round)
    await going(night.members[0])
    await night.hurry()
    placed = [name for _, name, _ in await night.standings()]
    assert len(placed) == 4
    assert points(world) == {
        name: earned for name, earned in zip(placed, (8, 3, 2, 1), strict=True) if name != "A former player"
    }
    assert bool(query(world, "SELECT 1 FROM tournament_scores WHERE player = ?", player)) == (going is leave)


async def test_computers_can_be_removed_and_those_who_play_are_left_out_of_the_points(world):
    night = Night(world, 4)
    await night.sign_up(rounds=2)
    assert "Remove computer" not in night.card.buttons
    for label in ("Add computer", "Add computer", "Add computer", "Remove computer"):
        await night.organiser.press(night.card, label)
    assert "organiser" in answer_to(await night.members[0].press(night.card, "Remove computer")).text
    assert "With 2 computers" in night.card.text
    await night.organiser.press(night.card, "Begin")
    await night.hurry()
    placed = [name for _, name, _ in await night.standings()]
    people = [name for name in placed if name.startswith("P0")]
    assert (len(placed), points(world)) == (6, dict(zip(people, (8, 3, 2, 1), strict=True)))


async def test_a_finalist_who_leaves_is_last_of_the_finalists(world):
    night = Night(world, 8)
    await night.begin(rounds=2)
    await night.hurry(in_stage(world, 2))
    await leave(leaver := night.at(night.tables[0])[0])
    await night.hurry()
    assert (await night.standings())[3][:2] == ("4", leaver.name)
    assert points(world)[leaver.name] == 5


@with_clocks
async def test_an_entrant_whose_table_closed_without_them_is_seated_as_a_latecomer(world):
    night = Night(world, 8)
    await night.begin(rounds=20)
    deserted, other = night.tables
    waiting, late, *_ = there = night.at(deserted)
    night.absent = set(there[1:])
    while deserted in night.tables:
        await night.move(deserted)
        if other.table.live_round:
            await night.move(other)
        await world.env.advance_time(10)
    closed_thread = f"<#{deserted.record.channel_id}>"
    assert "/cmo tournament join" in late.dm.text
    assert closed_thread not in (await late.slash("tournament standings")).text
    stays = (await waiting.slash("tournament join")).text
    assert ("Your table is done" in stays, closed_thread in stays) == (True, False)
    assert f"You have a seat in <#{other.record.channel_id}>" in (await late.slash("tournament join")).text
    await world.member("New").slash("tournament join")
    totals = (
        "SELECT chips - charged, missed FROM tournament_scores JOIN players ON id = player WHERE name = ?"
    )
    assert query(world, totals, late.name) == query(world, totals, "New")


@with_clocks
async def test_the_standings_do_not_say_that_an_absentee_would_go_on(world):
    night = Night(world, 8)
    await night.begin()
    absent = night.absent = {*night.at(night.tables[0]), *night.at(night.tables[1])[2:]}
    await night.hurry(lambda: query(world, "SELECT min(played) FROM tournament_tables") > [(0,)])
    marked = re.findall(r"(P\d+) \*\*\S+\*\* ▲", (await night.organiser.slash("tournament standings")).text)
    assert set(marked) == {one.name for one in night.members if one not in absent}


@pytest.mark.parametrize("typed", [False, True])
async def test_begin_asks_first_before_a_set_start(world, typed):
    night = Night(world, 2)
    await night.sign_up(start="in 3 days", weekly=True)
    question = (
        await night.organiser.slash("tournament begin", computers=1)
        if typed
        else answer_to(await night.organiser.press(night.card, "Begin"))
    )
    assert ("takes the place of that night" in question.text, night.tables) == (True, [])
    await night.organiser.press(question, "Yes, begin now")
    assert len(night.tables[0].table.members) == 2 + typed


async def test_a_leaver_is_told_that_they_can_join_again_and_can(world):
    night = Night(world, 3)
    await night.begin()
    leaver = night.members[0]
    question = await leaver.slash("tournament leave")
    assert "unless you join again" in question.text
    await leaver.press(question, "Yes, leave")
    assert "You have a seat" in (await leaver.slash("tournament join")).text


@pytest.mark.parametrize(("command", "no"), [("begin", "No, wait"), ("cancel", "No, keep it")])
async def test_saying_no_does_not_read_as_if_the_tournament_were_cancelled(world, command, no):
    night = Night(world, 2)
    await night.sign_up(start="in 3 days")
    question = await night.organiser.slash(f"tournament {command}")
    assert answer_to(await night.organiser.press(question, no)).text == "Nothing was changed."


async def test_each_player_is_told_their_place_and_what_is_next_when_a_stage_ends(world):
    night = Night(world, 8)
    await night.begin(rounds=1)
    await night.hurry(in_stage(world, 2))
    finalists = night.at(night.tables[0])
    told = {one: next(dm for dm in one.dms() if "Heat 1 is over" in dm.text) for one in night.members}
    heat = [name for _, name, _ in await night.standings("Heat 1")]
    for member in finalists:
        assert f"**{heat.index(member.name) + 1}** of 8, and **go on to the final" in told[member].text
        assert "Final" in member.dm.text
    out = next(one for one in night.members if one not in finalists)
    assert "You don't go on" in (await out.slash("tournament standings")).text
    await night.hurry()
    await kill_and_restart(world)
    for place, name, _ in await night.standings():
        member = next(one for one in night.members if one.name == name)
        assert sum(dm.text.startswith("**Friday Night**") for dm in member.dms()) == 1 + (member in finalists)
        for seen in (member.dm, answer_to(await member.press(member.dm, "Standings"))):
            assert f"number **{place}** of 8" in seen.text
            assert f" {points(world)[name]} season point" in seen.text


async def test_a_stages_last_hand_gives_no_table_number_but_the_tournaments(world):
    night = Night(world, 8)
    await night.begin(rounds=1)
    second = night.tables[1]
    await night.hurry(lambda: len(night.tables) == 1, lambda live: live is second)
    member = night.at(second)[0]
    assert "Your table is done" in member.dm.text
    assert set(re.findall(r"[Tt]able \d+", member.dm.text)) <= {"table 2"}
    assert "Your table is done" in answer_to(await member.press(member.dm, "Standings")).text


async def test_everyone_who_has_signed_up_can_be_listed_and_last_weeks_result_is_a_tap_away(world):
    night = Night(world, 2)
    await night.sign_up(start="in 1 hour", weekly=True, rounds=1)
    await world.env.advance_time(3601)
    await night.hurry()
    assert "Placings" in (await night.organiser.slash("tournament standings")).text
    night.members += [world.member(f"New{number}") for number in range(15)]
    await night.join()
    first = await night.organiser.slash("tournament standings")
    assert answer_to(await night.organiser.press(night.card, "Who's in")).text == first.text
    pages = [first]
    while "▼ Lower" in pages[-1].buttons:
        pages.append(answer_to(await night.organiser.press(pages[-1], "▼ Lower")))
    listed = [name for page in pages for name in re.findall(r"- (\w+)", page.text)]
    assert listed == [one.name for one in night.members]
    assert "Placings" in answer_to(await night.organiser.press(pages[-1], "Last result")).text


@pytest.mark.parametrize("names", [["さくら", "김민준", "สมชาย", "Ada"], ["Alex", "alex", "ALEX", "Alex "]])
async def test_the_podium_names_in_words_whoever_its_picture_cannot_and_draws_no_bare_tag(world, names):
    night = Night(world, 0, names=names)
    await night.begin(rounds=2)
    await night.hurry()
    assert all(name in night.card.text for _, name, _ in (await night.standings())[:3])
    (picture,) = night.card.message._message.attachments
    assert "#" not in world.env.backend.cdn.get(picture["url"]).decode()
