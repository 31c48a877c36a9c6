"""Choosing before being asked, with the hand's own controls."""

import pytest

from bot.demo.world import answer_to
from bot.onion.screens.ahead import standing_orders
from bot.onion.screens.hand import TALLEST
from bot.ui.height import height
from engine.game import Status
from engine.round.actions import Ask
from tests.bot.driving import (
    asking,
    finish_round,
    next_round,
    order,
    play_until,
    player_id,
    rigged,
    scene,
    skip_until,
    state,
    waited_for,
)
from tests.engine.rigging import WINNER
from tests.faults.looking import seat


@pytest.fixture
async def betting(world):
    """Ada has dealt and is about to bet."""
    members = await rigged(world, [WINNER, "", ""])
    await skip_until(members, asking(Ask.BET))
    return members


async def test_while_the_dealer_thinks_the_others_answer_in_one_tap(world, betting):
    ada, bert, cleo = betting
    assert list(bert.dm.buttons) == ["Fold to any bet", "Match any, up to 20c"]
    table = str(world.table())
    await bert.press(bert.dm, "Fold to any bet")
    await cleo.press(cleo.dm, "Match any")
    assert "✓ You will **fold** unless the next bet is free, and pay nothing." in bert.dm.text
    assert "✓ You will **match** the next bet, and pay at most **20c**." in cleo.dm.text
    assert str(world.table()) == table
    await ada.press(ada.dm, "Bet 20c")
    assert (seat(bert).folded, seat(cleo).paid, waited_for(betting)) == (True, 25, [ada])


async def test_there_is_nothing_to_withdraw_once_the_betting_is_over(world):
    _, bert, _ = members = await rigged(world, ["Jc", "", ""])
    await play_until(members, asking(Ask.BET))
    await order(bert, "Stay in while it's free")
    assert "Withdraw" in bert.dm.buttons
    await play_until(members, asking(Ask.FOOL))
    assert "Withdraw" not in bert.dm.buttons


async def test_the_dealer_names_the_next_bet_while_the_others_answer(world, betting):
    ada, bert, cleo = betting
    await ada.press(ada.dm, "Bet nothing")
    await ada.press(ada.dm, "Next bet: 5c")
    assert "✓ You will **bet 5c** next, and pay at most **5c**." in ada.dm.text
    for member in (bert, cleo):
        await member.press(member.dm, "Stay in, free")
    assert "First betting, 2 of 3" in bert.dm.text
    assert "Match 5c" in bert.dm.buttons


async def test_cards_are_bought_ahead_once_the_second_deal_begins(world, betting):
    _, bert, cleo = betting
    assert "All face up, free" not in cleo.dm.buttons
    await play_until(betting, asking(Ask.BUY))
    assert next(iter(cleo.dm.buttons)) == "All face up, free"
    await cleo.press(cleo.dm, "Hide 2, 10c")
    assert "**hide 2** for 10c" in cleo.dm.text
    await bert.press(bert.dm, "Take the rest")
    await bert.press(bert.dm, "No extra bet")
    assert (len(seat(cleo).hidden), len(seat(cleo).shown)) == (7, 3)


async def test_a_kept_choice_acts_and_is_shown_every_round_until_it_is_withdrawn(world, betting):
    _, bert, cleo = betting
    await order(bert, "Every round: stay in")
    await finish_round(betting)
    await next_round(betting)
    assert "**stay in while it's free** every round" in bert.dm.text
    await play_until(betting, asking(Ask.ANSWER))
    assert waited_for(betting) == [cleo]
    await bert.press(bert.dm, "Withdraw")
    assert (state(world).kept, "You will" in bert.dm.text) == ((), False)


async def test_a_kept_budget_shows_what_is_left_and_then_what_a_round_can_cost(world, betting):
    ada, bert, _ = betting
    await order(bert, "Every round: match up to…", amount="12c")
    await ada.press(ada.dm, "Bet 5c")
    assert "up to 12c every round, make no extra bet, and pay at most **7c** more this round" in bert.dm.text
    await finish_round(betting)
    assert "pay at most **12c** a round besides the ante" in bert.dm.text


async def test_an_answer_ahead_on_the_tables_buttons_gets_a_private_sign_with_its_price(world, betting):
    ada, _, cleo = betting
    await ada.press(ada.dm, "Bet 20c")
    sign = answer_to(await cleo.press(world.table(), "Match 20c + raise 5c"))
    assert (sign.private, "pay at most **25c**" in sign.text) == (True, True)
    await cleo.press(sign, "Withdraw")
    assert cleo in waited_for(betting)


async def test_all_at_once_everyone_is_asked_together_and_sees_their_own_sealed_answer(world):
    _, bert, cleo = members = await rigged(world, ["", "", ""], all_at_once=True)
    await skip_until(members, asking(Ask.BUY))
    before = str(bert.dm)
    assert "Choose once" in before
    await cleo.press(cleo.dm, "Buy 2")
    assert "**hide 2** for 10c" in cleo.dm.text
    assert (str(bert.dm), "Withdraw" in cleo.dm.buttons) == (before, True)
    await bert.press(bert.dm, "Take the rest")
    assert all("It shrinks if the Dealer can't cover" in member.dm.text for member in (bert, cleo))


