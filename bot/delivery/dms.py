"""Each player's DM for the deal or battle in progress."""

import asyncio
from collections.abc import Collection, Iterable
from functools import partial

import discord

from bot.delivery.display import Latest, Report
from bot.delivery.mentions import Told
from bot.delivery.writer import MessageWriter, Pressed
from bot.discord_io import errors
from bot.discord_io.api import DiscordApi
from bot.discord_io.dm_opener import DmDelayed
from bot.discord_io.pacer import Priority, TablePacer
from bot.discord_io.request import Request
from bot.ui.screens import Screen
from data.ids import ChannelId, TableId
from data.receipts import Receipt, Sent
from engine.values import PlayerId


class _NowhereToWrite(Exception):
    """The player has been erased, and their DM's channel is not known."""


class _DmChannels:
    """Apart from the writers that use it, so that they make no cycle for the garbage collector to find."""

    def __init__(self, api: DiscordApi, latest: Latest) -> None:
        self._api = api
        self._latest = latest
        self.unreported: dict[PlayerId, ChannelId | None] = {}
        self.known: dict[PlayerId, ChannelId] = {}
        """Where each DM is. It is never stored, and outlasts an erasure only for that DM's last edit."""

    def is_erased(self, player: PlayerId) -> bool:
        one = self._latest().players.get(player)
        return one is not None and one.discord_id is None

    async def of(self, player: PlayerId) -> discord.PartialMessageable:
        if self.is_erased(player):
            if player not in self.known:
                raise _NowhereToWrite
            return self._api.channel(self.known[player])
        one = self._latest().players[player]
        channel_id = self.unreported.get(player, one.preferences.dm_channel_id)
        if self._api.dms.is_delayed(one):
            raise DmDelayed
        if channel_id is None:
            channel_id = self.unreported[player] = await self._api.dms.open(one)
        self.known[player] = channel_id
        return self._api.channel(channel_id)


class DirectMessages:
    def __init__(
        self,
        api: DiscordApi,
        table_pacer: TablePacer,
        latest: Latest,
        told: Told,
        table_id: TableId,
        receipt: Receipt,
    ) -> None:
        self._api = api
        self._table_pacer = table_pacer
        self._latest = latest
        self._table_id = table_id
        self._channels = _DmChannels(api, latest)
        self.number = receipt.dm_number
        self.writers = {player: self._writer(player, sent) for player, sent in receipt.dms.items()}
        self._told = told
        self._given_up: set[PlayerId] = set()

    def follow(self) -> None:
        """A new deal has new DMs."""
        display = self._latest()
        if display.number not in (0, self.number):
            self.number, self.writers, self._given_up = display.number, {}, set()
            self._channels.known = {}
        for player in display.playing:
            if player not in self.writers:
                self.writers[player] = self._writer(player)
            if (known := display.players.get(player)) and known.preferences.dm_channel_id:
                self._channels.known[player] = known.preferences.dm_channel_id

    def reached(self, players: Iterable[PlayerId]) -> list[PlayerId]:
        """Those of them who have a DM."""
        known = self._latest().players.values()
        wanting = {one.id for one in known if one.discord_id and one.preferences.gets_dms} - self._given_up
        return [player for player in players if player in wanting and player in self.writers]

    def give_up_on(self, player: PlayerId) -> None:
        """Until the next deal."""
        self._given_up.add(player)

    async def write(self, players: Collection[PlayerId]) -> Report:
        report = Report()
        erased = [
            player
            for player in players
            if player in self._channels.known and self._channels.is_erased(player)
        ]
        await asyncio.gather(
            *(self._write(player, report) for player in self.reached(players)),
            *(self._sign_off(player, report) for player in erased),
        )
        return report

    def pressed(self, request: Request, player: PlayerId) -> Pressed | None:
        """None unless the press was on the player's latest DM."""
        writer = self.writers.get(player)
        if writer is None or writer.message_id != request.message_id or self.number != self._latest().number:
            return None
        return writer, partial(self.screen, player)

    def screen(self, player: PlayerId) -> Screen:
        display = self._latest()
        if self._channels.is_erased(player):
            return display.after_erasure()
        language = display.players[player].preferences.language
        return display.own_screen(player, language, in_channel=False, pictures=True)

    def _writer(self, player: PlayerId, sent: Sent | None = None) -> MessageWriter:
        name = f"{self._table_id}:hand:{self.number}"
        channel = partial(self._channels.of, player)
        return MessageWriter(name, self._api, self._table_pacer, None, channel, sent)

    async def _write(self, player: PlayerId, report: Report) -> None:
        writer, display, told = self.writers[player], self._latest(), self._told
        # No later turn will tell a slow table's players that it has ended.
        ending = display.slow and display.closed and not writer.shows(self.screen(player))
        new_turn = (player in display.called or ending) and not told.of_wait(display, player)
        prompting = new_turn or not told.of_alert(display, player)
        if prompting and display.slow:
            writer.moving = True
        elif new_turn and display.secret:
            # A DM that fails leads to a public notice, so each is tried whether it has changed or not.
            writer.doubt()
        try:
            await writer.write(
                partial(self.screen, player), Priority.PROMPT if prompting else Priority.UPKEEP
            )
        except DmDelayed:
            report.delayed_dms.append(player)
        except _NowhereToWrite:
            pass
        except Exception as error:
            if errors.is_channel_gone(error):
                writer.let_go()
                self._channels.unreported[player] = None
            if errors.has_code(error, *errors.DMS_CLOSED):
                report.closed_dms.append(player)
            elif errors.has_code(error, errors.DMS_TOO_FAST):
                self._api.dms.refused(self._latest().players.get(player, display.players[player]))
                report.delayed_dms.append(player)
            else:
                report.errors.append(error)
        else:
            report.current_dms.append(player)
            if prompting:
                told.note(display, player)
        if player in self._channels.unreported:
            report.dm_channels[player] = self._channels.unreported.pop(player)

    async def _sign_off(self, player: PlayerId, report: Report) -> None:
        """Take the controls off an erased player's DM, and then forget where it is."""
        writer = self.writers[player]
        writer.moving = False
        try:
            await writer.write(lambda: self.screen(player) if writer.exists else None)
        except Exception as error:
            if not (errors.is_refusal(error) or errors.is_channel_gone(error)):
                report.errors.append(error)
                return
        del self._channels.known[player], self.writers[player]
