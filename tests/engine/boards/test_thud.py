"""Thud's numbered rules."""

import pytest

from engine.boards.battle import Battle
from engine.boards.model import BattleEnding, BattleResult, Way
from engine.boards.octagon.squares import GRID
from engine.boards.thud.rules import MUST_CAPTURE, THUD
from tests.engine.boards.octagon_positions import (
    DWARFS,
    TROLLS,
    captures,
    legal,
    play,
    standing,
    thud,
    wander,
)

START = (
    "dF1 dG1 dJ1 dK1 dE2 dL2 dD3 dM3 dC4 dN4 dB5 dO5 dA6 dP6 dA7 dP7 dA9 dP9 dA10 dP10 dB11 dO11 dC12 dN12 "
    "dD13 dM13 dE14 dL14 dF15 dG15 dJ15 dK15 TG7 TH7 TJ7 TG8 TJ8 TG9 TH9 TJ9 RH8"
)


def test_the_octagon_has_165_squares_and_no_file_i():
    assert len(GRID.places) == 165
    assert [square for square in GRID.places if square[1:] == "1"] == ["F1", "G1", "H1", "J1", "K1"]


def test_t1_trolls_ring_the_stone_and_dwarfs_line_the_rim_and_move_first():
    battle = Battle.begin(THUD)
    assert standing(battle) == set(START.split())
    assert battle.turn is DWARFS


def test_t1_the_stone_never_moves_and_blocks_slides_hurls_and_shoves():
    dwarfs = thud("dH7 dH6 dH5 RH8 TH9")
    assert not legal(dwarfs, "R") | legal(dwarfs, "dH7-H") | captures(dwarfs)
    assert not legal(thud("TH7 TH6 TH5 RH8 dH10", TROLLS), "TH7-H")


def test_t2_a_dwarf_slides_straight_until_something_is_in_the_way():
    ends = {move.end for move in thud("dF1 dF4 TJ1 TJ4").legal if move.start == "F1"}
    assert ends == {"F2", "F3", "G1", "H1", "G2", "H3", "E2", "D3", "C4", "B5", "A6"}


def test_t2_no_move_wraps_round_the_edge_of_the_board():
    assert {move.end for move in thud("TH15 dJ1 dG1", TROLLS).legal} == {"G15", "J15", "G14", "H14", "J14"}
    assert not captures(thud("dH15 dH14 TJ1"))


@pytest.mark.parametrize(
    ("pieces", "hurls"),
    [
        ("dE7 TF7", {"dE7-F7xF7"}),
        ("dE7 TG7", set()),
        ("dD7 dE7 TG7", {"dE7-G7xG7"}),
        ("dD4 dE5 TH8", set()),
        ("dC7 dD7 dE7 TH7", {"dE7-H7xH7"}),
        ("dB7 dD7 dE7 TH7", set()),
        ("dD6 dE7 TG9", {"dE7-G9xG9"}),
        ("dE6 dE7 TG7", set()),
        ("dC7 dD7 dE7 TF7 TG7", {"dE7-F7xF7"}),
    ],
)
def test_t2_a_line_hurls_its_front_dwarf_as_far_as_it_is_long(pieces, hurls):
    assert captures(thud(pieces)) == hurls


def test_t2_a_hurled_dwarf_takes_the_trolls_place():
    battle = play(thud("dD7 dE7 TG7 TG8"), "dE7-G7xG7")
    assert (standing(battle), battle.last.way) == ({"dD7", "dG7", "TG8"}, Way.HURL)


def test_t3_a_troll_steps_to_any_empty_square_next_to_it():
    assert {move.end for move in thud("TG7 dG6 RH8", TROLLS).legal} == {"F6", "F7", "F8", "G8", "H6", "H7"}


