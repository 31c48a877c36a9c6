"""Writing and reading PGN."""

import pytest

from engine.boards.battle import Battle
from engine.boards.chess.game import STEALTH_CHESS
from engine.boards.chess.notation import algebraic, bare_move
from engine.boards.chess.pgn import read_pgn, write_pgn
from engine.boards.model import BattleEnding, BattleResult, Side
from engine.boards.move_list import BadRecord
from tests.engine.boards.test_vectors import vectors

BARE = "1. d4 Nf6 2. c4 e6"
GAMES = [Battle.begin(STEALTH_CHESS, one["rules"]).recall(one["moves"]) for one in vectors("stealth-chess")]


def test_a_game_is_written_with_the_seven_tags_first_and_its_moves_as_a_book_has_them():
    moves = "1. e4 d5 2. exd5 Nf6 3. Nf3 Nbd7 4. Bb5 Ay7 5. O-O c6 6. dxc6 Ay6 7. cxb7 Ay5 8. bxa8=Q"
    about = {"White": 'Ada "the \\ Hat"', "Black": "Bert", "Date": "2027.01.02"}
    assert write_pgn(read_pgn(moves), BattleResult(Side.FIRST, BattleEnding.OUT_OF_TIME), about).split(
        "\n"
    ) == [
        '[Event "?"]',
        '[Site "?"]',
        '[Date "2027.01.02"]',
        '[Round "-"]',
        '[White "Ada \\"the \\\\ Hat\\""]',
        '[Black "Bert"]',
        '[Result "1-0"]',
        '[Termination "time forfeit"]',
        '[Variant "Stealth Chess"]',
        "",
        "1. e4 d5 2. exd5 Nf6 3. Nf3 Nbd7 4. Bb5 Ay7 5. O-O c6 6. dxc6 Ay6 7. cxb7 Ay5",
        "8. bxa8=Q 1-0",
        "",
        "",
    ]


def test_every_game_that_is_written_is_read_back_with_its_house_rules():
    for battle in GAMES:
        text = write_pgn(battle, battle.result, {"White": '"] {(;\\ ＂', "Black": "“Bert”"})
        assert read_pgn(text) == battle
        assert max(map(len, text.split("\n"))) < 80


def test_every_legal_move_is_written_so_that_it_reads_as_itself():
    for battle in (one.until(count) for one in GAMES for count in range(9, len(one.moves), 60)):
        written = [algebraic(battle.position.board, bare_move(move)) for move in battle.legal]
        assert [battle.read(text) for text in written] == list(battle.legal)


@pytest.mark.parametrize(
    "text",
    [
        '[Event "Club {night}"]\n[White "Ada (1)"][Result "1-0"]\n\n1. d4 Nf6 2. c4 e6 1-0',
        '\ufeff[Variant "Standard"]\r\n\r\n1.d4 Nf6 2.c4\r\ne6 ½-½\r\n',
        "1. d4 { [%clk 0:05:00] } 1... Nf6 { [%clk 0:04:58] } 2. c4 e6 *",
        "{Before (it}1. d4{one\n# two; 1-0\n[three] }Nf6 2. c4 e6 0-1 {White resigns}",
        "1. d4 Nf6 (1... d5 2. c4 (2. Nf3 {)} Nf6) 2... e6 *)\n2. c4 (\n2. Nf3\n) e6",
        "1. d4$1 Nf6 ?! 2. c4!! +/- e6 $14 ± +- = -+",
        "% an escape\n1. d4 Nf6 ; the Indian, not (this\n2. c4 e6",
        '[Round "1"]\n1. d4 Nf6 ; e4 was possible\n2. c4 e6',
        "1. d4 Nf6; 2. c4; e6;",
        "# Tuesday\n1) d2 - d4 Nf6 2) c4 e6",
    ],
    ids=range(10),
)
def test_only_the_main_line_is_played(text):
    assert read_pgn(text) == read_pgn(BARE)


def test_a_promotion_in_brackets_is_no_side_line():
    assert read_pgn("e4 d5 exd5 c6 dxc6 a6 cxb7 a5 bxa8(N)").last.text == "b7a8n"


@pytest.mark.parametrize(
    ("text", "reason", "line"),
    [
        ("1. d4\n{ oh\n2. c4", "never_closed", 2),
        ("1. d4 (1. e4 (1. c4)\nNf6", "never_closed", 1),
        ('[White "Ada]\n1. d4', "bad_tag", 1),
        (f'{BARE} 1-0\n\n[Event "Next"]\n1. e4', "second_game", 3),
        (f"{BARE} *\n3. Nc3", "second_game", 2),
        ('[Variant "Atomic"]\n1. d4', "other_variant", 1),
        ('[SetUp "1"]\n[FEN "8/8/8/8/8/8/8/K6k w - - 0 1"]', "own_set_up", 2),
        ("{two\nlines}\n1. d4 Nf6 2. Nf4", "no_chessman_reaches", 3),
    ],
    ids=range(8),
)
def test_what_would_be_misread_is_refused_with_its_line(text, reason, line):
    with pytest.raises(BadRecord) as refused:
        read_pgn(text)
    assert (refused.value.reason, refused.value.line) == (reason, line)
