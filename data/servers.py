"""What each server's moderators have chosen."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from data.database import Session
from data.formats import Format
from data.ids import ChannelId, ServerId
from engine.money import Cents
from engine.rules import PRESETS, Rules


@dataclass(frozen=True)
class ServerSettings:
    rules: Rules = PRESETS["brisk"]
    """Stored settings spell out their rules, so a server that has stored any keeps those."""
    channels: tuple[ChannelId, ...] = ()
    """Where tables may open, their threads included. Empty means anywhere."""
    opening_grant: Cents = 5000
    daily: Cents = 500
    gifts: bool = True
    non_gambling_only: bool = False
    open_tournaments: bool = False
    """Whether anyone may create one."""
    zone: str = "UTC"
    """An IANA key. `records.calendar` says which day it is there."""
    puzzle_channel: ChannelId | None = None
    """Where the daily hand is posted."""
    language: str = "en"
    """Of every message that anyone may read."""
    home_channel: ChannelId | None = None
    """Chosen at set-up, for the panel and for results."""
    calls: bool = True
    """Whether a lobby may mention those who have asked to be told of games."""
    results: bool = True
    """Whether each week's and season's result is posted."""


_FORMAT = Format(ServerSettings)
_DEFAULTS = ServerSettings()


def differences(old: ServerSettings, new: ServerSettings) -> dict[str, Any]:
    """The settings that have changed, as plain JSON."""
    plain = TypeAdapter(ServerSettings).dump_python(new, mode="json")
    return {name: value for name, value in plain.items() if getattr(old, name) != getattr(new, name)}


def read_differences(changed: Mapping[str, Any]) -> ServerSettings:
    return _FORMAT.decode(json.dumps(changed))


async def settings(session: Session, server_id: ServerId) -> ServerSettings:
    stored = await session.value("SELECT settings FROM servers WHERE id = ?", server_id)
    # A server that has chosen nothing follows the defaults.
    return _DEFAULTS if stored in (None, "{}") else _FORMAT.decode(stored)


async def save_settings(session: Session, server_id: ServerId, chosen: ServerSettings) -> None:
    await session.run(
        "INSERT INTO servers (id, settings) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET settings = ?2",
        server_id,
        _FORMAT.encode(chosen).decode(),
    )
