"""Playing the real bot from the outside, and looking at what it has stored."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from unittest.mock import patch

from bot.demo.world import answer_to
from bot.onion import choices
from bot.onion.screens.scene import scene_for
from data import ledger
from engine.cards import DECKS
from engine.round import play
from engine.rules import Rules
from engine.table import turns
from tests.engine.rigging import Stacked, stock_for

NAMES = ["Ada", "Bert", "Cleo", "Dov", "Edie", "Finn", "Gus"]
FREE_MOVES = (
    "Keep all five",
    "Bet nothing",
    "Stay in, free",
    "Take the rest",
    "No extra bet",
    "Declare nothing",
)


async def lobby(world, people=3, *, channel=None, names=NAMES, preset="classic", **options):
    """Members at a new table. The first is its host. With `preset=None` it has the server's rules.

    Even a slow one is in the channel, as it is wherever the bot may not make threads. A preset has its
    own pace, as it does on a server that plays Classic.
    """
    host, *guests = members = [world.member(name, channel=channel) for name in names[:people]]
    with (
        patch("bot.tables.placing.would_take_channel", return_value=False),
        patch.object(choices, "with_named_preset", choices.with_preset),
    ):
        await host.slash("start", **options, **({"preset": preset} if preset else {}))
    for guest in guests:
        await guest.press(world.table(channel), "Join")
    return members


async def dealt(world, people=3, *, channel=None, **options):
    members = await lobby(world, people, channel=channel, **options)
    await members[0].press(world.table(channel), "Deal")
    return members


def live_table(world, channel=None):
    return world.bot.tables.in_channel((channel or world.channel).id)


def running(world, channel=None):
    """The table's clock, updates and so on."""
    return world.bot.running.of(live_table(world, channel))


def scene(world, viewer=None):
    return scene_for(running(world).updates.snapshot, viewer)


def state(world, channel=None):
    """The engine's table, hidden cards and all."""
    return live_table(world, channel).table


def player_id(member):
    return live_table(member.world, member.channel).player_of(member.id).id


def waited_for(members):
    """The members whose answer is wanted, in turn."""
    by_id = {player_id(member): member for member in members}
    return [by_id[player] for player in turns.waiting_on(state(members[0].world, members[0].channel))]


def dealer(members):
    table = state(members[0].world, members[0].channel)
    return next(member for member in members if player_id(member) == table.round.dealer)


async def my_hand(member):
    return answer_to(await member.press(member.world.table(member.channel), "My hand"))


async def cheapest_move(member, hand=None):
    """Stay in for as little as possible."""
    hand = hand or member.dm
    labels = hand.labels("play", "done")
    assert labels, f"no move in:\n{hand}"
    label = next((label for label in labels if label.startswith(FREE_MOVES)), labels[0])
    pressed = await member.press(hand, label)
    if label == "Done" and "Start again" not in labels:
        return await member.press(answer_to(pressed), "Yes")
    return pressed


async def order(member, label, hand=None, **fields):
    """Give a standing order, from the hand's menu. One that has a form takes its fields."""
    orders = answer_to(await member.press(hand or member.dm, "Standing order"))
    return await (member.fill(orders, label, **fields) if fields else member.press(orders, label))


async def declare(member, label, hand=None):
    """Read what the card does, and go ahead."""
    return await member.press(answer_to(await member.press(hand or member.dm, label)), label)


def everything_on(seen):
    """Its words, and what its picture is said to show."""
    return "\n".join([seen.text, *(picture["description"] for picture in seen.pictures)])


async def play_until(members, reached):
    """Make the cheapest moves by DM until `reached(table)`."""
    while not reached(state(members[0].world, members[0].channel)):
        await cheapest_move(waited_for(members)[0])


async def finish_round(members):
    world, channel = members[0].world, members[0].channel
    while (live := live_table(world, channel)) and live.table.live_round:
        await cheapest_move(waited_for(members)[0])


async def change(world, live, step):
    """Change a table with no press. The bot stores it and brings its messages up to date."""
    with world.env._bot_scope():
        await world.bot.tables.change(live, step)
    await world.env.settle()


