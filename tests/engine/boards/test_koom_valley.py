"""Koom Valley Thud's numbered rules."""

import pytest

from engine.boards.battle import Battle
from engine.boards.koom_valley.rules import KOOM_VALLEY
from engine.boards.model import BattleEnding, BattleResult, PieceKind, Way
from tests.engine.boards.octagon_positions import (
    DWARFS,
    TROLLS,
    captures,
    koom,
    legal,
    play,
    standing,
    wander,
)


def test_k1_the_dwarfs_begin_at_the_top_and_the_trolls_at_the_bottom():
    battle = Battle.begin(KOOM_VALLEY)
    dwarfs = "dH9 dA10 dB11 dC12 dD13 dE14 dF15 dG15 dH15 dJ15 dK15 dL14 dM13 dN12 dO11 dP10"
    assert standing(battle) == set(f"{dwarfs} TF2 TH2 TK2 TE3 TF3 TH3 TK3 TL3 RH8".split())
    assert (battle.turn, KOOM_VALLEY.pieces(battle.position)["H8"].kind) == (DWARFS, PieceKind.ROCK)


def test_k2_a_dwarf_slides_any_distance_and_a_troll_up_to_three():
    assert legal(koom("dH1 TP7 RH8"), "dH1-H") == {f"dH1-H{rank}" for rank in range(2, 8)}
    ends = {move.end for move in koom("TF1 dF3 RH12", TROLLS).legal}
    assert ends == {"F2", "G1", "H1", "J1", "G2", "H3", "J4", "E2", "D3", "C4"}


def test_k2_there_is_no_hurl_or_shove():
    assert not captures(koom("dD7 dE7 TF7 RH12"))
    assert not captures(koom("TH7 TG7 dD7 RH12", TROLLS))


def test_k3_the_rock_moves_one_square_with_a_dwarf_next_to_it_before_and_after():
    assert legal(koom("RH8 dH9 TG8"), "R") == {"RH8-G9", "RH8-J9", "RH8-J8"}
    assert not legal(koom("RH8 dH6 TA7"), "R")
    assert not legal(koom("RH8 dH9 TA7", TROLLS), "R")


def test_k3_it_need_not_be_the_same_dwarf():
    assert standing(play(koom("RH8 dH9 dH6 TA7"), "RH8-H7")) == {"RH7", "dH9", "dH6", "TA7"}


def test_k4_a_troll_may_trample_and_may_go_on_turning_as_it_likes():
    battle = koom("TF3 dF4 dG6 RH12", TROLLS)
    assert captures(battle) == {"TF3-F5xF4", "TF3-H7xF4xG6"}
    assert "TF3-G3" in legal(battle)
    after = play(battle, "TF3-H7xF4xG6")
    assert (standing(after), after.last.way) == ({"TH7", "RH12"}, Way.TRAMPLE)


@pytest.mark.parametrize("pieces", ["TF3 dF4 dF5 RH12", "TF3 dF4 RF5", "TF2 dF1 RH12", "TF3 RF4 dA7"])
def test_k4_only_a_dwarf_with_an_empty_square_beyond_it_is_trampled(pieces):
    assert not captures(koom(pieces, TROLLS))


def test_k4_a_move_is_a_walk_or_a_trample_and_never_both():
    assert not captures(koom("TF3 dF5 RH12", TROLLS))


def test_k4_a_troll_may_come_back_to_its_start_and_both_ways_round_are_one_move():
    battle = koom("TF3 dF4 dG5 dG4 RH12", TROLLS)
    assert [move.text for move in battle.legal if move.end == "F3"] == ["TF3-F3xF4xG4xG5"]
    assert standing(play(battle, "TF3-F3xF4xG4xG5")) == {"TF3", "RH12"}


def test_k4_the_worst_thicket_of_tramples_lists_each_once():
    thicket = "dE7 dF7 dG5 dG6 dG7 dG8 dG9 dH5 dH7 dH9 dJ5 dJ6 dJ7 dJ8 dJ9 dK7 TH8 RH15"
    battle = koom(thicket, TROLLS)
    assert len(battle.legal) == len(legal(battle)) > 6_000


def test_k5_a_dwarf_takes_every_troll_that_its_move_catches_and_cannot_decline():
    battle = koom("dH12 TG5 dF5 TJ4 dK3 TH4 RA7")
    assert legal(battle, "dH12-H5") == {"dH12-H5xG5xJ4"}
    assert standing(play(battle, "dH12-H5xG5xJ4")) == {"dH5", "dF5", "dK3", "TH4", "RA7"}


