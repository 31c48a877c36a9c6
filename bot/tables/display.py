"""A table at one instant, as delivery needs it. Each screen is made at most once."""

from collections.abc import Callable, Collection, Hashable, Mapping
from functools import partial
from typing import Any

from bot.delivery.display import Reminder
from bot.now import now
from bot.tables.game import Facts, Game
from bot.tables.live import AnyTable
from bot.tables.turn_time import SLOW_TURN, time_left
from bot.ui.screens import Screen, rows, screen
from bot.ui.text import say
from data.ids import UserId
from data.players import Player
from engine.game import Status
from engine.values import PlayerId, evolve


class TableDisplay:
    def __init__(
        self, live: AnyTable, game: Game[Any], facts: Facts[Any], reminding: Collection[PlayerId]
    ) -> None:
        self.facts = facts
        self.reminding = reminding
        self._game = game
        self._cover = live.wait.cover
        self._made: dict[Hashable, Screen] = {}
        self.closed = live.table.status is Status.CLOSED
        self.number: int = live.table.number
        self.finished = live.rules.outcome(live.table) is not None
        self.players: Mapping[PlayerId, Player] = facts.players
        self.asked: Collection[PlayerId] = live.wait.players
        self.wait = live.wait.name
        self.slow = facts.record.options.turn_seconds >= SLOW_TURN
        self.playing = live.rules.playing(live.table) if game.has_secrets or self.slow else ()

    def table(self, *, pictures: bool) -> Screen:
        return self._once("table", pictures, self._game.table)

    def epilogue(self) -> Screen:
        return self._once("epilogue", True, self._game.epilogue)

    def result(self, *, pictures: bool) -> Screen:
        return self._once("result", pictures, self._game.result)

    def private(self, player: PlayerId, *, in_channel: bool, pictures: bool) -> Screen:
        return self._once(
            (player, in_channel),
            pictures,
            partial(self._game.private, player=player, in_channel=in_channel),
        )

    def reminder(self) -> Reminder | None:
        deadline = self.facts.record.deadline
        due = (self.players[one] for one in self._cover or self.asked if one in self.reminding)
        mentioned = tuple(one.discord_id for one in due if one.discord_id and one.preferences.reminders)
        if not mentioned or deadline is None:
            return None
        text = say(
            "notices.reminder",
            mentions=" ".join(f"<@{discord_id}>" for discord_id in mentioned),
            wanted=self._game.wanted(self.facts),
            left=time_left(round(deadline - now())),
        )
        return Reminder((self.wait, deadline), self._notice(text, mentioned))

    def overtaken(self) -> Screen:
        return screen(self._game.overtaken(self.facts))

    def dms_closed(self, discord_id: UserId) -> Screen:
        button = self._game.private_button(self.facts).label
        return self._notice(say("lobby.notice.dms_closed", user=discord_id, button=button), (discord_id,))

    def _notice(self, text: str, pings: tuple[UserId, ...]) -> Screen:
        return Screen((text, *rows([self._game.private_button(self.facts)])), pings=pings, plain=True)

    def _once(self, name: Hashable, pictures: bool, make: Callable[[Facts[Any]], Screen]) -> Screen:
        if (name, pictures) not in self._made:
            self._made[name, pictures] = make(self.facts if pictures else evolve(self.facts, pictures=False))
        return self._made[name, pictures]
