"""The table during a round: what it says, in a picture or in words."""

import re
from dataclasses import replace
from itertools import pairwise

import pytest
from msgspec import structs

from bot.demo.world import answer_to
from bot.onion.game import Onion
from bot.onion.screens.cards import JOINER, CardStyle, card_name, card_text
from bot.ui.screens import MAX_ALT, Buttons, units
from bot.ui.text import catalogue
from engine.cards import DECKS, STANDARD
from engine.round.actions import Ask
from engine.rules import MODIFIER_SETS
from engine.table import seating
from tests.bot.driving import asking, finish_round, play_until, rigged
from tests.bot.onion import crowded
from tests.engine.rigging import ANN, BOB, CAT, DAN, Game

SUITS = re.compile("|".join(text[0] for key, text in catalogue().items() if key.endswith(".symbol")))
DEALS = pytest.mark.parametrize("deal", [crowded.every_special, crowded.caroc, crowded.crippling])


def shown(table, *, pictures=True, **options):
    snapshot = structs.replace(crowded.snapshot(table, **options), pictures=pictures)
    return Onion().table(snapshot) if table.live_round else Onion().result(snapshot)


def text(screen):
    return "\n".join(block for block in screen.blocks if isinstance(block, str))


def three(*hands, **rules):
    return Game(dict(zip((ANN, BOB, CAT), hands or ("", "", ""), strict=True)), **rules)


@DEALS
def test_cards_are_in_the_picture_and_its_alt_text_and_not_listed_again(deal):
    for table in crowded.states(deal(quick=True)):
        screen, round_ = shown(table), table.round
        assert not SUITS.search(text(screen))
        assert bool(screen.image) == any(seat.shown for seat in round_.still_in())
        if screen.image and not round_.showdown:
            assert units(screen.image.alt) <= MAX_ALT
            faced = (card for seat in round_.still_in() for card in seat.shown)
            assert all(card_name(card, CardStyle(round_.deck)) in screen.image.alt for card in faced)


@DEALS
def test_words_name_every_card_that_is_face_up_and_use_no_symbol(deal):
    for table in crowded.states(deal(quick=True)):
        screen, round_ = shown(table, pictures=False), table.round
        assert (screen.image, screen.fits, SUITS.search(str(screen.blocks))) == (None, True, None)
        faced = (card for seat in round_.still_in() for card in seat.shown)
        assert all(card_name(card, CardStyle(round_.deck)) in text(screen) for card in faced)


def test_a_bet_never_changes_the_picture():
    tables = list(crowded.states(crowded.every_special()))[:-1]

    def cards(table):
        return table.round.dealer, [(seat.shown, seat.hidden) for seat in table.round.seats]

    bets = [(old, new) for old, new in pairwise(tables) if cards(old) == cards(new) and shown(old).image]
    assert any(old.round.pot != new.round.pot for old, new in bets)
    assert all(shown(old).image == shown(new).image for old, new in bets if not new.round.showdown)


def test_no_line_can_break_between_a_rank_and_its_suit():
    for deck in DECKS.values():
        assert all(re.match(f"(10|.){JOINER}.", card_text(card, CardStyle(deck))) for card in deck.cards)


def test_a_special_card_whose_modifier_is_off_is_an_ordinary_card():
    def lady(modifiers):
        game = three("", "2c 3c 4c 5c 6c Qs", "", modifiers=modifiers).until(Ask.EXTRA)
        image = shown(game.table).image
        (face,) = (one for one in image.picture.rows[0].clusters[0].faces if one.card == "Qs")
        return face.idle, "the Lady" in image.alt

    assert lady(MODIFIER_SETS["all"]) == (False, True)
    assert lady(frozenset()) == (True, False)
    assert CardStyle.of(three(gradual=True).table.rules, 1).idle == set(STANDARD.specials.values())


def test_the_table_says_who_is_waiting_and_how_long_the_sitting_is():
    game = three().do(seating.join, DAN)
    told = text(shown(replace(game.table, last_round=6)))
    assert told.startswith("### Round 1 of 6 · The draw")
    assert "Waiting for the next round: Esmerelda Weatherwax" in told


def test_the_table_says_that_there_is_a_queue_and_that_it_is_stopping():
    screen = shown(crowded.crowd(crowded.every_special()).table)
    assert re.search("In the queue: .* and 4 more", text(screen))
    assert "The table closes after this round." in text(screen)
    labels = [button.label for row in screen.blocks if isinstance(row, Buttons) for button in row.buttons]
    assert "Join next round" not in labels


@pytest.mark.parametrize(("seconds", "style"), [(60, "T"), (86400, "f")])
def test_the_end_of_a_turn_is_also_given_as_a_time_that_cannot_freeze(seconds, style):
    assert re.search(rf"Until <t:(\d+):{style}>, <t:\1:R>", text(shown(three().table, turn_seconds=seconds)))


def test_an_answer_made_by_the_clock_says_so():
    game = three().until(Ask.BET).play("Ann bet 5; Bob match").time_out()
    assert "WOLFGANG VON UBERWA… folded (out of time)" in text(shown(game.table))
    assert text(shown(game.table)).count("out of time") == 1


@pytest.mark.parametrize(("ask", "answer"), [(Ask.BUY, "Bob buy 2"), (Ask.EXTRA, "Bob bet 0")])
@pytest.mark.parametrize("pictures", [True, False])
def test_an_answer_to_a_sealed_question_leaves_no_trace(ask, answer, pictures):
    game = three(all_at_once=True).until(ask)
    before = shown(game.table, pictures=pictures)
    assert "**Everyone**" in text(before)
    assert shown(game.play(answer).table, pictures=pictures) == before


def test_a_game_without_money_never_speaks_of_it():
    for by_hand in (False, True):
        game = three("Jc", "Qo", "", gambling=False, by_hand=by_hand)
        for table in crowded.states(game):
            assert not re.search(r"(?i)\bbet|\bpot\b|\d+c\b", text(shown(table)))


async def test_anyone_can_have_the_table_in_words_and_bring_it_up_to_date(world):
    members = await rigged(world, ["", "2c 3c 4c 5c 6c Kh 9v", ""])
    await play_until(members, asking(Ask.EXTRA))
    onlooker = world.member("Dov")
    seen = answer_to(await onlooker.press(world.table(), "In words"))
    assert (seen.private, seen.pictures, seen.labels("play")) == (True, [], [])
    assert "nine of staves" in seen.text
    assert "two of clubs" not in seen.text
    assert world.table().pictures
    await finish_round(members)
    await onlooker.press(seen, "Update")
    (updated,) = (one for one in world.messages(viewer=onlooker) if one.private)
    assert "No round is being played" in updated.text


def test_a_pause_promises_no_deal_while_too_few_can_be_dealt_in():
    *_, ended = crowded.states(three())
    assert "It starts" in text(Onion().table(crowded.snapshot(ended)))
    alone = replace(ended, members=tuple(replace(one, away=one.player != ANN) for one in ended.members))
    told = text(Onion().table(crowded.snapshot(alone)))
    assert "too few can be dealt in" in told
    assert "It starts" not in told
