"""A player's wealth over time."""

from random import Random

from data.economy import wealth
from tests.data.playing import NOON, SERVER, Stored, members


async def test_however_few_entries_are_read_the_course_is_the_end_of_the_whole_one(db):
    rng, people = Random(4), await members(db, 3)
    both = [await Stored.open(db, people, channel=channel) for channel in (1, 2)]
    for _ in range(25):
        table = rng.choice(both)
        await (table.finish(rng, 5) if table.table.live_round else table.deal(rng))
    async with db.read() as session:
        whole = await wealth.course(session, SERVER, people[0], 400, NOON)
        parts = [await wealth.course(session, SERVER, people[0], most, NOON) for most in range(1, 25)]
    assert len({len(part) for part in parts}) > 5
    assert all(part == whole[-len(part) :] for part in parts)
