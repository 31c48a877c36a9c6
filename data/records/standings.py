"""Each person's running totals for the day, week, month and all time, which leaderboards read."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass

from data import players, resets
from data.database import Session
from data.ids import ServerId
from data.records import calendar
from data.records.calendar import RUNNING
from engine.money import Cents
from engine.values import PlayerId


@dataclass(frozen=True)
class Totals:
    """The leaderboards rank the first five. The rest are from rounds with fewer than two people."""

    rounds: int = 0
    wins: int = 0
    net: Cents = 0
    cripplings: int = 0
    best_hand: int = 0
    solo_rounds: int = 0
    solo_wins: int = 0
    solo_net: Cents = 0
    solo_cripplings: int = 0


async def add(session: Session, server_id: ServerId, added: Mapping[PlayerId, Totals], now: float) -> None:
    today = await calendar.today(session, server_id, now)
    periods = [(period, period.key(today.date)) for period in RUNNING]
    rows = [(player, *astuple(more)) for player, more in added.items()]
    await session.run_many(
        """INSERT INTO standings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)
           ON CONFLICT DO UPDATE SET
               rounds = rounds + ?5, wins = wins + ?6, net = net + ?7, cripplings = cripplings + ?8,
               best_hand = max(best_hand, ?9), solo_rounds = solo_rounds + ?10, solo_wins = solo_wins + ?11,
               solo_net = solo_net + ?12, solo_cripplings = solo_cripplings + ?13""",
        [(server_id, *period, *row) for row in rows for period in periods],
    )


async def add_winnings(
    session: Session,
    server_id: ServerId,
    won: Mapping[PlayerId, Cents],
    solo: Mapping[PlayerId, Cents],
    now: float,
) -> None:
    """`solo` is the part of `won` that came from rounds with fewer than two people."""
    if won or solo:
        await resets.catch_up(session, server_id, {*won, *solo})
        added = {
            player: Totals(net=won.get(player, 0) - solo.get(player, 0), solo_net=solo.get(player, 0))
            for player in await players.people_among(session, {*won, *solo})
        }
        await add(session, server_id, added, now)
