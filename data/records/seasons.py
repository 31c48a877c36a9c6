"""Seasons: each month's points from tournaments, and its champion."""

import json
from collections.abc import Mapping
from datetime import date, timedelta

from data import players, resets
from data.database import Session
from data.ids import ChannelId, ServerId
from data.records import calendar
from engine.tournament.stages import among_people, earns_points
from engine.values import PlayerId

CHANNELS_KEPT = 3
ORDER = "points DESC, wins DESC, last_tournament, last_place, player"
"""Level points go to more wins, then to whoever reached them first, then to the better place that time."""


def month_of(day: date) -> str:
    """A season's name in storage, such as 2027-01."""
    return day.isoformat()[:7]


def first_of(month: str) -> date:
    return date.fromisoformat(f"{month}-01")


def month_after(month: str) -> date:
    """Its first day."""
    return (first_of(month) + timedelta(days=31)).replace(day=1)


def points_for(placings: Mapping[PlayerId, int | None]) -> dict[PlayerId, int]:
    """One point, and one for each person placed lower, doubled for the best. Computers are left out."""
    if not earns_points(placings):
        return {}
    placed = among_people(placings)
    return {player: (1 + len(placed) - place) * (2 if place == 1 else 1) for player, place in placed.items()}


async def award(
    session: Session,
    server_id: ServerId,
    placings: Mapping[PlayerId, int | None],
    now: float,
    channel_id: ChannelId | None = None,
) -> dict[PlayerId, int]:
    """Add a tournament to this month's season, in the transaction that ends it, and say what each earned.

    A place is from 1, or None for someone who played too little. The season's result is posted in the
    channel of its last tournament.
    """
    points, places = points_for(placings), among_people(placings)
    people = await players.people_among(session, points)
    if not people:
        return {}
    await resets.catch_up(session, server_id, people)
    season = server_id, month_of((await calendar.today(session, server_id, now)).date)
    earlier = await session.value("SELECT channels FROM seasons WHERE server_id = ? AND month = ?", *season)
    channels = [one for one in dict.fromkeys([channel_id, *json.loads(earlier or "[]")]) if one]
    # Only a wrong clock can have closed this month's season, so it opens again.
    number = await session.value(
        """INSERT INTO seasons (server_id, month, tournaments, channels) VALUES (?1, ?2, 1, ?3)
           ON CONFLICT DO UPDATE SET tournaments = tournaments + 1, channels = ?3,
               closed_at = NULL, champion = NULL, points = NULL, post_at = NULL, tried_at = NULL
           RETURNING tournaments""",
        *season,
        json.dumps(channels[:CHANNELS_KEPT]),
    )
    await session.run_many(
        """INSERT INTO season_points VALUES (?1, ?2, ?3, ?4, 1, ?6 = 1, ?5, ?6) ON CONFLICT DO UPDATE SET
               points = points + ?4, tournaments = tournaments + 1, wins = wins + (?6 = 1),
               last_tournament = ?5, last_place = ?6""",
        [(*season, player, points[player], number, places[player]) for player in people],
    )
    return {player: points[player] for player in people}
