"""No one pays on terms that they did not agree to, and a choice changes only what it names."""

from dataclasses import replace
from itertools import product

import pytest

from bot.demo.world import Seen, answer_to
from bot.onion import choices
from bot.onion.screens.lobby import round_seconds
from bot.onion.terms import Terms
from bot.ui.controls import MAX_LENGTH, control
from data.table_record import TableOptions
from engine.cards import DeckName
from engine.rules import MAX_PURSE, MAX_STAKE, PRESETS, Modifier, Rules, Ties
from tests.bot.driving import live_table, lobby, player_id, skip_round, state, stop_now, wallet
from tests.faults.shown import press_soon, send_fields, send_press


async def panel_of(member):
    return answer_to(await member.press(member.world.table(member.channel), "Settings"))


async def set_money(member, **fields):
    return answer_to(await member.fill(await panel_of(member), "Money and time", **fields))


def amounts(world):
    rules = state(world).rules
    return rules.stake, rules.limit, rules.purse


def dealt_in(member):
    return state(member.world).round.has(player_id(member))


@pytest.mark.parametrize("dearer", [{"stake": "10c"}, {"limit": "$1"}, {"purse": "$50"}])
async def test_dearer_terms_deal_in_only_those_who_agree_again(world, dearer):
    ada, bert, cleo = await lobby(world, 3)
    await set_money(ada, **dearer)
    notice = world.latest()
    assert f"<@{bert.id}> <@{cleo.id}> the table now asks more" in notice.text
    assert world.table().text.count(" · ⚠️") == 2
    assert "Too few players have agreed" in answer_to(await ada.press(world.table(), "Deal")).text

    await bert.press(notice, "Agree")
    await ada.press(world.table(), "Deal")
    assert (dealt_in(bert), dealt_in(cleo), wallet(cleo)) == (True, False, 5000)

    await skip_round([ada, bert])
    await cleo.press(world.table(), "Agree")
    assert player_id(cleo) in state(world).willing


async def test_bringing_in_money_is_dearer_and_cheaper_terms_ask_nothing(world):
    ada, _ = await lobby(world, 2, preset="no-money")
    await ada.choose(await panel_of(ada), "Choose a preset", "caroc")
    assert "yet to agree" in world.table().text
    await ada.choose(await panel_of(ada), "Choose a preset", "no-money")
    assert "Agree" not in world.table().buttons


@pytest.mark.parametrize("way", ["an old Join", "a Join that names no terms", "/cmo join", "an old Agree"])
async def test_no_way_in_accepts_terms_that_it_did_not_show(world, way):
    ada, cleo = await lobby(world, 2)
    bert, first = world.member("Bert"), world.table()
    await set_money(ada, stake="10c")
    second = world.table()
    await set_money(ada, stake="$10")
    if way == "/cmo join":
        asked = await bert.slash("join")
    else:
        bert = cleo if way == "an old Agree" else bert
        custom_id = {"an old Join": first.buttons["Join"], "an old Agree": second.buttons["Agree"]}.get(
            way, str(control("join", live_table(world).id))
        )
        pressed = send_press(world.env, bert.id, first.message._message, custom_id)
        await world.env.settle()
        asked = answer_to(pressed)
    assert "Stake $10 · limit $40 · purse $600" in asked.text
    assert len(state(world).willing) == 1
    await bert.press(asked, asked.labels("join")[0])
    assert player_id(bert) in state(world).willing


async def test_the_host_too_must_agree_to_what_a_moderator_chose(world):
    ada, bert = await lobby(world, 2)
    mod = world.member("Mod", moderator=True)
    await set_money(mod, stake="$10")
    await bert.press(world.table(), "Agree")
    await ada.press(world.table(), "Add computer")
    await ada.press(world.table(), "Brisk")
    assert "Stake $10" in answer_to(await ada.press(world.table(), "Deal")).text
    await mod.press(world.table(), "Deal")
    assert (dealt_in(ada), wallet(ada)) == (False, 5000)


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        ({"stake": "$3"}, (300, 1200, 18000)),
        ({"stake": "$1"}, (100, 400, 6000)),
        ({"stake": "1c"}, (1, 4, 60)),
        ({"stake": "$1", "purse": "$3"}, (100, 300, 300)),
        ({"stake": "10c", "limit": "20c"}, (10, 20, 600)),
    ],
)
async def test_amounts_that_were_not_given_follow_the_stake_everywhere(world, given, wanted):
    ada = world.member("Ada", moderator=True)
    await ada.slash("start", **given)
    assert amounts(world) == wanted
    await stop_now(ada)
    await ada.slash("start")
    await set_money(ada, **given)
    assert amounts(world) == wanted
    await stop_now(ada)
    await ada.slash("cmo-admin rules", **given)
    await ada.slash("start")
    assert amounts(world) == wanted


@pytest.mark.parametrize("stake", ["1c", "7c", "$100", "$10,000"])
@pytest.mark.parametrize("rules", [Rules(), Rules(5, 50, 100)])
def test_a_stake_changed_and_changed_back_leaves_nothing_behind(rules, stake):
    assert choices.with_money(choices.with_money(rules, stake, None, None), "5c", None, None) == rules


async def test_a_form_that_came_filled_in_gives_only_what_was_changed(world):
    (ada,) = await lobby(world, 1)
    panel, form = await panel_of(ada), str(control("set", live_table(world).id, "amounts"))
    send_fields(
        world.env, ada.id, panel.message._message, form, stake="$1", limit="20c", purse="$3", turn="1m"
    )
    await world.env.settle()
    assert amounts(world) == (100, 400, 6000)


