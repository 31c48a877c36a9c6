"""A weekly night whose organiser does nothing but resume it, and the seasons that it makes."""

from collections import Counter, defaultdict
from datetime import datetime
from zoneinfo import ZoneInfo

from data.records.seasons import points_for
from tests.bot.driving import query
from tests.bot.tournaments.night import Night
from tests.faults.lockstep import pause

PEOPLE = 4


async def weekly_nights(world, zone, weeks, played_every=1):
    """Returns when each night started or, with no one signed up, was called off."""
    night, starts, earned = Night(world, PEOPLE), [], defaultdict(Counter)
    await night.organiser.slash("cmo-admin settings", time_zone=zone)
    await night.organiser.slash(
        "tournament create", name="Friday Night", start="Friday 8pm", weekly=True, rounds=1
    )
    for week in range(weeks):
        if "Resume" in night.card.buttons:
            await night.organiser.press(night.card, "Resume")
        ((start,),) = query(world, "SELECT starts_at FROM tournaments WHERE ended_at IS NULL")
        assert f"<t:{int(start)}:F>" in night.card.text
        if played := week % played_every == 0:
            await night.join()
        await pause(world, start - world.env.now().timestamp() - 5)
        assert not night.tables
        await world.env.advance_time(6)
        assert len(night.tables) == played
        starts.append(start)
        await night.hurry()
        if played:
            places = {name: int(place) for place, name, _ in await night.standings()}
            local = datetime.fromtimestamp(start, ZoneInfo(zone))
            points = points_for({place: place for place in places.values()})
            earned[local.year, local.month].update({name: points[place] for name, place in places.items()})
    await pause(world, 40 * 24 * 3600)
    await world.env.advance_time(3600)
    stored = defaultdict(Counter)
    for month, name, points in query(
        world, "SELECT month, name, points FROM season_points JOIN players ON id = player ORDER BY month"
    ):
        stored[month][name] = points
    assert list(stored.values()) == list(earned.values())
    champions = query(world, "SELECT name FROM seasons JOIN players ON id = champion ORDER BY month")
    assert all(
        month[name] == max(month.values()) for month, (name,) in zip(earned.values(), champions, strict=True)
    )
    return starts
