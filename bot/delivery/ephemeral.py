"""My hand: an ephemeral message, kept current and in sight while its last press allows.

Each player has one. Any other that they had says that it has been overtaken, and loses its buttons.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from msgspec import structs

from bot.delivery.channel import ChannelMessages
from bot.delivery.display import Latest
from bot.delivery.writer import TOKEN_SECONDS, Draft, MessageWriter, Pressed
from bot.discord_io.api import DiscordApi
from bot.discord_io.errors import DISCORD_FAILURES
from bot.discord_io.pacer import TablePacer
from bot.discord_io.request import Request
from bot.now import now
from bot.tasks import Tasks
from bot.ui.screens import Screen
from bot.ui.text import in_language, say
from data.ids import NO_CHANNEL
from data.receipts import UNKNOWN, Sent
from engine.values import PlayerId

LAST_EDIT_AFTER = TOKEN_SECONDS - 10


@dataclass
class _Hand:
    writer: MessageWriter
    request: Request
    """The last press on it, or the one that opened it."""
    expiry: asyncio.TimerHandle | None = None
    left_showing: Screen | None = None


class EphemeralHands:
    def __init__(
        self, api: DiscordApi, table_pacer: TablePacer, latest: Latest, channel: ChannelMessages, tasks: Tasks
    ) -> None:
        self._api = api
        self._table_pacer = table_pacer
        self._latest = latest
        self._channel = channel
        self._tasks = tasks
        self._hands: dict[PlayerId, _Hand] = {}
        self.on_change: Callable[[], None] = lambda: None
        """Told when a player who had no hand open gets one, or the other way round."""

    @property
    def any_open(self) -> bool:
        return bool(self._hands)

    @property
    def watching(self) -> list[PlayerId]:
        """Those whose hand is being kept current."""
        return [player for player, hand in self._hands.items() if hand.writer.editable_for_free]

    async def open(self, request: Request, player: PlayerId) -> None:
        """At the bottom of the channel."""
        wanted = partial(self._screen, player, request)

        async def send() -> Sent:
            draft = Draft(wanted())
            return Sent(await request.send({**await draft.to_send(), "ephemeral": True}), draft.digests)

        late = request.answered
        sent = await self._api.uploads.or_in_words(request.server_or_none, request.channel_id, wanted, send)
        hand = self._take_over(player, request, sent)
        # An earlier answer may have been to the public table, and a plain edit would go there.
        hand.writer.adopt(request, as_followup=late or not request.answered_with_message)
        # Play may have moved on while it was being sent.
        await self._write(player, hand)

    def pressed(self, request: Request, player: PlayerId) -> Pressed | None:
        """None unless the press was on an ephemeral message, which then becomes My hand."""
        if not request.on_ephemeral_message:
            return None
        hand = self._hands.get(player)
        if hand is None or hand.writer.message_id != request.message_id:
            hand = self._take_over(player, request, Sent(request.message_id))
        else:
            self._renew(player, hand, request)
        return hand.writer, partial(self._wanted, player, hand)

    def forget_what_it_shows(self, player: PlayerId) -> None:
        if hand := self._hands.get(player):
            hand.writer.shown = UNKNOWN

    async def write(self) -> list[Exception]:
        """Returns what went wrong."""
        self._hands = {player: hand for player, hand in self._hands.items() if hand.writer.editable_for_free}
        writes = (self._write(player, hand) for player, hand in self._hands.items())
        outcomes = await asyncio.gather(*writes, return_exceptions=True)
        return [outcome for outcome in outcomes if isinstance(outcome, Exception)]

    async def bring_into_sight(self) -> None:
        """A hand that asks something is opened again if the table has been posted below it."""
        table = self._channel.table.message_id or 0
        for player in self._latest().asked:
            hand = self._hands.get(player)
            if hand is None or hand.request.channel_id != self._channel.channel_id:
                continue
            if hand.writer.editable_for_free and (hand.writer.message_id or 0) < table:
                # The old one still works, so a failure is not worth another try.
                with suppress(*DISCORD_FAILURES):
                    await self.open(hand.request, player)

    def _take_over(self, player: PlayerId, request: Request, sent: Sent) -> _Hand:
        if old := self._hands.get(player):
            self._tasks.start(self._leave(player, old, self._latest().overtaken(old.request.language)))
        else:
            self.on_change()
        where = request.server_or_none, request.channel_id
        writer = MessageWriter("ephemeral", self._api, self._table_pacer, where, None, sent)
        hand = self._hands[player] = _Hand(writer, request)
        self._renew(player, hand, request)
        return hand

    def _renew(self, player: PlayerId, hand: _Hand, request: Request) -> None:
        hand.request = request
        if hand.expiry:
            hand.expiry.cancel()
        # A private game changes only when it is pressed, so its last view stays true.
        if self._channel.channel_id != NO_CHANNEL:
            left = request.received_at + LAST_EDIT_AFTER - now()
            hand.expiry = self._tasks.later(left, partial(self._expire, player, hand))

    async def _expire(self, player: PlayerId, hand: _Hand) -> None:
        """Its buttons stay, since at a slow table its question may stand for days."""
        if hand.expiry:
            hand.expiry.cancel()  # Or it and the hand would go on referring to each other.
        if not self._latest().closed:
            last = self._screen(player, hand.request)
            with in_language(hand.request.language):
                warning = say("notices.overtaken.old")
            await self._leave(player, hand, structs.replace(last, blocks=(warning, *last.blocks)))

    async def _leave(self, player: PlayerId, hand: _Hand, showing: Screen) -> None:
        if hand.expiry:
            hand.expiry.cancel()
        if self._hands.get(player) is hand:
            del self._hands[player]
            self.on_change()
        hand.left_showing = showing
        # Any press on it still brings it up to date, so a failure is not worth another try.
        with suppress(*DISCORD_FAILURES):
            await self._write(player, hand)

    async def _write(self, player: PlayerId, hand: _Hand) -> None:
        await hand.writer.write(partial(self._wanted, player, hand))

    def _wanted(self, player: PlayerId, hand: _Hand) -> Screen:
        return hand.left_showing or self._screen(player, hand.request)

    def _screen(self, player: PlayerId, request: Request) -> Screen:
        here = request.channel_id == self._channel.channel_id
        pictures = self._channel.may_attach if here else request.may_attach
        return self._latest().own_screen(player, request.language, in_channel=True, pictures=pictures)
