"""`move`: a move as it is typed, and the suggestions that come with the typing."""

import heapq
import re
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import islice

from bot.boards import menus
from bot.boards.controls import BoardVerb, table_control
from bot.boards.handlers.playing import draw_command, make_move, resign_command
from bot.boards.handlers.requests import AtBoard
from bot.boards.handlers.which_game import at_own_game, games_here
from bot.boards.typed import DoubtfulMove, ending_in, piece_words, read_move, without_joiners
from bot.boards.words import move_label, worded
from bot.discord_io.request import Request
from bot.tables.own_games import OwnGame
from bot.tables.running import RunningTables
from bot.ui.controls import Control
from bot.ui.names import inert, one_line
from bot.ui.refusals import refusal_text
from bot.ui.screens import Button, rows, screen
from bot.ui.text import ENGLISH, in_language, language, say
from bot.ui.wordings import loosely
from data.database import StorageFailure
from engine.boards import match_play
from engine.boards.battle import Battle
from engine.boards.model import BadMove, BoardMove, Piece, PieceKind, Side, Square
from engine.boards.ways import Ways, by_squares, smallest
from engine.refusal import Refusal

MOST_SUGGESTIONS = 25
LONGEST_TYPED = 100
MOST_ALIKE = 4
"""Moves with the same squares and victims: a pawn's promotions."""


async def play(request: Request, tables: RunningTables, key: str, typed: str) -> None:
    if ending := ending_in(typed[:LONGEST_TYPED]):
        await (resign_command if ending == "resign" else draw_command)(request, tables, key)
        return
    question = say("boards.which.move", move=inert(one_line(typed[:LONGEST_TYPED])))
    await at_own_game(request, tables, key, partial(_make, typed), question, partial(_control, typed))


async def _make(typed: str, at: AtBoard) -> None:
    record = at.live.record
    try:
        await make_move(at, record.table.moment, partial(read_typed, typed))
    except DoubtfulMove as doubt:
        buttons = (
            Button(move_label(doubt.battle, move), table_control(record, BoardVerb.GO, move.text))
            for move in doubt.moves
        )
        await at.request.reply(screen(refusal_text(doubt), *rows(buttons)))


def _control(typed: str, game: OwnGame) -> Control | None:
    try:
        move = read_typed(typed, match_play.own_turn(game.record.table, game.player))
    except Refusal:
        return None
    return table_control(game.record, BoardVerb.GO, move.text)


def read_typed(typed: str, battle: Battle) -> BoardMove:
    """A suggestion can arrive as its label, which names the move's start and all its victims."""
    named = set(re.findall(r"\w+", typed)).intersection(battle.game.grid.places)
    for start in named:
        for end, ways in menus.ends_of(battle, start).items():
            victims = named - {start, end}
            for move in smallest(ways.taking(victims), MOST_ALIKE):
                if {*move.victims} - {end} == victims and _is_label(typed, battle, move):
                    return move
    try:
        return read_move(battle, typed)
    except BadMove as error:
        raise worded(error) from None


def _is_label(typed: str, battle: Battle, move: BoardMove) -> bool:
    if language() != ENGLISH and loosely(move_label(battle, move)) == loosely(typed):
        return True
    with in_language(ENGLISH):
        return move_label(battle, move) == typed


async def suggestions(request: Request, tables: RunningTables, key: str, typed: str) -> list[tuple[str, str]]:
    try:
        games = await games_here(request, tables, key)
    except (Refusal, StorageFailure):
        return []
    battle = next((one.record.table.live for one in games if one.record.table.to_move == one.player), None)
    return suggested(battle, typed) if battle and len(typed) <= LONGEST_TYPED else []


def suggested(battle: Battle, typed: str) -> list[tuple[str, str]]:
    """Labels and values: what the text means as it stands, and then captures first."""
    found = []
    try:
        found.append(read_move(battle, typed))
    except DoubtfulMove as doubt:
        found += doubt.moves
    except BadMove:
        pass
    wanted = re.sub(r"\bto\b|[\W_x]", "", loosely(without_joiners(typed)))
    pieces = battle.game.pieces(battle.position)
    begun = (
        _begun(ways, pieces[start].kind, start + end, wanted)
        for (start, end), ways in by_squares(battle.legal).items()
    )
    best_first = heapq.merge(*begun, key=lambda move: -len(move.victims) * _worth(move, pieces, battle.turn))
    found += islice(best_first, MOST_SUGGESTIONS)
    return [(move_label(battle, move), move.text) for move in list(dict.fromkeys(found))[:MOST_SUGGESTIONS]]


def _begun(ways: Ways, kind: PieceKind, squares: str, wanted: str) -> Iterable[BoardMove]:
    """The moves that begin with `wanted`. A move is an optional piece, two squares, and any victims."""
    for head in (before + squares.lower() for before in ("", *piece_words()[kind])):
        if head.startswith(wanted):
            return ways
        if wanted.startswith(head):
            parts, victims = re.findall(r".[0-9]*", wanted.removeprefix(head)), ways.victims()
            # The last may be half typed.
            if all(any(victim.lower().startswith(part) for victim in victims) for part in parts):
                return ways.taking([victim for victim in victims if victim.lower() in parts])
    return ()


def _worth(move: BoardMove, pieces: Mapping[Square, Piece], side: Side) -> int:
    """For each victim, so that taking one's own pieces is suggested last."""
    return -1 if move.victims and pieces[move.victims[0]].side is side else 1
