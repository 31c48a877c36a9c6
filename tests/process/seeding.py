"""Tables written straight into a database, part of the way through a round."""

import time
from dataclasses import replace
from random import Random

from data import players, tables
from data.database import Database
from data.modes import ForRating, ForWallets
from data.servers import ServerSettings
from data.table_record import SLOW_TURN, InChannel, TableOptions
from data.tournaments import steps, store
from data.tournaments.model import Plan
from engine.advice import helpful_answer
from engine.boards import match_play
from engine.boards.match import Match, MatchTerms
from engine.round.actions import Action, Move
from engine.round.view import view
from engine.table import rounds, seating, turns
from engine.table.game import ONION
from tests.process.standin.payloads import name_of

MOVES_IN_A_ROUND = 20


async def seat(session, server, channel, users, rules, options, computers=()):
    """A new table in its lobby."""
    host, *guests = [(await players.register(session, server, user, name_of(user))).id for user in users]
    table = seating.open_table(rules, host)
    for player in (*guests, *computers):
        table = seating.join(table, player)
    return await tables.create(session, InChannel(server, channel), ONION, ForWallets(), options, table)


async def save(session, record, table):
    after = replace(record, table=table, version=record.version + 1)
    await tables.save(session, record, after, time.time())
    return after


async def deal(session, record, rng):
    table, funds = record.table, await tables.funds(session, record, time.time())
    return await save(session, record, rounds.deal(table, funds, rng))


def plain_move(table):
    """The table after the player on turn has stayed in as cheaply as they can."""
    round_ = table.live_round
    player = round_.current.on_turn[0]
    seen = view(round_, player)
    decision = seen.own.decision
    action = Action(Move.MATCH) if decision.option(Move.MATCH) else helpful_answer(seen)
    return turns.act(table, player, turns.DecisionId(round_.number, decision.id), action)


async def seed(path, parties, turn_seconds=60, rules=ServerSettings.rules):
    """A table for each party, each at its own point in its first round."""
    database, rng = await Database.open(path), Random(1)
    try:
        async with database.write() as session:
            for party in parties:
                options = TableOptions(turn_seconds)
                lobby = await seat(
                    session, party.server, party.channel, party.users, rules, options, party.computers
                )
                record = await deal(session, lobby, rng)
                table = record.table
                for _ in range(rng.randrange(MOVES_IN_A_ROUND)):
                    after = plain_move(table)
                    table = after if after.live_round else table
                await save(session, record, table)
    finally:
        await database.close()


async def seed_boards(path, pairs):
    """A battle for each pair, just begun. Its turns are slow, so that their boards come by DM."""
    database, options = await Database.open(path), TableOptions(SLOW_TURN)
    try:
        async with database.write() as session:
            for pair in pairs:
                host, guest = [
                    (await players.register(session, pair.server, one, name_of(one))).id for one in pair.users
                ]
                challenge = Match(MatchTerms(pair.game, frozenset(), 1, None), host, None)
                match = match_play.accept(challenge, guest, Random(1))
                await tables.create(
                    session, InChannel(pair.server, pair.channel), pair.key, ForRating(), options, match
                )
    finally:
        await database.close()


async def seed_tournament(path, entrants, length):
    """Begun, with none of its tables opened."""
    database = await Database.open(path)
    try:
        async with database.write() as session:
            people = [
                (await players.register(session, entrants.server, one, name_of(one))).id
                for one in entrants.users
            ]
            rules = replace(ServerSettings.rules, capped_bids=True)
            plan = Plan(entrants.server, entrants.channel, people[0], "Night", rules, length, len(people))
            made = await steps.create(session, plan, None, weekly=False, now=time.time())
            for player in people:
                await store.enter(session, made, player)
            await steps.begin(session, await steps.unfinished(session, made), None, Random(1), time.time())
    finally:
        await database.close()
