import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from bot.onion.screens.question import hint_lines
from bot.ui.text import say
from engine.advice import suggested_swap
from engine.cards import cards
from engine.computer import coach, thinking
from engine.computer.characters import CHARACTERS
from engine.computer.choice import Motive
from engine.computer.coach import Hint, hint
from engine.computer.odds import Odds
from engine.computer.player import choose_quickly
from engine.computer.reasons import reason_for
from engine.round.actions import Action, Ask, Move
from engine.round.view import view
from tests.engine.computer.playing import VARIANTS, dealt, moments
from tests.engine.rigging import ANN, BOB, CAT, Game, action


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_a_hint_is_a_legal_move_on_turn_or_ahead(rules, monkeypatch):
    monkeypatch.setattr(coach, "samples_for", lambda _: 2)
    for seed in range(2):
        for round_, _ in moments(dealt(rules, [ANN, BOB, CAT], seed), choose_quickly):
            seen = view(round_, round_.current.players[-1])
            found = hint(seen, seed)
            assert seen.own.decision.check(found.action)
            assert 0 <= found.chance <= 1
            assert "None" not in " ".join(hint_lines(found))


def test_a_hint_to_swap_compares_it_with_keeping_all_five():
    found = hint(Game({ANN: "", BOB: "Ac Kc Ah 9d Ts"}).view(BOB), 0)
    assert (found.action, found.why) == (Action(Move.SWAP, cards=cards("9d Ts")), Motive.BEST_DRAW)
    assert found.chance > found.against
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize("hand", ["Ac Kc Ah 9d Ts", "2c 3h 5d 6s Kh", "Ac Kc Ah Kh Ad"])
def test_a_hint_at_the_draw_is_the_suggested_swap(hand):
    seen = Game({ANN: "", BOB: hand, CAT: ""}).view(BOB)
    found = hint(seen)
    assert found.action.cards == suggested_swap(seen)
    assert found.why is (Motive.BEST_DRAW if found.action.cards else Motive.STAND)


def test_a_hint_says_so_when_it_has_found_a_clearly_better_swap(monkeypatch):
    monkeypatch.setattr(thinking, "suggested_swap", lambda _: cards("Ac Ah"))
    found = hint(Game({ANN: "", BOB: "Ac Kc Ah 9d Ts"}).view(BOB))
    assert (found.action.cards, found.why) == (cards("9d Ts"), Motive.BETTER_DRAW)
    assert found.chance > found.against + found.error


def test_a_lead_that_fresh_guesses_do_not_bear_out_leaves_the_suggestion_standing(monkeypatch):
    def lucky_once(seen, seed, swaps, samples):
        return {swap: Odds(0.9 if place and not seed else 0.5, 0.1) for place, swap in enumerate(swaps)}

    monkeypatch.setattr(coach, "swap_odds", lucky_once)
    assert hint(Game({ANN: "", BOB: "Ac Kc Ah 9d Ts"}).view(BOB), 0).why is Motive.BEST_DRAW


def test_a_hint_is_the_same_whatever_the_unseen_cards():
    one, other = (Game({ANN: hand, BOB: "Ac Kc 4h 9d Ts"}).view(BOB) for hand in ("Ah Kh", "2h 7s"))
    assert hint(one) == hint(other)


def test_a_hint_is_the_same_in_another_process():
    game = Game({ANN: "", BOB: "Ac Kc 4h 9d Ts", CAT: ""})
    views = [game.view(BOB), game.until(Ask.BET).play("Ann bet 10").view(BOB)]
    script = "import pickle, sys; from engine.computer.coach import hint\n"
    script += "print([hint(view) for view in pickle.load(sys.stdin.buffer)])"
    elsewhere = subprocess.run(
        [sys.executable, "-c", script],
        input=pickle.dumps(views),
        env=os.environ | {"PYTHONHASHSEED": "random"},
        cwd=Path(coach.__file__).parents[2],
        capture_output=True,
        check=True,
    )
    assert elsewhere.stdout.decode().strip() == str([hint(seen) for seen in views])


def test_a_hint_to_fold_gives_the_chance_that_the_price_needs():
    game = Game({ANN: "", BOB: "9c 9h Td Ts 6c"}, quick=True).until(Ask.BET).play("Ann bet 20")
    found = hint(game.view(BOB), 0)
    assert (found.action.move, found.why) == (Move.FOLD, Motive.PRICE_TOO_HIGH)
    assert found.chance < found.against == pytest.approx(20 / 50)


def test_a_hint_is_the_commonest_kind_of_move_and_says_how_often(monkeypatch):
    shares = {Action(Move.BET): 0.4, Action(Move.BET, 5): 0.25, Action(Move.BET, 20): 0.35}
    monkeypatch.setattr(coach, "mix", lambda _: shares)
    found = hint(Game({ANN: "", BOB: ""}).until(Ask.BET).view(ANN))
    assert found.action == Action(Move.BET, 20)
    assert "about 60% of the time" in hint_lines(found)[2]


