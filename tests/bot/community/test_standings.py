"""`/cmo leaderboard`, `/cmo stats` and `/cmo history`."""

import sqlite3
from contextlib import closing
from random import Random
from unittest.mock import AsyncMock

import pytest

from bot.community.screens import history as screens
from bot.demo.world import answer_to
from bot.now import now
from bot.onion.game import Onion
from bot.onion.screens import replay
from bot.onion.screens.cards import CardStyle, card_text
from bot.ui.controls import control
from bot.ui.names import Names
from data.onion import rounds
from data.onion.rounds import decode
from data.players import Player
from data.records import history
from engine.cards import STANDARD, cards
from engine.round.actions import Ask
from engine.rules import Rules
from tests.bot.community.doing import board_rows, dead_round, erase, until_tomorrow, with_wallets
from tests.bot.driving import (
    asking,
    dealt,
    next_round,
    query,
    rigged,
    skip_round,
    skip_until,
    stop_now,
)
from tests.data.playing import Stored, members
from tests.engine.rigging import WINNER
from tests.engine.round.test_crippling import GREAT_ONION, RUN_OF_NINE
from tests.faults.shown import send_press


async def board(member, by, **options):
    return board_rows(await member.slash("leaderboard", by=by, **options))


async def test_a_round_reaches_every_board_and_gifts_are_not_winnings(world):
    ada, bert = both = await rigged(world, [GREAT_ONION, RUN_OF_NINE])
    assert await board(ada, "wealth") == ["1 Ada · $50 ◂ you", "1 Bert · $50"]
    await skip_round(both)
    await bert.slash("give", member=ada.actor, amount="$1")
    await ada.slash("daily")
    assert await board(ada, "wealth") == ["1 Ada · $55.95 ◂ you", "2 Bert · $49.05"]
    assert await board(ada, "winnings") == ["1 Bert · +5c", "2 Ada · -5c ◂ you"]
    assert await board(ada, "wins") == ["1 Bert · 1", "2 Ada · 0 ◂ you"]
    assert await board(ada, "cripplings") == ["1 Bert · 1"]
    assert (await board(ada, "best_hand"))[0] == "1 Ada · Great Onion ◂ you"
    first = (await board(ada, "rating"))[0]
    assert first.startswith("1 Bert")
    assert first.endswith("?")

    await until_tomorrow(world)
    seen = await ada.slash("leaderboard", by="wins")
    assert "Computers aren't listed" in seen.text
    today = answer_to(await ada.choose(seen, "Period", "day"))
    assert today.id == seen.id
    assert "Rounds won · Today\nNo one is on this board" in today.text
    assert "Card rating · Today" in answer_to(await ada.choose(today, "Board", "rating")).text


async def test_a_round_without_money_counts_for_wins_and_rating(world):
    both = await rigged(world, [WINNER, ""], gambling=False)
    await skip_round(both)
    assert await board(both[1], "wins") == ["1 Ada · 1", "2 Bert · 0 ◂ you"]
    assert len(await board(both[1], "rating")) == 2


async def test_a_board_is_paged_and_always_shows_your_place(world):
    await members(world.bot.db, 22, world.guild.id)
    ada, bert = await with_wallets(world, "Ada", "Bert")
    await ada.slash("give", member=bert.actor, amount="1")
    posted = await bert.slash("leaderboard", by="wealth", public=True)
    assert not posted.private
    second = answer_to(await ada.press(posted, "Next"))
    assert second.private
    assert (len(board_rows(second)), board_rows(second)[-1]) == (11, "24 Ada · $49.99 ◂ you")
    assert "Page 1 of 3" in world.latest().text
    await world.restart()
    last = answer_to(await ada.press(second, "Next"))
    assert [row.split()[0] for row in board_rows(last)] == ["2", "2", "2", "24"]


async def test_servers_never_see_each_other_and_looking_stores_nothing(world):
    ada, _ = both = await rigged(world, [WINNER, ""])
    await skip_round(both)
    guild = world.env.create_guild("Elsewhere")
    zed = world.member("Zed", channel=guild.create_text_channel("cards"))
    ada_there = guild.add_member(ada.actor.user)
    assert await board(zed, "wealth") == await board(zed, "wins") == []
    assert "haven't played here" in (await zed.slash("stats", member=ada_there)).text
    assert "No rounds yet" in (await zed.slash("history", rounds="channel")).text
    assert query(world, "SELECT name FROM players ORDER BY id") == [("Ada",), ("Bert",)]


