"""Stored tables, of any game. A change to one is written together with all that follows from it."""

from collections.abc import Iterable
from typing import Any

from data import ledger, resets, wallets
from data.database import Session
from data.economy import purses
from data.formats import Format, Unreadable
from data.games import GAMES
from data.ids import NO_CHANNEL, NO_SERVER, ChannelId, ServerId, TableId, UserId
from data.records import personal, ratings
from data.table_record import Frozen, TableOptions, TableRecord
from data.tournaments import scoring
from engine.game import Funds, State, Status, just_finished

_OPTIONS = Format(TableOptions)
# Of two columns with one name, a row gives the first.
_WITH_CHANNEL = """SELECT coalesce(dm_tables.channel_id, tables.channel_id) AS channel_id, tables.*
                   FROM tables LEFT JOIN dm_tables ON table_id = id"""


async def create(
    session: Session,
    server_id: ServerId,
    channel_id: ChannelId,
    game: str,
    options: TableOptions,
    table: State,
    deadline: float | None,
) -> TableRecord[State]:
    table_id = await session.value(
        """INSERT INTO tables (server_id, channel_id, player, game, options, version, deadline, state)
           VALUES (?, ?, ?, ?, ?, 1, ?, ?) RETURNING id""",
        server_id,
        *((None, table.host) if options.private else (channel_id, None)),
        game,
        _OPTIONS.encode(options).decode(),
        deadline,
        GAMES[game].encode(table),
    )
    if not options.private:
        await session.run("INSERT INTO deliveries (table_id) VALUES (?)", table_id)
    return TableRecord(table_id, server_id, channel_id, game, options, table, 1, deadline)


async def save(session: Session, before: TableRecord[State], after: TableRecord[State], now: float) -> None:
    game, options = GAMES[after.game], after.options
    await session.run(
        """UPDATE tables SET saved_at = ?, closed_at = ?, options = ?, version = ?, deadline = ?, state = ?
           WHERE id = ?""",
        int(now),
        int(now) if after.table.status is Status.CLOSED else None,
        _OPTIONS.encode(options).decode(),
        after.version,
        after.deadline,
        game.encode(after.table),
        after.id,
    )
    if options.wallets:
        await game.move_money(session, before.table, after, now)
        await purses.check(session, ledger.table(after.server_id, after.id), after.table.money)
    outcome = just_finished(game.rules, before.table, after.table)
    if options.tournament:
        await scoring.follow(session, before.table, after, round_ended=outcome is not None)
    if outcome:
        if options.recorded or options.rated:
            await resets.catch_up(session, after.server_id, game.rules.playing(after.table))
        if options.recorded:
            await game.record(session, after, now)
        if options.rated and outcome.final:
            await ratings.rate(session, after.server_id, outcome)
        if options.private and outcome.final:
            await personal.add(session, after.table.host, after.game, outcome)


async def funds(session: Session, record: TableRecord[Any], now: float) -> Funds:
    """What each seat can bring to the next deal. Read it in the transaction that deals."""
    rules = GAMES[record.game].rules
    seated, buy_in = rules.seated(record.table), rules.buy_in(record.table)
    if buy_in and record.options.wallets:
        return await wallets.funds(session, record.server_id, seated, buy_in, now)
    return dict.fromkeys(seated, buy_in)


async def void_frozen(session: Session, frozen: Frozen, now: float) -> None:
    await purses.give_back(session, ledger.table(frozen.server_id, frozen.id), now)
    if frozen.game in GAMES:
        await GAMES[frozen.game].note_void(session, frozen)
    await session.run("UPDATE tables SET closed_at = ? WHERE id = ?", int(now), frozen.id)
    await forget_delivery(session, frozen.id)


async def find(session: Session, table_id: TableId) -> TableRecord[Any] | Frozen | None:
    row = await session.row(f"{_WITH_CHANNEL} WHERE id = ?", table_id)
    return None if row is None else read_record(row)


async def private_game(session: Session, discord_id: UserId, game: str) -> TableRecord[Any] | Frozen | None:
    row = await session.row(
        """SELECT tables.* FROM players CROSS JOIN tables ON player = players.id
           WHERE discord_id = ? AND players.server_id = ? AND game = ? AND closed_at IS NULL""",
        discord_id,
        NO_SERVER,
        game,
    )
    return None if row is None else read_record(row)


async def last_private_game(session: Session, discord_id: UserId, game: str) -> TableId | None:
    """Open or closed."""
    table_id = await session.value(
        """SELECT max(tables.id) FROM players CROSS JOIN tables ON player = players.id
           WHERE discord_id = ? AND players.server_id = ? AND game = ?""",
        discord_id,
        NO_SERVER,
        game,
    )
    return None if table_id is None else TableId(table_id)


async def unfinished(session: Session) -> list[TableRecord[Any] | Frozen]:
    """The open tables in channels, and closed ones whose closing has yet to be posted."""
    rows = await session.rows(f"{_WITH_CHANNEL} WHERE id IN (SELECT table_id FROM deliveries) ORDER BY id")
    return [read_record(row) for row in rows]


async def set_deadlines(session: Session, deadlines: Iterable[tuple[TableId, float | None]]) -> None:
    await session.run_many("UPDATE tables SET deadline = ?2 WHERE id = ?1", deadlines)


async def forget_delivery(session: Session, table_id: TableId) -> None:
    await session.run("DELETE FROM deliveries WHERE table_id = ?", table_id)
    await session.run("DELETE FROM dm_tables WHERE table_id = ?", table_id)
    await session.run("UPDATE tables SET channel_id = NULL WHERE id = ?", table_id)


def read_record(row: Any) -> TableRecord[Any] | Frozen:
    place = row["id"], row["server_id"], row["channel_id"] or NO_CHANNEL, row["game"]
    try:
        options, table = _OPTIONS.decode(row["options"]), GAMES[row["game"]].decode(row["state"])
    except (Unreadable, KeyError):
        return Frozen(*place)
    return TableRecord(*place, options, table, row["version"], row["deadline"])
