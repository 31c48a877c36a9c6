"""A table that never closes stays small."""

from random import Random

from engine.checks import check_table
from engine.game import Closing
from engine.round import play
from engine.rules import Rules
from engine.simulation import random_action
from engine.table import accounts, rounds, seating, turns
from engine.table.state import STANDINGS_SHOWN, standings


def with_a_new_guest_every_round(count):
    rng, table = Random(1), seating.open_table(Rules(), 1)
    for guest in range(2, 2 + count):
        table = rounds.deal(seating.join(table, guest), {1: 10**6, guest: 10**6}, rng)
        while live := table.live_round:
            player = live.current.on_turn[0]
            decision = play.decision_for(live, player)
            action = random_action(decision, rng, 3)
            table = turns.act(table, player, turns.DecisionId(live.number, decision.id), action)
        table = seating.leave(table, guest)
        check_table(table, table.money)
    return rounds.close(table, Closing.STOPPED)


def test_guests_who_have_gone_do_not_pile_up_and_the_closing_standings_are_the_same(monkeypatch):
    kept = with_a_new_guest_every_round(500)
    assert len(kept.tallies) <= STANDINGS_SHOWN + rounds.REGULARS_KEPT + 3
    monkeypatch.setattr(rounds, "REGULARS_KEPT", 1000)
    whole = with_a_new_guest_every_round(500)
    assert len(whole.tallies) == 501
    assert standings(kept.tallies) == standings(whole.tallies)
    assert accounts.winners(kept) == accounts.winners(whole)
