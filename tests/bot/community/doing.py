"""What these tests do again and again."""

import asyncio
from contextlib import asynccontextmanager

from bot.demo.world import answer_to
from bot.now import now
from engine.round.actions import Ask
from tests.bot.driving import asking, rigged, skip_until

DAY = 86_400


async def with_wallets(world, *names, channel=None):
    members = [world.member(name, channel=channel) for name in names]
    for member in members:
        await member.slash("wallet")
    return members


async def until_tomorrow(world):
    await world.env.advance_time(DAY - now() % DAY + 1)


async def adjust(mod, member, amount):
    question = await mod.slash("cmo-admin adjust", member=member.actor, amount=amount)
    return answer_to(await mod.press(question, "Adjust it"))


async def erase(member, privacy=None):
    question = answer_to(await member.press(privacy or await member.slash("privacy"), "Erase mine"))
    return answer_to(await member.press(question, "Erase everything"))


async def dead_round(world):
    """Ada, Bert and Cleo, with 5c each in a carried Pot."""
    members = await rigged(world, ["", "", ""])
    await skip_until(members, asking(Ask.EXTRA))
    await members[1].press(members[1].dm, "Extra bet 5c")
    await skip_until(members, asking(Ask.EXTRAS))
    for member in members:
        await member.press(member.dm, "Pass the Dealership")
    return members


def board_rows(seen):
    listed = [line for line in seen.text.splitlines() if line.startswith("`")]
    return [line.replace("*", "").replace("`", "").strip() for line in listed]


@asynccontextmanager
async def all_at_once(world):
    """What is started inside is held at its first write, and then all of it is let go together."""
    db, gate = world.bot.db, asyncio.Event()
    write = db.write

    @asynccontextmanager
    async def held(**how):
        if not gate.is_set():
            await world.env.external_wait(gate.wait(), reason="a race")
        async with write(**how) as session:
            yield session

    db.write = held
    try:
        yield
    finally:
        del db.write
        gate.set()
        await world.env.settle()
