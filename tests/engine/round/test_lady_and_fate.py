"""The Lady, Fate, the answer to Fate, and the last word."""

from engine.cards import cards
from engine.round.actions import Ask
from engine.round.events import What
from engine.round.magic import Declaration
from engine.round.results import Ending
from engine.rules import ALL_MODIFIERS, Modifier
from engine.scoring import Effect, Kind
from tests.engine.rigging import ANN, BOB, CAT, WINNER, Game

TWO_ONIONS = "Ac Qc Aw Qw 9c  9w 9s 9v 9h 9u"
LADY_AND_TWO_ONIONS = "Qs As Qh Av Qu  Qv Tc Tw Ts Tv"
LADY_AND_ONE_ONION = "Qs As Qh Qu Qv  Tc Tw Ts Tv Th"


def wild_for(game):
    return [seat.player for seat in game.round.seats if Effect.WILD in game.effects(seat.player)]


def test_the_lady_is_replaced_by_one_of_the_next_two_cards_which_only_her_holder_sees():
    game = (
        Game({ANN: "Qs 2c 3c 4c 5c", BOB: ""}, drawn="Ah 9h").until(Ask.BET).play("Ann declare replace-lady")
    )
    assert game.decision(ANN).options[0].cards == cards("Ah 9h")
    game.play("Ann keep Ah")
    assert (game.seat(ANN).hidden, game.seat(ANN).shown) == (cards("2c 3c 4c 5c Ah"), ())
    assert [event.cards for event in game.view(BOB).log if event.player == ANN and event.cards] == [("Qs",)]
    assert game.asked == (Ask.BET, ANN)


def test_when_eights_are_wild_the_lady_curses_every_other_player_and_stays_in_the_hand():
    game = Game({ANN: "Qs", BOB: "", CAT: ""}, wild=True).until(Ask.BET)
    assert game.declarable(ANN) == [Declaration.CURSE]
    game.play("Ann declare curse")
    assert [Effect.CURSED in game.effects(player) for player in (ANN, BOB, CAT)] == [False, True, True]
    assert game.seat(ANN).shown == cards("Qs")


def test_the_curse_breaks_a_double_onion_with_no_ace_to_spare():
    game = Game({ANN: TWO_ONIONS, BOB: LADY_AND_TWO_ONIONS}, wild=True).finish()
    assert Kind.DOUBLE_ONION not in game.groups(ANN)
    assert game.groups(BOB)[0] is Kind.DOUBLE_ONION


def test_fate_cannot_be_replaced_until_the_lady_has_been():
    game = Game({ANN: "Ku", BOB: "Qs"}, drawn="2h 3h").until(Ask.BET)
    assert game.declarable(ANN) == []
    game.play("Ann bet 0; Bob declare replace-lady; Bob keep 2h; Bob match")
    assert game.declarable(ANN) == [Declaration.REPLACE_FATE]


def test_fate_is_replaced_and_zeroes_the_aces_of_the_player_who_used_the_lady():
    game = Game({ANN: LADY_AND_TWO_ONIONS, BOB: "Ku", CAT: ""}, drawn="Kh 9h 2h 3h").until(Ask.BET)
    game.play(
        "Ann declare replace-lady; Ann keep Kh; Ann bet 0; Bob declare replace-fate; Bob keep 3h"
    ).finish()
    assert [Effect.ZEROED in game.effects(player) for player in (ANN, BOB, CAT)] == [True, False, False]
    assert game.groups(ANN) == [Kind.LESSER_BAGEL]
    assert {"Ku", "3h"} & set(game.seat(BOB).hand) == {"3h"}


def test_when_eights_are_wild_fate_stops_them_being_wild_for_everyone_and_they_may_be_null():
    game = Game({ANN: "Ku", BOB: ""}, wild=True).until(Ask.BET).play("Ann declare tame")
    assert wild_for(game) == []
    assert Effect.NULL in game.effects(ANN) & game.effects(BOB)
    assert game.seat(ANN).shown == cards("Ku")


def test_the_ladys_holder_answers_fate_by_showing_her_and_has_wild_eights_alone():
    game = Game({ANN: "Ku", BOB: "Qs", CAT: ""}, wild=True).until(Ask.BET)
    game.play("Ann declare tame; Ann bet 0; Bob declare answer")
    assert wild_for(game) == [BOB]
    assert game.seat(BOB).shown == cards("Qs")
    assert game.declarable(BOB) == [Declaration.CURSE]


def test_a_lady_already_declared_may_answer_and_her_curse_stays():
    game = Game({ANN: "Qs", BOB: "Ku"}, wild=True).until(Ask.BET)
    game.play("Ann declare curse; Ann bet 0; Bob declare tame; Bob match")
    assert Effect.CURSED in game.effects(BOB)
    assert game.declarable(ANN) == [Declaration.ANSWER]


