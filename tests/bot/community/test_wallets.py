"""`/cmo wallet`, `/cmo daily` and `/cmo give`."""

import pytest

from bot.demo.world import SimulatedMember, answer_to
from tests.bot.community.doing import DAY, adjust, all_at_once, erase, until_tomorrow, with_wallets
from tests.bot.driving import (
    assert_money_adds_up,
    dealt,
    lobby,
    rigged,
    skip_round,
    state,
    wallet,
)
from tests.engine.rigging import WINNER
from tests.faults.shown import press_old


async def test_a_wallet_opens_with_fifty_dollars_in_each_server(world):
    ada = world.member("Ada")
    seen = await ada.slash("wallet")
    assert seen.private
    assert seen.text.startswith("### Your wallet: $50\n**+$50** opening grant")
    assert "$1,000,000,000" in seen.text
    assert "Here is today's **$5**" in answer_to(await ada.press(seen, "Collect")).text

    guild = world.env.create_guild("Elsewhere")
    elsewhere = SimulatedMember(world, guild.add_member(ada.actor.user), guild.create_text_channel("cards"))
    assert (await elsewhere.slash("wallet")).text.startswith("### Your wallet: $50\n")
    assert "Here is today's" in (await elsewhere.slash("daily")).text
    assert "Which server?" in answer_to(await ada.actor.user.slash("cmo wallet")).text


async def test_a_wallet_shows_money_in_play_and_then_how_it_came_back(world):
    ada, _ = members = await rigged(world, [WINNER, ""])
    assert "wallet: $47\nAnd **$3** in play" in (await ada.slash("wallet")).text
    await skip_round(members)
    text = (await ada.slash("wallet")).text
    assert text.startswith("### Your wallet: $50.05\n**+$3.05** purse back")
    assert "**-$3** purse to a table" in text


async def test_the_daily_amount_comes_once_each_utc_day(world):
    ada = world.member("Ada")
    await ada.slash("daily")
    assert "You have had today's" in (await ada.slash("daily")).text
    await until_tomorrow(world)
    assert "holds **$60**" in (await ada.slash("daily")).text


async def test_daily_twice_at_once_pays_once(world):
    (ada,) = await with_wallets(world, "Ada")
    async with all_at_once(world):
        results = [await ada.actor.slash(ada.channel, "cmo daily") for _ in range(2)]
        assert wallet(ada) == 5000
    first, second = sorted(answer_to(result).text for result in results)
    assert first.startswith("Here is today's")
    assert second.startswith("You have had today's")
    assert second.endswith("**$55**.")
    assert wallet(ada) == 5500


async def test_a_gift_is_public_and_in_both_wallets(world):
    ada, bert = await with_wallets(world, "Ada", "@everyone")
    seen = await ada.slash("give", member=bert.actor, amount="$1.50")
    assert (seen.private, seen.text.splitlines()[0]) == (False, "**Ada** gave **@\u200beveryone** $1.50.")
    assert "no rescue" in seen.text
    assert "**+$1.50** from Ada" in (await bert.slash("wallet")).text
    assert "**-$1.50** to @\u200beveryone" in (await ada.slash("wallet")).text


async def test_a_gift_that_cannot_be_made_says_why(world, mod):
    ada, bert = await with_wallets(world, "Ada", "Bert")
    for taker, amount, reason in [
        (bert, "0", "The least is 1c"),
        (bert, "-5", "below zero"),
        (bert, "lots", "can't read"),
        (bert, "$50.01", "it holds $50"),
        (ada, "5", "your own wallet"),
        (world.member("Stranger"), "5", "no wallet here"),
    ]:
        seen = await ada.slash("give", member=taker.actor, amount=amount)
        assert seen.private
        assert reason in seen.text
    await mod.slash("cmo-admin settings", gifts=False)
    assert "turned gifts off" in (await ada.slash("give", member=bert.actor, amount="5")).text
    assert wallet(ada) == wallet(bert) == 5000


async def test_gifts_grants_and_adjustments_stop_at_the_maximum(world, mod):
    ada, bert = await with_wallets(world, "Ada", "Bert")
    await adjust(mod, ada, "$999,999,949")
    assert "room for $1." in (await bert.slash("give", member=ada.actor, amount="$1.01")).text
    assert "room for $1." in (await mod.slash("cmo-admin adjust", member=ada.actor, amount="$2")).text
    assert "today's **$1**" in (await ada.slash("daily")).text
    await until_tomorrow(world)
    assert "already have as much" in (await ada.slash("daily")).text
    assert "the most there can be" in (await mod.slash("cmo-admin settings", daily="1" + "0" * 30)).text
    assert wallet(ada) == 100_000_000_000


async def test_money_at_a_table_cannot_be_given_away_or_brought_to_another(world, mod):
    await mod.slash("cmo-admin settings", opening_grant="$4")
    ada, bert = await dealt(world, 2)
    assert "it holds $1" in (await ada.slash("give", member=bert.actor, amount="$1.01")).text
    await ada.slash("give", member=bert.actor, amount="40c")

    other = world.guild.create_text_channel("back-room")
    (cleo,) = await lobby(world, 1, channel=other, names=["Cleo"])
    await ada.press(world.table(other), "Join")
    await cleo.press(world.table(other), "Deal")
    assert sorted(seat.brought for seat in state(world, other).round.seats) == [60, 300]
    assert "wallet: 0c\nAnd **$3.60** in play" in (await ada.slash("wallet")).text
    first, second = (str(hand.message.components) for hand in ada.dms())
    assert (str(world.channel.id) in first, str(other.id) in first) == (True, False)
    assert (str(world.channel.id) in second, str(other.id) in second) == (False, True)
    assert_money_adds_up(world)


