"""A tournament of 140 through the bot, and a year of weekly ones: `python -m benchmarks.games_night`."""

import argparse
import asyncio
from bisect import bisect_left
from collections import Counter
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from bot.demo.world import instant_settings
from bot.settings import Settings
from data.audit import audit
from engine.tournament.stages import MOST_ENTRANTS, tables_for
from tests.bot.driving import query
from tests.bot.tournaments.night import Night, money_and_boards
from tests.bot.tournaments.year import weekly_nights
from tests.faults.lockstep import kill_and_restart
from tests.faults.watch import watched
from tests.speed import IN_MEMORY

DISCORDS_LIMIT = 50
STEP = 0.25
LONGEST_START = 60
ZONE = "Europe/London"


@asynccontextmanager
async def checked_world(**settings):
    with TemporaryDirectory(dir=IN_MEMORY) as folder:
        database = Path(folder) / "cmo.db"
        async with watched(instant_settings(database, clocks=True, **settings), seed=1) as watch:
            yield watch
            assert (watch.errors, watch.secrets.leaks, audit(database).faults) == ([], [], [])


async def start(watch, night):
    """From Begin until everyone has a hand, in simulated time."""
    env = watch.world.env
    await env.advance_time(5)
    watch.wire.requests.clear()
    await night.organiser.press(night.card, "Begin")
    waited = 0
    while not all(member.dms() for member in night.members):
        assert waited < LONGEST_START, "some hands were never sent"
        await env.advance_time(STEP)
        waited += STEP
    await env.advance_time(2)
    times = [one.at for one in watch.wire.requests if one.limited]
    # A place comes back a second after it was taken, give or take the rounding of that sum.
    busiest = max(bisect_left(times, at + 0.999) - place for place, at in enumerate(times))
    assert busiest <= DISCORDS_LIMIT
    assert len(night.tables) == tables_for(len(night.members))
    print(
        f"Start: every hand sent after {waited:g} s; {len(times)} limited requests, "
        f"at most {busiest} in a second."
    )


async def big_night(people, rounds):
    async with checked_world(
        requests_per_second=Settings.model_fields["requests_per_second"].default
    ) as watch:
        world, night = watch.world, Night(watch.world, people)
        await night.members[0].slash("daily")
        before = money_and_boards(world)
        await night.sign_up(rounds=rounds)
        await start(watch, night)
        # The players answer in no time at all, so the rest is played with the limit lifted.
        world.bot.settings = world.bot.settings.model_copy(update={"requests_per_second": 0})
        await kill_and_restart(world)
        night.listen()
        await world.env.settle()
        await night.play()
        stages = await night.check()
        assert money_and_boards(world) == before
        fields = ", then ".join(f"{sum(sizes)} at {len(sizes)}" for sizes in stages)
        print(
            f"Players at tables: {fields}. {night.tally.rounds} rounds, "
            "standings as tallied, wallets untouched."
        )


async def year(weeks):
    async with checked_world() as watch:
        starts = await weekly_nights(watch.world, ZONE, weeks)
        times = Counter(datetime.fromtimestamp(at, ZoneInfo(ZONE)).strftime("%A %H:%M %Z") for at in starts)
        assert {time.rpartition(" ")[0] for time in times} == {"Friday 20:00"}
        ((seasons,),) = query(watch.world, "SELECT count(champion) FROM seasons")
        print(
            f"{len(starts)} nights in {ZONE}: {dict(times)}. {seasons} seasons, "
            "with points and champions as tallied."
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=MOST_ENTRANTS)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--weeks", type=int, default=53)
    chosen = parser.parse_args()
    if chosen.people:
        asyncio.run(big_night(chosen.people, chosen.rounds))
    if chosen.weeks:
        asyncio.run(year(chosen.weeks))


if __name__ == "__main__":
    main()
