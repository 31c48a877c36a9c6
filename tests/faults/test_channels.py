"""Channels and messages that go away, threads, and permissions."""

import pytest
from simcord import ChannelHandle

from bot.demo.world import answer_to
from bot.tables.updates import LONGEST_RETRY, REFUSED_FOR
from engine.round.actions import Ask
from tests.bot.driving import (
    asking,
    cheapest_move,
    dealt,
    finish_round,
    last_result,
    live_table,
    lobby,
    my_hand,
    play_until,
    query,
    rigged,
    skip_until,
    state,
    waited_for,
)
from tests.faults.lockstep import kill_and_restart
from tests.faults.looking import GRANT, deny, run_out, saying, tables_shown, wallets
from tests.faults.wire import UNAVAILABLE, Trouble


async def place(world, kind):
    backend, guild = world.env.backend, world.guild
    if kind == "voice chat":
        made = backend.get_channel(guild.create_voice_channel("snug").id)
    elif kind == "forum post":
        forum = guild.create_forum_channel("games")
        made = backend.create_thread(forum.id, "tonight", guild.owner.id, broadcast=False)
        backend.announce_thread_create(made)
    else:
        made = backend.create_thread(world.channel.id, "back room", guild.owner.id)
    await world.env.settle()
    return ChannelHandle(world.env, guild, made)


@pytest.mark.parametrize("offline", [False, True])
@pytest.mark.parametrize("lost", ["channel", "thread", "thread's parent", "server"])
async def test_when_its_place_is_gone_a_round_is_void_and_refunded_once(world, lost, offline):
    backend = world.env.backend
    channel = await place(world, "thread") if lost.startswith("thread") else world.channel
    members = await dealt(world, channel=channel)
    await skip_until(members, asking(Ask.BET))
    dealer = waited_for(members)[0]
    await dealer.press(dealer.dm, "Bet 20c")

    def remove():
        if lost == "server":
            backend.remove_guild(world.guild.id)
        elif lost == "thread's parent":
            # Discord drops the threads too, unannounced.
            del backend.channels[channel.id]
            backend.guilds[world.guild.id].thread_ids.remove(channel.id)
            backend.delete_channel(world.channel.id)
        else:
            backend.delete_channel(channel.id)

    if offline:
        await kill_and_restart(world, 600, remove)
    else:
        remove()
    await world.env.settle()
    assert wallets(members) == [GRANT] * 3
    assert all("has gone back" in member.dm.text for member in members)

    await world.restart()
    assert query(world, "SELECT count(*) FROM transfers WHERE kind = 'void'") == [(3,)]
    assert not world.bot.tables.all()


async def test_a_carried_pot_goes_back_with_the_round_that_it_was_carried_into(world):
    _, bert, _ = members = await rigged(world, ["", "", ""], quick=True)
    await play_until(members, asking(Ask.EXTRA))
    await bert.press(bert.dm, "Extra bet 5c")
    await play_until(members, asking(Ask.EXTRAS))
    for member in members:
        await member.press(member.dm, "Pass the Dealership")
    await run_out(world)
    assert state(world).live_round.carried == 15
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    assert wallets(members) == [GRANT] * 3


async def test_players_hear_of_the_refund_even_if_their_dms_fail_at_first(world, wire):
    ada, _ = await dealt(world, 2)
    wire.spoil("PATCH", f"/channels/{ada.actor.user.dm_channel.id}/*", UNAVAILABLE, times=3)
    world.env.backend.delete_channel(world.channel.id)
    await world.env.advance_time(60)
    assert "has gone back" in ada.dm.text


async def test_a_deleted_table_is_posted_again(world):
    members = await dealt(world, preset="no-money")
    old = world.table()
    world.env.backend.bulk_delete_messages(world.channel.id, [old.id])
    await world.env.settle()
    assert (world.table().text, world.table().buttons) == (old.text, old.buttons)
    await finish_round(members)
    assert "wins" in last_result(world).text


async def test_a_deleted_dm_is_posted_again(world):
    ada, bert = members = await rigged(world, ["", ""])
    await cheapest_move(ada)
    world.env.backend.delete_message(ada.actor.user.dm_channel.id, ada.dm.id)
    await cheapest_move(bert)
    assert waited_for(members) == [ada]
    assert "Bet nothing" in ada.dm.buttons


async def test_a_table_deleted_while_its_edit_is_being_answered_is_posted_again(world, wire):
    ada, _ = await lobby(world, 2)
    wire.spoil("POST", "/interactions/*", Trouble(lag=1), times=1)
    await ada.press(world.table(), "Add computer")
    world.env.backend.delete_message(world.channel.id, world.table().id)
    await world.env.advance_time(2)
    assert "Players, 3 of 7" in world.table().text


