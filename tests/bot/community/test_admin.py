"""`/cmo-admin`."""

import sqlite3
from contextlib import closing

import pytest

from bot.demo.world import answer_to
from data.audit import audit
from tests.bot.community.doing import adjust, all_at_once, board_rows, dead_round, erase, with_wallets
from tests.bot.driving import (
    dealt,
    live_table,
    next_round,
    query,
    rigged,
    skip_round,
    state,
    stop_now,
    wallet,
)
from tests.engine.rigging import WINNER


async def test_every_command_and_button_needs_manage_server(world, mod):
    ada, _ = await dealt(world, 2)
    group = world.bot.tree.get_command("cmo-admin")
    assert group.guild_only
    assert group.default_permissions.manage_guild
    for _ in range(9):
        await adjust(mod, ada, "1")
    asked = [
        (await mod.slash("cmo-admin adjust", member=ada.actor, amount="5"), "Adjust it"),
        (await mod.slash("cmo-admin void"), "Void it"),
        (await mod.slash("cmo-admin reset"), "Reset"),
        (await mod.slash("cmo-admin log"), "Older"),
    ]
    world.env.backend.edit_member(world.guild.id, mod.id, {"role_ids": []})
    for question, label in asked:
        assert "needs the Manage Server" in answer_to(await mod.press(question, label)).text

    # A server can show the command to anyone.
    (registered,) = (one for one in await world.bot.tree.fetch_commands() if one.name == "cmo-admin")
    world.guild.set_command_permissions(registered, {ada.actor: True})
    for command in group.commands:
        options = {"member": ada.actor, "amount": "5"} if command.name == "adjust" else {}
        assert "needs the Manage Server" in (await ada.slash(command.qualified_name, **options)).text
    assert query(world, "SELECT count(*) FROM moderation_log") == [(9,)]


async def test_settings_are_obeyed_and_logged(world, mod):
    assert "Opening grant: $50\nDaily amount: $5" in (await mod.slash("cmo-admin settings")).text
    await mod.slash("cmo-admin settings", opening_grant="$7", daily="25c")
    await mod.slash("cmo-admin rules", preset="beginner", stake="10c")
    assert "The Stake must be" in (await mod.slash("cmo-admin rules", stake="0")).text
    ada = world.member("Ada")
    assert "holds **$7.25**" in (await ada.slash("daily")).text
    await ada.slash("start")
    assert (state(world).rules.stake, state(world).rules.quick) == (10, True)
    panel = answer_to(await ada.press(world.table(), "Settings"))
    await ada.choose(answer_to(await ada.press(panel, "Modifiers")), "Ties", "more-wilds")
    await mod.slash("cmo-admin rules", copy_table=True)
    await stop_now(ada)
    await mod.slash("cmo-admin settings", non_gambling_only=True)
    await ada.slash("start")
    assert (state(world).rules.ties, state(world).rules.gambling) == ("more-wilds", False)

    log = (await mod.slash("cmo-admin log")).text
    assert log.count("**Mo** changed the settings") == 4
    assert log.index("Non-gambling only: yes") < log.index("Stake 10c") < log.index("Opening grant: $7")


async def test_tables_can_be_kept_to_some_channels(world, mod):
    other, ada = world.guild.create_text_channel("back-room"), world.member("Ada")
    await mod.slash("cmo-admin channels", allow=other)
    assert f"keeps its tables in <#{other.id}>" in (await ada.slash("start")).text
    assert "isn't on the list" in (await mod.slash("cmo-admin channels", remove=world.channel)).text
    assert "only channel on the list" in (await mod.slash("cmo-admin channels", remove=other)).text
    assert "open in: anywhere" in (await mod.slash("cmo-admin channels", anywhere=True)).text
    await ada.slash("start")
    assert live_table(world)


async def test_an_adjustment_asks_first_and_acts_once(world, mod):
    (ada,) = await with_wallets(world, "Ada")
    assert "it holds $50" in (await mod.slash("cmo-admin adjust", member=ada.actor, amount="-$51")).text
    question = await mod.slash("cmo-admin adjust", member=ada.actor, amount="-$5")
    assert wallet(ada) == 5000
    await mod.slash("wallet")
    async with all_at_once(world):
        presses = [await mod.press(question, "Adjust it") for _ in range(2)]
    assert "now holds $45" in answer_to(presses[0]).text
    assert "done already" in answer_to(presses[1]).text
    assert wallet(ada) == 4500
    assert "**Mo** changed Ada's wallet by -$5" in (await mod.slash("cmo-admin log")).text