def test_after_fate_a_lady_not_yet_declared_may_instead_be_replaced():
    game = Game({ANN: "Ku", BOB: "Qs"}, wild=True, drawn="2h 3h").until(Ask.BET)
    game.play("Ann declare tame; Ann bet 0")
    assert game.declarable(BOB) == [Declaration.REPLACE_LADY, Declaration.ANSWER]
    game.play("Bob declare replace-lady; Bob keep 2h")
    assert game.declarable(BOB) == []
    assert game.play("Bob match").declarable(ANN) == []


def test_a_player_cannot_answer_their_own_fate():
    game = Game({ANN: "Ku Qs", BOB: ""}, wild=True).until(Ask.BET).play("Ann declare tame")
    assert game.declarable(ANN) == [Declaration.REPLACE_LADY]


def test_the_sender_takes_the_form_that_fits_each_players_own_eights():
    hands = {ANN: "Ku Ac Qc Aw Qw  9c 9w 9s 9v 9h", BOB: LADY_AND_TWO_ONIONS, CAT: "Jd"}
    game = (
        Game(hands, wild=True).until(Ask.BET).play("Ann declare tame; Ann bet 0; Bob declare answer").finish()
    )
    # Ann has no eight, so keeps her aces for 1, 1, 9, Q. Bob's eights are wild, so his aces are gone.
    assert game.groups(ANN)[0] is Kind.FOUR_CARD_ONION
    assert game.groups(BOB) == [Kind.LESSER_BAGEL]


def test_without_fates_modifier_the_lady_has_nothing_to_fear():
    game = Game({ANN: "Qs", BOB: "Ku"}, modifiers=ALL_MODIFIERS - {Modifier.FATE}, drawn="2h 3h")
    game.until(Ask.BET).play("Ann declare replace-lady; Ann keep 2h; Ann bet 0")
    assert game.declarable(BOB) == []


def test_a_beaten_lady_has_the_last_word_and_the_hands_are_compared_again():
    game = Game({ANN: TWO_ONIONS, BOB: LADY_AND_ONE_ONION}, then="Ah 2h").until(Ask.LAST_WORD)
    assert game.view().showdown.hands[0].player == ANN
    game.play("Bob declare replace-lady; Bob keep Ah")
    assert game.winner == BOB
    assert "Ah" in game.view().seat(BOB).shown


def test_the_last_word_may_be_declined():
    game = Game({ANN: TWO_ONIONS, BOB: LADY_AND_ONE_ONION}).until(Ask.LAST_WORD).play("Bob decline")
    assert (game.round.result.ending, game.winner) == (Ending.SHOWDOWN, ANN)


def test_the_leader_is_not_asked_for_a_last_word():
    game = Game({ANN: "", BOB: LADY_AND_TWO_ONIONS}, quick=True).until(Ask.BUY).until(Ask.ANSWER)
    assert game.play("Bob match").winner == BOB


def test_fate_has_the_last_word_against_the_lady():
    game = Game({ANN: "Ku Ac Qc Aw Qw  9c 9w 9s 9v 9h", BOB: LADY_AND_ONE_ONION}, then="Ah 2h 9u 9d")
    game.until(Ask.LAST_WORD).play("Bob declare replace-lady; Bob keep Ah")
    assert game.asked == (Ask.LAST_WORD, ANN)
    game.play("Ann declare replace-fate; Ann keep 9u")
    assert (game.winner, game.groups(BOB)) == (ANN, [Kind.LESSER_BAGEL])


def test_the_lady_answers_fates_last_word():
    hands = {ANN: "Ku Ac Qc Aw Qw  As 9c 9w 9s 9v", BOB: "Qs 8c 8w 8s Qh  Qu Tc Tw Ts Tv"}
    game = Game(hands, wild=True).until(Ask.LAST_WORD).play("Ann declare tame")
    assert game.view().showdown.hands[0].player == ANN
    assert game.declarable(BOB) == [Declaration.ANSWER]
    game.play("Bob declare answer")
    assert (game.winner, game.groups(BOB)[0]) == (BOB, Kind.TRIPLE_ONION)


def test_a_last_word_can_give_another_beaten_player_one():
    game = Game({ANN: WINNER, BOB: "Qs", CAT: "Ku"}, wild=True).until(Ask.LAST_WORD)
    assert game.asked == (Ask.LAST_WORD, CAT)
    game.play("Cat declare tame")
    assert game.asked == (Ask.LAST_WORD, BOB)


def test_a_replacement_drawn_at_showdown_acts_as_if_it_had_been_there():
    game = Game({ANN: TWO_ONIONS, BOB: LADY_AND_ONE_ONION}, then="Kw 2h").until(Ask.LAST_WORD)
    game.play("Bob declare replace-lady; Bob keep Kw")
    assert Kind.DOUBLE_ONION not in game.groups(ANN)


def test_a_fool_drawn_at_showdown_comes_too_late():
    game = Game({ANN: TWO_ONIONS, BOB: LADY_AND_ONE_ONION}, then="Jc 2h").until(Ask.LAST_WORD)
    game.play("Bob declare replace-lady; Bob keep Jc")
    assert (game.winner, game.told(What.DECLARED)) == (ANN, [BOB])
