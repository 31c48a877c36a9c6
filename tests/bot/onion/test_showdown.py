"""A round's result explains itself."""

from dataclasses import replace

import pytest

from bot.demo.world import Seen, answer_to
from bot.onion.game import Onion
from bot.onion.screens import outcome, working
from bot.ui.names import Names
from bot.ui.screens import MAX_ALT, units
from data.modes import Practice
from engine.advice import Difference
from engine.round.actions import Ask
from engine.scoring import Effect, Kind
from tests.bot.driving import (
    asking,
    cheapest_move,
    last_result,
    live_table,
    next_round,
    rigged,
    skip_round,
    skip_until,
)
from tests.bot.onion import crowded
from tests.engine.rigging import ANN, BOB, Game

GREAT_ONION = "Ac Jw Aw Kc Ah Qh Ad Kd As Ks"
ROYAL = "7d 7s 7h 9w 9v 9o Tc Th Qh 9u"


async def result_of(world, hands, **rules):
    await skip_round(await rigged(world, hands, gambling=False, **rules))
    return last_result(world)


async def behind(world, label="Show the working", result=None):
    """What a passer-by gets from one of the result's buttons."""
    seen = answer_to(await world.member("Onlooker").press(result or last_result(world), label))
    assert seen.private
    return seen.text


def alt(seen):
    return seen.pictures[0]["description"]


async def dead_round(members):
    await skip_until(members, asking(Ask.EXTRA))
    await members[1].press(members[1].dm, "Extra bet 5c")
    await skip_until(members, asking(Ask.EXTRAS))
    for member in members:
        await member.press(member.dm, "Pass the Dealership")


async def test_the_comparison_runs_from_the_elder_and_names_the_deciding_group(world):
    hands = ["Ac Jw Aw Kc Tw Tu 9s 9h 9d Ts", ROYAL, "Ah Js Ad Kh 2c 4h 6s 9c Td Tv"]
    seen = await result_of(world, hands)
    assert seen.text.startswith(
        "### Showdown: Cleo wins the round\n-# Round 1\nCleo beats Ada: best groups level, then four-card"
    )
    assert "Bert" not in seen.text
    assert "Cleo, 1 round won: Double Onion: " in alt(seen)
    assert "- Cleo beats Bert: Double Onion over Royal.\n- Cleo beats Ada: best groups" in await behind(world)


async def test_what_a_modifier_changed_is_said_and_its_mark_explained(world):
    seen = await result_of(world, ["Ac Kw Aw Kc 9c 9s 9h 9d Ts Tw", ROYAL])
    assert "Bert wins" in seen.text
    told = await behind(world)
    assert "- Death: Ada has four-card onion, not Double Onion." in told
    assert all("Killed: Death bars" in text for text in (seen.text, told, await behind(world, "In words")))


def test_a_hand_that_lost_one_group_is_not_said_to_have_none():
    game = Game({ANN: "", BOB: ""}, gambling=False).finish()
    changes = {ANN: [Difference(Effect.SENDER, Kind.BAGEL, None), Difference(Effect.NULL, None, Kind.FLUSH)]}
    told = str(working.working(outcome.record_of(game.view()), Names(crowded.PLAYERS), changes).blocks)
    assert "loses one group, bagel" in told
    assert "gains one group, flush" in told
    assert "no group" not in told


async def test_a_crippling_shows_the_run_and_never_says_that_the_crippled_hand_won(world):
    seen = await result_of(world, [GREAT_ONION, "2s 3s 4v 5s 6v 7s 8s 9v Ts 2h"])
    assert "Bert's run of 9 cripples Ada's Great Onion." in seen.text
    words, told = await behind(world, "In words"), await behind(world)
    for text in (alt(seen), words):
        assert "Run of 9: two of spades, three of spades, four of staves," in text
        assert "Spare: two of hearts" in text
    assert not any("Ada beats" in text for text in (seen.text, words, told))


def test_the_picture_of_a_crippling_marks_the_run_and_its_victim():
    game = Game({ANN: GREAT_ONION, BOB: "2s 3s 4v 5s 6v 7s 8s 9v Ts 2h"}, gambling=False).finish()
    winner, victim = Onion().result(crowded.snapshot(game.table)).image.picture.rows
    assert [(one.label, one.marked) for one in winner.clusters] == [("run of 9", True), ("spare", False)]
    assert victim.clusters[0].label == "Great Onion, crippled"


@pytest.mark.parametrize("deal", [crowded.every_special, crowded.caroc])
def test_the_alt_text_of_seven_hands_fits_and_gives_everyone_and_their_money(deal):
    image = Onion().result(crowded.snapshot(deal().finish().table)).image
    assert units(image.alt) <= MAX_ALT
    assert all(f"{row.title}, {row.detail}: " in image.alt for row in image.picture.rows)


