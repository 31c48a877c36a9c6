"""The positions that ask most of the controls, and a player's own screen in any position."""

from random import Random

from bot.boards.game import Boards
from bot.tables.game import Snapshot
from data.modes import ForRating
from data.players import Player, Preferences
from data.table_record import InChannel, TableOptions, TableRecord
from engine.boards.battle import Battle
from engine.boards.games import BOARD_GAMES
from engine.boards.match_rules import TABLE_KEYS
from engine.boards.model import Piece, PieceKind, Side
from tests.engine.boards.matches import ADA, BERT

THUD, KOOM_VALLEY, CHESS = (BOARD_GAMES[key] for key in ("thud", "koom-valley", "stealth-chess"))
LONG_NAMES = {ADA: "Wilhelmina Mowbray-Hammond", BERT: "Maximilian Womblesworth"}


def _octagon(game, dwarfs, trolls, stone, turn):
    pieces = {stone: Piece(PieceKind.ROCK if game is KOOM_VALLEY else PieceKind.STONE, None)}
    pieces |= dict.fromkeys(dwarfs.split(), Piece(PieceKind.DWARF, Side.FIRST))
    pieces |= dict.fromkeys(trolls.split(), Piece(PieceKind.TROLL, Side.SECOND))
    return Battle.begin(game, (), game.set_up(pieces, turn, frozenset()))


def _chess(changes):
    pieces = {**CHESS.pieces(CHESS.start(frozenset())), **changes}
    standing = {square: piece for square, piece in pieces.items() if piece}
    return Battle.begin(CHESS, (), CHESS.set_up(standing, Side.FIRST, frozenset()))


WOUND = Piece(PieceKind.ASSASSIN, Side.FIRST, "y1", 15)
HARDEST = {
    "32 dwarfs": Battle.begin(THUD),
    "a dwarf in the open": _octagon(THUD, "G7", "P6", "H8", Side.FIRST),
    "a troll among seven dwarfs": _octagon(THUD, "D6 D7 D8 E6 E8 F6 F8", "F7 G7 H7", "H8", Side.SECOND),
    "a long trample": _octagon(
        KOOM_VALLEY, "E5 G5 E7 G7 E9 G9 D6 F6 H6 D8 F8 H8 E6 G8", "D5 H2 K2", "H14", Side.SECOND
    ),
    "a fully wound assassin": _chess({"y1": None, "y4": WOUND}),
    "a wound assassin on an open board": _chess(
        {f"{file}{rank}": None for file in "abcdfgh" for rank in (1, 2, 7)} | {"y1": None, "y4": WOUND}
    ),
    "promotions": _chess({"b7": Piece(PieceKind.PAWN, Side.FIRST), "b8": None}),
}


def random_battles(game, seed, every, most):
    rng = Random(seed)
    battle = Battle.begin(game, game.house_rules[: seed % 2])
    while not battle.result and len(battle.moves) < most:
        if len(battle.moves) % every == 0:
            yield battle
        battle = battle.play(rng.choice(battle.legal))


def snapshot(match, choosing=None, *, words=False, turn_seconds=300):
    options, preferences = TableOptions(turn_seconds), Preferences(text_only=words)
    record = TableRecord(
        999_999, InChannel(1, 1), TABLE_KEYS[match.terms.game], ForRating(), options, match, 1, 1_900_000_000
    )
    players = {player: Player(player, player, name, preferences) for player, name in LONG_NAMES.items()}
    return Snapshot(record, players, "", None, {ADA: choosing}, pictures=not words)


def own_board(match, choosing=None, *, words=False):
    return Boards().own_screen(snapshot(match, choosing, words=words), ADA, in_channel=True)
