"""Stealth Chess, rule by rule."""

import pickle

import pytest

from engine.boards.chess.game import STEALTH_CHESS
from engine.boards.model import BattleEnding, BattleResult, BoardMove, Piece, PieceKind, Side, Way
from tests.engine.boards.chess.positions import battle, ends, pieces, played, squares, texts, victims

WHITE, BLACK = Side
REGICIDE = ("regicide",)
OPEN = {file + rank for file in "abcdefgh" for rank in "12345678"}


def threatened(game):
    return STEALTH_CHESS.threatened(game.position)


def test_s1_each_side_has_two_assassins_in_the_corners_beside_the_rooks():
    start = pieces(battle())
    assert len(start) == 36
    for side, rank in ((WHITE, 1), (BLACK, 8)):
        row = [start[f"{file}{rank}"] for file in "yabcdefghz"]
        assert " ".join(piece.kind for piece in row) == (
            "assassin rook knight bishop queen king bishop knight rook assassin"
        )
        assert {piece.side for piece in row} == {side}


@pytest.mark.parametrize("piece", ["Ka4", "Qa4", "Rh4", "Bh4", "Nb4", "Nh4", "a4", "h4"])
def test_s1_only_assassins_enter_a_slurk(piece):
    game = battle(piece, "Ke8 Ay5 Az5")
    assert set() < ends(game, piece[-2:]) <= OPEN


def test_s2_an_assassin_on_the_open_board_steps_one_square_any_way():
    assert ends(battle("Kh1 Ad4", "Kh8"), "d4") == squares("c3 c4 c5 d3 d5 e3 e4 e5")


def test_s2_it_captures_one_or_two_squares_away_in_a_line_without_jumping():
    game = battle("Kh1 Ad4", "Kh8 d5 d6 f6 b4 e6 d1 Nc3 Rb2")
    assert victims(game, "d4") == squares("d5 f6 b4 c3")


def test_s3_it_enters_a_slurk_by_a_step_and_that_square_is_its_entry():
    game = battle("Ke1 Aa4", "Ke8")
    assert {move.text for move in game.legal if move.way is Way.ENTER} == squares("a4y3 a4y4 a4y5")
    assert pieces(played(game, "a4y5"))["y5"] == Piece(PieceKind.ASSASSIN, WHITE, "y5", 0)
    assert ends(battle("Ke1 Ab4", "Ke8"), "b4") <= OPEN


def test_s3_at_the_start_the_entry_is_its_corner():
    assert {
        (square, piece.entry, piece.wound) for square, piece in pieces(battle()).items() if piece.entry
    } == {(corner, corner, 0) for corner in ("y1", "z1", "y8", "z8")}


def test_s4_each_move_up_or_down_a_slurk_adds_one_to_the_count():
    game = battle(moves="y1y2 z8z7 y2y3 z7z8 y3y2")
    assert game.last == BoardMove("y3y2", PieceKind.ASSASSIN, "y3", "y2", way=Way.WIND)
    assert pieces(game)["y2"] == Piece(PieceKind.ASSASSIN, WHITE, "y1", 3)
    assert pieces(game)["z8"] == Piece(PieceKind.ASSASSIN, BLACK, "z8", 2)


def test_s4_assassins_cannot_pass_each_other_or_share_a_square():
    game = battle("Ke1 Ay4/y4/9 Ay3 Aa4", "Ke8 Ay5")
    assert ends(game, "y4") <= OPEN
    assert ends(game, "a4") <= OPEN


def test_s4_the_count_stops_at_15_though_the_moves_stay_legal():
    game = battle("Ke1 Ay1/y1/14", "Ke8", "y1y2 e8e7 y2y3")
    assert pieces(game)["y3"].wound == 15


def test_s5_distance_is_files_plus_ranks_from_the_entry_not_from_where_it_stands():
    assert ends(battle("Ke1 Ay8/y4/2", "Ke8"), "y8") == squares("y7 a3 a4 a5 b4")
    assert ends(battle("Ke1 Az8/z1/2", "Ke8"), "z8") == squares("z7 h1 h2 g1")


