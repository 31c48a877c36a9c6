"""Six-player rounds through the bot, counting their waits, taps and requests."""

from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.demo.world import answer_to, instant_settings, simulated
from engine.round.actions import Ask
from engine.table import turns
from tests.bot.driving import cheapest_move, lobby, order, state, waited_for

PLAYERS = 6
ROUNDS_IN_A_WORLD = 10
DEEP_PURSE = "$20"
"""So that no part is skipped for want of money."""
_EXEMPT = ("/interactions/", "/webhooks/")


@dataclass
class Pace:
    waits: list[int] = field(default_factory=list)
    clocks: list[int] = field(default_factory=list)
    taps: list[int] = field(default_factory=list)
    moves: int = 0
    limited_requests: int = 0
    requests: int = 0


async def stand(member):
    """Give a standing order at the draw, or else move. Returns the taps that took."""
    hand = member.dm
    if "Keep all five" in hand.buttons and "You will" not in hand.text:
        await order(member, "Match up to…", hand, amount="$3")
        return 4
    await cheapest_move(member, hand)
    return 1


async def play_at_random(member, rng):
    """Any move that keeps the round alive and declares nothing."""
    hand = member.dm
    offered = (hand.buttons | hand.choices).items()
    labels = [label for label, target in offered if ":play:" in target and not label.startswith("Pass")]
    await member.press(hand, rng.choice(labels))


async def play_round(world, members, rng, pace):
    stander, clocks, taps = members[0], {}, 0
    while round_ := state(world).live_round:
        clocks[turns.wait_of(state(world))] = round_.current.ask
        member = rng.choice(waited_for(members))
        if member is stander:
            taps += await stand(member)
        else:
            await play_at_random(member, rng)
        pace.moves += 1
    for member in members:
        await member.press(member.dm, "Ready")
    pace.moves += len(members)
    pace.clocks.append(len(clocks))
    # The Lady's or Fate's choice of card has a clock of its own, but the table is still waiting for one turn.
    pace.waits.append(sum(ask is not Ask.PICK for ask in clocks.values()))
    pace.taps.append(taps + 1)


async def measure(rounds, seed, *, quick):
    pace, rng = Pace(), Random(seed)
    while len(pace.waits) < rounds:
        with TemporaryDirectory() as folder:
            async with simulated(instant_settings(Path(folder) / "cmo.db"), rng.getrandbits(32)) as world:
                host, *_ = members = await lobby(world, PLAYERS, purse=DEEP_PURSE)
                if quick:
                    await host.choose(
                        answer_to(await host.press(world.table(), "Settings")), "House rules", "quick"
                    )
                await host.press(world.table(), "Deal")
                before = len(world.env.http_requests)
                for _ in range(min(ROUNDS_IN_A_WORLD, rounds - len(pace.waits))):
                    await play_round(world, members, rng, pace)
                made = world.env.http_requests[before:]
                pace.requests += len(made)
                pace.limited_requests += sum(not request.path.startswith(_EXEMPT) for request in made)
    return pace
