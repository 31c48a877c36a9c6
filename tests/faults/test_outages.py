"""The process dying, Discord failing, the database refusing, and bugs."""

import asyncio
from contextlib import contextmanager

import pytest
from simcord import SetupError

from bot.demo.world import answer_to
from bot.onion.screens import table as table_screens
from bot.tables.updates import LONGEST_RETRY, UNREACHABLE_FOR
from data import ledger
from engine.round import play
from engine.round.actions import Ask
from tests.bot.driving import (
    asking,
    cheapest_move,
    dealt,
    finish_round,
    live_table,
    lobby,
    rigged,
    running,
    skip_until,
    state,
    waited_for,
)
from tests.engine.rigging import WINNER
from tests.faults.lockstep import kill_and_restart
from tests.faults.looking import GRANT, missed, run_out, saying, seat, tables_shown, time_left, wallets
from tests.faults.shown import press_old, press_soon
from tests.faults.wire import LOST, NONCE_SECONDS, UNAVAILABLE, Trouble


async def one_fold_from_the_end(world):
    ada, _ = members = await rigged(world, ["", WINNER])
    await skip_until(members, asking(Ask.BET))
    await ada.press(ada.dm, "Bet 20c")
    return members


async def test_after_a_kill_the_cards_and_pot_are_the_same_and_old_buttons_work(world):
    _, bert = await one_fold_from_the_end(world)
    before, prompt = state(world), bert.dm
    await world.env.advance_time(50)
    await kill_and_restart(world, downtime=86_400)
    await world.env.advance_time(55)
    assert state(world) == before
    await bert.press(prompt, "Match 20c")
    assert seat(bert).paid == 25


async def test_a_kill_between_two_payouts_pays_nobody_and_the_move_can_be_made_again(world, monkeypatch):
    _, bert = members = await one_fold_from_the_end(world)
    before, transfer = state(world), ledger.transfer

    async def pay_then_hang(*args):
        await transfer(*args)
        await asyncio.Event().wait()

    with monkeypatch.context() as patched:
        patched.setattr(ledger, "transfer", pay_then_hang)
        await bert.press(bert.dm, "Fold")
    await kill_and_restart(world)
    assert (state(world), wallets(members)) == (before, [GRANT - 300] * 2)
    await bert.press(bert.dm, "Fold")
    assert wallets(members) == [GRANT + 5, GRANT - 5]


@pytest.mark.parametrize("trouble", [Trouble(delay=9), Trouble(lag=9)], ids=["unsent", "unrecorded"])
async def test_a_kill_while_the_result_is_being_posted_posts_it_once(world, wire, trouble):
    _, bert = members = await one_fold_from_the_end(world)
    wire.spoil("POST", f"/channels/{world.channel.id}/messages", trouble, times=1)
    await bert.press(bert.dm, "Fold")
    await kill_and_restart(world, downtime=20)
    assert len(saying(world, "Ada deals next")) == len(tables_shown(world)) == 1
    assert wallets(members) == [GRANT + 5, GRANT - 5]


async def test_a_press_that_has_to_wait_is_acknowledged_in_time(world):
    _, bert = await one_fold_from_the_end(world)
    async with world.bot.db.write():
        pressed = await press_old(bert, bert.dm, "Match 20c")
        await world.env.advance_time(2)
        assert pressed.acknowledged
        await world.env.advance_time(5)
    await world.env.settle()
    assert "Match 20c" not in bert.dm.buttons
    assert seat(bert).paid == 25


