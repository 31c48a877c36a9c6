"""What `cmo doctor` looks at. It changes no data, and uses none of the day's gateway logins."""

import asyncio
import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import discord

from bot.discord_io import internals
from bot.discord_io.permissions import invite_link
from bot.envfile import BadSetting
from bot.now import true_time
from bot.process import application, connection
from bot.process.channel_check import Trial
from bot.process.findings import Finding, failure
from bot.settings import Settings, variable_for
from data import backups, files, loss
from data.audit import audit

SPARE_BYTES = 10**7
"""For SQLite's log and a day's play."""
_PROBE_BYTES = 2**16


def chosen_settings(settings: Settings) -> Finding:
    changed = settings.model_dump(exclude={"token", "database"}, exclude_defaults=True)
    listed = ", ".join(f"{variable_for(field)}={value}" for field, value in changed.items())
    return Finding("Settings", listed or "The defaults.")


def storage(settings: Settings) -> list[Finding]:
    findings = []
    for subject, examine in (("Database", _database), ("Backups", _backups), ("Disk", _disk)):
        try:
            with files.explained(f"Cannot use {settings.database.parent}"):
                findings.append(Finding(subject, examine(settings.database)))
        except files.UnusableDatabase as error:
            findings.append(failure(subject, str(error)))
    return findings


async def on_discord(
    settings: Settings, token: str, channel_id: int | None, report: Callable[[Finding], None]
) -> None:
    async with connection.command_client(settings.discord_api) as client:
        try:
            async with asyncio.timeout(connection.LOGIN_SECONDS):
                await client.login(token)
                _, logins = await internals.shards_and_logins(client)
                owner = await _owner(client, settings.database)
        except connection.FAILURES as error:
            report(failure("Token", connection.explain(error)))
            return
        for finding in (*owner, *_application(client, logins)):
            report(finding)
        if channel_id is not None:
            await Trial(client, report).run(channel_id)


async def _owner(client: discord.Client, database: Path) -> list[Finding]:
    try:
        # The database's own line has said so if it is unusable.
        with suppress(files.UnusableDatabase):
            await application.require_own(client, database)
    except BadSetting as error:
        return [failure("Owner", str(error))]
    return []


def _application(client: discord.Client, logins: discord.SessionStartLimits) -> list[Finding]:
    assert client.application is not None
    left = f"{logins.remaining} of today's {logins.total} logins are left"
    mistakes = {
        "Clear the Interactions Endpoint URL, or no press will reach the bot.": bool(
            client.application.interactions_endpoint_url
        ),
        "Turn off Requires OAuth2 Code Grant, or the invite link will not work.": (
            client.application.bot_require_code_grant
        ),
    }
    return [
        Finding("Token", f"Discord knows it as {client.user}, and {left}."),
        _clock(true_time.offset),
        *(failure("Portal", advice) for advice, made in mistakes.items() if made),
        Finding("Invite", invite_link(client.application.id)),
    ]


def _clock(offset: float) -> Finding:
    if not offset:
        return Finding("Clock", "It agrees with Discord's.")
    way = "behind" if offset > 0 else "ahead of"
    return failure("Clock", f"This machine's is {abs(offset):,.0f} s {way} Discord's. Turn on time syncing.")


def _database(path: Path) -> str:
    files.require_sqlite()
    if part := files.read_only_part(path):
        raise files.UnusableDatabase(f"Cannot write to {part}.")
    loss.refuse_if_lost(path)
    if files.is_blank(path):
        return f"{path} will be made at the first run."
    found = audit(path)
    if found.faults:
        raise files.UnusableDatabase(f"{path}: {found.faults[0]} See `cmo audit`.")
    try:
        with files.sole_use(path):
            user = ""
    except files.DatabaseInUse:
        user = " A bot is running on it."
    return f"{path} passes its audit. Open tables: {found.open_tables}.{user}"


def _backups(database: Path) -> str:
    stored, folder = backups.stored(database), backups.folder_of(database)
    if folder.exists() and not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
        raise files.UnusableDatabase(f"Cannot write to {folder}.")
    if stored and stored[-1].reason == backups.FAULTY:
        raise files.UnusableDatabase(f"The newest, {stored[-1].path}, fails its audit.")
    return f"{len(stored)}, the newest being {stored[-1].path}" if stored else "None yet."


def _disk(database: Path) -> str:
    folder = next(place for place in files.real(database).parents if place.exists())
    # Free space says nothing of quotas and limits, and only a write does.
    with files.explained(f"Cannot write in {folder}"), tempfile.TemporaryFile(dir=folder) as probe:
        probe.write(os.urandom(_PROBE_BYTES))
        probe.flush()
        os.fsync(probe.fileno())
    free = shutil.disk_usage(folder).free
    needed = SPARE_BYTES + (database.stat().st_size if database.is_file() else 0)
    if free < needed:
        raise files.UnusableDatabase(
            f"Only {free / 1e6:,.0f} MB is free in {folder}. Play and a backup need {needed / 1e6:,.0f} MB."
        )
    return f"{free / 1e6:,.0f} MB is free."
