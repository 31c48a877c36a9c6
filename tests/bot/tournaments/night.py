"""A games night played from the outside, and a tally of it that shares no code with the tournament's."""

import re
from collections import Counter, defaultdict
from random import Random
from types import SimpleNamespace

from bot.demo.world import answer_to
from bot.ui.text import signed_money
from data.tournaments.mode import in_tournament
from engine.game import Status
from engine.simulation import random_action
from tests.bot.driving import change, played_on, query

WEIGHTS = {"Fold": 0.15, "Declare": 0, "Pass": 0.3}
GIVING_UP = 0.3
_LINE = re.compile(r"^`([0-9]+|–)` (.+?) \*\*(.+?)\*\*", re.MULTILINE)


class Tally:
    """Chips by stage and name, from the purses at the end of each round and any Pot that went back."""

    def __init__(self):
        self.chips = defaultdict(Counter)
        self.tables = defaultdict(dict)
        self.rounds = 0
        self._counted = set()

    def follow(self, live, _before):
        mode, table = in_tournament(live.record.mode), live.table
        if mode is None:
            return
        names = {player: one.name for player, one in live.players.items()}
        self.tables[mode.stage][mode.table] = [names.get(member.player) for member in table.members]
        chips = self.chips[mode.stage]
        if table.round and table.round.result and self._first(live.id, "round", table.number):
            self.rounds += 1
            chips.update({names.get(seat.player): seat.purse - seat.brought for seat in table.round.seats})
        if table.refunded and self._first(live.id, "refund", table.refunded.round_number):
            chips.update({names.get(player): share for player, share in table.refunded.shares})

    def _first(self, *key):
        new = key not in self._counted
        self._counted.add(key)
        return new


class Night:
    def __init__(self, world, people, seed=1, names=()):
        self.world, self.rng = world, Random(seed)
        self.organiser = world.member("Organiser", moderator=True)
        self.members = [world.member(name) for name in names or (f"P{number:03}" for number in range(people))]
        self.absent = set()
        self.tally = Tally()
        self.listen()

    def listen(self):
        """Again after each restart."""
        self.world.bot.tables.on_change.append(self.tally.follow)

    async def sign_up(self, name="Friday Night", **options):
        created = await self.organiser.slash("tournament create", name=name, **options)
        await self.join()
        return created

    async def join(self):
        card = self.card
        for member in self.members:
            await member.press(card, "Join")

    async def begin(self, **options):
        await self.sign_up(**options)
        await self.organiser.press(self.card, "Begin")

    @property
    def card(self):
        return self.cards[-1]

    @property
    def cards(self):
        messages = self.world.messages()
        return [
            one
            for one in messages
            if one.text.startswith("##")
            and not one.labels("standings", "working")
            and (one.labels("tournament") or " is off" in one.text)
        ]

    @property
    def tables(self):
        tables = self.world.bot.tables.all()
        return [
            one for one in tables if in_tournament(one.record.mode) and one.table.status is not Status.CLOSED
        ]

    @property
    def threads(self):
        return [one for one in self.world.env.backend.channels.values() if one.is_thread]

    def at(self, live, players=None):
        ids = [live.players[one].discord_id for one in (live.table.people if players is None else players)]
        return [member for member in self.members if member.id in ids]

    async def move(self, live):
        """Whether someone there had something to press."""
        between = live.table.status is Status.BETWEEN
        due = (
            [one for one in live.table.present if one not in live.table.ready]
            if between
            else live.wait.players
        )
        for member in self.at(live, due):
            if member not in self.absent:
                hand = self.world.table(SimpleNamespace(id=live.record.channel_id)) if between else member.dm
                labels = hand.labels("ready") if between else hand.labels("play")
                weights = [WEIGHTS.get(label.split()[0], 1) for label in labels]
                if any(weights):
                    await member.press(hand, self.rng.choices(labels, weights)[0])
                elif labels:
                    await member.press(hand, labels[-1])
                else:
                    placeholder, menu = next(iter(hand.menus.items()))
                    await member.choose(hand, placeholder, menu["options"][0]["value"])
                return True
        return False

    async def hurry(self, *args):
        """For a test of what comes after: as `play`, but only the first move of a round is pressed."""
        await self.play(*args, move=self._move_and_play_on)

    async def _move_and_play_on(self, live):
        def choose(_, player, decision):
            (member,) = self.at(live, [player])
            return None if member in self.absent else random_action(decision, self.rng, GIVING_UP)

        in_a_round = live.table.live_round
        if (moved := await self.move(live)) and in_a_round:
            await change(self.world, live, lambda table: played_on(table, choose))
        return moved

    async def play(self, until=lambda: False, tables=lambda live: True, *, move=None):
        """Time passes only when no one who is here has anything to press."""
        idle, move = 0, move or self.move
        while self.tables and not until():
            moved = [await move(live) for live in self.tables if tables(live) and not until()]
            if not any(moved):
                idle += 1
                assert idle < 500, "the tournament is stuck"
                await self.world.env.advance_time(21)

    async def standings(self, stage=None):
        """Every line of every page, as a place, a name and a score."""
        seen, found = await self.organiser.slash("tournament standings"), []
        if stage and stage in seen.buttons:
            seen = answer_to(await self.organiser.press(seen, stage))
        while True:
            found += _LINE.findall(seen.text)
            if "▼ Lower" not in seen.buttons:
                return found
            seen = answer_to(await self.organiser.press(seen, "▼ Lower"))

    async def check(self):
        """For a night that everyone played through. Returns the sizes of each stage's tables."""
        tally, last = self.tally, max(self.tally.tables)
        for stage, tables in tally.tables.items():
            chips, shown = (
                tally.chips[stage],
                await self.standings("Final" if stage == last else f"Heat {stage}"),
            )
            assert {name: score for _, name, score in shown} == {n: signed_money(c) for n, c in chips.items()}
            assert [chips[name] for _, name, _ in shown] == sorted(chips.values(), reverse=True)
            assert all(sum(chips[name] for name in table) == 0 for table in tables.values())
            assert max(map(len, tables.values())) - min(map(len, tables.values())) <= 1
            if stage < last:
                self._check_who_went_on(chips, tables.values(), set(tally.chips[stage + 1]))
        placings = await self.standings()
        assert [int(place) for place, _, _ in placings] == list(range(1, len(self.members) + 1))
        assert tally.chips[last][placings[0][1]] == max(tally.chips[last].values())
        assert any(f"{placings[0][1]} is the champion" in card.text for card in self.cards)
        assert all(thread.thread_metadata.archived for thread in self.threads)
        return [sorted(map(len, tables.values())) for tables in tally.tables.values()]

    def _check_who_went_on(self, chips, tables, went_on):
        assert len(went_on) <= len(chips) // 2
        best_left_out = max(chips[name] for name in chips if name not in went_on)
        for table in tables:
            winner, *others = sorted((chips[name] for name in table if name in went_on), reverse=True)
            assert winner == max(chips[name] for name in table)
            assert all(other >= best_left_out for other in others)


def money_and_boards(world):
    kept = ("accounts", "transfers", "stakes", "standings", "careers", "ratings", "rounds")
    return {table: query(world, f"SELECT * FROM {table}") for table in kept}
