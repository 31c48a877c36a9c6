"""The board games in words: their names, a position, a move and an ending."""

from collections.abc import Mapping
from typing import Any

from bot.ui.screens import lines
from bot.ui.text import say
from engine.boards.battle import Battle
from engine.boards.match import FORFEITS
from engine.boards.model import (
    BattleEnding,
    BattleResult,
    BoardGame,
    BoardMove,
    Piece,
    PieceKind,
    Side,
    Square,
    Way,
)
from engine.boards.ways import by_squares

_CHESSMEN = (
    PieceKind.KING,
    PieceKind.QUEEN,
    PieceKind.ROOK,
    PieceKind.BISHOP,
    PieceKind.KNIGHT,
    PieceKind.PAWN,
    PieceKind.ASSASSIN,
)
_MOST_NAMED = 3
"""More victims than this are counted."""


def game_name(game: BoardGame[Any]) -> str:
    return say(f"board_words.game.{game.key}")


def side_name(game: BoardGame[Any], side: Side) -> str:
    return say(f"board_words.side.{game.sides[side]}.name")


def side_in_sentence(game: BoardGame[Any], side: Side) -> str:
    """Such as "the dwarfs", or "White"."""
    return say(f"board_words.side.{game.sides[side]}.within")


def piece_name(kind: PieceKind, count: int = 1) -> str:
    """As it is written inside a sentence."""
    return say(f"board_words.noun.{kind}", count=count)


def house_rule_name(rule: str) -> str:
    return say(f"board_words.house.{rule}.name")


def house_rule_does(rule: str) -> str:
    return say(f"board_words.house.{rule}.does")


def board_in_words(battle: Battle) -> str:
    game = battle.game
    standing = game.pieces(battle.position)
    pieces = {square: standing[square] for square in game.grid.places if square in standing}
    describe = _army if game.grid.corner else _chessmen
    check = game.threatened(battle.position)
    return lines(
        *(
            describe(side_name(game, side), {at: one for at, one in pieces.items() if one.side is side})
            for side in Side
        ),
        *(say(f"board_words.board.{one.kind}", square=at) for at, one in pieces.items() if one.side is None),
        check and say("board_words.board.check", square=check),
    )


def _army(side: str, pieces: Mapping[Square, Piece]) -> str:
    key = "board_words.board.army" if pieces else "board_words.board.army_gone"
    return say(key, side=side, count=len(pieces), squares=" ".join(pieces))


def _chessmen(side: str, pieces: Mapping[Square, Piece]) -> str:
    groups = []
    for kind in _CHESSMEN:
        if squares := [_standing(at, one) for at, one in pieces.items() if one.kind is kind]:
            name = piece_name(kind, len(squares))
            groups.append(say("board_words.board.group", pieces=name, squares=" ".join(squares)))
    return say("board_words.board.chessmen", side=side, groups=", ".join(groups))


def _standing(square: Square, piece: Piece) -> str:
    if piece.entry is None:
        return square
    return say("board_words.board.hidden", square=square, count=piece.wound, entry=piece.entry)


def alt_text(battle: Battle) -> str:
    sentences = (line.removesuffix(".") + "." for line in board_in_words(battle).replace("*", "").split("\n"))
    text = say("board_words.board.alt", game=game_name(battle.game), position=" ".join(sentences))
    if not battle.last:
        return text
    last = move_in_words(battle.until(len(battle.moves) - 1), battle.last)
    return f"{text} {say('board_words.board.alt_last', move=last)}"


