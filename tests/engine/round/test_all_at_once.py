"""The house rule All at once. Stakes are 5c, the limit 20c and purses $3 unless a test says."""

from engine.cards import cards
from engine.round.actions import Ask
from engine.round.events import What
from engine.rules import PRESETS, Rules
from engine.table import turns
from engine.table.state import StandingOrder
from tests.engine.rigging import ANN, BOB, BOT, CAT, DAN, Game, action

HANDS = {ANN: "", BOB: "2d 3d 4d 5d 6d  2o 3o 4o 5o 6o", CAT: "2h 3h 4h 5h 6h  2u 3u 4u 5u 6u", DAN: ""}


def buying(hands=HANDS, **setup):
    return Game(hands, all_at_once=True, **setup).until(Ask.BUY)


def betting(**setup):
    return buying(**setup).until(Ask.EXTRA)


def test_brisk_is_quick_and_all_at_once_and_comes_second():
    assert list(PRESETS.items())[1] == ("brisk", Rules(quick=True, all_at_once=True))


def test_everyone_chooses_at_the_same_time_and_then_the_cards_are_dealt_from_the_elder():
    game = buying().play("Dan take; Cat buy 2")
    assert (len(game.seat(CAT).hand), game.seat(CAT).purse) == (5, 295)
    assert game.view(CAT).own.sealed == action("buy 2")
    game.play("Bob buy 1")
    assert (game.seat(BOB).shown, game.seat(CAT).shown) == (cards("3o 4o 5o 6o"), cards("4u 5u 6u"))
    assert game.purses == {ANN: 295, BOB: 290, CAT: 285, DAN: 295}
    assert game.asked == (Ask.EXTRA, BOB, CAT, DAN)


def test_a_second_choice_takes_the_place_of_the_first():
    game = buying()
    pressed = game.decision_id(CAT)
    game.play("Cat buy 1").do(turns.act, CAT, pressed, action("buy 2"))
    assert [one.action for one in game.round.sealed] == [action("buy 2")]
    assert game.purses[CAT] == 295


def test_extra_bets_are_taken_from_the_elder_and_shrink_to_what_the_dealer_can_cover():
    game = betting(wallets={ANN: 30}).play("Dan bet 20; Cat bet 20; Bob bet 15")
    assert [game.seat(player).beside for player in (BOB, CAT, DAN)] == [15, 10, 0]
    assert game.asked == (Ask.EXTRAS, ANN)


def test_someone_who_can_afford_nothing_is_not_asked():
    assert buying(wallets={CAT: 9}).asked == (Ask.BUY, BOB, DAN)
    assert betting(wallets={CAT: 5}).asked == (Ask.EXTRA, BOB, DAN)


def test_without_money_nobody_is_asked_anything():
    game = Game({ANN: "", BOB: ""}, all_at_once=True, gambling=False).play("Bob swap; Ann swap")
    assert game.round.result is not None


def test_one_clock_covers_everyone_and_runs_out_only_on_those_who_have_not_chosen():
    game = buying()
    wait = turns.wait_of(game.table)
    assert turns.wait_of(game.play("Bob buy 5").table) == wait
    assert turns.waiting_on(game.table) == (CAT, DAN)
    game.time_out()
    assert [event.player for event in game.view().log if event.by_clock] == [CAT, DAN]
    assert turns.waiting_on(game.table) == (BOB, CAT, DAN)


def test_a_computer_need_not_wait_for_the_people_before_it():
    assert turns.computer_to_move(buying({ANN: "", BOB: "", BOT: ""}).table) == BOT


def test_a_standing_choice_does_not_show_in_who_is_asked():
    game = buying().do(turns.stand, CAT, 1, StandingOrder(0)).until(Ask.EXTRA)
    assert (game.asked, game.view(BOB).asked) == ((Ask.EXTRA, BOB, DAN), (BOB, CAT, DAN))


def test_a_choice_made_while_someone_picks_a_replacement_waits_for_them():
    game = buying(HANDS | {BOB: "Qs 3d 4d 5d 6d  2o 3o"})
    pressed = game.decision_id(CAT)
    game.play("Bob declare replace-lady").do(turns.act, CAT, pressed, action("buy 1"))
    assert game.play("Bob keep 2o").asked == (Ask.BUY, BOB, DAN)


def test_a_leaver_buys_nothing_and_holds_nobody_up():
    game = buying().play("Bob buy 5; Bob leave; Cat take; Dan leave")
    assert (game.seat(BOB).purse, game.asked) == (295, (Ask.EXTRA, CAT))


def test_sealed_bets_against_a_dealer_who_leaves_are_called_off():
    game = betting().play("Cat bet 20; Ann leave; Dan bet 3")
    assert (game.told(What.EXTRA), game.asked) == ([DAN], (Ask.EXTRAS, BOB))
