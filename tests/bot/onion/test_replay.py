"""A past round's steps: their headings, the Pot and the viewer's hand."""

from dataclasses import replace
from itertools import groupby
from random import Random

import pytest

from bot.onion.screens.outcome import record_of
from bot.onion.screens.replay import RoundReplay
from bot.onion.screens.steps import steps
from bot.ui.names import Names
from engine.cards import DeckName, in_order
from engine.round.actions import Ask
from engine.round.events import What, seen_by
from engine.table import seating
from tests.bot.onion import crowded
from tests.engine.rigging import ANN, BOB, CAT, NAMES, Game


def record(game, viewer):
    return replace(record_of(game.view()), events=game.view(viewer).log)


def part_of(game, viewer, what):
    return [step.part for step in steps(record(game, viewer)) for event in step.events if event.what is what]


def parts(game, viewer):
    return [part for part, _ in groupby(step.part for step in steps(record(game, viewer)))]


@pytest.mark.parametrize("viewer", [ANN, BOB, None])
def test_each_part_of_the_round_comes_once_and_in_order(viewer):
    game = Game({ANN: "", BOB: "", CAT: ""}).finish()
    assert parts(game, viewer) == ["deal", "draw", "betting_1", "second_deal", "betting_2", "showdown"]


@pytest.mark.parametrize("rules", [{}, {"gambling": False}, {"deck": DeckName.CAROC}])
def test_the_dealers_second_cards_are_in_the_second_deal(rules):
    game = Game({ANN: "2c 3c 4c 5c", BOB: ""}, **rules).until(Ask.DRAW, ANN).play("Ann swap 2c 3c 4c 5c")
    assert part_of(game.finish(), ANN, What.DEALT) == ["deal", "draw", "second_deal"]


def test_the_lady_is_told_in_the_part_where_she_was_used():
    game = Game({ANN: "Qs", BOB: ""}).until(Ask.BET).play("Ann declare replace-lady")
    game.play(f"Ann keep {game.round.peek[0]}").finish()
    for what in (What.DECLARED, What.KEPT, What.DISCARDED):
        assert part_of(game, ANN, what) == ["betting_1"]
    assert parts(game, ANN).count("draw") == 1


def test_a_fold_before_any_swap_is_in_the_draw():
    game = Game({ANN: "", BOB: "", CAT: ""}).play("Bob fold").finish()
    assert part_of(game, None, What.FOLDED) == ["draw"]


@pytest.mark.parametrize("seed", range(12))
def test_the_pot_and_the_hand_after_every_move_are_the_engines(seed):
    random = Random(seed)
    game = random.choice([crowded.every_special, crowded.caroc])(wild=seed % 2 == 0, quick=True)
    rounds = []
    while game.table.live_round:
        rounds.append(game.round)
        if random.random() < 0.05:
            game.do(seating.leave, random.choice(game.round.still_in()).player)
        elif game.asked[0] is Ask.RAISES and random.random() < 0.5:
            game.play(f"{NAMES[game.asked[1] - 1]} fold")
        else:
            crowded.lively_move(game, random)
    for viewer in crowded.SEVEN[:3]:
        whole = record(game, viewer)
        for round_ in rounds:
            so_far = seen_by(viewer, round_.log)
            last, seat = steps(replace(whole, events=so_far))[-1], round_.seat(viewer)
            assert (last.pot, last.beside) == (round_.pot, round_.beside)
            assert last.hand == (() if seat.folded else in_order(seat.hand))


def test_every_step_shows_the_pot_and_only_a_player_their_hand():
    game = Game({ANN: "Ac Jw", BOB: ""}).finish()
    for viewer in (ANN, None):
        replay = RoundReplay(record(game, viewer))
        for number in range(replay.last_step):
            _, body = replay.step(number, Names(crowded.PLAYERS), True)
            assert body[-1].startswith("**Pot 10c**")
            assert ("**Your hand:** ace of clubs" in body[-1]) == (viewer == ANN)
