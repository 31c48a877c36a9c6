"""What a hand says."""

import re
from dataclasses import replace

import pytest

from bot.demo.world import Seen, answer_to
from engine.round.actions import Ask
from engine.rules import Modifier
from engine.table import seating
from tests.bot.driving import (
    asking,
    cheapest_move,
    declare,
    everything_on,
    finish_round,
    live_table,
    lobby,
    my_hand,
    next_round,
    order,
    play_until,
    player_id,
    rigged,
    running,
    skip_until,
    state,
    values_for,
    waited_for,
)
from tests.engine.rigging import WINNER
from tests.faults.looking import run_out
from tests.faults.shown import send_press


async def until(world, ask, hands=("", "", ""), **how):
    """The first member deals."""
    members = await rigged(world, list(hands), **how)
    await skip_until(members, asking(ask))
    return members


async def change(world, step):
    with world.env._bot_scope():
        await world.bot.tables.change(live_table(world), step)
    await world.env.settle()


def picture(member):
    return running(member.world).updates.messages.dms.screen(player_id(member)).image.picture


async def test_a_dealer_who_bets_nothing_three_times_sees_each_tap_count(world):
    ada, *others = await until(world, Ask.BET)
    for member in others:
        await order(member, "Stay in while it's free")
    for part in (1, 2):
        assert f"First betting, {part} of 3" in ada.dm.text
        await ada.press(ada.dm, "Bet nothing")
        assert f"✓ You bet nothing in part {part} · Bert stayed in · Cleo stayed in" in ada.dm.text
    await ada.press(ada.dm, "Bet nothing")
    assert "Waiting for the others" in ada.dm.text


async def test_a_dealers_last_bet_is_not_taken_for_an_answer_to_the_second_betting(world):
    ada, *_ = members = await until(world, Ask.BUY)
    await play_until(members, asking(Ask.BET))
    assert "✓ You bet nothing in the first betting" in ada.dm.text


async def test_cards_bought_one_at_a_time_are_told_as_a_running_total(world):
    _, bert, cleo = await until(world, Ask.BUY)
    for count in (1, 2, 3):
        await bert.press(bert.dm, "Buy 1")
        assert f"✓ You bought {count} for {5 * count}c" in bert.dm.text
    for seen in (world.table(), await my_hand(cleo)):
        assert re.findall(r"Bert bought \d hidden for \d+c", seen.text) == ["Bert bought 3 hidden for 15c"]


async def test_a_hand_calls_its_owner_you(world):
    ada, bert, _ = members = await rigged(world, ["Kw 2c 3c 4c 5c", "", ""])
    assert "You are the Dealer" in ada.dm.text
    assert "Ada is the Dealer" in bert.dm.text
    await play_until(members, asking(Ask.BET))
    await declare(ada, "Show Death")
    assert "Death is in your hand" in ada.dm.text


async def test_in_words_a_players_own_move_is_told_once_and_in_its_place(world):
    ada, bert, cleo = await until(world, Ask.BET)
    await ada.press(ada.dm, "Bet 5c")
    await bert.press(bert.dm, "Match 5c")
    await cleo.press(cleo.dm, "Match 5c + raise")
    told = answer_to(await ada.press(ada.dm, "In words")).text
    assert "-# You kept all five\n-# ✓ You bet 5c\n-# Bert matched 5c\n-# Cleo raised 5c\n" in told


async def test_the_others_face_up_cards_are_in_the_picture_and_are_not_listed_again(world):
    _, bert, cleo = await until(world, Ask.BUY, ["", "2c 3c 4c 5c 6c 9h 9u 9d 9o 9s", ""])
    await bert.press(bert.dm, "Take the rest")
    await bert.press(bert.dm, "No extra bet")
    assert [row.title for row in picture(cleo).others] == ["Bert", "Ada"]
    assert "Bert shows nine of" in everything_on(cleo.dm)
    assert "nine" not in cleo.dm.text
    assert "two of clubs" not in everything_on(cleo.dm)


async def test_a_hand_follows_a_raise_that_leaves_no_room_for_another(world):
    ada, bert, cleo = await until(world, Ask.BET, wallets=[30])
    await ada.press(ada.dm, "Bet 5c")
    assert "Match 5c + raise 5c" in cleo.dm.buttons
    await bert.press(bert.dm, "Match 5c + raise 20c")
    assert "Bert raised 20c" in cleo.dm.text
    assert "Pot **25c** · purse $2.95 · 3 in" in cleo.dm.text
    assert not [label for label in cleo.dm.buttons | cleo.dm.choices if "aise" in label]


