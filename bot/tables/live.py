"""A table in memory, with the parts that keep it going."""

import asyncio
from typing import TYPE_CHECKING

from bot.delivery.courier import Courier
from bot.screens.names import Names
from bot.screens.tables.scene import Scene
from bot.tables.clock import Clock
from bot.tables.computers import ComputerTurns
from bot.tables.roll_call import RollCall
from data.players import Player
from data.tables import Delivered, TableRecord
from engine.table.state import Table
from engine.table.view import view
from engine.values import PlayerId

if TYPE_CHECKING:
    from bot.client import OnionBot


class LiveTable:
    def __init__(
        self, bot: "OnionBot", record: TableRecord, players: dict[PlayerId, Player], delivered: Delivered
    ) -> None:
        self.id = record.id
        self.record = record
        """Always what is on disk: it is replaced only after a commit."""
        self.players = players
        self.lock = asyncio.Lock()
        self.courier = Courier(bot, self, delivered)
        self.clock = Clock(bot, self)
        self.computers = ComputerTurns(bot, self)
        self.roll_call = RollCall(bot, self)

    @property
    def table(self) -> Table:
        return self.record.table

    def player_of(self, discord_id: int) -> Player | None:
        return next((player for player in self.players.values() if player.discord_id == discord_id), None)

    def source(self) -> object:
        """All that a scene is made from, and far quicker to compare."""
        return self.record, self.courier.lacking, *self.players.values()

    def scene(self, viewer: PlayerId | None) -> Scene:
        player = self.players.get(viewer) if viewer else None
        return Scene(
            table_id=self.id,
            server_id=self.record.server_id,
            channel_id=self.record.channel_id,
            options=self.record.options,
            deadline=self.record.deadline,
            view=view(self.table, viewer),
            names=Names(self.players),
            words=player is not None and player.preferences.text_only,
            lacking=self.courier.lacking,
        )


def everyone_at(table: Table) -> set[PlayerId]:
    """All who are named anywhere on a table's screens."""
    seats = table.round.seats if table.round else ()
    return {table.host, *(one.player for group in (table.members, table.tallies, seats) for one in group)}
