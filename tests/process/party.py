"""Members at a table on the stand-in, who go by nothing but the messages that they have been sent."""

import re
from dataclasses import dataclass
from functools import cache
from random import Random

import orjson

from bot.ui.controls import PREFIX, Control, read_control, stamp
from bot.ui.text import catalogue
from engine.computer.characters import CHARACTERS, Strength
from engine.round.actions import Move
from tests.process.standin.limits import parts
from tests.process.standin.payloads import name_of
from tests.process.standin.places import dm_channel_of
from tests.process.standin.server import until

TABLES_IN_A_SERVER = 10
_SELDOM = (Move.RAISE, Move.PASS)
_ANSWERING = ("play", "fold", "choose")
_ASKS = [
    found[0]
    for key, template in catalogue().items()
    if key.startswith("table.turn.") and (found := re.search(r"[^{}]*\{name\}[^{]*", template))
]
"""The words on either side of the name of whoever is on turn."""
_UNNAMED = [
    catalogue()[f"table.{key}"].partition("{")[0]
    for key in ("turn.fool", "turn.declare", "sealed.buy", "sealed.extra")
]
"""How the questions begin for which the table names no one, so that each must look at their own hand."""


@cache
def _asking(user):
    return re.compile("|".join(re.escape(ask.format(name=name_of(user))) for ask in _ASKS))


def controls(message):
    """Each control on the message, with its component."""
    return [(read_control(p["custom_id"]), p) for p in parts(message["components"]) if "custom_id" in p]


def text(message):
    return "\n".join(part.get("content", "") for part in parts(message["components"]))


def control_for(message, verb):
    found = re.search(
        rf'"custom_id":"({PREFIX}{verb}(:[^"]*)?)"', orjson.dumps(message["components"]).decode()
    )
    return found and read_control(found[1])


@dataclass(frozen=True)
class Choice:
    user: int
    message: dict
    control: Control
    values: tuple = ()

    @property
    def question(self):
        """The same for every answer to one question, so that none is answered twice."""
        return self.user, self.control.args[:3]


class Party:
    def __init__(self, discord, number, people=3, computers=0):
        self.discord = discord
        self.server = 1_000_000 + number // TABLES_IN_A_SERVER
        self.channel = 2_000_000 + number
        self.users = [3_000_000 + 10 * number + seat for seat in range(people)]
        self.computers = [one for one in CHARACTERS if CHARACTERS[one].strength is Strength.STEADY][
            :computers
        ]
        self.folding = 0.03
        self.answered = []
        self._rng = Random(number)
        discord.add_channel(self.server, self.channel)

    def tables(self):
        return [one for one in self.discord.messages[self.channel].values() if control_for(one, "manage")]

    @property
    def table(self):
        newest_first = reversed(self.discord.messages[self.channel].values())
        return next((message for message in newest_first if control_for(message, "manage")), None)

    def dm(self, user):
        return next(reversed(self.discord.messages[dm_channel_of(user)].values()), None)

    def choose(self):
        """What the member whose turn it is presses, or None until the messages ask someone."""
        if (table := self.table) is None:
            return None
        if ready := control_for(table, "ready"):
            offered = [Choice(user, table, ready) for user in self._seated()]
        else:
            shown = text(table)
            pointed = [u for u in self.users if _asking(u).search(shown)]
            unnamed = any(words in shown for words in _UNNAMED)
            offered = filter(None, map(self._answer, self.users if unnamed else pointed))
        return next((choice for choice in offered if choice.question not in self.answered), None)

    async def make(self, choice):
        self.answered = [*self.answered[-20:], choice.question]
        return await self.discord.press(choice.user, choice.message, stamp.on(choice.control), choice.values)

    async def move(self):
        return await answered(await self.make(await until(self.choose)))

    async def press(self, user, verb):
        table = await until(lambda: self.table)
        return await answered(await self.discord.press(user, table, stamp.on(control_for(table, verb))))

    async def open(self):
        await answered(await self.discord.slash(self.users[0], self.channel, "start"))
        await until(lambda: self.table)

    async def deal(self):
        await self.open()
        for guest in self.users[1:]:
            await self.press(guest, "join")
        for _ in self.computers:
            await self.press(self.users[0], "computer")
        await self.press(self.users[0], "deal")

    async def finish_round(self):
        def over():
            return self.table and control_for(self.table, "ready")

        while await until(lambda: over() or self.choose()) and not over():
            await self.move()

    def _seated(self):
        return self.users

    def _answer(self, user):
        dm, choices, weights = self.dm(user), [], []
        for control, part in controls(dm) if dm else ():
            move = control.verb in _ANSWERING and control.text(3).partition(".")[0]
            # A declaration leaves the question open, so it would not show as an answer.
            if not move or move == Move.DECLARE:
                continue
            values = tuple(option["value"] for option in part.get("options", ())[: part.get("min_values", 1)])
            # "play" is the button that confirms a fold.
            choices.append(Choice(user, dm, control if values else Control("play", control.args), values))
            weights.append(self.folding if move == Move.FOLD else 0.1 if move in _SELDOM else 1)
        return self._rng.choices(choices, weights)[0] if choices else None


async def answered(press):
    await until(press.answered.is_set)
    assert not press.missed, "the first answer came too late"
    return press


class Entrants(Party):
    """A tournament's players, who play in whichever of its threads asks them something."""

    def __init__(self, discord, number, people=8):
        super().__init__(discord, number, people)
        self._table = None

    @property
    def threads(self):
        channels = self.discord.places.channels.values()
        return [one for one in channels if one.parent and one.parent.id == self.channel]

    @property
    def table(self):
        return self._table

    @property
    def podiums(self):
        return [one for one in self.discord.messages[self.channel].values() if "champion" in text(one)]

    def choose(self):
        for thread in self.threads:
            newest_first = reversed(self.discord.messages[thread.id].values())
            self._table = next((one for one in newest_first if control_for(one, "standings")), None)
            if choice := super().choose():
                return choice
        return None

    def _seated(self):
        return [user for user in self.users if name_of(user) in text(self.table)]
