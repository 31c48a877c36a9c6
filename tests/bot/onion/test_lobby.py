"""Choosing a table's rules, and each player's preferences."""

from dataclasses import replace

import pytest

from bot.demo.world import answer_to
from engine.cards import DeckName
from engine.rules import Modifier, Rules, Ties
from tests.bot.driving import dealt, live_table, lobby, my_hand, state


@pytest.fixture
async def hosting(world):
    ada, _ = await lobby(world, 2)
    return ada, answer_to(await ada.press(world.table(), "Settings"))


async def test_start_takes_money_and_time_as_people_type_them(world):
    await lobby(world, 1, stake="10", purse="AM$2", turn="1h 30m")
    assert "Stake 10c · limit 40c · purse $2" in world.table().text
    assert live_table(world).record.options.turn_seconds == 5400


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"stake": "0"}, "Stake must be from 1c"),
        ({"stake": "$1", "purse": "50c"}, "purse must be from one Stake ($1)"),
        ({"stake": "$60"}, "your wallet holds $50"),
        ({"turn": "4d"}, "15 seconds to 3 days"),
    ],
)
async def test_a_table_that_could_not_be_played_is_not_opened(world, options, why):
    assert why in (await world.member("Ada").slash("start", **options)).text
    assert world.messages() == []


async def test_a_channel_has_one_table(world):
    _, bert = await lobby(world, 2)
    assert "already has a table" in (await bert.slash("start")).text


async def test_only_the_host_or_a_moderator_deals(world):
    _, bert = await lobby(world, 2)
    for label in ("Deal", "Settings", "Add computer"):
        assert "Only the host (Ada)" in answer_to(await bert.press(world.table(), label)).text
    await world.member("Mod", moderator=True).press(world.table(), "Deal")
    assert state(world).live_round


async def test_the_lobby_shows_what_the_panel_chose(world, hosting):
    ada, panel = hosting
    await ada.choose(panel, "House rules", "caroc", "quick", "by_hand", "hints")
    page = answer_to(await ada.press(panel, "Modifiers"))
    await ada.choose(page, "A set of modifiers", "eights")
    await ada.choose(page, "Ties", "more-wilds")
    panel = answer_to(await ada.press(page, "Back"))
    await ada.fill(panel, "Money and time", stake="2c", limit="$1", purse="1.50", turn="2 minutes")

    chosen = Rules(2, 100, 150, deck=DeckName.CAROC, quick=True, by_hand=True, ties=Ties.MORE_WILDS)
    assert state(world).rules == replace(chosen, modifiers=frozenset(map(Modifier, (1, 2, 3))))
    shown = "**Caroc** · Modifiers 1 to 3 · Quick · By hand · Ties go to more wild cards"
    assert shown in world.table().text
    assert "Hints are on" in world.table().text


async def test_a_preset_keeps_the_agreed_money(world, hosting):
    ada, panel = hosting
    await ada.fill(panel, "Money and time", stake="2c", limit="8c", purse="$5", turn="60")
    await ada.choose(panel, "Choose a preset", "beginner")
    assert state(world).rules == Rules(2, 8, 500, quick=True, gradual=True)
    assert "**Beginner**" in world.table().text


async def test_a_modifier_comes_and_goes_with_the_one_it_needs(world, hosting):
    ada, panel = hosting
    panel = answer_to(await ada.press(panel, "Modifiers"))
    panel = answer_to(await ada.choose(panel, "Or choose each", "2", "3", "5", "11"))
    assert state(world).rules.modifiers == {Modifier.FOOL}
    await ada.choose(panel, "Or choose each", "5", "11")
    assert state(world).rules.modifiers == {Modifier.LADY, Modifier.FATE, Modifier.FOOL}


async def test_the_rules_are_fixed_once_dealt(world, hosting):
    ada, panel = hosting
    await ada.press(world.table(), "Deal")
    assert "only in the lobby" in answer_to(await ada.choose(panel, "Choose a preset", "caroc")).text


async def test_the_host_cannot_fold_a_rival_by_removing_them(world, hosting):
    ada, panel = hosting
    panel = answer_to(await ada.choose(panel, "Add a computer", "-7"))
    assert "Quill (bot) · sharp" in world.table().text
    await ada.press(world.table(), "Deal")
    assert "missed a turn" in answer_to(await ada.choose(panel, "Remove a player", "2")).text
    await ada.choose(panel, "Remove a player", "-7")
    assert [member.player for member in state(world).members] == [1, 2]
    assert not any(seat.folded for seat in state(world).round.seats if seat.player > 0)
    assert "Quill (bot) left" not in world.table().text


async def test_hints_are_off_unless_the_host_allows_them(world):
    ada, _ = await dealt(world, 2)
    assert "Hint" not in ada.dm.buttons


async def test_preferences_choose_the_channel_and_plain_words(world):
    ada, bert = await lobby(world, 2)
    prefs = answer_to(await ada.press(await ada.slash("prefs"), "Use the channel only"))
    assert "in the channel only" in prefs.text
    await ada.press(world.table(), "Deal")
    assert ada.dms() == []
    assert (await my_hand(ada)).pictures

    assert bert.dm.pictures
    await bert.press(await bert.slash("prefs"), "Text only")
    assert bert.dm.pictures == []
    assert " of " in bert.dm.text
    await ada.press(prefs, "Send my hand by DM")
    assert "Keep all five" in ada.dm.buttons