async def typing(member, *moves):
    for move in moves:
        answer = await member.slash("play", move=move)
    return answer


async def test_standing_orders_are_behind_one_entry_of_the_menu_and_fit_a_phone(world, betting):
    ada, bert, _ = betting
    assert list(bert.dm.choices) == ["Standing order…", "In words", "Rules", "Leave"]
    for member, first in ((ada, "Bet nothing all round"), (bert, "Stay in while it's free")):
        orders = answer_to(await member.press(member.dm, "Standing order"))
        assert (orders.private, next(iter(orders.buttons)), len(orders.buttons)) == (True, first, 6)
        assert height(standing_orders(scene(world, player_id(member)))) <= TALLEST


@pytest.mark.parametrize(
    ("choice", "paid", "folded"), [("Match any", 25, False), ("Fold to any bet", 5, True)]
)
async def test_an_answer_to_the_next_bet_lasts_through_an_auction(betting, choice, paid, folded):
    ada, bert, cleo = betting
    for member, move in ((ada, "bet 0"), (bert, "raise 5"), (cleo, "stay"), (ada, "fold")):
        await typing(member, move)
    await cleo.press(cleo.dm, choice)
    for member, move in ((bert, "bid 5"), (cleo, "no bid"), (bert, "bet 20")):
        await typing(member, move)
    assert (seat(cleo).paid, seat(cleo).folded) == (paid, folded)


async def test_an_answer_to_the_next_bet_lasts_when_the_dealership_is_passed(betting):
    ada, bert, cleo = betting
    await play_until(betting, asking(Ask.EXTRA))
    await typing(bert, "extra 5")
    await typing(cleo, "take", "no extra", "Match any")
    await typing(ada, "pass")
    await typing(bert, "accept", "bet 20")
    assert seat(cleo).paid == 25


async def test_the_dealers_match_waits_for_a_raise(betting):
    ada, bert, cleo = betting
    await typing(ada, "bet 0", "Match any")
    for member, move in ((bert, "stay"), (cleo, "stay"), (ada, "bet 0"), (bert, "raise 15"), (cleo, "stay")):
        assert "**match** the next raises" in ada.dm.text
        await typing(member, move)
    assert (seat(ada).paid, "You will" in ada.dm.text) == (20, False)


@pytest.mark.parametrize(
    ("choices", "paid", "folded"),
    [
        (["Match any", "All round: fold to any bet"], 5, True),
        (["All round: fold to any bet", "Match any"], 25, False),
        (["Fold to any bet", "match up to 50c"], 45, False),
        (["match up to 50c", "Fold to any bet"], 5, True),
        (["match up to 20c", "Match any, up to 20c"], 25, False),
        (["Match any", "match up to 20c"], 25, False),
        (["Match any", "Fold to any bet"], 5, True),
        (["Match any", "Stay in while it's free"], 5, False),
        (["Every round: match up to 50c", "Match if 5c or less"], 5, False),
    ],
)
async def test_a_new_choice_replaces_what_contradicts_it(world, betting, choices, paid, folded):
    ada, bert, cleo = betting
    await typing(bert, *choices)
    await typing(cleo, "match up to $1")
    assert bert.dm.text.count("✓ You will") == 1
    while waited_for(betting) == [ada] and state(world).round.stage < 3:
        await ada.press(ada.dm, "Bet 20c")
    assert (seat(bert).paid, seat(bert).folded) == (paid, folded)


async def test_an_order_to_fold_replaces_a_raise_that_waits_for_its_turn(betting):
    ada, bert, cleo = betting
    await typing(ada, "bet 5")
    await typing(cleo, "raise 10", "All round: fold to any bet")
    await typing(bert, "match")
    assert (seat(cleo).folded, seat(cleo).paid, seat(cleo).beside) == (True, 5, 0)


async def test_an_order_to_bet_nothing_replaces_the_next_bet_but_not_a_match(world, betting):
    ada, bert, cleo = betting
    await typing(ada, "bet 0", "Next bet: 20c", "Match any", "Bet nothing all round")
    await typing(bert, "raise 5")
    await typing(cleo, "stay")
    assert (state(world).round.bet, seat(ada).paid) == (0, 10)


async def test_the_hand_says_when_a_choice_cannot_be_kept(world):
    ada, _, cleo = members = await rigged(world, ["", "", ""])
    await play_until(members, asking(Ask.ANSWER))
    await typing(cleo, "raise 5")
    await ada.slash("leave")
    assert "the answer that you chose ahead was dropped" in cleo.dm.text


@pytest.mark.parametrize("second_thought", ["Withdraw", "Stay in while it's free"])
async def test_a_sealed_extra_bet_can_be_taken_back(world, second_thought):
    _, bert, cleo = members = await rigged(world, ["", "", ""], all_at_once=True)
    await skip_until(members, asking(Ask.EXTRA))
    table = str(world.table())
    await typing(cleo, "extra 20", second_thought)
    assert (cleo in waited_for(members), str(world.table())) == (second_thought == "Withdraw", table)
    await typing(bert, "no extra")
    assert seat(cleo).beside == 0


