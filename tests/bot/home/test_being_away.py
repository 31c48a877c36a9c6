"""Whatever becomes of a game or a challenge, someone who was away is told the truth, once."""

import discord
import pytest

from data.challenges import MOST_PEOPLE
from data.records.calendar import DAY
from engine.game import Status
from tests.bot.community.doing import erase
from tests.bot.driving import cheapest_move
from tests.bot.home.doing import dm_home, home, tap
from tests.bot.home.playing import challenge, latest, mentions, pick, posted, seat
from tests.faults.conftest import _running, watch, wire  # noqa: F401
from tests.faults.lockstep import kill_and_restart

HOUR = 3600
GAMES = {"start": "Cards", "thud start": "Thud"}
every_game = pytest.mark.parametrize("command", GAMES)


@pytest.fixture
def pair(world):
    return world.member("Ann"), world.member("Bob")


async def play(member):
    while "Play 1" in (page := await home(member)).buttons:
        await cheapest_move(member, await tap(member, page, "Play 1"))


async def stalled(ann, bob):
    await challenge(ann, bob, turn="1h", rounds=9)
    await home(bob, "Answer", "Accept")
    live = seat(ann)
    while live.table.status is not Status.LOBBY:
        await play(ann)
        await ann.world.env.advance_time(HOUR + 60)
    return live


async def test_a_stalled_match_tells_both_why_and_goes_on_when_the_absent_one_is_back(world, pair):
    ann, bob = pair
    live = await stalled(ann, bob)
    await kill_and_restart(world)
    assert [len(mentions(one, "Bob missed turns")) for one in pair] == [1, 1]
    assert "Bob missed turns" in latest(world, "Settings").text
    assert "Paused" in (await home(ann, "My games")).text
    assert "sitting out" in (await home(bob)).text
    await dm_home(bob, "I'm back")
    await world.env.advance_time(HOUR + 1)
    assert seat(bob).table.number == live.table.number + 1


@pytest.mark.usefixtures("_quiet_days")
async def test_a_stalled_match_closes_saying_who_never_came_back(world, pair):
    await stalled(*pair)
    await world.env.advance_time(3 * DAY)
    assert "Bob was sitting out and didn't come back" in latest(world, "Rematch").text


async def test_the_end_of_a_slow_match_is_told_by_dm_or_mention_and_on_home_with_a_rematch(world, pair):
    ann, bob = pair
    await home(ann, "Me", "Preferences", "Use the channel only")
    await challenge(ann, bob, rounds=1)
    await home(bob, "Answer", "Accept")
    while world.bot.tables.seats_of(ann.id):
        await play(ann)
        await play(bob)
    (told,) = mentions(ann, "is over")
    assert "Rematch" in told.buttons
    assert not mentions(bob, "is over")
    assert ["wins the match" in one.text for one in (told, bob.dm)] == [True, True]
    assert sorted(["You **won**" in (await home(one)).text for one in pair]) == [False, True]
    assert "challenge to Ann" in (await tap(bob, bob.dm, "Rematch")).text
    await ann.press(told, "Rematch")
    assert seat(ann).table.status is Status.PLAYING
    await kill_and_restart(world, 2 * DAY + 1)
    assert "🏁" not in (await home(ann)).text


@every_game
async def test_a_declined_challenge_is_told_to_its_maker_once_and_a_withdrawn_one_is_not(
    world, pair, command
):
    ann, bob = pair
    await challenge(ann, bob, command)
    await ann.press(latest(world, "Decline"), "Decline")
    assert not mentions(ann)
    await challenge(ann, bob, command)
    await home(bob, "Answer", "Decline")
    await kill_and_restart(world)
    said = f"Bob declined your challenge at {GAMES[command]}"
    assert len(mentions(ann, said)) == 1
    assert (await home(ann)).text.count(said) == 1


@pytest.mark.usefixtures("_quiet_days")
async def test_no_one_pings_more_than_a_few_new_people_a_day_who_do_not_accept(world):
    pest, (*asked, spared) = world.member("Pest"), [world.member(f"V{n}") for n in range(MOST_PEOPLE + 1)]
    for guest in asked:
        await challenge(pest, guest)
        await pest.press(latest(world, "Decline"), "Decline")
    assert "someone new" in (await challenge(pest, spared, "thud start")).text
    assert "Open to anyone" in (await pick(pest, spared)).buttons
    assert not mentions(spared)
    assert "posted" in (await challenge(pest, asked[0])).text
    await world.env.advance_time(DAY + 1)
    await challenge(pest, spared)
    assert len(mentions(spared)) == 1


