"""`move`: a move as it is typed, and the suggestions that come with the typing."""

import re
from contextlib import suppress
from functools import partial

from bot.boards.handlers.playing import make_move
from bot.boards.handlers.requests import AtBoard
from bot.boards.words import move_label
from bot.discord_io.request import Request
from bot.tables.requests import table_meant
from bot.tables.running import RunningTables
from data.database import StorageFailure
from engine.boards import match_play
from engine.boards.bad_move import BadMove
from engine.boards.battle import Battle
from engine.boards.model import Move
from engine.refusal import Refusal

MOST_SUGGESTIONS = 25
LONGEST_TYPED = 100


async def play(typed: str, at: AtBoard) -> None:
    await make_move(at, at.live.table.moment, partial(_read, typed))


def _read(typed: str, battle: Battle) -> Move:
    """A suggestion can arrive as its label."""
    return next((move for move in battle.legal if move_label(battle, move) == typed), None) or battle.read(
        typed
    )


async def suggestions(request: Request, tables: RunningTables, key: str, typed: str) -> list[tuple[str, str]]:
    """Labels and values: what the text means as it stands, and then captures first."""
    try:
        live = await table_meant(request, tables, key)
        player = live.player_of(request.user_id)
        battle = match_play.own_turn(live.table, player.id) if player else None
    except (Refusal, StorageFailure):
        return []
    if battle is None or len(typed) > LONGEST_TYPED:
        return []
    found = []
    with suppress(BadMove):
        found.append(battle.read(typed))
    wanted, pieces = _bare(typed), battle.game.pieces(battle.position)
    begun = [move for move in battle.legal if any(one.startswith(wanted) for one in _spellings(move))]
    found += sorted(begun, key=lambda move: -sum(pieces[one].side != battle.turn for one in move.victims))
    return [(move_label(battle, move), move.text) for move in list(dict.fromkeys(found))[:MOST_SUGGESTIONS]]


def _spellings(move: Move) -> tuple[str, ...]:
    squares = (move.start + move.end + "".join(move.victims)).lower()
    return squares, _bare(move.text), move.kind + squares


def _bare(text: str) -> str:
    return re.sub(r"\bto\b|[\W_x]", "", text.lower())
