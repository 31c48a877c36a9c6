import json
from datetime import date
from functools import partial
from unittest.mock import patch

import pytest

from bot.deals import quill, screens
from bot.demo.browser import furnish
from bot.ui.controls import control
from bot.ui.height import PHONE, height
from bot.ui.names import Names
from bot.ui.text import signed_money
from data.deals.entries import Entry
from data.deals.mode import DealsProgress
from data.players import Player
from data.privacy import export
from engine import weekly
from engine.computer.player import choose, choose_quickly
from engine.table import duplicate
from tests.bot.deals.playing import (
    as_if_played,
    as_it_is_now,
    open_deals,
    play_deals,
    play_week,
    quills_scores,
    scores,
    tap,
)
from tests.bot.driving import everything_on, query
from tests.bot.home.doing import dm_home, home, in_new_server
from tests.bot.speaking import in_each_language
from tests.bot.tables.home import press_at_home
from tests.faults.lockstep import kill_and_restart


def boldly(labels):
    return next((one for one in labels if one.startswith(("Raise", "Bet 2", "Match"))), labels[0])


async def test_a_week_from_the_first_deal_to_the_shared_total(world, watch):
    ada, bert, cleo = map(world.member, ("Ada", "Bert", "Cleo"))
    seen, taps = await play_deals(ada, await open_deals(ada), 10)
    assert taps + 1 <= 70
    mine, quills = scores(ada), quills_scores(world)
    assert f"You: {signed_money(mine[9])}** · Quill in your seat: **{signed_money(quills[9])}" in seen.text
    assert "Place 1 of 1" in (await tap(ada, seen, "Your result")).text

    # The same play gives the same chips, in three sittings, through a restart and a worker's deaths.
    seen, _ = await play_deals(bert, await open_deals(bert), 3)
    assert "3 of 10" in (await home(bert)).text
    await tap(bert, seen, "Next deal")
    await kill_and_restart(world)
    await world.env.settle()
    watch.worker.deaths = 2
    seen, _ = await play_deals(bert, await open_deals(bert), 6)
    assert "Ada" not in everything_on(seen) + (await home(bert)).text + (await home(bert, "Me")).text
    await play_deals(bert, await open_deals(bert), 1)
    assert scores(bert) == mine

    await play_week(cleo, boldly)
    ahead = sum(scores(cleo)) > sum(mine)
    assert sum(scores(cleo)) != sum(mine)
    result = await open_deals(ada)
    assert f"Place {1 + ahead} of 3" in result.text
    assert f"`{1 + ahead}` Bert" in result.text
    assert f"`{1 if ahead else 3}` Cleo" in result.text
    compared = await tap(ada, result, "Deal by deal")
    deals = compared.text.replace("\u00a0", " ").split("\n`")[1:]
    for about, own, cleos in zip(deals, mine, scores(cleo), strict=True):
        assert f"You {signed_money(own)}" in about
        assert f"Cleo {signed_money(cleos)}" in about

    assert not world.messages()
    result = await open_deals(ada)
    await ada.press(result, "Share")
    assert "already" in (await tap(ada, result, "Share")).text
    (public,) = world.messages()
    assert signed_money(sum(mine)) in public.text
    assert "Place" not in everything_on(public)
    assert "Play the first deal" in (await tap(world.member("Dov"), public, "Weekly deals")).buttons


async def test_nothing_of_a_later_deal_or_of_anyone_else_is_shown_early(world):
    ada, bert = map(world.member, ("Ada", "Bert"))
    await as_if_played(ada, [5] * 10)
    seen, _ = await play_deals(bert, await open_deals(bert), 1)
    assert "deals next" not in seen.text
    ((monday, seed),) = query(world, "SELECT week, seed FROM deal_weeks")
    for verb in ("deals-result", "deals-compare", "deals-share"):
        assert "once you have played all ten" in (await press_at_home(bert, control(verb, monday, 0))).text
    exported = "".join([text async for text in export.stream(world.bot.db, bert.id)])
    (here,) = (one for one in json.loads(exported)["servers"] if one["server_id"])
    assert [one["scores"] for one in here["weekly_deals"]] == [scores(bert)]
    assert not [word for word in (str(seed), "piles", "set_deals", "quill", "digest") if word in exported]
    assert not world.messages()


async def test_the_comparison_pages_through_everyone_else_once(world):
    everyone = [world.member(name) for name in ("Ada", "Bert", "Cleo", "Dov", "Edie", "Finn")]
    for score, member in enumerate(everyone):
        await as_if_played(member, [score] * 10)
    cleo = everyone[2]
    pages = [await tap(cleo, await open_deals(cleo), "Deal by deal")]
    for _ in range(2):
        pages.append(await tap(cleo, pages[-1], "Other players"))
    named = [[one.name for one in everyone if one.name in page.text] for page in pages]
    assert named == [["Dov", "Edie", "Finn"], ["Ada", "Bert"], ["Dov", "Edie", "Finn"]]