def played_on(table, choose):
    """The table once the round is over, or `choose(table, player, decision)` gives no action."""
    while waiting := turns.waiting_on(table):
        decision = play.decision_for(table.round, waiting[0])
        if not (action := choose(table, waiting[0], decision)):
            break
        table = turns.act(table, waiting[0], turns.DecisionId(table.number, decision.id), action)
    return table


async def skip_until(members, reached):
    """For a test of what comes after: as `play_until`, but free moves are made together and unseen."""
    world, channel = members[0].world, members[0].channel

    def free(table, _, decision):
        return None if reached(table) else decision.free_action

    live = live_table(world, channel)
    while not reached(live.table):
        await change(world, live, lambda table: played_on(table, free))
        if not reached(live.table):
            assert live.table.live_round, "The round ended before that point was reached"
            await cheapest_move(waited_for(members)[0])


async def skip_round(members):
    await skip_until(members, lambda table: not table.live_round)


async def next_round(members):
    for member in members:
        await member.press(member.world.table(member.channel), "Ready")


async def stop_now(host):
    """Stop the table, saying yes if asked."""
    answer = await host.slash("stop")
    for label in answer.labels("stop"):
        await host.press(answer, label)


async def leave_with_2c(giver, taker):
    question = await giver.slash("give", member=taker.actor, amount="$49.98")
    await giver.press(question, question.labels("give")[0])


def query(world, sql, *values):
    with closing(sqlite3.connect(world.bot.settings.database)) as connection:
        return connection.execute(sql, values).fetchall()


def wallet(member):
    return query(
        member.world,
        """SELECT balance FROM accounts JOIN players ON players.id = owner
           WHERE kind = 'wallet' AND discord_id = ? AND players.server_id = ?""",
        member.id,
        member.channel.guild.id,
    )[0][0]


def assert_money_adds_up(world):
    """Each server sums to zero, and each table's account holds just what its state says."""
    assert all(
        total == 0 for (total,) in query(world, "SELECT sum(balance) FROM accounts GROUP BY server_id")
    )
    held = dict(query(world, "SELECT owner, balance FROM accounts WHERE kind = 'table' AND balance > 0"))
    real = [live for live in world.bot.tables.all() if live.record.mode.wallets]
    frozen = {table: held[table] for table in world.bot.tables.frozen if table in held}
    assert held == {live.id: live.table.money for live in real if live.table.money} | frozen


def values_for(seen, cards):
    """A card menu's values for cards written as text."""
    (menu,) = (menu for placeholder, menu in seen.menus.items() if placeholder != seen.more)
    by_card = {option["value"].partition(".")[0]: option["value"] for option in menu["options"]}
    return [by_card[card] for card in cards.split()]


async def rigged(world, hands, *, drawn="", then="", wild=False, wallets=(), **rules):
    """Members at a table dealt these hands, written as for `stock_for`. The first of them deals."""
    chosen = Rules(**rules)
    stock = Stacked(stock_for(hands, DECKS[chosen.deck], drawn=drawn, then=then))
    return await dealt_under(world, len(hands), chosen, stock, wild=wild, wallets=wallets)


async def dealt_under(world, people, rules, rng, *, wild=False, wallets=()):
    """Members at a table with these rules, shuffled by `rng`."""
    members = await lobby(world, people)
    live = live_table(world)
    live.replace(replace(live.record, table=replace(live.table, rules=rules, next_wild=wild)))
    for member, balance in zip(members, wallets, strict=False):
        source = ledger.wallet(world.guild.id, player_id(member))
        if excess := wallet(member) - balance:
            async with world.bot.db.write() as session:
                key, kind = f"rigged:{member.id}", ledger.TransferKind.OPENING
                await ledger.transfer(session, key, kind, source, ledger.mint(world.guild.id), excess, 0)
    usual, world.bot.tables.rng = world.bot.tables.rng, rng
    await members[0].press(world.table(), "Deal")
    world.bot.tables.rng = usual
    return members


def asking(ask):
    """For `play_until`."""
    return lambda table: table.round.current.ask is ask


def last_result(world):
    """The message that tells how the last round ended."""
    headed = [seen for seen in world.messages() if seen.text.startswith("##")]
    return [seen for seen in headed if list(seen.buttons) == seen.labels("working")][-1]
