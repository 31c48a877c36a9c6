"""What `cmo doctor` looks at. It changes no data, and uses none of the day's gateway logins."""

import os
from dataclasses import dataclass
from pathlib import Path

import discord

from bot.discord_io import internals
from bot.discord_io.permissions import invite_link
from bot.process import connection
from bot.settings import Settings, variable_for
from data import backups, files
from data.audit import audit


@dataclass(frozen=True)
class Finding:
    subject: str
    text: str
    well: bool = True


def chosen_settings(settings: Settings) -> Finding:
    changed = settings.model_dump(exclude={"token", "database"}, exclude_defaults=True)
    listed = ", ".join(f"{variable_for(field)}={value}" for field, value in changed.items())
    return Finding("Settings", listed or "The defaults.")


def storage(settings: Settings) -> list[Finding]:
    stored = backups.stored(settings.database)
    newest = f"{len(stored)}, the newest being {stored[-1].path}" if stored else "None yet."
    return [_database(settings.database), Finding("Backups", newest)]


async def application(token: str, stand_in: str | None) -> list[Finding]:
    internals.hush_about_voice()
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        if stand_in:
            internals.use_stand_in(client, stand_in)
        try:
            await client.login(token)
            _, logins = await internals.shards_and_logins(client)
        except connection.FAILURES as error:
            return [Finding("Token", connection.explain(error), well=False)]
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
        *(Finding("Portal", advice, well=False) for advice, made in mistakes.items() if made),
        Finding("Invite", invite_link(client.application.id)),
    ]


def _database(path: Path) -> Finding:
    present = [place for place in (path, *path.parents) if os.path.exists(place)]
    for place in present[: 2 if path in present else 1]:
        if not os.access(place, os.W_OK) or (place != path and not place.is_dir()):
            return Finding("Database", f"Cannot write to {place}.", well=False)
    if path not in present:
        return Finding("Database", f"{path} will be made at the first run.")
    try:
        found = audit(path)
        if found.faults:
            return Finding("Database", f"{path}: {found.faults[0]} See `cmo audit`.", well=False)
        with files.sole_use(path):
            user = ""
    except files.DatabaseInUse:
        user = " A bot is running on it."
    except files.UnusableDatabase as error:
        return Finding("Database", str(error), well=False)
    return Finding("Database", f"{path} passes its audit. Open tables: {found.open_tables}.{user}")
