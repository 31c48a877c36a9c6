"""Voiding tables whose channel or server has gone."""

from collections.abc import Collection
from contextlib import suppress

from bot.discord_io.api import DiscordApi
from bot.tables.outages import Outages
from bot.tables.service import TableService
from data.database import StorageFailure
from data.ids import ServerId, TableId
from data.table_record import InChannel
from engine.game import Closing
from engine.refusal import Refusal


class LostChannels:
    def __init__(self, service: TableService, api: DiscordApi, outages: Outages) -> None:
        self._service = service
        self._api = api
        self._outages = outages

    async def deleted(self, server_id: ServerId, channel_ids: Collection[int]) -> None:
        there = self._service.open_tables(server_id)
        await self._void([one.id for one in there if one.channel_id in channel_ids])

    async def removed_from(self, server_id: ServerId) -> None:
        await self._void([one.id for one in self._service.open_tables(server_id)])

    async def look_for(self, server_id: ServerId | None = None) -> None:
        """Find those that went unannounced, in one server or in all."""
        for one in self._service.open_tables(server_id):
            if not isinstance(one.place, InChannel):
                continue
            if not self._api.is_in(one.server_id) or (
                self._outages.can_hear(one.server_id)
                and await self._api.is_deleted(one.server_id, one.channel_id)
            ):
                await self._void([one.id])

    async def _void(self, table_ids: list[TableId]) -> None:
        for table_id in table_ids:
            # If it cannot be saved now, the table's next delivery finds the channel gone again.
            with suppress(Refusal, StorageFailure):
                await self._service.void(table_id, Closing.UNREACHABLE)
