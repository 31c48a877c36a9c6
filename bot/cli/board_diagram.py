"""A battle for a terminal: the board in letters, and how things stand."""

from collections.abc import Iterator

from bot.boards.words import game_name, house_rule_name, side_in_sentence, side_name, why_in_words
from bot.ui.text import say
from engine.boards.battle import Battle
from engine.boards.model import Piece, PieceKind, Side
from engine.boards.octagon import GRID
from engine.boards.octagon_game import LETTERS

_CHESSMEN = {
    PieceKind.PAWN: "P",
    PieceKind.KNIGHT: "N",
    PieceKind.BISHOP: "B",
    PieceKind.ROOK: "R",
    PieceKind.QUEEN: "Q",
    PieceKind.KING: "K",
    PieceKind.ASSASSIN: "A",
}


def diagram(battle: Battle) -> str:
    title = ", ".join((game_name(battle.game), *map(house_rule_name, sorted(battle.house))))
    return "\n".join((title, "", *_board(battle), "", *_notes(battle), _standing(battle)))


def _board(battle: Battle) -> Iterator[str]:
    grid, pieces = battle.game.grid, battle.game.pieces(battle.position)
    signs = {place: _sign(pieces.get(square)) for square, place in grid.places.items()}
    files = "    " + " ".join(grid.files)
    yield files
    for rank in reversed(range(grid.ranks)):
        row = " ".join(signs.get((file, rank), " ") for file in range(len(grid.files)))
        yield f"{rank + 1:2}  {row}  {rank + 1}"
    yield files


def _sign(piece: Piece | None) -> str:
    if piece is None:
        return "."
    if piece.kind in LETTERS:
        return LETTERS[piece.kind]
    return _CHESSMEN[piece.kind] if piece.side is Side.FIRST else _CHESSMEN[piece.kind].lower()


def _notes(battle: Battle) -> Iterator[str]:
    game = battle.game
    yield say("board_cli.key.octagon" if game.grid == GRID else "board_cli.key.chess")
    for square, piece in sorted(game.pieces(battle.position).items()):
        if piece.entry:
            yield say("board_cli.assassin", square=square, count=piece.wound, entry=piece.entry)
    if battle.last:
        yield say("board_cli.last", move=battle.last.text)
    if points := game.points(battle.position):
        yield say("board_cli.points", dwarfs=points[Side.FIRST], trolls=points[Side.SECOND])


def _standing(battle: Battle) -> str:
    game, result = battle.game, battle.result
    if result is None:
        key = "board_cli.in_check" if game.threatened(battle.position) else "board_cli.to_move"
        return say(key, side=side_name(game, battle.turn), count=len(battle.legal))
    if result.winner is None:
        return say("board_cli.drawn", why=why_in_words(battle, result))
    return say("board_cli.won", side=side_in_sentence(game, result.winner), why=why_in_words(battle, result))
