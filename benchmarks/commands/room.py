"""What a visit is written with: a channel, and members who go by the messages that they are sent.

Whatever they do is timed, under the name of its command, verb or job.
"""

import asyncio
from contextlib import asynccontextmanager
from itertools import count
from random import Random

from benchmarks.commands.bench import Mistimed
from bot.ui.controls import MORE, Control, read_control
from data.database import Database
from tests.data.large_server import REGULAR, user_of
from tests.process.party import controls
from tests.process.running import database_in
from tests.process.standin import payloads
from tests.process.standin.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, FORM, Press
from tests.process.standin.places import dm_channel_of

COMPUTERS = "ComputerTurns._take_turn"
ANSWER_SECONDS = 30
_SUBCOMMAND, _GROUP, _USER, _CHANNEL = 1, 2, 6, 7
_BUTTON, _MENU, _TEXT_BOX = 2, 3, 4


def slash_commands(described, above=""):
    """Each one's options, by its whole name."""
    found = {}
    for command in described:
        name, options = f"{above} {command['name']}".strip(), command.get("options", [])
        if any(option["type"] in (_SUBCOMMAND, _GROUP) for option in options):
            found |= slash_commands(options, name)
        else:
            found[name] = {option["name"]: option for option in options}
    return found


class Room:
    def __init__(self, bench, channel, size, seed):
        self.bench = bench
        self.discord = bench.discord
        self.channel = channel
        self.size = size
        self.rng = Random(seed)
        self.written = {}
        """The messages of this visit by their ids, the last to be written last."""
        self.regular = Member(self, REGULAR, moderator=True)
        """The member with the longest past, who is also a moderator."""
        self._players = count(REGULAR + 1)
        self.discord.store.on_write = self._note

    def members(self, wanted):
        return [Member(self, next(self._players)) for _ in range(wanted)]

    def newcomer(self):
        """The bot has never heard of them."""
        return Member(self, self.size.members + self.channel)

    async def job(self, name):
        """Run a background job now."""
        async with self.bench.timing(f"job {name}"):
            await self.bench.ask("run", name)

    async def computers_move(self):
        while await self.bench.ask("is_waiting", COMPUTERS):
            await self.job(COMPUTERS)

    async def event(self, name, data):
        """Discord tells the bot something."""
        async with self.bench.timing(f"event {name}"):
            await self.discord.gateway.dispatch(name, data)
            # Nothing answers an event, but the bot takes it before whatever follows it.
            await self.regular.suggest("cmo rules", topic="", timed=False)

    async def time_passes(self, seconds):
        """The bot takes the time from the next command. Its timers stay as they are."""
        self.discord.clock.ahead += seconds
        await self.regular.slash("cmo help")

    @asynccontextmanager
    async def database(self):
        """For setting up what would take too long to play."""
        db = await Database.open(database_in(self.bench.folder))
        try:
            async with db.write() as session:
                yield session
        finally:
            await db.close()

    async def close(self):
        """Its tables go with the channel, so that they add nothing to later rows."""
        await self.computers_move()
        await self.delete_channel(self.channel)

    async def delete_channel(self, channel):
        channels = self.discord.places.channels
        for thread in [one.id for one in channels.values() if one.parent and one.parent.id == channel]:
            del channels[thread]
        await self.event("CHANNEL_DELETE", channels.pop(channel).payload)

    def _note(self, message):
        self.written.pop(message["id"], None)
        self.written[message["id"]] = message


