"""Closes each season when its month ends, and posts its result once."""

import logging
from collections.abc import Callable
from dataclasses import replace

import discord

from bot.community.screens import season as screens
from bot.delivery import posts
from bot.delivery.posts import Post
from bot.discord_io import errors
from bot.discord_io.api import DiscordApi
from bot.discord_io.errors import DISCORD_FAILURES
from bot.now import now
from bot.ui.names import Names
from bot.ui.screens import Screen
from data import players, servers
from data.database import Database, Reader
from data.records import season_ends, seasons
from data.records.calendar import DAY, midnight
from data.records.season_ends import Owed
from data.records.seasons import month_after
from engine.refusal import Refusal

log = logging.getLogger(__name__)

AFTER_FAILURE = 60
AFTER_REFUSAL = 3600
GIVE_UP_AFTER = 7 * DAY


class SeasonResults:
    def __init__(self, db: Database, api: DiscordApi) -> None:
        self._db = db
        self._api = api

    async def work(self) -> float:
        """For a `Job`."""
        await season_ends.close_ended(self._db, now())
        while True:
            async with self._db.read() as session:
                owed = await season_ends.next_owed(session, now())
                if owed is None:
                    return await season_ends.next_due(session, now())
            await self._save(*await self._deliver(owed))

    async def _deliver(self, owed: Owed) -> tuple[Owed, float]:
        """Try each channel once. Returns what is still owed, and how long to leave it."""
        if now() > owed.closed_at + GIVE_UP_AFTER:
            log.warning("Gave up posting a season's result in channel %d", owed.channels[0])
            return replace(owed, channels=()), 0
        if self._api.is_down(owed.server_id):
            return owed, AFTER_FAILURE
        for _ in range(len(owed.channels)):
            (first, *others), tried = owed.channels, owed
            try:
                if result := await self._not_yet_posted(owed):
                    owed, tried = replace(owed, tried_at=None), replace(owed, tried_at=int(now()))
                    await self._save(tried, 0)
                    await posts.post_once(self._api, *result)
            except Refusal:
                # A reset of the server is under way.
                return owed, AFTER_FAILURE
            except DISCORD_FAILURES as error:
                log.info("A season's result was not posted in channel %d: %s", first, errors.describe(error))
                if errors.is_channel_gone(error):
                    owed = replace(owed, channels=tuple(others), tried_at=None)
                elif not errors.is_refusal(error):
                    return tried, AFTER_FAILURE
                elif owed.tried_at:
                    # It may be there already, so no other channel will do.
                    break
                else:
                    owed = replace(owed, channels=(*others, first))
            else:
                return replace(owed, channels=(), tried_at=None), 0
        return owed, AFTER_REFUSAL

    async def _not_yet_posted(self, owed: Owed) -> tuple[Post, str, Callable[[], Screen]] | None:
        """The arguments for `post_once`, unless it is there already."""
        server_id = owed.server_id
        async with self._db.read(Reader.LONG) as session:
            season = await seasons.find(session, server_id, owed.month)
            if season is None:
                return None
            page = await seasons.page(session, server_id, season, 0, None)
            people = await players.by_ids(session, {season.leader, *page.players})
            settings = await servers.settings(session, server_id)
        ended = midnight(month_after(owed.month), settings.zone)
        post = Post(server_id, owed.channels[0], screens.result_control(season), ended, owed.tried_at)
        try:
            # Even with no send noted, since a backup may have been restored.
            if await posts.is_there(self._api, self._db, post):
                return None
        except discord.Forbidden:
            if owed.tried_at:
                raise
        return post, settings.language, lambda: screens.result(season, page, Names(people))

    async def _save(self, owed: Owed, wait: float) -> None:
        async with self._db.write() as session:
            await season_ends.save(session, owed, now() + wait)
