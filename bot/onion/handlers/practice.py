"""`/cmo practice`: a private game against computers, with free chips and hints."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.onion import choices
from bot.tables.live import LiveTable
from bot.tables.private import ALONE, owner
from bot.tables.running import RunningTables
from bot.ui.controls import Control, control, unknown_control
from bot.ui.screens import Button, Tone, rows, screen
from bot.ui.text import say
from data import servers
from engine.computer.characters import Strength, free_character
from engine.game import Status
from engine.rules import MAX_PLAYERS, PRESETS, Rules
from engine.table import rounds, seating
from engine.table.game import ONION
from engine.table.state import Table
from engine.values import PlayerId, is_computer

USUAL_OPPONENTS = 2


async def practice(
    request: Request,
    tables: RunningTables,
    opponents: int | None,
    strength: Strength | None,
    preset: str | None,
) -> None:
    """With nothing chosen, or the same as last time, it reopens the game that the caller has."""
    old: LiveTable[Table] | None = await tables.private.of(request.user_id, ONION)
    count, level = opponents or USUAL_OPPONENTS, strength or Strength.STEADY
    rules, computers = await _rules(request, preset), _computers(count, level)
    if old is None or not old.table.people or old.table.status is Status.LOBBY:
        await _begin(request, tables, rules, computers)
    elif not (opponents or strength or preset) or (rules, computers) == (
        old.table.rules,
        _opponents(old.table),
    ):
        await tables.show_private(request, old)
    elif old.table.live_round:
        carry_on = Button(say("practice.carry_on"), control("refresh", old.id), Tone.MAIN)
        anew = Button(say("practice.anew"), control("practice", old.id, count, level, preset or ""))
        await request.reply(screen(say("practice.under_way"), *rows([carry_on, anew])))
    else:
        await _begin(request, tables, rules, computers)


async def again(request: Request, tables: RunningTables, closed: Table) -> None:
    """A rematch, unless the caller has begun another game since."""
    if since := await tables.private.of(request.user_id, ONION):
        await tables.show_private(request, since)
    else:
        usual = _computers(USUAL_OPPONENTS, Strength.STEADY)
        await _begin(request, tables, closed.rules, _opponents(closed)[: MAX_PLAYERS - 1] or usual)


async def _replace(tables: RunningTables, request: Request, pressed: Control) -> None:
    count, preset = pressed.number(1), pressed.text(3) or None
    if not 1 <= count < MAX_PLAYERS or preset not in (None, *PRESETS):
        raise unknown_control()
    old = await tables.private.of(request.user_id, ONION)
    if old and old.id != pressed.number(0):
        # Only the game that was asked about may be given up.
        await tables.show_private(request, old)
    else:
        await _begin(
            request, tables, await _rules(request, preset), _computers(count, pressed.named(2, Strength))
        )


def _computers(count: int, strength: Strength) -> list[PlayerId]:
    chosen: list[PlayerId] = []
    for _ in range(count):
        chosen.append(free_character(strength, chosen))
    return chosen


def _opponents(table: Table) -> list[PlayerId]:
    return [member.player for member in table.members if is_computer(member.player)]


async def _rules(request: Request, preset: str | None) -> Rules:
    async with request.db.read() as session:
        settings = await servers.settings(session, request.server_id)
    rules = settings.rules if preset is None else choices.with_preset(settings.rules, preset)
    return replace(rules, gambling=False) if settings.non_gambling_only else rules


async def _begin(
    request: Request, tables: RunningTables, rules: Rules, computers: Sequence[PlayerId]
) -> None:
    table = seating.open_table(rules, await owner(request))
    for computer in computers:
        table = seating.join(table, computer)
    live = await tables.private.begin(request.user_id, ONION, ALONE, table)
    await tables.service.deal(live, rounds.deal)
    await tables.show_private(request, live)


def handlers(tables: RunningTables) -> Handlers:
    return {"practice": partial(_replace, tables)}
