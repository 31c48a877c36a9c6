"""Playing the daily hand as a member would."""

import sqlite3
from contextlib import closing

from bot.now import now
from data.audit import audit
from data.puzzles import hands
from data.records import calendar
from engine.cards import cards
from engine.puzzle.hand import Puzzle

HAND = Puzzle(cards("3o 3s 3v 5s 6s 8u 9c Qo Qw Kd"), frozenset())
BEST = ("3s 3v 6s 9c", "3o 8u Qw", "Qo Kd")
OBVIOUS = ("3o 3s 5s Qo", "3v 8u Qw")


async def today(world):
    async with world.bot.db.read() as session:
        return await calendar.today(session, world.guild.id, now())


async def rigged(world, hand=HAND):
    day = await today(world)
    async with world.bot.db.write() as session:
        await hands.keep(session, world.guild.id, day.date, hand)


async def next_day(world):
    await world.env.advance_time((await today(world)).ends - now() + 5)


def private(member):
    return [seen for seen in member.world.messages(member.channel, member) if seen.private][-1]


async def press(member, label, seen=None):
    await member.press(seen or private(member), label)
    return private(member)


async def lay(member, *groups):
    for group in groups:
        await member.choose(private(member), "Pick", *group.split())
    return private(member)


async def play(member, groups=BEST):
    await rigged(member.world)
    await member.slash("puzzle")
    await lay(member, *groups)
    return await press(member, "Done")


def offered(seen):
    return [option["value"] for menu in seen.menus.values() for option in menu["options"]]


def sql(world, statement):
    with closing(sqlite3.connect(world.bot.settings.database)) as connection, connection:
        return connection.execute(statement).fetchall()


def faults(world):
    return audit(world.bot.settings.database).faults
