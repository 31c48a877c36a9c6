import pytest

from bot.demo.world import answer_to
from bot.learning.scored_hand import AskedHand
from bot.ui.controls import control
from bot.ui.text import catalogue
from engine.in_force import read_in_force
from engine.scoring import Effect


async def test_cards_are_in_the_picture_and_its_alt_text_and_a_button_gives_them_in_words(world):
    ada = world.member("Ada")
    seen = await ada.slash("score", cards="8H, king of cups, the Lady, A♠", eights="wild")
    assert seen.private
    assert seen.text.startswith("**Double Onion** 10 + 11 = 21")
    assert "eight of hearts (wild 11)" in seen.pictures[0]["description"]
    assert "♥" not in seen.text

    words = answer_to(await ada.press(seen, "In words"))
    assert not words.pictures
    assert "eight of hearts (wild 11)" in words.text
    assert "In force: eights are wild, the Octavo" in words.text


async def test_a_public_answer_stays_as_it_is_when_someone_asks_for_words(world):
    seen = await world.member("Ada").slash("score", cards="7c 7c 7h", public=True)
    words = answer_to(await world.member("Bert").press(seen, "In words"))
    assert words.private
    assert "seven of swords" in words.text
    assert world.latest().pictures


async def test_the_answer_is_kept_and_what_death_would_do_is_added(world):
    seen = await world.member("Ada").slash("score", cards="Death, Ah, Qd, As, 9c, 9h, 9d, 5c, 5h, 2s")
    assert seen.text.startswith("**Double Onion**")
    assert "Once Death is seen: five-card onion" in seen.text


async def test_a_wild_archchancellor_leaves_eights_as_they_are(world):
    hand = "Jv 8h 8c Kd Qs 9c 9d 5c 5h 2s"
    seen = await world.member("Ada").slash("score", cards=hand, effects="wild Archchancellor")
    assert "eights may be null" in seen.text
    assert "eights are wild" not in seen.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cards": "Kh @everyone"}, "everyone"),
        ({"cards": "the Ruler, Zz"}, "Zz"),
        ({"cards": "aces kings 7h"}, "doesn't say which suits"),
        ({"cards": "Ac 2c 3c 4c 5c 6c 7c 8c 9c Tc", "deck": "caroc"}, "at most 9"),
        ({"cards": "Spare: king of cups In force: Death"}, "Give it by itself"),
        ({"cards": "Kh", "eights": "null", "effects": "eights are wild"}, "cannot both"),
    ],
)
async def test_what_cannot_be_read_is_named_privately_and_stays_text(world, options, cause):
    seen = await world.member("Ada").slash("score", public=True, **options)
    assert seen.private
    assert cause in seen.text
    assert "@everyone" not in seen.text


@pytest.mark.parametrize("wording", ["cards.effect.", "hand.effect."])
def test_each_effect_reads_back_as_an_answer_or_a_hand_lists_it(wording):
    listed = {key.removeprefix(wording): text for key, text in catalogue().items() if key.startswith(wording)}
    assert len(listed) > 5
    assert {name: read_in_force(text).effects for name, text in listed.items()} == {
        name: {Effect(name)} for name in listed
    }


async def test_a_line_that_names_a_player_asks_whose_hand_it_is(world):
    ada, line = (
        world.member("Ada"),
        "In force: eights may be null · Una used the Lady · Fate zeroes Una's aces",
    )
    for label, best in [("Una's", "**Bagel**"), ("Someone else's", "**Double Onion**")]:
        question = await ada.slash("score", cards="Ac Ah Kd Qc", effects=line)
        assert list(question.buttons) == ["Una's", "Someone else's"]
        assert answer_to(await ada.press(question, label)).text.startswith(best)


async def test_the_question_is_private_and_the_answer_as_public_as_was_asked(world):
    ada = world.member("Ada")
    question = await ada.slash("score", cards="Qo 9c 9h Ts Td", effects="@everyone's A'Tuin", public=True)
    assert question.private
    await ada.press(question, "@everyone's")
    assert not world.latest().private
    assert world.latest().text.startswith("**Elephants' Double Onion**")


async def test_an_in_words_button_without_a_game_in_it_is_for_the_usual_one(world, monkeypatch):
    ada = world.member("Ada")
    monkeypatch.setattr(AskedHand, "control", lambda *_: control("score", "standard", "KcAc8h", 1))
    seen = await ada.slash("score", cards="Kc Ac 8h")
    assert "eight of hearts (null)" in answer_to(await ada.press(seen, "In words")).text


async def test_cards_that_only_the_other_deck_has_are_read_in_that_one(world):
    seen = await world.member("Ada").slash("score", cards="the Ruler (Fate), king of turtles")
    assert seen.text.startswith("**Two-card onion**")