@pytest.mark.parametrize("field", ["stake", "limit", "purse"])
async def test_an_unreadable_amount_names_its_field(world, field):
    ada, named = world.member("Ada", moderator=True), f"**{field.title()}:** I can't read that amount"
    assert named in (await ada.slash("start", **{field: "lots"})).text
    assert named in (await ada.slash("cmo-admin rules", **{field: "lots"})).text
    await ada.slash("start")
    refused = await set_money(ada, **{field: "lots"}, turn="2m")
    assert named in refused.text
    assert "Money and time" in refused.buttons
    assert live_table(world).record.options == TableOptions()


@pytest.mark.parametrize(("first", "second"), list(product(PRESETS, repeat=2)))
def test_a_preset_changes_only_what_it_names_and_leaves_nothing_behind(first, second):
    own = Rules(25, 75, 777, by_hand=True, ties=Ties.MORE_WILDS)
    chosen = choices.with_preset(choices.with_preset(own, first), second)
    purse = 500 if second == "kirschke" else 777
    assert chosen == replace(PRESETS[second], stake=25, limit=75, purse=purse, by_hand=True, ties=own.ties)


def test_a_presets_purse_gives_way_to_the_tables_own():
    kirschke = choices.with_preset(Rules(purse=1000), "kirschke")
    assert choices.with_preset(choices.with_money(kirschke, "10c", None, None), "classic").purse == 2000
    assert choices.with_preset(choices.with_money(kirschke, None, None, "$7"), "classic").purse == 700
    assert choices.with_preset(PRESETS["kirschke"], "classic") == Rules()


async def test_a_servers_purse_comes_back_after_a_preset_and_a_restart(world):
    ada = world.member("Ada", moderator=True)
    await ada.slash("cmo-admin rules", stake="25c", purse="$10")
    await ada.slash("start", preset="kirschke")
    assert amounts(world) == (25, 100, 500)
    await world.restart()
    await ada.choose(await panel_of(ada), "Choose a preset", "classic")
    assert state(world).rules == Rules(25, 100, 1000)


async def test_overlapping_changes_are_all_kept(world):
    (ada,) = await lobby(world, 1)
    panel = await panel_of(ada)
    menu = panel.menus["House rules"]["custom_id"]
    async with world.bot.db.write():
        for ticked in ("hints", "caroc", "by_hand"):
            send_press(world.env, ada.id, panel.message._message, menu, [ticked])
        press_soon(ada, world.table(), "Brisk")
    await world.env.settle()
    assert state(world).rules == replace(PRESETS["brisk"], deck=DeckName.CAROC, by_hand=True)
    assert live_table(world).record.options.hints


async def test_a_menu_drawn_before_a_preset_does_not_undo_it(world):
    (ada,) = await lobby(world, 1)
    older, newer = await panel_of(ada), await panel_of(ada)
    await ada.choose(newer, "Choose a preset", "beginner")
    menu = Seen(newer.message).menus["House rules"]
    assert [one["value"] for one in menu["options"] if one["default"]] == ["quick", "gradual"]
    assert menu["id"] != newer.menus["House rules"]["id"]
    await ada.choose(older, "House rules", "all_at_once")
    assert state(world).rules == Rules(quick=True, gradual=True, all_at_once=True)


async def test_beginner_does_not_claim_all_modifiers(world):
    await lobby(world, 1, preset="beginner")
    assert "**Beginner** · One more modifier each round\n" in world.table().text


async def test_one_tap_changes_the_pace_and_nothing_else(world):
    ada, *_ = await lobby(world, 6, preset="caroc", stake="10c")
    before = state(world).rules
    assert world.table().labels("pace") == ["✓ Classic · 3½ min", "Brisk · 1¾ min"]
    await ada.press(world.table(), "Brisk")
    assert state(world).rules == replace(before, quick=True, all_at_once=True)
    assert world.table().labels("pace") == ["Classic · 3½ min", "✓ Brisk · 1¾ min"]
    await ada.press(world.table(), "Classic")
    assert state(world).rules == before


async def test_a_slow_table_promises_no_time(world):
    await lobby(world, 2, turn="1d")
    assert world.table().labels("pace") == ["✓ Classic", "Brisk"]


def test_a_round_is_longer_with_more_people_and_shorter_with_computers_or_less_betting():
    classic, brisk = PRESETS["classic"], PRESETS["brisk"]
    by_size = [round_seconds(classic, people, 0) for people in range(2, 8)]
    assert by_size == sorted(set(by_size))
    assert round_seconds(classic, 1, 5) < round_seconds(classic, 3, 3) < round_seconds(classic, 6, 0)
    assert round_seconds(PRESETS["no-money"], 6, 0) < round_seconds(brisk, 6, 0)
    assert round_seconds(brisk, 6, 0) < round_seconds(Rules(quick=True), 6, 0)


@pytest.mark.parametrize("preset", PRESETS)
def test_any_terms_fit_in_a_control_and_come_back_whole(preset):
    most = {"stake": MAX_STAKE, "limit": MAX_PURSE, "purse": MAX_PURSE, "ties": Ties.FEWER_WILDS}
    rules = replace(PRESETS[preset], by_hand=True, modifiers=frozenset({Modifier.FOOL}), **most)
    terms = Terms(rules, TableOptions(259200, hints=True), 100)
    pressed = control("thread", 10**15, *terms.as_args())
    assert len(str(pressed)) <= MAX_LENGTH
    assert Terms.read(pressed, 1) == terms


async def test_a_latecomer_joins_a_dearer_table_in_one_tap_and_is_told_its_price(world):
    (ada,) = await lobby(world, 1)
    await set_money(ada, stake="10c")
    for label in ("Add computer", "Deal"):
        await ada.press(world.table(), label)
    bert = world.member("Bert")
    assert "Stake 10c" in answer_to(await bert.press(world.table(), "Join")).text
    assert player_id(bert) in state(world).willing
