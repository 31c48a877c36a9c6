"""Shared screens for those who read another language than the server's.

A notice is written in the language of the people whom it mentions, if they have one in common. Everything
else has In words, which gives one member a copy in theirs.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum, auto

from msgspec import structs

from bot.ui.controls import Control, control
from bot.ui.menu import COPY_POST, WayOn, menu_button
from bot.ui.names import inert
from bot.ui.screens import Button, Buttons, Divider, Screen, rows, screen
from bot.ui.text import ENGLISH, in_language, language, say
from data.ids import UserId
from data.players import Player

COPY_TABLE = "copy-table"
STOP_CALLS = "stop-calls"


class Stop(StrEnum):
    """The ways to stop notices about tables. A notice's copy offers the same one."""

    REMINDERS = auto()
    CHALLENGES = auto()
    CALLS = auto()

    def button(self) -> Button:
        key, target = _STOPS[self]
        return Button(say(key), target)

    def notice(
        self, text: str, *buttons: Button | None, pings: tuple[UserId, ...] = (), silent: bool = False
    ) -> Screen:
        """A notice that ends with this way to stop its kind."""
        controls = rows([*buttons, self.button()])
        return Screen((text, *controls), pings=pings, plain=True, silent=silent, stop=self)


_STOPS = {
    Stop.REMINDERS: ("notices.lobby.stop", control("pref", "reminders", 0)),
    Stop.CHALLENGES: ("challenges.stop", control("challenges", "off")),
    Stop.CALLS: ("finding.button.stop", control(STOP_CALLS)),
}


def in_words_button(target: Control) -> Button:
    return Button(say("table.button.words"), target)


def copy_table_button(table_id: int) -> Button:
    return in_words_button(control(COPY_TABLE, table_id))


def copy_post_button(period: str, key: str) -> Button:
    return in_words_button(control(COPY_POST, period, key))


def languages_of(people: Iterable[Player]) -> dict[UserId, str]:
    return {one.discord_id: one.preferences.language or ENGLISH for one in people if one.discord_id}


def for_mentioned(make: Callable[[], Screen], reads: Mapping[UserId, str], copy: Control) -> Screen:
    """Call it in the server's language. `reads` lacks anyone whose language is not known."""
    notice = make()
    theirs, *others = {reads.get(user) for user in notice.pings} or {None}
    if theirs is None or others:
        return with_copy(notice, copy)
    if theirs == language():
        return notice
    with in_language(theirs):
        return make()


def with_copy(notice: Screen, copy: Control) -> Screen:
    """With In words, for a copy of the table or tournament that it is about."""
    words = in_words_button(control(copy.verb, *copy.args, notice.stop) if notice.stop else copy)
    told = (block for block in notice.blocks if not isinstance(block, Buttons))
    return structs.replace(notice, blocks=(*told, *rows([*notice.controls, words])))


def copy_of(shared: Screen, again: Control, live: Iterable[Button]) -> Screen:
    """Nothing keeps it up to date, so only the `live` buttons can be pressed. The others are named."""
    last = [Button(say("table.button.update"), again), menu_button(WayOn.HOME)]
    pressable = {one.target: one for one in (*live, *last)} | {again: last[0]}
    blocks = (
        _named(one for one in block.buttons if one.target not in pressable)
        if isinstance(block, Buttons)
        else block
        for block in shared.in_words().blocks
    )
    told = (block for block in blocks if isinstance(block, str | Divider))
    return screen(*told, say("table.copy"), *rows(pressable.values()), accent=shared.accent)


def _named(buttons: Iterable[Button]) -> str:
    names = " ".join(f"[{inert(button.label)}]" for button in buttons)
    return names and f"-# {names}"
