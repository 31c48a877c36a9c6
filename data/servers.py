"""What each server's moderators have chosen."""

from pydantic import BaseModel, ConfigDict

from data.database import Session
from engine.money import Cents
from engine.rules import Rules

NO_SERVER = 0
"""Stands for the bot's DMs, where only practice is played."""


class ServerSettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    rules: Rules = Rules()
    channels: tuple[int, ...] = ()
    """Where tables may open, their threads included. Empty means anywhere."""
    opening_grant: Cents = 5000
    daily: Cents = 500
    gifts: bool = True
    non_gambling_only: bool = False


async def settings(session: Session, server_id: int) -> ServerSettings:
    stored = await session.value("SELECT settings FROM servers WHERE id = ?", server_id)
    return ServerSettings.model_validate_json(stored or "{}")


async def save_settings(session: Session, server_id: int, chosen: ServerSettings) -> None:
    await session.run(
        "INSERT INTO servers (id, settings) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET settings = ?2",
        server_id,
        chosen.model_dump_json(),
    )