async def test_a_slow_channel_gets_only_the_latest_table_and_holds_up_no_other(world, wire):
    members = await dealt(world, 7)
    elsewhere = world.guild.create_text_channel("elsewhere")
    await world.restart()
    wire.spoil("*", f"/channels/{world.channel.id}/*", Trouble(delay=2))
    wire.requests.clear()
    for member in waited_for(members):
        assert (await cheapest_move(member)).acknowledged
    await finish_round(await dealt(world, 2, channel=elsewhere, preset="no-money"))
    assert saying(world, "Showdown:", elsewhere)

    await world.env.advance_time(5)
    assert "the Dealer, to bet" in world.table().text
    # The first of seven moves, the last, and the deadline once the clock could start.
    assert len(wire.sent_to(world.channel)) == 3


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_no_clock_runs_until_the_table_or_the_dms_are_delivered(world, wire, status):
    ada, _ = await lobby(world, 2)
    for path in ("/channels/*", "/webhooks/*", "/interactions/*"):
        wire.spoil("*", path, Trouble(status))
    await ada.press(world.table(), "Deal")
    await world.env.advance_time(3600)
    assert missed(world) == [0, 0]
    assert len(wire.sent_to(world.channel)) < 20

    wire.mend()
    while not ada.dms():
        await world.env.advance_time(10)
    assert "Round 1" in world.table().text
    assert time_left(world) >= 50
    await run_out(world)
    assert missed(world) == [1, 1]


async def test_the_dms_alone_start_the_clock(world, wire):
    ada, _ = await lobby(world, 2)
    for path in (f"/channels/{world.channel.id}/*", "/webhooks/*", "/interactions/*"):
        wire.spoil("*", path, Trouble(403, 50013))
    await ada.press(world.table(), "Deal")
    await run_out(world)
    assert missed(world) == [1, 1]


async def test_sends_whose_answers_are_lost_make_no_duplicates(world, wire):
    ada = world.member("Ada")
    wire.spoil("POST", "/channels/*/messages", LOST, times=2)
    await ada.slash("start")
    await world.member("Bert").slash("join")
    await world.env.advance_time(30)
    (table,) = tables_shown(world)
    assert "Players, 2 of 7" in table.text

    wire.spoil("POST", "/channels/*/messages", LOST, times=2)
    await ada.press(table, "Deal")
    await world.env.advance_time(7)
    assert len(ada.dms()) == 1


async def test_a_lost_answer_makes_no_duplicate_even_if_discord_then_fails_for_long(world, wire):
    wire.spoil("POST", "/channels/*/messages", LOST, times=1)
    wire.spoil("*", "/channels/*", UNAVAILABLE)
    await lobby(world, 1)
    await world.env.advance_time(2 * NONCE_SECONDS)
    wire.mend()
    await world.env.advance_time(LONGEST_RETRY)
    assert [seen.id for seen in tables_shown(world)] == [
        running(world).updates.messages.channel.table.message_id
    ]


async def test_a_mention_whose_answer_was_lost_is_still_tidied_away(world, wire):
    _, bert = await one_fold_from_the_end(world)
    wire.spoil("POST", f"/channels/{world.channel.id}/messages", LOST, times=1)
    await world.env.advance_time(21)
    assert saying(world, "seconds left")
    await bert.press(bert.dm, "Match 20c")
    assert not saying(world, "seconds left")


async def test_an_old_table_that_could_not_be_deleted_is_tidied_away_later(world, wire):
    ada, _ = await dealt(world, 2)
    wire.spoil("DELETE", "/channels/*", UNAVAILABLE, times=1)
    await ada.slash("table")
    assert len(tables_shown(world)) == 2
    await cheapest_move(ada)
    assert len(tables_shown(world)) == 1


async def test_a_table_that_cannot_be_reached_for_a_day_is_void(world, wire):
    members = await lobby(world, 2)
    wire.spoil("*", "*", UNAVAILABLE)
    await members[0].press(world.table(), "Deal")
    await world.env.advance_time(UNREACHABLE_FOR + 2 * LONGEST_RETRY)
    assert live_table(world) is None
    assert wallets(members) == [GRANT] * 2


@contextmanager
def locked(watch):
    watch.connection.execute("BEGIN IMMEDIATE")
    yield
    watch.connection.execute("ROLLBACK")


async def test_with_the_database_locked_a_move_is_refused_whole(world, watch):
    _, bert = members = await one_fold_from_the_end(world)
    before = state(world)
    with locked(watch):
        assert "can't save just now" in answer_to(await bert.press(bert.dm, "Fold")).text
    assert state(world) is before
    watch.check_stored_states()
    await bert.press(bert.dm, "Fold")
    assert wallets(members) == [GRANT + 5, GRANT - 5]


