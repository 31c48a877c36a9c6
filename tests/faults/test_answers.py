"""Commands whose answer is slow, or does not reach Discord at the first try."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.demo.world import answer_to
from tests.bot.community.doing import with_wallets
from tests.faults.instant import watch  # noqa: F401
from tests.faults.looking import GRANT, saying, wallets
from tests.faults.wire import LOST, UNAVAILABLE, Trouble

FIRST_ANSWER = ("POST", "/interactions/*")


async def slowly(member, command, /, **options):
    """The command's first look at the database takes two seconds, so its answer is deferred."""
    db = member.world.bot.db

    @asynccontextmanager
    async def late():
        del db.read
        await asyncio.sleep(2)
        async with db.read() as session:
            yield session

    db.read = late
    result = await member.actor.slash(member.channel, f"cmo {command}", **options)
    await member.world.env.advance_time(1.9)
    assert result.deferred
    await member.world.env.advance_time(0.2)
    return result


def own(member):
    return [seen for seen in member.world.messages(viewer=member) if seen.private]


@pytest.mark.parametrize(
    ("command", "options"), [("leaderboard", {}), ("stats", {}), ("score", {"cards": "Ah Kh"})]
)
async def test_a_slow_command_is_as_public_as_it_was_asked_to_be(world, command, options):
    (ada,) = await with_wallets(world, "Ada")
    await slowly(ada, command, public=True, **options)
    assert (len(world.messages()), len(own(ada))) == (1, 1)
    hidden = await slowly(ada, command, **options)
    assert (len(world.messages()), len(own(ada)), hidden.followups) == (1, 2, [])
    assert answer_to(hidden).text.splitlines()[0] == world.latest().text.splitlines()[0]
    assert len(world.latest().pictures) == len(answer_to(hidden).pictures)


async def test_the_first_answer_after_a_deferral_is_an_edit(world, wire):
    await slowly(world.member("Ada"), "wallet")
    assert [one.method for one in wire.requests if one.path.startswith("/webhooks/")] == ["PATCH"]


async def test_a_slow_gift_tells_the_channel_and_a_slow_refusal_does_not(world):
    ada, bert = await with_wallets(world, "Ada", "Bert")
    assert "isn't enough" in answer_to(await slowly(ada, "give", member=bert.actor, amount="$60")).text
    assert world.messages() == []
    await slowly(ada, "give", member=bert.actor, amount="$1")
    assert len(saying(world, "gave **Bert** $1")) == 1


@pytest.mark.parametrize(
    ("trouble", "times"),
    [(UNAVAILABLE, 1), (UNAVAILABLE, 9), (LOST, 1), (Trouble(delay=2), 1), (Trouble(delay=4), 1)],
    ids=["503 once", "503 for good", "answer lost", "slow", "too late"],
)
async def test_a_gift_moves_once_and_tells_the_channel_once(world, wire, trouble, times):
    ada, bert = both = await with_wallets(world, "Ada", "Bert")
    wire.spoil(*FIRST_ANSWER, trouble, times)
    await ada.actor.slash(ada.channel, "cmo give", member=bert.actor, amount="$1")
    await world.env.advance_time(5)
    assert len(saying(world, "gave **Bert** $1")) == 1
    assert wallets(both) == [GRANT - 100, GRANT + 100]


@pytest.mark.parametrize(
    ("request_", "trouble", "words"),
    [
        (("PATCH", "/webhooks/*"), UNAVAILABLE, "Here is today's"),
        (("PATCH", "/webhooks/*"), Trouble(400), "may have gone through"),
        (FIRST_ANSWER, LOST, "Here is today's"),
    ],
    ids=["503", "refused", "deferral lost"],
)
async def test_a_deferred_command_never_ends_in_an_empty_reply(world, wire, request_, trouble, words):
    wire.spoil(*request_, trouble, times=1)
    result = await slowly(world.member("Ada"), "daily")
    assert words in answer_to(result).text
    assert result.followups == []


async def test_an_export_is_whole_when_it_is_sent_again(world, wire):
    (ada,) = await with_wallets(world, "Ada")
    privacy = await ada.slash("privacy")
    wire.spoil(*FIRST_ANSWER, UNAVAILABLE, times=1)
    (file,) = answer_to(await ada.press(privacy, privacy.labels("export")[0])).message.attachments
    assert b'"Ada"' in await file.read()