def test_t3_a_troll_takes_any_all_or_none_of_the_dwarfs_next_to_it():
    battle = thud("TG7 dE6 dE8 dD7", TROLLS)
    assert legal(battle, "TG7-F7") == {"TG7-F7", "TG7-F7xE6", "TG7-F7xE8", "TG7-F7xE6xE8"}
    assert standing(play(battle, "TG7-F7xE8")) == {"TF7", "dE6", "dD7"}


def test_t3_victims_are_written_by_file_and_then_rank_as_a_number():
    assert "TG10-F10xE9xE10xF9" in legal(thud("TG10 dE10 dE9 dF9", TROLLS))


def test_t4_a_line_shoves_its_front_troll_as_far_as_it_is_long_and_only_to_capture():
    battle = thud("TJ7 TH7 TG7 dD6 dB7", TROLLS)
    along = {move.text: move.way for move in battle.legal if move.start == "G7" and move.end[1] == "7"}
    assert along == {"TG7-F7": Way.PLAIN, "TG7-E7xD6": Way.SHOVE, "TG7-D7xD6": Way.SHOVE}


def test_t4_a_shove_passes_over_nothing_and_needs_an_unbroken_line():
    assert not legal(thud("TH7 TG7 dF7 dD7", TROLLS), "TG7-E7")
    assert not legal(thud("TJ7 TG7 dD7", TROLLS), "TG7-E7")


def test_t4_the_player_chooses_a_shoves_victims():
    assert captures(thud("TH7 TG7 dD6 dD7", TROLLS)) == {"TG7-E7xD6", "TG7-E7xD7", "TG7-E7xD6xD7"}


def test_t5_under_must_capture_a_troll_takes_every_dwarf_next_to_it():
    battle = thud("TH7 TG7 dE6 dE8", TROLLS, MUST_CAPTURE)
    assert legal(battle, "TG7-F7") | legal(battle, "TG7-E7") == {"TG7-F7xE6xE8", "TG7-E7xE6xE8"}
    assert "TG7-G6" in legal(battle)


@pytest.mark.parametrize(
    ("pieces", "turn", "winner"),
    [("TG7", DWARFS, TROLLS), ("dG7", TROLLS, DWARFS), ("TF1 dE2 dF2 dG2 dG1", TROLLS, None)],
)
def test_t6_a_battle_ends_when_the_side_to_move_cannot(pieces, turn, winner):
    assert thud(pieces, turn).result == BattleResult(winner, BattleEnding.NO_MOVE)
    assert not THUD.moves(thud(pieces, turn).position)
    assert thud(pieces, turn.other).result is None


def test_t6_a_dwarf_that_is_hemmed_in_by_trolls_can_still_be_hurled():
    battle = thud("dF1 TE2 TF2 TG2 TG1")
    assert len(battle.legal) == len(captures(battle)) == 4


def test_t6_a_battle_ends_on_a_positions_third_appearance():
    battle = play(thud("dA7 TP7"), "dA7-A8 TP7-P8 dA8-A7 TP8-P7 dA7-A8 TP7-P8 dA8-A7")
    assert battle.result is None
    assert play(battle, "TP8-P7").result == BattleResult(TROLLS, BattleEnding.REPETITION)


def test_t6_a_battle_ends_after_fifty_moves_each_since_the_last_capture():
    battle = wander(play(wander(thud("dA7 dP7 TO7 TK12"), 2), "dP7-O7xO7"), 99)
    assert battle.result is None
    assert wander(battle, 1).result == BattleResult(TROLLS, BattleEnding.MOVE_LIMIT)


@pytest.mark.parametrize(
    ("pieces", "points", "winner"),
    [
        (START, (32, 32), None),
        ("dA6 dA7 dA8 TP7", (3, 4), TROLLS),
        ("dA6 dA7 dA8 dA9 dA10 TP7", (5, 4), DWARFS),
    ],
)
def test_t7_a_dwarf_scores_one_and_a_troll_four(pieces, points, winner):
    battle = thud(pieces)
    assert THUD.points(battle.position) == points
    assert battle.as_it_stands(BattleEnding.AGREED).winner is winner
