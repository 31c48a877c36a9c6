"""The game without money, the Caroc deck, and the house rules that change a round."""

from collections import Counter

from engine.cards import CAROC, DeckName, cards
from engine.refusal import Reason
from engine.round.actions import Ask, Move
from engine.round.events import What
from engine.round.magic import Declaration
from engine.round.results import Ending
from engine.rules import Modifier
from engine.scoring import Effect, Kind
from tests.engine.rigging import ANN, BOB, CAT, DAN, EVE, FAY, GUS, NAMES, WINNER, Game, refusal

TWO_ONIONS = "Ac Qc Aw Qw 9c  9w 9s 9v 9h 9u"
BAGELS = "Tc Tw Ts Tv Th  Tu Td To Js Jh"


def test_without_money_there_is_no_folding():
    assert Game({ANN: "", BOB: ""}, gambling=False).moves(BOB) == [Move.SWAP]


def test_without_money_the_draw_leads_straight_to_the_showdown_and_all_but_the_dealer_get_cards_face_up():
    game = Game({ANN: "", BOB: WINNER, CAT: ""}, gambling=False).play("Bob swap; Cat swap; Ann swap")
    assert game.winner == BOB
    assert [len(seat.dealt_up) for seat in game.round.seats] == [0, 5, 5]


def test_without_money_the_table_counts_rounds_won_and_an_empty_wallet_may_play():
    game = (
        Game({ANN: "", BOB: WINNER}, gambling=False, wallets={ANN: 0}).finish().deal({BOB: WINNER}).finish()
    )
    assert [(tally.rounds, tally.wins) for tally in game.table.tallies] == [(2, 0), (2, 2)]
    assert game.net == {ANN: 0, BOB: 0}


def test_caroc_hands_are_nine_cards_as_the_second_deal_is_four():
    game = Game({ANN: "", BOB: ""}, deck=DeckName.CAROC).until(Ask.BUY)
    assert len(game.seat(ANN).hidden) == 9
    assert game.decision(BOB).option(Move.BUY).counts == (1, 4)


def seven_swap_four(game):
    for player in game.asked[1:]:
        game.play(f"{NAMES[player - 1]} swap {' '.join(game.seat(player).hand[-4:])}")
    return game


def test_when_the_caroc_deck_runs_out_the_discards_never_shown_are_shuffled_into_a_new_one():
    hands = dict.fromkeys([ANN, BOB, CAT, DAN, EVE, FAY, GUS], "") | {BOB: "2o 3o 4o 5o Ko"}
    game = seven_swap_four(Game(hands, deck=DeckName.CAROC, wild=True))
    stock, discards = game.round.stock, game.round.discards
    assert (len(stock), len(discards), game.round.retired) == (73 - 35 - 28, 27, cards("Ko"))
    game.until(Ask.BUY).until(Ask.BET)
    second_deal = Counter(card for seat in game.round.seats for card in seat.hand[5:])
    assert second_deal + Counter(game.round.stock) == Counter(stock + discards)
    assert game.round.stock != discards[-len(game.round.stock) :]


def test_the_caroc_special_cards_play_the_same_parts():
    game = Game({ANN: "La Qa Ko Ka 8a", BOB: "Ja Aa"}, deck=DeckName.CAROC, drawn="2t 3t").until(Ask.BET)
    assert game.declarable(ANN) == ["replace-lady", "atuin", "sender", "death", "archchancellor"]
    game.play("Ann declare replace-lady; Ann keep 2t; Ann bet 0")
    assert game.declarable(BOB) == ["fool", "replace-fate"]


def test_in_caroc_the_elephants_belong_to_the_queen_of_elephants():
    game = Game({ANN: "Qe 9o 9e To Te  9t 9c Tt Tc", BOB: "Qa"}, deck=DeckName.CAROC).until(Ask.BET)
    assert game.declarable(ANN) == [Declaration.ELEPHANTS]
    game.finish()
    assert game.groups(ANN)[0] is Kind.ELEPHANTS_DOUBLE_ONION
    assert game.effects(ANN) & {Effect.ATUIN, Effect.ELEPHANTS} == {Effect.ELEPHANTS}
    assert game.effects(BOB) & {Effect.ATUIN, Effect.ELEPHANTS} == {Effect.ATUIN}


def test_a_caroc_great_onion_is_crippled_by_a_run_of_nine():
    hands = {ANN: "Ao Ae Ac Aa Jo  Je Jc Qc Ka", BOB: "2t 3t 4t 5t 6t  7t 8t 9t Tt"}
    game = Game(hands, deck=DeckName.CAROC).finish()
    assert len(game.seat(BOB).hand) == CAROC.hand_size
    assert (game.groups(ANN), game.round.result.ending) == ([Kind.GREAT_ONION], Ending.CRIPPLED)


def test_a_gradual_table_starts_with_crippling_alone_and_adds_a_modifier_each_round():
    game = Game({ANN: "", BOB: ""}, gradual=True)
    assert game.round.magic.modifiers == frozenset()
    assert game.finish().deal().round.magic.modifiers == {Modifier.NULL_EIGHTS}
    assert game.finish().deal().round.magic.modifiers == {Modifier.NULL_EIGHTS, Modifier.WILD_CRIPPLING}


