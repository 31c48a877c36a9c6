"""A table at one instant, as delivery needs it. Each screen is made at most once."""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from bot.delivery.display import Reminder
from bot.tables.clock import Alert
from bot.tables.game import Facts, Game
from bot.tables.live import AnyTable
from bot.tables.turn_time import SLOW_TURN
from bot.ui.screens import Accent, Screen, countdown, rows, screen
from bot.ui.text import say
from data.ids import UserId
from data.players import Player
from engine.game import Status
from engine.values import PlayerId


class TableDisplay:
    def __init__(self, live: AnyTable, game: Game[Any], facts: Facts[Any], alert: Alert) -> None:
        self.facts = facts
        self.alert = alert
        self._game = game
        self._cover = live.wait.cover
        self._made: dict[Hashable, Screen] = {}
        self.closed = live.table.status is Status.CLOSED
        self.number: int = live.table.number
        self.finished = live.rules.outcome(live.table) is not None
        self.playing = live.rules.playing(live.table)
        self.players: Mapping[PlayerId, Player] = facts.players
        self.asked: Collection[PlayerId] = live.wait.players
        self.wait = live.wait.name
        self.slow = facts.record.options.turn_seconds >= SLOW_TURN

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
        if self.alert is Alert.NONE or not self.asked:
            return None
        gentle, deadline = self.alert is Alert.MENTION, self.facts.record.deadline
        # At a slow table the turn's own DM has already notified those who get one.
        mentioned = tuple(
            player.discord_id
            for player in (self.players[one] for one in self._cover or self.asked)
            if player.discord_id
            and player.preferences.reminders
            and not (gentle and self.slow and player.preferences.gets_dms)
        )
        if not mentioned:
            return None
        key = "secret" if self._cover else "mention" if gentle else "warning"
        mentions = " ".join(f"<@{discord_id}>" for discord_id in mentioned)
        text = say(f"lobby.notice.{key}", mentions=mentions, countdown=countdown(deadline))
        return Reminder((deadline, gentle), self._notice(text, Accent.TURN, mentioned), gentle)

    def overtaken(self) -> Screen:
        return screen(
            say(
                "notices.overtaken.private"
                if self.facts.record.options.private
                else "notices.overtaken.newer"
            )
        )

    def dms_closed(self, discord_id: UserId) -> Screen:
        return self._notice(say("lobby.notice.dms_closed", user=discord_id), Accent.PLAIN, (discord_id,))

    def _notice(self, text: str, accent: Accent, pings: tuple[UserId, ...]) -> Screen:
        return Screen((text, *rows([self._game.private_button(self.facts)])), accent, pings)

    def _once(self, name: Hashable, pictures: bool, make: Callable[[Facts[Any]], Screen]) -> Screen:
        if (name, pictures) not in self._made:
            self._made[name, pictures] = make(self.facts if pictures else replace(self.facts, pictures=False))
        return self._made[name, pictures]
