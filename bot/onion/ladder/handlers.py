"""Play now, and the ladder's pages."""

from functools import partial

from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.onion.ladder import screens
from bot.onion.ladder.match import MatchScreens
from bot.onion.screens.modes import screens_of
from bot.tables.live import LiveTable
from bot.tables.opening import open_private, server_settings
from bot.tables.own_games import own_games
from bot.tables.private import NewGame
from bot.tables.running import RunningTables
from bot.ui.controls import Control, read_number, unknown_control
from bot.ui.menu import WayOn
from bot.ui.screens import Screen
from data import ladder as stored
from data.ids import EVERYWHERE
from data.ladder import Climb, LadderMatch, LadderReason
from data.table_record import TableRecord
from engine.game import Status
from engine.ladder import RUNGS, new_match
from engine.refusal import Refusal
from engine.table.game import ONION
from engine.table.state import Table

screens_of.register(LadderMatch, MatchScreens)


async def _play_now(tables: RunningTables, request: Request, _: Control) -> None:
    """Their match, or else a new one at the highest rung. A rung that is new to them is taught first."""
    climb, playing = await _climb(request), await _rung_under_way(tables, request)
    if playing or climb.at(climb.next_rung).begun:
        await _play(tables, request, climb, playing or climb.next_rung)
    else:
        await _teach(request, climb, climb.next_rung)


async def _show_ladder(tables: RunningTables, request: Request, _: Control) -> None:
    await _turn_to(request, screens.overview(await _climb(request), await _rung_under_way(tables, request)))


async def _show_rung(request: Request, pressed: Control) -> None:
    climb = await _climb(request)
    rung = read_number("".join(request.values)) if request.values else pressed.number(0)
    await _teach(request, climb, _open_rung(rung, climb))


async def _deal(tables: RunningTables, request: Request, pressed: Control) -> None:
    """A second number is the table of a match that they have agreed to give up."""
    climb = await _climb(request)
    giving_up = pressed.number(1) if pressed.args[1:] else None
    await _play(tables, request, climb, _open_rung(pressed.number(0), climb), giving_up)


async def _teach(request: Request, climb: Climb, rung: int) -> None:
    gambling, words = not (await server_settings(request)).non_gambling_only, await request.wants_words()
    await _turn_to(request, screens.lesson(rung, climb, gambling=gambling, words=words))


async def _play(
    tables: RunningTables, request: Request, climb: Climb, rung: int, giving_up: int | None = None
) -> None:
    gambling, first = not (await server_settings(request)).non_gambling_only, not climb.at(rung).begun
    match = partial(new_match, rung, rng=tables.service.rng, gambling=gambling, first=first)
    new = NewGame(ONION, LadderMatch(rung, first), match)
    old: LiveTable[Table] | None = await open_private(
        request, tables, new, lambda old: old.id == giving_up or not _can_go_on(old)
    )
    if old is None:
        return
    assert isinstance(old.record.mode, LadderMatch)
    playing, allowed = old.record.mode.rung, gambling or request.in_dm or not old.table.rules.gambling
    if playing == rung and allowed:
        await tables.show_private(request, old)
    else:
        await request.turn_to(screens.under_way(old.id, playing, rung, climb, allowed_here=allowed))


async def _rung_under_way(tables: RunningTables, request: Request) -> int | None:
    games = await own_games(request.db, tables, request.user_id, EVERYWHERE, ONION)
    modes = (game.record.mode for game in games if _can_go_on(game.record))
    return next((mode.rung for mode in modes if isinstance(mode, LadderMatch)), None)


def _can_go_on(match: TableRecord[Table]) -> bool:
    """Not if the bot stopped before it was dealt, or its player left while the computer had still to move."""
    return match.table.status is not Status.LOBBY and bool(match.table.people)


def _open_rung(rung: int, climb: Climb) -> int:
    if rung not in RUNGS:
        raise unknown_control()
    if rung > climb.next_rung:
        raise Refusal(LadderReason.RUNG_NOT_OPEN, name=screens.opponent_name(climb.next_rung))
    return rung


async def _climb(request: Request) -> Climb:
    async with request.db.read() as session:
        return await stored.of(session, request.user_id)


async def _turn_to(request: Request, shown: Screen) -> None:
    await request.turn_to(shown.in_words() if await request.wants_words() else shown)


def handlers(tables: RunningTables) -> Handlers:
    return {
        WayOn.PLAY_NOW: partial(_play_now, tables),
        WayOn.LADDER: partial(_show_ladder, tables),
        "rung": _show_rung,
        "climb": partial(_deal, tables),
    }
