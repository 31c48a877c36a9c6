"""`/cmo practice`: a private game against computers, with free chips and hints."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce

from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.onion import choices
from bot.tables.opening import open_private, server_settings
from bot.tables.private import NewGame
from bot.tables.running import RunningTables
from bot.ui.controls import Control, control, unknown_control
from bot.ui.screens import Button, Tone, rows, screen
from bot.ui.text import say
from data.modes import Practice
from data.table_record import TableRecord
from engine.computer.characters import Strength, free_character
from engine.game import Status
from engine.rules import MAX_PLAYERS, PRESETS, Rules
from engine.table import seating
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
    count, level = opponents or USUAL_OPPONENTS, strength or Strength.STEADY
    rules, computers = await _rules(request, preset), _computers(count, level)

    def as_asked(table: Table) -> bool:
        return not (opponents or strength or preset) or (rules, computers) == (table.rules, _opponents(table))

    def gives_way(old: TableRecord[Table]) -> bool:
        table = old.table
        return not table.people or table.status is Status.LOBBY or not (as_asked(table) or table.live_round)

    old = await open_private(request, tables, _new_game(rules, computers), gives_way)
    if old and as_asked(old.table):
        await tables.show_private(request, old)
    elif old:
        carry_on = Button(say("practice.carry_on"), control("refresh", old.id), Tone.MAIN)
        anew = Button(say("practice.anew"), control("practice", old.id, count, level, preset or ""))
        await request.reply(screen(say("practice.under_way"), *rows([carry_on, anew])))


async def again(request: Request, tables: RunningTables, closed: Table) -> None:
    """A rematch, unless the caller has begun another game since."""
    computers = _opponents(closed)[: MAX_PLAYERS - 1] or _computers(USUAL_OPPONENTS, Strength.STEADY)
    if since := await open_private(request, tables, _new_game(closed.rules, computers), lambda _: False):
        await tables.show_private(request, since)


async def _replace(tables: RunningTables, request: Request, pressed: Control) -> None:
    asked_about, count, preset = pressed.number(0), pressed.number(1), pressed.text(3) or None
    if not 1 <= count < MAX_PLAYERS or preset not in (None, *PRESETS):
        raise unknown_control()
    new = _new_game(await _rules(request, preset), _computers(count, pressed.named(2, Strength)))
    if since := await open_private(request, tables, new, lambda old: old.id == asked_about):
        await tables.show_private(request, since)


def _computers(count: int, strength: Strength) -> list[PlayerId]:
    chosen: list[PlayerId] = []
    for _ in range(count):
        chosen.append(free_character(strength, chosen))
    return chosen


def _opponents(table: Table) -> list[PlayerId]:
    return [member.player for member in table.members if is_computer(member.player)]


async def _rules(request: Request, preset: str | None) -> Rules:
    settings = await server_settings(request)
    rules = settings.rules if preset is None else choices.with_preset(settings.rules, preset)
    return replace(rules, gambling=False) if settings.non_gambling_only else rules


def _new_game(rules: Rules, computers: Sequence[PlayerId]) -> NewGame[Table]:
    return NewGame(
        ONION, Practice(), lambda owner: reduce(seating.join, computers, seating.open_table(rules, owner))
    )


def handlers(tables: RunningTables) -> Handlers:
    return {"practice": partial(_replace, tables)}
