"""What every board game's computer does, and Thud's in particular."""

import pickle
from dataclasses import replace
from random import Random

import pytest

from engine.boards.battle import MOVE_LIMIT, Battle
from engine.boards.computer.player import PATIENCE, accepts_end, best_move
from engine.boards.computer.search import search
from engine.boards.computer.tactics import EVERY, ROOT, Budget
from engine.boards.games import BOARD_GAMES, TACTICS
from engine.boards.model import BadMove, Piece, PieceKind, Side
from engine.boards.octagon.squares import NUMBERS
from engine.boards.thud.rules import MUST_CAPTURE, THUD
from engine.boards.thud.tactics import LULL
from engine.computer.characters import Strength

DWARFS, TROLLS = Side
PIECES = {
    "d": Piece(PieceKind.DWARF, DWARFS),
    "T": Piece(PieceKind.TROLL, TROLLS),
    "R": Piece(PieceKind.STONE, None),
}
QUICK = Budget(2_500, depth=3, width=20)


def thud(pieces, turn, quiet=0, house=()):
    placed = {word[1:]: PIECES[word[0]] for word in f"{pieces} RH8".split()}
    return Battle.begin(THUD, house, replace(THUD.set_up(placed, turn, frozenset(house)), quiet=quiet))


def chosen(battle):
    tactics = TACTICS["thud"]
    return battle.read(tactics.text(tactics.state(battle.position), search(tactics, battle, QUICK, 0).move))


def wandered(game, moves, house=()):
    battle, rng = Battle.begin(game, house), Random(moves)
    for _ in range(moves):
        battle = battle.play(rng.choice(battle.legal))
    return battle


@pytest.mark.parametrize("game", BOARD_GAMES.values(), ids=BOARD_GAMES)
def test_a_seed_repeats_a_legal_move_even_after_pickling_for_a_worker(game):
    battle = wandered(game, 6)
    move = best_move(battle, Strength.STEADY, 7)
    assert move in battle.legal
    think, copy = pickle.loads(pickle.dumps((best_move, battle)))
    assert think(copy, Strength.STEADY, 7) == move


def test_seeds_vary_the_play():
    battle = wandered(THUD, 1)
    assert len({best_move(battle, Strength.EASY, seed) for seed in range(6)}) > 1


@pytest.mark.parametrize("game", BOARD_GAMES.values(), ids=BOARD_GAMES)
@pytest.mark.parametrize("work", [0, 300])
def test_the_search_stops_with_a_legal_move_when_its_work_is_spent(game, work):
    battle, tactics = wandered(game, 10), TACTICS[game.key]
    found = search(tactics, battle, Budget(work), 0)
    assert battle.read(tactics.text(tactics.state(battle.position), found.move)) in battle.legal
    assert work <= found.work < work + 40


def test_there_is_no_move_in_a_battle_that_is_over():
    with pytest.raises(BadMove):
        best_move(thud("TD5", DWARFS), Strength.EASY, 0)


def test_thuds_search_has_exactly_the_moves_of_must_capture_and_plays_them_alike():
    tactics, rng = TACTICS["thud"], Random(1)
    for number in range(40):
        # Crowded, for long lines, and anywhere, for the edges.
        file, rank = divmod(rng.choice(list(NUMBERS.values())), 16)
        patch = [name for name, at in NUMBERS.items() if abs(at // 16 - file) < 6 > abs(at % 16 - rank)]
        kinds = "dddT" if number % 2 == DWARFS else "dTTTT"
        pieces = " ".join(rng.choice(kinds) + name for name in patch if rng.random() < 0.6)
        battle = thud(pieces, Side(number % 2), house=[MUST_CAPTURE])
        state = tactics.state(battle.position)
        moves = [*tactics.captures(state, EVERY), *tactics.quiet_moves(state, ROOT)]
        assert sorted(tactics.text(state, move) for move in moves) == sorted(one.text for one in battle.legal)
        for move in moves[::10]:
            after = THUD.after(battle.position, THUD.recall(battle.position, tactics.text(state, move)))
            assert tactics.after(state, move) == tactics.state(after)


@pytest.mark.parametrize(
    ("pieces", "turn", "victims"),
    [
        ("dD4 dD5 dD6 dM12 TD9 TN7", DWARFS, ("D9",)),
        ("dE4 dE5 dE6 dM12 TG5 TN7", TROLLS, ("E4", "E5", "E6")),
        ("dF10 dN6 TF5 TF6 TF7 TL12", TROLLS, ("F10",)),
        ("dF9 TF7 TC7 TD11 TL12 TN7 TK4 TH2 TH13", TROLLS, ("F9",)),
    ],
    ids=["a hurl", "the most", "a shove", "the last dwarf"],
)
def test_a_free_capture_is_taken(pieces, turn, victims):
    battle = thud(pieces, turn, quiet=MOVE_LIMIT - 1)
    assert chosen(battle).victims == victims
    battle = thud(pieces, turn)
    assert chosen(battle).victims == victims


@pytest.mark.parametrize(
    ("pieces", "turn"),
    [
        ("dD4 dD5 dD6 dM12 TD9 TN7", TROLLS),
        ("dF9 dM12 dM13 TF7 TK3", DWARFS),
        ("dD6 dD7 dD8 dM12 TD10 TN7", TROLLS),
    ],
    ids=["a troll steps aside", "a dwarf runs", "a guarded dwarf is no bargain"],
)
def test_a_plain_loss_is_avoided(pieces, turn):
    battle = thud(pieces, turn)
    assert not any(reply.victims for reply in battle.play(chosen(battle)).legal)


@pytest.mark.parametrize("turn", Side)
def test_a_dead_battle_is_ended_after_a_lull_and_not_before(turn):
    pieces = "dA7 dP9 TG7 TG9 TJ7 TJ9 TH5 TH11"
    assert not accepts_end(thud(pieces, turn), TROLLS)
    assert accepts_end(thud(pieces, turn, quiet=PATIENCE), TROLLS)


def test_a_side_with_nothing_to_hope_for_ends_at_once():
    assert accepts_end(thud("dA7 dP9 dF1 dK15 dC4 TG7 TG9 TJ7 TJ9 TH5 TH11", TROLLS), DWARFS)


@pytest.mark.parametrize(
    ("pieces", "turn", "side"),
    [
        ("dF9 dM12 TF7", TROLLS, TROLLS),
        ("dF9 dM12 TF7 TM10", DWARFS, TROLLS),
        ("dD4 dD5 dD6 TD9 TN7", DWARFS, DWARFS),
    ],
    ids=["a dwarf to take", "two that cannot both run", "a troll to take"],
)
def test_no_lull_ends_a_battle_with_a_plain_gain_to_make(pieces, turn, side):
    assert not accepts_end(thud(pieces, turn, quiet=2 * LULL), side)
