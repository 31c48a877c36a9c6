from bot.tables import roster
from tests.bot.driving import live_table, lobby


async def test_a_table_forgets_all_but_the_latest_of_those_who_have_come_and_gone(world, monkeypatch):
    monkeypatch.setattr(roster, "LEAVERS_KEPT", 2)
    await lobby(world, 1)
    first, *later = guests = [world.member(f"Guest {number}") for number in range(5)]
    await first.press(world.table(), "Join")
    for guest in later:
        await guest.press(world.table(), "Join")
        await guest.slash("leave")
    await first.slash("leave")
    live = live_table(world)
    assert {one.name for one in live.players.values()} == {"Ada", "Guest 4", "Guest 0"}
    assert [bool(world.bot.tables.roster.tables_of(one.id)) for one in guests] == [1, 0, 0, 0, 1]
    await later[0].press(world.table(), "Join")
    assert "Guest 1" in world.table().text
