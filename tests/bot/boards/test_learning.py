"""The rules pages and the lessons."""

import re
from string import ascii_lowercase

import pytest
from discord import ButtonStyle

from bot.boards.lessons import last_page, outcome, practice, question
from bot.boards.rules_pages import PAGES, page
from bot.demo.board_text import options_for
from bot.demo.world import answer_to
from bot.discord_io import render
from bot.learning.index import BOARD_TOPICS, matching
from bot.ui.controls import control, unknown_control
from bot.ui.height import PHONE, height
from bot.ui.refusals import refusal_text
from bot.ui.screens import Button, rows, screen
from bot.ui.text import say
from engine.boards.games import BOARD_GAMES, LESSONS
from tests.bot.boards.positions import chess, played, white


def every_screen(words):
    for key, steps in LESSONS.items():
        yield from (page(key, name, words=words) for name in PAGES[key])
        first = played(key).legal[0]
        yield from (practice(key, chosen, words=words) for chosen in ("", f"@{first.start}", first.text))
        yield last_page(key)
        for name, step in steps.items():
            yield question(key, name, words=words)
            yield from (outcome(key, name, tried, words=words) for tried in step.tries)


async def command(member, key, name):
    group, options = BOARD_GAMES[key].command, options_for(key)
    return answer_to(await member.actor.slash(member.channel, f"{group} {name}", **options))


async def posted(world, target):
    """A public message with one button."""
    shown = screen("A board", *rows([Button("Open", target)]))
    await world.bot.get_channel(world.channel.id).send(**render.message_parts(shown))
    return world.latest()


def highlighted(seen):
    (label,) = [part["label"] for part in seen.parts if part.get("style") == ButtonStyle.primary.value]
    return label


def test_every_game_has_pages_and_a_lesson():
    assert PAGES.keys() == LESSONS.keys() == BOARD_GAMES.keys()


def test_each_step_offers_legal_moves_of_which_one_meets_its_goal():
    for steps in LESSONS.values():
        for name, step in steps.items():
            assert sorted(step.goal(step.after(one)) for one in step.tries) == [False, False, True], name


def test_a_close_view_hides_no_piece():
    for key, steps in LESSONS.items():
        for name, step in steps.items():
            assert all(map(question(key, name, words=False).image.picture.view.shows, step.pieces)), name


@pytest.mark.parametrize("words", [False, True])
def test_every_page_and_step_fits_a_phone(words):
    shown = list(every_screen(words))
    assert max(map(height, shown)) <= PHONE
    assert any(one.image for one in shown) is not words


@pytest.mark.parametrize(
    ("key", "examples"),
    [
        (
            "thud",
            {
                None: {"O11 O9": "dO11-O9", "dO11-O9": "dO11-O9"},
                "hurl": {"F6 J6": "dF6-J6xJ6"},
                "step": {
                    "G6 F6": "TG6-F6xE5xE7",
                    "G6 F6 x E5": "TG6-F6xE5",
                    "G6 F6 none": "TG6-F6",
                    "TG6-F6xE5xE7": "TG6-F6xE5xE7",
                },
            },
        ),
        (
            "koom-valley",
            {
                None: {"O11 O9": "dO11-O9", "dO11-O9": "dO11-O9"},
                "rock": {"H5 H4": "RH5-H4", "RH5-H4": "RH5-H4"},
                "trample": {"E6 G6 J8": "TE6-J8xF6xH7", "TE6-J8xF6xH7": "TE6-J8xF6xH7"},
            },
        ),
        (
            "stealth-chess",
            {
                None: {"e2e4": "e2e4", "y1y2": "y1y2", "Nf3": "g1f3"},
                "strike": {"y2d4": "y2d4", "Axd4": "y2d4"},
                "ending": {"e1g1": "e1g1", "b7b8q": "b7b8q"},
            },
        ),
    ],
)
def test_each_example_of_typing_is_read_as_the_page_says(key, examples):
    battles = {name: step.battle for name, step in LESSONS[key].items()}
    battles |= {None: played(key), "ending": chess(h1=white("rook"), b7=white("pawn"))}
    on_the_page = re.findall("`([^`]+)`", say(f"board_rules.{key}.moving.text"))
    assert {one for one in on_the_page if one[0] != "/"} == {
        one for some in examples.values() for one in some
    }
    for name, meanings in examples.items():
        assert {typed: battles[name].read(typed).text for typed in meanings} == meanings