def test_s5_a_corner_is_15_from_the_far_corner_of_the_board():
    assert OPEN - ends(battle("Ke1 Ay1/y1/14", "Ke8"), "y1") == squares("e1 e8 h8")
    assert OPEN - ends(battle("Ke1 Ay1/y1/15", "Ke8"), "y1") == squares("e1 e8")


def test_s6_it_surfaces_whatever_stands_between_and_loses_its_count():
    game = battle("Ke1 Ay2/y1/5 Ra1 Nb1 a2 b2", "Ke8", "y2c3")
    assert game.last == BoardMove("y2c3", PieceKind.ASSASSIN, "y2", "c3", way=Way.SURFACE)
    assert pieces(game)["c3"] == Piece(PieceKind.ASSASSIN, WHITE)
    assert pieces(played(game, "e8e7 c3b3 e7e8 b3a3 e8e7 a3y3"))["y3"] == Piece(
        PieceKind.ASSASSIN, WHITE, "y3", 0
    )


def test_s6_with_no_count_it_cannot_surface():
    assert ends(battle("Ke1 Ay4", "Ke8"), "y4") == squares("y3 y5")


def test_s7_it_may_go_one_square_more_in_any_direction_to_capture():
    game = battle("Ke1 Ay4/y4/2", "Ke8 c5 c3 d4 b6 c6 b7")
    assert victims(game, "y4") == squares("c5 c3 b6")
    assert game.read("y4c5") == BoardMove("y4c5", PieceKind.ASSASSIN, "y4", "c5", ("c5",), Way.SURFACE)


def test_s7_it_needs_an_empty_square_in_range_next_to_the_victim():
    assert "c4" in victims(battle("Ke1 Ay4/y4/2", "Ke8 c4"), "y4")
    assert "c4" not in victims(battle("Ke1 Ay4/y4/2", "Ke8 c4 b4"), "y4")
    assert "d4" not in victims(battle("Ke1 Ay4/y4/15", "Ke8 d4 c3 c4 c5 d3 d5 e3 e4 e5"), "y4")


def test_s7_it_takes_a_piece_next_to_its_entry_at_any_count():
    assert victims(battle("Ke1 Ay7/y4/0", "Ke8 a2 a3 a4 a5 a6 a7"), "y7") == squares("a3 a4 a5")


def test_s8_it_may_take_its_own_pieces_but_not_its_own_king():
    assert victims(battle(), "y1") == squares("a1 a2")
    assert victims(battle("Kd3 Ad4 d5 Qf4", "Kh8"), "d4") == squares("d5 f4")
    assert victims(battle("Ka1 a2 Ay1/y1/9", "Kh8"), "y1") == squares("a2")


def test_s8_it_never_takes_an_assassin():
    assert not victims(battle("Kh1 Ad4 Ad5", "Kh8 Ae4 Ab2"), "d4")
    assert not victims(battle("Kh1 Ay4/y4/15 Aa4", "Kh8 Ae4"), "y4")


def test_s8_other_pieces_take_an_assassin_on_the_open_board_and_none_in_a_slurk():
    assert victims(battle("Kh1 Qa4", "Kh8 Ay4 Ad4 Ay5"), "a4") == squares("d4")


@pytest.mark.parametrize(
    ("white", "check"),
    [("Ae7", "e8"), ("Ae6", "e8"), ("Ac6", "e8"), ("Ae5", None), ("Ad6", None), ("Ae6 e7", None)],
)
def test_s9_an_assassin_on_the_open_board_gives_check(white, check):
    assert threatened(battle(f"Ke1 {white}", "Ke8", turn=BLACK)) == check


def test_s9_an_assassin_pins_and_may_surface_with_check():
    assert not ends(battle("Ke1 Ne2", "Ke8 Ae3"), "e2")
    assert threatened(battle("Ke1 Ay1/y1/10", "Ke8", "y1e6")) == "e8"


def test_s9_one_in_a_slurk_does_not_attack_the_king():
    game = battle("Ke1 Ay8/y8/15", "Ka8", turn=BLACK)
    assert threatened(game) is None
    assert ends(game, "a8") == squares("a7 b7 b8")
    assert "a8" not in ends(played(game, "a8a7 e1e2 a7a8"), "y8")


