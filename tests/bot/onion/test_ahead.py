"""Choosing before being asked, with the hand's own controls."""

import pytest

from bot.demo.world import answer_to
from engine.round.actions import Ask
from tests.bot.driving import asking, finish_round, next_round, play_until, rigged, state, waited_for
from tests.engine.rigging import WINNER
from tests.faults.looking import seat


@pytest.fixture
async def betting(world):
    """Ada has dealt and is about to bet."""
    members = await rigged(world, [WINNER, "", ""])
    await play_until(members, asking(Ask.BET))
    return members


async def test_while_the_dealer_thinks_the_others_answer_in_one_tap(world, betting):
    ada, bert, cleo = betting
    assert list(bert.dm.buttons) == ["Stay in while it's free", "Fold to any bet", "Match any, up to 20c"]
    table = str(world.table())
    await bert.press(bert.dm, "Fold to any bet")
    await cleo.press(cleo.dm, "Match any")
    assert "**Folding** if the next bet" in bert.dm.text
    assert "Matching **up to 20c** next time" in cleo.dm.text
    assert str(world.table()) == table
    await ada.press(ada.dm, "Bet 20c")
    assert (seat(bert).folded, seat(cleo).paid, waited_for(betting)) == (True, 25, [ada])


async def test_there_is_nothing_to_withdraw_once_the_betting_is_over(world):
    _, bert, _ = members = await rigged(world, ["Jc", "", ""])
    await play_until(members, asking(Ask.BET))
    await bert.press(bert.dm, "Stay in while it's free")
    assert "Withdraw" in bert.dm.buttons
    await play_until(members, asking(Ask.FOOL))
    assert "Withdraw" not in bert.dm.buttons


async def test_the_dealer_names_the_next_bet_while_the_others_answer(world, betting):
    ada, bert, cleo = betting
    await ada.press(ada.dm, "Bet nothing")
    await ada.press(ada.dm, "Next bet: 5c")
    assert "✓ Next bet: **5c**" in ada.dm.text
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
    assert "Buying **2 hidden** for 10c" in cleo.dm.text
    await bert.press(bert.dm, "Take the rest")
    await bert.press(bert.dm, "No extra bet")
    assert (len(seat(cleo).hidden), len(seat(cleo).shown)) == (7, 3)


async def test_a_kept_choice_acts_and_is_shown_every_round_until_it_is_withdrawn(world, betting):
    _, bert, cleo = betting
    await bert.press(bert.dm, "Stay in while it's free")
    await bert.press(bert.dm, "Every round: stay in")
    await finish_round(betting)
    await next_round(betting)
    assert "Staying in while it's free, every round" in bert.dm.text
    await play_until(betting, asking(Ask.ANSWER))
    assert waited_for(betting) == [cleo]
    await bert.press(bert.dm, "Withdraw")
    assert (state(world).kept, "Staying in" in bert.dm.text) == ((), False)


async def test_a_kept_budget_shows_what_is_left_and_keeping_another_choice_does_not_refill_it(world, betting):
    ada, bert, _ = betting
    await bert.fill(bert.dm, "Every round: match up to…", amount="12c")
    await ada.press(ada.dm, "Bet 5c")
    await bert.press(bert.dm, "Every round: bet nothing")
    assert "Matching up to 7c more\n✓ 12c again each round" in bert.dm.text
    await finish_round(betting)
    assert "Matching up to 12c every round" in bert.dm.text


async def test_an_answer_ahead_on_the_tables_buttons_gets_a_private_sign_with_its_price(world, betting):
    ada, _, cleo = betting
    await ada.press(ada.dm, "Bet 20c")
    sign = answer_to(await cleo.press(world.table(), "Match 20c + raise 5c"))
    assert (sign.private, "That will cost 25c" in sign.text) == (True, True)
    await cleo.press(sign, "Withdraw")
    assert cleo in waited_for(betting)


async def test_all_at_once_everyone_is_asked_together_and_sees_their_own_sealed_answer(world):
    _, bert, cleo = members = await rigged(world, ["", "", ""], all_at_once=True)
    await play_until(members, asking(Ask.BUY))
    before = str(bert.dm)
    assert "Choose once" in before
    await cleo.press(cleo.dm, "Buy 2")
    assert "Buying **2 hidden** for 10c" in cleo.dm.text
    assert (str(bert.dm), "Withdraw" in cleo.dm.buttons) == (before, False)
    await bert.press(bert.dm, "Take the rest")
    assert all("It shrinks if the Dealer can't cover" in member.dm.text for member in (bert, cleo))