async def test_with_the_disk_full_a_move_is_refused_whole(world, watch):
    _, bert = members = await one_fold_from_the_end(world)
    before = state(world)
    async with world.bot.db.write() as session:
        # The file cannot grow, and the second payout needs it to.
        await session.run(
            """CREATE TEMP TRIGGER fill AFTER INSERT ON transfers WHEN NEW.key LIKE 'payout:%:2'
               BEGIN INSERT INTO meta VALUES ('filler', hex(zeroblob(1000000))); END"""
        )
        await session.run("PRAGMA max_page_count = 1")
    assert "disk is full" in answer_to(await bert.press(bert.dm, "Fold")).text
    assert (state(world), wallets(members)) == (before, [GRANT - 300] * 2)
    watch.check_stored_states()
    await world.restart()


async def test_someone_whose_move_could_not_be_saved_is_not_folded_for_it(world, watch):
    _, bert = await one_fold_from_the_end(world)
    with locked(watch):
        await bert.press(bert.dm, "Match 20c")
        await world.env.advance_time(300)
    await world.env.advance_time(50)
    await bert.press(bert.dm, "Match 20c")
    assert (seat(bert).folded, seat(bert).paid) == (False, 25)


def broken(*_):
    raise RuntimeError("a bug")


async def test_a_bug_in_a_move_refuses_it_and_is_logged_with_the_table(world, monkeypatch, error_log):
    _, bert = await one_fold_from_the_end(world)
    before = state(world)
    with monkeypatch.context() as patched:
        patched.setattr(play, "apply", broken)
        assert "nothing was changed" in answer_to(await bert.press(bert.dm, "Match 20c")).text
        await run_out(world)
    assert state(world) is before
    assert [line[:8] for line in error_log.take()] == ["Table 1:"] * 2
    await bert.press(bert.dm, "Match 20c")
    assert seat(bert).paid == 25


async def test_a_bug_in_showing_a_saved_move_does_not_deny_the_move(world, monkeypatch, error_log):
    _, bert = members = await one_fold_from_the_end(world)
    table = world.table()
    with monkeypatch.context() as patched:
        patched.setattr(table_screens, "table", broken)
        pressed = press_soon(bert, table, "Match 20c")
        await world.env.settle()
        assert pressed.acknowledged
        assert not [seen for seen in world.messages(viewer=bert) if "nothing was changed" in seen.text]
        await finish_round(members)
    assert wallets(members) == [GRANT - 25, GRANT + 25]
    assert {line[:8] for line in error_log.take()} == {"Table 1:"}


async def test_an_unreadable_table_alone_is_frozen_until_a_moderator_voids_it(world, watch, error_log):
    _, bert = members = await one_fold_from_the_end(world)
    others = await dealt(world, 2, channel=world.guild.create_text_channel("elsewhere"), preset="no-money")
    spoil = "UPDATE tables SET state = substr(state, 1, 600) WHERE id = 1"
    await kill_and_restart(world, meanwhile=lambda: watch.connection.execute(spoil))
    assert error_log.take() == ["Table 1 cannot be read, and is frozen until a moderator voids it"]
    assert "can't be read" in answer_to(await bert.press(bert.dm, "Match 20c")).text
    assert "can't be read" in (await bert.slash("start")).text
    await finish_round(others)
    watch.check()

    await void_as_moderator(world)
    assert wallets(members) == [GRANT] * 2
    assert "Your table is open" in (await bert.slash("start")).text


async def test_a_moderator_voids_a_round_in_public(world):
    members = await one_fold_from_the_end(world)
    with pytest.raises(SetupError):
        await members[0].slash("cmo-admin void")
    await void_as_moderator(world)
    assert wallets(members) == [GRANT] * 2
    assert "A moderator voided the table" in world.table().text


async def void_as_moderator(world):
    moderator = world.member("Mod", moderator=True)
    await moderator.press(await moderator.slash("cmo-admin void"), "Void it")
