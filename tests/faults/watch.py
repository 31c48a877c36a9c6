"""Looks over the bot's shoulder: at every change to a table, every message as it lands, and the log."""

import logging
import sqlite3
from contextlib import ExitStack, asynccontextmanager, closing

from bot.client import OnionBot
from bot.demo.world import simulated
from bot.workers import WorkerPool
from data.audit import audit
from data.games import GAMES
from engine.table.game import ONION
from tests.faults import askers
from tests.faults.lockstep import InlineWorker, lockstep
from tests.faults.money_model import MoneyModel
from tests.faults.secrecy import Secrets
from tests.faults.shown import Shown
from tests.faults.slow_tables import broken_promises
from tests.faults.wire import Wire
from tests.speed import daily_sweeps, quiet_days

HOUR = 3600
LONGEST_ABANDONED = 60 * 24 * HOUR


class Watch(logging.Handler):
    def __init__(self, world, wire, worker, connection):
        super().__init__()
        self.world = world
        self.wire = wire
        self.worker = worker
        self.connection = connection
        self.money = MoneyModel()
        self.secrets = Secrets()
        self.errors = []
        self.changes = 0
        self.changes_by_presses = 0
        self.on_shown = lambda shown: None
        self.on_change = lambda live, before: None
        """At a card table."""
        self.on_match = lambda live: None
        """At a board game, its opening included."""
        self.pinged = []
        """The Discord ids that each notifying message reached."""
        self._frozen = set()

    def emit(self, record):
        line = self.format(record)
        self.secrets.check_log(line)
        if record.levelno >= logging.ERROR:
            self.errors.append(line)

    def changed(self, live, before):
        if before:
            self.changes += 1
            self.changes_by_presses += "on_interaction" in askers.asker().get_name()
        if live.record.game != ONION:
            self.on_match(live)
        elif before:
            self.money.follow(before.table, live.record)
            self.secrets.follow(live)
            self.errors += broken_promises(live, before.table)
            self.on_change(live, before.table)

    def landed(self, message, *, new):
        backend = self.world.env.backend
        if message.author_id != backend.bot_user.id:
            return
        shown = Shown(backend, message)
        self.secrets.check(shown)
        if message.mention_everyone or message.ping_role_ids:
            self.errors.append(f"a crowd was pinged by:\n{shown.words}")
        if new and message.ping_user_ids:
            self.pinged.append(list(message.ping_user_ids))
        self.on_shown(shown)

    def check(self):
        """No card has leaked, the money is as the model says, and memory agrees with the disk."""
        tables = self.world.bot.tables
        assert not self.secrets.leaks, self.secrets.leaks[0]
        voided, self._frozen = self._frozen - set(tables.frozen), set(tables.frozen)
        self.money.check(self.connection, voided)
        stored = self.connection.execute(
            "SELECT id, version FROM tables WHERE closed_at IS NULL AND player IS NULL"
        )
        in_memory = {one.id: one.version for one in tables.open_tables() if one.id not in tables.frozen}
        assert {table: version for table, version in stored if table not in tables.frozen} == in_memory

    def check_stored_states(self):
        for live in self.world.bot.tables.all():
            (state,) = self.connection.execute("SELECT state FROM tables WHERE id = ?", (live.id,)).fetchone()
            assert GAMES[live.record.game].decode(state) == live.table, f"table {live.id} differs on disk"

    async def see_out(self):
        """Everyone walks away. Every table must play itself to a close, and hold nothing."""
        self.check()
        self.check_stored_states()
        self.wire.mend()
        waited = 0
        while tables := [live for live in self.world.bot.tables.all() if not live.record.private]:
            assert waited < LONGEST_ABANDONED, f"tables {[live.id for live in tables]} are stuck"
            with quiet_days(), daily_sweeps():
                await self.world.env.advance_time(HOUR)
            waited += HOUR
        self.check()
        assert not any(owed.total() for owed in self.money.owed.values())
        assert audit(self.world.bot.settings.database).faults == []


@asynccontextmanager
async def watched(settings, seed, *, quick_computers=False):
    """A world in lockstep, behind a wire that can be spoiled."""

    worker = InlineWorker(quick_computers)

    class WatchedBot(OnionBot):
        def build(self, db):
            self.workers, self.board_workers = WorkerPool([worker]), WorkerPool([worker])
            super().build(db)
            self.tables.on_change.append(lambda live, before: watch.changed(live, before))

    with lockstep(), askers.followed(), Wire().laid() as wire, ExitStack() as stack:
        async with simulated(settings, seed, WatchedBot) as world:
            connection = stack.enter_context(
                closing(sqlite3.connect(settings.database, isolation_level=None))
            )
            watch = Watch(world, wire, worker, connection)
            _attach(watch, stack)
            yield watch


def _attach(watch, stack):
    backend = watch.world.env.backend
    commit, edit = backend.commit_message, backend.edit_message

    def on_send(message, **options):
        watch.landed(sent := commit(message, **options), new=True)
        return sent

    def on_edit(*args):
        watch.landed(edited := edit(*args), new=False)
        return edited

    backend.commit_message, backend.edit_message = on_send, on_edit
    for logger in map(logging.getLogger, ("bot", "cogs", "data")):
        stack.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.DEBUG)
    logging.getLogger().addHandler(watch)
    stack.callback(logging.getLogger().removeHandler, watch)