def test_kirschkes_rule_is_that_a_card_dealt_face_up_cannot_be_declared():
    game = Game({ANN: WINNER, BOB: "2c 3c 4c 5c 6c  Qo Jc Qs Jv Kw"}, kirschke=True).until(Ask.EXTRA)
    assert game.declarable(BOB) == []
    assert game.finish().round.magic.declared == ((Declaration.DEATH, BOB),)


def test_under_kirschkes_rule_a_card_bought_or_turned_up_can_be_declared():
    game = Game({ANN: "Kw", BOB: "Jv Jc 4c 5c 6c  Qo"}, kirschke=True).until(Ask.BUY)
    game.play("Bob buy 1; Bob declare archchancellor; Bob turn-up Jc")
    assert sorted(game.declarable(BOB)) == [Declaration.ATUIN, Declaration.FOOL]


def test_under_kirschkes_rule_a_lady_dealt_face_up_may_still_answer_fate():
    game = Game({ANN: "Ku", BOB: "2c 3c 4c 5c 6c  Qs"}, kirschke=True, wild=True).until(Ask.BET)
    assert game.play("Ann declare tame").until(Ask.EXTRA).declarable(BOB) == [Declaration.ANSWER]


def test_by_hand_each_player_who_could_declare_is_asked_from_the_elder_until_none_wants_to():
    game = Game({ANN: "Qo", BOB: "Jc", CAT: ""}, by_hand=True).until(Ask.DECLARE)
    assert game.view().asked == ()
    game.play("Bob decline; Ann declare atuin; Bob decline")
    assert game.asked == (Ask.LAY, BOB, CAT, ANN)


def test_by_hand_death_and_the_sender_are_shown_before_anyone_lays():
    game = Game({ANN: "Kw", BOB: "Jd"}, by_hand=True).until(Ask.LAY)
    assert (game.seat(ANN).shown, game.seat(BOB).shown[-1]) == (cards("Kw"), "Jd")
    assert {Effect.DEATH, Effect.SENDER} <= game.effects(ANN)


def test_by_hand_nothing_is_declared_for_a_player_and_there_is_no_last_word():
    game = Game({ANN: TWO_ONIONS, BOB: "Qo Qs Jv"}, by_hand=True).until(Ask.LAY)
    game.play("Ann lay Ac Qc; Ann done; Bob done")
    assert (game.winner, game.told(What.DECLARED)) == (ANN, [])


def test_by_hand_players_are_scored_on_what_they_laid():
    game = Game({ANN: TWO_ONIONS, BOB: BAGELS}, by_hand=True).until(Ask.LAY)
    game.play("Ann lay Qc Qw; Bob lay Tc Tw Ts Tv; Bob done; Ann done")
    assert (game.groups(ANN), game.groups(BOB), game.winner) == ([Kind.BAGEL], [Kind.DOUBLE_BAGEL], BOB)


def test_by_hand_onions_or_bagels_laid_apart_are_joined():
    game = Game({ANN: TWO_ONIONS, BOB: BAGELS}, by_hand=True).until(Ask.LAY)
    game.play("Ann lay Ac Qc; Ann lay Aw Qw; Bob lay Tc Tw; Bob lay Ts Tv; Bob done; Ann done")
    assert (game.groups(ANN), game.groups(BOB)) == ([Kind.DOUBLE_ONION], [Kind.DOUBLE_BAGEL])


def test_by_hand_groups_are_laid_privately():
    game = Game({ANN: TWO_ONIONS, BOB: BAGELS}, by_hand=True).until(Ask.LAY)
    before = game.view(BOB)
    assert game.play("Ann lay Qc Qw").view(BOB) == before


def test_by_hand_groups_can_be_taken_back_until_they_are_laid_once_and_for_all():
    game = Game({ANN: TWO_ONIONS, BOB: BAGELS}, by_hand=True).until(Ask.LAY)
    game.play("Ann lay Qc Qw; Ann clear; Ann lay Ac Qc Aw Qw; Ann done")
    assert game.decision(ANN) is None
    assert game.finish().groups(ANN) == [Kind.DOUBLE_ONION]


def test_by_hand_what_is_not_a_group_or_is_laid_already_is_refused():
    game = Game({ANN: TWO_ONIONS, BOB: BAGELS}, by_hand=True).until(Ask.LAY).play("Ann lay Qc Qw")
    assert refusal(game.play, "Ann lay 9c 9w").reason is Reason.NOT_A_GROUP
    assert refusal(game.play, "Ann lay Ac Qc").reason is Reason.WRONG_CARDS


def test_by_hand_a_player_out_of_time_keeps_what_they_have_laid_so_far():
    game = Game({ANN: TWO_ONIONS, BOB: BAGELS}, by_hand=True).until(Ask.LAY).play("Ann lay Qc Qw").time_out()
    assert (game.groups(ANN), game.groups(BOB)) == ([Kind.BAGEL], [])


def test_by_hand_runs_are_found_for_the_players_but_cripple_only_an_onion_that_was_laid():
    def winner_after_laying(onion):
        hands = {ANN: "Ac Aw As Av Au  Qc Qw Qv Qh Qu", BOB: "2d 3o 4d 5o 6d  7o 8d 9o Td Kc"}
        return Game(hands, by_hand=True).until(Ask.LAY).play(f"Ann lay {onion}").finish().winner

    assert winner_after_laying("Ac Aw As Av Au Qc Qw Qv Qh Qu") == BOB
    assert winner_after_laying("Ac Aw As Av Qc Qw Qv Qh") == ANN