@pytest.mark.parametrize(
    ("assassin", "black", "check"),
    [
        ("Ay1/y1/9", "Ke8", None),
        ("Ay1/y1/10", "Ke8", "e8"),
        ("Ay1/y1/10", "Ke8 d7", None),
        ("Ay1/y1/15", "Kh8 g7 h7 Rg8", None),
        ("Ay1/y7/0", "Ka8 a7 b7 Rb8", "a8"),
    ],
)
def test_s9_under_regicide_it_gives_check_wherever_it_could_capture(assassin, black, check):
    assert threatened(battle(f"Ke1 {assassin}", black, turn=BLACK, house=REGICIDE)) == check


def test_s9_under_regicide_a_king_may_not_leave_an_empty_square_in_range_beside_it():
    game = battle("Ke1 Ay1/y1/10", "Ke8 d7 h7", turn=BLACK, house=REGICIDE)
    assert not ends(game, "d7")
    assert ends(game, "h7")


def test_s9_under_regicide_a_move_along_a_slurk_can_mate():
    white, black = "Ke1 Ay1/y1/12", "Kh8 h7 g7"
    assert battle(white, black, "y1y2", house=REGICIDE).result is None
    assert battle(white, black, "y1y2 h7h6 y2y1", house=REGICIDE).result == BattleResult(
        WHITE, BattleEnding.CHECKMATE
    )
    assert battle(white, black, "y1y2 h7h6 y2y1").result is None


def test_s10_mate_and_stalemate_are_as_in_chess():
    assert battle("Kg6 Ra1", "Kg8", "Ra8").result == BattleResult(WHITE, BattleEnding.CHECKMATE)
    assert battle("Kg6 Qf1", "Kh8", "Qf7").result == BattleResult(None, BattleEnding.STALEMATE)


def test_s10_an_assassin_can_answer_what_would_be_mate_or_stalemate():
    assert texts(battle("Kg6 Ra1", "Kg8 Ay5/y7/0", "Ra8")) == {"y5a8"}
    assert texts(battle("Kg6 Qf1", "Kh8 Ay1", "Qf7")) == {"y1y2"}


@pytest.mark.parametrize(("text", "rook"), [("e1g1", "f1"), ("e1c1", "d1")])
def test_s10_castling_moves_the_rook_too(text, rook):
    game = battle("Ke1 Ra1 Rh1", "Ke8", text)
    assert game.last == BoardMove(text, PieceKind.KING, "e1", text[2:], way=Way.CASTLE)
    assert pieces(game)[rook].kind is PieceKind.ROOK
    assert len(pieces(game)) == 4


@pytest.mark.parametrize(
    ("black", "moves", "left"),
    [
        ("", "Kf1 Kd8 Ke1 Ke8", ""),
        ("", "Rh2 Kd8 Rh1 Ke8", "e1c1"),
        ("", "Axh1 Kd8 Az1 Ke8", "e1c1"),
        ("Ay4/y1/0", "a3 Axa1", "e1g1"),
        ("Ae3", "", ""),
        ("Ah3", "", "e1c1"),
        ("Ab3", "", "e1g1"),
        ("Rb8", "", "e1c1 e1g1"),
    ],
)
def test_s10_castling_needs_unmoved_pieces_and_a_safe_way(black, moves, left):
    game = battle("Ke1 Ra1 Rh1 Az1 a2", f"Ke8 {black}", moves)
    assert {move.text for move in game.legal if move.way is Way.CASTLE} == squares(left)


def test_s10_en_passant_takes_the_pawn_where_it_stands_and_only_at_once():
    game = battle(moves="e4 a6 e5 d5")
    assert game.read("e5d6") == BoardMove("e5d6", PieceKind.PAWN, "e5", "d6", ("d5",), Way.EN_PASSANT)
    assert "d5" not in pieces(played(game, "e5d6"))
    assert "e5d6" not in texts(played(game, "y1y2 y8y7"))


def test_s10_an_assassin_takes_nothing_en_passant():
    game = battle("Ke1 e5 Ac5", "Ke8 d7", "d5 Ad6", turn=BLACK)
    assert game.last.victims == ()
    assert "d5" in pieces(game)


