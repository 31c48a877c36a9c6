"""A request at a board game."""

from collections.abc import Awaitable, Callable, Mapping
from enum import StrEnum, auto

from bot.boards.controls import BoardVerb, Choosing
from bot.discord_io import sight
from bot.discord_io.request import Request
from bot.discord_io.routing import Handler, Handlers
from bot.tables.live import LiveTable
from bot.tables.own_games import OwnGame, at_tables
from bot.tables.requests import (
    TableControl,
    TableHandler,
    TableRequest,
    about_game,
    handle_at,
    table_controls,
    usual_table,
)
from bot.tables.running import RunningTables
from bot.ui.text import listed, say
from engine.boards.match import Match
from engine.boards.match_rules import TABLE_KEYS
from engine.game import Status
from engine.refusal import Refusal

AtBoard = TableRequest[Match]
Finder = Callable[[Request, RunningTables, str], Awaitable[LiveTable[Match]]]


class BoardReason(StrEnum):
    GAME_ELSEWHERE = auto()
    CHALLENGE_IN_DM = auto()
    MEMBER_AND_COMPUTER = auto()
    BAD_MOVE_TIME = auto()
    COMPUTER_HAS_NO_CLOCK = auto()
    NO_ROOM_FOR_BOARD = auto()
    COMPUTER_PLAYS_ON = auto()
    HINTS_ALONE = auto()
    NOT_YOUR_CHALLENGE = auto()
    NOT_YOUR_REMATCH = auto()
    REMATCH_NEEDS_CHANNEL = auto()
    OPPONENT_GONE = auto()
    BATTLE_NOT_KEPT = auto()
    CANNOT_SEND_FILE = auto()


async def at_board(
    request: Request,
    tables: RunningTables,
    key: str,
    handler: TableHandler[Match],
    find: Finder | None = None,
) -> None:
    async with about_game(request, tables, key):
        await handle_at(request, tables, await (find or find_game)(request, tables, key), handler)


async def show_own_board(at: AtBoard, choosing: Choosing | None = None) -> None:
    """In a DM that already has a live board, that one moves to the bottom, so that there are never two."""
    request, player, dms = at.request, at.player.id, at.updates.messages.dms
    if request.in_dm and not at.live.record.private:
        dms.follow()
        if dms.reached([player]) and dms.writers[player].message_id != (request.message_id or 0):
            at.live.choosing = {**at.live.choosing, player: choosing}
            dms.writers[player].moving = True
            at.updates.wake()
            await request.turn_to(say("boards.done.in_dm"))
            return
    await at.choose(choosing)


async def find_table(request: Request, tables: RunningTables, key: str) -> LiveTable[Match]:
    """If their game is in another channel, such as a thread that was made for it, they are told where."""
    places = [one.record.channel_id for one in await open_to(request, tables) if one.record.game == key]
    if places and request.channel_id not in places and not await tables.private.of(request, key):
        raise Refusal(BoardReason.GAME_ELSEWHERE, name=listed((f"<#{place}>" for place in places), "unit"))
    return await usual_table(request, tables, key)


async def find_game(request: Request, tables: RunningTables, key: str) -> LiveTable[Match]:
    """A challenge gives way to the game against the computer that they are playing while they wait."""
    live = await find_table(request, tables, key)
    return (live.table.status is Status.LOBBY and tables.private.recent(request, key)) or live


async def find_private_first(request: Request, tables: RunningTables, key: str) -> LiveTable[Match]:
    return await tables.private.of(request, key) or await find_table(request, tables, key)


async def open_to(request: Request, tables: RunningTables) -> list[OwnGame]:
    """The caller's board games in this server, with the challenges that they have made or been made."""
    return [
        game
        for game in ([] if request.in_dm else at_tables(tables, request.user_id, request.server_id))
        if isinstance(game.record.table, Match)
        if await sight.caller_sees(tables.api.pacer, request, game.record.server_id, game.record.channel_id)
    ]


def board_controls(tables: RunningTables, controls: Mapping[BoardVerb, TableControl[Match]]) -> Handlers:
    handlers: dict[str, Handler] = {}
    for key in dict.fromkeys(TABLE_KEYS.values()):
        handlers |= table_controls(tables, key, {verb.at(key): one for verb, one in controls.items()})
    return handlers
