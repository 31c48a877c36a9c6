import pytest

from bot.demo.world import answer_to
from bot.ui.text import catalogue, say
from engine.cards import DeckName
from engine.reading import read_effects
from engine.round.magic import Declaration, Magic
from engine.rules import ALL_MODIFIERS, Modifier
from engine.scoring import Effect

ADA, BERT = 1, 2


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
    assert seen.text.startswith("**Six-card onion**")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cards": "Kh @everyone"}, "everyone"),
        ({"cards": "aces kings 7h"}, "doesn't say which suits"),
        ({"cards": "Ac 2c 3c 4c 5c 6c 7c 8c 9c Tc", "deck": "caroc"}, "at most 9"),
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
    assert {name: read_effects(text) for name, text in listed.items()} == {
        name: {Effect(name)} for name in listed
    }


def brought_by(declaration):
    """What the engine puts in force, for anyone, when Ada makes the declaration."""
    before = Magic(DeckName.CAROC, ALL_MODIFIERS)
    if declaration is Declaration.REPLACE_FATE:
        before = before.after(Declaration.REPLACE_LADY, BERT)
    if declaration is Declaration.ANSWER:
        before = Magic(DeckName.CAROC, ALL_MODIFIERS - {Modifier.OCTAVO}, began_wild=True).after(
            Declaration.TAME, BERT
        )
    after = before.after(declaration, ADA)
    return {one for player in (ADA, BERT) for one in after.effects_for(player) - before.effects_for(player)}


@pytest.mark.parametrize("name", ["Ada", "Thimble (bot)", "Sam #2", "O'Hara"])
def test_every_phrase_of_in_force_is_read_as_the_effect_that_the_engine_gives_it(name):
    meant = {declaration.value: brought_by(declaration) for declaration in Declaration} | {
        "wild": {Effect.WILD},
        "null": {Effect.NULL},
        "archchancellor": {Effect.ARCHCHANCELLOR},
        "archchancellor_wild": {Effect.ARCHCHANCELLOR_WILD},
    }
    shown = [key for key in catalogue() if key.startswith("table.force")]
    assert len(shown) >= len(meant)
    for key in shown:
        assert read_effects(say(key, name=name)) == meant[key.rpartition(".")[2]], key
