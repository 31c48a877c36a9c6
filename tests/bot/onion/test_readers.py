"""Control ids, typed moves and turn times: whatever arrives is read or refused, and nothing else."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.onion.actions import WITH_AMOUNT, WITH_CARDS, action_code, read_action_code
from bot.onion.typed import read_typed_action
from bot.tables.deadlines import LONGEST_TURN, SHORTEST_TURN, read_turn_time, time_left, turn_time
from bot.ui.controls import MAX_LENGTH, PREFIX, control, read_control
from engine.cards import STANDARD
from engine.money import MAX_AMOUNT
from engine.reading import CardError
from engine.refusal import Refusal
from engine.round.actions import Action, Ask, Decision, Move, Option
from engine.round.magic import Declaration

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

actions = st.one_of(
    st.builds(Action, st.sampled_from(WITH_AMOUNT), st.integers(0, MAX_AMOUNT)),
    st.builds(Action, st.just(Move.BUY), count=st.integers(1, 5)),
    st.builds(Action, st.just(Move.DECLARE), declaration=st.sampled_from(Declaration)),
    st.builds(
        Action,
        st.sampled_from(WITH_CARDS),
        cards=st.lists(st.sampled_from(STANDARD.cards), max_size=10).map(tuple),
    ),
    st.builds(Action, st.sampled_from(Move)),
)
pieces = st.one_of(
    st.text(max_size=8), st.sampled_from([*map(str, Move), ".", ":", " ", "-", "5", "9" * 30, "٣", "Qs", "$"])
)
scraps = st.lists(pieces, max_size=8).map("".join)


@seeded
@given(actions, st.integers(1, 10**12))
def test_every_action_fits_in_a_control_and_comes_back_whole(action, number):
    custom_id = str(control("play", number, number, number, action_code(action)))
    assert len(custom_id) <= MAX_LENGTH
    assert read_action_code(read_control(custom_id).text(3)) == action


@seeded
@given(
    st.one_of(
        scraps, scraps.map(lambda text: f"{PREFIX}play:{text}"), scraps.map(lambda t: f"{PREFIX}play:1:{t}")
    )
)
def test_any_control_id_is_read_or_refused(custom_id):
    with suppress(Refusal):
        pressed = read_control(custom_id)
        assert str(pressed) == custom_id
        assert abs(pressed.number(0)) < 2**63
        assert read_action_code(pressed.text(1)).move in Move


@seeded
@given(scraps)
def test_any_typed_move_is_read_or_refused(text):
    options = [Option(move) for move in Move if move is not Move.DECLARE]
    decision = Decision(1, Ask.DRAW, True, (*options, Option(Move.DECLARE, declaration=Declaration.FOOL)))
    with suppress(Refusal, CardError):
        assert read_typed_action(text, decision, STANDARD).amount >= 0


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("60", 60),
        (" 90 S", 90),
        ("5m", 300),
        ("1.5 hours", 5400),
        ("1,5h", 5400),
        ("1h30m", 5400),
        ("3 days", 259200),
    ],
)
def test_turn_times_as_people_type_them(text, seconds):
    assert read_turn_time(text) == seconds


@pytest.mark.parametrize("text", ["", "14", "73h", "-60", "soon", "1 30", "5 moons", "9" * 400])
def test_a_bad_turn_time_is_refused(text):
    with pytest.raises(Refusal):
        read_turn_time(text)


@seeded
@given(st.integers(SHORTEST_TURN, LONGEST_TURN))
def test_a_turn_time_is_read_as_it_is_shown(seconds):
    assert read_turn_time(turn_time(seconds)) == seconds


@pytest.mark.parametrize(("seconds", "told"), [(0.4, "1 second"), (2, "2 seconds"), (179, "2 minutes")])
def test_the_time_left_is_rounded_down(seconds, told):
    assert time_left(seconds) == told
