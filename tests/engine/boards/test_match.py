"""A challenge, a match of one or two battles, and the ways of stopping."""

from random import Random

import pytest

from engine.boards import match_play
from engine.boards.match_rules import MatchRules
from engine.boards.model import BattleEnding, Side
from engine.game import Closing, Status
from engine.refusal import Refusal
from tests.engine.boards.matches import (
    ADA,
    BARE_KING,
    BERT,
    CLEO,
    FOOLS_MATE,
    TROLL_TAKES_ONE,
    agreed,
    begun,
    challenge,
    moved,
)

RULES = MatchRules()


def second_battle(*moves):
    """Bert, as the trolls, has won the first by one dwarf."""
    return moved(match_play.next_battle(agreed(begun("thud", *TROLL_TAKES_ONE))), *moves)


@pytest.mark.parametrize(
    ("match", "player", "reason"),
    [
        (challenge(), ADA, "own_challenge"),
        (challenge(guest=BERT), CLEO, "not_challenged"),
        (begun(), CLEO, "challenge_taken"),
        (match_play.call_off(challenge(), ADA), BERT, "match_over"),
    ],
)
def test_a_challenge_is_accepted_once_by_someone_it_is_meant_for(match, player, reason):
    with pytest.raises(Refusal, match=reason):
        match_play.accept(match, player, Random(1))


def test_only_the_host_or_whoever_is_named_calls_a_challenge_off():
    assert match_play.call_off(challenge(guest=BERT), ADA).closing is Closing.STOPPED
    assert match_play.call_off(challenge(guest=BERT), BERT).closing is Closing.EMPTY
    for match in (challenge(), challenge(guest=BERT), begun()):
        with pytest.raises(Refusal):
            match_play.call_off(match, CLEO)


def test_a_side_that_is_not_chosen_is_drawn():
    firsts = {match_play.accept(challenge(side=None), BERT, Random(seed)).to_move for seed in range(8)}
    assert (firsts, begun(side=Side.SECOND).to_move) == ({ADA, BERT}, BERT)


@pytest.mark.parametrize("terms", [{"battles": 2}, {"house": ["must-capture"]}])
def test_koom_valley_takes_none_of_classic_thuds_terms(terms):
    with pytest.raises(Refusal, match="not_in_this_game"):
        challenge("koom-valley", **terms)


def test_only_the_player_to_move_moves_and_only_legally():
    match = begun("stealth-chess")
    e4 = match.live.read("e4")
    for at, player, reason in [(match, BERT, "not_your_move"), (match, CLEO, "not_playing")]:
        with pytest.raises(Refusal, match=reason):
            match_play.move(at, player, e4)
    with pytest.raises(Refusal, match="illegal_move"):
        match_play.move(moved(match, "e4"), BERT, e4)


def test_t7_the_players_swap_sides_for_a_second_battle():
    between = agreed(begun("thud", *TROLL_TAKES_ONE))
    assert (between.status, between.totals) == (Status.BETWEEN, {ADA: 31, BERT: 32})
    assert not RULES.outcome(between).final
    assert (second_battle().to_move, second_battle().totals) == (BERT, {ADA: 63, BERT: 64})


@pytest.mark.parametrize(
    ("moves", "places"),
    [
        ((), {ADA: 1, BERT: 0}),
        (TROLL_TAKES_ONE, {ADA: 0, BERT: 0}),
        (("dF1-F5", "TJ9-K10", "dG1-G5", "TG7-F6xF5xG5"), {ADA: 0, BERT: 1}),
    ],
)
def test_t7_the_better_total_margin_wins_and_equal_is_a_draw(moves, places):
    over = agreed(second_battle(*moves))
    assert (over.closing, RULES.outcome(over).places) == (Closing.FINISHED, places)
    assert RULES.outcome(over).final


