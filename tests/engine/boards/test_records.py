"""`.thud` files and lists of moves."""

import pytest

from engine.boards.battle import Battle
from engine.boards.chess.pgn import read_pgn
from engine.boards.games import BOARD_GAMES
from engine.boards.koom_valley.rules import KOOM_VALLEY
from engine.boards.model import BadMove
from engine.boards.move_list import LONGEST_RECORD, BadRecord, play_line
from engine.boards.octagon.thud_file import read_thud_file, write_thud_file
from engine.boards.thud.rules import MUST_CAPTURE, THUD
from tests.engine.boards.octagon_positions import TROLLS, koom, play, standing, thud
from tests.engine.boards.test_thud import START
from tests.engine.boards.test_vectors import vectors

SET_UP = START.replace(" ", ",")
MOVES = ["dA7-E7", "TG7-F7", "dA9-E9", "TF7-E8xE7xE9"]
FILE = "".join(f"{line}\n" for line in (SET_UP, *MOVES))
BATTLE = Battle.begin(THUD).recall(MOVES)


def texts(battle):
    return [move.text for move in battle.moves]


def test_a_thud_file_is_the_pieces_by_rank_and_then_a_move_a_line():
    assert write_thud_file(BATTLE) == FILE


@pytest.mark.parametrize("key", ["thud", "koom-valley"])
def test_a_game_that_is_written_is_read_back(key):
    game, vector = BOARD_GAMES[key], vectors(key)[0]
    start = Battle.begin(game, vector["rules"])
    battle = start.recall(vector["moves"][:60])
    assert read_thud_file(game, write_thud_file(battle), battle.house) == battle


@pytest.mark.parametrize(
    "text",
    [
        FILE.lower(),
        FILE.rstrip(),
        FILE.replace("\n", "\r"),
        FILE.replace("\n", " \t\r\n\r\n"),
        FILE.replace(",", ", ").replace("-", "–").replace("x", "×"),
        FILE.replace(",", ";").replace("\n", ";;;\n"),
        "\ufeff# Tuesday's game\n\n" + FILE + "\x1a",
        "".join(f'"{line}"\n' for line in FILE.split()),
        "\n".join(MOVES),
    ],
    ids=range(9),
)
def test_a_thud_file_is_read_as_people_save_it(text):
    assert read_thud_file(THUD, text) == BATTLE


@pytest.mark.parametrize(
    "text",
    [
        " ".join(MOVES),
        ",".join(MOVES),
        "1. dA7-E7 TG7-F7 2. dA9-E9 TF7-E8xE7xE9",
        "1.dA7-E7 1...TG7-F7\n2)\tdA9-E9\n4 TF7-E8xE7xE9 0-1",
        "dA7 E7\nG7 F7 none\ndwarf A9 to E9\nF7 E8 E7 E9",
        "a7 e7 TG7 - F7 a9 e9 f7 e8 x e7 x e9",
    ],
)
def test_a_list_may_have_lines_spaces_commas_and_numbers(text):
    assert read_thud_file(THUD, text) == BATTLE


@pytest.mark.parametrize(
    "text", ["1. e4 e5 2. Nf3 Nc6 1/2-1/2", "e2e4,e7e5,g1f3,b8c6", "e2 e4\ne7 e5\ng1 f3\nb8 c6"]
)
def test_a_list_of_chess_moves_may_be_in_either_notation(text):
    battle = read_pgn(text)
    assert texts(battle) == ["e2e4", "e7e5", "g1f3", "b8c6"]


def test_a_route_may_have_a_line_to_itself():
    battle = koom("TF3 dF4 dG5 dA7 RH12", TROLLS)
    assert texts(play_line(play_line(battle, 1, "F3 F5 H5"), 2, "A7 A8")) == ["TF3-H5xF4xG5", "dA7-A8"]


def test_any_set_up_may_be_given_and_the_first_move_says_whose_turn_it_is():
    assert standing(read_thud_file(THUD, "dA7,TP7")) == {"dA7", "TP7"}
    battle = play(thud("dA7 TP7 RC7", TROLLS), "TP7-P8 dA7-B7")
    assert read_thud_file(THUD, write_thud_file(battle)) == battle


@pytest.mark.parametrize(
    ("game", "text", "reason", "line", "number"),
    [
        (THUD, "\ndA7,TP7,xH8", "not_a_piece", 2, 0),
        (THUD, "dA7,TI7", "no_file_i", 1, 0),
        (THUD, "dA1,TP7", "off_the_octagon", 1, 0),
        (THUD, "dA7,TA7", "square_set_up_twice", 1, 0),
        (THUD, "dA7,RH8,RH9", "second_stone", 1, 0),
        (THUD, f"{SET_UP},TH1", "too_many_pieces", 1, 0),
        (KOOM_VALLEY, SET_UP, "too_many_pieces", 1, 0),
        (KOOM_VALLEY, "dA7,TP7", "no_rock", 1, 0),
        (THUD, f"{SET_UP}\nTG7-F7", "other_sides_piece", 2, 1),
        (THUD, f"{FILE}\n\nhello", "not_thud_notation", 8, 5),
        (THUD, "A7 E7 G7 F6\nA9 B11", "not_a_straight_line", 2, 3),
        (THUD, "dE7,TF7\ndE7-F7xF7\ndF7-F8", "battle_over", 3, 2),
    ],
    ids=range(12),
)
def test_a_bad_file_is_told_why_and_on_which_line(game, text, reason, line, number):
    with pytest.raises(BadRecord) as refused:
        read_thud_file(game, text)
    assert (refused.value.reason, refused.value.line, refused.value.number) == (reason, line, number)


def test_a_game_read_under_other_rules_does_not_silently_take_more():
    with pytest.raises(BadRecord) as refused:
        read_thud_file(THUD, FILE, [MUST_CAPTURE])
    assert (refused.value.line, refused.value.blanks) == (3, {"choices": ("TG7-F7xE7",)})


def test_a_record_past_the_limit_is_refused():
    assert read_thud_file(THUD, FILE.ljust(LONGEST_RECORD)) == BATTLE
    with pytest.raises(BadMove, match="record_too_long"):
        read_thud_file(THUD, FILE.ljust(LONGEST_RECORD + 1))