def move_in_words(before: Battle, move: BoardMove) -> str:
    game = before.game
    text = say(
        f"board_words.moved.{PieceKind.ROCK if move.kind is PieceKind.ROCK else move.way}",
        **_blanks(before, move),
    )
    if move.promotion:
        text = say("board_words.moved.promoted", move=text, piece=piece_name(move.promotion))
    if move.victims:
        named = move.victims != (move.end,) and len(move.victims) <= _MOST_NAMED
        key = "board_words.moved.taking_on" if named else "board_words.moved.taking"
        text = say(key, move=text, victims=_victims(before, move), squares=" ".join(move.victims))
    after = game.after(before.position, move)
    if not game.threatened(after):
        return say("board_words.moved.sentence", move=text)
    is_mate = game.result(after) == BattleResult(before.turn, BattleEnding.CHECKMATE)
    return say("board_words.moved.mating" if is_mate else "board_words.moved.checking", move=text)


def _victims(before: Battle, move: BoardMove) -> str:
    victim, count = _first_victim(before, move), len(move.victims)
    if count > 1:
        return say("board_words.victims.several", count=count, pieces=piece_name(victim.kind, count))
    if victim.kind is PieceKind.ASSASSIN:
        return say("board_words.victims.assassin")
    key = "board_words.victims.own" if victim.side is before.turn else "board_words.victims.one_piece"
    return say(key, piece=piece_name(victim.kind))


def move_label(before: Battle, move: BoardMove) -> str:
    """A move that has yet to be made. A phone cuts a long one short, so a warning comes first."""
    blanks = _blanks(before, move) | {"squares": " ".join(move.victims)}
    form: str = move.way
    if move.victims:
        victim = _first_victim(before, move)
        blanks["victim"] = piece_name(victim.kind)
        if move.end in move.victims and move.way is not Way.HURL:
            form = "takes_own" if victim.side is before.turn else "takes"
    text = say(f"board_words.label.{form}", **blanks)
    if move.promotion:
        return say("board_words.label.promoted", move=text, piece=piece_name(move.promotion))
    if not move.victims and _could_take(before, move):
        return say("board_words.label.sparing", move=text)
    if not move.victims or move.end in move.victims or move.way is Way.EN_PASSANT:
        return text
    key = "board_words.label.taking" if len(move.victims) == 1 else "board_words.label.taking_many"
    return say(key, move=text, count=len(move.victims), squares=blanks["squares"])


def _could_take(before: Battle, move: BoardMove) -> bool:
    if move.kind is not PieceKind.TROLL:
        return False
    return bool(by_squares(before.legal, move.start)[move.start, move.end].victims())


def _first_victim(before: Battle, move: BoardMove) -> Piece:
    return before.game.pieces(before.position)[move.victims[0]]


def _blanks(before: Battle, move: BoardMove) -> dict[str, str | int]:
    game = before.game
    blanks: dict[str, str | int] = {
        "piece": piece_name(move.kind).capitalize(),
        "start": move.start,
        "end": move.end,
    }
    if move.way is Way.WIND:
        blanks["count"] = game.pieces(game.after(before.position, move))[move.end].wound
    return blanks


def why_in_words(battle: Battle, result: BattleResult) -> str:
    """A clause, with no capital or full stop of its own."""
    if result.why is BattleEnding.MOVE_LIMIT:
        return say(f"board_words.limit.{battle.game.key}")
    if result.why is BattleEnding.NO_MOVE:
        return _stuck(battle, result)
    gave_up = result.why in FORFEITS
    side = result.winner.other if gave_up and result.winner is not None else battle.turn
    return say(f"board_words.why.{result.why}", side=side_in_sentence(battle.game, side))


def _stuck(battle: Battle, result: BattleResult) -> str:
    """On the octagon, where the side to move has no move."""
    game = battle.game
    any_left = any(piece.side is battle.turn for piece in game.pieces(battle.position).values())
    side, other = (side_in_sentence(game, one) for one in (battle.turn, battle.turn.other))
    if result.winner is None and not game.points(battle.position):
        return say(
            "board_words.stuck.drawn" if any_left else "board_words.stuck.gone_drawn", side=side, other=other
        )
    return say("board_words.why.no_move" if any_left else "board_words.stuck.gone", side=side)
