"""A round's result explains itself."""

from engine.round.actions import Ask
from tests.bot.driving import asking, finish_round, last_result, next_round, play_until, rigged

ROYAL = "7d 7s 7h 9w 9v 9o Tc Th Qh 9u"


async def result_of(world, hands, **rules):
    await finish_round(await rigged(world, hands, gambling=False, **rules))
    return last_result(world)


async def test_the_comparison_runs_from_the_elder_and_names_the_deciding_group(world):
    hands = ["Ac Jw Aw Kc Tw Tu 9s 9h 9d Ts", ROYAL, "Ah Js Ad Kh 2c 4h 6s 9c Td Tv"]
    seen = await result_of(world, hands)
    assert (
        "-# Cleo beats Bert: Double Onion over Royal\n-# Cleo beats Ada: best groups level, then" in seen.text
    )
    assert seen.text.startswith(
        "### Showdown: Cleo wins the round\nCleo beats Ada: best groups level, then four-card onion over"
    )
    assert "Cleo's marked as the winner" in seen.pictures[0]["description"]


async def test_what_a_modifier_changed_is_said(world):
    seen = await result_of(world, ["Ac Kw Aw Kc 9c 9s 9h 9d Ts Tw", ROYAL])
    assert "Bert wins" in seen.text
    assert "-# Death: Ada has four-card onion, not Double Onion" in seen.text


async def test_a_null_eight_makes_the_next_round_wild(world):
    members = await rigged(world, ["2c 3h 4s 5d 7c 8h Kd Kc Qc Ts", ROYAL], gambling=False)
    await finish_round(members)
    assert "**eights are wild** next round" in last_result(world).text
    await next_round(members)
    assert "In force: **eights are wild**" in world.table().text


async def test_a_gradual_table_introduces_each_modifier(world):
    seen = await result_of(world, ["", ""], gradual=True)
    assert "New next round: **Null eights**. An eight may count 0" in seen.text


async def test_each_layer_of_the_pot_is_told(world):
    hands = [ROYAL, "Ac Jw Aw Kc", "9c 9s 9h 9d Ts Tw Tu Tv Td To"]
    ada, bert, cleo = members = await rigged(world, hands, quick=True, wallets=(5000, 12))
    await play_until(members, asking(Ask.BET))
    await ada.press(ada.dm, "Bet 20c")
    await bert.press(bert.dm, "Match 7c")
    await cleo.press(cleo.dm, "Match 20c")
    assert "**Bert** Elder · all in" in world.table().text
    await finish_round(members)

    # Bert claims 12c from each of three. Ada and Cleo each paid 13c more.
    assert "A layer of 36c goes to Bert, best of the 3" in last_result(world).text
    assert "A layer of 26c goes to Ada, best of the 2" in last_result(world).text


async def test_a_dead_round_carries_the_pot(world):
    ada, bert, cleo = members = await rigged(world, ["", "", ""])
    await play_until(members, asking(Ask.EXTRA))
    await bert.press(bert.dm, "Extra bet 5c")
    await play_until(members, asking(Ask.EXTRAS))
    for member in (ada, bert, cleo):
        await member.press(member.dm, "Pass the Dealership")
    assert "A dead round" in last_result(world).text
    assert "The Pot of 15c is carried over, and is the ante. Ada deals next." in last_result(world).text


async def test_a_dm_keeps_its_result_when_too_few_are_left_to_go_on(world):
    ada, bert = members = await rigged(world, ["Ac Jw Aw Kc", ""])
    await finish_round(members)
    await bert.slash("leave")
    await ada.press(ada.dm, "Ready")
    assert "Too few could play on" in world.table().text
    assert "Your result: **+5c**" in ada.dm.text


async def test_rounds_won_are_listed_for_those_who_played_the_round(world):
    ada, bert, cleo = members = await rigged(world, ["", "", ""], gambling=False)
    await finish_round(members)
    await cleo.slash("leave")
    await next_round([ada, bert])
    await finish_round([ada, bert])
    assert "Rounds won: " in last_result(world).text
    assert "Cleo" not in last_result(world).text
