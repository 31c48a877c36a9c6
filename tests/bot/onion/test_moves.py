"""Making moves: ahead of time, standing, typed, and refused."""

import pytest

from bot.demo.world import answer_to
from engine.cards import cards
from engine.round.actions import Ask
from tests.bot.driving import (
    asking,
    declare,
    everything_on,
    finish_round,
    last_result,
    lobby,
    next_round,
    order,
    play_until,
    player_id,
    rigged,
    skip_until,
    state,
    values_for,
    waited_for,
    wallet,
)
from tests.engine.rigging import WINNER
from tests.faults.shown import press_old


def seat(member):
    return state(member.world).round.seat(player_id(member))


@pytest.fixture
async def betting(world):
    """Ada has dealt and is about to bet."""
    members = await rigged(world, ["", WINNER, ""])
    await skip_until(members, asking(Ask.BET))
    return members


async def test_an_answer_ahead_is_private_and_played_in_seat_order(world, betting):
    ada, bert, cleo = betting
    await ada.press(ada.dm, "Bet 5c")
    table, berts_hand = world.table(), bert.dm
    await cleo.press(cleo.dm, "Match 5c + raise 20c")
    assert "You will play **Match 5c + raise 20c** on your turn, and pay at most **25c**." in cleo.dm.text
    assert str(world.table()) == str(table)

    await bert.press(berts_hand, "Match 5c + raise 5c")
    assert "-# Bert raised 5c\n-# Cleo raised 20c" in world.table().text
    assert "Match 25c" in ada.dm.buttons


async def test_an_answer_ahead_can_be_withdrawn(betting):
    ada, bert, cleo = betting
    await ada.press(ada.dm, "Bet 5c")
    await cleo.press(cleo.dm, "Fold")
    await cleo.press(cleo.dm, "Withdraw")
    await bert.press(bert.dm, "Match 5c")
    assert waited_for(betting) == [cleo]
    assert "Fold" in cleo.dm.buttons


async def test_standing_choices_spend_no_more_than_they_said(betting):
    ada, bert, cleo = betting
    await order(bert, "Match up to…", amount="$0.07")
    await order(cleo, "Stay in while it's free")
    await ada.press(ada.dm, "Bet nothing")
    await ada.press(ada.dm, "Bet 5c")
    assert waited_for(betting) == [cleo]
    await cleo.press(cleo.dm, "Match 5c")
    await ada.press(ada.dm, "Bet 5c")
    assert waited_for(betting) == [bert, cleo]
    assert "pay at most **2c**" in bert.dm.text
    assert seat(bert).paid == 10


async def test_the_dealer_can_bet_nothing_all_round(world, betting):
    ada, bert, cleo = betting
    for member in (bert, cleo):
        await order(member, "Stay in while it's free")
    await order(ada, "Bet nothing all round")
    for member in (bert, cleo):
        await member.press(member.dm, "Take the rest")
    assert "Bert wins 15c" in last_result(world).text


async def test_folding_asks_first_only_when_staying_is_free(betting):
    ada, bert, cleo = betting
    await ada.press(ada.dm, "Bet nothing")
    question = answer_to(await bert.press(bert.dm, "Fold"))
    assert question.private
    assert not seat(bert).folded
    await bert.press(question, "Yes, fold")
    assert seat(bert).folded
    assert "You are out of this round" in bert.dm.text
    assert "Fold anyway?" in (await cleo.slash("play", move="fold")).text


async def test_another_amount_is_typed_into_a_form(world, betting):
    ada, bert, _ = betting
    await ada.fill(world.table(), "Bet…", amount=" 7 C ")
    await bert.fill(bert.dm, "Raise…", amount="0,13")
    assert (seat(bert).paid, seat(bert).beside) == (12, 13)


async def test_a_move_out_of_turn_is_refused_privately_with_how_things_stand(world, betting):
    _, bert, _ = betting
    before = state(world)
    answer = answer_to(await bert.press(world.table(), "Bet 5c"))
    assert answer.private
    assert "It isn't your turn.\n**Ada**, the Dealer, to bet." in answer.text
    assert "aren't in this round" in answer_to(await world.member("Dov").press(world.table(), "Bet 5c")).text
    assert state(world) == before


async def test_play_suggests_the_legal_moves_and_takes_one(world, betting):
    ada, bert, _ = betting

    async def suggested(member, typed):
        found = await member.actor.autocomplete(world.channel, "cmo play", "move", typed)
        return {choice["name"]: choice["value"] for choice in found}

    assert list(await suggested(ada, ""))[:3] == ["Bet nothing", "Bet 5c", "Bet 20c"]
    assert not {"Bet 5c", "Fold"} & set(await suggested(bert, ""))
    picked = (await suggested(ada, "bet 12"))["Bet 12c"]
    await ada.slash("play", move=picked)
    assert seat(ada).paid == 17
    assert "Play has moved on" in (await ada.slash("play", move=picked)).text


