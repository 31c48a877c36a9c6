"""The screens that `cmo doctor --channel` tries: real ones, from a made-up round at a full table."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from bot.now import now
from bot.onion.game import Onion
from bot.tables.game import Snapshot
from bot.ui.controls import control
from bot.ui.screens import MAX_ALT, MAX_TEXT, Button, Buttons, Image, Screen, rows, screen, units
from data.ids import ChannelId, ServerId, TableId
from data.modes import ForWallets
from data.players import Player
from data.table_record import InChannel, TableOptions, TableRecord
from engine.rules import MAX_PLAYERS, Rules
from engine.simulation import Habits, Sitting
from engine.table.game import ONION
from engine.table.state import Table
from engine.values import PlayerId

NO_TABLE = TableId(0)
"""No table has this id, so a press on the trial can reach none."""
MAX_COMPONENTS = 40
_NAMES = ("Ridcully", "Weatherwax", "Ogg", "Vimes", "Rincewind", "Dibbler", "Nobbs")
_STAYING_IN = Habits(
    giving_up=0.001, leaving=0, joining=0, timing_out=0, answering_ahead=0, standing_choice=0
)


@dataclass(frozen=True)
class Samples:
    table: Screen
    next_move: Screen
    """With the same picture as the table, if it has one."""
    largest: dict[str, Screen]
    """By what each is."""


def samples(server_id: ServerId, channel_id: ChannelId, *, pictures: bool) -> Samples:
    game, options = Onion(), TableOptions(hints=True)
    players = {PlayerId(n): Player(PlayerId(n), None, name) for n, name in enumerate(_NAMES[:MAX_PLAYERS], 1)}
    lobby, *in_play, finished = (
        Snapshot(
            TableRecord(
                NO_TABLE,
                InChannel(server_id, channel_id),
                ONION,
                ForWallets(),
                options,
                state,
                deadline=now() + 60,
            ),
            players,
            lacking="",
            pictures=pictures,
        )
        for state in _a_round(list(players))
    )
    tables = [game.table(snapshot) for snapshot in in_play]
    hands = [game.own_screen(snapshot, next(iter(players)), in_channel=False) for snapshot in in_play]
    table, next_move = next(_edits(tables, pictures))
    largest = {
        "the lobby": game.table(lobby),
        "the fullest table": max(tables, key=_characters),
        "the longest hand": max(hands, key=_characters),
        "the hand with the most buttons": max(hands, key=_buttons),
        "the Showdown": game.result(finished),
        "a message at every documented limit": _at_the_limits(table.image),
    }
    return Samples(table, next_move, largest)


def _a_round(players: list[PlayerId]) -> list[Table]:
    """From the full lobby to the result."""
    rules, states = Rules(), []

    def noted(table: Table) -> Table:
        states.append(table)
        return table

    Sitting(rules, dict.fromkeys(players, rules.purse), Random(1), noted, _STAYING_IN).play_round()
    dealt = next(place for place, state in enumerate(states) if state.live_round)
    return states[dealt - 1 :]


def _edits(tables: list[Screen], pictures: bool) -> Iterator[tuple[Screen, Screen]]:
    for before, after in pairwise(tables):
        if before != after and (not pictures or after.digests.shares_picture(before.digests)):
            yield before, after


def _characters(shown: Screen) -> int:
    return sum(units(block) for block in shown.blocks if isinstance(block, str))


def _buttons(shown: Screen) -> int:
    return sum(len(block.buttons) for block in shown.blocks if isinstance(block, Buttons))


def _at_the_limits(image: Image | None) -> Screen:
    """What the largest possible screen is cut to fit."""
    buttons = rows(Button(_filler(80), control("hand", NO_TABLE, number)) for number in range(30))
    picture = Image(image.picture, _filler(MAX_ALT)) if image else None
    # The container, the rows and their buttons are components too.
    texts = MAX_COMPONENTS - 1 - bool(picture) - sum(1 + len(row.buttons) for row in buttons)
    sizes = (len(range(start, MAX_TEXT, texts)) for start in range(texts))
    return screen(*map(_filler, sizes), picture, *buttons)


def _filler(length: int) -> str:
    return ("A trial. " * length)[: length - 1] + "."
