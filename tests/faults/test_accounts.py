"""The wallet, statistics, chart, history and boards agree with the ledger and each other, in random play."""

import re
from collections import Counter, defaultdict
from itertools import groupby
from random import Random
from unittest.mock import AsyncMock

import pytest

from bot.demo.world import answer_to
from bot.ui.controls import control
from data.economy import wealth
from data.onion import rounds, totals
from engine.money import read_amount
from engine.round.actions import Action, Move
from engine.round.results import Ending
from engine.simulation import random_action
from tests.bot.community.doing import dead_round, with_wallets
from tests.bot.driving import change, live_table, next_round, played_on, query, skip_round
from tests.faults.instant import watch  # noqa: F401
from tests.faults.shown import send_press

MONEY = r"([+-]?(?:\$[\d,.]*\d|\d+c))"
EVERYTHING = {"dead", "Pot won", "refund", "void", "lost purse", "solo", "mid-round"}


def amounts(pattern, text):
    """Every amount that stands at the `{}`."""
    found = re.findall(pattern.replace("{}", MONEY), text)
    return [read_amount(one.replace(",", ""), signed=True) for one in found]


class Ledger:
    """One member's money, from every transfer in turn and nothing else."""

    def __init__(self, member):
        self.balance = self.winnings = 0
        self.wealth = []
        held, mine = Counter(), defaultdict(int)
        ((me,),) = query(
            member.world,
            """SELECT accounts.id FROM accounts JOIN players ON players.id = owner
               WHERE kind = 'wallet' AND discord_id = ?""",
            member.id,
        )
        tables = {one for (one,) in query(member.world, "SELECT id FROM accounts WHERE kind = 'table'")}
        for source, target, amount in query(member.world, "SELECT source, target, amount FROM transfers"):
            gained = amount * ((target == me) - (source == me))
            self.balance += gained
            for table in tables & {source, target}:
                held[table] += amount if table == target else -amount
                mine[table] -= gained
                if not held[table]:
                    self.winnings -= mine.pop(table)
            self.in_play = sum(mine.values())
            self.wealth.append(self.balance + self.in_play)
        self.wealth = [one for one, _ in groupby(self.wealth) if one]


async def whole_history(member):
    pages = [await member.slash("history")]
    while "Older" in pages[-1].buttons:
        pages.append(answer_to(await member.press(pages[-1], "Older")))
    return "\n".join(page.text for page in pages)


async def own_score(member, by):
    rows = [row for row in (await member.slash("leaderboard", by=by)).text.splitlines() if "◂ you" in row]
    return rows[0].split(" · ")[1].split("*")[0] if rows else "0"


async def check(member, with_people):
    """`with_people` is how many rounds they have played with another person."""
    ledger = Ledger(member)
    wallet, stats, history = (
        await member.slash("wallet"),
        await member.slash("stats"),
        await whole_history(member),
    )
    for name, text in (("wallet", wallet.text), ("stats", stats.text)):
        assert amounts("[Ww]allet: {}", text) == [ledger.balance], name
        assert sum(amounts(r"\*\*{}\*\* in play", text)) == ledger.in_play, name
    assert read_amount(await own_score(member, "wealth")) == ledger.balance + ledger.in_play, "wealth"
    assert sum(amounts(r"Winnings: \*\*{}", stats.text)) == ledger.winnings, "winnings"
    assert sum(amounts("· you {}", history)) == ledger.winnings, "history"

    counted = re.search(r"Won \*\*(\d+)\*\* of (\d+)", stats.text)
    wins, played = map(int, counted.groups()) if counted else (0, 0)
    assert (history.count(f"{member.name} won") + history.count(f"{member.name} crippled")) == wins, "wins"
    assert len(re.findall(r"^`\d", history, re.MULTILINE)) == played, "rounds"
    solo = re.search(r"-# (\d+) rounds? \(", stats.text)
    assert played - (int(solo[1]) if solo else 0) == with_people, "solo rounds"
    on_board = read_amount(await own_score(member, "winnings"), signed=True)
    assert on_board + sum(amounts(r"rounds? \({}\)", stats.text)) == ledger.winnings, "winnings board"

    if len(ledger.wealth) > 1:
        if "Chart and groups" in stats.buttons:
            stats = answer_to(await member.press(stats, "Chart and groups"))
        assert stats.pictures, "chart"
        chart = (await stats.message.attachments[0].read()).decode()
        drawn = [int(cents) for cents in re.findall(r"\(\d+, (\d+)\)", chart)]
        assert [one for one, _ in groupby(drawn)] == ledger.wealth, "chart"
        assert amounts("(?:Between|and) {}", stats.text) == [min(drawn), max(drawn)], "range"


