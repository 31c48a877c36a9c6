import pickle

import pytest

from bot.onion.screens.hint import hint_lines
from bot.ui.text import say
from engine.cards import cards
from engine.computer import coach
from engine.computer.characters import CHARACTERS
from engine.computer.choice import Why
from engine.computer.coach import Hint, hint
from engine.computer.player import choose_quickly
from engine.round.actions import Action, Ask, Move
from engine.round.view import view
from tests.engine.computer.playing import VARIANTS, dealt, moments
from tests.engine.rigging import ANN, BOB, CAT, Game


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_a_hint_is_a_legal_move_on_turn_or_ahead_and_never_a_bluff(rules, monkeypatch):
    monkeypatch.setattr(coach, "samples_for", lambda _: 2)
    for seed in range(2):
        for round_, _ in moments(dealt(rules, [ANN, BOB, CAT], seed), choose_quickly):
            seen = view(round_, round_.current.players[-1])
            found = hint(seen, seed)
            assert seen.own.decision.check(found.action)
            assert 0 <= found.chance <= 1
            assert found.why is not Why.BLUFF
            assert "None" not in " ".join(hint_lines(found))


def test_a_hint_to_swap_compares_it_with_keeping_all_five():
    found = hint(Game({ANN: "", BOB: "Ac Kc Ah 9d Ts"}).view(BOB), 0)
    assert (found.action, found.why) == (Action(Move.SWAP, cards=cards("9d Ts")), Why.BEST_DRAW)
    assert found.chance > found.against
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_hint_to_fold_gives_the_chance_that_the_price_needs():
    game = Game({ANN: "", BOB: "9c 9h Td Ts 6c"}, quick=True).until(Ask.BET).play("Ann bet 20")
    found = hint(game.view(BOB), 0)
    assert (found.action.move, found.why) == (Move.FOLD, Why.PRICE_TOO_HIGH)
    assert found.chance < found.against == pytest.approx(20 / 50)


def test_a_hint_clears_groups_that_were_badly_laid():
    game = Game({ANN: "", BOB: "Ac Kc Ah Kh"}, by_hand=True).until(Ask.LAY).play("Bob lay Kc Kh")
    assert hint(game.view(BOB), 0).action == Action(Move.CLEAR)


def test_a_hint_reads_as_the_odds_and_one_reason():
    odds, why = hint_lines(Hint(Action(Move.FOLD), 0.123, 0.041, Why.PRICE_TOO_HIGH, 0.4))
    assert "**12%** (give or take 4 points)" in odds
    assert why.endswith("need 40%.")


@pytest.mark.parametrize("why", Why)
def test_every_reason_has_words(why):
    assert hint_lines(Hint(Action(Move.FOLD), 0.5, 0.1, why, 0.25))[1].endswith(".")


@pytest.mark.parametrize("character", CHARACTERS.values(), ids=lambda character: character.key)
def test_every_character_has_a_name_a_style_and_a_strength(character):
    assert say(f"computers.name.{character.key}").lower() == character.key
    assert say(f"computers.style.{character.key}")
    assert say(f"computers.strength.{character.strength}")
