"""Declaring on a turn, cards that act once visible, the Archchancellor and the Fool."""

import pytest

from engine.cards import cards
from engine.refusal import Reason
from engine.round.actions import Ask, Move
from engine.round.events import What
from engine.round.magic import Declaration
from engine.rules import ALL_MODIFIERS, Modifier
from engine.scoring import Effect, Kind
from tests.engine.rigging import ANN, BOB, CAT, DAN, WINNER, Game, refusal

GREAT_BAGEL = "Jc Ts Tv Th Tu  Td To Js Jh Ju"
WILDS_CRIPPLE_FREELY = ALL_MODIFIERS - {Modifier.WILD_CRIPPLING}
TWO_ONIONS = "Ac Qc Aw Qw 9c  9w 9s 9v 9h 9u"


def test_nothing_is_declared_until_the_draw_is_over():
    game = Game({ANN: "", BOB: "Qs Qo Jd Kw Jc"})
    assert refusal(game.play, "Bob declare atuin").reason is Reason.ILLEGAL_MOVE
    assert game.until(Ask.ANSWER).declarable(BOB) == ["replace-lady", "atuin", "sender", "death", "fool"]


@pytest.mark.parametrize(
    ("ask", "player", "script"),
    [
        (Ask.BET, "Ann", "Bob swap; Cat swap; Ann swap"),
        (Ask.ANSWER, "Bob", "Bob swap; Cat swap; Ann swap; Ann bet 5"),
        (Ask.RAISES, "Ann", "Bob swap; Cat swap; Ann swap; Ann bet 0; Bob raise 1; Cat match"),
        (Ask.BID, "Bob", "Bob swap; Cat swap; Ann fold"),
    ],
)
def test_declaring_shows_the_card_and_does_not_use_up_the_turn(ask, player, script):
    holder = {"Ann": ANN, "Bob": BOB}[player]
    game = Game({ANN: "", BOB: "", CAT: ""} | {holder: "Qo"}).play(script)
    before = game.decision_id(holder)
    game.play(f"{player} declare atuin")
    assert game.view().seat(holder).shown == cards("Qo")
    assert (game.asked[:2], game.decision_id(holder)) == ((ask, holder), before)


def test_a_player_may_declare_at_each_turn_of_the_second_deal():
    game = Game({ANN: "Jc", BOB: "Qo Kw Jd", CAT: ""}).until(Ask.BUY)
    game.play("Bob declare atuin; Bob take; Bob declare death; Bob bet 1").until(Ask.EXTRAS)
    game.play("Ann declare fool; Ann pass; Bob declare sender; Bob accept")
    assert game.told(What.DECLARED) == [BOB, BOB, ANN, BOB]


def test_a_card_is_declared_once_and_only_by_its_holder():
    game = Game({ANN: "Qo", BOB: ""}).until(Ask.BET).play("Ann declare atuin")
    assert refusal(game.play, "Ann declare atuin").reason is Reason.ILLEGAL_MOVE
    assert refusal(game.play, "Ann declare fool").reason is Reason.ILLEGAL_MOVE


def test_a_card_whose_modifier_is_off_is_an_ordinary_card():
    game = Game({ANN: "Qs Qo Jd Kw Jc", BOB: "Jv Ku"}, modifiers=frozenset()).until(Ask.BET)
    assert game.declarable(ANN) == []
    assert game.finish().told(What.DECLARED) == []
    assert game.effects(ANN) == frozenset()


def test_before_showdown_no_one_is_prompted_to_declare():
    game = Game({ANN: "", BOB: "Qs Qo Jd Kw Jv", CAT: ""}, wallets={BOB: 5}).until(Ask.BUY)
    assert game.asked == (Ask.BUY, CAT)
    assert game.told(What.DECLARED) == []


def test_a_declared_card_still_plays_in_groups():
    game = (
        Game({ANN: "Qo Ac Qc Aw 9c  Tc Tw Ts Tv Th", BOB: ""})
        .until(Ask.BET)
        .play("Ann declare atuin")
        .finish()
    )
    assert "Qo" in game.round.showdown.hand(ANN).arrangement.groups[0].cards


@pytest.mark.parametrize(("card", "effect"), [("Kw", Effect.DEATH), ("Jd", Effect.SENDER)])
def test_death_and_the_sender_act_for_everyone_when_dealt_face_up(card, effect):
    game = Game({ANN: "", BOB: f"2c 3c 4c 5c 6c  {card}"}).until(Ask.BUY)
    assert effect not in game.effects(ANN)
    game.play("Bob take")
    assert effect in game.effects(ANN) & game.effects(BOB)