async def test_a_free_answer_does_not_edit_the_hands_that_are_still_asked(world):
    ada, bert, cleo = await until(world, Ask.BET)
    await ada.press(ada.dm, "Bet nothing")
    before = str(cleo.dm)
    await bert.press(bert.dm, "Stay in, free")
    assert str(cleo.dm) == before


@pytest.mark.settings(clocks=True)
async def test_the_time_allowed_is_also_a_time_of_day(world):
    ada, _, _ = await until(world, Ask.BET)
    deadline = int(live_table(world).record.deadline)
    assert f"Until <t:{deadline}:T>, <t:{deadline}:R>" in ada.dm.text


@pytest.mark.settings(clocks=True)
async def test_a_fold_by_the_clock_says_so(world):
    ada, bert, cleo = await until(world, Ask.BET)
    await ada.press(ada.dm, "Bet 5c")
    await cleo.press(cleo.dm, "Match 5c")
    await run_out(world)
    assert "Your time ran out" in bert.dm.text
    await finish_round([ada, cleo])
    assert "Your time ran out" in bert.dm.text


async def passed_to_cleo(members):
    ada, bert, cleo = members
    await skip_until(members, asking(Ask.EXTRA))
    await cheapest_move(bert)
    await cheapest_move(cleo)
    await cleo.press(cleo.dm, "Extra bet 5c")
    assert "Passing is not folding" in ada.dm.text
    for member in (ada, bert):
        await member.press(member.dm, "Pass the Dealership")


async def dead_round(members):
    await passed_to_cleo(members)
    await members[2].press(members[2].dm, "Pass the Dealership")


async def test_the_last_player_offered_the_dealership_is_told_both_prices(world):
    _, _, cleo = members = await rigged(world, ["", "", ""])
    await passed_to_cleo(members)
    assert "Your own 5c goes in. Passing kills the round." in cleo.dm.text
    assert "Become Dealer for 5c" in cleo.dm.buttons


async def test_a_dead_round_is_a_carry_and_a_second_one_a_refund(world):
    ada, _, _ = members = await rigged(world, ["", "", ""])
    await dead_round(members)
    assert "Your **5c** stays in the Pot" in ada.dm.text
    assert "-5c" not in ada.dm.text.replace("−", "-")
    await next_round(members)
    assert "15c is carried from the dead round" in ada.dm.text
    await dead_round(members)
    assert "Two rounds running were dead, so your **5c** in the Pot has come back" in ada.dm.text


async def test_a_stop_after_a_dead_round_shows_the_refund(world):
    ada, bert, _ = members = await rigged(world, ["", "", ""])
    await dead_round(members)
    await change(world, seating.stop)
    assert all("Your **5c** in the carried Pot has come back" in one.dm.text for one in (ada, bert))


async def test_text_only_tells_the_others_moves_their_cards_and_the_showdown(world):
    ada, bert, cleo = members = await rigged(world, ["", WINNER, "2c 3c 4c 5c 6c 9h 9u 9d 9o 9s"])
    await ada.press(await ada.slash("prefs"), "Text only")
    await play_until(members, asking(Ask.BET))
    await ada.press(ada.dm, "Bet 5c")
    await bert.press(bert.dm, "Match 5c + raise 5c")
    await cleo.press(cleo.dm, "Match 5c")
    assert "-# Bert raised 5c\n-# Cleo matched 5c" in ada.dm.text
    await play_until(members, lambda table: table.round.stage > 4)
    assert "Cleo shows nine of" in ada.dm.text
    await finish_round(members)
    assert "**Bert**. Double Onion: " in ada.dm.text
    assert ("king of clubs" in ada.dm.text, ada.dm.pictures) == (True, [])


async def test_anyone_can_have_the_same_hand_in_words(world):
    ada, _, _ = await until(world, Ask.BET, [WINNER, "", ""])
    words = answer_to(await ada.press(ada.dm, "In words"))
    assert ("ace of clubs" in words.text, "make a bet" in words.text, words.pictures) == (True, True, [])


async def test_a_special_card_is_explained_in_a_line_and_in_full_before_it_is_declared(world):
    ada, _, _ = await until(world, Ask.BET, ["Qo", "", ""])
    assert "★ Great A'Tuin: shifts 8 points" in ada.dm.text
    before, told = state(world), answer_to(await ada.press(ada.dm, "Declare Great A'Tuin"))
    assert state(world) == before
    for words in ("There is nothing to choose", "a two a picture", "unless it would harm you"):
        assert words in told.text
    assert told.buttons["Rules"] == f"cmo:1:rules:atuin:{live_table(world).id}"


async def test_rules_opens_the_page_for_the_question(world):
    ada, _, _ = members = await until(world, Ask.BET, ["Jc", "", ""])
    assert ":rules:betting:" in ada.dm.choices["Rules"]
    await skip_until(members, asking(Ask.FOOL))
    assert ada.dm.choices["Rules"] == f"cmo:1:rules:fool:{live_table(world).id}"


