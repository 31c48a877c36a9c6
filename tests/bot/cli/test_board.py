"""`cmo board`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from engine.boards.battle import Battle
from engine.boards.counting import is_quick
from engine.boards.games import BOARD_GAMES
from engine.boards.move_list import LONGEST_RECORD
from tests.engine.boards.test_records import FILE
from tests.engine.boards.test_tramples import LATTICE_PIECES
from tests.engine.boards.test_vectors import vectors

ROOT = Path(__file__).parents[3]
FOOLS_MATE = ["f2f3", "e7e5", "g2g4", "d8h4"]


@pytest.fixture
def batch(cmo):
    def run(*requests):
        Path("in.jsonl").write_text("\n".join(map(json.dumps, requests)))
        status, lines = cmo("board", "--batch", "in.jsonl")
        return status, [json.loads(line) for line in lines[: len(requests)]], lines[len(requests) :]

    return run


def test_a_position_is_drawn_with_its_coordinates_and_how_it_stands(cmo):
    status, lines = cmo("board", "thud", "o11", "o9", "--rules", "must-capture", "--count", 1)
    assert status == 0
    assert lines[0] == "Thud, Must capture"
    assert lines[2] == "    A B C D E F G H J K L M N O P"
    assert lines[7:10] == [
        "11    d . . . . . . . . . . . .    11",
        "10  d . . . . . . . . . . . . . d  10",
        " 9  d . . . . . T T T . . . . d d  9",
    ]
    assert lines[-4:] == [
        "The last move was dO11-O9.",
        "Points: dwarfs 32, trolls 32.",
        "Trolls to move, with 32 legal moves.",
        "Sequences of 1 ply: 32",
    ]


def test_chess_shows_the_assassins_counts_and_the_result(cmo):
    _, lines = cmo("board", "Stealth Chess", "1. f3 e5 2. g4 y8y7 3. y1y2 Qh4#")
    assert " 4  . . . . . . . P q .  4" in lines
    assert "Assassin y7: count 1, entry y8" in lines
    assert lines[-1] == "Won by Black: White was checkmated."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_thud_file_loads_in_any_usual_encoding(cmo, encoding):
    Path("my game").write_bytes(FILE.replace("-", "–").replace("\n", "\r\n").encode(encoding))
    status, lines = cmo("board", "thud", "my game")
    assert (status, lines[-3]) == (0, "The last move was TF7-E8xE7xE9.")


def test_a_file_that_mixes_encodings_is_refused_with_the_cause(cmo):
    Path("game.pgn").write_bytes("{Zoë}\ne4\n".encode() + "{Zoë}\ne5\n".encode("cp1252"))
    refusal = "game.pgn mixes UTF-8 with another encoding. Save it as UTF-8."
    assert cmo("board", "stealth-chess", "game.pgn") == (1, [refusal])


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ("", 2, "thud, koom-valley, stealth-chess"),
        ("draughts", 2, "thud, koom-valley, stealth-chess"),
        ("thud --count 4", 2, "from 0 to 3"),
        ("stealth-chess --count -1", 2, "from 0 to 4"),
        ("--batch --count 1", 2, "leave those options out"),
        ("thud --rules regicide", 1, "no house rule called “regicide”"),
        ("thud O11-O9 G7-D4", 1, "Move 2 (G7-D4): "),
        ("thud missing.thud", 1, "Cannot read missing.thud"),
        ("thud bad.thud", 1, "bad.thud, line 6: Move 5 (dA7-A8): There is no piece on A7."),
        ("koom-valley bad.thud", 1, "bad.thud, line 1: The set-up has more dwarfs than the 16"),
        ("stealth-chess set.thud", 1, "pieces of a Thud file"),
        ("thud empty.thud", 1, "empty.thud is empty"),
        ("koom-valley lattice.thud --count 3", 2, "too many sequences of 3 plies"),
        ("koom-valley accents.thud", 1, "accents.thud, line 1: Move 1"),
        ("stealth-chess two.pgn", 1, "two.pgn, line 2: Another game begins here"),
        ("thud huge.thud", 1, "the limit is 200,000 characters"),
    ],
)
def test_a_mistake_is_one_line_that_names_its_cause_and_place(cmo, arguments, status, said):
    Path("bad.thud").write_text(FILE + "dA7-A8")
    Path("set.thud").write_text("dF1,TG7,RH8\n")
    Path("lattice.thud").write_text(LATTICE_PIECES)
    Path("accents.thud").write_text("e" + "\u0301\u0323" * 99_000, "utf-8")
    Path("two.pgn").write_text("1. e4 1-0\n1. d4 0-1")
    Path("empty.thud").write_text("\n")
    Path("huge.thud").write_text("\n" * 5 * LONGEST_RECORD)
    ended, (line,) = cmo("board", *arguments.split())
    assert ended == status
    assert said in line


def test_a_batch_answers_with_the_legal_moves_and_the_result(batch):
    requests = [
        min((one for one in vectors(key) if bool(one["result"]) == over), key=lambda one: len(one["moves"]))
        for key in BOARD_GAMES
        for over in (False, True)
    ]
    answers = [{"legal": one["legal"], "result": one["result"]} for one in requests]
    assert batch(*requests) == (0, answers, [])


def test_a_batch_calls_a_repetition_a_draw(batch):
    request = {"game": "stealth-chess", "moves": ["g1f3", "g8f6", "f3g1", "f6g8"] * 2, "think": "easy"}
    assert batch(request)[1] == [{"legal": [], "result": "draw", "best": None}]


@pytest.mark.parametrize("key", BOARD_GAMES)
def test_the_computers_move_is_legal_and_a_seed_repeats_it(batch, key):
    _, answers, _ = batch(*({"game": key, "think": "easy", "seed": seed} for seed in (1, 1, 2, 3, 4)))
    assert answers[0] == answers[1]
    assert len({answer["best"] for answer in answers}) > 1
    assert all(answer["best"] in answer["legal"] for answer in answers)


@pytest.mark.parametrize(
    ("request_", "said"),
    [
        ([], '"game"'),
        ({"game": ["thud"]}, "must be one of thud"),
        ({"game": "thud", "rules": "must-capture"}, '"rules" must be a list'),
        ({"game": "koom-valley", "rules": ["must-capture"]}, "no house rule"),
        ({"game": "thud", "moves": [1]}, '"moves" must be a list'),
        ({"game": "thud", "moves": ["dO11-O9", "TG7-I7"]}, "Move 2 (TG7-I7): “I7”"),
        ({"game": "thud", "rules": ["must-capture"], "moves": ["dA7-E7", "TG7-F7"]}, "TG7-F7xE7"),
        ({"game": "stealth-chess", "moves": [*FOOLS_MATE, "a2a3"]}, "Move 5 (a2a3): That game is over"),
        ({"game": "thud", "think": "hard"}, "easy, steady, sharp"),
        ({"game": "thud", "think": "easy", "seed": 1.5}, "whole number"),
    ],
)
def test_a_bad_line_is_answered_with_why_and_the_rest_go_on(batch, request_, said):
    status, (bad, good), (summary,) = batch(request_, {"game": "thud", "moves": None})
    assert said in bad["error"]
    assert (status, len(good["legal"])) == (1, 656)
    assert summary == f"1 line could not be answered. Line 1: {bad['error']}"


def test_another_program_can_play_through_a_pipe():
    command = [sys.executable, "-c", "from bot.cli import main; main()", "board", "--batch"]
    moves = []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=ROOT) as cmo:
        for _ in range(3):
            print(json.dumps({"game": "thud", "moves": moves, "think": "easy"}), file=cmo.stdin, flush=True)
            moves.append(json.loads(cmo.stdout.readline())["best"])
    assert ([move[0] for move in moves], cmo.returncode) == (["d", "T", "d"], 0)


def test_a_pasted_chess_game_may_end_with_its_score(cmo):
    status, lines = cmo("board", "stealth-chess", "1. f3 e5 2. g4 Qh4# 0-1")
    assert (status, lines[-1]) == (0, "Won by Black: White was checkmated.")


@pytest.mark.parametrize("key", BOARD_GAMES)
def test_the_deepest_count_is_allowed_from_the_start(key):
    assert is_quick(Battle.begin(BOARD_GAMES[key]), BOARD_GAMES[key].most_plies_counted)