def test_any_other_card_dealt_face_up_waits_to_be_declared():
    game = Game({ANN: "", BOB: "2c 3c 4c 5c 6c  Jc Qs"}).until(Ask.EXTRA)
    assert game.told(What.DECLARED) == []
    assert game.declarable(BOB) == [Declaration.FOOL, Declaration.REPLACE_LADY]


def test_a_card_keeps_its_effect_even_if_its_holder_folds():
    game = Game({ANN: "", BOB: "Kw Jc Jd", CAT: ""}).until(Ask.ANSWER)
    game.play("Bob declare death; Bob declare fool; Bob declare sender; Bob fold").finish()
    assert {Effect.DEATH, Effect.FOOL, Effect.SENDER} <= game.round.showdown.hand(CAT).effects


def test_a_card_folded_unseen_does_nothing():
    game = Game({ANN: "", BOB: "Kw Jc Jd", CAT: ""}).play("Bob fold").finish()
    assert game.told(What.DECLARED) == []


def test_at_showdown_death_acts_wherever_he_is():
    game = Game({ANN: TWO_ONIONS, BOB: "Kw"}).finish()
    assert Kind.DOUBLE_ONION not in game.groups(ANN)


def test_at_showdown_the_declarations_that_can_only_help_are_made_for_their_holders():
    game = Game({ANN: "Qo", BOB: "Jv", CAT: "Qs"}, wild=True).finish()
    assert dict(game.round.magic.declared) == {"atuin": ANN, "archchancellor": BOB, "curse": CAT}


def test_atuin_and_her_elephants_serve_her_holder_alone():
    game = Game({ANN: "Qo 9c 9w Tc Tw  9s 9v 9h 9u 9d", BOB: "9o Ts Tv Th Tu  Td To Js Jh Ju"}).finish()
    assert game.groups(ANN)[0] is Kind.ELEPHANTS_DOUBLE_ONION
    assert game.groups(BOB) == [Kind.LESSER_BAGEL]


def test_atuin_brings_no_elephants_when_their_modifier_is_off():
    game = Game({ANN: "Qo", BOB: ""}, modifiers=ALL_MODIFIERS - {Modifier.ELEPHANTS}).finish()
    assert game.effects(ANN) & {Effect.ATUIN, Effect.ELEPHANTS} == {Effect.ATUIN}


def test_when_eights_are_wild_the_sender_is_shown_as_soon_as_he_is_dealt():
    game = Game({ANN: "", BOB: "Jd"}, wild=True)
    assert game.view().seat(BOB).shown == cards("Jd")
    assert Effect.SENDER in game.effects(ANN)


def test_when_eights_are_wild_a_sender_drawn_or_bought_is_shown_too():
    drawn = Game({ANN: "", BOB: "2c"}, wild=True, drawn="Jd").play("Bob swap 2c")
    bought = Game({ANN: "", BOB: "2c 3c 4c 5c 6c  Jd"}, wild=True).until(Ask.BUY).play("Bob buy 1")
    assert drawn.seat(BOB).shown == bought.seat(BOB).shown == cards("Jd")


def test_a_sender_once_shown_keeps_his_effect_though_he_is_swapped():
    game = Game({ANN: TWO_ONIONS, BOB: "Jd"}, wild=True, drawn="2h").play("Bob swap Jd").finish()
    assert game.groups(ANN) == [Kind.BAGEL]


def test_when_eights_are_not_wild_the_sender_stays_hidden():
    game = Game({ANN: "", BOB: "Jd"}).until(Ask.BUY)
    assert game.seat(BOB).shown == ()


def test_the_archchancellor_shows_death_and_everyone_else_still_in_turns_up_a_card():
    game = Game({ANN: "Jv 2h", BOB: "Kw", CAT: "3h", DAN: ""}).until(Ask.DRAW, DAN).play("Dan fold")
    game.until(Ask.BET).play("Ann declare archchancellor")
    assert game.asked == (Ask.REVEAL, CAT, ANN)
    game.play("Ann turn-up 2h; Cat turn-up 3h")
    assert [seat.shown for seat in game.round.seats] == [cards("Jv 2h"), cards("Kw"), cards("3h"), ()]
    assert Effect.ARCHCHANCELLOR_WILD not in game.effects(ANN)
    assert game.asked == (Ask.BET, ANN)


def test_a_death_already_visible_counts_against_the_archchancellor():
    game = Game({ANN: "Kw", BOB: "Jv"}).until(Ask.BET)
    game.play("Ann declare death; Ann bet 0; Bob declare archchancellor")
    assert game.asked == (Ask.REVEAL, BOB)


