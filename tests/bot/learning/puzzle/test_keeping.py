"""Export, erasure, retention, a reset and the audit."""

import pytest

from bot.now import now
from data.privacy import retention
from data.puzzles import records
from data.puzzles.records import PuzzleRanking
from engine.puzzle.marking import Mark
from tests.bot.community.doing import DAY, board_rows, erase
from tests.bot.learning.puzzle.doing import BEST, HAND, faults, next_day, play, sql
from tests.data.playing import exported

TABLES = ("puzzles", "puzzle_attempts", "puzzle_records", "puzzle_fingerprints", "puzzle_posts")


def filled(world):
    return {table for table in TABLES if sql(world, f"SELECT 1 FROM {table}")}


async def test_a_go_is_exported_and_erased_and_erasing_gives_no_second_one(world):
    ada = world.member("Ada")
    await play(ada)
    await ada.slash("puzzle", show="practice")
    practice, here = sorted((await exported(world.bot.db, ada.id))["servers"], key=lambda one: -one["player"])
    assert [(go["laid"], go["stars"]) for go in here["puzzle_attempts"]] == [(",".join(BEST), 3)]
    assert here["puzzle_record"][0]["streak"] == len(practice["puzzle_attempts"]) == 1
    await erase(ada)
    assert filled(world) == {"puzzles", "puzzle_fingerprints"}
    assert "one go each" in (await ada.slash("puzzle")).text
    assert sql(world, "SELECT * FROM players WHERE discord_id NOT NULL") == []
    await next_day(world)
    assert "Streak 1" in (await play(ada)).text
    await retention.sweep(world.bot.db, now() + DAY)
    assert "puzzle_fingerprints" not in filled(world)


async def test_a_reset_clears_the_boards_and_gives_no_second_go(world, mod):
    await play(mod)
    await mod.press(await mod.slash("cmo-admin reset", what="boards"), "Reset")
    assert board_rows(await mod.slash("puzzle", show="board")) == []
    assert "★★★" in (await mod.slash("puzzle")).text
    assert faults(world) == []


async def test_hands_expire_before_records_and_all_goes_with_the_server(world, mod):
    await play(mod)
    await mod.slash("cmo-admin puzzle", channel=world.channel)
    await retention.sweep(world.bot.db, now() + 25 * DAY)
    assert filled(world) == set(TABLES) - {"puzzle_fingerprints"}
    await retention.sweep(world.bot.db, now() + 31 * DAY)
    assert filled(world) == {"puzzle_records", "puzzle_posts"}
    await play(mod)
    await erase(mod)
    await play(world.member("Ada"))
    assert filled(world) == set(TABLES)
    sql(world, "UPDATE servers SET removed_at = 1")
    await retention.sweep(world.bot.db, now())
    assert filled(world) == set()


@pytest.mark.parametrize(
    ("damage", "found"),
    [
        ("UPDATE puzzles SET cards = 'Ac'", "cannot be read"),
        ("UPDATE puzzles SET effects = 'wild'", "other cards or modifiers"),
        ("UPDATE puzzle_attempts SET laid = 'Qo Kd'", "earns 1"),
        ("UPDATE puzzle_attempts SET laid = '3o Kd'", "not a group"),
        ("UPDATE puzzle_records SET streak = 9", "does not add up"),
    ],
)
async def test_the_audit_finds_damage_and_names_no_card(world, damage, found):
    await play(world.member("Ada"))
    sql(world, damage)
    told = " ".join(faults(world))
    assert found in told
    assert not set(HAND.cards) & set(told.split())


async def test_a_long_board_has_pages_shared_ranks_and_the_readers_own_row(world):
    await play(world.member("Ada"))
    async with world.bot.db.write() as session:
        for player in range(100, 122):
            await records.add(session, world.guild.id, player, Mark.SOMETHING, player // 2, now())
        page = await records.page(session, world.guild.id, PuzzleRanking.TODAY, 9, 1, now())
    assert (page.number, page.pages, page.own.rank) == (2, 3, 1)
    assert [(one.player, one.rank) for one in page.places] == [(119, 20), (120, 22), (121, 22)]
