"""Which games someone is in, and which of those are waiting for them. The work grows only with their own."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import Any

from bot.tables.game import Game, Snapshot
from bot.tables.opening import link_to
from bot.tables.running import RunningTables
from bot.ui.names import Names
from bot.ui.screens import Button
from data import players
from data import tables as stored
from data.database import Database
from data.games import GAMES
from data.ids import ServerId, UserId
from data.players import Player
from data.table_record import InChannel, TableRecord
from engine.game import Status
from engine.values import PlayerId


@dataclass(frozen=True)
class OwnGame:
    """For its player's eyes only. They may have lost sight of its channel, so ask before naming that."""

    record: TableRecord[Any]
    player: PlayerId
    people: Mapping[PlayerId, Player]
    game: Game[Any]

    @property
    def seated(self) -> bool:
        """If not, they have been challenged."""
        return self.player in GAMES[self.record.game].rules.seated(self.record.table)

    @property
    def waiting(self) -> bool:
        """Whether it waits for them. A private game always does, since its computers stop when they go."""
        return self.record.private or self.player in self.game.awaited(self.record)

    @property
    def deadline(self) -> float | None:
        return self.record.deadline

    @property
    def names(self) -> Names:
        return Names(self.people)

    @property
    def button(self) -> Button:
        """Opens it. A lobby or a challenge is answered in its channel, so that one is a link."""
        if self.record.table.status is Status.LOBBY and isinstance(self.record.place, InChannel):
            return link_to(self.record)
        return self.game.own_screen_button(Snapshot(self.record, self.people, ""))


async def own_games(
    db: Database,
    tables: RunningTables,
    discord_id: UserId,
    server_id: ServerId | None,
    game: str | None = None,
) -> list[OwnGame]:
    """In one server or in all. Those waiting for them come first, and among those the soonest deadline."""
    found = at_tables(tables, discord_id, server_id, game)
    async with db.read() as session:
        for table_id in await stored.private_games(session, discord_id, server_id, game):
            # It is only read. To take it up would use a place in memory, and count as playing it.
            live = tables.service.find(table_id)
            record = live.record if live else await stored.find(session, table_id)
            if isinstance(record, TableRecord):
                owner = record.table.host
                people = await players.by_ids(session, [owner])
                found.append(OwnGame(record, owner, people, tables.games[record.game]))
    return sorted(found, key=lambda one: (not one.waiting, one.deadline or inf))


def at_tables(
    tables: RunningTables, discord_id: UserId, server_id: ServerId | None, game: str | None = None
) -> list[OwnGame]:
    """The same without their private games, oldest first. These are all in memory."""
    named = [
        OwnGame(record, player.id, live.players, tables.games[record.game])
        for live in tables.service.naming(discord_id)
        if not (record := live.record).private
        if server_id in (None, record.server_id) and game in (None, record.game)
        if (player := live.player_of(discord_id))
    ]
    return [one for one in named if one.seated or one.waiting]