async def test_an_order_for_every_round_can_be_withdrawn_in_the_lobby(world):
    ada, bert = members = await rigged(world, ["", ""])
    await order(ada, "Every round: stay in")
    await bert.slash("leave")
    await next_round(members[:1])
    assert state(world).status is Status.LOBBY
    hand = await ada.slash("hand")
    assert "every round" in hand.text
    await ada.press(hand, "Withdraw")
    assert state(world).kept == ()


@pytest.mark.parametrize(
    "given", ["match up to 15c", "every round: match up to 15c", "Stay in while it's free"]
)
async def test_a_hand_that_asks_about_a_bet_above_its_order_says_so(betting, given):
    ada, bert, _ = betting
    await typing(bert, given)
    await typing(ada, "bet 20")
    assert "Your order won't pay 20c, so **answer this yourself**" in bert.dm.text
    assert "✓ You will" not in bert.dm.text
    await typing(bert, "match")
    assert ("won't pay" in bert.dm.text, "✓ You will" in bert.dm.text) == (False, True)


@pytest.mark.parametrize("answer", ["fold", "raise 10c", "Fold to any bet"])
async def test_answering_one_question_leaves_an_order_for_later_rounds(betting, answer):
    ada, _, cleo = betting
    await typing(cleo, "every round: match up to 50c")
    await typing(ada, "bet 10")
    await typing(cleo, answer)
    assert "Your order is off until next round." in cleo.dm.text
    assert "every round" not in cleo.dm.text
    await finish_round(betting)
    await next_round(betting)
    assert "**match** up to 50c every round" in cleo.dm.text


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("call any", "**match** the next bet, and pay at most **20c**"),
        ("call up to 50 cents", "**match** all round, make no extra bet, and pay at most **50c**"),
        ("match up to 50c every round", "**match** up to 50c every round"),
        ("always call upto $1", "**match** up to $1 every round"),
        ("match if 10c or less", "**match** the next bet, and pay at most **10c**"),
        ("call if $1 or less", "**match** the next bet, and pay at most **20c**"),
        ("check/fold", "**fold** unless the next bet is free"),
        ("match up to $100", "pay at most **$2.95**"),
        ("match up to lots", "I can't read that amount"),
        ("next bet 10c", "That move isn't open to you now"),
        ("undo", "there is nothing to take back"),
        ("brb", "I can't read that as a move"),
        ("call", "It isn't your turn.\nTo answer ahead, type: Fold to any bet · Match any, up to 20c"),
    ],
)
async def test_what_is_typed_while_waiting_is_chosen_ahead_or_refused_for_its_own_cause(betting, typed, told):
    assert told in (await typing(betting[2], typed)).text


async def test_an_order_is_withdrawn_in_the_words_that_people_use(world, betting):
    for words in ("cancel order", "withdraw order", "undo", "stop matching"):
        await typing(betting[2], "every round: match up to 50c")
        assert state(world).kept
        await typing(betting[2], words)
        assert state(world).kept == ()


async def test_the_dealer_names_any_next_bet_within_the_limit(betting):
    await typing(ada := betting[0], "bet 0", "next bet 12c")
    assert "Choose from 0c to 20c" in (await typing(ada, "next bet 21c")).text
    assert "**bet 12c** next" in ada.dm.text


async def test_a_new_sealed_answer_replaces_the_old(world):
    _, bert, cleo = members = await rigged(world, ["", "", ""], all_at_once=True)
    await skip_until(members, asking(Ask.BUY))
    await typing(bert, "hide 2", "hide 3", "hide 9")
    await typing(cleo, "take")
    assert (len(seat(bert).hidden), seat(bert).paid) == (8, 20)
    await typing(bert, "match up to 50c", "extra bet 10c", "extra bet 5c")
    assert "You will **bet 5c extra**, and pay at most **5c**." in bert.dm.text
    await typing(cleo, "no extra")
    assert seat(bert).beside == 5


async def test_taking_the_dealership_is_told_with_what_the_price_was_for(world, betting):
    ada, bert, cleo = betting
    await play_until(betting, asking(Ask.EXTRA))
    await typing(bert, "extra 10")
    await typing(cleo, "take", "extra 5")
    await typing(ada, "pass")
    await bert.press(bert.dm, "Become Dealer for 15c")
    assert "Bert took the Dealership, matching the others' 5c" in world.table().text


async def test_a_waiting_hand_does_not_tell_of_a_move_that_has_been_undone(betting):
    ada, bert, cleo = betting
    for member, move in ((ada, "bet 5"), (bert, "match"), (cleo, "raise 10")):
        await typing(member, move)
    await ada.slash("leave")
    assert "Dealer left: betting restarts · You got 15c back" in cleo.dm.text
    assert not any("✓ You" in member.dm.text for member in (bert, cleo))
