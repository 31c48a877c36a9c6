"""How long each command's queries take in a server of 10,000 members, as its past grows tenfold.

2,500 random rounds of five are stored by the code that the bot uses, so that every member has played, and
played today. Their history and ledger rows are then copied to reach each size. One member, the regular,
sits in every round, and is the one who asks.
"""

import argparse
import asyncio
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

from benchmarks.report import hardware, table
from data import players, servers, tables, wallets
from data.database import Database, Session
from data.economy import allowances, gifts, statements
from data.moderation import actions, log
from data.moderation.actions import Reset
from data.onion import careers
from data.privacy import erasure, export
from data.records import history, leaderboards
from data.records.leaderboards import Leaderboard
from data.records.periods import DAY, Period
from data.servers import ServerSettings
from data.table_record import TableOptions
from engine.game import Closing, Status
from engine.rules import Rules
from engine.simulation import Sitting
from engine.table import rounds
from engine.table.game import ONION
from engine.table.state import Table
from engine.values import PlayerId

SERVER = CHANNEL = 1
SEATS = 5
REGULAR = PlayerId(1)
NOW = 1_800_000_000
GRANT = 10**8

Query = Callable[[Session], Awaitable[object]]


class Undo(Exception):
    """Rolls a timed transaction back, so that it can be timed again."""


def deal_and_result(seated: list[PlayerId], rng: Random) -> tuple[Table, Table, Table]:
    """A table before the deal, just after it, and closed after the round."""
    states: list[Table] = []

    def note(state: Table) -> Table:
        states.append(state)
        return state

    sitting = Sitting(Rules(), dict.fromkeys(seated, GRANT), rng, note)
    sitting.play_round()
    end = sitting.table
    closed = end if end.status is Status.CLOSED else rounds.close(end, Closing.STOPPED)
    dealt = next(place for place, state in enumerate(states) if state.round)
    return states[dealt - 1], states[dealt], closed


async def store(session: Session, states: tuple[Table, ...]) -> None:
    record = await tables.create(session, SERVER, CHANNEL, ONION, TableOptions(), states[0], None)
    for state in states[1:]:
        await tables.save(session, record, record := replace(record, table=state), NOW)
    await tables.forget_delivery(session, record.id)


async def populate(db: Database, members: int, rng: Random) -> tuple[int, int]:
    """Says how many rounds and transfers it stored."""
    async with db.write() as session:
        await servers.save_settings(session, SERVER, ServerSettings(opening_grant=GRANT))
        ids = [(await players.register(session, SERVER, n, f"Member {n}")).id for n in range(1, members + 1)]
        for player in ids:
            await wallets.open_wallet(session, SERVER, player, NOW)
        others = [*ids[1:], ids[1]]
        for start in range(0, members, SEATS - 1):
            await store(session, deal_and_result([REGULAR, *others[start : start + SEATS - 1]], rng))
        return tuple(await session.row("SELECT max(id), (SELECT max(id) FROM transfers) FROM rounds"))


def copy_the_past(path: Path, played: int, paid: int, copies: range) -> None:
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA cache_size = -500000")
        for _ in copies:
            values = {"played": played, "paid": paid}
            (values["shift"],) = connection.execute("SELECT max(id) FROM rounds").fetchone()
            for statement in (
                """INSERT INTO rounds SELECT id + :shift, server_id, channel_id, ended_at, public, game,
                                             NULL, NULL
                   FROM rounds WHERE id <= :played""",
                """INSERT INTO round_seats SELECT round_id + :shift, player, private
                   FROM round_seats WHERE round_id <= :played""",
                """INSERT INTO transfers SELECT NULL, :shift || key, kind, source, target, amount, at
                   FROM transfers WHERE id <= :paid AND kind <> 'opening' ORDER BY id""",
            ):
                connection.execute(statement, values)
        connection.commit()
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


async def leaderboard(board: Leaderboard, period: Period, number: int, session: Session) -> None:
    page = await leaderboards.page(session, SERVER, board, period, number, REGULAR, NOW)
    await players.by_ids(session, (place.player for place in page.places))


