"""All of one table's messages.

A delivery calls `begin`, then `prompt` and `tell` while `refresh` runs beside them, and last `finish`.
"""

import asyncio
from collections.abc import Collection

from msgspec import structs

from bot.delivery.channel import ChannelMessages
from bot.delivery.display import Latest, Report
from bot.delivery.dms import DirectMessages
from bot.delivery.ephemeral import EphemeralHands
from bot.delivery.mentions import Mentions, Told
from bot.delivery.writer import Pressed
from bot.discord_io.api import DiscordApi
from bot.discord_io.pacer import Priority, TablePacer
from bot.discord_io.request import Request
from bot.tasks import Tasks
from data.ids import NO_CHANNEL, ChannelId, ServerId, TableId
from data.receipts import Pointer, Receipt
from engine.values import PlayerId


class TableMessages:
    def __init__(
        self,
        api: DiscordApi,
        tasks: Tasks,
        latest: Latest,
        table_id: TableId,
        server_id: ServerId,
        channel_id: ChannelId,
        receipt: Receipt,
    ) -> None:
        """With no channel it is a private game, which has only ephemeral messages."""
        self._private = channel_id == NO_CHANNEL
        self.table_pacer = TablePacer(api.pacer)
        self.channel = ChannelMessages(
            api, self.table_pacer, latest, table_id, server_id, channel_id, receipt
        )
        self._latest, self._told = latest, Told(receipt)
        self.dms = DirectMessages(api, self.table_pacer, latest, self._told, table_id, receipt)
        self.mentions = Mentions(latest, self.channel, self._told, receipt)
        self.ephemeral = EphemeralHands(api, self.table_pacer, latest, self.channel, tasks)

    def begin(self) -> None:
        self.table_pacer.reopen()
        if not self._private:
            self.dms.follow()
            self._told.follow(self._latest())

    async def prompt(self, asked: Collection[PlayerId], priority: Priority) -> Report:
        """What play is waiting for: the table, and the DMs of those asked."""
        channel_error, report = await asyncio.gather(self._write_table(priority), self.dms.write(asked))
        return structs.replace(report, channel_error=channel_error)

    async def tell(self, without_dms: Collection[PlayerId]) -> None:
        """Below the table, for those whom `prompt` sent no DM."""
        if without_dms and not self._private:
            await self.mentions.write(without_dms, self.ephemeral.watching)

    async def refresh(self, besides: Collection[PlayerId]) -> Report:
        """The other players' DMs, and every ephemeral hand."""
        others = [player for player in self.dms.writers if player not in besides]
        if not self.ephemeral.any_open:
            return await self.dms.write(others)
        report, errors = await asyncio.gather(self.dms.write(others), self.ephemeral.write())
        return structs.replace(report, errors=report.errors + errors)

    async def finish(self) -> Report:
        """What goes below the table."""
        report = Report()
        for write in (
            self.mentions.write_notices,
            self.mentions.tidy,
            self.ephemeral.bring_into_sight,
            self.channel.write_reminder,
        ):
            try:
                await write()
            except Exception as error:
                report.errors.append(error)
        return report

    def pressed(self, request: Request, player: PlayerId) -> Pressed | None:
        """None if the request came from none of these messages."""
        if request.message_id is None:
            return None
        if request.message_id == self.channel.table.message_id:
            return self.channel.table, self.channel.table_screen
        return self.dms.pressed(request, player) or self.ephemeral.pressed(request, player)

    def tells_none_of(self, players: Collection[PlayerId]) -> bool:
        """Whether they have no DM and no live ephemeral hand, and no notice is on its way."""
        reached = self.dms.reached(players) or not set(players).isdisjoint(self.ephemeral.watching)
        return not (reached or self.channel.has_notices or self.mentions.owed)

    def receipt(self, version: int) -> Receipt:
        return Receipt(
            version=version,
            table=self.channel.table.sent,
            reminder=self.channel.reminder.message_id,
            result_number=self.channel.result_number,
            dm_number=self.dms.number,
            dms={player: writer.sent for player, writer in self.dms.writers.items() if writer.message_id},
            prompted=dict(self._told.waits),
            alerted=dict(self._told.alerts),
            mentions={
                one: sent for one, writer in self.mentions.writers.items() if (sent := writer.message_id)
            },
            # A restart loses the tokens through which ephemeral messages are edited.
            pointers=dict.fromkeys(self.ephemeral.watching, Pointer.RESTARTED) | self.mentions.owed,
        )

    async def _write_table(self, priority: Priority) -> Exception | None:
        try:
            if not self._private:
                await self.channel.write_table(priority)
        except Exception as error:
            # A bug counts as a failure like any other, so play goes on by DM or the table is voided.
            return error
        return None
