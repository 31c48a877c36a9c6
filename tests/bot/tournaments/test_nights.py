"""Tournaments from the sign-up to the champion."""

import discord
import pytest

from bot.demo.world import SimulatedMember, answer_to
from bot.ui.controls import control
from tests.bot.driving import query
from tests.bot.tournaments.night import Night, money_and_boards
from tests.faults.shown import send_press


@pytest.mark.settings(tables_per_server=1, tables_per_member=1)
@pytest.mark.parametrize(
    ("people", "rounds", "tables", "threads"),
    [(2, 3, [[2]], 0), (8, 2, [[4, 4], [4]], 3), (17, 1, [[5, 6, 6], [7]], 4)],
)
async def test_a_tournament_ends_as_a_separate_tally_says_and_touches_no_wallet(
    world, people, rounds, tables, threads
):
    night = Night(world, people)
    await night.members[0].slash("daily")
    before = money_and_boards(world)
    await night.begin(rounds=rounds)
    await night.play()
    assert await night.check() == tables
    assert (len(night.threads), len(night.cards), len(night.card.pictures)) == (threads, 1, 1)
    assert money_and_boards(world) == before
    assert len(query(world, "SELECT * FROM season_points")) == (people if people >= 4 else 0)
    assert query(world, "SELECT settled FROM tournaments") == [(1,)]


async def test_one_person_can_try_it_with_computers_where_their_lobby_stands(world):
    night = Night(world, 0)
    night.members = [you] = [night.organiser]
    await you.slash("start")
    await night.sign_up(rounds=1)
    refused = answer_to(await you.press(night.card, "Begin"))
    assert "takes two" in refused.text
    await you.press(refused, "Add computer")
    await you.slash("tournament begin", computers=3)
    (live,) = night.tables
    assert (live.record.channel_id, len(live.table.members)) == (world.channel.id, 4)
    await night.play()
    assert "is the champion" in night.card.text
    assert query(world, "SELECT * FROM season_points") == []


async def test_a_single_table_leaves_other_peoples_table_alone_and_takes_a_thread(world):
    night = Night(world, 2)
    await world.member("Zed").slash("start")
    await night.begin()
    assert [live.record.channel_id for live in night.tables] == [night.threads[0].id]
    assert f"<#{night.threads[0].id}>" in night.card.text


async def test_without_money_the_score_is_rounds_won(world):
    night = Night(world, 2)
    await night.organiser.slash("cmo-admin settings", non_gambling_only=True)
    await night.begin(rounds=1)
    await night.hurry()
    assert [score for _, _, score in await night.standings()] == ["1 won", "0 won"]


async def test_only_those_who_run_events_may_create_one_unless_a_moderator_allows(world):
    ada, mod = world.member("Ada"), world.member("Mod", moderator=True)
    assert "Manage Events" in (await ada.slash("tournament create", name="Mine")).text
    role = world.guild.create_role("Events", permissions=discord.Permissions(manage_events=True))
    eve = SimulatedMember(
        world, world.guild.add_member(world.env.create_user("Eve"), roles=[role]), world.channel
    )
    assert "Sign-up is open" in (await eve.slash("tournament create", name="Eve's")).text
    for command in ("begin", "cancel"):
        assert "Only the tournament's organiser" in (await ada.slash(f"tournament {command}")).text
    await mod.slash("cmo-admin settings", open_tournaments=True)
    assert "has a tournament already" in (await ada.slash("tournament create", name="Mine")).text
    await eve.press(await eve.slash("tournament cancel"), "Cancel this one")
    await ada.slash("tournament create", name="Mine")
    assert "takes two" in (await ada.slash("tournament begin")).text


async def test_signing_up_says_that_it_means_dms_and_counts_once(world):
    night = Night(world, 2)
    await night.sign_up()
    ada, bert = night.members
    assert "DM" in night.card.text
    assert "DM" in (await ada.slash("tournament join")).text
    assert "Signed up: 2 of 140" in night.card.text
    await bert.press(night.card, "Leave")
    assert "Signed up: 1 of 140" in night.card.text
    assert "aren't playing" in (await bert.slash("tournament leave")).text


