"""After a restore, no control from before it acts, and no one who was erased is back."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from bot import scheduler
from bot.demo.world import answer_to
from bot.now import now
from data import backups, restoring, rotation, runs, schema
from data.audit import audit
from data.privacy import erased
from tests.bot.boards.at_board import board, live_board, playing, pressed, showing, type_moves
from tests.bot.cli.test_backups import ask
from tests.bot.community.doing import erase, with_wallets
from tests.bot.community.test_privacy import is_known, traces
from tests.bot.driving import (
    cheapest_move,
    finish_round,
    query,
    rigged,
    skip_round,
    state,
    waited_for,
    wallet,
)
from tests.bot.tournaments.night import Night
from tests.data.playing import spellings
from tests.faults.instant import watch  # noqa: F401
from tests.faults.lockstep import kill_and_restart
from tests.faults.shown import press_old, send_form, send_press
from tests.faults.wire import UNAVAILABLE

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)
LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _let_go_of_the_file(watch):  # noqa: F811
    watch.connection.close()


def back_up(world):
    database = world.bot.settings.database
    return backups.take(database, "manual", datetime.fromtimestamp(now(), UTC))


async def restore(world, backup, at=NOON, harm=lambda _: None):
    database = world.bot.settings.database

    def meanwhile():
        harm(database)
        restoring.restore(backup, database, at)

    await kill_and_restart(world, meanwhile=meanwhile)
    await world.env.settle()


async def put_in_by_hand(world, copy):
    await kill_and_restart(world, meanwhile=lambda: shutil.copyfile(copy, world.bot.settings.database))
    await world.env.settle()


async def restore_after_a_loss(world, backup):
    await restore(world, backup, harm=lambda path: [one.unlink() for one in path.parent.glob("cmo*")])


async def restore_on_another_machine(world, backup):
    moved = backup.parent.rename(backup.parent.with_name("usb"))
    await restore_after_a_loss(world, moved / backup.name)


every_way_back = pytest.mark.parametrize(
    "go_back", [restore, put_in_by_hand, restore_after_a_loss, restore_on_another_machine]
)


def is_refused(result):
    return "gone back to a backup" in answer_to(result).text


@pytest.mark.parametrize(
    ("harm", "at"),
    [
        (lambda path: None, LONG_AGO),
        (lambda path: path.unlink(), NOON),
        (lambda path: path.write_bytes(b"ruined " * 1000), NOON),
        (lambda path: path.write_bytes(b""), NOON),
    ],
    ids=["whole, with the clock behind", "missing", "ruined", "emptied"],
)
async def test_no_id_is_used_again_whatever_became_of_the_database(world, harm, at):
    backup, used = back_up(world), []
    for hours in range(3):
        world.channel = world.guild.create_text_channel(f"room-{hours}")
        await skip_round(await rigged(world, ["", ""]))
        used += [(name, one) for name in restoring.NUMBERED for one in query(world, f"SELECT id FROM {name}")]
        await restore(world, backup, at.replace(hour=hours), harm)
    assert len(set(used)) == len(used) == 12


def test_every_sql_table_that_numbers_its_rows_for_good_is_covered():
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(";".join(schema.migrations()))
        found = model.execute("SELECT name FROM sqlite_schema WHERE sql LIKE '%AUTOINCREMENT%'").fetchall()
    assert {name for (name,) in found} == set(restoring.NUMBERED)


async def test_a_button_of_a_forgotten_table_acts_on_no_new_one(world):
    backup, (ada, bert) = back_up(world), await with_wallets(world, "Ada", "Bert")
    await ada.slash("start")
    lobby = world.table()
    await ada.actor.slash(ada.channel, "cmo leave")
    closed = world.table()
    await restore(world, backup)
    await ada.slash("start", stake="$20")
    assert is_refused(await press_old(bert, lobby, "Join"))
    assert is_refused(await press_old(bert, closed, "Rematch"))
    assert len(state(world).members) == 1


async def test_a_question_from_before_a_restore_is_not_acted_on_but_a_new_one_is(world):
    mod, (ada,) = world.member("Mo", moderator=True), await with_wallets(world, "Ada")
    backup = back_up(world)
    question = await mod.slash("cmo-admin adjust", member=ada.actor, amount="$5")
    await restore(world, backup)
    assert is_refused(await mod.press(question, "Adjust it"))
    assert wallet(ada) == 5000
    await mod.press(await mod.slash("cmo-admin adjust", member=ada.actor, amount="$5"), "Adjust it")
    assert wallet(ada) == 5500


async def press_everything(member, seen):
    """Each button, and a choice from each menu. Returns the results."""
    message = seen.message._message
    presses = [(custom_id, None) for custom_id in seen.buttons.values()]
    presses += [(menu["custom_id"], [menu["options"][0]["value"]]) for menu in seen.menus.values()]
    results = [send_press(member.world.env, member.id, message, *press) for press in presses]
    await member.world.env.settle()
    assert results
    return results


@every_way_back
async def test_a_hands_controls_never_answer_the_question_that_takes_their_number(world, go_back):
    members = await with_wallets(world, "Ada", "Bert")
    await members[0].slash("start")
    await members[1].press(world.table(), "Join")
    backup = back_up(world)

    async def to_the_first_bet():
        await members[0].press(world.table(), "Deal")
        for member in members:
            await cheapest_move(member)
        return waited_for(members)[0]

    dealer = await to_the_first_bet()
    old, asked = dealer.dm, state(world).live_round.current.id
    other_amount = next(label for label, custom_id in old.choices.items() if ":amount:" in custom_id)
    form = (await dealer.press(old, other_amount)).modal["custom_id"]
    await go_back(world, backup)
    await to_the_first_bet()
    before = state(world)
    assert before.live_round.current.id == asked
    typed = send_form(world.env, dealer.id, old.message._message, form, "5c")
    assert all(map(is_refused, [*await press_everything(dealer, old), typed]))
    assert state(world) == before
    await world.restart()
    await finish_round(members)


async def test_a_boards_controls_never_move_in_the_position_that_takes_their_number(world):
    ada, bert = await playing(world)
    backup = back_up(world)
    await type_moves([ada, bert], "e4", "e5")
    await ada.choose(await pressed(ada, board(world), "My board"), "Move a piece", "@g1")
    old = ada.latest_private
    await restore(world, backup)
    await type_moves([ada, bert], "d4", "d5")
    assert all(map(is_refused, await press_everything(ada, old)))
    assert len(live_board(world).table.live.moves) == 2
    await ada.choose(await pressed(ada, board(world), "My board"), "Move a piece", "@g1")
    await ada.choose(ada.latest_private, "Choose its square", "g1f3")
    assert len(live_board(world).table.live.moves) == 3


async def test_a_second_restore_refuses_what_was_posted_after_the_first(world):
    ada, bert = await with_wallets(world, "Ada", "Bert")
    await ada.slash("start")
    await restore(world, back_up(world))
    backup, between = back_up(world), world.table()
    await restore(world, backup)
    assert is_refused(await press_old(bert, between, "Join"))


async def test_a_plain_copy_of_the_file_put_back_by_hand_is_a_restore_too(world, tmp_path):
    ada, bert = await with_wallets(world, "Ada", "Bert")
    await ada.slash("start")
    await runs.count(world.bot.db)
    await kill_and_restart(world, meanwhile=lambda: shutil.copyfile(world.bot.db.path, tmp_path / "copy"))
    await world.env.settle()
    await runs.count(world.bot.db)
    lobby = world.table()
    assert not is_refused(await press_old(ada, lobby, "Settings"))
    await put_in_by_hand(world, tmp_path / "copy")
    assert is_refused(await press_old(bert, lobby, "Join"))
    lobby = world.table()
    await world.restart()
    await press_old(bert, lobby, "Join")
    assert len(state(world).members) == 2


async def test_a_sign_up_and_a_control_with_no_number_work_after_a_restore(world):
    night = Night(world, 2)
    await night.organiser.slash("tournament create", name="Night")
    ada, _ = night.members
    privacy = await ada.slash("privacy")
    await restore(world, back_up(world))
    await ada.press(showing(world, "Join"), "Join")
    assert ada.name in showing(world, "Join").text
    assert "Erase your data" in answer_to(await ada.press(privacy, "Erase mine")).text


@every_way_back
async def test_someone_erased_in_mid_round_is_erased_again_and_never_named(world, go_back):
    ada, bert, cleo = await rigged(world, ["", "", ""])
    only_prefs = world.member("Dora")
    await only_prefs.press(await only_prefs.slash("prefs"), "Text")
    backup = back_up(world)
    await erase(bert)
    await skip_round([ada, cleo])
    await erase(only_prefs)
    seen = {one.id for one in (*world.messages(), *bert.dms())}
    await go_back(world, backup)
    assert not is_known(bert)
    assert traces(bert, "Bert") == traces(only_prefs) == []
    since = [one for one in (*world.messages(), *bert.dms()) if one.id not in seen]
    assert since
    assert not any("Bert" in str(one) for one in since)
    assert not notices(bert.dms())
    wallets = "SELECT balance FROM accounts JOIN players ON players.id = owner AND kind = 'wallet'"
    assert query(world, f"{wallets} WHERE name IS NULL") == [(0,)]
    assert audit(world.bot.db.path).faults == []


async def test_a_game_whose_winner_was_erased_since_is_void(world):
    ada, bert = await playing(world)
    await type_moves([ada, bert], "f3", "e5", "a3", "a6", "h3", "h6")
    backup = back_up(world)
    await type_moves([ada, bert], "g4", "Qh4")
    await erase(bert)
    await restore(world, backup)
    assert "this game is void" in showing(world, "Rematch").text
    assert query(world, "SELECT * FROM ratings") == query(world, "SELECT id FROM rounds") == []


def notices(messages):
    return sum("Anything played since it was made no longer counts" in one.text for one in messages)


@every_way_back
async def test_a_round_whose_cards_may_have_been_seen_is_void_and_everyone_is_told_once(world, go_back):
    members = await rigged(world, ["", ""])
    backup = back_up(world)
    await skip_round(members)
    await go_back(world, backup)
    await world.restart()
    assert [wallet(member) for member in members] == [5000, 5000]
    assert sum("may have been seen" in one.text for one in world.messages()) == 1
    assert [notices(world.messages()), *(notices(member.dms()) for member in members)] == [1, 1, 1]
    assert audit(world.bot.db.path).faults == []


async def restore_twice(world, backup):
    await restore(world, backup, harm=lambda database: restoring.restore(backup, database, NOON))


async def test_a_backup_that_was_restored_is_no_proof_that_a_round_went_no_further(world):
    members = await rigged(world, ["", ""])
    backup = back_up(world)
    await skip_round(members)
    await restore_twice(world, backup)
    assert "may have been seen" in world.table().text


@pytest.mark.parametrize(("reason", "go_back"), [("manual", restore), ("rescued", restore_after_a_loss)])
async def test_a_round_that_went_no_further_goes_on_and_no_one_is_told(world, reason, go_back):
    members = await rigged(world, ["", ""])
    before = state(world)
    await go_back(world, backups.take(world.bot.db.path, reason, NOON))
    assert state(world) == before
    assert not notices([*world.messages(), *members[0].dms()])
    await finish_round(members)


async def test_a_slow_board_goes_on_and_its_players_are_told_in_spite_of_an_outage(world, watch):  # noqa: F811
    ada, bert = await playing(world, turn="1d")
    await type_moves([ada, bert], "f3", "e5")
    backup = back_up(world)
    await type_moves([ada, bert], "g4", "Qh4")
    watch.wire.spoil("POST", "/channels/*", UNAVAILABLE, times=12)
    await restore(world, backup)
    await world.env.advance_time(5 * scheduler.RETRY_SECONDS)
    assert [notices(world.messages()), notices(ada.dms()), notices(bert.dms())] == [1, 1, 1]
    assert len(live_board(world).table.live.moves) == 2


async def test_a_channel_whose_table_the_backup_does_not_know_is_told(world):
    backup, (ada,) = back_up(world), await with_wallets(world, "Ada")
    await ada.slash("start")
    await restore(world, backup)
    assert notices(world.messages()) == 1


@pytest.mark.parametrize("players", [3, 9])
async def test_a_night_that_went_back_says_so_once_and_is_played_to_its_end(world, players):
    night = Night(world, players)
    await night.begin(rounds=1)
    backup = back_up(world)
    await night.hurry()
    await restore(world, backup)
    assert [notices(world.messages()), *(notices(one.dms()) for one in night.members)] == [1] * (1 + players)
    assert all("Your hand" in one.dms()[-1].text for one in night.members)
    await night.play()
    assert query(world, "SELECT ending FROM tournaments") == [("played",)]


async def test_someone_erased_again_leaves_their_board_game_and_their_tournament(world):
    night = Night(world, 3)
    await night.begin(rounds=2)
    await night.move(night.tables[0])
    world.channel = world.guild.create_text_channel("boards")
    leaver, (ada, _) = night.members[0], await playing(world)
    backup = back_up(world)
    for member in (leaver, ada):
        await erase(member)
    await restore(world, backup)
    assert not is_known(leaver)
    assert not is_known(ada)
    assert live_board(world) is None
    await night.play()
    assert query(world, "SELECT ending FROM tournaments") == [("played",)]
    assert audit(world.bot.db.path).faults == []


async def test_someone_who_came_back_is_erased_only_from_backups_before_they_left(world):
    (ada,) = await with_wallets(world, "Ada")
    before = back_up(world)
    await erase(ada)
    await ada.slash("daily")
    after = back_up(world)
    for backup, known in [(after, True), (before, False), (after, True)]:
        await restore(world, backup)
        assert is_known(ada) == known


async def test_a_list_that_was_heeded_elsewhere_erases_no_one_when_it_is_moved_back(world):
    (ada,) = await with_wallets(world, "Ada")
    backup = back_up(world)
    await erase(ada)
    await restore_on_another_machine(world, backup)
    await ada.slash("daily")
    shutil.copytree(backup.parent.with_name("usb"), backup.parent, dirs_exist_ok=True)
    await world.restart()
    assert is_known(ada)


async def test_only_a_hash_is_listed_and_only_until_the_last_backup_from_before_has_gone(world):
    (ada,), database = await with_wallets(world, "Ada"), world.bot.db.path
    listing, today = erased.list_of(database), datetime.fromtimestamp(now(), UTC)
    rotation.keep_up(database, 2, today)
    elsewhere = backups.copy(database, database.with_name("elsewhere"))
    await erase(ada)
    rotation.keep_up(database, 2, today + timedelta(days=1))
    ((digest,),) = ask(listing, "SELECT digest FROM erased")
    assert not any(one in listing.read_bytes() for one in (*spellings(ada.id), b"Ada"))
    assert listing.stat().st_mode & 0o077 == 0
    rotation.keep_up(database, 2, today + timedelta(days=2))
    assert digest not in listing.read_bytes()
    # The newer backups still show who has gone.
    await restore_after_a_loss(world, elsewhere)
    assert not is_known(ada)


async def test_with_no_list_the_replaced_database_still_shows_who_has_gone(world):
    ada, bert = await with_wallets(world, "Ada", "Bert")
    cleo, dora = world.member("Cleo"), world.member("Dora")
    for only_prefs in (cleo, dora):
        await only_prefs.press(await only_prefs.slash("prefs"), "Text")
    backup = back_up(world)
    for member in (ada, cleo):
        await erase(member)
    await restore(world, backup, harm=lambda path: erased.list_of(path).unlink())
    assert [bool(traces(one)) for one in (ada, bert, cleo, dora)] == [False, True, False, True]


async def test_a_list_that_cannot_be_written_holds_up_no_erasure_and_is_tried_again(world, caplog):
    (ada,), database = await with_wallets(world, "Ada"), world.bot.db.path
    backup = backups.copy(database, database.with_name("elsewhere"))
    backups.folder_of(database).write_text("in the way")
    assert "has been erased" in (await erase(ada)).text
    assert "the list of erased people" in caplog.text
    backups.folder_of(database).unlink()
    await world.env.advance_time(scheduler.RETRY_SECONDS)
    await restore_after_a_loss(world, backup)
    assert not is_known(ada)