async def test_rows_read_well_after_leaving_renaming_and_erasing(world):
    ada, bert, cleo = everyone = await rigged(world, ["", "", WINNER])
    await skip_round(everyone)
    await stop_now(ada)
    world.guild.remove_member(bert.actor)
    world.env.backend.edit_member(world.guild.id, ada.id, {"nick": "**@here**\n[x](y)"})
    await erase(cleo)
    seen = await ada.slash("leaderboard", by="wealth")
    assert "**\\*\\*@\u200bhere\\*\\* \\[x\\]\\(y\\) · $49.95**" in seen.text
    assert board_rows(seen)[1:] == ["1 Bert · $49.95"]
    assert "A former player won 15c" in (await ada.slash("history")).text

    bert.actor = world.guild.add_member(bert.actor.user)
    assert "wallet: $49.95" in (await bert.slash("wallet")).text
    assert "wallet: 0c" in (await cleo.slash("wallet")).text


async def test_a_carried_pot_is_no_loss_until_someone_wins_it(world):
    ada, bert, _ = await dead_round(world)
    await bert.slash("leave")
    assert "And **5c** in play" in (await bert.slash("wallet")).text
    await stop_now(ada)
    assert "**+5c** carried Pot returned" in (await bert.slash("wallet")).text
    assert await board(bert, "winnings") == ["1 Ada · 0c", "1 Bert · 0c ◂ you", "1 Cleo · 0c"]


async def test_stats_tell_a_members_record_in_words_and_add_a_chart(world):
    ada, bert = both = await rigged(world, [GREAT_ONION, RUN_OF_NINE])
    assert "No finished rounds of cards yet" in (await ada.slash("stats")).text
    await skip_round(both)
    seen = await bert.slash("stats", member=ada.actor)
    assert seen.text.startswith(
        "### Ada\nWon **0** of 1 round\nWinnings: **-5c**\nAs Dealer: won 0 of 1\nShowdowns: 1\n"
        "Cripplings: 0 made, 1 suffered\n"
    )
    for part in ("provisional (1 of 10", "**Best hand**\nGreat Onion", "Great Onion ×1", "Wallet: $49.95"):
        assert part in seen.text
    assert "between $49.95 and $50" in seen.pictures[0]["description"]
    await bert.press(await bert.slash("prefs"), "Text")
    assert (await bert.slash("stats")).pictures == []


async def whole_replay(member, **options):
    listed = await member.slash("history", **options)
    newest = listed.menus["Replay a round"]["options"][0]["value"]
    steps = [answer_to(await member.choose(listed, "Replay", newest))]
    while "The result" not in steps[-1].text:
        steps.append(answer_to(await member.press(steps[-1], "Next")))
    assert all(step.private for step in steps)
    return "\n".join(step.text for step in steps)


async def test_a_replay_shows_a_folded_hand_to_its_owner_alone(world):
    folded = "9d 9o 9h 9u 9v"
    ada, bert, _ = everyone = await rigged(world, [WINNER, folded, ""], quick=True)
    await skip_until(everyone, asking(Ask.BET))
    await ada.press(ada.dm, "Bet 5c")
    await bert.press(bert.dm, "Fold")
    await skip_round(everyone)
    secrets = [card_text(card, CardStyle(STANDARD)) for card in cards(folded)]

    own = await whole_replay(bert)
    assert all(secret in own for secret in secrets)
    assert own.index("You were dealt") < own.index("Bert folded") < own.index("Ada won 25c at the Showdown")
    watcher = await whole_replay(world.member("Zed"), rounds="channel")
    assert "You were dealt" not in watcher
    others = watcher + await whole_replay(ada)
    assert not any(secret in others for secret in secrets)


async def test_history_is_paged_and_keeps_to_its_channel(world):
    ada, _ = await with_wallets(world, "Ada", "Bert")
    seated = [player for (player,) in query(world, "SELECT id FROM players")]
    table = await Stored.open(world.bot.db, seated, server=world.guild.id, channel=77, now=now())
    for seed in range(9):
        await table.deal(Random(seed))
        await table.finish(Random(seed))
    await table.close()
    assert "No rounds yet" in (await ada.slash("history", rounds="channel")).text
    older = answer_to(await ada.press(await ada.slash("history"), "Older"))
    assert (len(older.menus["Replay a round"]["options"]), "Older" in older.buttons) == (1, False)
    step = answer_to(await ada.press(answer_to(await ada.choose(older, "Replay", "1")), "Next"))
    assert answer_to(await ada.press(step, "All rounds")).text == older.text
    await erase(ada)
    assert "isn't here to replay" in answer_to(await ada.choose(older, "Replay", "1")).text