class Evening:
    """Sittings in one channel, with the accounts of one player or another checked all along."""

    def __init__(self, world, members, rng):
        self.world, self.members, self.rng = world, members, rng
        self.mod = world.member("Mo", moderator=True)
        self.seen, self.with_people = set(), Counter()

    async def press(self, member, verb, *args):
        target = str(control(verb, self.live.id, *args))
        send_press(self.world.env, member.id, self.message, target)
        await self.world.env.settle()

    def member(self, player):
        return next(one for one in self.members if one.id == self.live.players[player].discord_id)

    async def check(self, *members):
        for member in members:
            await check(member, self.with_people[member.id])

    async def sitting(self):
        rng = self.rng
        host, *guests = seated = rng.sample(self.members, rng.choice((1, 2, 3, 3)))
        await host.slash("start", preset="brisk", stake="5c", purse=rng.choice(("10c", "$1", "$1")))
        self.live, self.message = live_table(self.world), self.world.table().message._message
        for guest in guests:
            await guest.slash("join")
        if not guests:
            await self.press(host, "computer")
        await self.press(host, "deal")
        for _ in range(2):
            await self.round()
            if rng.random() < 0.3:
                break
            for member in seated:
                await self.press(member, "ready", self.live.table.number)
            if self.live.table.live_round is None or self.live.table.number > 2:
                break
        if self.live.table.live_round:
            self.seen.add("mid-round")
            await self.check(host)
        question = await self.mod.slash("cmo-admin void")
        await self.mod.press(question, "Void it")
        await host.slash("daily")
        await host.slash("give", member=rng.choice(self.members).actor, amount="7c")
        await self.check(rng.choice(seated))

    async def round(self):
        live, giving_up = self.live, self.rng.choice((0, 0, 6))
        people = [self.member(player) for player in live.table.people]

        def choose(_table, _player, decision):
            return self.choose(decision, giving_up)

        while live.table.live_round:
            await change(self.world, live, lambda table: played_on(table, choose))
        ended = live.table.round
        self.with_people.update(member.id for member in people if len(people) > 1)
        happened = {
            "dead": ended.result.ending is Ending.DEAD,
            "Pot won": ended.carried and ended.result.winner,
            "lost purse": any(seat.purse == 0 and seat.player > 0 for seat in ended.seats),
            "solo": len(people) == 1,
        }
        if news := {what for what, did in happened.items() if did} - self.seen:
            self.seen |= news
            await self.check(*people)

    def choose(self, decision, giving_up):
        """Those who give up readily do so by passing the Dealership, which is how rounds die."""
        passing = decision.option(Move.PASS)
        return Action(Move.PASS) if passing and giving_up else random_action(decision, self.rng, 0.2)

    async def play(self):
        for _ in range(30):
            await self.sitting()
            self.seen.update(kind for (kind,) in query(self.world, "SELECT DISTINCT kind FROM transfers"))
            if self.seen >= EVERYTHING:
                break
        await self.check(*self.members)


async def test_every_screen_about_money_agrees_with_the_ledger(world):
    evening = Evening(world, await with_wallets(world, "Ada", "Bert", "Cleo"), Random(1))
    await evening.play()
    assert evening.seen >= EVERYTHING


@pytest.mark.parametrize(
    ("owner", "name", "broken", "noticed"),
    [
        (rounds, "note_fate", AsyncMock(), "history"),
        (totals, "_is_solo", lambda _: True, "solo rounds"),
        (wealth, "_EMPTYINGS", f"{wealth._EMPTYINGS} AND 0", "chart"),
    ],
    ids=["history", "boards", "chart"],
)
async def test_a_screen_that_disagreed_would_be_caught(world, monkeypatch, owner, name, broken, noticed):
    monkeypatch.setattr(owner, name, broken)
    everyone = await dead_round(world)
    await next_round(everyone)
    await skip_round(everyone)
    with pytest.raises(AssertionError, match=f"^{noticed}"):
        await check(everyone[0], with_people=2)