async def test_a_special_card_whose_modifier_is_off_is_an_ordinary_card(world):
    ada, _ = await until(world, Ask.BET, ["Kw", ""], modifiers=frozenset({Modifier.NULL_EIGHTS}))
    assert [face.card for one in picture(ada).clusters for face in one.faces if face.idle] == ["Kw"]
    assert "Death" not in everything_on(ada.dm)


async def test_under_kirschkes_rule_a_face_up_lady_says_why_she_cannot_be_declared(world):
    _, bert = await until(world, Ask.EXTRA, ["", "2c 3c 4c 5c 6c Qs"], kirschke=True)
    assert "The Lady: dealt face up, so Kirschke's rule bars declaring" in bert.dm.text
    assert "Declare the Lady" not in bert.dm.choices


@pytest.mark.parametrize("modifiers", [{Modifier.LADY}, {Modifier.LADY, Modifier.FATE}])
async def test_the_lady_warns_of_fate_only_where_he_is_in_play(world, modifiers):
    ada, _ = await until(world, Ask.BET, ["Qs Ac Aw", "2c"], modifiers=frozenset(modifiers))
    explained = answer_to(await ada.press(ada.dm, "Declare the Lady"))
    assert ("Fate" in explained.text) == (Modifier.FATE in modifiers)


async def test_zeroed_is_explained_where_it_is_shown(world):
    ada, bert = members = await until(world, Ask.BET, ["Qs Ac Aw", "Ku"])
    await declare(ada, "Declare the Lady")
    await skip_until(members, asking(Ask.ANSWER))
    await declare(bert, "Declare Fate")
    assert picture(ada).key == "zeroed: an ace that can't be used at all"


async def test_done_with_nothing_laid_asks_first(world):
    ada, _ = members = await until(world, Ask.LAY, ["", ""], by_hand=True, gambling=False)
    for asked in (answer_to(await ada.press(ada.dm, "Done")), await ada.slash("play", move="done")):
        assert "You have laid no groups" in asked.text
    assert ada in waited_for(members)
    await ada.press(asked, "Yes, lay nothing")
    assert ada not in waited_for(members)


@pytest.mark.parametrize(
    ("group", "total", "reason"),
    [
        ("Ac 2h", "3 or 13", "Two cards must total 20 (a bagel) or 21"),
        ("2h 3s 4d", "9", "An onion totals 21, and a flush 16 to 21"),
        ("9d 7c 2h", "18", "A flush needs all its cards, or all but one, from one pair of suits"),
        ("Kc Jw 9d", "29", "Above that, every two cards must be a bagel"),
        ("Ac Aw Kc Jw", "22, 32 or 42", "but for a rule in force: Death"),
    ],
)
async def test_a_wrong_group_is_refused_with_its_total_and_the_reason(world, group, total, reason):
    hands = ["Ac Aw Kc Jw 2h 3s 4d 9d 7c 5c", "Kw"]
    ada, _ = await until(world, Ask.LAY, hands, by_hand=True, gambling=False)
    refusal = answer_to(await ada.choose(ada.dm, "Choose the cards", *values_for(ada.dm, group)))
    assert f"total **{total}**" in refusal.text
    assert reason in refusal.text


async def test_a_refusal_offers_no_hand_to_someone_who_has_none(world):
    await until(world, Ask.BET)
    assert list(answer_to(await world.member("Dov").press(world.table(), "Bet 5c")).buttons) == ["Home"]


async def test_someone_who_cannot_pay_is_promised_no_cards(world):
    _, _, cleo = await rigged(world, ["", "", ""], wallets=[5000, 5000, 3])
    assert "no cards while your wallet holds less than the 5c Stake" in (await my_hand(cleo)).text


async def test_someone_waiting_at_a_table_that_is_stopping_is_promised_no_cards(world):
    await rigged(world, ["", ""])
    dov = world.member("Dov")
    await dov.slash("join")
    hand = await my_hand(dov)
    assert "your cards will be here" in hand.text
    await change(world, seating.stop)
    assert "no more cards will be dealt" in Seen(hand.message).text


async def test_someone_who_has_not_agreed_to_dearer_terms_reads_them_and_can_agree(world):
    _, bert = await lobby(world, 2)
    dearer = replace(state(world).rules, stake=10)
    await change(world, lambda table: seating.set_rules(table, dearer))
    hand = await bert.slash("hand")
    assert "no cards until you agree.\n-# Stake 10c" in hand.text
    await bert.press(hand, "Agree")
    assert state(world).yet_to_agree == ()