async def test_a_replay_of_seven_long_names_fits(world):
    seated, rng = await members(world.bot.db, 7), Random(1)
    names = Names({player: Player(player, 1, "@" * 32) for player in seated})
    table = await Stored.open(world.bot.db, seated, Rules(purse=10**8))
    for _ in range(5):
        await table.deal(rng)
        await table.finish(rng, 0)
    async with world.bot.db.read() as session:
        kept = await history.played_by(session, seated[0], history.NEWEST, 9)
    assert max(len(decode(past).showdown.hands) for past in kept if decode(past).showdown) == 7
    for past in kept:
        steps = replay.steps(decode(past))
        assert [event for step in steps for event in step.events] == list(decode(past).events)
        for step in range(len(steps) + 1):
            shown = screens.replay(screens.Scope.MINE, past, Onion().replay(past), step, names, words=True)
            assert shown.fits


async def test_a_public_board_is_addressed_to_no_one(world):
    ada, _ = await with_wallets(world, "Ada", "Bert")
    for caller in (ada, world.member("Zed")):
        assert "you" not in (await caller.slash("leaderboard", by="wealth", public=True)).text.lower()
        assert "you" in (await caller.slash("leaderboard", by="wealth")).text.lower()


async def test_walkouts_earn_no_rating(world):
    ada, bert = await dealt(world, 2)
    await bert.slash("leave")
    text = (await ada.slash("stats")).text
    assert "Won **1** of 1 round" in text
    assert "Rating: none" in text


async def test_resetting_the_boards_says_that_wealth_stays(world, mod):
    question = await mod.slash("cmo-admin reset", what="boards")
    assert "Wealth board stays" in question.text
    assert "except Wealth" in answer_to(await mod.press(question, "Reset")).text


async def test_stats_show_the_wallet_as_it_is_and_chart_a_lost_purse(world):
    _, bert = both = await rigged(world, [WINNER, ""], purse=5)
    assert "**Wallet: $49.95**\nAnd **5c** in play" in (await bert.slash("stats")).text
    await skip_round(both)
    await bert.slash("daily")
    assert "Between $49.95 and $54.95" in (await bert.slash("stats")).text


@pytest.mark.parametrize("ending", ["won", "voided between rounds", "voided in the next"])
async def test_history_keeps_a_carried_pot_as_a_loss_only_once_it_is_lost(world, mod, ending):
    ada, *_ = everyone = await dead_round(world)
    assert "your 5c carried over" in (await ada.slash("history")).text
    assert "-5c" not in await whole_replay(ada)
    if ending != "voided between rounds":
        await next_round(everyone)
    if ending == "won":
        await skip_round(everyone)
    else:
        await mod.press(await mod.slash("cmo-admin void"), "Void it")
    *_, headline, own, _ = (await ada.slash("history")).text.splitlines()
    assert headline.endswith("was won in the next" if ending == "won" else "went back")
    assert own.endswith("you -5c" if ending == "won" else "you 0c")


async def test_history_says_that_a_carried_pot_went_back_from_an_unreadable_table(world, mod, error_log):
    ada, *_ = await dead_round(world)
    with closing(sqlite3.connect(world.bot.settings.database, isolation_level=None)) as connection:
        connection.execute("UPDATE tables SET state = '{'")
    await world.restart()
    assert error_log.take()
    await mod.press(await mod.slash("cmo-admin void"), "Void it")
    assert "you 0c" in (await ada.slash("history")).text


async def test_a_dead_round_kept_with_no_word_of_its_pot_is_no_loss(world, mod, monkeypatch):
    monkeypatch.setattr(rounds, "note_fate", AsyncMock())
    ada, *_ = await dead_round(world)
    await mod.press(await mod.slash("cmo-admin void"), "Void it")
    assert "your 5c carried over" in (await ada.slash("history")).text


async def test_history_controls_that_name_no_page_lead_back_to_the_newest(world):
    ada, _ = both = await rigged(world, [WINNER, ""])
    await skip_round(both)
    listed = await ada.slash("history")
    for pressed, values in [
        (control("replay-one", "mine"), ["1"]),
        (control("replay", "mine", 1, 1, "next"), None),
    ]:
        result = send_press(world.env, ada.id, listed.message._message, str(pressed), values)
        await world.env.settle()
        assert answer_to(await ada.press(answer_to(result), "All rounds")).text == listed.text