async def test_the_working_outlasts_the_round_the_table_and_the_process(world):
    members = await rigged(world, ["Ac Jw Aw Kc", ROYAL], gambling=False)
    await skip_round(members)
    first = last_result(world)
    told = [await behind(world, label) for label in first.buttons]
    await next_round(members)
    assert [await behind(world, label, first) for label in first.buttons] == told
    await skip_round(members)
    for member in members:
        await member.slash("leave")
    await world.restart()
    assert live_table(world) is None
    assert [await behind(world, label, first) for label in first.buttons] == told
    assert "Round 2" in await behind(world)


async def test_an_unrecorded_round_has_its_working_until_the_next_deal(world):
    members = await rigged(world, ["Ac Jw Aw Kc", ROYAL], gambling=False)
    live = live_table(world)
    live.replace(replace(live.record, mode=Practice()))
    await skip_round(members)
    first = last_result(world)
    assert "Ada beats Bert" in await behind(world)
    await next_round(members)
    assert "no longer kept" in (told := await behind(world, result=first))
    assert "/cmo score" in told


async def test_a_private_game_has_its_working_beside_its_only_message(world):
    ada = world.member("Ada")
    hand = await ada.slash("practice", preset="no-money")
    while not (hand := Seen(hand.message)).labels("ready"):
        await cheapest_move(ada, hand)
    assert "Round 1 · The working" in answer_to(await ada.press(hand, "Show the working")).text
    assert "\n**Ada**\n" in answer_to(await ada.press(hand, "In words")).text
    assert Seen(hand.message).buttons == hand.buttons


async def test_a_null_eight_makes_the_next_round_wild(world):
    members = await rigged(world, ["2c 3h 4s 5d 7c 8h Kd Kc Qc Ts", ROYAL], gambling=False)
    await skip_round(members)
    assert "**eights are wild** next round" in last_result(world).text
    await next_round(members)
    assert "In force: **eights are wild**" in world.table().text


async def test_a_gradual_table_introduces_each_modifier(world):
    seen = await result_of(world, ["", ""], gradual=True)
    assert "New next round: **Null eights**. An eight may count 0" in seen.text


async def test_each_layer_of_the_pot_is_told(world):
    hands = [ROYAL, "Ac Jw Aw Kc", "9c 9s 9h 9d Ts Tw Tu Tv Td To"]
    ada, bert, cleo = members = await rigged(world, hands, quick=True, wallets=(5000, 12))
    await skip_until(members, asking(Ask.BET))
    await ada.press(ada.dm, "Bet 20c")
    await bert.press(bert.dm, "Match 7c")
    await cleo.press(cleo.dm, "Match 20c")
    assert "Bert **all in**" in world.table().text.replace("\u00a0", " ")
    await skip_round(members)

    # Bert claims 12c from each of three. Ada and Cleo each paid 13c more.
    assert "Bert was all in, which leaves Ada the other 26c." in last_result(world).text
    assert "Bert, +24c: " in alt(last_result(world))
    told = await behind(world)
    assert "A layer of 36c goes to Bert, best of the 3" in told
    assert "A layer of 26c goes to Ada, best of the 2" in told


async def test_a_carried_pot_is_no_loss_and_explains_the_next(world):
    members = await rigged(world, ["", "", ""])
    await dead_round(members)
    told = last_result(world).text
    assert told.startswith("### A dead round")
    assert "The Pot of 15c is carried over, as the ante of those who play on" in told
    assert "Ada **5c**" in told
    assert "-5c" not in told
    await next_round(members)
    assert "**Pot 15c**\n-# 15c of it was carried over from a dead round" in world.table().text
    await skip_round(members)
    assert "Round 2 · 15c was carried into it" in last_result(world).text


async def test_a_second_dead_round_says_who_gets_what_back(world):
    members = await rigged(world, ["", "", ""])
    await dead_round(members)
    await next_round(members)
    await dead_round(members)
    told = last_result(world).text
    assert "two dead rounds running, so the Pot of 15c goes back" in told
    assert all(f"{member.name} **5c**" in told for member in members)


def test_an_all_in_claim_counts_the_carried_pot():
    game = crowded.every_special()
    list(crowded.states(game))
    record = replace(outcome.record_of(game.view()), carried=35)
    assert "can win the 35c that was carried over" in working.working(record, Names({}), {}).blocks[-1]


async def test_a_dm_keeps_its_result_when_too_few_are_left_to_go_on(world):
    ada, bert = members = await rigged(world, ["Ac Jw Aw Kc", ""])
    await skip_round(members)
    await bert.slash("leave")
    await ada.press(ada.dm, "Ready")
    assert "Too few could play on" in world.table().text
    assert "Your result: **+5c**" in ada.dm.text


async def test_rounds_won_are_listed_for_those_who_played_the_round(world):
    ada, bert, cleo = members = await rigged(world, ["", "", ""], gambling=False)
    await skip_round(members)
    await cleo.slash("leave")
    await next_round([ada, bert])
    await skip_round([ada, bert])
    assert "Ada, " in alt(last_result(world))
    assert "Cleo" not in str(last_result(world))
