"""In a slow game whoever must act is told, without being woken and without a card being given away."""

from dataclasses import replace
from random import Random

import discord
import pytest

from bot.demo.world import answer_to
from bot.tables.deadlines import is_quiet
from engine.boards.games import BOARD_GAMES
from engine.game import Status
from engine.round.actions import Ask
from tests.bot.boards.at_board import challenged, live_board, showing, type_moves
from tests.bot.driving import (
    asking,
    cheapest_move,
    live_table,
    lobby,
    my_hand,
    rigged,
    state,
    waited_for,
)
from tests.bot.tables.test_quiet_hours import sleep_from
from tests.faults.lockstep import kill_and_restart
from tests.faults.looking import saying
from tests.faults.wire import CALM, DMS_CLOSED, DMS_TOO_FAST, UNAVAILABLE, Trouble

HOUR = 3600
LAST_CALL = (
    "Last call before the Showdown: check your hand. "
    "Everyone still in is told this, so that no card is given away."
)
SILENT = discord.MessageFlags.suppress_notifications.flag


def messages_to(member):
    """Every DM and mention that they can still find."""
    stored = member.world.env.backend.messages
    mentions = [one for one in stored[member.channel.id].values() if member.id in one.ping_user_ids]
    return [*mentions, *stored.get(member.actor.user.dm_channel.id, {}).values()]


async def channel_only(member):
    await member.press(await member.slash("prefs"), "Use the channel only")


class Listener:
    """Knows only whom the table waits for, and what Discord holds."""

    def __init__(self, world, members, table_id):
        self._world, self._members, self._table_id = world, members, table_id
        self._asked = {}
        """By member: the wait, and the messages that they had before it."""
        self._had = dict.fromkeys(members, frozenset())
        self.checked = 0

    @property
    def live(self):
        return self._world.bot.tables.find(self._table_id)

    def check(self):
        live = self.live
        for member in self._members if live else ():
            player, held = live.player_of(member.id), messages_to(member)
            new = [one for one in held if one.id not in self._had[member]]
            sounded = [
                discord.utils.snowflake_time(one.id).timestamp() for one in new if not one.flags & SILENT
            ]
            assert not any(is_quiet(at, player.preferences.quiet) for at in sounded), (
                f"{member.name} was woken"
            )
            if not (live.wait.players and player.id in (live.wait.cover or live.wait.players)):
                self._asked.pop(member, None)
            else:
                if self._asked.get(member, [None])[0] != live.wait.name:
                    self._asked[member] = live.wait.name, self._had[member]
                assert {one.id for one in held} - self._asked[member][1], (
                    f"{member.name} was not told of {live.wait}"
                )
                self.checked += 1
            self._had[member] = {one.id for one in held}


async def choose_habits(members, wire, rng):
    for member in members:
        habit = rng.choice(["DMs", "channel", "closed", "failing"])
        if habit == "channel":
            await channel_only(member)
        elif habit == "closed":
            wire.close_dms(member)
        elif habit == "failing":
            wire.spoil("*", f"/channels/{member.actor.user.dm_channel.id}/*", UNAVAILABLE, times=6)
        if rng.random() < 0.7:
            await sleep_from(member, rng.randrange(-6, 6), 10)


async def play_on(world, listener, move, rng, moves):
    for _ in range(moves):
        listener.check()
        if rng.random() < 0.2:
            await kill_and_restart(world, 600)
            await world.env.advance_time(1)
            listener.check()
        await world.env.advance_time(rng.uniform(0, 3 * HOUR))
        listener.check()
        if not listener.live or listener.live.table.status is not Status.PLAYING:
            break
        await move(listener.live)
    assert listener.checked >= 5


@pytest.mark.usefixtures("_quiet_days")
@pytest.mark.parametrize("seed", range(6))
async def test_at_cards_in_random_play(world, wire, seed):
    rng = Random(seed)
    world.bot.tables.rng = rng
    members = await lobby(world, rng.randint(2, 4), turn="3d")
    await choose_habits(members, wire, rng)
    listener = Listener(world, members, live_table(world).id)
    await members[0].press(world.table(), "Deal")

    async def move(_):
        member = rng.choice(waited_for(members))
        hand = await my_hand(member)
        if (plays := hand.labels("play")) and rng.random() < 0.5:
            await member.press(hand, rng.choice(plays))
        else:
            await cheapest_move(member, hand)

    await play_on(world, listener, move, rng, 25)


