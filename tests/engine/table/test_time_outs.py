"""What happens when the clock runs out, and what one clock covers."""

import pytest

from engine.refusal import Reason
from engine.round.actions import Ask
from engine.round.events import What
from engine.round.magic import Declaration
from engine.table import seating, turns
from engine.table.state import Member
from engine.table.view import view
from tests.engine.rigging import ANN, BOB, BOT, CAT, Game, refusal

THREE = {ANN: "", BOB: "", CAT: ""}
TWO_ONIONS = "Ac Qc Aw Qw 9c  9w 9s 9v 9h 9u"


@pytest.mark.parametrize(
    ("before", "player", "what"),
    [
        ("Bob swap; Cat swap", ANN, What.SWAPPED),
        ("Bob swap; Cat swap; Ann swap", ANN, What.BET),
        ("Bob swap; Cat swap; Ann swap; Ann bet 0; Bob match", CAT, What.MATCHED),
        ("Bob swap; Cat swap; Ann swap; Ann bet 1; Bob match", CAT, What.FOLDED),
        ("Bob swap; Cat swap; Ann swap; Ann bet 0; Bob raise 1; Cat match", ANN, What.FOLDED),
        ("Bob swap; Cat swap; Ann fold", BOB, What.DECLINED),
    ],
)
def test_out_of_time_the_free_move_is_taken_if_there_is_one_and_otherwise_the_player_folds(
    before, player, what
):
    game = Game(THREE).play(before)
    purse = game.seat(player).purse
    assert game.time_out().told(what)[-1] == player
    assert game.seat(player).purse == purse


def test_out_of_time_the_dealership_is_passed_on():
    game = Game(THREE).until(Ask.EXTRA).play("Bob bet 5").until(Ask.EXTRAS)
    assert game.time_out().time_out().told(What.PASSED) == [ANN, BOB]


def test_a_shared_question_has_one_clock_which_runs_out_only_on_those_who_have_not_answered():
    game = Game(THREE | {BOT: ""}).until(Ask.BET).play("Ann bet 10")
    wait = turns.wait_of(game.table)
    game.ahead("Cat match")
    assert turns.wait_of(game.table) == wait
    game.time_out()
    assert (game.seat(BOB).folded, game.seat(CAT).folded) == (True, False)
    assert [member.missed for member in game.table.members] == [0, 1, 0, 0]


def test_a_time_out_behind_a_computer_is_played_when_the_computer_has_moved():
    game = Game({ANN: "", BOT: "", CAT: ""}).until(Ask.BET).play("Ann bet 10").time_out()
    assert (turns.waiting_on(game.table), game.seat(CAT).folded) == ((), False)
    assert game.play("Bot match").seat(CAT).folded


def test_a_clock_for_an_earlier_wait_is_stale():
    game = Game(THREE).until(Ask.BET)
    wait = turns.wait_of(game.table)
    assert refusal(game.play("Ann bet 0").do, turns.time_out, wait).reason is Reason.STALE


@pytest.mark.parametrize("second_deal", ["2h", "Kw", "Jd"])
def test_buying_and_the_extra_bet_are_one_turn_whatever_comes_face_up(second_deal):
    game = Game(THREE | {BOB: f"2c 3c 4c 5c 6c {second_deal}"}).until(Ask.BUY).time_out()
    assert game.asked == (Ask.BUY, CAT)
    assert game.table.member(BOB).missed == 1


def test_a_sender_drawn_by_someone_else_does_not_restart_the_clock():
    game = Game(THREE | {BOB: "2c"}, wild=True, drawn="Jd")
    wait = turns.wait_of(game.table)
    assert turns.wait_of(game.play("Bob swap 2c").table) == wait


def test_a_declaration_gives_everyone_a_fresh_clock():
    game = Game(THREE | {BOB: "Jc"}).until(Ask.ANSWER)
    wait = turns.wait_of(game.table)
    assert turns.wait_of(game.play("Bob declare fool").table) != wait


def sat_out():
    """Bob has missed the draw and the first bet, which was of nothing."""
    return Game(THREE).ahead("Cat swap; Ann swap").time_out().play("Ann bet 0").ahead("Cat match").time_out()


def test_after_two_missed_turns_a_player_is_not_waited_for_and_sits_out_the_next_round():
    game = sat_out().play("Ann bet 0")
    assert game.asked == (Ask.ANSWER, CAT)
    assert list(game.finish().deal().purses) == [ANN, CAT]


def test_a_player_who_is_sitting_out_spends_nothing():
    assert sat_out().play("Ann bet 1").seat(BOB).folded


@pytest.mark.parametrize("returning", [seating.come_back, seating.join])
def test_a_player_who_comes_back_is_waited_for_again(returning):
    assert sat_out().do(returning, BOB).play("Ann bet 1").asked == (Ask.ANSWER, BOB, CAT)


def test_missed_turns_count_only_in_a_row():
    game = (
        Game(THREE).ahead("Cat swap; Ann swap").time_out().play("Ann bet 0; Bob match; Cat match; Ann bet 0")
    )
    assert game.ahead("Cat match").time_out().table.member(BOB) == Member(BOB, missed=1)


def test_missing_a_secret_question_is_not_counted_as_that_would_name_the_player():
    game = Game(THREE | {BOB: "Jc"}).until(Ask.FOOL).time_out()
    assert game.table.member(BOB) == Member(BOB)


def test_answering_a_secret_question_does_not_name_the_player_either():
    game = Game({ANN: "Qo", BOB: "Jc"}, by_hand=True, quick=True).until(Ask.BUY).until(Ask.ANSWER).time_out()
    before = view(game.table, None).members
    assert view(game.play("Bob decline").table, None).members == before


def test_out_of_time_the_better_of_the_ladys_two_cards_is_kept():
    game = Game({ANN: "Qs Ac Qc Qw 9c", BOB: ""}, drawn="9h Ah").until(Ask.BET)
    assert "Ah" in game.play("Ann declare replace-lady").time_out().seat(ANN).hand


@pytest.mark.parametrize(
    ("hands", "declared"),
    [
        ({ANN: TWO_ONIONS, BOB: "Jc Ts Tv Th Tu  Td To Js Jh Ju"}, True),
        ({ANN: "", BOB: "Jc Ac Aw As Av  Qc Qw Qv 9c 9w"}, False),
    ],
)
def test_out_of_time_the_fool_is_declared_only_if_that_helps(hands, declared):
    assert Game(hands).until(Ask.FOOL).time_out().round.magic.made(Declaration.FOOL) is declared


def test_out_of_time_a_last_word_that_wins_is_spoken():
    hands = {ANN: "Ku Ac Qc Aw Qw  As 9c 9w 9s 9v", BOB: "8c 8w 8s Qh Qu  Qv Tc Tw Ts Tv"}
    assert Game(hands, wild=True).until(Ask.LAST_WORD).time_out().winner == ANN


def test_out_of_time_a_card_is_turned_up_for_everyone_who_owes_one():
    game = Game({ANN: "Jv", BOB: "Kw", CAT: ""}).until(Ask.BET).play("Ann declare archchancellor").time_out()
    assert game.told(What.TURNED_UP) == [CAT, ANN]
    assert game.asked == (Ask.BET, ANN)
