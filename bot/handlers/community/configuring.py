"""`/cmo-admin settings`, `rules` and `channels`."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import Any

from bot import choices
from bot.call import Call
from bot.handlers.community.people import moderator_act
from bot.screens.community import admin
from data import servers
from data.moderation import deeds
from data.servers import ServerSettings
from engine.money import read_amount
from engine.refusal import Refusal

MOST_CHANNELS = 25


class SettingsReason(StrEnum):
    TOO_MANY_CHANNELS = auto()
    CHANNEL_NOT_LISTED = auto()
    LAST_CHANNEL = auto()


async def settings(
    call: Call,
    opening_grant: str | None,
    daily: str | None,
    gifts: bool | None,
    non_gambling_only: bool | None,
) -> None:
    def given(_: ServerSettings) -> dict[str, Any]:
        chosen = {
            "opening_grant": None if opening_grant is None else read_amount(opening_grant),
            "daily": None if daily is None else read_amount(daily),
            "gifts": gifts,
            "non_gambling_only": non_gambling_only,
        }
        return {name: value for name, value in chosen.items() if value is not None}

    await _change(call, given)


async def rules(
    call: Call, preset: str | None, stake: str | None, limit: str | None, purse: str | None, copy_table: bool
) -> None:
    def given(old: ServerSettings) -> dict[str, Any]:
        tables = call.bot.tables
        chosen = tables.get(tables.table_id_in(call.channel_id)).table.rules if copy_table else old.rules
        if preset is not None:
            chosen = choices.with_preset(chosen, preset)
        return {"rules": choices.with_money(chosen, stake, limit, purse)}

    await _change(call, given)


async def channels(call: Call, allow: int | None, remove: int | None, anywhere: bool) -> None:
    def given(old: ServerSettings) -> dict[str, Any]:
        if remove is not None and remove not in old.channels:
            raise Refusal(SettingsReason.CHANNEL_NOT_LISTED)
        kept = () if anywhere else (one for one in old.channels if one != remove)
        listed = tuple(dict.fromkeys([*kept, *([] if allow is None else [allow])]))
        if len(listed) > MOST_CHANNELS:
            raise Refusal(SettingsReason.TOO_MANY_CHANNELS, count=MOST_CHANNELS)
        # An empty list means anywhere, which is the opposite of what removing a channel is for.
        if remove is not None and not listed and not anywhere:
            raise Refusal(SettingsReason.LAST_CHANNEL)
        return {"channels": listed}

    await _change(call, given)


async def _change(call: Call, changes: Callable[[ServerSettings], dict[str, Any]]) -> None:
    act = await moderator_act(call)
    async with call.bot.db.write() as session:
        old = await servers.settings(session, call.server_id)
        new = old.model_copy(update=changes(old))
        await deeds.change_settings(session, act, new)
    await call.reply(admin.settings(new, changed=new != old))
