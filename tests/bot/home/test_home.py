"""Home, the panel, and how one page follows another."""

import pytest

from bot.discord_io import render
from bot.home.my_games import ListedGame, Urgency
from bot.home.screen import HomeScene, home_screen
from bot.now import now
from bot.ui.controls import control, stamp
from bot.ui.height import height
from bot.ui.menu import WayOn, apart, menu_button, panel
from bot.ui.screens import Button
from data import calls, players
from engine.game import Status
from tests.bot.community.seasons import award, jump, left_of_month
from tests.bot.driving import dealt, lobby, query
from tests.bot.home.doing import PAGES, dm_home, hide, home, in_channel, in_new_server, links, tap
from tests.faults.shown import send_press


async def test_a_newcomer_is_welcomed_in_private_with_every_page_and_nothing_is_stored(world):
    seen = await home(world.member("Ada"))
    assert seen.private
    assert "Pull up a chair" in seen.text
    assert list(seen.buttons) == PAGES
    assert query(world, "SELECT * FROM players") == []


async def test_home_begins_with_their_turn_and_a_tap_to_play_it(world):
    ada, _ = await dealt(world, 2, turn="2d")
    seen = await home(ada)
    assert seen.text.startswith("### 🧅 Waiting for you\n`1` **Cards** with Bert\n-# **Your turn**")
    assert (await tap(ada, seen, "Play 1")).labels("play")


async def test_a_challenge_waits_for_its_guest_and_not_for_its_maker(world):
    ada, bert = world.member("Ada"), world.member("Bert")
    await ada.slash("thud start", opponent=bert.actor)
    seen = await home(bert)
    assert "**Thud** with Ada\n-# **You are challenged**" in seen.text
    assert seen.text.count("Thud") == 1
    assert "No one is waiting for you. You have one game" in (await home(ada)).text


@pytest.mark.parametrize("command", ["start", "thud start"])
@pytest.mark.parametrize("opening", [home, dm_home])
async def test_a_challenge_is_accepted_from_home_wherever_that_is(world, command, opening):
    ada, bert = world.member("Ada"), world.member("Bert")
    await in_new_server(bert, "Elsewhere").slash("wallet")
    await ada.slash(command, opponent=bert.actor)
    bert = in_channel(bert, world.guild.create_text_channel("lounge"))
    await tap(bert, await opening(bert), "Answer 1", "Accept")
    assert [live.table.status for live in world.bot.tables.all()] == [Status.PLAYING]


async def test_set_up_is_offered_to_moderators_alone(world):
    assert list((await home(world.member("Mo", moderator=True))).buttons) == [*PAGES, "Set up"]


async def test_a_lobby_waits_for_its_host_once_someone_has_joined(world):
    (ada,) = await lobby(world, 1)
    assert "Waiting for you" not in (await home(ada)).text
    await world.member("Bert").press(world.table(), "Join")
    seen = await home(ada)
    assert "**Ready to deal**" in seen.text
    assert links(seen)["Open 1"].endswith(f"/{world.channel.id}/{world.table().id}")


@pytest.mark.usefixtures("_quiet_days")
async def test_a_tournament_waits_for_its_entrants_from_a_day_before(world):
    ada, bert = world.member("Ada", moderator=True), world.member("Bert")
    await ada.slash("tournament create", name="Onion Cup", start="in 30 hours")
    await bert.slash("tournament join")
    assert "Waiting for you" not in (await home(bert)).text
    await world.env.advance_time(7 * 3600)
    seen = await home(bert)
    assert "Waiting for you\n`1` 🏆 **Onion Cup**\n-# Starts <t:" in seen.text
    assert "Bert" in (await tap(bert, seen, "Open 1")).text


async def test_a_practice_game_keeps_no_one_waiting(world):
    ada = world.member("Ada")
    await ada.slash("practice")
    assert "No one is waiting for you" in (await home(ada)).text


async def test_an_open_lobby_is_on_the_home_of_those_who_can_see_it(world):
    back_room = world.guild.create_text_channel("back-room")
    await lobby(world, 1, channel=back_room)
    bert, cleo = world.member("Bert"), world.member("Cleo")
    await hide(back_room, cleo)
    seen = await home(bert)
    assert "Open to you" in seen.text
    assert "Ada" in seen.text
    assert len(seen.buttons) == len(PAGES) + 1
    unseeing = await home(cleo)
    assert "Ada" not in unseeing.text
    assert list(unseeing.buttons) == PAGES


async def test_lobbies_that_do_not_fit_are_counted(world):
    for number in range(7):
        await lobby(
            world, 1, channel=world.guild.create_text_channel(f"room-{number}"), names=[f"Host{number}"]
        )
    seen = await home(world.member("Bert"))
    listed = seen.text.count("Host")
    assert listed >= 2
    assert f"{7 - listed} more are open in **Find a game**" in seen.text


