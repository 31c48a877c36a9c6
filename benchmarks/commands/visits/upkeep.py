"""What the bot does by itself, and what Discord tells it unasked."""

import time

from benchmarks.commands.stored import FIRST_OTHER_SERVER
from data.moderation import actions
from data.moderation.actions import Reset
from data.moderation.log import Order
from data.privacy import erasure
from data.records.calendar import DAY
from tests.data.large_server import REGULAR, SERVER
from tests.process.standin import payloads


async def events(room):
    (ada,), discord = room.members(1), room.discord
    await ada.slash("cmo start")
    table, _, _ = ada.find("deal")
    said = payloads.message(discord.clock.new_id(), room.channel) | {"author": payloads.user(ada.user)}
    await room.event("MESSAGE_CREATE", said | {"guild_id": str(SERVER)})
    await room.event("MESSAGE_DELETE", table | {"guild_id": str(SERVER)})
    server = next(one for one in discord.places.servers() if int(one["id"]) == FIRST_OTHER_SERVER + 1)
    await room.event("GUILD_DELETE", {"id": server["id"], "unavailable": True})
    await room.event("GUILD_CREATE", server)
    await room.event("GUILD_DELETE", {"id": server["id"]})


async def idling(room):
    for job in ("Outages._beat", "Recovery._ask", "tell_of_restore"):
        await room.job(job)
    async with room.bench.timing("a full garbage collection"):
        await room.bench.ask("collect")


async def next_day(room):
    await room.time_passes(DAY)
    for job in ("DailyPosts._post_all_due", "Retention._sweep", "_back_up"):
        await room.job(job)


async def erasing(room):
    ada, bert = room.members(2)
    async with room.database() as session:
        await erasure.erase(session, room.regular.user, (), time.time())
    await room.job("Retention._scrub")
    async with room.database() as session:
        await erasure.request(session, bert.user)
    await room.job("Eraser._erase_all")
    await ada.slash("cmo privacy")
    await ada.press("ask-erase")
    await ada.press("erase")


async def next_month(room):
    await room.time_passes(32 * DAY)
    await room.job("SeasonResults.work")


async def reset(room):
    async with room.database() as session:
        await actions.reset(session, Order("reset", SERVER, REGULAR, time.time()), Reset.WALLETS)
    await room.job("finish_all")
    await room.regular.slash("cmo-admin reset", what=Reset.LEADERBOARDS)
    await room.regular.press("reset")


async def forgetting(room):
    await room.event("GUILD_DELETE", {"id": str(SERVER)})
    await room.time_passes(31 * DAY)
    await room.job("Retention._sweep")
