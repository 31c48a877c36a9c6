"""What has ended is freed at once. A full garbage collection stops the bot for as long as it has work."""

import gc
from collections import Counter
from contextlib import contextmanager

from tests.bot.driving import dealt, my_hand
from tests.bot.tournaments.night import Night

OURS = ("bot.tables", "bot.delivery", "bot.tournaments", "bot.scheduler", "engine.table")


@contextmanager
def left_in_cycles():
    """Counts, by their class, the objects of ours that only the collector could free."""
    found = Counter()
    gc.collect()
    gc.disable()
    try:
        yield found
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        kinds = map(type, gc.garbage)
        found.update(kind.__name__ for kind in kinds if str(kind.__module__).startswith(OURS))
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
        gc.enable()


async def test_a_closed_table_leaves_the_collector_nothing(world):
    with left_in_cycles() as found:
        await my_hand((await dealt(world))[0])
        moderator = world.member("Mo", moderator=True)
        await moderator.press(await moderator.slash("cmo-admin void"), "Void")
        await world.env.advance_time(1200)
        assert not world.bot.tables.all()
    assert not found


async def test_nor_does_a_finished_tournament(world):
    with left_in_cycles() as found:
        night = Night(world, 3)
        await night.begin(rounds=1)
        await night.play()
        await world.env.advance_time(1200)
        assert any("is the champion" in card.text for card in night.cards)
    assert not found
