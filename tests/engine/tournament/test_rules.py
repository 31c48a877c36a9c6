from collections import Counter
from random import Random

import pytest

from engine.game import Closing, Status
from engine.round.actions import Action, Ask, Move
from engine.round.play import decision_for
from engine.rules import Rules
from engine.table import rounds, seating, turns
from engine.tournament import scores, stages
from engine.tournament.scores import Score


def dealt(rules, people):
    table = seating.set_length(seating.open_table(rules, 1), 6)
    for player in range(2, people + 1):
        table = seating.join(table, player)
    return rounds.deal(table, dict.fromkeys(table.people, rules.purse), Random(1))


def act(table, player, action):
    return turns.act(table, player, turns.DecisionId(table.number, table.round.current.id), action)


def test_every_field_is_seated_evenly_and_comes_down_to_one_final():
    rng = Random(1)
    for people in range(2, stages.MOST_ENTRANTS + 1):
        field, played = list(range(1, people + 1)), []
        while field:
            seats = [
                Score(one.player, one.table, one.lot, rng.randint(-50, 50)) for one in stages.seat(field, rng)
            ]
            sizes = Counter(one.table for one in seats).values()
            assert sorted(one.player for one in seats) == sorted(field)
            assert 2 <= min(sizes) <= max(sizes) <= min(min(sizes) + 1, 7)
            played.append(seats)
            field = stages.going_on(seats, 6, len(sizes))
            assert len(field) <= len(seats) // 2
            assert {one.table for one in seats if one.player in field} == (
                set(range(1, len(sizes) + 1)) if field else set()
            )
        assert (len(sizes), len(played)) == (1, 1 if people <= 7 else 2 if people <= 49 else 3)
        assert sorted(stages.placings(played, 6).values()) == list(range(1, people + 1))


def test_a_poor_tables_winner_goes_on_before_a_rich_tables_third():
    chips = {1: (90, 50, 40, -180), 2: (2, 1, -1, -2), 3: (60, -10, -20, -30)}
    seats = [
        Score(10 * table + at, table, 0, one)
        for table, there in chips.items()
        for at, one in enumerate(there)
    ]
    assert stages.going_on(seats[:8], 6, 2) == [10, 11, 12, 20]
    assert stages.going_on(seats, 6, 3) == [10, 30, 11, 12, 20, 21]


def test_ties_go_to_wins_then_fewer_missed_then_the_best_round_then_the_lot():
    order = [
        Score(1, 1, 9, chips=6),
        Score(2, 1, 8, chips=15, charged=10, missed=1, wins=2),
        Score(3, 1, 7, chips=5, wins=1),
        Score(4, 1, 6, chips=15, charged=10, missed=1, wins=1, best=20),
        Score(5, 1, 1, chips=15, charged=10, missed=1, wins=1, best=15),
        Score(6, 1, 2, chips=15, charged=10, missed=1, wins=1, best=15),
    ]
    assert stages.ranked(reversed(order), 6) == order


def test_whoever_plays_under_half_of_a_stage_is_last_in_it_and_does_not_go_on():
    heat = [Score(1, 1, 0, 500, missed=4), Score(2, 1, 1, 9, missed=3), Score(3, 2, 2, 99, left=True)]
    heat += [Score(player, 2, player, -player) for player in (4, 5, 6)]
    assert stages.going_on(heat, 6, 2) == [2, 4, 5]
    final = [Score(2, 1, 0, 50, missed=6), Score(4, 1, 1, -5), Score(5, 1, 2, 5)]
    assert list(stages.placings([heat, final], 6).items()) == [
        (5, 1),
        (4, 2),
        (2, 3),
        (3, 4),
        (6, 5),
        (1, None),
    ]


def test_a_round_that_the_clock_played_costs_two_stakes_even_if_it_was_won():
    before = table = dealt(Rules(), 2)
    while table.live_round:
        before, table = table, turns.time_out(table, turns.wait_of(table))
    assert table.round.result.winner
    followed = [scores.follow(Score(player, 1, 0), before, table, round_ended=True) for player in (1, 2)]
    assert [(one.total, one.missed, one.wins) for one in followed] == [(-10, 1, 0)] * 2


@pytest.mark.parametrize(("chips", "total"), [(40, -20), (-5, -20), (-70, -70)])
def test_changing_table_keeps_no_winnings_and_sheds_no_loss(chips, total):
    moved = scores.moved(Score(1, 1, 3, chips, charged=50, missed=5, wins=1, best=40), 2, 2, Rules())
    assert (moved.table, moved.total, moved.missed, moved.wins, moved.best) == (2, total, 2, 0, 0)


def test_only_a_walkover_sends_anyone_on_from_a_table_that_never_played():
    others = [Score(player, 2, player, -player) for player in (3, 4, 5, 6)]
    for rival_left, going_on in ((False, [3, 4, 5]), (True, [1, 3, 4])):
        unplayed = scores.never_played([Score(1, 1, 1), Score(2, 1, 2, left=rival_left)], 6)
        assert stages.going_on([*unplayed, *others], 6, 2) == going_on


def test_a_pot_still_carried_at_the_end_goes_back():
    table = dealt(Rules(), 3)
    elder, younger, dealer = table.round.current.players
    for player in (elder, younger):
        table = act(table, player, Action(Move.SWAP))
    table = act(table, dealer, Action(Move.FOLD))
    for player in (elder, younger):
        before, table = table, act(table, player, Action(Move.DECLINE))
    score = scores.follow(Score(dealer, 1, 0), before, table, round_ended=True)
    assert (table.status, score.total) == (Status.BETWEEN, -5)
    assert scores.follow(score, table, rounds.close(table, Closing.STOPPED), round_ended=False).total == 0


@pytest.mark.parametrize(("capped", "most"), [(True, 20), (False, 295)])
def test_in_a_tournament_a_bid_is_at_most_the_limit(capped, most):
    table = dealt(Rules(capped_bids=capped), 3)
    elder, younger, dealer = table.round.current.players
    for player, move in ((elder, Move.SWAP), (younger, Move.SWAP), (dealer, Move.FOLD)):
        table = act(table, player, Action(move))
    assert decision_for(table.round, elder).option(Move.BID).amounts == (5, most)
    table = act(table, elder, Action(Move.BID, 20))
    assert (table.round.current.ask is Ask.BID) is not capped
