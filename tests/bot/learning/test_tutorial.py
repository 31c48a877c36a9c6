from random import Random

import pytest

from bot.demo.world import answer_to
from engine.lessons import LESSONS
from tests.bot.driving import query, values_for

LAY, SWAP = "Choose the cards of one group", "Or choose 1 to 4"

AS_TAUGHT = {
    "groups": [(LAY, "Js Qh Ah Ad"), (LAY, "3c 3s 4s 4d 7h"), "Done"],
    "betting": [(SWAP, "9c 9s Tv"), "Match 5c + raise 5c", "Buy 1", "Take the rest", "Match 5c"],
    "null": [(LAY, "2c 3h 4s 5d 7c 8h"), "Done"],
    "wild": [(SWAP, "9d 9c")],
    "lady": ["Declare the Lady", "Keep A", "Match 5c"],
    "crippling": [(SWAP, "Kc")],
}


async def follow(member, seen, steps):
    for step in steps:
        if isinstance(step, str):
            seen = answer_to(await member.press(seen, step))
        else:
            seen = answer_to(await member.choose(seen, step[0], *values_for(seen, step[1])))
    return seen


async def test_doing_as_taught_wins_every_lesson_and_stores_nothing(world):
    ada = world.member("Ada")
    seen = await ada.slash("tutorial")
    endings = {}
    for lesson in LESSONS:
        endings[lesson] = seen = await follow(ada, seen, AS_TAUGHT[lesson])
        assert seen.private
        assert "Ada wins" in seen.text
        if "Next lesson" in seen.buttons:
            await world.restart()
            seen = answer_to(await ada.press(seen, "Next lesson"))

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
    assert "Play it again" in seen.buttons


async def test_cards_that_are_no_group_are_refused_and_the_lesson_goes_on(world):
    ada = world.member("Ada")
    seen = await ada.slash("tutorial")
    assert "don't make a group" in (await follow(ada, seen, [(LAY, "3c 7h")])).text
    assert "Ada wins" in (await follow(ada, seen, AS_TAUGHT["groups"])).text


@pytest.mark.parametrize("lesson", LESSONS)
async def test_any_presses_reach_the_end_of_a_lesson(world, lesson):
    ada, rng = world.member("Ada"), Random(lesson)
    for _ in range(4):
        seen = await ada.slash("tutorial", lesson=lesson)
        while "Play it again" not in seen.buttons:
            seen = answer_to(await ada.press(seen, rng.choice(list(seen.buttons))))
        assert " wins " in seen.text


async def test_the_longest_way_through_a_lesson_fits_in_a_control(world):
    ada = world.member("Ada")
    steps = [(SWAP, "9c 9s Tv Kd"), "Match 5c + raise 20c", *["Buy 1"] * 5, "Match 5c + raise 20c"]
    assert " wins " in (await follow(ada, await ada.slash("tutorial", lesson="betting"), steps)).text
