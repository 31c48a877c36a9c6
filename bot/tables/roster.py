"""The one owner of who is at each table: their names, and how they like to be reached."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping

from data import players
from data.database import Database, Session
from data.ids import TableId, UserId
from data.players import Player
from engine.values import PlayerId, is_computer

LEAVERS_KEPT = 20
"""A message that is still on its way may name someone whom the table no longer does."""


class Roster:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._at: dict[TableId, Mapping[PlayerId, Player]] = {}
        self._left: dict[TableId, list[PlayerId]] = {}
        self._tables_of: dict[UserId, set[TableId]] = defaultdict(set)
        self.on_change: list[Callable[[TableId], None]] = []
        """Told when someone has changed what a table's screens should show, away from that table."""

    def at(self, table_id: TableId) -> Mapping[PlayerId, Player]:
        """A value: any change makes a new one."""
        return self._at.get(table_id, {})

    def tables_of(self, discord_id: UserId) -> list[TableId]:
        """Wherever they are named, with a seat or not."""
        return sorted(self._tables_of.get(discord_id, ()))

    def put(self, table_id: TableId, found: Iterable[Player]) -> None:
        self._set(table_id, {**self.at(table_id), **{player.id: player for player in found}})

    def trim(self, table_id: TableId, named: Collection[PlayerId]) -> None:
        """Let go of those whom the table no longer names, but for the latest to leave."""
        there = self.at(table_id)
        left = [one for one in dict.fromkeys([*self._left.get(table_id, ()), *there]) if one not in named]
        self._left[table_id] = left[-LEAVERS_KEPT:]
        if gone := left[:-LEAVERS_KEPT]:
            self._set(table_id, {one: player for one, player in there.items() if one not in gone})

    def forget(self, table_id: TableId) -> None:
        self._left.pop(table_id, None)
        self._clear(table_id)

    def _set(self, table_id: TableId, now_there: Mapping[PlayerId, Player]) -> None:
        self._clear(table_id)
        self._at[table_id] = now_there
        for player in now_there.values():
            if player.discord_id is not None:
                self._tables_of[player.discord_id].add(table_id)

    def _clear(self, table_id: TableId) -> None:
        for player in self._at.pop(table_id, {}).values():
            if player.discord_id is not None:
                self._tables_of[player.discord_id].discard(table_id)
                if not self._tables_of[player.discord_id]:
                    del self._tables_of[player.discord_id]

    async def load(
        self, session: Session, table_id: TableId, named: Iterable[PlayerId], *, afresh: bool
    ) -> None:
        """Read those who are new to the table or, `afresh`, all of them."""
        wanted = [one for one in named if not is_computer(one) and (afresh or one not in self.at(table_id))]
        if wanted:
            self.put(table_id, (await players.by_ids(session, wanted)).values())

    async def reload(self, discord_id: UserId) -> None:
        """Take up a change to someone's name or preferences, or their erasure."""
        async with self._db.read() as session:
            changed = await self._reload(session, discord_id)
        for table_id in changed:
            for listener in self.on_change:
                listener(table_id)

    async def note(self, player: PlayerId, **changes: object) -> None:
        """Store what has been found out about someone's DMs."""
        async with self._db.write() as session:
            # Read inside the transaction: someone erased meanwhile must not be written back.
            known = (await players.by_ids(session, [player])).get(player)
            if known and (discord_id := known.discord_id):
                await players.change_preferences(session, discord_id, **changes)
                await self._reload(session, discord_id)

    async def _reload(self, session: Session, discord_id: UserId) -> list[TableId]:
        tables = self.tables_of(discord_id)
        for table_id in tables:
            theirs = [one.id for one in self.at(table_id).values() if one.discord_id == discord_id]
            found = await players.by_ids(session, theirs)
            if table_id in self._at:
                self.put(table_id, found.values())
        return tables