@pytest.mark.usefixtures("_quiet_days")
async def test_the_last_seasons_champion_is_on_home(world):
    members = [world.member(name) for name in ("Ada", "Bert", "Cleo", "Dov")]
    await award(world, *members)
    assert "Ada" not in (await home(members[1])).text
    await jump(world, left_of_month() + 60)
    assert "Ada" in (await home(members[1])).text


@pytest.mark.parametrize("games", [0, 1, 9])
@pytest.mark.parametrize("tables", [0, 1, 30])
@pytest.mark.parametrize("notices", [0, 2, 9])
def test_home_is_at_most_600_px_and_shows_or_counts_all_that_waits_or_is_open(games, tables, notices):
    wide, button = "W" * 20, Button("Join " + "W" * 20, control("join"))
    entry = ListedGame(
        Urgency.WAITING,
        "Stealth Chess with WWWWWWWWW…",
        "Your turn",
        1e9,
        wide,
        "home.button.play",
        control("a"),
    )
    shown = home_screen(
        HomeScene(
            [entry] * games,
            [(f"lobby {wide} {wide}", button)] * tables,
            [("news " * 12, Button("Resume", control("a")))] * notices,
            results=[
                "-# 🏆 Week of 28 Dec: WWWWWWWWW…",
                "-# May 2027's champion is WWWWWWWWW….",
            ],
        )
    )
    text = "\n".join(block for block in shown.blocks if isinstance(block, str))
    assert height(shown) <= 600
    assert ("Your turn" in text) == bool(games)
    for total, listed in ((games, text.count("Your turn")), (tables, text.count("lobby"))):
        assert listed == total or f"{total - listed} " in text or "One " in text
    assert ("news" in text) == bool(notices)
    assert "Week of" in text or (games and notices)


@pytest.mark.usefixtures("_quiet_days")
@pytest.mark.parametrize("opening", [home, dm_home])
async def test_home_says_when_a_request_to_be_called_has_ended(world, opening):
    ada = world.member("Ada")
    await ada.slash("wallet")
    async with world.bot.db.write() as session:
        player = await players.find(session, world.guild.id, ada.id)
        await calls.ask(session, world.guild.id, player.id, "onion", now() - 31 * 86400)
    seen = await opening(ada)
    assert "30 days" in seen.text
    (renew,) = set(seen.buttons) - set(PAGES)
    assert list((await tap(ada, seen, renew, "Home")).buttons) == PAGES


async def posted_panel(world):
    await world.bot.get_channel(world.channel.id).send(**render.message_parts(panel()))
    return world.latest()


async def test_the_panel_answers_each_press_in_private_and_never_changes(world):
    ada, pinned = world.member("Ada"), await posted_panel(world)
    assert list(pinned.buttons) == [*PAGES, "Home", "In words"]
    await world.restart()
    stamp.restore = "abc123"
    for label in pinned.buttons:
        seen = await tap(ada, pinned, label)
        assert seen.private
        assert "I don't know that button" not in seen.text
        assert "backup" not in seen.text
    assert [str(one) for one in world.messages()] == [str(pinned)]


async def test_a_page_replaces_the_one_before_and_leads_back(world):
    ada = world.member("Ada")
    seen = await home(ada, "My games", "Home", "Me", "Wallet", "Me", "History", "Me", "Records", "Me", "Home")
    assert list(seen.buttons) == PAGES
    assert len(world.messages(viewer=ada)) == 1


async def test_a_button_that_opens_apart_leaves_its_screen_as_it_was(world):
    ada = world.member("Ada")
    hand = await ada.slash("practice")
    send_press(world.env, ada.id, hand.message._message, str(apart(menu_button(WayOn.HOME)).target))
    await world.env.settle()
    kept, opened = world.messages(viewer=ada)
    assert str(kept) == str(hand)
    assert list(opened.buttons) == PAGES


@pytest.mark.parametrize(
    ("command", "options", "offered"),
    [
        ("table", {}, ["Find a game", "Play now", "Home"]),
        ("start", {"turn": "soon"}, ["Home"]),
        ("stats", {}, ["Find a game", "Me", "Home"]),
    ],
)
async def test_a_refusal_offers_the_next_thing_to_do(world, command, options, offered):
    ada = world.member("Ada")
    refused = await ada.slash(command, **options)
    assert list(refused.buttons) == offered
    assert list((await tap(ada, refused, "Home")).buttons) == PAGES


async def test_a_bug_is_no_dead_end(world, error_log, monkeypatch):
    monkeypatch.setitem(world.bot.handlers, "me", None.__class__)
    seen = await home(world.member("Ada"), "Me")
    assert "Something went wrong" in seen.text
    assert list(seen.buttons) == ["Home"]
    assert error_log.take()


async def test_a_public_answer_gains_no_button(world):
    ada, bert = world.member("Ada"), world.member("Bert")
    await bert.slash("wallet")
    assert not (await ada.slash("give", member=bert.actor, amount="5c")).buttons
    assert not (await ada.slash("stats", public=True)).buttons
