"""`/cmo rules` and `/cmo score` follow the game that the caller is playing."""

from bot.demo.world import answer_to
from bot.learning.own_game import LATELY_SECONDS
from tests.bot.driving import lobby, rigged, skip_round

CAROC, STANDARD = "73", "104"


async def deck_told_to(member):
    return (await member.slash("rules", topic="cards")).text


async def test_a_practice_game_comes_before_someone_elses_table(world):
    await lobby(world, 2)
    gus = world.member("Gus")
    await gus.slash("practice", preset="caroc")
    page = await gus.slash("rules", topic="cards")
    assert CAROC in page.text
    assert "your practice game" in page.text
    assert "nine cards" in answer_to(await gus.choose(page, "Another topic", "overview")).text
    learn = answer_to(await gus.press(await gus.slash("help"), "Learn"))
    assert "nine cards" in answer_to(await gus.press(learn, "Rules")).text
    assert "queen of octograms" in (await gus.slash("score", cards="Qo Ae")).pictures[0]["description"]

    await gus.press(world.table(), "Join")
    assert STANDARD in await deck_told_to(gus)


async def test_a_practice_game_is_followed_after_a_restart_until_it_has_long_been_left(world):
    gus = world.member("Gus")
    await gus.slash("practice", preset="caroc")
    await world.restart()
    assert CAROC in await deck_told_to(gus)
    await world.env.advance_time(LATELY_SECONDS + 60)
    assert STANDARD in await deck_told_to(gus)


async def test_a_seat_is_followed_from_another_channel(world):
    ada, _ = await lobby(world, 2, preset="caroc")
    ada.channel = world.guild.create_text_channel("elsewhere")
    told = await deck_told_to(ada)
    assert CAROC in told
    assert f"the table in <#{world.channel.id}>" in told


async def test_a_score_has_the_tables_suits_and_modifiers_unless_another_deck_is_chosen(world):
    ada, _ = await rigged(world, ["", ""], modifiers=frozenset(), discworld_suits=True)
    seen = await ada.slash("score", cards="Kc As 8h")
    assert seen.text.startswith("**Two-card onion**")
    assert "As played at the table" in seen.text
    assert "king of elephants" in answer_to(await ada.press(seen, "In words")).text
    assert (await ada.slash("score", cards="Kc Ae 8t", deck="caroc")).text.startswith("**Three-card onion**")


async def test_a_score_with_no_effects_has_what_is_in_force_in_the_round(world):
    hands = ["Qs Ac Kc Ah Kh 9c 9s 9h 9d 9w", "As Ks Ad Kd 9u 9v 9o Tc Th Ts"]
    ada, bert = await rigged(world, hands, wild=True, gambling=False)
    assert (await ada.slash("score", cards="7c 7s 8h")).text.startswith("**Royal**")
    assert not (await ada.slash("score", cards="7c 7s 8h", eights="null")).text.startswith("**Royal**")

    await skip_round([ada, bert])
    assert "the Lady's curse" in (await ada.slash("score", cards=hands[1])).text
    assert (await bert.slash("score", cards=hands[0])).text.startswith("**Double Onion**")
    assert list((await bert.slash("score", cards="Ac Kc")).buttons) == ["Ada's", "Someone else's"]


async def test_a_score_tells_nothing_of_whether_its_cards_are_a_rivals_hidden_ones(world):
    ada, _ = await rigged(world, ["", "Qo 9c 9h Ts Td"])
    assert (await ada.slash("score", cards="Qo 9c 9h Ts Td")).text.startswith("**Bagel**")