def test_s10_a_pawn_becomes_anything_but_an_assassin_or_a_king():
    game = battle("Ke1 b7", "Kh7")
    assert {move.text: move.promotion for move in game.legal if move.start == "b7"} == {
        "b7b8q": PieceKind.QUEEN,
        "b7b8r": PieceKind.ROOK,
        "b7b8b": PieceKind.BISHOP,
        "b7b8n": PieceKind.KNIGHT,
    }
    assert pieces(played(game, "b7b8r"))["b8"] == Piece(PieceKind.ROOK, WHITE)


def test_s10_a_third_appearance_is_a_draw():
    game = battle(moves="Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")
    assert game.result is None
    assert played(game, "Ng8").result == BattleResult(None, BattleEnding.REPETITION)


def test_s10_counts_and_entries_are_part_of_a_position():
    shuffle = "y1y2 Kd8 y2y1 Ke8 " * 2
    assert battle("Ke1 Ay1/y1/0", "Ke8", shuffle).result is None
    assert battle("Ke1 Ay1/y1/15", "Ke8", shuffle).result == BattleResult(None, BattleEnding.REPETITION)
    assert battle("Ke1 Ay1/y1/3", "Ke8").position != battle("Ke1 Ay1/y2/3", "Ke8").position


def test_s10_the_right_to_castle_is_part_of_a_position():
    game = battle("Ke1 Rh1", "Ke8", "Rh2 Kd8 Rh1 Ke8")
    assert game.position != game.positions[0]


@pytest.mark.parametrize(("black", "same"), [("Ka8", True), ("Ka8 d4", False), ("Kd8 d4", True)])
def test_s10_en_passant_is_part_of_a_position_only_if_it_can_be_played(black, same):
    game = battle("Kh1 Rd1 e2", f"{black} Ng8", "e4 Nf6 Kh2 Ng8 Kh1")
    assert (game.position == game.positions[1]) is same


def test_s10_fifty_moves_each_with_no_capture_or_pawns_move_is_a_draw():
    game = battle("Ka1 Rb2", "Kh8 Rg7")
    while len(game.moves) < 100:
        assert game.result is None
        nexts = (game.play(move) for move in game.legal if not move.victims)
        game = next(one for one in nexts if one.position not in game.positions and not threatened(one))
    assert game.result == BattleResult(None, BattleEnding.MOVE_LIMIT)


@pytest.mark.parametrize(("last", "quiet"), [("e4", 0), ("Axa1", 0), ("Nc3", 3), ("y1y2", 3)])
def test_s10_only_a_capture_or_a_pawns_move_begins_the_fifty_again(last, quiet):
    assert battle(moves=f"Nf3 Nf6 {last}").position.quiet == quiet


@pytest.mark.parametrize(
    ("white", "black", "drawn"),
    [
        ("", "", True),
        ("Nb1", "", True),
        ("", "Bc8", True),
        ("Bc1", "Bf8", True),
        ("Bc1", "Bc8", False),
        ("Nb1", "Bc8", False),
        ("Nb1 Ng1", "", False),
        ("a2", "", False),
        ("Ay1", "", False),
        ("", "Ad5", False),
    ],
)
def test_s10_too_little_material_is_a_draw_but_never_while_an_assassin_remains(white, black, drawn):
    result = battle(f"Ke1 {white}", f"Ke8 {black}").result
    assert result == (BattleResult(None, BattleEnding.TOO_LITTLE) if drawn else None)


def test_a_position_is_set_up_again_from_its_pieces():
    game = battle(moves="e4 y8y7 z1z2 d6", house=REGICIDE)
    assert STEALTH_CHESS.set_up(pieces(game), game.turn, game.house) == game.position
    assert STEALTH_CHESS.set_up(pieces(game), game.turn, frozenset()) != game.position


@pytest.mark.parametrize("piece", ["Ry1", "Ay1/z1/0", "Ay1/y1/16"])
def test_what_cannot_be_in_a_slurk_is_not_set_up_there(piece):
    with pytest.raises(ValueError, match="y1"):
        battle(piece, "Ke8")


def test_a_battle_survives_pickling():
    game = battle(moves="e4 y8y7")
    assert pickle.loads(pickle.dumps(game)) == game
