"""A battle for a terminal: the board in letters, and how things stand."""

from collections.abc import Iterator

from bot.boards.words import game_name, house_rule_name, side_in_sentence, side_name, why_in_words
from bot.ui.text import listed, say
from engine.boards.battle import Battle
from engine.boards.model import Side


def diagram(battle: Battle) -> str:
    title = listed((game_name(battle.game), *map(house_rule_name, sorted(battle.house))), "unit")
    return "\n".join((title, "", *_board(battle), "", *_notes(battle), _standing(battle)))


def _board(battle: Battle) -> Iterator[str]:
    grid, pieces = battle.game.grid, battle.game.pieces(battle.position)
    signs = dict.fromkeys(grid.places.values(), ".")
    signs |= {grid.places[square]: battle.game.letter(piece) for square, piece in pieces.items()}
    files = "    " + " ".join(grid.files)
    yield files
    for rank in reversed(range(grid.ranks)):
        row = " ".join(signs.get((file, rank), " ") for file in range(len(grid.files)))
        yield f"{rank + 1:2}  {row}  {rank + 1}"
    yield files


def _notes(battle: Battle) -> Iterator[str]:
    game = battle.game
    yield say(f"board_cli.key.{game.key}")
    for square, piece in sorted(game.pieces(battle.position).items()):
        if piece.entry:
            yield say("board_cli.assassin", square=square, count=piece.wound, entry=piece.entry)
    if battle.last:
        yield say("board_cli.last", move=battle.last.text)
    if points := game.points(battle.position):
        yield say(f"board_cli.points.{game.key}", first=points[Side.FIRST], second=points[Side.SECOND])


def _standing(battle: Battle) -> str:
    game, result = battle.game, battle.result
    if result is None:
        key = "board_cli.in_check" if game.threatened(battle.position) else "board_cli.to_move"
        return say(key, side=side_name(game, battle.turn), count=len(battle.legal))
    if result.winner is None:
        return say("board_cli.drawn", why=why_in_words(battle, result))
    return say("board_cli.won", side=side_in_sentence(game, result.winner), why=why_in_words(battle, result))