async def stats(session: Session) -> None:
    await careers.of(session, SERVER, REGULAR)
    await statements.statement(session, SERVER, REGULAR, 400)


def commands(members: int, rng: Random) -> list[tuple[str, str, list[Query]]]:
    """Each with how it is run (read, write, or write and undo) and its cases, of which the slowest counts."""
    serial, other = count(1), PlayerId(2)
    a_round = deal_and_result([PlayerId(n) for n in range(1, SEATS + 1)], rng)

    def act() -> log.Order:
        return log.Order(str(next(serial)), SERVER, REGULAR, NOW)

    def pages(board: Leaderboard) -> list[Query]:
        return [partial(leaderboard, board, period, page) for period in Period for page in (0, members)]

    return [
        ("wallet", "read", [lambda s: statements.statement(s, SERVER, REGULAR, 8)]),
        ("daily", "write", [lambda s: allowances.claim(s, SERVER, REGULAR, NOW + next(serial) * DAY)]),
        ("give", "write", [lambda s: gifts.give(s, act().key, SERVER, REGULAR, other, 1, NOW)]),
        *((f"leaderboard: {board.replace('_', ' ')}", "read", pages(board)) for board in Leaderboard),
        ("stats", "read", [stats]),
        (
            "history: a list",
            "read",
            [
                lambda s: history.played_by(s, REGULAR, history.NEWEST, 9),
                lambda s: history.in_channel(s, SERVER, CHANNEL, REGULAR, 100, 9),
            ],
        ),
        ("history: a step", "read", [lambda s: history.find(s, SERVER, 1, REGULAR)]),
        ("privacy: export (not the regular's)", "read", [lambda s: export.gather(s, other)]),
        ("privacy: erase (not the regular)", "undo", [lambda s: erasure.erase(s, other, (), NOW)]),
        ("admin: adjust", "write", [lambda s: actions.adjust(s, act(), other, 1)]),
        ("admin: log", "read", [lambda s: log.entries(s, SERVER, history.NEWEST, 9)]),
        ("admin: reset", "undo", [lambda s: actions.reset(s, act(), Reset.BOTH)]),
        ("storing a deal and its result", "undo", [lambda s: store(s, a_round)]),
    ]


async def timed(db: Database, how: str, query: Query, repeats: int) -> tuple[float, float]:
    """Milliseconds: the fastest run on the clock, which other programs can only slow, and the median CPU."""
    clock, processor = [], []
    for _ in range(repeats):
        started = time.perf_counter(), time.process_time()
        try:
            async with db.read() if how == "read" else db.write() as session:
                await query(session)
                if how == "undo":
                    raise Undo
        except Undo:
            pass
        clock.append(time.perf_counter() - started[0])
        processor.append(time.process_time() - started[1])
    return 1000 * min(clock), 1000 * statistics.median(processor)


async def run(folder: Path, members: int, sizes: list[int], repeats: int) -> str:
    rng, results, heading = Random(1), {}, ["ms: fastest on the clock (median CPU)"]
    db = await Database.open(folder / "cmo.db")
    try:
        played, paid = await populate(db, members, rng)
        stored, have, to_time = played * SEATS, 1, commands(members, rng)
        for size in sizes:
            wanted = max(round(size / stored), have)
            copy_the_past(db.path, played, paid, range(have, wanted))
            have = wanted
            heading.append(f"{have * stored:,} player-rounds, {db.path.stat().st_size / 1e6:.0f} MB")
            for name, how, cases in to_time:
                clock, processor = max([await timed(db, how, case, repeats) for case in cases])
                results.setdefault(name, []).append(f"{clock:.1f} ({processor:.1f})")
    finally:
        await db.close()
    return table(heading, ([name, *figures] for name, figures in results.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=10_000, help="a multiple of 4")
    parser.add_argument("--sizes", type=int, nargs="+", default=[100_000, 1_000_000], help="player-rounds")
    parser.add_argument("--repeats", type=int, default=15)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        print(asyncio.run(run(Path(folder), given.members, sorted(given.sizes), given.repeats)))
    print(f"\n{given.members:,} members. {hardware()}, SQLite {sqlite3.sqlite_version}")


if __name__ == "__main__":
    main()
