"""Past play: a list of it, and one round or battle replayed a step at a time."""

from collections.abc import Sequence
from enum import StrEnum, auto

from bot.tables.game import Replay
from bot.tables.replay import replay_step
from bot.ui import menu
from bot.ui.controls import control
from bot.ui.height import PHONE, first_within
from bot.ui.names import Names
from bot.ui.screens import Button, Choice, Menu, Screen, lines, rows, screen
from bot.ui.text import say
from data.ids import HistoryId
from data.records.history import NEWEST, PastPlay
from engine.values import PlayerId


class Scope(StrEnum):
    MINE = auto()
    CHANNEL = auto()


def listing(
    scope: Scope,
    played: Sequence[tuple[PastPlay, Replay]],
    names: Names,
    me: PlayerId | None,
    *,
    more: bool,
    page: HistoryId,
    days: int,
    in_dm: bool = False,
) -> Screen:
    """As many as fit on a phone. Older goes on from the last of those."""
    fullest_first = (
        _listing(scope, played[:count], names, me, more or count < len(played), page, days, in_dm)
        for count in range(len(played), 0, -1) or [0]
    )
    return first_within(PHONE, fullest_first)


def _listing(
    scope: Scope,
    played: Sequence[tuple[PastPlay, Replay]],
    names: Names,
    me: PlayerId | None,
    more: bool,
    page: HistoryId,
    days: int,
    in_dm: bool,
) -> Screen:
    listed, choices = [], []
    for place, (past, told) in enumerate(played, 1):
        yours = told.own_result(me) if me else ""
        listed.append(
            say("history.line", place=place, outcome=told.headline(names), at=past.ended_at, yours=yours)
        )
        choices.append(Choice(f"{place}. {told.headline(names.plain)}", str(past.id)))
    other = Scope.CHANNEL if scope is Scope.MINE else Scope.MINE
    buttons = [
        None if page == NEWEST else Button(say("history.newest"), control("history", scope, NEWEST)),
        Button(say("history.older"), control("history", scope, played[-1][0].id)) if more else None,
        None if in_dm else Button(say(f"history.scope.{other}"), control("history", other, NEWEST)),
        menu.menu_button(menu.WayOn.ME),
    ]
    return screen(
        f"### {say(f'history.scope.{scope}')}",
        lines(*listed) or say("history.empty"),
        say("history.kept", days=days),
        Menu(say("history.choose"), control("replay-one", scope, page), tuple(choices)) if choices else None,
        *rows(buttons),
    )


def replay(
    scope: Scope, past: PastPlay, told: Replay, step: int, names: Names, words: bool, page: HistoryId = NEWEST
) -> Screen:
    return replay_step(
        told,
        step,
        names,
        words,
        at=past.ended_at,
        to=lambda number, label: control("replay", scope, past.id, number, label, page),
        out=Button(say("history.button.list"), control("history", scope, page)),
    )
