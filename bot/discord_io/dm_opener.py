"""Opening DMs slowly. Discord limits, or even quarantines, a bot that opens many in a short time."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable

import discord

from bot.discord_io import errors
from bot.discord_io.errors import DISCORD_FAILURES
from bot.discord_io.pacer import Pacer, Priority
from bot.now import now
from bot.scheduler import Job
from bot.tasks import Tasks
from data.ids import ChannelId, UserId
from data.players import Player

log = logging.getLogger(__name__)

MINUTE = 60
FIRST_PAUSE = MINUTE
LONGEST_PAUSE = 3600
SOON_AFTER_A_PAUSE = 600
SHARE_FOR_JOINERS = 3 / 4
"""The rest of each minute is kept for players who are being dealt in."""


class DmDelayed(Exception):
    """The DM cannot be opened just now. It will be, as soon as Discord allows."""


class DmOpener:
    def __init__(self, client: discord.Client, pacer: Pacer, tasks: Tasks, per_minute: int) -> None:
        """0 lifts the limit."""
        self._client = client
        self._pacer = pacer
        self._tasks = tasks
        self._per_minute = per_minute
        self._opened_at = deque[float](maxlen=per_minute)
        # One at a time, so that the first refusal is the only one.
        self._lock = asyncio.Lock()
        self._paused_until = 0.0
        self._pause: float = FIRST_PAUSE
        self._playing: dict[UserId, Player] = {}
        """Those who have a DM waiting to be sent. They go first."""
        self._joined: dict[UserId, Player] = {}
        self._wake = Job(tasks, self._open_queued).wake
        self.on_opened: list[Callable[[Player, ChannelId], Awaitable[None]]] = []
        """Told of each that had to wait in a queue."""

    def open_soon(self, player: Player) -> None:
        """For someone who has just joined, so that their DM is open by the time it is needed."""
        if player.discord_id and player.preferences.gets_dms and not player.preferences.dm_channel_id:
            self._joined[player.discord_id] = player
            self._wake()

    def is_delayed(self, player: Player) -> bool:
        return player.discord_id in self._playing

    async def open(self, player: Player) -> ChannelId:
        """For a DM that is needed now. Raises `DmDelayed`."""
        assert player.discord_id is not None
        opened = await self._open(player.discord_id, share=1)
        if opened is None:
            self._delay(player)
            raise DmDelayed
        self._joined.pop(player.discord_id, None)
        return opened

    def refused(self, player: Player) -> None:
        """Discord may give its "too fast" for the first message, rather than for the opening."""
        self._start_pause()
        self._delay(player)

    def _delay(self, player: Player) -> None:
        if player.discord_id is not None:
            self._playing[player.discord_id] = player
            self._wake()

    async def _open_queued(self) -> float | None:
        while (queue := self._playing or self._joined) and not self._tasks.closing:
            user_id, player = next(iter(queue.items()))
            share = 1 if queue is self._playing else SHARE_FOR_JOINERS
            try:
                channel_id = await self._open(user_id, share)
                if channel_id is None:
                    return self._free_at(share)
                for listener in self.on_opened:
                    await listener(player, channel_id)
            except DISCORD_FAILURES as error:
                # Their table tries again, and acts on the answer, when it has something to send.
                log.info("A DM was not opened: %s", errors.describe(error))
            self._playing.pop(user_id, None)
            self._joined.pop(user_id, None)
        return None

    async def _open(self, user_id: UserId, share: float) -> ChannelId | None:
        """None if it has to wait."""
        async with self._lock:
            if now() < self._free_at(share):
                return None
            await self._pacer.turn(Priority.PROMPT)
            try:
                return ChannelId((await self._client.create_dm(discord.Object(user_id))).id)
            except discord.HTTPException as error:
                if error.code != errors.DMS_TOO_FAST:
                    raise
                self._start_pause()
                return None
            finally:
                self._opened_at.append(now())

    def _free_at(self, share: float) -> float:
        most = max(int(self._per_minute * share), 1)
        paced = self._opened_at[-most] + MINUTE if len(self._opened_at) >= most else 0
        return max(paced, self._paused_until)

    def _start_pause(self) -> None:
        if now() >= self._paused_until:
            again = now() < self._paused_until + SOON_AFTER_A_PAUSE
            self._pause = min(2 * self._pause, LONGEST_PAUSE) if again else FIRST_PAUSE
            self._paused_until = now() + self._pause
            log.warning("Discord says that DMs are being opened too fast. None will be for %d s", self._pause)
