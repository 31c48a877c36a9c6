"""The bot from logging in to being told to stop."""

import asyncio
import gc
import logging
from contextlib import nullcontext, suppress
from datetime import UTC, datetime
from functools import partial

from bot.client import OnionBot
from bot.discord_io import internals
from bot.now import now
from bot.onion.pictures.hand import HandPicture
from bot.onion.pictures.model import Cluster, PicturedCard
from bot.painter import painter
from bot.process import application, backing_up, connection, rescue
from bot.process.stopping import StopSignal
from bot.scheduler import Job
from bot.settings import Settings
from data import loss, runs
from data.application import claim
from data.files import LostDatabase
from engine.cards import DECKS, DeckName

log = logging.getLogger(__name__)

BACKUP_CHECK_SECONDS = 3600
LOOK_EVERY = 2
SETTLING_SECONDS = 120
"""A busy bot may never be idle."""
GOODBYE_SECONDS = 1.5
"""For Discord to answer the closing of the gateway. discord.py would wait for 30."""


class _HostedBot(OnionBot):
    async def setup_hook(self) -> None:
        """This is the first moment at which the token's application is known."""
        await application.require_own(self, self.settings.database)
        await super().setup_hook()
        assert self.application_id is not None
        await claim(self.db, self.application_id)

    async def on_ready(self) -> None:
        """Frozen objects are left out of full garbage collections, which stop the bot while they search."""
        if self.outages.started:
            await super().on_ready()
            return
        # First the servers' channels and roles, and then what starting every table and tournament has made.
        gc.freeze()
        await super().on_ready()
        with suppress(TimeoutError):
            async with asyncio.timeout(SETTLING_SECONDS):
                await self.tasks.wait_until_idle()
        gc.freeze()


async def run(settings: Settings, token: str, stop: StopSignal) -> None:
    """Returns when asked to stop. Raises `BadSetting`, `UnusableDatabase` or `connection.FAILURES`."""
    bot, advice = _HostedBot(settings, connector=connection.connector()), None
    try:
        with painter.with_a_process() if settings.workers else nullcontext():
            try:
                await _until_stopped(bot, token, stop)
            finally:
                try:
                    if lost := _loss(bot):
                        log.error("%s while the bot was running. Play has stopped", lost)
                        advice = await rescue.rescue(bot.db, stop)
                finally:
                    await _close(bot)
    finally:
        # Whatever else went wrong, this matters more.
        if lost := _loss(bot):
            raise LostDatabase(f"{lost}. {advice or loss.way_back(settings.database)}")
    stop.finished = True
    log.info("Stopped. Every table is saved")


def _loss(bot: OnionBot) -> str | None:
    return bot.db.watch.look() if hasattr(bot, "db") else None


async def _until_stopped(bot: OnionBot, token: str, stop: StopSignal) -> None:
    internals.sweep_buckets_seldom(bot)
    if bot.settings.discord_api:
        internals.use_stand_in(bot, bot.settings.discord_api)
    bot.tasks.start(_warm_the_pictures())
    await bot.login(token)
    log.info("Logged in as %s, with the database %s", bot.user, bot.settings.database)
    # What has been loaded so far would otherwise be searched for garbage in every long pause.
    gc.freeze()
    loop = asyncio.get_running_loop()
    serving, backups = asyncio.create_task(_serve(bot)), Job(bot.tasks, partial(_back_up, bot))
    backups.wake()
    stop.orderly = lambda: loop.call_soon_threadsafe(serving.cancel)
    # Every write looks at the file too, so looking here matters only while no one is playing.
    while not (serving.done() or stop.asked or _loss(bot)):
        if bot.is_ready():
            bot.outages.pauses.note_awake()
        await asyncio.wait([serving], timeout=LOOK_EVERY)
    if stop.asked:
        log.info("Stopping")
    bot.tasks.start(runs.count(bot.db))
    # The gateway's own tasks carry on, so a press that comes meanwhile is still answered.
    backups.cancel()
    serving.cancel()
    with suppress(asyncio.CancelledError):
        await serving


async def _serve(bot: OnionBot) -> None:
    shards, logins = await internals.shards_and_logins(bot)
    if delay := connection.login_delay(logins.total, logins.remaining, logins.reset_after / 1000, shards):
        log.warning(
            "Only %d of today's %d logins are left. Is the bot being restarted in a loop? Waiting %.0f s",
            logins.remaining,
            logins.total,
            delay,
        )
        await asyncio.sleep(delay)
    await bot.connect()


async def _close(bot: OnionBot) -> None:
    await bot.stop()
    with suppress(TimeoutError):
        async with asyncio.timeout(GOODBYE_SECONDS):
            await bot.close()
    await bot.http.close()


async def _warm_the_pictures() -> None:
    """The first picture loads the font and builds the palette, which no player should wait for."""
    cards = Cluster("", tuple(map(PicturedCard, DECKS[DeckName.STANDARD].cards[:5])))
    await painter.draw(HandPicture(DeckName.STANDARD, False, (cards,)))


async def _back_up(bot: OnionBot) -> float | None:
    if _loss(bot):
        return None
    await runs.count(bot.db)
    await backing_up.keep_up(
        bot.settings.database, bot.settings.backups_kept, datetime.fromtimestamp(now(), UTC)
    )
    return now() + BACKUP_CHECK_SECONDS
