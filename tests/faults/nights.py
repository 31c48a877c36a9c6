"""Tournaments in the fault simulation: one after another, in a channel of their own."""

from collections import defaultdict

from data.tournaments.mode import in_tournament
from engine.game import Status
from engine.rules import PRESETS
from tests.bot.tournaments.night import Tally
from tests.faults.watch import HOUR
from tests.speed import quiet_days

LONGEST_DAYS = 32
"""One that is never begun waits for thirty."""


class Nights:
    def __init__(self, watch, crowd, counts):
        self.watch, self.world, self.crowd, self.rng, self.counts = (
            watch,
            watch.world,
            crowd,
            crowd.rng,
            counts,
        )
        self.hall = self.world.guild.create_text_channel("hall")
        self.organiser = self.world.member("Organiser", moderator=True, channel=self.hall)
        self.tallies = defaultdict(Tally)
        watch.on_change = self._follow

    def _follow(self, live, before):
        if mode := in_tournament(live.record.mode):
            self.tallies[mode.id].follow(live, before)

    def _query(self, sql):
        return self.watch.connection.execute(sql).fetchall()

    def a_table(self):
        tables = [one for one in self.world.bot.tables.all() if in_tournament(one.record.mode)]
        tables = [one for one in tables if one.table.status is not Status.CLOSED]
        return self.rng.choice(tables) if tables else None

    async def step(self):
        rng, crowd, live = self.rng, self.crowd, self.a_table()
        if live is None:
            await self._hold_one()
        elif rng.random() < 0.06:
            await crowd.command(
                crowd.member(self.hall), f"tournament {rng.choice(('join', 'leave', 'standings'))}"
            )
        elif rng.random() < 0.01 and live.record.channel_id != self.hall.id:
            self.counts["deleted threads"] += 1
            self.world.env.backend.delete_channel(live.record.channel_id)
            await self.world.env.settle()
        elif live.table.status is Status.LOBBY:
            await crowd.press(crowd.pick(crowd.boards.get(live.id), {"back": 1}))
        else:
            await crowd.press(crowd.next_press(live))

    async def _hold_one(self):
        rng, crowd = self.rng, self.crowd
        if not self._query("SELECT 1 FROM tournaments WHERE ended_at IS NULL"):
            options = {"preset": rng.choice(list(PRESETS)), "rounds": rng.randint(1, 3)}
            options |= rng.choice(({}, {}, {"start": "in 1 minute"}))
            await crowd.command(self.organiser, "tournament create", name="Night", **options)
            for user in rng.sample(crowd.users, rng.choice((1, 2, 4, 8, 9))):
                await crowd.command(crowd.member(self.hall, user.id), "tournament join")
        elif self._query("SELECT 1 FROM tournaments WHERE ended_at IS NULL AND stage = 0"):
            await crowd.command(crowd.member(self.hall), "tournament join")
            await crowd.command(self.organiser, "tournament begin", computers=rng.choice((0, 0, 2)))

    async def see_out(self):
        """Left alone, every tournament ends and tidies up, with the chips that its tables paid."""
        for _ in range(24 * LONGEST_DAYS):
            if not self._query("SELECT id FROM tournaments WHERE NOT settled"):
                break
            with quiet_days():
                await self.world.env.advance_time(HOUR)
        assert not self._query("SELECT id FROM tournaments WHERE NOT settled"), "a tournament is stuck"
        for tournament, stage, name, chips in self._query(
            "SELECT tournament, stage, name, chips FROM tournament_scores JOIN players ON id = player"
        ):
            assert chips == self.tallies[tournament].chips[stage][name], "a score differs from the tally"
        self.counts["tournaments"] = len(self.tallies)
        self.watch.check()
