"""Each player's DM for the deal or battle in progress."""

import zlib
from collections.abc import Iterable
from functools import partial

import discord

from bot.delivery.display import Latest, Report
from bot.delivery.writer import MessageWriter
from bot.discord_io import errors
from bot.discord_io.api import DiscordApi
from bot.discord_io.pacer import Lane, Priority
from bot.discord_io.request import Request
from bot.tasks import together
from bot.ui.screens import Screen
from data.ids import ChannelId, TableId, UserId
from data.receipts import Receipt, Sent
from engine.values import PlayerId


class DirectMessages:
    def __init__(
        self, api: DiscordApi, lane: Lane, latest: Latest, table_id: TableId, receipt: Receipt
    ) -> None:
        self._api = api
        self._lane = lane
        self._latest = latest
        self._table_id = table_id
        self.number = receipt.dm_number
        self.writers = {player: self._writer(player, sent) for player, sent in receipt.dms.items()}
        self.prompted = dict(receipt.prompted)
        self._given_up: set[PlayerId] = set()
        self._unreported: dict[PlayerId, ChannelId | None] = {}

    def follow(self) -> None:
        """A new deal has new DMs."""
        display = self._latest()
        if display.number not in (0, self.number):
            self.number, self.writers, self.prompted, self._given_up = display.number, {}, {}, set()
        for player in display.playing:
            if player not in self.writers:
                self.writers[player] = self._writer(player)

    def reached(self, players: Iterable[PlayerId]) -> list[PlayerId]:
        """Those of them who have a DM."""
        known = self._latest().players.values()
        wanting = {one.id for one in known if one.discord_id and one.preferences.gets_dms} - self._given_up
        return [player for player in players if player in wanting and player in self.writers]

    def give_up_on(self, player: PlayerId) -> None:
        """Until the next deal."""
        self._given_up.add(player)

    async def write(self, players: Iterable[PlayerId]) -> Report:
        report = Report()
        await together([self._write(player, report) for player in self.reached(players)])
        return report

    async def answer(self, request: Request, player: PlayerId) -> bool:
        """False unless the press was on the player's latest DM."""
        writer = self.writers.get(player)
        if writer is None or writer.message_id != request.message_id or self.number != self._latest().number:
            return False
        await writer.answer(request, partial(self.screen, player))
        return True

    def screen(self, player: PlayerId) -> Screen:
        return self._latest().private(player, in_channel=False, pictures=True)

    def _writer(self, player: PlayerId, sent: Sent | None = None) -> MessageWriter:
        name = f"{self._table_id}:hand:{self.number}"
        return MessageWriter(name, self._api, self._lane, partial(self._channel, player), sent)

    async def _write(self, player: PlayerId, report: Report) -> None:
        writer, display = self.writers[player], self._latest()
        wait = zlib.crc32(display.wait.encode())
        # No later turn will tell a slow table's players that it has ended.
        ending = display.slow and display.closed and not writer.shows(self.screen(player))
        prompting = (player in display.asked or ending) and self.prompted.get(player) != wait
        if prompting and display.slow:
            writer.moving = True
        try:
            await writer.write(
                partial(self.screen, player), Priority.PROMPT if prompting else Priority.UPKEEP
            )
        except Exception as error:
            if errors.is_channel_gone(error):
                writer.let_go()
                self._unreported[player] = None
            if isinstance(error, discord.HTTPException) and error.code in errors.DMS_CLOSED:
                report.closed_dms.append(player)
            else:
                report.errors.append(error)
        else:
            report.current_dms.append(player)
            if prompting:
                self.prompted[player] = wait
        if player in self._unreported:
            report.dm_channels[player] = self._unreported.pop(player)

    async def _channel(self, player: PlayerId) -> discord.PartialMessageable:
        known = self._latest().players[player]
        channel_id = self._unreported.get(player, known.preferences.dm_channel_id)
        if channel_id is None:
            channel_id = self._unreported[player] = await self._api.open_dm(known.discord_id or UserId(0))
        return self._api.channel(channel_id)