async def test_there_is_no_hint_but_the_suggested_swap_stays(world):
    ada = world.member("Ada")
    hand = await tap(ada, await open_deals(ada), "Play the first deal")
    assert "Weekly deal 1 of 10" in hand.text
    assert next(iter(hand.buttons)).startswith("Swap")
    assert not {"Hint", "Stop"} & {*hand.buttons, *hand.choices}
    assert "This game has no Hint" in (await ada.slash("play", move="hint")).text


async def test_no_press_waits_for_quill(world):
    ada = world.member("Ada")
    with patch.object(quill.weeks, "next_for_quill", return_value=None):
        seen, _ = await play_deals(ada, await as_if_played(ada, [5] * 9), 1)
        assert "Quill is still playing this deal" in seen.text
        assert "Quill is still playing" in (await tap(ada, seen, "Your result")).text
    await kill_and_restart(world)
    await world.env.settle()
    assert f"Quill: {signed_money(sum(quills_scores(world)))}" in everything_on(await open_deals(ada))


async def test_whoever_plays_as_quill_does_scores_what_quill_did(world):
    ada = world.member("Ada")
    seen = await tap(ada, await open_deals(ada), "Play the first deal")
    (live,) = world.bot.tables.all()
    while live.table.number < 4:
        if live.table.live_round:
            _, own, seed = weekly.next_turn(live.table)
            with world.env._bot_scope():
                move = partial(duplicate.played, seen=own, action=choose_quickly(own, seed))
                await world.bot.tables.change(live, move)
            await world.env.settle()
        else:
            await ada.press(as_it_is_now(ada, seen), "Next deal")
    assert scores(ada) == quills_scores(world)[:3]


async def test_one_servers_unreadable_deals_keep_quill_from_no_others(world, error_log):
    ada = world.member("Ada")
    await open_deals(ada)
    async with world.bot.db.write() as session:
        await session.run("UPDATE deal_weeks SET deals = '', quill = '[]'")
    await open_deals(in_new_server(ada, "Elsewhere"))
    assert query(world, "SELECT json_array_length(quill) FROM deal_weeks ORDER BY 1") == [(0,), (10,)]
    assert "Quill could not play" in error_log.take()[0]


async def test_the_demos_panel_leads_to_them(world):
    you = await furnish(world)
    seen, _ = await play_deals(you, await tap(you, world.messages()[0], "Weekly deals"), 1)
    assert "Quill in your seat" in seen.text


async def test_a_computer_that_cannot_choose_is_asked_again_and_takes_no_free_move(world, watch, error_log):
    ada, think = world.member("Ada"), watch.worker.think
    opening = await open_deals(ada)

    async def failing(job, *rest):
        if job is choose:
            raise MemoryError
        return await think(job, *rest)

    with patch.object(watch.worker, "think", failing):
        hand = await tap(ada, opening, "Play the first deal")
        hand = await tap(ada, hand, hand.labels("play")[0])
        (live,) = world.bot.tables.all()
        assert not any(player < 0 for player in live.table.round.done)
    assert error_log.take()
    await world.env.advance_time(60)
    assert as_it_is_now(ada, hand).labels("play")


async def test_they_are_played_from_a_dm_for_the_server_chosen(world):
    ada = world.member("Ada")
    elsewhere = in_new_server(ada, "Elsewhere")
    await ada.slash("wallet")
    await as_if_played(elsewhere, [5] * 8)
    await play_deals(ada, await dm_home(ada, "Weekly deals", "Elsewhere"), 1)
    games = await dm_home(ada, "My games")
    assert "Weekly deals" in games.text
    assert "Elsewhere" in games.text
    seen, _ = await play_deals(ada, await tap(ada, games, "Play 1"), 1)
    assert "Place 1 of 1" in (await tap(ada, seen, "Your result")).text
    assert "Play the first deal" in (await open_deals(ada)).buttons
    assert "Weekly deals: place **1** of 1" in (await home(elsewhere, "Me")).text


async def test_with_no_money_games_the_score_is_rounds_won(world):
    ada = world.member("Ada", moderator=True)
    assert "most chips" in (await open_deals(ada)).text
    await ada.slash("cmo-admin settings", non_gambling_only=True)
    assert "most rounds" in (await open_deals(ada)).text
    seen = await play_week(ada)
    assert set(scores(ada)) == {0, 1}
    assert f"Ada: {sum(scores(ada))} round" in everything_on(await tap(ada, seen, "Your result"))
    assert query(world, "SELECT for_chips FROM weeks") == [(0,)]


@pytest.mark.parametrize("for_chips", [True, False])
@in_each_language
def test_the_result_and_the_comparison_fit_a_phone_with_the_widest_names(for_chips):
    ten = (-188 if for_chips else 1,) * 10
    everyone = [Entry(1, date(2027, 1, 4), player, 10, ten, 1, False, False) for player in range(1, 8)]
    names = Names({one.player: Player(one.player, one.player, "W" * 32) for one in everyone})
    mine = DealsProgress(everyone[-1], for_chips, ten, (1234, 5678))
    assert height(screens.result(mine, everyone[: screens.LEADERS], names, 10**9)) <= PHONE
    assert height(screens.comparison(mine, list(enumerate(everyone[:4])), names, first=True)) <= PHONE
