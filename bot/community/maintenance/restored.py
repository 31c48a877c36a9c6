"""Opening the database, putting right what a restore has left wrong, and telling those whom it concerns."""

import asyncio
import logging
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from bot.delivery.posts import Post, post_once
from bot.discord_io import errors, languages
from bot.discord_io.api import DiscordApi
from bot.discord_io.dm_opener import DmDelayed
from bot.now import now
from bot.scheduler import RETRY_SECONDS
from bot.tables.game import Games
from bot.ui.controls import stamp
from bot.ui.screens import Accent, Screen, lines, screen
from bot.ui.text import say
from data import players, restoring, tables, went_back
from data.database import Database, Session
from data.games import GAMES
from data.privacy import erasing_again
from data.table_record import TableRecord
from data.went_back import Notice
from engine.game import Closing, Status

log = logging.getLogger(__name__)

TOLD_AT_ONCE = 20


async def open_database(path: Path, games: Games) -> Database:
    await asyncio.to_thread(restoring.take_over, path, datetime.fromtimestamp(now(), UTC))
    db = await Database.open_prepared(path)
    try:
        async with db.read() as session:
            stamp.restore, due = await restoring.last_restore(session), await went_back.is_due(session)
        if due:
            async with db.write(brief=False) as session:
                await _take_games_back(session, games)
        if erased := await erasing_again.carry_out(db, now()):
            log.info("People whom the restore brought back, now erased again: %d", erased)
    except BaseException:
        await db.close()
        raise
    return db


async def tell_of_restore(db: Database, api: DiscordApi) -> float | None:
    """A job. It gives up for now if none of a batch gets through, since tables wait for its first run."""
    async with db.read() as session:
        owed = await went_back.owed_notices(session)
    next_at = None
    for first in range(0, len(owed), TOLD_AT_ONCE):
        settled = await asyncio.gather(*(_settle(db, api, one) for one in owed[first : first + TOLD_AT_ONCE]))
        if not all(settled):
            next_at = now() + RETRY_SECONDS
        if not any(settled):
            break
    return next_at


async def _take_games_back(session: Session, games: Games) -> None:
    """A game with secrets cannot be played again from the middle, since they may have been shown since."""
    found = await went_back.compare(session, now())
    with_dms, voided = set(found.entrants), 0
    for record in await tables.unfinished(session):
        if record.id not in found.tables or not isinstance(record, TableRecord):
            continue
        rules, secrets = GAMES[record.game].rules, games[record.game].has_secrets
        if secrets or record.options.slow:
            with_dms.update(rules.seated(record.table))
        if secrets and record.table.status is Status.PLAYING:
            closed = rules.close(record.table, Closing.RESTORED)
            await tables.save(
                session, record, replace(record, table=closed, version=record.version + 1), now()
            )
            voided += 1
    await went_back.owe_notices(session, found.channels, with_dms)
    if voided:
        log.info("Rounds that are void and refunded, since their cards may have been seen: %d", voided)


async def _settle(db: Database, api: DiscordApi, notice: Notice) -> bool:
    """False if it is to be tried again. One that Discord refuses is dropped."""
    try:
        await _post(db, api, notice)
    except DmDelayed:
        return False
    except errors.DISCORD_FAILURES as error:
        log.info("A notice of the restore was not posted: %s", errors.describe(error))
        if errors.is_outage(error):
            return False
    async with db.write() as session:
        await went_back.forget_notice(session, notice)
    return True


async def _post(db: Database, api: DiscordApi, notice: Notice) -> None:
    language: str | None
    if isinstance(notice.to, tuple):
        post = Post(*notice.to, "restore")
        language = await languages.of_server(db, notice.to[0])
    else:
        async with db.read() as session:
            player = (await players.by_ids(session, [notice.to])).get(notice.to)
        if not (player and player.discord_id and player.preferences.gets_dms):
            return
        post = Post(None, player.preferences.dm_channel_id or await api.dms.open(player), "restore")
        language = player.preferences.language
    await post_once(api, post, language, partial(_notice, notice.backed_up_at))


def _notice(backed_up_at: int) -> Screen:
    made_at = say("restore.made_at", at=backed_up_at) if backed_up_at else None
    return screen(lines(say("restore.notice"), made_at), accent=Accent.ALARM)