async def test_a_question_can_be_cancelled_and_expires(world, mod):
    await with_wallets(world, "Ada")
    assert (
        answer_to(await mod.press(await mod.slash("cmo-admin reset"), "Cancel")).text
        == "Nothing was changed."
    )
    question = await mod.slash("cmo-admin reset")
    await world.env.advance_time(601)
    assert "over 10 minutes ago" in answer_to(await mod.press(question, "Reset")).text
    assert "Nothing yet" in (await mod.slash("cmo-admin log")).text


async def test_only_a_moderator_voids_a_round_and_the_channel_is_told(world, mod):
    ada, bert, _ = everyone = await dead_round(world)
    await next_round(everyone)
    await bert.slash("leave")
    first, second = await mod.slash("cmo-admin void"), await mod.slash("cmo-admin void")
    await mod.press(first, "Void it")
    assert "A moderator voided the table" in world.latest().text
    assert [wallet(member) for member in everyone] == [5000] * 3
    assert {row.split(" · ")[1][:2] for row in board_rows(await ada.slash("leaderboard", by="winnings"))} == {
        "0c"
    }

    await ada.slash("start")
    assert "has closed" in answer_to(await mod.press(second, "Void it")).text
    assert live_table(world)
    assert (await mod.slash("cmo-admin log")).text.count("voided the table") == 1


@pytest.mark.parametrize(("command", "label"), [("void", "Void it"), ("reset", "Reset")])
async def test_voiding_an_unreadable_table_is_announced(world, mod, error_log, command, label):
    both = await dealt(world, 2)
    with closing(sqlite3.connect(world.bot.settings.database)) as connection, connection:
        connection.execute("UPDATE tables SET state = 'nonsense'")
    await world.restart()
    assert len(error_log.take()) == 1
    await mod.press(await mod.slash(f"cmo-admin {command}"), label)
    assert "could not be read, so a moderator voided it" in world.latest().text
    assert [wallet(member) for member in both] == [5000, 5000]


async def test_a_losing_host_who_stops_and_leaves_keeps_the_loss(world):
    ada, bert = await rigged(world, ["", WINNER])
    await stop_now(ada)
    assert state(world).live_round
    await ada.slash("leave")
    assert board_rows(await bert.slash("leaderboard", by="winnings")) == ["1 Bert · +5c ◂ you", "2 Ada · -5c"]


async def test_a_reset_voids_rounds_in_progress_and_only_adds_to_the_ledger(world, mod):
    ada, bert = both = await rigged(world, [WINNER, ""])
    await skip_round(both)
    await next_round(both)
    (gone,) = await with_wallets(world, "Gone")
    await erase(gone)
    (zed,) = await with_wallets(world, "Zed", channel=world.env.create_guild("Else").create_text_channel("c"))
    await zed.slash("daily")
    ledger = query(world, "SELECT * FROM transfers")
    question = await mod.slash("cmo-admin reset")
    assert "voided first: 1 just now" in question.text
    await mod.slash("wallet")
    async with all_at_once(world):
        await mod.press(question, "Reset")
        await mod.press(question, "Reset")

    assert "A moderator voided the table" in world.latest().text
    assert (wallet(ada), wallet(bert), wallet(zed)) == (5000, 5000, 5500)
    assert query(world, "SELECT * FROM transfers")[: len(ledger)] == ledger
    assert query(world, "SELECT amount FROM transfers WHERE kind = 'reset'") == [(5,), (5,)]
    assert query(world, "SELECT deed FROM moderation_log") == [("void",), ("reset",)]
    assert board_rows(await ada.slash("leaderboard", by="wins")) == []
    assert "No finished rounds" in (await ada.slash("stats")).text
    assert audit(world.bot.settings.database).faults == []


async def test_resetting_the_boards_alone_leaves_play_and_wallets_be(world, mod):
    ada, _ = both = await rigged(world, [WINNER, ""])
    await ada.slash("daily")
    await mod.press(await mod.slash("cmo-admin reset", what="boards"), "Reset")
    await skip_round(both)
    assert wallet(ada) == 5505
    assert board_rows(await ada.slash("leaderboard", by="winnings"))[0] == "1 Ada · +5c ◂ you"
