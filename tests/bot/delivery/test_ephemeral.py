"""My hand stays where it can be seen, and one that has been overtaken says so."""

import pytest

from bot.delivery.ephemeral import LAST_EDIT_AFTER
from tests.bot.deals.playing import as_if_played, as_it_is_now
from tests.bot.driving import cheapest_move, dealt, finish_round, my_hand, next_round
from tests.bot.home.doing import home, tap
from tests.bot.ladder.doing import play_now
from tests.faults.shown import send_press


def private(member):
    """Their ephemeral hands, oldest first."""
    return [
        seen
        for seen in member.world.messages(viewer=member)
        if seen.private and "table is open" not in seen.text
    ]


async def test_opening_it_again_leaves_the_old_one_with_no_cards_or_buttons(world):
    _, bert = await dealt(world, 2)
    await my_hand(bert)
    await my_hand(bert)
    old, new = private(bert)
    assert ("old view" in old.text, old.buttons, old.pictures) == (True, {}, [])
    assert new.labels("play")


async def test_the_next_round_opens_it_again_below_the_table_and_that_one_is_kept_current(world):
    ada, bert = members = await dealt(world, 2, preset="no-money")
    await my_hand(bert)
    await finish_round(members)
    await next_round(members)
    old, new = private(bert)
    assert ("old view" in old.text, new.id > world.table().id) == (True, True)
    assert new.labels("play")
    await cheapest_move(bert)
    assert private(bert)[-1].buttons != new.buttons
    assert private(ada) == []


async def test_it_says_so_just_before_discord_stops_it_being_edited(world):
    _, bert = await dealt(world, 2, turn="2h")
    await my_hand(bert)
    await world.env.advance_time(LAST_EDIT_AFTER - 1)
    assert private(bert)[0].labels("play")
    await world.env.advance_time(2)
    (hand,) = private(bert)
    assert "stopped this view from updating" in hand.text
    await cheapest_move(bert, hand)
    assert "stopped" not in private(bert)[0].text


@pytest.mark.parametrize(
    "opening", [play_now, lambda member: as_if_played(member, [5])], ids=["ladder", "deals"]
)
async def test_an_old_view_of_a_private_game_leads_back_to_that_game_and_not_to_practice(world, opening):
    ada = world.member("Ada")
    old = await opening(ada)
    hand = await ada.slash("hand")
    said = as_it_is_now(ada, old).text
    assert ("**My games**" in said, "practice" in said) == (True, False)
    listed = await home(ada, "My games")
    assert (await tap(ada, listed, next(iter(listed.buttons)))).buttons == hand.buttons


async def test_a_game_comes_back_to_a_message_that_a_second_tap_on_home_turned_to_another_page(world):
    ada = world.member("Ada")
    await play_now(ada)
    page = await home(ada)
    buttons = page.buttons
    for label in ("Play now", "Learn", "Play now"):
        send_press(world.env, ada.id, page.message._message, buttons[label], None)
        await world.env.settle()
        assert bool(as_it_is_now(ada, page).labels("play")) == (label == "Play now")
