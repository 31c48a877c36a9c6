"""Rounds with fewer than two people are a member's own record, and are on no board but Wealth."""

import shutil
from random import Random

import pytest

from data.database import Database
from data.onion import careers, totals
from data.records.calendar import RUNNING, Period
from data.records.leaderboards import Leaderboard
from engine.round.actions import Ask
from engine.table import seating
from tests.data.playing import SERVER, Stored, members, rows
from tests.data.test_totals import KeepingEverything, whole_leaderboard
from tests.engine.rigging import ANN, BOB, BOT, WINNER, Game, Stacked, stock_for
from tests.engine.round.test_crippling import GREAT_ONION, RUN_OF_NINE
from tests.fixtures.test_old_databases import FIXTURES

NAMED = {ANN: "Ann", BOB: "Bob", BOT: "Bot"}


async def test_a_round_against_computers_is_in_the_statistics_and_on_wealth_alone(db):
    (alone,) = await members(db, 1)
    table = await Stored.open(db, [alone, -1])
    await table.deal(Stacked(stock_for([RUN_OF_NINE, GREAT_ONION])))
    await table.finish(KeepingEverything())
    async with db.read() as session:
        career = await careers.of(session, SERVER, alone)
    assert (career.rounds, career.wins, career.net, career.cripplings) == (1, 1, 5, 1)
    assert (career.solo_rounds, career.solo_net, bool(career.best_hand)) == (1, 5, True)
    for period in RUNNING:
        scores = {
            board: [one.score for one in await whole_leaderboard(db, board, period)] for board in Leaderboard
        }
        assert scores == {board: [] for board in Leaderboard} | {Leaderboard.WEALTH: [5005]}


async def test_a_computer_at_the_table_does_not_keep_two_people_off_the_boards(db):
    people = await members(db, 2)
    table = await Stored.open(db, [*people, -1])
    await table.deal(Random(1))
    ended = await table.finish(Random(1), 0)
    won = {one.player: one.score for one in await whole_leaderboard(db, Leaderboard.WINNINGS, Period.ALL)}
    assert won == {player: ended.seat(player).purse - 300 for player in people}


def dead(*players):
    game = Game(dict.fromkeys(players, "")).until(Ask.EXTRA, BOT).play("Bot bet 5").until(Ask.EXTRAS)
    while game.table.live_round:
        game.play(f"{NAMED[game.asked[1]]} pass")
    return game


@pytest.mark.parametrize(
    ("at_first", "change", "solo"),
    [
        ((ANN, BOT), (seating.join, BOB), {ANN: 5, BOT: -5}),
        ((ANN, BOT, BOB), (seating.leave, BOB), {}),
    ],
    ids=["a friend is called in", "the rival leaves"],
)
def test_a_carried_pot_counts_as_the_round_that_died_did(at_first, change, solo):
    game = dead(*at_first)
    carry = game.table.carry
    game.do(*change).deal({ANN: WINNER}).finish()
    assert game.net[ANN] == 10
    assert totals.solo_winnings(game.round, carry) == solo


async def test_totals_from_before_the_two_were_told_apart_stay_on_the_boards(tmp_path):
    database = await Database.open(shutil.copyfile(FIXTURES[0], tmp_path / "cmo.db"))
    kept = await rows(database, "SELECT rounds > 0, solo_rounds, solo_wins, solo_net FROM standings")
    await database.close()
    assert set(kept) == {(True, 0, 0, 0)}
