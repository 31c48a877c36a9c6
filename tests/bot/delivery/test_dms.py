"""When a hand is edited."""

from engine.round.actions import Ask
from tests.bot.driving import asking, dealer, dealt, play_until, waited_for


async def test_a_hand_that_asks_for_a_decision_follows_what_others_do(world):
    members = await dealt(world, 4)
    await play_until(members, asking(Ask.BET))
    await dealer(members).press(dealer(members).dm, "Bet 5c")
    first, second, third = waited_for(members)
    await first.press(first.dm, "Match 5c")
    await second.press(second.dm, "Fold")
    assert "Pot 30c" in third.dm.text.replace("*", "")


async def test_a_hand_that_asks_nothing_is_not_edited_for_others_bets(world, wire):
    members = await dealt(world, 4)
    await play_until(members, asking(Ask.BET))
    await dealer(members).press(dealer(members).dm, "Bet 5c")
    first, second, _ = waited_for(members)
    await first.press(first.dm, "Match 5c")
    before = first.dm.message._message.edited_timestamp, str(first.dm)
    await world.env.advance_time(1)
    await second.press(second.dm, "Match 5c")
    assert (first.dm.message._message.edited_timestamp, str(first.dm)) == before


async def test_a_move_is_shown_by_its_own_first_answer_ahead_of_any_other_message(world, wire):
    members = await dealt(world)
    await play_until(members, asking(Ask.BET))
    wire.requests.clear()
    await dealer(members).press(dealer(members).dm, "Bet 5c")
    assert wire.requests[0].path.startswith("/interactions/")
    assert not wire.sent_to(dealer(members).actor.user.dm_channel)
