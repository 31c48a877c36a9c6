"""Killing a busy bot, and looking for moves that it had acknowledged but has not kept."""

import asyncio
import signal

from bot.boards.controls import moment_of
from data import players, tables
from data.database import Database
from data.tournaments import store
from engine.round import play
from engine.table import turns
from engine.table.game import ONION
from tests.process.running import connected, database_in, launched
from tests.process.standin.interactions import DEFERRED, UPDATE
from tests.process.standin.server import until

PROMPTLY = 1.4
"""Later than this, a bare acknowledgement may only mean that the bot was still working."""


async def kill_while_starting(discord, folder, seconds):
    async with launched(discord, folder) as bot:
        await asyncio.sleep(seconds)
        assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL, bot.output


async def kill_in_play(discord, folder, parties, seconds):
    """Kill the bot this long after its first answer. Returns the moves acknowledged, and those in flight."""
    made = []

    async def play_on(party):
        while True:
            choice = await until(party.choose, seconds=None)
            press = await party.make(choice)
            made.append((party, choice, press))
            await press.answered.wait()

    async with connected(discord, folder) as bot, asyncio.TaskGroup() as group:
        playing = [group.create_task(play_on(party)) for party in parties]
        await until(lambda: any(acknowledged(press) for _, _, press in made))
        await asyncio.sleep(seconds)
        assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL, bot.output
        for task in playing:
            task.cancel()
    assert "ERROR" not in bot.output, bot.output
    unanswered = [(party, choice) for party, choice, press in made if not acknowledged(press)]
    for party, choice in unanswered:
        party.answered = [question for question in party.answered if question != choice.question]
    in_flight = sum(press.answer is None for _, _, press in made)
    return [choice for _, choice, press in made if acknowledged(press)], in_flight


def acknowledged(press):
    return press.answer == UPDATE or (
        press.answer == DEFERRED and press.answered_at - press.made_at < PROMPTLY
    )


async def lost(folder, choices):
    """Those that the database is still waiting for. With no clocks, only a press can answer a question."""
    database = await Database.open(database_in(folder))
    try:
        async with database.read() as session:
            return [choice for choice in choices if not await _kept(session, choice)]
    finally:
        await database.close()


async def _kept(session, choice):
    record = await tables.find(session, choice.control.number(0))
    if record.game != ONION:
        number, made = moment_of(choice.control)
        return len(record.table.battle(number).moves) > made
    player = (await players.find(session, record.server_id, choice.user)).id
    table, number = record.table, choice.control.number(1)
    if table.number != number:
        return table.number > number
    if choice.control.verb == "ready":
        return player in table.ready
    if table.live_round is None:
        return True
    question = choice.control.number(2)
    if table.live_round.asked < question:
        return False
    still_open = play.decision_for(table.live_round, player, question) is not None
    return not still_open or turns.chosen_ahead(table, player) is not None


async def out_of_step(folder, entrants):
    """Whatever a kill has left doubled or half done in their tournament."""
    database = await Database.open(database_in(folder))
    try:
        async with database.read() as session:
            made = await session.value("SELECT id FROM tournaments WHERE channel_id = ?", entrants.channel)
            progress = await store.progress(session, made)
            opened = {
                one: (await tables.find(session, one.table_id)).table
                for one in progress.tables
                if one.table_id
            }
    finally:
        await database.close()
    names = [thread.name for thread in entrants.threads]
    found = [f"two threads are called {name}" for name in set(names) if names.count(name) > 1]
    for row, table in opened.items():
        scored = {one.player: one.chips for one in progress.stages[row.stage - 1] if one.table == row.number}
        won = dict.fromkeys(table.people, 0) | {one.player: one.net for one in table.tallies}
        if (scored, row.played) != (won, table.number - bool(table.live_round)):
            found.append(f"{row} has the scores {scored}, but its table has {won}")
    return found