def test_k5_two_trolls_in_a_row_are_not_caught():
    assert not captures(koom("dH12 TG5 TF5 dE5 RA7"))


def test_k5_a_troll_may_safely_move_between_two_dwarfs():
    assert "TG5" in standing(play(koom("TG3 dF5 dH5 dA7 RH12", TROLLS), "TG3-G5 dA7-A8"))


def test_k5_the_rock_is_no_dwarf_and_takes_nothing():
    assert not captures(koom("dH12 TG5 RF5"))
    assert legal(koom("RH6 dJ6 TG5 dF5"), "RH6-H5") == {"RH6-H5"}


def test_k6_the_dwarfs_win_when_the_rock_reaches_rank_one_however_many_trolls_are_there():
    battle = koom("RH2 dG2 TF1 TF2 TH1")
    assert play(battle, "RH2-G1").result == BattleResult(DWARFS, BattleEnding.ROCK_HOME)


def test_k7_the_trolls_win_with_three_next_to_the_rock():
    battle = koom("RH8 TG7 TH7 TJ4 dA7", TROLLS)
    assert play(battle, "TJ4-J6").result is None
    assert play(battle, "TJ4-J7").result == BattleResult(TROLLS, BattleEnding.ROCK_TAKEN)


def test_k7_a_rock_moved_among_three_trolls_is_taken_only_after_a_trolls_move():
    battle = play(koom("RH8 dG8 TG6 TH6 TJ6 TP7"), "RH8-H7")
    assert battle.result is None
    assert play(battle, "TH6-H5").result is None
    assert play(battle, "TP7-P8").result == BattleResult(TROLLS, BattleEnding.ROCK_TAKEN)


@pytest.mark.parametrize(
    ("pieces", "turn", "winner"),
    [
        ("dA7 RH8", TROLLS, DWARFS),
        ("RH8", TROLLS, None),
        ("TA6 TA7 TA8 RH8", DWARFS, TROLLS),
        ("TA6 TA7 RH8", DWARFS, None),
        ("dF1 TE2 TF2 TG2 TG1 RH8", DWARFS, TROLLS),
        ("TF1 dE2 dD3 dF2 dF3 dG2 dH3 dG1 dH1 RH8", TROLLS, DWARFS),
    ],
)
def test_k8_when_a_side_cannot_move_the_other_wins_if_it_has_the_means(pieces, turn, winner):
    assert koom(pieces, turn).result == BattleResult(winner, BattleEnding.NO_MOVE)
    assert not KOOM_VALLEY.moves(koom(pieces, turn).position)


def test_k8_a_troll_that_can_only_trample_can_move():
    assert legal(koom("TF1 dE2 dD3 dF2 dF3 dG2 dH3 dG1 RH8", TROLLS)) == {"TF1-H1xG1"}


def test_k9_agreement_is_a_draw_whatever_the_pieces():
    assert koom("dA7 dA8 TP7 RH8").as_it_stands(BattleEnding.AGREED) == BattleResult(
        None, BattleEnding.AGREED
    )


def test_k9_a_positions_third_appearance_is_a_draw_even_if_the_rock_has_been_further_since_the_first():
    battle = play(koom("RH8 dG8 TP7"), "RH8-H7 TP7-P8 RH7-H8 TP8-P7 RH8-H7 TP7-P8 RH7-H8")
    assert battle.result is None
    assert play(battle, "TP8-P7").result == BattleResult(None, BattleEnding.REPETITION)


def test_k9_fifty_moves_each_with_no_capture_and_no_new_ground_are_a_draw():
    battle = wander(koom("RH8 dG8 TP7"), 99)
    assert battle.result is None
    assert wander(battle, 1).result == BattleResult(None, BattleEnding.MOVE_LIMIT)


def test_k9_only_a_capture_or_a_new_furthest_rank_begins_the_count_again():
    moves = "RH8-H9 TP7-P8 RH9-H8 TP8-P9 RH8-H7 TP9-P10 RH7-G7 TP10-O10 RG7-F8 TO10-N10 RF8-F7 TN10-L10xM10"
    battle = play(koom("RH8 dG8 dM10 TP7"), moves)
    assert [position.quiet for position in battle.positions] == [0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 5, 6, 0]