@pytest.mark.parametrize("key", LESSONS)
async def test_a_lesson_teaches_the_moves_the_menus_and_the_ending_and_then_offers_a_game(world, key):
    ada = world.member("Ada")
    seen = await command(ada, key, "learn")
    for number in range(1, len(LESSONS[key]) + 1):
        assert seen.private
        assert f"step {number} of" in seen.text
        seen = answer_to(await ada.press(seen, highlighted(seen)))
        assert "✓" in seen.text
        seen = answer_to(await ada.press(seen, highlighted(seen)))
    for placeholder in ("Move a piece", ""):
        menu = next(one for one in seen.menus if one.startswith(placeholder))
        seen = answer_to(await ada.choose(seen, menu, seen.menus[menu]["options"][0]["value"]))
    assert ("✓" in seen.text, seen.menus) == (True, {})
    seen = answer_to(await ada.press(seen, highlighted(seen)))
    assert (
        f"How it ends\n-# {say(f'board_words.game.{key}')} · step {number + 2} of {number + 2}" in seen.text
    )
    assert seen.buttons[highlighted(seen)] == str(control("b-solo", key))
    assert f"`/{BOARD_GAMES[key].command} start`" in seen.text
    assert len(world.messages(viewer=ada)) == 1


async def test_a_wrong_move_is_played_explained_and_can_be_tried_again_after_a_restart(world):
    ada = world.member("Ada")
    asked = await command(ada, "thud", "learn")
    wrong = answer_to(await ada.press(asked, "Dwarf L10 to H7"))
    assert "✗ Dwarf L10 moved to H7.\nH7 is not in the line" in wrong.text
    assert "E6 F6 H7" in wrong.pictures[0]["description"]
    await world.restart()
    again = answer_to(await ada.press(wrong, highlighted(wrong)))
    assert (again.text, again.buttons) == (asked.text, asked.buttons)


@pytest.mark.parametrize("key", PAGES)
async def test_the_pages_credit_the_makers_turn_in_place_and_lead_to_the_lesson(world, key):
    ada = world.member("Ada")
    first = seen = await command(ada, key, "rules")
    assert re.search("Trevor Truran|Terry Pratchett and Stephen Briggs", first.text)
    for number in range(2, len(PAGES[key]) + 1):
        seen = answer_to(await ada.press(seen, "Next"))
        assert seen.id == first.id
        assert f"page {number} of" in seen.text
    assert "step 1 of" in answer_to(await ada.press(seen, "Try the lesson")).text
    assert "### Winning" in answer_to(await ada.press(seen, "Back")).text
    assert answer_to(await ada.choose(world.messages(viewer=ada)[0], "Turn to", "start")).text == first.text


@pytest.mark.parametrize("verb", ["b-rules", "b-learn"])
async def test_anyone_can_open_them_privately_from_a_public_message(world, verb):
    public = await posted(world, control(verb, "koom-valley"))
    seen = answer_to(await world.member("Bert").press(public, "Open"))
    assert seen.private
    assert "Koom Valley Thud" in seen.text
    assert world.latest().text == "A board"


async def test_text_only_has_words_in_place_of_each_picture(world):
    ada = world.member("Ada")
    await ada.press(await ada.slash("prefs"), "Text only")
    opening, asked = await command(ada, "thud", "rules"), await command(ada, "thud", "learn")
    hurl = answer_to(await ada.press(opening, "Next"))
    assert not [*opening.pictures, *hurl.pictures, *asked.pictures]
    assert "**Trolls (8):** G7 G8 G9 H7 H9 J7 J8 J9" in opening.text
    assert "**For example:** Dwarfs on D6" in hurl.text
    assert "**Dwarfs (3):** E6 F6 L10" in asked.text


async def test_a_control_that_names_no_page_or_step_is_refused(world):
    bert = world.member("Bert")
    for unknown in (
        control("b-rules", "ludo"),
        control("b-rules-page", "thud", "slurks"),
        control("b-rules-page", "thud"),
        control("b-learn"),
        control("b-learn-step", "thud", "mate"),
        control("b-learn-try", "thud", "hurl", "dF6-F7"),
    ):
        seen = answer_to(await bert.press(await posted(world, unknown), "Open"))
        assert seen.text == refusal_text(unknown_control())


@pytest.mark.parametrize(
    ("typed", "heading"),
    [
        ("thud", "Thud"),
        ("the rules of Thud", "Thud"),
        ("koom", "Koom Valley Thud"),
        ("Stealth Chess", "Stealth Chess"),
        ("hurls", "Dwarfs and the hurl"),
        ("slurk", "In a Slurk"),
    ],
)
async def test_the_card_games_rules_command_finds_these_pages_too(world, typed, heading):
    assert (await world.member("Ada").slash("rules", topic=typed)).text.startswith(f"### {heading}\n")


def test_every_suggested_topic_opens_itself():
    suggested = {topic for letter in ascii_lowercase for topic in matching(letter)} & set(BOARD_TOPICS)
    assert {matching(topic)[0] for topic in suggested} == suggested != set()
