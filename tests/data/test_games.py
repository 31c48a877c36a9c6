"""The contract between a table and its game. Every game is played at random through all of it."""

from dataclasses import replace
from random import Random

import pytest

from data import players, tables
from data.audit import audit
from data.games import GAMES
from data.ids import EVERYWHERE
from data.modes import ForRating, ForWallets, Practice
from data.table_record import InChannel, Private, TableOptions
from engine.boards import match_play
from engine.boards.games import BOARD_GAMES
from engine.boards.match import Match, MatchTerms, usual_battles
from engine.boards.match_rules import TABLE_KEYS
from engine.game import Closing, Status, just_finished
from engine.round import play
from engine.rules import PRESETS
from engine.simulation import random_action
from engine.table import rounds, seating, turns
from engine.table.game import ONION
from engine.values import is_computer
from tests.data.playing import NOON, SERVER, members, rows

STEPS = 300
HERE = InChannel(SERVER, 1)


class OnionPlayers:
    """What the contract leaves to a game's own handlers: opening, beginning and moving."""

    def open(self, people, rng):
        table = seating.open_table(rng.choice(list(PRESETS.values())), people[0])
        for player in (*people[1:], -1):
            table = seating.join(table, player)
        return table

    begin = staticmethod(rounds.go_on)

    def move(self, table, rng):
        round_ = table.live_round
        player = rng.choice(round_.current.on_turn)
        decision = play.decision_for(round_, player)
        action = random_action(decision, rng)
        return turns.act(table, player, turns.DecisionId(round_.number, decision.id), action)


class BoardPlayers:
    def __init__(self, game):
        self._game = game

    def open(self, people, rng):
        house = frozenset(rule for rule in BOARD_GAMES[self._game].house_rules if rng.random() < 0.5)
        return Match(MatchTerms(self._game, house, usual_battles(self._game), None), people[0], people[1])

    def begin(self, match, funds, rng):
        return match_play.accept(match, match.guest, rng)

    def move(self, match, rng):
        player = match.to_move
        if match.offer not in (None, player) or (rng.random() < 0.1 and player not in match.offered):
            return match if match.offer == player else match_play.offer_end(match, player)
        return match_play.move(match, player, rng.choice(match.live.legal))


PLAYERS = {ONION: OnionPlayers(), **{game: BoardPlayers(game) for game in BOARD_GAMES}}


def test_every_stored_game_has_players():
    assert {TABLE_KEYS.get(game, game) for game in PLAYERS} == set(GAMES)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", PLAYERS)
async def test_a_game_keeps_the_contract_through_saving_time_outs_and_leaving(db, name, seed):
    key = TABLE_KEYS.get(name, name)
    game, rules, playing, rng = GAMES[key], GAMES[key].rules, PLAYERS[name], Random(seed)
    people, outcomes = await members(db, 4), []
    async with db.write() as session:
        record = await tables.create(
            session, HERE, key, ForWallets(), TableOptions(), playing.open(people, rng)
        )
        for step in range(STEPS + 1):
            state, wait, chance = record.table, rules.wait(record.table), rng.random()
            seated = [one for one in rules.seated(state) if not is_computer(one)]
            assert {*wait.players, *wait.cover} <= set(seated) <= set(rules.named(state))
            assert set(rules.playing(state)) <= set(rules.named(state))
            assert all(rules.holds(state, one) for one in seated)
            assert not list(game.broken_rules(state))
            if step == STEPS:
                after = rules.close(state, Closing.VOIDED)
            elif chance < 0.01 and len(seated) > 1:
                after = rules.leave(state, seated[-1])
                assert seated[-1] not in rules.seated(after)
            elif state.status is not Status.PLAYING:
                go_on = playing.begin if state.status is Status.LOBBY else rules.go_on
                after = go_on(state, await tables.funds(session, record, NOON), rng)
            elif chance < 0.05 and wait.players:
                after = rules.time_out(state)
                assert after != state
            else:
                after = playing.move(state, rng)
            if outcome := just_finished(rules, state, after):
                assert set(outcome.places) == set(rules.playing(after))
                outcomes.append(outcome.number)
            await tables.save(session, record, replace(record, table=after), NOON)
            record = await tables.find(session, record.id)
            assert record.table == after
            if after.status is Status.CLOSED:
                break
    assert outcomes == list(range(1, len(outcomes) + 1)) != []
    assert await rows(db, "SELECT count(*) FROM rounds WHERE game = ?", key) == [(len(outcomes),)]
    assert not any(rules.holds(record.table, one) for one in people)
    assert (record.table.money, audit(db.path).faults) == (0, [])


@pytest.mark.parametrize(
    ("mode", "kept"),
    [
        (ForWallets(), ["wallets", "history", "ratings"]),
        (ForRating(), ["history", "ratings"]),
        (Practice(), []),
    ],
)
async def test_each_mode_keeps_only_what_it_is_played_for(db, mode, kept):
    rng, people = Random(1), await members(db, 3)
    table = seating.join(
        seating.join(seating.open_table(PRESETS["classic"], people[0]), people[1]), people[2]
    )
    async with db.write() as session:
        record = await tables.create(session, HERE, ONION, mode, TableOptions(), table)
        table = rounds.deal(table, await tables.funds(session, record, NOON), rng)
        while table != record.table:
            await tables.save(session, record, record := replace(record, table=table), NOON)
            table = PLAYERS[ONION].move(table, rng) if table.live_round else table
    traces = {"wallets": "transfers WHERE kind = 'purse'", "history": "rounds", "ratings": "ratings"}
    assert [name for name, sql in traces.items() if await rows(db, f"SELECT 1 FROM {sql}")] == kept


async def test_finding_someones_private_games_costs_the_same_however_many_others_there_are(db):
    async def practise(users):
        async with db.write() as session:
            for user in users:
                owner = await players.register(session, EVERYWHERE, user, "Someone")
                table = seating.open_table(PRESETS["classic"], owner.id)
                await tables.create(session, Private(), ONION, Practice(), TableOptions(), table)

    async def work():
        steps = []
        async with db.write() as session:
            await db._writer.set_progress_handler(lambda: steps.append(1), 1)
            assert await tables.private_games(session, 1) == [1]
            await db._writer.set_progress_handler(None, 1)
        return len(steps)

    await practise(range(1, 10))
    few = await work()
    await practise(range(10, 100))
    assert 0 < await work() <= few