def test_only_a_hidden_card_can_be_turned_up():
    game = Game({ANN: "Jv", BOB: "Kw"}).until(Ask.BET).play("Ann declare archchancellor")
    assert refusal(game.play, "Ann turn-up Jv").reason is Reason.WRONG_CARDS


def test_turning_a_card_up_is_not_declaring_it_but_the_sender_acts():
    game = Game({ANN: "Jv Jc", BOB: "Kw", CAT: "Jd"}).until(Ask.BET)
    game.play("Ann declare archchancellor; Cat turn-up Jd; Ann turn-up Jc")
    assert game.effects(BOB) & {Effect.FOOL, Effect.SENDER} == {Effect.SENDER}
    assert game.declarable(ANN) == [Declaration.FOOL]


def test_a_last_hidden_card_is_turned_up_without_asking():
    game = Game({ANN: "Qo Jc Jd Jv 2h", BOB: "Kw"}).until(Ask.BET)
    game.play("Ann declare atuin; Ann declare fool; Ann declare sender; Ann declare archchancellor")
    assert (game.seat(ANN).hidden, game.asked) == ((), (Ask.BET, ANN))


def test_if_no_one_holds_death_the_archchancellor_is_wild_for_the_rest_of_the_round():
    game = Game({ANN: "Jv", BOB: "2c 3c 4c 5c 6c  Kw"}).until(Ask.BET).play("Ann declare archchancellor")
    assert game.asked == (Ask.BET, ANN)
    assert {Effect.DEATH, Effect.ARCHCHANCELLOR_WILD} <= game.finish().effects(ANN)
    assert Effect.ARCHCHANCELLOR_WILD not in game.effects(BOB)


def test_a_death_whose_holder_has_folded_does_not_stop_the_archchancellor_being_wild():
    game = Game({ANN: "", BOB: "Kw", CAT: "Jv"}).until(Ask.ANSWER)
    game.play("Bob declare death; Bob fold; Cat declare archchancellor")
    assert Effect.ARCHCHANCELLOR_WILD in game.effects(CAT)


def test_the_fools_holder_is_asked_when_betting_is_over_and_the_table_is_not_told_who():
    game = Game({ANN: "", BOB: "Jc", CAT: ""}).until(Ask.FOOL)
    assert game.moves(BOB) == [Move.DECLARE, Move.DECLINE]
    assert game.view().asked == game.view(CAT).asked == ()
    assert game.told(What.SHOWED) == []


@pytest.mark.parametrize(("answer", "winner"), [("declare fool", BOB), ("decline", ANN)])
def test_once_the_fool_is_declared_bagels_and_onions_change_places(answer, winner):
    game = Game({ANN: TWO_ONIONS, BOB: GREAT_BAGEL}).until(Ask.FOOL).play(f"Bob {answer}")
    assert game.winner == winner


def test_the_fools_question_is_not_asked_once_he_is_declared():
    game = Game({ANN: WINNER, BOB: "Jc"}, quick=True).until(Ask.BUY).until(Ask.ANSWER)
    assert game.play("Bob declare fool; Bob match").round.result is not None


def test_the_archchancellor_is_not_declared_for_a_holder_whose_hand_he_would_lower():
    game = Game({ANN: "Ac Aw As Kc Kh  Qc 9d 9h 9s 9c", BOB: "Qo Jv 4o 8o Ko  7c Au Qd Ah 3o"}).finish()
    assert (game.winner, game.round.magic.declared) == (BOB, ((Declaration.ATUIN, BOB),))


def test_the_curse_is_not_laid_for_a_holder_whom_it_would_cost_a_crippling():
    hands = {ANN: "Ac Aw Ah Ad Kc  Kh Kd Qc 5h 6d", BOB: "3s 4s 5s 6s 7s  8s 9s Ts Js Qs"}
    game = Game(hands, wild=True).finish()
    assert (game.winner, game.round.magic.declared) == (BOB, ())
    assert game.round.showdown.cripplings


def test_the_archchancellor_is_declared_for_a_holder_whose_run_he_completes():
    game = Game(
        {ANN: "Ac Aw Ah Ad As  Kc Kh Kd Qc Qh", BOB: "2o 3o 4o 5o 6o  7o 9o To 8o Jv"},
        modifiers=WILDS_CRIPPLE_FREELY,
    )
    assert game.finish().round.magic.archchancellor_wild
    assert [crippling.length for crippling in game.round.showdown.cripplings] == [10]
