"""The compiled model against the engine, and both kinds of learning against what is known.

They share a file so that one worker compiles the model.
"""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from benchmarks.duplicate import margin
from benchmarks.response import duels, learner, sight
from benchmarks.solving import model
from benchmarks.solving.deals import HAND, Drawn, sample, scored
from benchmarks.solving.learning import Plan, train
from benchmarks.solving.playing import SECRETS, usual_tables
from engine.advice import helpful_answer
from engine.computer import situation, solved
from engine.computer.holdings import holding
from engine.computer.player import choose_quickly
from engine.computer.solved import ABOUT_MONEY, action_for, has_bought, inputs_of, situation_of
from engine.round import play
from engine.round.actions import Action, Ask, Move
from engine.round.results import Ending
from engine.round.view import view
from engine.rules import PRESETS, Rules
from tests.engine.computer.playing import dealt
from tests.engine.rigging import ANN, BOB, Game

TERMS = [
    PRESETS["classic"],
    PRESETS["brisk"],
    Rules(purse=30),
    Rules(quick=True, all_at_once=True, purse=30),
    Rules(quick=True, stake=10, limit=200),
]


def mirrored(round_):
    """The model at the same point as a round that has just been drawn. Its seats begin at the Dealer."""
    *others, dealer = round_.still_in()
    seats = [dealer, *others]
    hands = {seat.player: seat.hand for seat in seats}
    drawn = Drawn(round_.magic, hands, dict.fromkeys(hands, ()), ())
    early = [holding(round_.magic, player, hand, (), ()) for player, hand in hands.items()]
    seconds = {player: round_.stock[5 * place : 5 * place + 5] for place, player in enumerate(hands)}
    games, places = usual_tables(1, len(seats), round_.rules)
    places["purse"][0, : len(seats)] = [seat.brought for seat in seats]
    rows = np.array(scored(drawn, early, seconds, round_.stock[-2:]), HAND)
    return (
        games.view(np.recarray)[0],
        places[0, : len(seats)].view(np.recarray),
        rows.view(np.recarray),
        seconds,
    )


def with_second_cards(round_, seconds, player, action):
    """Stack the stock so that whoever is still in after the action gets the same cards as in the model."""
    *others, dealer = play.apply(round_, player, action).still_in()
    owed = (seconds[seat.player][len(round_.seat(seat.player).hand) - 5 :] for seat in (dealer, *others))
    return replace(round_, stock=sum(owed, ()))


def side_by_side(rules, sizes):
    """Each question about money in a random round for each size: the view, and the model's records.

    Both must ask the same seat, and pay the same.
    """
    rules, rng = replace(rules, modifiers=frozenset()), Random(0)
    for seed, size in enumerate(sizes):
        round_ = dealt(rules, list(range(1, 1 + size)), 3 * seed + 1)
        while round_.current and round_.current.ask is Ask.DRAW:
            round_ = play.apply(round_, round_.current.players[0], Action(Move.SWAP))
        if round_.result or len(round_.seats[0].hand) > 5:
            continue
        game, seats, hands, seconds = mirrored(round_)
        players = list(seconds)
        model.begin(game, seats, hands, 0)
        while round_.current:
            player = round_.current.players[0]
            seen = view(round_, player)
            if seen.ask not in ABOUT_MONEY or has_bought(seen):
                action = choose_quickly(seen, 0)
            else:
                assert players[game.turn] == player
                yield seen, game, seats, hands
                choices = [one for one in range(situation.CHOICES) if situation.is_open(game, one)]
                choice = rng.choice([*choices, *choices[:2]])
                action = action_for(seen, choice, situation.size_of(game, choice))
                model.answer(game, seats, hands, choice, action.amount + action.count)
            round_ = play.apply(with_second_cards(round_, seconds, player, action), player, action)
        assert game.phase == (model.DEAD if round_.result.ending is Ending.DEAD else model.OVER)
        assert list(seats.purse) == [round_.seat(player).purse for player in players]


@pytest.mark.parametrize("rules", TERMS)
def test_the_model_asks_shows_and_pays_what_the_engine_does(rules):
    asked = set()
    for seen, game, seats, hands in side_by_side(rules, [2 + seed // 2 % 4 for seed in range(30)]):
        hand, inputs = hands[game.turn], np.zeros(len(inputs_of(seen)))
        situation.describe(game, seats, hand.late if seats[game.turn].whole else hand.early, inputs)
        assert inputs == pytest.approx(inputs_of(seen), abs=1e-5)
        assert seen.ask is Ask.BID or situation_of(seen).most == game.most
        asked.add(seen.ask)
    assert asked == ABOUT_MONEY


def test_a_short_training_learns_to_fold_poor_hands_and_the_bot_can_play_by_it(monkeypatch):
    deals = sample({2: 900}, Random(0))
    network = train(
        deals, Plan(updates=300, games=64, hidden=(32,), rate=(0.05, 0.02)), np.random.default_rng(0)
    )
    monkeypatch.setattr(solved, "network", lambda _: network.shipped())
    monkeypatch.setattr(solved, "_neurons", solved._neurons.__wrapped__)

    def folding(hand):
        game = Game({ANN: "", BOB: hand}, quick=True).until(Ask.EXTRA).until(Ask.BET)
        return solved.mix(game.play("Ann bet 20").view(BOB)).get(Action(Move.FOLD), 0)

    assert folding("9c 9h Td Ts 6c 9d 9s Th Tc 9w") > folding("Ac Kc Ah Kh Ad Kd 2c 3h 4d 5s") + 0.3


@pytest.mark.parametrize("preset", ["brisk", "classic"])
def test_a_best_response_trains_on_what_its_view_shows_against_what_quill_does(preset):
    asked = set()
    for seen, game, seats, hands in side_by_side(PRESETS[preset], [2, 3, 3] * 8):
        games, places = np.array([game], model.GAME), np.asarray(seats).view(model.SEAT)[None]
        inputs, steps = duels.observed(games, places, np.asarray(hands).view(HAND), np.zeros(1, int))
        real_inputs, real_steps = sight.sight_of(seen)
        assert inputs[0, :-SECRETS] == pytest.approx(real_inputs[0, :-SECRETS], abs=1e-4)
        assert (steps["open"] == real_steps["open"]).all()
        (chances,) = duels.quill(len(seats))(inputs, steps, games)
        mix = {sight.action_of(seen, move): chances[move] for move in np.flatnonzero(chances).tolist()}
        assert mix == pytest.approx(solved.mix(seen), abs=1e-3)
        for move in np.flatnonzero(steps["open"][0]).tolist():
            assert sight.move_of(seen, sight.action_of(seen, move)) == move
        asked.add(seen.ask)
    assert asked == ABOUT_MONEY


def test_a_best_response_finds_that_a_player_folds_to_any_bet():
    def timid(seen, _):
        return helpful_answer(seen)

    rules, rng = PRESETS["brisk"], np.random.default_rng(0)
    deals, plan = (
        learner.deals_for("timid", 2, 300),
        replace(learner.PLAN, updates=150, games=64, hidden=(32,)),
    )
    found = learner.trained(learner.likeness_of(timid, rules, deals, plan, 60, rng), rules, deals, plan, rng)
    # The ante is all that there is to win.
    assert 0.8 < margin("fresh", rules, 2, [found], [timid], 20).value <= 1
