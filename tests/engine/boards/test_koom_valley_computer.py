"""The Koom Valley computer agrees with the rules, and sees what matters in the game."""

from random import Random

import pytest

from engine.boards.battle import Battle
from engine.boards.computer.player import best_move
from engine.boards.computer.tactics import EVERY, RESTARTS, ROOT
from engine.boards.koom_valley.rules import KOOM_VALLEY
from engine.boards.koom_valley.tactics import KoomValleyTactics
from engine.boards.model import BattleEnding
from engine.computer.characters import Strength
from tests.engine.boards.octagon_positions import TROLLS, koom
from tests.engine.boards.test_octagon_reading import random_play

TACTICS = KoomValleyTactics()


def value(battle):
    return TACTICS.evaluate(TACTICS.state(battle.position))


def replies(battle):
    return [battle.play(move).result for move in battle.legal]


@pytest.mark.parametrize(
    "start",
    [Battle.begin(KOOM_VALLEY), koom("RH5 dH6 dG4 dJ5 dE7 dK8 TF3 TH3 TK3 TF6 TK6 TE5")],
    ids=range(2),
)
def test_its_moves_are_the_legal_ones_and_lead_where_the_rules_do(start):
    for battle in random_play(start, Random(1), 24):
        state, legal = TACTICS.state(battle.position), {move.text: move for move in battle.legal}
        urgent = list(TACTICS.captures(state, EVERY))
        moves = urgent + TACTICS.quiet_moves(state, ROOT)
        if not (urgent and TACTICS.ended(TACTICS.after(state, urgent[0]))):
            assert sorted(TACTICS.text(state, move) for move in moves) == sorted(legal)
        likely = TACTICS.quiet_moves(state, 1)
        assert len(set(likely)) == len(likely)
        for move in urgent + likely:
            after = KOOM_VALLEY.after(battle.position, legal[TACTICS.text(state, move)])
            assert (TACTICS.after(state, move), bool(move & RESTARTS)) == (
                TACTICS.state(after),
                not after.quiet,
            )


@pytest.mark.parametrize("strength", Strength)
@pytest.mark.parametrize(
    ("battle", "why"),
    [
        (koom("RH2 dG2 dA7 TB7 TF1 TH1"), BattleEnding.ROCK_HOME),
        (koom("RH8 TG7 TH7 TJ4 dA7 dK4", TROLLS), BattleEnding.ROCK_TAKEN),
        (koom("RH8 TG7 TH7 TN7 dM7 dK7 dA7", TROLLS), BattleEnding.ROCK_TAKEN),
    ],
    ids=["home", "by a walk", "by a trample"],
)
def test_it_wins_at_once_if_it_can(battle, why, strength):
    assert battle.play(best_move(battle, strength, 1)).result.why is why


@pytest.mark.parametrize(
    "battle",
    [koom("RH8 dH9 dP7 dA10 TG7 TH7 TJ4"), koom("RE2 dF2 dF3 dD3 TJ1 TP7 TP8", TROLLS)],
    ids=["the Rock", "rank 1"],
)
def test_it_meets_a_threat_to_win(battle):
    assert not any(replies(battle.play(best_move(battle, Strength.STEADY, 1))))


def test_it_takes_the_longest_trample():
    battle = koom("TF3 TP7 TP8 dF4 dG6 dJ7 dH15 RG15", TROLLS)
    assert best_move(battle, Strength.STEADY, 1).text == "TF3-K7xF4xG6xJ7"


def test_it_values_the_rocks_progress_and_escort_and_fears_a_siege():
    far = "TA6 TA7 TA8"
    plain = value(koom(f"RM8 dM9 dH15 {far}"))
    assert value(koom(f"RM6 dM7 dH15 {far}")) > plain
    assert value(koom(f"RM8 dM9 dN9 {far}")) > plain
    assert value(koom("RM8 dM9 dH15 TL7 TN4 TK5")) < plain
