from itertools import combinations

import pytest
from PIL import ImageChops

from bot.onion.pictures.faces import LARGE, MINI, SMALL, TINY, FaceStyle, sprite
from bot.ui.drawing.lettering import fit
from bot.ui.drawing.palette import GILT, PAPER
from engine.cards import CAROC, DECKS, STANDARD, cards

PLAIN, DISCWORLD, CAROC_STYLE = (
    FaceStyle(STANDARD.name),
    FaceStyle(STANDARD.name, True),
    FaceStyle(CAROC.name),
)
every_style = pytest.mark.parametrize(
    "style", [PLAIN, DISCWORLD, CAROC_STYLE], ids=["plain", "discworld", "caroc"]
)
every_size = pytest.mark.parametrize("size", [LARGE, SMALL, TINY], ids=["large", "small", "tiny"])


def silhouette(image):
    """Ink or paper, with no colour or shade left to go by."""
    return image.convert("L").point(lambda shade: 255 * (shade < 170))


@every_style
@every_size
def test_every_card_and_the_back_differ_without_colour(style, size):
    everything = {*DECKS[style.deck].cards, None}
    assert len({silhouette(sprite(card, style, size).design).tobytes() for card in everything}) == len(
        everything
    )


@every_style
def test_suits_differ_by_much_of_their_shape_at_phone_size(style):
    fives = [card for card in DECKS[style.deck].cards if card[0] == "5"]
    shapes = {card: silhouette(sprite(card, style, SMALL).design.convert("L").reduce(2)) for card in fives}
    suit_area = (SMALL.plain.suit[2] / 2) ** 2
    for first, second in combinations(fives, 2):
        differing = ImageChops.difference(shapes[first], shapes[second]).histogram()[255]
        assert differing > suit_area / 8, (first, second)


@every_style
def test_suits_share_a_colour_only_within_a_pair(style):
    deck = DECKS[style.deck]
    for first, second in combinations(deck.pairs, 2):
        same_colour = style.suit("5" + first)[1] == style.suit("5" + second)[1]
        assert same_colour == (deck.pairs[first] == deck.pairs[second])


def test_discworld_changes_only_the_suits_it_renames():
    changed = {suit for suit in STANDARD.pairs if PLAIN.suit("5" + suit) != DISCWORLD.suit("5" + suit)}
    assert changed == set("cwshd")


@every_style
def test_the_special_cards_and_the_arcana_are_the_named_ones(style):
    deck = DECKS[style.deck]
    arcana = {card for card in deck.cards if card[1] == "a"}
    assert {card for card in deck.cards if style.name(card)} == {*deck.specials.values(), *arcana}


@pytest.fixture
def written(monkeypatch):
    """Draws a card afresh and gives the text that went on it."""

    def on_card(card, style, size, **marks):
        lines = []

        def recording_fit(*arguments):
            lines.append(fit(*arguments))
            return lines[-1]

        monkeypatch.setattr("bot.onion.pictures.faces.fit", recording_fit)
        sprite.__wrapped__(card, style, size, **marks)
        return [line.text for line in lines]

    return on_card


@every_style
@every_size
def test_names_are_written_whole_at_every_size(style, size, written):
    for card in filter(style.name, set(DECKS[style.deck].cards)):
        lines = style.name(card).splitlines()
        assert written(card, style, size)[-len(lines) :] == lines


@every_size
def test_ten_is_written_in_figures(size, written):
    assert written("Th", PLAIN, size) == ["10"]
    assert written("Ta", CAROC_STYLE, size) == ["10", "Mountain"]


def test_the_lady_and_the_further_arcana_have_no_rank(written):
    assert [written(card, CAROC_STYLE, LARGE) for card in cards("La Xa")] == [["Lady"], ["Arcana"]]


@pytest.mark.parametrize("size", [LARGE, SMALL, MINI], ids=["large", "small", "mini"])
def test_a_special_card_is_gilt_unless_it_is_idle(size):
    for style in (PLAIN, CAROC_STYLE):
        for card in DECKS[style.deck].specials.values():
            papers = [
                sprite(card, style, size, idle=idle).design.convert("RGB").getpixel((2, 20))
                for idle in (False, True)
            ]
            assert papers == [GILT, PAPER]


def test_an_idle_card_is_not_named_for_its_part():
    assert PLAIN.name("Qs", idle=True) == ""
    assert CAROC_STYLE.name("Aa", idle=True) == "Ruler"


def test_a_note_on_a_small_special_card_leaves_its_name(written):
    assert written("Kw", PLAIN, SMALL, note="killed") == ["K", "Death", "killed"]
    assert written("8h", PLAIN, SMALL, note="wild picture") == ["8", "wild", "picture"]