@pytest.mark.usefixtures("_quiet_days")
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", BOARD_GAMES)
async def test_at_a_board_in_random_play(world, wire, game, seed):
    rng = Random(f"{game}{seed}")
    ada, bert = members = await challenged(world, game, turn="1d")
    await choose_habits(members, wire, rng)
    listener = Listener(world, members, live_board(world).id)
    await bert.press(showing(world, "Accept"), "Accept")

    async def move(live):
        member = ada if live.table.to_move == live.player_of(ada.id).id else bert
        await type_moves([member], rng.choice(live.table.live.legal).text)

    await play_on(world, listener, move, rng, 8)


async def test_with_no_dms_a_turn_is_one_plain_mention_which_goes_once_it_is_answered(world, watch):
    ada, bert = await lobby(world, 2, turn="1d")
    await channel_only(bert)
    await ada.press(world.table(), "Deal")
    await cheapest_move(ada)
    await kill_and_restart(world, 600)
    await world.env.advance_time(1)
    (mention,) = saying(world, "<@")
    assert mention.message.content == f"<@{bert.id}> Swap some cards, or keep all five."
    assert watch.pinged == [[bert.id]]
    assert not mention.message._message.flags & SILENT
    await cheapest_move(bert, answer_to(await bert.press(mention, "My hand")))
    assert mention.id not in [seen.id for seen in world.messages()]


async def test_a_notice_that_automod_blocks_holds_up_no_mention(world, wire, watch):
    ada, bert = await challenged(world, turn="1d")
    await channel_only(bert)
    blocked = wire.spoil("POST", f"/channels/{world.channel.id}/messages", Trouble(400, 200000))
    await bert.press(showing(world, "Accept"), "Accept")
    blocked.times = 0
    await type_moves([ada], "b3")
    assert watch.pinged == [[bert.id]]


async def test_with_no_dms_and_reminders_off_no_one_is_mentioned(world, watch):
    ada, bert = await lobby(world, 2, turn="1d")
    await channel_only(bert)
    await bert.press(await bert.slash("prefs"), "Turn reminders off")
    await ada.press(world.table(), "Deal")
    assert not saying(world, "<@")


@pytest.mark.parametrize("holder", [0, 1])
async def test_a_secret_question_is_told_alike_to_everyone_still_in(world, holder):
    hands = ["Jc 2h 9d Td 4s" if seat == holder else "" for seat in range(4)]
    members = await rigged(world, hands, gambling=False)
    await world.bot.tables.change(live_table(world), lambda table: table, options=_slow)
    for member in members[1::2]:
        await channel_only(member)
    while not asking(Ask.FOOL)(state(world)):
        had = {one.id for member in members for one in messages_to(member)}
        member = waited_for(members)[0]
        await cheapest_move(member, await my_hand(member))

    assert waited_for(members) == [members[holder]]
    assert [sum(one.id not in had for one in messages_to(member)) for member in members] == [1] * 4
    assert [seen.text for seen in saying(world, "<@")] in (
        [f"<@{member.id}> {LAST_CALL}" for member in order] for order in (members[1::2], members[::-2])
    )
    assert "nothing to decide" in members[2].dm.text
    assert "nothing to decide" in (await my_hand(members[3])).text


@pytest.mark.parametrize("holder", [0, 1, 2])
@pytest.mark.parametrize("trouble", [DMS_CLOSED, DMS_TOO_FAST])
async def test_a_dm_that_fails_in_a_secret_wait_is_announced_whoever_is_asked(world, wire, holder, trouble):
    members = await rigged(world, ["Jc 2h 9d Td 4s" if seat == holder else "" for seat in range(3)])
    # Unless he holds the Fool, the second player's hand is the same before the wait and in it.
    at_the_fool, dm = asking(Ask.FOOL), f"/channels/{members[1].actor.user.dm_channel.id}/"
    wire.weather = lambda: trouble if dm in wire.requests[-1].path and at_the_fool(state(world)) else CALM
    while not at_the_fool(state(world)):
        member = waited_for(members)[0]
        await cheapest_move(member, await my_hand(member))
    assert [seen.message._message.ping_user_ids for seen in saying(world, "DM you")] == [[members[1].id]]
    wire.mend()


def _slow(options):
    return replace(options, turn_seconds=24 * HOUR)
