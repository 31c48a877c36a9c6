"""Six-player rounds through the bot in simulated time, by people who take a while over each decision."""

from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.demo.world import instant_settings
from bot.onion.screens.lobby import BETS_TAKEN, QUICKEST, SLOWEST
from bot.ui.controls import read_control
from tests.bot.driving import lobby, next_round, order, state
from tests.faults.watch import watched

PLAYERS = 6
ROUNDS_IN_A_WORLD = 10
DEEP_PURSE = "$20"
"""So that no part is skipped for want of money."""
CHEAPEST = ("swap.", "bet.", "match.", "take.", "decline.", "accept.")


@dataclass(frozen=True)
class Habits:
    preset: str = "classic"
    buying_ahead: bool = True
    staying_in: bool = False


WAYS = {
    "Classic, with no one choosing ahead": Habits(buying_ahead=False),
    "Classic, choosing the second cards ahead when the hand offers it": Habits(),
    'the same, everyone keeping "stay in while it\'s free"': Habits(staying_in=True),
    "Brisk": Habits("brisk"),
}


@dataclass
class Timings:
    seconds: list[float] = field(default_factory=list)
    mentions: int = 0


def decision_on(hand, habits):
    """What it asks, as a key that lasts until that is answered, and the labels by their moves."""
    controls = {label: read_control(target) for label, target in hand.buttons.items()}
    if moves := {one.text(3): label for label, one in controls.items() if one.verb == "play"}:
        return next(one.args[1:3] for one in controls.values() if one.verb == "play"), moves
    ahead = [label for label, one in controls.items() if one.verb == "buy-next"]
    return ("buy", {"take.": ahead[0]}) if ahead and habits.buying_ahead else (None, {})


def choose(moves, rng):
    bets = [label for move, label in moves.items() if move.startswith(("bet.", "raise.")) and move[-1] != "."]
    if bets and rng.random() < BETS_TAKEN:
        return bets[0]
    return next((moves[move] for move in CHEAPEST if move in moves), None) or next(iter(moves.values()))


async def play_round(world, members, habits, rng):
    clock, thinking = world.env.backend.clock, {}
    began = clock.elapsed
    while state(world).live_round:
        for member in members:
            asked, _ = decision_on(member.dm, habits)
            if asked is None:
                thinking.pop(member, None)
            # Someone whose turn comes while they are choosing their cards ahead does not start again.
            elif member not in thinking or thinking[member][1] not in (asked, "buy"):
                thinking[member] = clock.elapsed + rng.uniform(QUICKEST, SLOWEST), asked
        member = min(thinking, key=lambda one: thinking[one][0])
        await world.env.advance_time(max(thinking.pop(member)[0] - clock.elapsed, 0))
        await member.press(member.dm, choose(decision_on(member.dm, habits)[1], rng))
    return clock.elapsed - began


async def measure(habits, rounds, seed):
    timings, rng = Timings(), Random(seed)
    while len(timings.seconds) < rounds:
        with TemporaryDirectory() as folder:
            async with watched(
                instant_settings(Path(folder) / "cmo.db", clocks=True), rng.getrandbits(32)
            ) as watch:
                world = watch.world
                with world.env.time_context():
                    members = await lobby(world, PLAYERS, preset=habits.preset, purse=DEEP_PURSE)
                    await members[0].press(world.table(), "Deal")
                    for member in members if habits.staying_in else ():
                        await order(member, "Every round: stay in")
                    for _ in range(min(ROUNDS_IN_A_WORLD, rounds - len(timings.seconds))):
                        timings.seconds.append(await play_round(world, members, habits, rng))
                        await next_round(members)
                    timings.mentions += sum(map(len, watch.pinged))
    return timings
