"""The card table."""

from benchmarks.commands.bench import Mistimed
from tests.process.party import Party

MOST_ROUNDS = 20


class Seated(Party):
    """Members of the room, who choose their moves as any `Party` does."""

    def __init__(self, room, members):
        super().__init__(room.discord, 0)
        self.channel, self.users, self._rng = room.channel, [one.user for one in members], room.rng
        self.members = {one.user: one for one in members}

    def choose(self):
        """The bot has always finished writing by now, so a table that asks no one is stuck."""
        if choice := super().choose():
            return choice
        raise Mistimed("No table asks anyone anything")

    async def make(self, choice):
        self.answered.append(choice.question)
        await self.members[choice.user].send(choice.control, choice.message, choice.values)


async def _dealt(room, players, **terms):
    host, *guests = members = room.members(players)
    await host.slash("cmo start", turn="30m", **terms)
    for guest in guests:
        await guest.press("join")
    await host.press("deal")
    return Seated(room, members)


async def _play(party, *wanted, rounds=1):
    """Play whole rounds, until someone has pressed each wanted control and then done what goes with it."""
    wanted = dict(one if isinstance(one, tuple) else (one, None) for one in wanted)
    for played in range(1, MOST_ROUNDS):
        while (choice := party.choose()).control.verb != "ready":
            offered = ((verb, one) for verb in wanted for one in party.members.values() if one.has(verb))
            verb, member = next(offered, (None, None))
            if verb is None:
                await party.make(choice)
                continue
            await member.press(verb)
            if then := wanted.pop(verb):
                await then(member)
        if played >= rounds and not wanted:
            return
        while (choice := party.choose()).control.verb == "ready":
            await party.make(choice)
    raise Mistimed(f"No hand had {', '.join(wanted)}")


async def lobby(room):
    host, guest, late = room.members(3)
    await host.slash("cmo start")
    await guest.slash("cmo join")
    await late.press("copy-table")
    for verb in ("computer", "pace", "manage", "amounts"):
        await host.press(verb)
    await host.fill(turn="2m", stake="4c")
    await host.press("set", "preset")
    await host.press("manage", "modifiers")
    await host.press("set", "ties")
    await late.slash("cmo start")
    await late.press("thread")
    await guest.slash("cmo table")
    await guest.press("leave")
    await host.slash("cmo leave")


async def card_challenge(room):
    host, guest = room.members(2)
    await host.slash("cmo start", opponent=guest)
    await guest.press("call-off")
    await host.slash("cmo start", opponent=guest)
    await guest.press("accept")
    await host.slash("cmo leave")


async def slow_lobby(room):
    (host,) = room.members(1)
    await host.slash("cmo start")
    await host.press("stay-open")


async def slow_table(room):
    """It stays in the channel, since it becomes slow with both seated."""
    host, guest = room.members(2)
    await host.slash("cmo start")
    await guest.press("join")
    for verb in ("manage", "amounts"):
        await host.press(verb)
    await host.fill(turn="2d")
    await host.press("deal")
    await guest.press("leave-after")


async def rounds(room):
    party = await _dealt(room, 7)
    host, guest, *_ = party.members.values()
    await guest.slash("cmo hand")
    for verb in ("hand", "hand-words", "table-words"):
        await guest.press(verb)
    await host.slash("cmo stop")
    await host.press("unstop")
    party.folding = 0
    await _play(party, rounds=2)
    for page in ("working", "words"):
        await guest.press("working", page)
    await host.slash("cmo stop")
    await host.press("stop")
    await host.press("rematch")


async def moves(room):
    party = await _dealt(room, 4, preset="caroc")
    await _play(
        party,
        ("fold", lambda member: member.press_as("refresh", "fold")),
        ("amount", lambda member: member.fill(amount="7c")),
        "specials",
        "declare",
    )


async def by_hand(room):
    host, guest = members = room.members(2)
    await host.slash("cmo start", turn="30m")
    await host.press("manage")
    await host.press("set", "switches", choose=["by_hand"])
    await guest.press("join")
    await host.press("deal")
    party = Seated(room, members)
    party.folding = 0
    while not (laying := next((one for one in members if one.has("done")), None)):
        await party.make(party.choose())
    await laying.press("done")


async def orders(room):
    party = await _dealt(room, 4, preset="classic")
    *_, guest = party.members.values()
    for verb in ("keep", "withdraw", "stand", "upto"):
        await guest.press("orders")
        await guest.press(verb)
    await guest.fill(amount="20c")
    # Only the Dealer is offered the one, and only the others the other.
    for member in party.members.values():
        await member.press("orders")
        await member.press("nobet" if member.has("nobet") else "free")
        await member.press("orders")
        await member.press("withdraw")
    await _play(party, "reply", "bet-next", "buy-next")


async def typed_moves(room):
    party = await _dealt(room, 3)
    while (choice := party.choose()).control.verb != "ready":
        member = party.members[choice.user]
        await member.suggest("cmo play", move="ma")
        await member.slash("cmo play", move=(await member.suggest("cmo play", move=""))[0])


async def clocks(room):
    party = await _dealt(room, 3)
    await next(iter(party.members.values())).slash("cmo hand")
    await room.time_passes(60)
    for job in ("Clock._remind", "Receipts.flush"):
        await room.job(job)
    while not (away := next((one for one in party.members.values() if one.has("back")), None)):
        await room.job("Clock._expire")
    await away.press("back")
    await room.job("EphemeralHands._expire")


async def practice(room):
    ada = room.regular
    await ada.slash("cmo practice")
    await room.computers_move()
    await ada.slash("cmo practice", opponents=6, strength="sharp")
    await ada.press("practice")
    await room.computers_move()
    while not ada.has("ready"):
        await ada.press("hint")
        await ada.press("play")
        await room.computers_move()
