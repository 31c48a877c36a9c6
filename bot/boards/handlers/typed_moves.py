"""`move`: a move as it is typed, and the suggestions that come with the typing."""

import heapq
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice

from bot.boards import menus
from bot.boards.controls import Verb, table_control
from bot.boards.handlers.playing import make_move
from bot.boards.handlers.requests import AtBoard, game_meant, in_board_words, worded
from bot.boards.words import move_label
from bot.discord_io.request import Request
from bot.tables.live import LiveTable
from bot.tables.requests import handle_at
from bot.tables.running import RunningTables
from bot.ui.names import Names, inert, one_line
from bot.ui.screens import Button, rows, screen
from bot.ui.text import say
from data.database import StorageFailure
from engine.boards import match_play
from engine.boards.bad_move import BadMove
from engine.boards.battle import Battle
from engine.boards.match import Match
from engine.boards.model import Kind, Move, Piece, Side, Square
from engine.boards.ways import Ways, by_squares, smallest
from engine.refusal import Refusal

MOST_SUGGESTIONS = 25
LONGEST_TYPED = 100
MOST_ALIKE = 4
"""Moves with the same squares and victims: a pawn's promotions."""


async def play(request: Request, tables: RunningTables, key: str, typed: str) -> None:
    """A move between people is final, so one that may be meant for the computer's game is asked about."""
    with in_board_words(key):
        live, private = await game_meant(request, tables, key), tables.private.in_front(request.user_id, key)
        if private and private is not live and (in_private := _offer(request, private, typed)):
            if in_public := _offer(request, live, typed):
                asking = say("boards.which", move=inert(one_line(typed)))
                await request.reply(screen(asking, *rows([in_public, in_private])))
                return
            live = private
        await handle_at(request, tables, live, partial(worded, key, partial(_make, typed)))


async def _make(typed: str, at: AtBoard) -> None:
    await make_move(at, at.live.table.moment, partial(_read, typed))


def _offer(request: Request, live: LiveTable[Match], typed: str) -> Button | None:
    """That makes the move in that game, if the caller can now."""
    if (player := live.player_of(request.user_id)) is None:
        return None
    try:
        move = _read(typed, match_play.own_turn(live.table, player.id))
    except Refusal:
        return None
    label = say("boards.button.against", name=Names(live.players).plain(live.table.opponent(player.id)))
    return Button(label, table_control(live.record, Verb.GO, move.text))


def _read(typed: str, battle: Battle) -> Move:
    """A suggestion can arrive as its label, which names the move's start and all its victims."""
    named = set(re.findall(r"\w+", typed)).intersection(battle.game.grid.places)
    for start in named:
        for end, ways in menus.ends_of(battle, start).items():
            victims = named - {start, end}
            for move in smallest(ways.taking(victims), MOST_ALIKE):
                if {*move.victims} - {end} == victims and move_label(battle, move) == typed:
                    return move
    return battle.read(typed)


async def suggestions(request: Request, tables: RunningTables, key: str, typed: str) -> list[tuple[str, str]]:
    """Labels and values: what the text means as it stands, and then captures first."""
    try:
        live = await game_meant(request, tables, key)
        player = live.player_of(request.user_id)
        battle = match_play.own_turn(live.table, player.id) if player else None
    except (Refusal, StorageFailure):
        return []
    if battle is None or len(typed) > LONGEST_TYPED:
        return []
    found = []
    with suppress(BadMove):
        found.append(battle.read(typed))
    wanted, pieces = re.sub(r"\bto\b|[\W_x]", "", typed.lower()), battle.game.pieces(battle.position)
    begun = (
        _begun(ways, pieces[start].kind, start + end, wanted)
        for (start, end), ways in by_squares(battle.legal).items()
    )
    best_first = heapq.merge(*begun, key=lambda move: -len(move.victims) * _worth(move, pieces, battle.turn))
    found += islice(best_first, MOST_SUGGESTIONS)
    return [(move_label(battle, move), move.text) for move in list(dict.fromkeys(found))[:MOST_SUGGESTIONS]]


def _begun(ways: Ways, kind: Kind, squares: str, wanted: str) -> Iterable[Move]:
    """Those that the text is a start of: the piece's letter or name or neither, two squares, any victims."""
    letter = "n" if kind is Kind.KNIGHT else kind[0]
    for head in (before + squares.lower() for before in ("", letter, kind)):
        if head.startswith(wanted):
            return ways
        if wanted.startswith(head):
            rest, victims = wanted.removeprefix(head), {one.lower(): one for one in ways.victims()}
            # The last may be half typed.
            meant = [
                victims.get(part) or next((one for name, one in victims.items() if name.startswith(part)), "")
                for part in re.findall(r".[0-9]*", rest)
            ]
            if all(meant):
                return ways.taking(meant)
    return ()


def _worth(move: Move, pieces: Mapping[Square, Piece], side: Side) -> int:
    """Of each victim: taking one's own side comes last."""
    return -1 if move.victims and pieces[move.victims[0]].side is side else 1
