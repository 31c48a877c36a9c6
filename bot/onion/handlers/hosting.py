"""The host's panel: the rules, the turn time, and who sits at the table."""

from dataclasses import replace
from typing import Any

from bot.onion import choices
from bot.onion.handlers.requests import AtTable, scene_of
from bot.onion.screens import settings
from bot.tables.requests import TableControls
from bot.tables.turn_time import read_turn_time
from bot.ui.controls import Control, read_named, read_number, unknown_control
from bot.ui.refusals import BotReason
from data import servers
from data.table_record import TableOptions
from engine.cards import DeckName
from engine.computer.characters import CHARACTERS
from engine.game import Status
from engine.refusal import Refusal
from engine.rules import MODIFIER_SETS, NEEDS, PRESETS, Modifier, Rules, Ties, with_needs
from engine.table import seating
from engine.table.state import Table
from engine.values import PlayerId, is_computer


async def show_panel(at_table: AtTable, _: Control) -> None:
    at_table.require_host()
    await at_table.request.reply(settings.panel(scene_of(at_table)))


async def ask_amounts(at_table: AtTable, _: Control) -> None:
    at_table.require_host()
    await at_table.request.ask(settings.amounts_form(scene_of(at_table)))


async def change_setting(at_table: AtTable, pressed: Control) -> None:
    at_table.require_host()
    request, record, setting = at_table.request, at_table.live.record, pressed.text(1)
    if setting in ("add", "remove"):
        player = PlayerId(read_number("".join(request.values)))
        await at_table.change(lambda table: (_add if setting == "add" else _remove)(table, player))
    else:
        if setting == "amounts":
            rules, options = _typed(record.table.rules, record.options, request.fields)
        else:
            rules, options = _chosen(record.table.rules, record.options, setting, request.values)
        async with request.db.read() as session:
            if rules.gambling and (await servers.settings(session, record.server_id)).non_gambling_only:
                raise Refusal(BotReason.NON_GAMBLING_ONLY)
        await at_table.service.change(
            at_table.live, lambda table: seating.set_rules(table, rules), options=options
        )
    await request.update(settings.panel(scene_of(at_table)))


def _add(table: Table, computer: PlayerId) -> Table:
    if computer not in CHARACTERS:
        raise unknown_control()
    return seating.join(table, computer)


def _remove(table: Table, player: PlayerId) -> Table:
    """During play, removing must not be a way to fold a rival."""
    member = table.member(player)
    if member is not None and table.status is Status.PLAYING:
        if is_computer(player):
            return seating.unseat(table, player)
        if not member.missed:
            raise Refusal(BotReason.NOT_ABSENT)
    return seating.leave(table, player)


def _typed(rules: Rules, options: TableOptions, fields: dict[str, str]) -> tuple[Rules, TableOptions]:
    stake, limit, purse, turn = (fields.get(key, "") for key in ("stake", "limit", "purse", "turn"))
    return choices.with_money(rules, stake, limit, purse), replace(options, turn_seconds=read_turn_time(turn))


def _chosen(
    rules: Rules, options: TableOptions, setting: str, values: list[str]
) -> tuple[Rules, TableOptions]:
    value = "".join(values)
    if setting == "preset" and value in PRESETS:
        return choices.with_preset(rules, value), options
    if setting == "set" and value in MODIFIER_SETS:
        return replace(rules, modifiers=MODIFIER_SETS[value]), options
    if setting == "ties":
        return replace(rules, ties=read_named(value, Ties)), options
    if setting == "modifiers":
        ticked = {modifier for modifier in Modifier if str(modifier.value) in values}
        # Unticking one takes away those that need it; ticking one brings what it needs.
        unticked = rules.modifiers - ticked
        return replace(
            rules, modifiers=with_needs(m for m in ticked if NEEDS.get(m) not in unticked)
        ), options
    if setting != "switches":
        raise unknown_control()
    switches: dict[str, Any] = {name: name in values for name in choices.HOUSE_RULES}
    deck = DeckName.CAROC if "caroc" in values else DeckName.STANDARD
    chosen = replace(rules, gambling="no_money" not in values, deck=deck, **switches)
    return chosen, replace(options, hints="hints" in values)


CONTROLS: TableControls[Table] = {"manage": show_panel, "amounts": ask_amounts, "set": change_setting}
