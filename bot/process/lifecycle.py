"""The bot from logging in to being told to stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import Callable
from contextlib import nullcontext, suppress
from datetime import UTC, datetime

from bot.client import OnionBot
from bot.discord_io import internals
from bot.now import now
from bot.onion.pictures.hand import HandPicture
from bot.onion.pictures.model import Cluster, Face
from bot.process import connection, rescue
from bot.settings import Settings
from bot.ui.drawing.painter import painter
from data import loss, rotation
from data.files import LostDatabase, UnusableDatabase
from engine.cards import DECKS, DeckName

log = logging.getLogger(__name__)

BACKUP_CHECK_SECONDS = 3600
LOOK_EVERY = 2


async def run(settings: Settings, token: str) -> None:
    """Returns when asked to stop. Raises `LostDatabase`, or one of `connection.FAILURES`."""
    bot, advice = OnionBot(settings), None
    try:
        async with painter.with_a_process() if settings.workers else nullcontext(), bot:
            try:
                await _until_stopped(bot, token)
            finally:
                if lost := _loss(bot):
                    log.error("%s while the bot was running. Play has stopped", lost)
                    advice = await rescue.rescue(bot.db)
    finally:
        # Whatever else went wrong, this matters more.
        if lost := _loss(bot):
            raise LostDatabase(f"{lost}. {advice or loss.way_back(settings.database)}")
    log.info("Stopped. Every table is saved")


def _loss(bot: OnionBot) -> str | None:
    return bot.db.watch.look() if hasattr(bot, "db") else None


async def _until_stopped(bot: OnionBot, token: str) -> None:
    internals.sweep_buckets_seldom(bot)
    if bot.settings.discord_api:
        internals.use_stand_in(bot, bot.settings.discord_api)
    stopping = asyncio.Event()
    _on_stop_signal(stopping.set)
    serving, stop = asyncio.create_task(_serve(bot, token)), asyncio.create_task(stopping.wait())
    # Every write looks at the file too, so looking here matters only while no one is playing.
    while not (serving.done() or stop.done() or _loss(bot)):
        if bot.is_ready():
            bot.outages.pauses.note_awake()
        await asyncio.wait((serving, stop), timeout=LOOK_EVERY, return_when=asyncio.FIRST_COMPLETED)
    if stop.done():
        log.info("Stopping")
    # The gateway's own tasks carry on, so a press that comes meanwhile is still answered.
    serving.cancel()
    with suppress(asyncio.CancelledError):
        await serving


async def _serve(bot: OnionBot, token: str) -> None:
    bot.tasks.start(_warm_the_pictures())
    await bot.login(token)
    log.info("Logged in as %s, with the database %s", bot.user, bot.settings.database)
    # What has been loaded so far would otherwise be searched for garbage in every long pause.
    gc.freeze()
    bot.tasks.start(_keep_backups(bot))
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


async def _warm_the_pictures() -> None:
    """The first picture loads the font and builds the palette, which no player should wait for."""
    cards = Cluster("", tuple(map(Face, DECKS[DeckName.STANDARD].cards[:5])))
    await painter.draw(HandPicture(DeckName.STANDARD, False, (cards,)))


async def _keep_backups(bot: OnionBot) -> None:
    bot.tasks.later(BACKUP_CHECK_SECONDS, lambda: _keep_backups(bot))
    database, kept = bot.settings.database, bot.settings.backups_kept
    try:
        if not _loss(bot):
            await asyncio.to_thread(rotation.keep_up, database, kept, datetime.fromtimestamp(now(), UTC))
    except UnusableDatabase as error:
        log.error("The daily backup failed, and will be tried again in an hour. %s", error)


def _on_stop_signal(stop: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGBREAK", signal.SIGTERM)):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
