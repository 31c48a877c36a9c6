"""No answer says that nothing changed when something did, whatever goes wrong and at whichever step.

Nothing here lists what writes. Every command is tried, and every control that leads on from there. Those
that change the database are run again with an error at each step that their clean run took.
"""

import asyncio
import re
import sqlite3
from collections import deque
from contextlib import asynccontextmanager, nullcontext
from random import Random

import pytest
from discord import AppCommandOptionType, app_commands

from bot.boards.menus import SO_FAR
from bot.demo.world import Seen
from bot.discord_io.routing import Router
from bot.ui.controls import read_control
from bot.ui.menu import WayOn
from bot.ui.text import catalogue
from data import database
from engine.boards.match_rules import TABLE_KEYS
from engine.game import Closing
from engine.round.actions import Ask
from engine.table.game import ONION
from tests.bot.driving import asking, change, skip_until
from tests.faults.askers import asker
from tests.faults.instant import watch  # noqa: F401
from tests.faults.wire import CALM, Trouble

AT_CARDS = ("no table", "onlooker", "lobby", "draw", "bet", "between", "closed")
AT_A_BOARD = ("alone", "no table", "challenged", "challenging", "battle", "offered", "between", "closed")
SITUATIONS = {ONION: AT_CARDS, **dict.fromkeys(TABLE_KEYS.values(), AT_A_BOARD)}
FIRST_MOVES = {"thud": ("dwarfs", "F1-F2", "G7-F6"), "stealth-chess": ("white", "e2e4", "e7e5")}
"""The side that begins, its move and a reply."""
OPTIONS = {"amount": "$49", "move": "bet 5c", "cards": "Ah Kh", "daily": "$6", "stake": "10c"}
"""Enough to make each command do something. A gift of so much is asked about first."""
ERRORS = {"transaction": ("bug", "storage"), "request": ("bug", "discord")}
SPARED = {ONION: (), "thud": ("storage", "discord"), "stealth-chess": ("bug",)}
"""The board games have their handlers in common, so they share the errors out."""
MEMBER_MENU, CHANNEL_MENU = 5, 8
NOTHING_CHANGED = re.compile(r"nothing (was|has|is) (been )?(changed|saved|done)|as they were", re.IGNORECASE)


class Saboteur:
    """Records the steps of the latest command or press, and spoils the one that it is told to."""

    def __init__(self, wire, monkeypatch):
        self.steps, self.plan, self._task = [], (None, None), None
        serve, transaction = Router.serve, database._transaction

        async def served(*args, **options):
            self.steps, self._task = [], asyncio.current_task()
            await serve(*args, **options)

        @asynccontextmanager
        async def spoiled(*args):
            async with transaction(*args) as session:
                yield session
                self._step("transaction")

        monkeypatch.setattr(Router, "serve", served)
        monkeypatch.setattr(database, "_transaction", spoiled)
        wire.weather = lambda: self._step("request")

    def _step(self, kind):
        if asker() is not self._task:
            return CALM
        self.steps.append(kind)
        place, error = self.plan
        if place != len(self.steps) - 1 or error not in ERRORS[kind]:
            return CALM
        if error == "bug":
            raise RuntimeError("planted")
        if error == "storage":
            full = sqlite3.OperationalError("database or disk is full")
            full.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise full
        return Trouble(400)


