"""A request at a board game, refused in a board game's words."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum, auto
from functools import partial

from bot.boards.controls import Verb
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
from bot.ui.refusals import BotReason
from data.ids import NO_SERVER
from engine.boards.match import Match
from engine.boards.match_play import MatchReason
from engine.boards.match_rules import TABLE_KEYS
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
    MEMBER_AND_COMPUTER = auto()
    BAD_MOVE_TIME = auto()
    COMPUTER_HAS_NO_CLOCK = auto()
    COMPUTERS_BUSY = auto()
    TOO_MANY_BOARDS_HERE = auto()
    NO_ROOM_FOR_BOARD = auto()
    COMPUTER_PLAYS_ON = auto()
    HINTS_ALONE = auto()
    NOT_YOUR_REMATCH = auto()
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


async def at_board(
    request: Request,
    tables: RunningTables,
    key: str,
    handler: TableHandler[Match],
    find: Finder | None = None,
) -> None:
    with in_board_words(key):
        live = await (find or game_meant)(request, tables, key)
        await handle_at(request, tables, live, partial(worded, key, handler))


async def board_meant(request: Request, tables: RunningTables, key: str) -> LiveTable[Match]:
    """As at cards, but a game that went to a thread is pointed to from outside it."""
    places = [live.record.channel_id for live in open_to(request, tables) if live.record.game == key]
    if places and request.channel_id not in places and not await tables.private.of(request.user_id, key):
        raise Refusal(BoardReason.GAME_ELSEWHERE, name=", ".join(f"<#{place}>" for place in places))
    return await table_meant(request, tables, key)


async def game_meant(request: Request, tables: RunningTables, key: str) -> LiveTable[Match]:
    """A challenge gives way to the game against the computer that they are playing while they wait."""
    live = await board_meant(request, tables, key)
    return (live.table.status is Status.LOBBY and tables.private.recent(request.user_id, key)) or live


async def private_first(request: Request, tables: RunningTables, key: str) -> LiveTable[Match]:
    return await tables.private.of(request.user_id, key) or await board_meant(request, tables, key)


def open_to(request: Request, tables: RunningTables) -> list[LiveTable[Match]]:
    """The caller's board games in this server, with the challenges that they have made or been made."""
    return [
        live
        for live in tables.service.naming(request.user_id)
        if isinstance(live.table, Match) and live.record.server_id == request.server_id != NO_SERVER
    ]


def board_controls(tables: RunningTables, controls: Mapping[Verb, TableControl[Match]]) -> Handlers:
    handlers: dict[str, Handler] = {}
    for key in dict.fromkeys(TABLE_KEYS.values()):
        by_verb = {verb.at(key): partial(worded, key, handler) for verb, handler in controls.items()}
        handlers |= {
            verb: partial(worded, key, one) for verb, one in table_controls(tables, key, by_verb).items()
        }
    return handlers


async def worded(
    key: str, handler: Callable[..., Awaitable[None]], *args: Request | AtBoard | Control
) -> None:
    with in_board_words(key):
        await handler(*args)