@pytest.mark.parametrize(
    ("typed", "paid", "beside"),
    [("match", 10, 0), ("CALL", 10, 0), (" raise  $0.10", 10, 10), ("Match 5c + raise 20c", 10, 20)],
)
async def test_play_reads_a_typed_move(betting, typed, paid, beside):
    ada, bert, _ = betting
    await ada.slash("play", move="bet 5")
    assert (await bert.slash("play", move=typed)).private
    assert (seat(bert).paid, seat(bert).beside) == (paid, beside)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("dance", "can't read that as a move"),
        ("buy 2", "isn't open to you"),
        ("raise 21", "from 1c to 20c"),
        ("match unless raised", "can't read that as a move"),
    ],
)
async def test_a_bad_typed_move_says_why_and_what_is_possible(world, betting, typed, why):
    ada, bert, _ = betting
    await ada.slash("play", move="bet 5")
    before, answer = state(world), await bert.slash("play", move=typed)
    assert why in answer.text
    assert "You can: Match 5c · raise 1c to 20c · Fold" in answer.text
    assert state(world) == before


async def test_cards_to_swap_are_typed_or_chosen(world):
    ada, bert = await rigged(world, ["2c 3c 4c 5c 6c", "2h 3h 4u 5h 6h"], drawn="Ah Kh As")
    assert "You have no 2" in (await bert.slash("play", move="swap 2c")).text
    await bert.slash("play", move="swap two of hearts, 4u")
    await ada.choose(ada.dm, "Or choose", *values_for(ada.dm, "6c"))
    assert set(seat(bert).hand) == set(cards("3h 5h 6h Ah Kh"))
    assert set(seat(ada).hand) == set(cards("2c 3c 4c 5c As"))


async def test_a_declare_control_says_what_the_card_will_do(world):
    members = await rigged(world, ["Kw Ac Aw Kc", ""])
    await skip_until(members, asking(Ask.BET))
    ada = members[0]
    assert "Double Onion" not in ada.dm.pictures[0]["description"]
    assert "In every hand with two pictures" in answer_to(await ada.press(ada.dm, "Show Death")).text
    assert "Show Death" not in world.table().buttons
    assert "no card of that name" in (await ada.slash("play", move="declare the fool")).text
    await declare(ada, "Show Death")
    assert "Death is in Ada's hand" in world.table().text
    assert "Bet 5c" in ada.dm.buttons


async def test_the_lady_offers_two_cards_privately_with_the_better_marked(world):
    ada, bert = members = await rigged(world, ["Qs Ac Kc Kh 9d", ""], drawn="9s Ah")
    await skip_until(members, asking(Ask.BET))
    await declare(ada, "Declare the Lady")
    better, worse = ada.dm.labels("play")
    assert (worse[:6], better[:6], better[-8:]) == ("Keep 9", "Keep A", "(better)")
    assert "**Ada** is choosing between two cards" in world.table().text
    assert world.table().labels("play") == bert.dm.labels("play") == []
    await ada.press(ada.dm, better)
    assert "Double Onion" in everything_on(ada.dm)


async def test_a_declaration_made_ahead_waits_for_the_turn(world):
    ada, bert, cleo = members = await rigged(world, ["", "", "Jc"])
    await play_until(members, asking(Ask.ANSWER))
    await declare(cleo, "Declare the Fool")
    assert "You will play **Declare the Fool** on your turn" in cleo.dm.text
    assert "Fool" not in world.table().text + ada.dm.text
    await bert.press(bert.dm, "Stay in, free")
    assert "Cleo declared the Fool" in world.table().text
    assert waited_for(members) == [cleo]


async def test_by_hand_a_player_is_scored_on_what_they_lay(world):
    ada, bert = members = await rigged(world, [WINNER, "7c 7s 7h"], gambling=False, by_hand=True)
    assert "Double Onion" not in everything_on(ada.dm)
    await skip_until(members, asking(Ask.LAY))
    for member, group in [(ada, "Ac Jw Aw Kc"), (bert, "7c 7s 7h")]:
        await member.choose(member.dm, "Choose the cards", *values_for(member.dm, group))
    await ada.press(ada.dm, "Start again")
    await ada.choose(ada.dm, "Choose the cards", *values_for(ada.dm, "Ac Kc"))
    await world.restart()
    for member in members:
        await member.press(member.dm, "Done")
    assert "Bert beats Ada: Royal over two-card onion" in last_result(world).text


async def test_leaving_in_mid_round_folds_and_the_loss_stands(world):
    ada, bert, cleo = members = await rigged(world, [WINNER, "", ""])
    await finish_round(members)
    await next_round(members)
    await bert.slash("leave")
    assert seat(bert).folded
    assert "Bert left" in world.table().text
    await finish_round([ada, cleo])
    assert wallet(bert) == 4990


async def test_a_leave_button_from_before_the_deal_asks_before_it_folds(world):
    ada, bert, _ = await lobby(world)
    older, _ = await bert.slash("hand"), await bert.slash("hand")
    await ada.press(world.table(), "Deal")
    question = answer_to(await press_old(bert, older, "Leave"))
    assert not seat(bert).folded
    await bert.press(question, "Yes, leave")
    assert seat(bert).folded
