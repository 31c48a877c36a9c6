"""My hand: an ephemeral message in the table's channel, kept current while its last press allows."""

import asyncio
from functools import partial

from bot.delivery.channel import ChannelMessages
from bot.delivery.display import Latest
from bot.delivery.draft import Draft
from bot.delivery.writer import MessageWriter
from bot.discord_io.pacer import Lane
from bot.discord_io.request import Request
from bot.ui.screens import Screen
from data.receipts import Sent
from engine.values import PlayerId


class EphemeralHands:
    def __init__(self, lane: Lane, latest: Latest, channel: ChannelMessages) -> None:
        self._lane = lane
        self._latest = latest
        self._channel = channel
        self._writers: dict[PlayerId, MessageWriter] = {}

    async def open(self, request: Request, player: PlayerId) -> None:
        draft, late = Draft(self._screen(player)), request.answered
        message_id = await request.send({**await draft.to_send(), "ephemeral": True})
        # An interaction that was acknowledged first edits the message pressed, which may be the public table.
        if not late and request.answered_with_message:
            self._take_over(player, Sent(message_id, draft.digests)).adopt(request)

    async def answer(self, request: Request, player: PlayerId) -> bool:
        """False unless the press was on an ephemeral message in the channel, which then becomes My hand."""
        if not request.on_private_message or request.channel_id != self._channel.channel_id:
            return False
        writer = self._writers.get(player)
        if writer is None or writer.message_id != request.message_id:
            writer = self._take_over(player, Sent(request.message_id))
        await writer.answer(request, partial(self._screen, player))
        return True

    async def write(self) -> list[Exception]:
        """Returns what went wrong."""
        self._writers = {player: one for player, one in self._writers.items() if one.editable_for_free}
        writes = (writer.write(partial(self._screen, player)) for player, writer in self._writers.items())
        outcomes = await asyncio.gather(*writes, return_exceptions=True)
        return [outcome for outcome in outcomes if isinstance(outcome, Exception)]

    def _take_over(self, player: PlayerId, sent: Sent) -> MessageWriter:
        writer = self._writers[player] = MessageWriter("ephemeral", self._lane, None, sent)
        return writer

    def _screen(self, player: PlayerId) -> Screen:
        return self._latest().private(player, in_channel=True, pictures=self._channel.may_attach)