async def test_no_one_is_host_of_its_tables_and_no_one_joins_them_from_outside(world):
    night = Night(world, 2)
    await night.begin()
    (live,), table, ada = night.tables, world.table(), night.members[0]
    assert all(words in table.text for words in ("Friday Night", "1 of 6"))
    assert all(words in ada.dm.text for words in ("Friday Night", "1/6"))
    assert not table.labels("manage", "join")
    before = live.table
    for member, command in [(ada, "stop"), (night.organiser, "stop"), (night.organiser, "join")]:
        assert "/cmo tournament" in (await member.slash(command)).text
    for verb in ("manage", "computer", "deal", "rematch", "unstop"):
        pressed = send_press(world.env, ada.id, table.message._message, str(control(verb, live.id)))
        await world.env.settle()
        assert "/cmo tournament" in answer_to(pressed).text
    assert "Each round that you miss costs 10c" in (await ada.slash("leave")).text
    assert live.table is before


async def test_a_latecomer_is_charged_for_what_they_missed_and_only_in_the_first_half(world):
    night = Night(world, 2)
    await night.begin(rounds=4)
    await night.hurry(lambda: night.tables[0].table.number == 2)
    night.members.append(late := world.member("Late"))
    assert "2 rounds that you missed cost you 20c" in (await late.slash("tournament join")).text
    await night.hurry(lambda: night.tables[0].table.number == 3)
    assert "too late" in (await world.member("Later").slash("tournament join")).text
    await night.play()
    charges = (
        "SELECT chips, charged, missed FROM tournament_scores JOIN players ON id = player WHERE name = 'Late'"
    )
    assert query(world, charges) == [(night.tally.chips[1]["Late"], 20, 2)]
    assert [place for place, _, _ in await night.standings()] == ["1", "2", "3"]


async def test_latecomers_go_to_the_smallest_table(world):
    night = Night(world, 9)
    await night.begin()
    for name in ("Late", "Later", "Latest"):
        await world.member(name).press(night.card, "Join")
        sizes = [len(live.table.members) for live in night.tables]
        assert max(sizes) - min(sizes) <= 1
    assert sizes == [6, 6]


async def test_whoever_leaves_is_told_the_price_and_places_last(world):
    night = Night(world, 5)
    await night.begin(rounds=2)
    leaver = night.members[0]
    question = await leaver.slash("tournament leave")
    assert "costs 10c" in question.text
    await leaver.press(question, "Yes, leave")
    await night.hurry()
    assert (await night.standings())[-1][:2] == ("–", leaver.name)
    points = "SELECT sum(points) FROM season_points JOIN players ON id = player WHERE name = ?"
    assert not query(world, points, leaver.name)[0][0]


async def test_cancelling_closes_the_tables_and_archives_their_threads(world):
    night = Night(world, 8)
    await night.begin()
    question = await night.organiser.slash("tournament cancel")
    await night.organiser.press(question, "Cancel this one")
    assert (night.tables, "It was cancelled" in night.card.text) == ([], True)
    assert [thread.thread_metadata.archived for thread in night.threads] == [True, True]


async def test_a_name_stays_text(world, watch):
    night = Night(world, 0, names=["@everyone", "**<@1>**", *"CDEFGH"])
    await night.begin(name="@here\n[x](http://a.b) \u202e<@&1> ||", rounds=1)
    assert night.threads[0].name == "Heat 1, table 1 · @\u200bhere [x](http://a.b) <@\u200b&1> ||"
    await night.play()
    everything = [one for messages in world.env.backend.messages.values() for one in messages.values()]
    said = repr([(one.content, one.components) for one in everything if one.components or one.ping_user_ids])
    assert [live for live in ("@here", "<@&1>", "](http", "\\u202e") if live in said] == []
    assert not watch.errors


@pytest.mark.parametrize(
    ("start", "weekly"), [("Every Friday at 8pm", True), ("fridays 20:00", True), ("Friday 8pm", False)]
)
async def test_a_start_that_is_typed_as_weekly_makes_a_weekly_night(world, start, weekly):
    night = Night(world, 0)
    await night.sign_up(start=start)
    assert ("<t:1767384000:F>" in night.card.text, "every week" in night.card.text) == (True, weekly)


@pytest.mark.parametrize(("rounds", "level"), [(1, False), (2, True)])
async def test_the_result_says_when_a_tie_break_chose_the_champion(world, rounds, level):
    night = Night(world, 2)
    await night.begin(rounds=rounds, preset="no-money")
    await night.play()
    assert (len({score for _, _, score in await night.standings()}) == 1) == level
    assert ("top two were level" in night.card.text) == level
    for command in ("stats", "history"):
        assert "and tournaments" in (await night.members[0].slash(command)).text


async def test_the_standings_of_a_cancelled_tournament_say_that_it_is_off(world):
    night = Night(world, 2)
    await night.begin()
    await night.organiser.press(await night.organiser.slash("tournament cancel"), "Cancel this one")
    assert "It is off" in answer_to(await night.members[0].press(world.table(), "Standings")).text
