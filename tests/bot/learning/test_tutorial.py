import re
from random import Random

import pytest
from discord import ButtonStyle

from bot.demo.world import answer_to
from bot.discord_io.request import Request
from bot.ui.height import height
from engine.lessons import LESSONS
from tests.bot.driving import query, values_for

LAY, SWAP = "Choose the cards of one group", "Or choose 1 to 4"

HIGHLIGHTED = {
    "groups": ["Lay J♤ A♥ Q♥ A♦", "Lay 3♧ 3♤ 4♤ 4♦ 7♥", "Done"],
    "betting": ["Swap 9♧ 9♤ 10🪄", "Match 5c + raise 5c", "Take the rest face up, free", "Match 5c"],
    "null": ["Lay 2♧ 3♥ 4♤ 5♦ 7♧ 8♥", "Done"],
    "wild": ["Swap 9♧ 9♦"],
    "lady": ["Declare the Lady", "Keep A♤", "Match 5c"],
    "crippling": ["Swap K♧"],
}


def highlighted(seen):
    """The one blue button."""
    (label,) = [part["label"] for part in seen.parts if part.get("style") == ButtonStyle.primary.value]
    return label


async def press_highlighted(member, seen):
    """To the end of the lesson: its last screen, and the labels pressed."""
    pressed = []
    while "Play it again" not in seen.buttons:
        pressed.append(re.sub("[\u2060\ufe0f]", "", highlighted(seen)))
        seen = answer_to(await member.press(seen, highlighted(seen)))
    return seen, pressed


async def follow(member, seen, steps):
    for step in steps:
        if isinstance(step, str):
            seen = answer_to(await member.press(seen, step))
        else:
            seen = answer_to(await member.choose(seen, step[0], *values_for(seen, step[1])))
    return seen


async def test_the_highlighted_buttons_are_the_moves_taught_win_every_lesson_and_store_nothing(world):
    ada = world.member("Ada")
    seen = await ada.slash("tutorial")
    endings = {}
    for lesson in LESSONS:
        seen, pressed = await press_highlighted(ada, seen)
        endings[lesson] = seen
        assert pressed == HIGHLIGHTED[lesson]
        assert seen.private
        assert "Ada wins" in seen.text
        if "Next lesson" in seen.buttons:
            await world.restart()
            seen = answer_to(await ada.press(seen, highlighted(seen)))

    assert "eights are wild** next round" in endings["null"].text
    assert "Mr Onion is crippled" in endings["crippling"].text
    assert "run of 9 cripples Thimble (bot)'s Great Onion" in endings["crippling"].text
    assert world.messages() == []
    assert query(world, "SELECT (SELECT count(*) FROM players) + (SELECT count(*) FROM transfers)") == [(0,)]


@pytest.mark.parametrize(
    ("lesson", "steps"),
    [
        ("groups", [(LAY, "Js Qh Ah Ad"), "Done"]),
        ("betting", ["Keep all five", "Match 5c", "Take the rest", "Match 5c"]),
        ("null", [(LAY, "2c 3h 4s 5d 7c"), "Done"]),
        ("wild", [(SWAP, "8c 8h")]),
        ("lady", ["Match 5c", "Declare nothing"]),
        ("crippling", ["Keep all five"]),
    ],
)
async def test_missing_the_point_of_a_lesson_loses_it(world, lesson, steps):
    ada = world.member("Ada")
    seen = await follow(ada, await ada.slash("tutorial", lesson=lesson), steps)
    assert "Thimble (bot) wins" in seen.text
    assert highlighted(seen) == "Play it again"


async def test_cards_that_are_no_group_are_refused_with_their_total_and_the_lesson_goes_on(world):
    ada = world.member("Ada")
    seen = await follow(ada, await ada.slash("tutorial"), [(LAY, "3c 7h")])
    assert "total **10**" in seen.text
    assert "Ada wins" in (await press_highlighted(ada, seen))[0].text


@pytest.mark.parametrize(
    ("lesson", "group", "astray"),
    [
        ("groups", "Js Ah", False),
        ("groups", "Js Qh", True),
        ("groups", "3c 4s 7h 4d 3s", False),
        ("null", "2c 3h 4s 5d 7c", True),
    ],
)
async def test_groups_laid_in_another_way_are_led_back_to_a_win(world, lesson, group, astray):
    ada = world.member("Ada")
    seen = await follow(ada, await ada.slash("tutorial", lesson=lesson), [(LAY, group)])
    assert ("Press Start again" in seen.text) == (highlighted(seen) == "Start again") == astray
    assert "Ada wins" in (await press_highlighted(ada, seen))[0].text


async def test_the_dealer_is_seen_to_match_each_raise(world):
    ada = world.member("Ada")
    seen = await ada.slash("tutorial", lesson="betting")
    assert "you are the **Elder**" in seen.text
    seen = await follow(ada, seen, ["Swap", "Match 5c + raise"])
    assert "The Dealer matched your raise of 5c" in seen.text
    assert "Pot **30c**" in seen.text
    seen = await follow(ada, seen, ["Take"])
    assert "matched your raise" not in seen.text
    assert "matched your raise" in (await follow(ada, seen, ["Match 5c + raise"])).text


async def test_a_finished_onion_is_not_said_to_be_an_ace_short(world):
    ada = world.member("Ada")
    seen = await ada.slash("tutorial", lesson="lady")
    assert "one ace short" in seen.text
    assert "short" not in (await follow(ada, seen, ["Declare the Lady", "Keep A"])).text


@pytest.mark.parametrize("lesson", LESSONS)
async def test_any_presses_reach_the_end_of_a_lesson(world, lesson):
    ada, rng = world.member("Ada"), Random(lesson)
    for _ in range(4):
        seen = await ada.slash("tutorial", lesson=lesson)
        while "Play it again" not in seen.buttons:
            assert seen.labels("learn") == list(seen.buttons)
            assert highlighted(seen)
            seen = answer_to(await ada.press(seen, rng.choice(list(seen.buttons))))
        assert " wins " in seen.text


async def test_every_screen_of_the_lessons_fits_a_phone(world, monkeypatch):
    heights, update = [], Request.update
    monkeypatch.setattr(
        Request, "update", lambda self, shown: heights.append(height(shown)) or update(self, shown)
    )
    ada = world.member("Ada")
    for lesson in LESSONS:
        ending, _ = await press_highlighted(ada, await ada.slash("tutorial", lesson=lesson))
        await ada.press(ending, "Play it again")
    assert 300 < max(heights) <= 700


async def test_the_longest_way_through_a_lesson_fits_in_a_control(world):
    ada = world.member("Ada")
    steps = [(SWAP, "9c 9s Tv Kd"), "Match 5c + raise", *["Buy 1"] * 5, "Match 5c + raise"]
    assert " wins " in (await follow(ada, await ada.slash("tutorial", lesson="betting"), steps)).text