class Member:
    def __init__(self, room, player, *, moderator=False):
        self.player = player
        self.user = user_of(player)
        self.channel = room.channel
        """Where they are reading and typing."""
        self._room = room
        self._moderator = moderator
        self._presses = []

    async def slash(self, command, /, **options):
        detail = " ".join(f"{name}:{one}" for name, one in options.items() if not isinstance(one, Member))
        async with self._room.bench.timing(f"/{command}", detail):
            await self._interact(COMMAND, None, self._command(command, options))

    async def suggest(self, command, /, *, timed=True, **typed):
        """Type part of one option. Returns the values that are suggested."""
        ((option, text),) = typed.items()
        data = self._command(command, typed, focused=True)
        if not timed:
            return await self._interact(AUTOCOMPLETE, None, data)
        async with self._room.bench.timing(f"/{command}, suggesting {option}", text):
            press = await self._interact(AUTOCOMPLETE, None, data)
        return [choice["value"] for choice in press.offered["choices"]]

    def find(self, verb, *args):
        """The message, component and control of the newest with that verb, and those among its arguments."""
        for message in self._messages():
            for control, part in _offered(message):
                if control.verb == verb and {*map(str, args)} <= {*control.args}:
                    return message, part, control
        return None

    def has(self, verb):
        """Whether it is among the last controls that were sent to them alone."""
        own = (one for one in self._messages() if one["id"] not in self._room.discord.messages[self.channel])
        return any(control.verb == verb for control, _ in _offered(next(filter(controls, own))))

    async def press(self, verb, *args, choose=None):
        """A button, or a menu with the values to `choose` or else with any."""
        if (found := self.find(verb, *args)) is None:
            seen = [str(control) for message in self._messages() for control, _ in _offered(message)]
            raise Mistimed(f"No {verb} {args} among {seen[:40]}")
        message, part, control = found
        if part["type"] == _MENU and read_control(part["custom_id"]).verb == MORE:
            await self.send(control, message, [str(control)], part["custom_id"])
            return
        if part["type"] == _MENU and choose is None:
            values = [option["value"] for option in part["options"]]
            choose = self._room.rng.sample(values, part.get("min_values") or 1)
        await self.send(control, message, choose or ())

    async def press_as(self, verb, like, *args):
        """One that takes long to reach. It is pressed where `like` is, with its arguments unless given."""
        message, _, control = self.find(like)
        await self.send(Control(verb, tuple(map(str, args)) or control.args), message)

    async def send(self, control, message, values=(), custom_id=None):
        kind = _MENU if values else _BUTTON
        data = {"custom_id": custom_id or str(control), "component_type": kind, "values": list(values)}
        async with self._room.bench.timing(f"control {control.verb}"):
            await self._interact(COMPONENT, message, data)

    async def fill(self, **fields):
        """Submit the form that their last press opened."""
        asked = self._presses[-1]
        boxes = [{"type": _TEXT_BOX, "custom_id": name, "value": text} for name, text in fields.items()]
        data = {"custom_id": asked.offered["custom_id"], "components": [{"type": 1, "components": boxes}]}
        async with self._room.bench.timing(f"control {read_control(data['custom_id']).verb}"):
            await self._interact(FORM, asked.message, data)

    def _messages(self):
        own = {reply["id"] for press in self._presses for reply in press.replies}
        public = [self._room.discord.messages[one] for one in (self.channel, dm_channel_of(self.user))]
        for message in reversed(self._room.written.values()):
            if message["id"] in own or any(message["id"] in channel for channel in public):
                yield message

    async def _interact(self, kind, message, data):
        channel = int(message["channel_id"]) if message else self.channel
        press = Press(self.user, channel, message, kind, self._moderator)
        self._presses.append(await self._room.discord.interactions.begin(press, data))
        await asyncio.wait_for(press.answered.wait(), ANSWER_SECONDS)
        if press.missed:
            raise Mistimed(f"No answer in time to {data}")
        return press

    def _command(self, command, options, focused=False):
        described, given = slash_commands(self._room.discord.commands)[command], []
        resolved = {"users": {}, "members": {}, "channels": {}}
        for name, value in options.items():
            kind = described[name]["type"]
            if kind == _USER:
                member, value = payloads.member(value.user), str(value.user)
                resolved["members"][value], resolved["users"][value] = member, member["user"]
            elif kind == _CHANNEL:
                channel = self._room.discord.places.channels[value].payload
                resolved["channels"][value := str(value)] = channel | {"permissions": "0"}
            given.append({"name": name, "type": kind, "value": value, "focused": focused})
        top, *below = command.split()
        for depth, name in enumerate(reversed(below)):
            given = [{"name": name, "type": _GROUP if depth else _SUBCOMMAND, "options": given}]
        return {"id": "1", "name": top, "type": 1, "options": given, "resolved": resolved}


def _offered(message):
    """With the choices of a More menu as controls of their own."""
    for control, part in controls(message):
        if control.verb == MORE:
            yield from ((read_control(option["value"]), part) for option in part["options"])
        elif not part.get("disabled"):
            yield control, part
