"""Writes that share a transaction succeed and fail as they would alone."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from data.database import Commits, StorageFailure, remember
from data.group_commit import LARGEST_GROUP, GroupCommit


class Writes:
    """Each stores its name, and notes what another program could read when it is told of its commit."""

    def __init__(self, db):
        self.group, self.saves, self.told = GroupCommit(db), [], {}
        self._path = db.path

    def on_disk(self):
        with closing(sqlite3.connect(self._path)) as other:
            return {key for (key,) in other.execute("SELECT key FROM meta WHERE value = 'written'")}

    async def write(self, name, error=None, committed=None):
        """Whether its own `Commits` saw a change, and what it raised."""

        async def save(session):
            self.saves.append(name)
            await remember(session, name, "written")
            if error:
                raise error
            return name

        with (commits := Commits()).watching():
            try:
                await self.group.write(save, committed or self._tell)
            except Exception as raised:
                return commits.changed, raised
        return commits.changed, None

    def _tell(self, name):
        assert name not in self.told
        self.told[name] = self.on_disk()


@pytest.fixture
def writes(db):
    return Writes(db)


async def test_writes_that_come_together_are_on_disk_together_before_any_is_told(writes):
    assert await asyncio.gather(*map(writes.write, "abc")) == [(True, None)] * 3
    assert writes.told == dict.fromkeys("abc", frozenset("abc"))


async def test_a_crowd_is_written_in_order_a_group_at_a_time(writes):
    names = [str(number) for number in range(2 * LARGEST_GROUP + 1)]
    await asyncio.gather(*map(writes.write, names))
    assert list(writes.told) == names
    assert sorted({len(seen) for seen in writes.told.values()}) == [
        LARGEST_GROUP,
        2 * LARGEST_GROUP,
        len(names),
    ]


@pytest.mark.parametrize("spoiled", "abc")
async def test_one_that_fails_changes_nothing_and_harms_no_other(writes, spoiled):
    bug = RuntimeError("planted")
    outcomes = await asyncio.gather(*(writes.write(one, bug if one == spoiled else None) for one in "abc"))
    assert outcomes == [(False, bug) if one == spoiled else (True, None) for one in "abc"]
    assert writes.on_disk() == set(writes.told) == set("abc") - {spoiled}


async def test_a_full_disk_refuses_the_whole_group_at_one_try_and_the_next_is_written(writes):
    full = sqlite3.OperationalError("database or disk is full")
    full.sqlite_errorcode = sqlite3.SQLITE_FULL
    outcomes = await asyncio.gather(writes.write("a"), writes.write("b", full), writes.write("c"))
    assert [(changed, type(error)) for changed, error in outcomes] == [(False, StorageFailure)] * 3
    assert writes.saves == ["a", "b"]
    await writes.write("d")
    assert writes.told == {"d": {"d"}}


async def test_a_bug_after_the_commit_reaches_only_its_own_caller_who_knows_of_the_change(writes):
    bug = RuntimeError("planted")

    def broken(_):
        raise bug

    assert await asyncio.gather(writes.write("a", committed=broken), writes.write("b")) == [
        (True, bug),
        (True, None),
    ]


async def test_all_are_told_before_a_waiting_transaction_begins(db, writes):
    async def look():
        await asyncio.sleep(0)
        async with db.write():
            return set(writes.told)

    *_, told = await asyncio.gather(writes.write("a"), writes.write("b"), look())
    assert told == {"a", "b"}


async def test_a_caller_that_is_cancelled_stays_until_its_write_is_over(db, writes):
    async with db.write():
        caller = asyncio.create_task(writes.write("a"))
        await asyncio.sleep(0)
        caller.cancel()
        for _ in range(10):
            await asyncio.sleep(0)
        assert not caller.done()
    await asyncio.wait([caller])
    assert caller.cancelled()
    assert writes.told == {"a": {"a"}}