def test_t7_resigning_or_running_out_of_time_loses_the_match_whatever_the_score():
    leading = second_battle()
    between = agreed(begun("thud", *TROLL_TAKES_ONE))
    for over in (RULES.time_out(leading), RULES.leave(leading, BERT), RULES.leave(between, BERT)):
        assert (over.closing, over.winner, over.number) == (Closing.FINISHED, ADA, 2)
    early = RULES.leave(begun("thud", *TROLL_TAKES_ONE), BERT)
    assert (early.closing, early.winner, early.number) == (Closing.FINISHED, ADA, 1)


def test_t7_a_table_may_choose_a_single_battle():
    over = agreed(begun("thud", *TROLL_TAKES_ONE, battles=1))
    assert (over.closing, over.winner) == (Closing.FINISHED, BERT)


@pytest.mark.parametrize("game", ["koom-valley", "stealth-chess"])
def test_k9_and_s10_agreement_is_a_draw(game):
    over = agreed(begun(game))
    assert (over.closing, over.winner, over.ended[0].result.why) == (
        Closing.FINISHED,
        None,
        BattleEnding.AGREED,
    )


def test_a_move_that_ends_the_battle_ends_the_match():
    over = begun("stealth-chess", *FOOLS_MATE)
    assert (over.winner, over.ended[0].result.why, RULES.seated(over)) == (BERT, BattleEnding.CHECKMATE, ())


def test_an_offer_outlasts_its_makers_move_and_falls_to_the_others():
    offered = moved(match_play.offer_end(begun("stealth-chess"), ADA), "e4")
    assert offered.offer == ADA
    assert moved(offered, "e5").offer is None
    for match, player in [(offered, ADA), (moved(offered, "e5"), BERT)]:
        with pytest.raises(Refusal, match="no_offer"):
            match_play.answer_offer(match, player, agreed=True)


def test_an_offer_that_is_turned_down_waits_for_its_makers_next_move():
    declined = match_play.answer_offer(match_play.offer_end(begun("stealth-chess"), ADA), BERT, agreed=False)
    with pytest.raises(Refusal, match="already_offered"):
        match_play.offer_end(declined, ADA)
    assert match_play.offer_end(moved(declined, "e4"), ADA).offer == ADA


def test_an_offer_gives_no_one_more_time():
    match = begun()
    assert (
        RULES.wait(match_play.offer_end(match, ADA)) == RULES.wait(match) != RULES.wait(moved(match, "F1 F5"))
    )


def test_a_game_counts_for_ratings_once_both_have_moved():
    resigned = [RULES.leave(begun("stealth-chess", *FOOLS_MATE[:count]), ADA) for count in range(3)]
    assert [RULES.outcome(one).contested for one in resigned] == [False, False, True]


def test_a_voided_battle_has_no_outcome():
    assert RULES.outcome(RULES.close(second_battle(), Closing.VOIDED)) is None


def test_a_bare_king_draws_on_time_but_wins_by_resignation_and_itself_loses_on_time():
    match = begun("stealth-chess", *BARE_KING)
    assert RULES.time_out(match).winner is None
    assert match_play.forfeit(match, BERT, BattleEnding.RESIGNED).winner == ADA
    assert RULES.time_out(moved(match, "h6")).winner == BERT


def test_an_early_agreement_at_thud_is_rated_unless_it_draws_the_match():
    level, won = begun("thud", "F1-F2", "G7-F7", battles=1), begun("thud", *TROLL_TAKES_ONE, battles=1)
    assert [RULES.outcome(agreed(one)).contested for one in (level, won)] == [False, True]


def test_an_offer_is_declined_by_an_answer_or_a_move_until_its_maker_moves():
    offered = match_play.offer_end(begun("stealth-chess"), ADA)
    answered, passed_over = match_play.answer_offer(offered, BERT, agreed=False), moved(offered, "e4", "e5")
    assert [one.declined for one in (offered, moved(offered, "e4"), answered, passed_over)] == [
        None,
        None,
        ADA,
        ADA,
    ]
    assert (moved(answered, "e4").declined, match_play.offer_end(answered, BERT).declined) == (None, None)