@pytest.mark.parametrize(
    ("before", "move", "chance", "why"),
    [
        ("", "bet 20", 0.6, Motive.AHEAD_OF_TABLE),
        ("", "bet 1", 0.9, Motive.SMALL_AND_STRONG),
        ("Ann bet 0", "match", 0.9, Motive.TRAP),
        ("Ann bet 0; Bob match; Ann bet 0; Bob match; Ann bet 0", "match", 0.9, Motive.NO_RAISING),
        ("", "bet 20", 0.2, Motive.BLUFF),
        ("", "bet 1", 0.2, Motive.PROBE),
        ("", "bet 0", 0.9, Motive.TRAP),
        ("", "bet 0", 0.6, Motive.TRAP),
        ("", "bet 0", 0.2, Motive.NOT_AHEAD),
        ("Ann bet 0", "match", 0.2, Motive.FREE),
        ("Ann bet 0", "raise 10", 0.6, Motive.AHEAD_OF_DEALER),
        ("Ann bet 0", "raise 1", 0.2, Motive.PRESS_THE_DEALER),
        ("Ann bet 20", "match", 0.41, Motive.PRICE_RIGHT),
        ("Ann bet 20", "match", 0.39, Motive.KEEP_HONEST),
        ("Ann bet 20", "match", 0.398, Motive.PRICE_RIGHT),
        ("Ann bet 20", "fold", 0.402, Motive.PRICE_TOO_HIGH),
        ("Ann bet 20", "fold", 0.41, Motive.MORE_TO_PAY),
        ("Ann bet 20", "fold", 0.39, Motive.PRICE_TOO_HIGH),
    ],
)
def test_a_reason_agrees_with_the_chance_that_the_hint_states(before, move, chance, why):
    game = Game({ANN: "", BOB: ""}).until(Ask.BET)
    seen = game.play(before).view(BOB) if before else game.view(ANN)
    assert reason_for(seen, action(move), chance).why is why


@pytest.mark.parametrize(
    ("bet", "move", "why"), [(0, "match", Motive.FREE), (1, "fold", Motive.WORSE_THAN_IT_LOOKS)]
)
def test_no_reason_speaks_of_later_bets_in_the_last_part(bet, move, why):
    game = Game({ANN: "", BOB: ""}, quick=True).until(Ask.EXTRA).until(Ask.BET).play(f"Ann bet {bet}")
    assert reason_for(game.view(BOB), action(move), 0.6).why is why


def test_declining_is_said_to_keep_you_in_only_if_the_round_lives():
    game = (
        Game({ANN: "", BOB: "", CAT: ""}).until(Ask.BET).play("Ann bet 0; Bob raise 10; Cat match; Ann fold")
    )
    assert reason_for(game.view(BOB), Action(Move.DECLINE), 0.5).why is Motive.NOT_WORTH_DEALING
    assert reason_for(game.play("Bob decline").view(CAT), Action(Move.DECLINE), 0.5).why is Motive.LET_DIE


@pytest.mark.parametrize(
    ("chance", "shown"), [(0.004, "**under 8%**"), (0.997, "**over 92%**"), (0.5, "**50%**")]
)
def test_a_sampled_chance_is_never_shown_as_a_certainty(chance, shown):
    assert shown in hint_lines(coach.Hint(Action(Move.MATCH), chance, 0.08, Motive.FREE))[0]


@pytest.mark.parametrize(("chance", "why"), [(0.03, Motive.DEALING_WEAK), (0.6, Motive.WORTH_DEALING)])
def test_a_bid_on_a_weak_hand_is_not_put_down_to_the_hand(chance, why):
    game = (
        Game({ANN: "", BOB: "", CAT: ""}).until(Ask.BET).play("Ann bet 0; Bob raise 10; Cat match; Ann fold")
    )
    assert reason_for(game.view(BOB), action("bid 1"), chance).why is why


def test_a_swap_is_not_called_the_best_beside_a_higher_chance_for_keeping_all(monkeypatch):
    monkeypatch.setattr(coach, "odds", lambda *_: Odds(0.99, 0.01))
    assert hint(Game({ANN: "", BOB: "Ac Kc Ah 9d Ts"}).view(BOB)).why is Motive.CLOSE_DRAW


def test_a_hint_clears_groups_that_were_badly_laid():
    game = Game({ANN: "", BOB: "Ac Kc Ah Kh"}, by_hand=True).until(Ask.LAY).play("Bob lay Kc Kh")
    assert hint(game.view(BOB), 0).action == Action(Move.CLEAR)


def test_a_hint_reads_as_the_odds_and_one_reason():
    odds, why = hint_lines(Hint(Action(Move.FOLD), 0.123, 0.041, Motive.PRICE_TOO_HIGH, 0.4))
    assert "**12%** (give or take 4 points)" in odds
    assert why.endswith("a chance of 40%.")


@pytest.mark.parametrize("why", Motive)
def test_every_reason_has_words(why):
    assert hint_lines(Hint(Action(Move.FOLD), 0.5, 0.1, why, 0.25))[1].endswith(".")


@pytest.mark.parametrize("character", CHARACTERS.values(), ids=lambda character: character.key)
def test_every_character_has_a_name_a_style_and_a_strength(character):
    assert say(f"computers.name.{character.key}").lower() == character.key
    assert say(f"computers.style.{character.key}")
    assert say(f"computers.strength.{character.strength}")