async def test_a_waiting_dm_keeps_the_picture_that_asked_whoever_folds(world):
    ada, bert, cleo, _ = members = await until(world, Ask.BUY, ["", "", "", ""])
    await play_until(members, asking(Ask.BET))
    await ada.press(ada.dm, "Bet 5c")
    asked = picture(bert)
    await bert.press(bert.dm, "Match 5c")
    waiting = str(bert.dm)
    await cleo.press(cleo.dm, "Fold")
    assert (picture(bert), str(bert.dm)) == (asked, waiting)
    assert "as at your last move" in waiting


async def test_someone_in_the_queue_is_told_their_place(world):
    await lobby(world, 7)
    hal = world.member("Hal")
    await hal.slash("join")
    hand = await hal.slash("hand")
    assert ("**number 1** in its queue" in hand.text, list(hand.buttons)) == (True, ["Leave"])


async def test_the_suggested_swap_says_why_it_breaks_the_group_shown(world):
    ada, *_ = await rigged(world, ["Ac Kh 9d 7s 4c", "", "", "", "", ""])
    assert "keep aces and pictures, for Onions" in ada.dm.text
    assert "That gives up your four-card onion" in ada.dm.text


async def test_a_crowded_hand_says_less_and_its_menu_has_the_rest(world):
    hands = ["Qo Jc Jv Qs Kw", *[""] * 6]
    ada, *_ = members = await until(world, Ask.BET, hands, quick=True)
    await skip_until(members, lambda table: table.round.stage > 2)
    assert "★ 5 special cards: see the menu" in ada.dm.text
    explained = answer_to(await ada.press(ada.dm, "Your special cards")).text
    assert re.findall(r"\*\*(.+?)\.\*\*", explained) == [
        *("The Fool", "The Archchancellor", "Great A'Tuin", "The Lady", "Death")
    ]


async def test_a_menu_choice_that_is_no_control_is_refused(world):
    ada, _, _ = await until(world, Ask.BET)
    menu, before = ada.dm.menus[ada.dm.more]["custom_id"], state(world)
    for values in ([], ["fold"], [menu]):
        pressed = send_press(world.env, ada.id, ada.dm.message._message, menu, values)
        await world.env.settle()
        assert "don't know that button" in answer_to(pressed).text
    assert state(world) is before


async def test_a_hint_does_not_change_when_asked_twice(world):
    ada = world.member("Ada")
    hand = await ada.slash("practice", opponents=1)
    first, second = [str(answer_to(await ada.press(hand, "Hint"))) for _ in range(2)]
    assert ("%" in first, first) == (True, second)


async def test_a_private_game_shows_the_computers_moves_the_result_and_a_way_on(world):
    ada = world.member("Ada")
    message, read = (await ada.slash("practice", opponents=1, strength="easy")).message, ""
    while "Next round" not in (hand := Seen(message)).buttons:
        read += str(hand)
        await cheapest_move(ada, hand)
    assert "(bot) " in read
    assert not [word for word in ("table", "<#", "<t:") if word in read]
    assert ("Rounds won: " in hand.text, "wins" in hand.text) == (True, True)
    assert "beats" in answer_to(await ada.press(hand, "Show the working")).text
    await ada.press(hand, "Next round")
    assert "round 2" in Seen(message).text
    await ada.press(Seen(message), "Stop")
    while "Play again" not in (hand := Seen(message)).buttons:
        await cheapest_move(ada, hand)
    assert "You stopped this game" in hand.text
    assert "round 1" in answer_to(await ada.press(hand, "Play again")).text


async def test_stopping_a_private_game_between_rounds_keeps_the_result_and_offers_another(world):
    ada = world.member("Ada")
    hand = await ada.slash("practice", opponents=1, preset="no-money")
    while "Stop" not in (hand := Seen(hand.message)).buttons:
        await cheapest_move(ada, hand)
    stopped = await ada.press(hand, "Stop")
    assert ("wins" in Seen(hand.message).text, "Play again" in Seen(hand.message).buttons) == (True, True)
    assert "table" not in answer_to(stopped).text


async def test_a_private_games_stop_can_be_taken_back_on_its_own_screen(world):
    ada = world.member("Ada")
    stopped = answer_to(await ada.press(await ada.slash("practice"), "Stop"))
    playing = answer_to(await ada.press(stopped, "Keep playing"))
    assert "ends after this round" not in playing.text
    assert playing.labels("play")


async def test_a_lobby_tells_those_who_are_sitting_out_how_to_come_back(world):
    ada, _ = await lobby(world, 2)
    await change(
        world, lambda table: replace(table, members=(replace(table.members[0], away=True), table.members[1]))
    )
    assert "**Join** brings you back" in world.table().text
    await ada.press(world.table(), "Join")
    assert "sitting out" not in world.table().text.lower()
