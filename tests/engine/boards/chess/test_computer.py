"""The Stealth Chess computer. How strong it is, is for `benchmarks/boards.py`."""

from random import Random

import pytest

from engine.boards.chess.game import STEALTH_CHESS
from engine.boards.chess.tactics import ChessTactics
from engine.boards.computer.player import best_move
from engine.boards.computer.search import search
from engine.boards.computer.tactics import EVERY, RESTARTS, ROOT, Budget
from engine.boards.model import BattleEnding, BattleResult, Side
from engine.computer.characters import Strength
from tests.engine.boards.chess.positions import battle, texts

TACTICS = ChessTactics()


def choice(game, work=600):
    return TACTICS.text(None, search(TACTICS, game, Budget(work), seed=0).move)


def value(game):
    return TACTICS.evaluate(TACTICS.state(game.position))


def assert_agrees_with_the_rules(game):
    state = TACTICS.state(game.position)
    seen = [
        (TACTICS.text(state, move), after, bool(move & RESTARTS))
        for move in (*TACTICS.captures(state, EVERY), *TACTICS.quiet_moves(state, ROOT))
        if (after := TACTICS.after(state, move))
    ]
    afters = {move.text: STEALTH_CHESS.after(game.position, move) for move in game.legal}
    assert sorted(seen) == [(text, TACTICS.state(after), not after.quiet) for text, after in afters.items()]


@pytest.mark.parametrize("house", [(), ("regicide",)])
def test_it_sees_the_moves_and_positions_that_the_rules_give(house):
    random, game = Random(1), battle(house=house)
    while not game.result and len(game.moves) < 120:
        if len(game.moves) % 5 == 0:
            assert_agrees_with_the_rules(game)
        game = game.play(random.choice(game.legal))


@pytest.mark.parametrize(
    "game",
    [
        battle("Ke1 Ra1 Rh1 b7 Ay1/y1/15", "Kh7 Rc8"),
        battle("Ke1 e5 Ac5", "Ke8 d7", "d5", turn=Side.SECOND),
        battle("Ke1 Nd2 Ne2 f2", "Ke8 Ac3 Re7 Bh4"),
        battle("Ke1 Nd2", "Ke8 Ay8/y8/10", house=["regicide"]),
    ],
    ids=["castling and promotion", "en passant", "pins", "a pin from the Slurk"],
)
def test_it_sees_the_rare_moves_too(game):
    assert_agrees_with_the_rules(game)


def test_an_assassin_that_can_only_surface_is_not_thought_stalemated():
    game = battle("Kh1 Ay1/y1/1", "Kh3 Rg8 Ay2")
    state = TACTICS.state(game.position)
    listed = [move for move in TACTICS.quiet_moves(state, 1) if TACTICS.after(state, move)]
    assert {TACTICS.text(state, move) for move in listed} == texts(game) == {"y1a1"}


def test_the_evaluation_is_the_same_for_either_colour():
    white = battle("Kg1 Qd2 Ra1 Bc4 Nf3 Ay3/y1/6 Ad4 a2 f2 g2 g3", "Ke8 Rh8 Bb7 Az7/z8/1 c5 h7")
    black = battle(
        "Ke1 Rh1 Bb2 Az2/z1/1 c4 h2", "Kg8 Qd7 Ra8 Bc5 Nf6 Ay6/y8/6 Ad5 a7 f7 g7 g6", turn=Side.SECOND
    )
    assert abs(value(white) - value(black)) <= 1


def test_a_count_is_worth_more_the_higher_it_is_and_the_richer_the_prey():
    def gain(count, prey):
        return value(battle(f"Ke1 a2 Ay1/y1/{count}", prey)) - value(battle("Ke1 a2 Ay1", prey))

    assert 0 < gain(3, "Ke8 a7 Qd8") < gain(9, "Ke8 a7 Qd8")
    assert gain(9, "Ke8 a7 Nb8") < gain(9, "Ke8 a7 Ra8") < gain(9, "Ke8 a7 Qd8")
    assert gain(9, "Ke8") == 0


@pytest.mark.parametrize("strength", Strength)
def test_every_strength_mates_in_one_by_surfacing(strength):
    game = battle("Kg6 Ay1/y1/15 Bb3", "Kh8 Nb1")
    assert game.play(best_move(game, strength, seed=3)).result == BattleResult(
        Side.FIRST, BattleEnding.CHECKMATE
    )


@pytest.mark.parametrize(
    ("prey", "text"), [("Qd6 f7 g7 h7", "y1d6"), ("Nd4 f7 g7 h7", "y1d4"), ("d3", "y1d3")]
)
def test_it_spends_a_count_on_the_best_piece_when_that_is_unguarded(prey, text):
    assert choice(battle("Kg1 Ay1/y1/10 g2 h2", f"Kg8 {prey}")) == text


def test_it_keeps_its_queen_from_a_wound_assassin():
    game = battle("Kg1 Qb3 f2 g2 h2", "Kg8 Ay8/y8/7 Rf8 f7 g7 h7")
    game = game.recall([choice(game)])
    queen = next(square for square, one in STEALTH_CHESS.pieces(game.position).items() if one.kind == "queen")
    assert not [move for move in game.legal if queen in move.victims]


@pytest.mark.parametrize("white", ["Ka1 Qb1", "Ka1 Rb1"])
def test_it_finishes_a_won_ending(white):
    game = battle(white, "Ke5")
    while not game.result:
        game = game.recall([choice(game, work=100 if game.turn else 800)])
    assert game.result == BattleResult(Side.FIRST, BattleEnding.CHECKMATE)


def test_a_seed_repeats_a_move_and_other_seeds_vary_it():
    moves = [best_move(battle(), Strength.EASY, seed) for seed in range(6)]
    assert moves == [best_move(battle(), Strength.EASY, seed) for seed in range(6)]
    assert len(set(moves)) > 1
