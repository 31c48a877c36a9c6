"""Random legal play over every deck, mode and house rule, and proof that its checks can fail."""

from dataclasses import replace
from random import Random

import pytest
import typer
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from bot.cli.simulate import simulate
from data.onion import codec
from engine.cards import DeckName
from engine.checks import BrokenCheck, check_table
from engine.round import pot
from engine.round.results import Ending
from engine.rules import ALL_MODIFIERS, MAX_PLAYERS, MIN_PLAYERS, PRESETS, Modifier, Rules, Ties, with_needs
from engine.simulation import Habits, Sitting
from tests.engine.rigging import ANN, BOB, Game

any_rules = st.builds(
    Rules,
    stake=st.sampled_from([5, 1]),
    limit=st.sampled_from([20, 1, 300]),
    purse=st.sampled_from([300, 30]),
    gambling=st.sampled_from([True, True, True, False]),
    deck=st.sampled_from(DeckName),
    modifiers=st.just(ALL_MODIFIERS) | st.sets(st.sampled_from(Modifier)).map(with_needs),
    gradual=st.sampled_from([False, False, False, True]),
    quick=st.booleans(),
    all_at_once=st.booleans(),
    by_hand=st.booleans(),
    kirschke=st.booleans(),
    ties=st.sampled_from(Ties),
)
any_habits = st.builds(
    Habits,
    giving_up=st.sampled_from([1, 0.1, 8]),
    leaving=st.sampled_from([0, 0.02, 0.1]),
    joining=st.sampled_from([0, 0.05]),
    timing_out=st.sampled_from([0, 0.1]),
    answering_ahead=st.sampled_from([0.5, 0]),
    standing_choice=st.sampled_from([0.1, 0]),
)


@st.composite
def any_wallets(draw):
    """The first player is a person, and any other may be a computer. Some may have to queue."""
    count = draw(st.integers(MIN_PLAYERS, MAX_PLAYERS + 2))
    players = [1, *(number * draw(st.sampled_from([1, 1, -1])) for number in range(2, count + 1))]
    return {player: draw(st.sampled_from([1_000, 60, 23, 11, 5, 3])) for player in players}


def saved_and_loaded(table):
    return codec.decode(codec.encode(table))


@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(any_rules, any_wallets(), any_habits, st.booleans(), st.integers(0, 2**32))
def test_random_play_ends_conserves_cards_and_money_and_survives_save_and_load(
    rules, wallets, habits, wild, seed
):
    sitting = Sitting(rules, wallets, Random(seed), saved_and_loaded, habits)
    sitting.table = replace(sitting.table, next_wild=wild)
    for _ in range(3):
        assert sitting.play_round().result is not None
    sitting.close()
    assert sum(sitting.wallets.values()) == sitting.granted


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("by_hand", [False, True])
def test_a_full_table_of_random_players_often_reaches_the_showdown(preset, by_hand):
    rules = replace(PRESETS[preset], by_hand=by_hand)
    sitting = Sitting(rules, dict.fromkeys(range(1, 8), 5_000), Random(1), lambda table: table)
    endings = [sitting.play_round().result.ending for _ in range(12)]
    assert endings.count(Ending.SHOWDOWN) >= 6


@pytest.mark.parametrize(
    ("spoil", "promise"),
    [
        (lambda round_: replace(round_, stock=round_.stock[1:]), "every card"),
        (lambda round_: pot.pay(round_, ANN, 296), "negative"),
        (lambda round_: round_.with_seat(replace(round_.seat(ANN), purse=296)), "payments agree"),
        (lambda round_: round_.with_seat(replace(round_.seat(ANN), brought=1)), "neither makes nor loses"),
        (lambda round_: replace(round_, question=None), "asking someone"),
        (lambda round_: round_.fold(BOB), "folded"),
    ],
)
def test_the_checks_notice_a_spoilt_round(spoil, promise):
    game = Game({ANN: "", BOB: ""})
    with pytest.raises(BrokenCheck, match=promise):
        check_table(replace(game.table, round=spoil(game.round)), game.account)


def run(*arguments):
    app = typer.Typer()
    app.command()(simulate)
    return CliRunner().invoke(app, arguments)


def test_simulate_prints_how_rounds_ended_and_which_groups_won_and_a_seed_repeats_it():
    arguments = ("--rounds", "5", "--players", "3", "--seed", "7", "--preset", "no-money")
    result = run(*arguments)
    assert result.exit_code == 0
    assert "showdown" in result.stdout
    assert "onion" in result.stdout
    assert run(*arguments).stdout == result.stdout


@pytest.mark.parametrize(
    "arguments",
    [("--rounds", "0"), ("--players", "1"), ("--players", "8"), ("--preset", "poker")],
)
def test_simulate_refuses_wrong_input_in_one_line(arguments):
    result = run(*arguments)
    assert result.exit_code == 2
    (line,) = result.stderr.splitlines()
    assert arguments[0] in line


@pytest.mark.parametrize(
    ("decode", "said"),
    [(lambda _: None, "saving and loading"), (lambda _: 1 / 0, "ZeroDivisionError")],
)
def test_simulate_fails_with_the_seed_when_a_check_breaks_or_the_engine_does(monkeypatch, decode, said):
    monkeypatch.setattr(codec, "decode", decode)
    result = run("--rounds", "1", "--seed", "7")
    assert result.exit_code == 1
    assert said in result.stderr
    assert "--seed 7" in result.stderr