class Scene:
    """A new server in one of the situations, and its moderator, who can take one step after another.

    A step is a command's name, or a control's, or FORM to send the form that has just been opened.
    """

    FORM = "(form)"

    def __init__(self, world, game):
        self.world, self.game, self.last, self._presser = world, game, None, None
        self.commands = {name: one for name, one in commands_of(world).items() if _game_of(name) == game}
        self._typed = dict(OPTIONS)
        self.channel = world.env.create_guild("Trial").create_text_channel("cards")
        self.me = world.member("Ada", moderator=True, channel=self.channel)
        self.other = world.member("Bert", channel=self.channel)

    async def set_up(self, situation):
        self.world.bot.tables.rng = Random(1)
        await (self._at_cards if self.game == ONION else self._at_a_board)(situation)
        self.last = None

    async def _at_cards(self, situation):
        reached = AT_CARDS.index(situation)
        await self.other.slash("wallet")
        if situation == "onlooker":
            await self.other.slash("start")
        if reached >= AT_CARDS.index("lobby"):
            await self.me.slash("start")
            await self.other.slash("join")
        if situation == "closed":
            await self._change(lambda table: self._live.rules.close(table, Closing.STOPPED))
        elif reached >= AT_CARDS.index("draw"):
            await self.take("deal")
        if situation == "bet":
            await skip_until([self.me, self.other], asking(Ask.BET))
            if self._live.wait.players != (self._live.player_of(self.me.id).id,):
                self.me, self.other = self.other, self.me
        if situation == "between":
            await self._change(lambda table: self._live.rules.leave(table, table.people[1]))
            await self.other.slash("join")

    async def _at_a_board(self, situation):
        reached, key = AT_A_BOARD.index(situation), self.game
        side, self._typed["move"], reply = FIRST_MOVES[key]
        if situation == "alone":
            await self.me.slash(f"{key} start", computer="easy", side=side)
            await self.take(f"{key} move")
            self._typed["computer"] = "easy"
        if situation == "challenged":
            await self.other.slash(f"{key} start", opponent=self.me.actor)
        if reached >= AT_A_BOARD.index("challenging"):
            await self.me.slash(f"{key} start", side=side)
        if reached >= AT_A_BOARD.index("battle"):
            await self.other.press(self.world.latest(self.channel), "Accept")
        if situation == "closed":
            await self.take(f"{key} move")
            await self.other.slash(f"{key} move", move=reply)
            await self._change(lambda match: self._live.rules.leave(match, match.guest))
        elif reached >= AT_A_BOARD.index("offered"):
            await self.other.slash(f"{key} draw")
        if situation == "between":
            await self.take(f"{key} draw")

    @property
    def _live(self):
        return self.world.bot.tables.in_channel(self.channel.id, self.game)

    async def _change(self, step):
        await change(self.world, self._live, step)

    def answers(self):
        return [Seen(message) for message in (self.last.response, *self.last.followups) if message]

    def controls(self):
        """By name: those on the last answer, or else those that are in sight."""
        shown = self.answers() if self.last else [*self.world.messages(self.channel), *self.me.dms()]
        return {
            _name_of(part): (seen, part)
            for seen in shown
            for part in seen.parts
            if "custom_id" in part and not part.get("disabled")
        }

    def next_steps(self):
        return [self.FORM] if self.last and self.last.modal else list(self.controls())

    async def take(self, step):
        if step in self.commands:
            self.last = await self.me.actor.slash(self.channel, step, **self._options(step))
        elif step == self.FORM:
            fields = {one["custom_id"]: one.get("value") or "5c" for one in _fields(self.last.modal)}
            self.last = await self._presser.submit_modal(self.last, fields)
        else:
            seen, part = self.controls()[step]
            self._presser, custom_id = self.me._as(seen), part["custom_id"]
            if "options" in part:
                values = [one["value"] for one in part["options"][-max(part.get("min_values", 1), 1) :]]
                self.last = await self._presser.select(seen.message, values, custom_id=custom_id)
            elif picked := {MEMBER_MENU: self.other.actor, CHANNEL_MENU: self.channel}.get(part["type"]):
                self.last = await self._presser.select(seen.message, [picked], custom_id=custom_id)
            else:
                self.last = await self._presser.click(seen.message, custom_id=custom_id)

    def _options(self, name):
        return {
            one.name: self.other.actor
            if one.type is AppCommandOptionType.user
            else self._typed.get(one.name, "1")
            for one in self.commands[name].parameters
            if one.required or one.name in self._typed
        }


def _game_of(command):
    return next((key for key in TABLE_KEYS.values() if command.startswith(key)), ONION)


def _name_of(part):
    """Its verb. A board's menus have one between them, whether they choose a piece or make the move."""
    verb = read_control(part["custom_id"]).verb
    return f"{verb} piece" if "options" in part and part["options"][-1]["value"].startswith(SO_FAR) else verb


def _fields(part):
    if part.get("type") == 4:
        yield part
    for inner in (*part.get("components", ()), *filter(None, [part.get("component")])):
        yield from _fields(inner)


def commands_of(world):
    found = world.bot.tree.walk_commands()
    return {one.qualified_name: one for one in found if isinstance(one, app_commands.Command)}