async def test_the_bot_does_not_duel_with_another_that_deletes_its_messages(world, wire):
    await lobby(world, 1)
    for _ in range(60):
        for seen in tables_shown(world):
            world.env.backend.delete_message(world.channel.id, seen.id)
        await world.env.advance_time(1)
    assert len(wire.sent_to(world.channel, "POST")) <= 6
    await world.env.advance_time(60)
    assert len(tables_shown(world)) == 1


async def test_a_remembered_nonce_does_not_pass_a_deleted_table_off_as_posted(world, wire):
    await lobby(world, 1)
    await world.env.advance_time(10)
    wire.spoil("POST", "/channels/*", UNAVAILABLE, times=1)
    world.env.backend.delete_message(world.channel.id, world.table().id)
    await world.env.settle()
    await kill_and_restart(world, 1)
    assert len(tables_shown(world)) == 1


@pytest.mark.parametrize("kind", ["thread", "forum post", "voice chat"])
async def test_a_round_is_played_outside_a_text_channel(world, kind):
    channel = await place(world, kind)
    members = await dealt(world, 2, channel=channel, preset="beginner")
    assert "Your hand" in (await my_hand(members[0])).text
    await finish_round(members)
    assert saying(world, "Showdown:", channel)


async def test_in_an_archived_thread_the_table_is_posted_afresh(world, wire):
    thread = await place(world, "thread")
    members = await dealt(world, 2, channel=thread, turn="1h")
    old = world.table(thread)
    await world.env.advance_time(20 * 60)
    wire.spoil("PATCH", f"/channels/{thread.id}/messages/{old.id}", Trouble(400, 50083))
    await cheapest_move(waited_for(members)[0])
    (new,) = tables_shown(world, thread)
    assert new.id != old.id


async def test_a_locked_thread_is_refused_before_money_moves(world):
    thread = await place(world, "thread")
    ada, _ = members = await lobby(world, 2, channel=thread)
    world.env.backend.edit_channel(thread.id, {}, thread_metadata={"locked": True})
    await world.env.settle()
    assert "thread is locked" in answer_to(await ada.press(world.table(thread), "Deal")).text
    assert wallets(members) == [GRANT] * 2


async def test_a_thread_locked_mid_round_lets_the_round_end_by_dm_and_deals_no_more(world, wire):
    thread = await place(world, "thread")
    members = await dealt(world, 2, channel=thread, preset="beginner")
    live = live_table(world, thread)
    wire.spoil("*", f"/channels/{thread.id}/*", Trouble(403, 160005))
    await finish_round(members)
    await world.env.advance_time(REFUSED_FOR + LONGEST_RETRY)
    assert live_table(world, thread) is None
    assert live.table.number == 1
    assert sorted(wallets(members)) == [GRANT - 5, GRANT + 5]


@pytest.mark.parametrize("name", ["View Channel", "Send Messages"])
async def test_a_permission_missing_at_the_start_is_named(world, name):
    ada = world.member("Ada")
    await deny(world, name.lower().replace(" ", "_"))
    assert name in (await ada.slash("start")).text
    assert live_table(world) is None


async def test_a_table_needs_no_other_permission(world):
    await deny(world, "embed_links", "read_message_history", "attach_files", "create_public_threads")
    await finish_round(await dealt(world, 2, preset="beginner"))
    assert state(world).round.result


async def test_a_permission_taken_away_is_named_and_play_goes_on_when_it_is_back(world):
    ada, _ = members = await dealt(world, 2, preset="beginner")
    await deny(world, "send_messages")
    await finish_round(members)
    assert "without: Send Messages" in ada.dm.text
    assert "without: Send Messages" in (await ada.slash("hand")).text
    await world.env.advance_time(600)
    assert state(world).number == 1

    await deny(world)
    await world.env.advance_time(LONGEST_RETRY)
    assert saying(world, "Showdown:")
    assert saying(world, "Round 2")


async def test_without_attach_files_it_plays_in_text(world):
    await deny(world, "attach_files")
    ada, _ = members = await dealt(world, 2, preset="beginner")
    await play_until(members, lambda table: any(seat.shown for seat in table.round.seats))
    await my_hand(ada)
    await finish_round(members)
    assert "Showdown:" in last_result(world).text
    assert not any(seen.pictures for seen in world.messages(viewer=ada))
    assert ada.dm.pictures


async def test_a_picture_refused_without_warning_is_left_out(world, wire):
    members = await dealt(world, 2, preset="no-money")
    wire.spoil("POST", f"/channels/{world.channel.id}/messages", Trouble(403, 50013), times=1)
    await finish_round(members)
    assert "Showdown:" in last_result(world).text
    assert not last_result(world).pictures
