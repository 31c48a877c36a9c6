"""Each player's DM for the round."""

import asyncio
import zlib
from collections.abc import Awaitable, Collection
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import discord

from bot.call import Call
from bot.delivery import codes
from bot.delivery.board import Board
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
    def details(self) -> dict[str, int]:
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

    async def prompt(self, asked: Collection[PlayerId]) -> tuple[bool, list[BaseException]]:
        """Whether all these players now have a current DM, and what went wrong."""
        outcomes = await asyncio.gather(*map(self._deliver_dm, asked), return_exceptions=True)
        errors = [outcome for outcome in outcomes if isinstance(outcome, BaseException)]
        return all(outcome is True for outcome in outcomes), errors

    def refreshes(self, besides: Collection[PlayerId]) -> list[Awaitable[object]]:
        return [self._deliver_dm(player) for player in self._dms if player not in besides]

    def explanations(self) -> list[Awaitable[object]]:
        """The notices that are owed to players whose DMs are closed."""
        return [self._tell_dms_closed(discord_id) for discord_id in self._untold]

    async def answer(self, call: Call, player: PlayerId) -> bool:
        """False unless the press was on the player's DM for this round."""
        dm = self._dms.get(player)
        if dm is None or dm.message_id != call.message_id or self._round != self._live.table.number:
            return False
        await dm.answer(call, partial(self._dm_screen, player))
        return True

    def _reads_dms(self, player: PlayerId) -> bool:
        known = self._live.players[player]
        return known.discord_id is not None and known.preferences.gets_dms and player not in self._departed

    def _dm_screen(self, player: PlayerId) -> Screen:
        return hand.hand(self._live.scene(player), in_channel=False)

    def _new_dm(self, player: PlayerId, message_id: int | None = None) -> Post:
        name = f"{self._live.id}:hand:{self._round}"
        return Post(name, self._board.lane, partial(self._dm_channel, player), message_id, self._live.source)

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
