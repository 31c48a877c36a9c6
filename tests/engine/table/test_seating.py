"""Coming and going."""

from dataclasses import replace
from random import Random

import pytest

from engine.game import Closing, Status
from engine.refusal import Reason
from engine.round.actions import Ask
from engine.rules import Rules
from engine.table import rounds, seating, turns
from engine.table.state import StandingOrder
from tests.engine.rigging import ANN, BOB, BOT, CAT, DAN, EVE, FAY, GUS, Game, refusal

SIX = dict.fromkeys([ANN, BOB, CAT, DAN, EVE, FAY], "")


def test_a_table_seats_seven():
    assert refusal(Game(SIX | {GUS: ""}).do, seating.join, GUS + 1).reason is Reason.TABLE_FULL


def test_nobody_takes_two_seats_or_leaves_one_they_do_not_have():
    game = Game({ANN: "", BOB: ""})
    assert refusal(game.do, seating.join, BOB).reason is Reason.ALREADY_SEATED
    assert refusal(game.do, seating.leave, CAT).reason is Reason.NOT_SEATED


def test_a_latecomer_joins_the_next_round():
    game = Game({ANN: "", BOB: ""}).do(seating.join, CAT)
    assert refusal(game.do, turns.stand, CAT, 1, StandingOrder(0)).reason is Reason.NOT_IN_ROUND
    assert list(game.finish().purses) == [ANN, BOB]
    assert list(game.deal().purses) == [ANN, BOB, CAT]


def test_a_latecomer_who_leaves_again_does_not_touch_the_round():
    game = Game({ANN: "", BOB: ""})
    before = game.table
    assert game.do(seating.join, CAT).play("Cat leave").table == before


def test_at_a_full_table_a_computer_gives_its_seat_to_a_person_after_playing_out_the_round():
    game = Game(SIX | {BOT: ""}).do(seating.join, GUS).until(Ask.DRAW, BOT)
    assert turns.computer_to_move(game.table) == BOT
    assert list(game.finish().deal().purses) == [*SIX, GUS]


def test_a_computer_does_not_give_its_seat_to_another():
    assert refusal(Game(SIX | {BOT: ""}).do, seating.join, BOT - 1).reason is Reason.TABLE_FULL


def test_leaving_and_joining_again_does_not_undo_the_fold():
    game = Game({ANN: "", BOB: "", CAT: ""}).play("Bob leave").do(seating.join, BOB)
    assert game.decision(BOB) is None
    assert game.finish().net[BOB] == -5


def test_hosting_passes_to_a_person_when_the_host_leaves():
    assert Game({ANN: "", BOT: "", CAT: ""}).play("Ann leave").table.host == CAT


def test_hosting_passes_on_when_the_host_is_sat_out():
    game = Game({ANN: "", BOB: "", CAT: ""}).until(Ask.DRAW, ANN).time_out()
    assert game.table.host == ANN
    assert game.time_out().table.host == BOB


def test_a_table_closes_when_the_last_person_leaves():
    game = Game({ANN: "", BOT: ""}).finish().play("Ann leave")
    assert game.table.closing is Closing.EMPTY


def test_computers_play_out_a_round_that_everyone_has_left_and_then_the_table_closes():
    game = Game({ANN: "", BOT: "", BOT - 1: ""}, wallets={BOT - 1: 300}).play("Ann leave")
    assert game.table.status is Status.PLAYING
    assert (game.finish().table.closing, game.net[ANN]) == (Closing.EMPTY, -5)


@pytest.mark.parametrize(
    "change", [(seating.join, CAT), (seating.leave, ANN), (seating.come_back, ANN), (seating.stop,)]
)
def test_a_closed_table_takes_no_changes(change):
    game = Game({ANN: "", BOB: ""}).finish().do(seating.stop)
    assert refusal(game.do, *change).reason is Reason.TABLE_CLOSED


def test_the_rules_are_chosen_in_the_lobby():
    lobby = seating.open_table(Rules(), ANN)
    assert seating.set_rules(lobby, Rules(quick=True)).rules.quick
    assert refusal(Game({ANN: "", BOB: ""}).do, seating.set_rules, Rules()).reason is Reason.RULES_FIXED


def test_rules_without_null_eights_cancel_a_wild_round_that_was_due():
    lobby = replace(seating.open_table(Rules(), ANN), next_wild=True)
    assert seating.set_rules(lobby, Rules(quick=True)).next_wild
    assert not seating.set_rules(lobby, Rules(modifiers=frozenset())).next_wild


def test_the_pause_is_skipped_when_every_person_is_ready():
    game = Game({ANN: "", BOB: "", BOT: ""}).finish().do(seating.get_ready, ANN, 1)
    assert not seating.all_ready(game.table)
    assert seating.all_ready(game.do(seating.get_ready, BOB, 1).table)
    assert not seating.all_ready(game.do(rounds.go_on, game.wallets, Random(0)).finish().table)


def test_being_ready_after_an_earlier_round_is_stale():
    game = Game({ANN: "", BOB: ""}).finish().deal().finish()
    assert refusal(game.do, seating.get_ready, ANN, 1).reason is Reason.STALE