@pytest.mark.threads
async def test_a_gift_racing_a_deal_cannot_spend_the_same_money(world, mod, monkeypatch):
    await mod.slash("cmo-admin settings", opening_grant="$3")
    ada, bert, _ = await lobby(world)
    # With threads, the simulator waits in real time until a request that is held has been acknowledged.
    monkeypatch.setattr("bot.discord_io.routing.ACKNOWLEDGE_AFTER", 0.05)
    async with all_at_once(world):
        await ada.press(world.table(), "Deal")
        gift = await ada.actor.slash(ada.channel, "cmo give", member=bert.actor, amount="$3")
    assert "it holds 0c" in answer_to(gift).text
    assert wallet(ada) == wallet(bert) == 0
    assert_money_adds_up(world)


@pytest.mark.parametrize("daily", ["0", "$5"])
async def test_there_is_a_way_back_from_zero_whatever_the_daily_amount(world, mod, daily):
    await mod.slash("cmo-admin settings", daily=daily)
    ada = world.member("Ada")
    await ada.slash("daily")
    await adjust(mod, ada, f"-{wallet(ada) - 4}c")
    assert "found you **96c**" in (await ada.slash("daily")).text
    await adjust(mod, ada, "-$1")
    assert "Ask again <t:" in (await ada.slash("daily")).text
    await world.env.advance_time(3600)
    await ada.slash("daily")
    assert wallet(ada) >= 100


async def test_a_rescue_cannot_be_farmed_by_giving_or_erasing(world, mod):
    await mod.slash("cmo-admin settings", daily="0")
    ada, bert = await with_wallets(world, "Ada", "Bert")
    await ada.press(await ada.slash("give", member=bert.actor, amount="$50"), "Give it")
    assert "Ask again" in (await ada.slash("daily")).text
    await erase(ada)
    assert "Ask again" in (await ada.slash("daily")).text
    await world.env.advance_time(DAY)
    assert "found you **$1**" in (await ada.slash("daily")).text
    assert "can't be given away" in (await ada.slash("give", member=bert.actor, amount="1")).text
    await erase(ada)
    assert "Ask again" in (await ada.slash("daily")).text
    assert (wallet(ada), wallet(bert)) == (0, 10_000)


async def test_someone_whose_money_is_all_in_play_is_not_broke(world, mod):
    await mod.slash("cmo-admin settings", opening_grant="$3", daily="0")
    ada, _ = await dealt(world, 2)
    assert "pays no daily amount" in (await ada.slash("daily")).text
    assert wallet(ada) == 0


async def test_collect_shows_the_new_balance_in_place(world):
    ada = world.member("Ada")
    before = await ada.slash("wallet")
    after = answer_to(await ada.press(before, "Collect"))
    assert after.id == before.id
    assert after.text.startswith("### Your wallet: $55\nHere is today's **$5**")
    assert "**+$5** daily amount" in after.text


async def test_a_giver_is_told_about_the_rescue_before_typing_and_asked_if_they_may_need_it(world):
    command = world.bot.cmo.get_command("give")
    assert "no rescue" in command.description
    assert "no rescue" in command.get_parameter("amount").description
    ada, bert = await with_wallets(world, "Ada", "Bert")
    assert not (await ada.slash("give", member=bert.actor, amount="$47")).private

    question = await ada.slash("give", member=bert.actor, amount="1c")
    assert (question.private, wallet(ada)) == (True, 300)
    assert "leaves you $2.99, and **for a day you get no rescue**" in question.text
    told = answer_to(await press_old(ada, question, "Give it"))
    assert (told.private, told.text.splitlines()[0]) == (False, "**Ada** gave **Bert** 1c.")
    assert "made already" in answer_to(await press_old(ada, question, "Give it")).text
    await ada.press(await ada.slash("give", member=bert.actor, amount="1c"), "Cancel")
    assert wallet(ada) == 299


async def test_a_gift_is_not_made_to_someone_erased_since_the_question(world):
    ada, bert = await with_wallets(world, "Ada", "Bert")
    question = await ada.slash("give", member=bert.actor, amount="$50")
    await erase(bert)
    assert "no wallet here" in answer_to(await ada.press(question, "Give it")).text
    assert wallet(ada) == 5000


async def test_a_renamed_member_has_their_new_name_in_others_commands(world, mod):
    ada, bert = await with_wallets(world, "Ada", "Bert")
    for name, caller, command, options in [
        ("Albert", ada, "give", {"amount": "1c"}),
        ("Hubert", ada, "stats", {}),
        ("Egbert", mod, "cmo-admin adjust", {"amount": "1c"}),
    ]:
        world.env.backend.edit_member(world.guild.id, bert.id, {"nick": name})
        assert name in (await caller.slash(command, member=bert.actor, **options)).text


async def test_two_erased_players_read_differently(world):
    ada, *others = await with_wallets(world, "Ada", "Bert", "Cleo")
    for other in others:
        await other.slash("give", member=ada.actor, amount="1c")
        await erase(other)
    text = (await ada.slash("wallet")).text.replace("\\", "")
    assert "from A former player #1" in text
    assert "from A former player #2" in text
