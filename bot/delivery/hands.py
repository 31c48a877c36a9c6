"""A table's private messages: each player's DM for the round, and My hand in the channel."""

import asyncio
import zlib
from collections.abc import Awaitable, Collection, Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import discord

from bot.call import Call
from bot.delivery import codes
from bot.delivery.board import Board
from bot.delivery.draft import Draft
from bot.delivery.likeness import Likeness
from bot.delivery.pacer import Priority
from bot.delivery.post import Post
from bot.screens.model import Screen
from bot.screens.tables import hand, notices
from bot.tables.clock import SLOW_TURN
from data import players
from engine.table import turns
from engine.values import PlayerId

if TYPE_CHECKING:
    from bot.client import OnionBot
    from bot.tables.live import LiveTable


class Hands:
    def __init__(self, bot: "OnionBot", live: "LiveTable", board: Board, posts: dict[str, int]) -> None:
        self._bot = bot
        self._live = live
        self._board = board
        self._round = posts.get("hands", 0)
        self._dms = {
            player: self._new_dm(player, posts[f"hand:{player}"])
            for player in live.players
            if f"hand:{player}" in posts
        }
        for player, post in self._dms.items():
            post.shown = Likeness.stored_as(f"hand:{player}", posts)
        self._panels: dict[PlayerId, Post] = {}
        self._prompted = {player: posts.get(f"prompted:{player}", 0) for player in self._dms}
        """A checksum of the last wait that each player was prompted for."""
        self._departed: set[PlayerId] = set()
        self._untold: dict[int, Post] = {}
        """Notices of closed DMs that have yet to be posted, by Discord id."""

    @property
    def posts(self) -> dict[str, int | None]:
        return {
            "hands": self._round,
            **{f"hand:{player}": post.message_id for player, post in self._dms.items()},
        }

    @property
    def contents(self) -> dict[str, int]:
        stored = {f"prompted:{player}": wait for player, wait in self._prompted.items()}
        for player, post in self._dms.items():
            stored |= post.shown.to_store(f"hand:{player}")
        return stored

    def follow_round(self) -> None:
        """A new round has new DMs."""
        round_ = self._live.table.round
        if round_ is not None and round_.number != self._round:
            self._round, self._dms, self._prompted, self._departed = round_.number, {}, {}, set()
        for seat in round_.seats if round_ else ():
            if seat.player in self._live.players and seat.player not in self._dms:
                self._dms[seat.player] = self._new_dm(seat.player)
        self._panels = {player: post for player, post in self._panels.items() if post.editable_for_free}

    async def prompt(self, asked: Collection[PlayerId]) -> tuple[bool, list[BaseException]]:
        """Whether all these players now have a current DM, and what went wrong."""
        outcomes = await asyncio.gather(*map(self._deliver_dm, asked), return_exceptions=True)
        return all(outcome is True for outcome in outcomes), _errors(outcomes)

    async def refresh(self, besides: Collection[PlayerId]) -> list[BaseException]:
        """Everyone else's DM, and every My hand. Returns what went wrong."""
        return await _attempt(
            *(self._deliver_dm(player) for player in self._dms if player not in besides),
            *(post.write(partial(self._panel_screen, player)) for player, post in self._panels.items()),
        )

    async def explain_closed_dms(self) -> list[BaseException]:
        return await _attempt(*map(self._tell_dms_closed, self._untold))

    async def answer(self, call: Call, player: PlayerId) -> bool:
        """Answer a press on the player's DM or on a private message in the channel. False if neither."""
        dm = self._dms.get(player)
        if dm is not None and dm.message_id == call.message_id and self._round == self._live.table.number:
            await dm.answer(call, partial(self._dm_screen, player))
            return True
        if not call.on_private_message or call.channel_id != self._live.record.channel_id:
            return False
        panel = self._panels.get(player)
        if panel is None or panel.message_id != call.message_id:
            panel = self._panels[player] = Post("panel", self._board.lane, None, call.message_id)
        await panel.answer(call, partial(self._panel_screen, player))
        return True

    async def open_panel(self, call: Call, player: PlayerId) -> None:
        """My hand, as a new private message that is then kept current."""
        draft, late = Draft(self._panel_screen(player)), call.answered
        message_id = await call.send({**await draft.to_send(), "ephemeral": True})
        # An interaction that was acknowledged first edits the message pressed, which may be the public table.
        if not late and call.answered_with_message:
            panel = self._panels[player] = Post("panel", self._board.lane, None, message_id)
            panel.shown = draft.likeness
            panel.adopt(call)

    def _reads_dms(self, player: PlayerId) -> bool:
        known = self._live.players[player]
        return known.discord_id is not None and known.preferences.gets_dms and player not in self._departed

    def _dm_screen(self, player: PlayerId) -> Screen:
        return hand.hand(self._live.scene(player), in_channel=False)

    def _panel_screen(self, player: PlayerId) -> Screen:
        shown = hand.hand(self._live.scene(player), in_channel=True)
        return shown if self._board.may_attach else shown.without_image()

    def _new_dm(self, player: PlayerId, message_id: int | None = None) -> Post:
        name = f"{self._live.id}:hand:{self._round}"
        return Post(name, self._board.lane, partial(self._dm_channel, player), message_id)

    async def _deliver_dm(self, player: PlayerId) -> bool:
        if player not in self._dms or not self._reads_dms(player):
            return False
        post, table = self._dms[player], self._live.table
        wait = zlib.crc32(turns.wait_of(table).encode())
        prompting = player in turns.waiting_on(table) and self._prompted.get(player) != wait
        if prompting and self._live.record.options.turn_seconds >= SLOW_TURN:
            post.moving = True
        try:
            await post.write(
                partial(self._dm_screen, player), Priority.PROMPT if prompting else Priority.UPKEEP
            )
        except discord.HTTPException as error:
            if error.code in codes.CHANNEL_GONE:
                post.let_go()
                await self._note(player, dm_channel_id=None)
            if error.code not in codes.DMS_CLOSED:
                raise
            await self._dms_closed(player)
            return False
        if prompting:
            self._prompted[player] = wait
        return True

    async def _dm_channel(self, player: PlayerId) -> discord.PartialMessageable:
        known = self._live.players[player]
        channel_id = known.preferences.dm_channel_id
        if channel_id is None:
            await self._bot.pacer.turn(Priority.PROMPT)
            channel_id = (await self._bot.create_dm(discord.Object(known.discord_id or 0))).id
            await self._note(player, dm_channel_id=channel_id)
        return self._bot.get_partial_messageable(channel_id)

    async def _dms_closed(self, player: PlayerId) -> None:
        """Remember it, since Discord counts every refusal against the bot, and say so once."""
        if await self._live.roll_call.has_left(player):
            self._departed.add(player)
            return
        await self._note(player, dms_closed=True)
        if (discord_id := self._live.players[player].discord_id) is not None:
            self._untold[discord_id] = self._board.new_post(f"dms-closed:{player}:{self._round}")

    async def _tell_dms_closed(self, discord_id: int) -> None:
        await self._untold[discord_id].write(lambda: notices.dms_closed(self._live.scene(None), discord_id))
        del self._untold[discord_id]

    async def _note(self, player: PlayerId, **changes: object) -> None:
        async with self._bot.db.write() as session:
            # Read inside the transaction: someone erased meanwhile must not be written back.
            known = (await players.by_ids(session, [player]))[player]
            if known.discord_id is not None:
                known = replace(
                    known, preferences=await players.change_preferences(session, known.discord_id, **changes)
                )
        for live in self._bot.tables.all() if known.discord_id else ():
            if same_person := live.player_of(known.discord_id or 0):
                live.players[same_person.id] = replace(same_person, preferences=known.preferences)


async def _attempt(*writes: Awaitable[object]) -> list[BaseException]:
    return _errors(await asyncio.gather(*writes, return_exceptions=True))


def _errors(outcomes: Iterable[object]) -> list[BaseException]:
    return [outcome for outcome in outcomes if isinstance(outcome, BaseException)]
