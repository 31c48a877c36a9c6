"""A request at a board game, refused in a board game's words."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from enum import StrEnum, auto
from functools import partial

from bot.boards.controls import Choosing, Verb
from bot.boards.screens.ending import why_over
from bot.boards.words import game_name
from bot.discord_io import sight
from bot.discord_io.request import Request
from bot.discord_io.routing import Handler, Handlers
from bot.tables.live import LiveTable
from bot.tables.requests import (
    TableControl,
    TableHandler,
    TableRequest,
    handle_at,
    table_controls,
    table_meant,
)
from bot.tables.running import RunningTables
from bot.ui.controls import Control
from bot.ui.names import Names
from bot.ui.refusals import BotReason
from bot.ui.screens import lines, screen
from bot.ui.text import say
from data import players
from data import tables as stored
from data.ids import NO_SERVER, TableId
from data.table_record import TableRecord
from engine.boards.match import Match
from engine.boards.match_play import MatchReason
from engine.boards.match_rules import TABLE_KEYS, MatchRules
from engine.game import Status
from engine.refusal import Reason, Refusal

AtBoard = TableRequest[Match]
Finder = Callable[[Request, RunningTables, str], Awaitable[LiveTable[Match]]]


class BoardReason(StrEnum):
    NO_BOARD_GAME = auto()
    NO_SUCH_GAME_HERE = auto()
    GAME_ELSEWHERE = auto()
    CHALLENGE_WAITING = auto()
    CHALLENGED_FIRST = auto()
    WHICH_GAME = auto()
    BOARD_CLOSED = auto()
    BOARD_FROZEN = auto()
    CHALLENGE_IN_DM = auto()
    CHALLENGED_SELF = auto()
    CHALLENGED_BOT = auto()
    CHALLENGED_OUTSIDER = auto()
    CHALLENGED_UNSEEING = auto()
    MEMBER_AND_COMPUTER = auto()
    BAD_MOVE_TIME = auto()
    COMPUTER_HAS_NO_CLOCK = auto()
    COMPUTERS_BUSY = auto()
    TOO_MANY_BOARDS_HERE = auto()
    NO_ROOM_FOR_BOARD = auto()
    COMPUTER_PLAYS_ON = auto()
    HINTS_ALONE = auto()
    NOT_YOUR_REMATCH = auto()
    REMATCH_NEEDS_CHANNEL = auto()
    OPPONENT_GONE = auto()
    BATTLE_NOT_KEPT = auto()
    CANNOT_SEND_FILE = auto()


_FOR_BOARDS: Mapping[StrEnum, StrEnum] = {
    BotReason.NO_TABLE: BoardReason.NO_BOARD_GAME,
    BotReason.AT_ANOTHER_GAME: BoardReason.NO_SUCH_GAME_HERE,
    BotReason.WHICH_TABLE: BoardReason.WHICH_GAME,
    BotReason.TABLE_FROZEN: BoardReason.BOARD_FROZEN,
    BotReason.TOO_MANY_PRIVATE_GAMES: BoardReason.COMPUTERS_BUSY,
    BotReason.TOO_MANY_TABLES_HERE: BoardReason.TOO_MANY_BOARDS_HERE,
    Reason.TABLE_CLOSED: BoardReason.BOARD_CLOSED,
    Reason.NOT_SEATED: MatchReason.NOT_PLAYING,
}
"""The tables' own sentences for these point to the card game's commands."""


@contextmanager
def in_board_words(key: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.reason = _FOR_BOARDS.get(refusal.reason, refusal.reason)
        refusal.blanks = {"command": key, **refusal.blanks}
        raise


@asynccontextmanager
async def explaining_the_end(
    request: Request, tables: RunningTables, key: str, pressed: Control | None = None
) -> AsyncIterator[None]:
    """Someone who comes back to a game of theirs that is over is told how it ended."""
    try:
        yield
    except Refusal as refusal:
        if refusal.reason not in (Reason.TABLE_CLOSED, BotReason.NO_TABLE):
            raise
        async with request.db.read() as session:
            if pressed:
                latest = TableId(pressed.number(0))
            else:
                private = await stored.last_private_game(session, request.user_id, key)
                latest = TableId(
                    max(private or 0, tables.service.last_closed_in(request.channel_id, key) or 0)
                )
            record = await stored.find(session, latest)
            if not isinstance(record, TableRecord) or record.game != key or not record.table.closing:
                raise
            people = await players.by_ids(session, MatchRules().named(record.table))
        if all(one.discord_id != request.user_id for one in people.values()):
            raise
        over = say("boards.over" if pressed else "boards.last_game", game=game_name(record.table.game))
        await request.reply(
            screen(lines(over, why_over(record, Names(people))), say("boards.another", command=key))
        )


async def at_board(
    request: Request,
    tables: RunningTables,
    key: str,
    handler: TableHandler[Match],
    find: Finder | None = None,
) -> None:
    with in_board_words(key):
        async with explaining_the_end(request, tables, key):
            live = await (find or game_meant)(request, tables, key)
            await handle_at(request, tables, live, partial(worded, key, handler))


async def show_own_board(at: AtBoard, choosing: Choosing | None = None) -> None:
    """In a DM that already has a live board, that one moves to the bottom, so that there are never two."""
    request, player, dms = at.request, at.player.id, at.updates.messages.dms
    if request.server_id == NO_SERVER and not at.live.record.options.private:
        dms.follow()
        if dms.reached([player]) and dms.writers[player].message_id != (request.message_id or 0):
            at.live.choosing = {**at.live.choosing, player: choosing}
            dms.writers[player].moving = True
            at.updates.wake()
            await request.turn_to(say("boards.done.in_dm"))
            return
    await at.choose(choosing)


async def board_meant(request: Request, tables: RunningTables, key: str) -> LiveTable[Match]:
    """As at cards, but a game that went to a thread is pointed to from outside it."""
    places = [live.record.channel_id for live in await open_to(request, tables) if live.record.game == key]
    if places and request.channel_id not in places and not await tables.private.of(request.user_id, key):
        raise Refusal(BoardReason.GAME_ELSEWHERE, name=", ".join(f"<#{place}>" for place in places))
    return await table_meant(request, tables, key)


async def game_meant(request: Request, tables: RunningTables, key: str) -> LiveTable[Match]:
    """A challenge gives way to the game against the computer that they are playing while they wait."""
    live = await board_meant(request, tables, key)
    return (live.table.status is Status.LOBBY and tables.private.recent(request.user_id, key)) or live


async def private_first(request: Request, tables: RunningTables, key: str) -> LiveTable[Match]:
    return await tables.private.of(request.user_id, key) or await board_meant(request, tables, key)


async def open_to(request: Request, tables: RunningTables) -> list[LiveTable[Match]]:
    """The caller's board games in this server, with the challenges that they have made or been made."""
    return [
        live
        for live in tables.service.naming(request.user_id)
        if isinstance(live.table, Match) and live.record.server_id == request.server_id != NO_SERVER
        if await sight.caller_sees(tables.api.pacer, request, live.record.server_id, live.record.channel_id)
    ]


def board_controls(tables: RunningTables, controls: Mapping[Verb, TableControl[Match]]) -> Handlers:
    handlers: dict[str, Handler] = {}
    for key in dict.fromkeys(TABLE_KEYS.values()):
        by_verb = {verb.at(key): partial(worded, key, handler) for verb, handler in controls.items()}
        handlers |= {
            verb: partial(_press, tables, key, one)
            for verb, one in table_controls(tables, key, by_verb).items()
        }
    return handlers


async def _press(
    tables: RunningTables, key: str, handler: Handler, request: Request, pressed: Control
) -> None:
    with in_board_words(key):
        async with explaining_the_end(request, tables, key, pressed):
            await handler(request, pressed)


async def worded(
    key: str, handler: Callable[..., Awaitable[None]], *args: Request | AtBoard | Control
) -> None:
    with in_board_words(key):
        await handler(*args)