@pytest.mark.parametrize("how", ["notice", "preferences", "erasure"])
async def test_refusing_all_challenges_or_being_erased_ends_those_that_wait(world, pair, how):
    ann, bob = pair
    for command in GAMES:
        await challenge(ann, bob, command)
    if how == "notice":
        await bob.press(latest(world, "Refuse all"), "Refuse all")
    elif how == "preferences":
        await home(bob, "Me", "Preferences", "Refuse")
    else:
        await erase(bob)
    assert not world.bot.tables.open_tables()
    assert not [one for one in posted(world) if {"Accept", "Reopen"} & one.buttons.keys()]


@every_game
@pytest.mark.parametrize("turn", ["5m", "2d"])
async def test_a_challenge_makes_no_sound_in_its_guests_quiet_hours(world, pair, command, turn):
    ann, bob = pair
    await home(bob, "Me", "Preferences", "Set quiet", "Save")
    await world.env.advance_time(3 * HOUR)
    await challenge(ann, bob, command, turn)
    (notice,) = mentions(bob)
    assert notice.message._message.flags & discord.MessageFlags(suppress_notifications=True).value


async def test_a_lobby_that_its_clock_makes_slow_moves_to_a_thread_with_its_people(world, pair):
    ann, bob = pair
    await home(ann, "Find a game", "Cards now")
    await home(bob, "Join", "Join")
    await world.env.advance_time(1801)
    thread = seat(ann).record.channel_id
    assert seat(bob).record.channel_id == thread != world.channel.id
    assert [one.message.channel_id for one in mentions(bob, "now a slow game")] == [thread]
    assert "already have a seat" in (await tap(bob, latest(world, "See the table"), "See")).text
    await home(cy := world.member("Cy"), "Find a game", "Cards now")
    assert seat(cy).record.channel_id == world.channel.id
    await kill_and_restart(world)
    await world.env.advance_time(HOUR + 60)
    assert seat(ann).table.status is Status.PLAYING


@pytest.mark.parametrize("ban", ["money", "channel"])
async def test_no_thread_is_made_for_a_lobby_that_the_server_would_no_longer_open(world, pair, ban):
    ann, bob = pair
    await home(ann, "Find a game", "Cards now")
    await home(bob, "Join", "Join")
    mo = world.member("Mo", moderator=True)
    if ban == "money":
        await mo.slash("cmo-admin settings", non_gambling_only=True)
    else:
        await mo.slash("cmo-admin channels", allow=world.guild.create_text_channel("elsewhere"))
    await world.env.advance_time(1801)
    assert seat(ann).record.channel_id == world.channel.id


async def test_sitting_down_to_a_quick_game_closes_ones_own_empty_quick_lobbies_only(world, pair):
    ann, bob = pair
    await home(ann, "Find a game", "Cards now")
    for way in ("Cards now", "Slow cards"):
        await home(bob, "Find a game", way)
    await bob.slash("thud start")
    await home(bob, "Find a game", "Join Ann", "Join")
    assert [one.record.options.turn_seconds for one in world.bot.tables.seats_of(bob.id)] == [60, 2 * DAY]


@every_game
@pytest.mark.usefixtures("_quiet_days")
async def test_a_lapse_names_the_game_and_the_guest_and_offers_only_a_reopening_that_works(
    world, pair, command
):
    ann, bob = pair
    await challenge(ann, bob, command)
    await world.env.advance_time(3 * DAY + 60)
    (first,) = mentions(ann, f"Bob didn't answer your challenge at {GAMES[command]}")
    assert "slow" not in str(first)
    await ann.press(first, "Reopen")
    await world.env.advance_time(3 * DAY + 60)
    assert list(mentions(ann)[-1].buttons) == ["Find a game", "Stop mentioning me"]
    await world.env.advance_time(DAY)
    await challenge(ann, bob, command, "5m")
    await world.env.advance_time(1801)
    assert latest(world, "Reopen").id == first.id


@pytest.mark.usefixtures("_quiet_days")
async def test_a_lobby_that_lapses_for_want_of_agreement_tells_everyone_seated_why(world, pair):
    ann, bob = pair
    await home(ann, "Find a game", "Slow cards")
    await home(bob, "Join", "Join")
    await ann.fill(await tap(ann, latest(world, "Settings"), "Settings"), "Money and time", rounds="10")
    await world.env.advance_time(3 * DAY + 60)
    assert [len(mentions(one, "agreed to its terms")) for one in pair] == [1, 1]


async def test_a_challenge_names_its_opponent_everywhere_but_in_its_threads_name(world, pair):
    ann, bob = pair
    assert "You have challenged Bob" in (await pick(ann, bob)).text
    assert "**Cards** with Bob\n-# Challenged" in (await home(ann, "My games")).text
    await world.env.advance_time(60)
    await pick(ann, world.member("Cy"))
    names = {world.env.backend.get_channel(one.channel_id).name for one in world.bot.tables.open_tables()}
    assert len(names) == 2
    assert not [one for one in names if "Ann" in one or "Bob" in one]
