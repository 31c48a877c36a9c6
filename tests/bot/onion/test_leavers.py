"""What the screens say is true of leavers, closed tables, dead rounds and those who get no DMs."""

from bot.demo.world import answer_to
from engine.round.actions import Ask
from engine.table import seating
from tests.bot.driving import (
    asking,
    finish_round,
    last_result,
    live_table,
    lobby,
    play_until,
    player_id,
    rigged,
    stop_now,
)
from tests.faults.shown import send_press


async def no_dms(member):
    await member.press(await member.slash("prefs"), "Use the channel only")


async def test_no_one_whose_dms_are_off_is_promised_one(world):
    ada, bert, cleo = (world.member(name) for name in ("Ada", "Bert", "Cleo"))
    for member in (ada, bert):
        await no_dms(member)
    told = [(await ada.slash("start")).text, (await bert.slash("join")).text, (await cleo.slash("join")).text]
    assert [("I'll DM you" in one, "My hand" in one) for one in told] == [(False, True)] * 2 + [(True, False)]


async def test_nor_is_someone_who_gets_a_seat_from_the_queue(world):
    members, late = await lobby(world, 7), world.member("Hal")
    await no_dms(late)
    await late.slash("join")
    await members[1].slash("leave")
    (notice,) = (one.text for one in world.messages() if "a seat has come free" in one.text)
    assert ("I'll DM you" in notice, "My hand" in notice) == (False, True)


async def test_a_dealer_who_leaves_is_shown_as_gone_and_the_restart_is_told(world):
    ada, bert, cleo = members = await rigged(world, ["", "", ""])
    await play_until(members, asking(Ask.BET))
    await ada.press(ada.dm, "Bet 5c")
    await bert.press(bert.dm, "Match 5c")
    await ada.slash("leave")
    assert all("Dealer left: betting restarts" in one.text for one in (world.table(), bert.dm))
    assert "Folded" not in ada.dm.text
    in_words = answer_to(await cleo.press(world.table(), "In words")).text
    assert ("**Ada** left" in in_words, "folded" in in_words) == (True, False)
    await finish_round([bert, cleo])
    assert "folded" not in str(last_result(world))


async def test_a_dead_round_is_the_ante_only_of_those_who_play_on_and_rates_no_one(world):
    ada, bert, cleo, dov = members = await rigged(world, ["", "", "", ""])
    await play_until(members, asking(Ask.BET))
    await dov.slash("leave")
    moves = ("bet 0", "raise 5", "stay", "fold", "no bid", "no bid")
    for member, move in zip((ada, bert, cleo) * 2, moves, strict=True):
        await member.slash("play", move=move)
    assert "as your ante" in bert.dm.text
    assert ("Your **5c** stays" in dov.dm.text, "ante" in dov.dm.text) == (True, False)
    assert "A dead round does not" in (await bert.slash("stats")).text


async def test_a_press_at_a_closed_table_is_told_why_it_closed(world):
    ada, bert = members = await rigged(world, ["", ""])
    await finish_round(members)
    ready = bert.dm.buttons["Ready"]
    await stop_now(ada)
    await world.restart()
    pressed = send_press(
        world.env, bert.id, world.env.backend.messages[world.channel.id][world.table().id], ready, None
    )
    await world.env.settle()
    assert "The table was stopped." in answer_to(pressed).text


async def test_someone_unseated_for_being_shut_out_of_the_channel_is_told_why(world):
    _, bert, _ = members = await rigged(world, ["", "", ""])
    await finish_round(members)
    me = player_id(bert)
    await world.bot.tables.change(live_table(world), lambda table: seating.leave(table, me, shut_out=True))
    assert "You lost your seat because you were timed out" in (await bert.slash("hand")).text
    await bert.slash("join")
    await bert.slash("leave")
    assert "You aren't at this table" in (await bert.slash("hand")).text
