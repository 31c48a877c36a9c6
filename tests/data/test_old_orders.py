"""Choices that an earlier release stored are kept as they were or dropped, and none pays more."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from data.onion import codec
from engine.round import play
from engine.round.actions import Move
from engine.simulation import random_action
from engine.table import turns
from engine.table.state import NO_STANDING, Dropped, Intent, StandingOrder
from engine.table.view import view
from tests.engine.rigging import ANN, BOB, CAT, Game

FIXTURES = Path(__file__).parents[1] / "fixtures"
CHOICES = ("budget", "fold", "bet_nothing", "opening", "buy")


def stored_rounds(name):
    """Each round in progress that has choices made ahead, as its JSON and as today's table."""
    with closing(sqlite3.connect(f"{(FIXTURES / name).as_uri()}?immutable=1", uri=True)) as database:
        texts = [text for (text,) in database.execute("SELECT state FROM tables")]
    found = [(json.loads(text).get("table", {}), text) for text in texts]
    return [(old, codec.decode(text)) for old, text in found if old.get("intents")]


@pytest.mark.parametrize("name", ["schema-2.db", "schema-3.db"])
def test_stored_choices_are_kept_as_they_were_or_else_dropped_with_a_word(name):
    kept = 0
    for old, table in stored_rounds(name):
        assert codec.decode(codec.encode(table)) == table
        for was in (one for one in old["intents"] if view(table, one["player"]).plans.offers):
            now = table.intent(was["player"])
            if now.dropped is Dropped.UPGRADE:
                assert (now, table.kept_by(now.player)) == (
                    Intent(now.player, dropped=now.dropped),
                    NO_STANDING,
                )
                continue
            kept += 1
            assert all(getattr(now, one) == was.get(one, getattr(Intent(0), one)) for one in CHOICES)
            assert (now.reply and now.reply.up_to) == was.get("reply", {}).get("up_to")
            assert (now.answer and now.answer.move) == (was.get("answer") or {}).get("move") or now.dropped
    assert kept > 2


@pytest.mark.parametrize("name", ["schema-2.db", "schema-3.db"])
def test_no_stored_choice_pays_more_than_the_hand_now_says(name, monkeypatch):
    apply, rng, may_pay = play.apply, Random(1), {}

    def applying(round_, player, action, **how):
        if player != mover:
            may_pay[player] -= play.decision_for(round_, player).check(action).cost(action)
            assert may_pay[player] >= 0
        return apply(round_, player, action, **how)

    monkeypatch.setattr(play, "apply", applying)
    for _, table in stored_rounds(name):
        may_pay = {seat.player: view(table, seat.player).plans.most for seat in table.round.seats}
        while round_ := table.live_round:
            mover = round_.current.on_turn[0]
            decision = play.decision_for(round_, mover)
            action = random_action(decision, rng, giving_up=0.01)
            action = decision.free_action if action.move is Move.LAY else action
            table = turns.act(table, mover, turns.DecisionId(round_.number, decision.id), action)


def test_the_last_releases_contradicting_choices_are_all_dropped():
    dropped = [
        [one.dropped for one in table.intents]
        for _, table in stored_rounds("schema-3.db")
        if any(one.dropped for one in table.intents)
    ]
    assert dropped == [[Dropped.UPGRADE] * 3]


@pytest.mark.parametrize(
    ("chosen", "kept", "fits"),
    [
        ({"budget": 7}, {"budget": 12}, True),
        ({"budget": 0, "reply": {"stage": 1, "up_to": 20, "fold": False}}, {}, False),
        ({"budget": 0, "opening": 5}, {}, True),
        ({"budget": 50}, {"budget": 12}, False),
        ({"budget": 50, "bet_nothing": True}, {}, False),
        ({"budget": 0, "fold": True}, {"budget": 0}, False),
        ({"budget": 0, "bet_nothing": True}, {"budget": 12, "bet_nothing": True}, False),
    ],
)
def test_a_player_keeps_what_makes_one_order(chosen, kept, fits):
    old = json.loads(codec.encode(Game({ANN: "", BOB: "", CAT: ""}).table))
    old["table"] |= {"intents": [{"player": BOB, **chosen}], "kept": [[BOB, kept]] if kept else []}
    table = codec.decode(json.dumps(old | {"format": 1}))
    assert (table.intent(BOB).budget, table.kept_by(BOB)) == (
        (chosen["budget"], StandingOrder(**kept)) if fits else (None, NO_STANDING)
    )


@pytest.mark.parametrize("script", ["Bob fold; Cat fold", "Bob fold"], ids=["between rounds", "folded"])
def test_whoever_loses_an_order_for_every_round_is_told_until_they_next_choose(script):
    game = Game({ANN: "", BOB: "", CAT: ""}).play(script)
    old = json.loads(codec.encode(game.table))
    old["table"]["kept"] = [[BOB, {"budget": 12, "bet_nothing": True}]]
    game.table = codec.decode(json.dumps(old | {"format": 1}))
    assert (game.table.kept, view(game.table, BOB).intent.dropped) == ((), Dropped.UPGRADE)
    assert view(game.finish().deal().table, BOB).intent.dropped is Dropped.UPGRADE
    assert game.do(turns.stand, BOB, None, StandingOrder(12)).table.intent(BOB).dropped is None