class Trials:
    def __init__(self, watching, monkeypatch, error_log):
        self.world, self._connection, self._error_log = watching.world, watching.connection, error_log
        self.saboteur = Saboteur(watching.wire, monkeypatch)
        self._unspoiled = {}
        """By situation, a scene in which nothing has been changed."""
        self.answers = []
        """For each error: where it was planted, whether anything changed, and what was said."""

    def _version(self):
        """SQLite's own count of what other connections have committed."""
        return self._connection.execute("PRAGMA data_version").fetchone()

    async def scene(self, situation):
        if situation not in self._unspoiled:
            game, how_far = situation
            self._unspoiled[situation] = Scene(self.world, game)
            await self._unspoiled[situation].set_up(how_far)
        self._unspoiled[situation].last = None
        return self._unspoiled[situation]

    async def run(self, situation, path, plan=(None, None)):
        """The scene afterwards, and whether the last step changed anything."""
        scene, at_first = await self.scene(situation), self._version()
        for step in path[:-1]:
            await scene.take(step)
        before, self.saboteur.plan = self._version(), plan
        await scene.take(path[-1])
        self.saboteur.plan = None, None
        if self._version() != at_first:
            del self._unspoiled[situation]
        return scene, self._version() != before

    async def writers(self, game):
        """For each command and control that changes something: a way to it, and the steps that it takes."""
        found = {}
        for situation in ((game, how_far) for how_far in SITUATIONS[game]):
            tried, scene = set(), await self.scene(situation)
            paths = deque((step,) for step in (*scene.next_steps(), *scene.commands))
            while paths:
                path = paths.popleft()
                name = " ".join(path[-2:]) if path[-1] == Scene.FORM else path[-1]
                if name in tried or name in found:
                    continue
                # Every refusal leads to Home's pages, which are the same whatever is being played.
                if name in {*WayOn, "cmo home"} and situation != (ONION, "no table"):
                    continue
                tried.add(name)
                scene, changed = await self.run(situation, path)
                # Opening a private screen stores only that it is open, and is the way to other controls.
                if changed and not name.endswith(("board", "hand")):
                    found[name] = situation, path, self.saboteur.steps
                paths.extend((*path, step) for step in scene.next_steps())
        return found

    async def spoil(self, situation, path, steps):
        game, _ = situation
        for place, kind in enumerate(steps):
            for error in (one for one in ERRORS[kind] if one not in SPARED[game]):
                scene, changed = await self.run(situation, path, (place, error))
                said = "\n".join(seen.text for seen in scene.answers())
                self.answers.append(((path, place, error), changed, said))
                assert said or path[-1] not in scene.commands, f"no answer to {path}, {error} at step {place}"
                assert all("planted" in line for line in self._error_log.take())

    def lies(self):
        return [
            (where, said) for where, changed, said in self.answers if changed and NOTHING_CHANGED.search(said)
        ]


@pytest.fixture
def trials(watch, world, monkeypatch, error_log):  # noqa: F811
    return Trials(watch, monkeypatch, error_log)


def _board_writers(key, *more):
    verbs = ("accept", "call_off", "alone", "pick", "go", "offer", "agree", "play_on", "resign", *more)
    commands = ("start", "move", "draw", "resign")
    return {"b-rematch", "b-anew", *(f"{key}-{one}" for one in verbs), *(f"{key} {one}" for one in commands)}


KNOWN_WRITERS = {
    ONION: {
        "cmo daily",
        "give",
        "reset",
        "erase",
        "cmo start",
        "cmo tournament create",
        "join",
        "deal",
        "play",
    },
    "thud": _board_writers("thud", "next"),
    "stealth-chess": _board_writers("stealth-chess"),
}


@pytest.mark.parametrize("game", SITUATIONS)
async def test_no_answer_says_that_nothing_changed_when_something_did(trials, game):
    writers = await trials.writers(game)
    assert set(writers) >= KNOWN_WRITERS[game]
    for way in writers.values():
        await trials.spoil(*way)
    assert trials.lies() == []
    assert sum(bool(NOTHING_CHANGED.search(said)) for *_, said in trials.answers) >= len(writers)
    # Some errors after a commit are answered with the game itself, which shows what happened.
    unsure = sum(changed and "may have gone through" in said for _, changed, said in trials.answers)
    assert unsure > len(writers) * 3 / 4


async def test_a_request_that_forgot_its_commits_would_be_caught(trials, monkeypatch):
    monkeypatch.setattr(database.Commits, "watching", lambda _: nullcontext())
    await trials.run((ONION, "no table"), ("cmo daily",))
    await trials.spoil((ONION, "no table"), ("cmo daily",), trials.saboteur.steps)
    assert {error for (_, _, error), _ in trials.lies()} == {"bug", "storage"}


def test_a_refusal_leaves_it_to_the_request_to_say_that_nothing_changed():
    claims = [key for key, text in catalogue().items() if ".refusal." in key and NOTHING_CHANGED.search(text)]
    assert claims == [], "put that form in the file's [unchanged] table"
