"""A new kind of private game is a mode and a handler. The tables and their storage need no change."""

from dataclasses import dataclass

import pytest

from bot.tables.opening import open_private
from bot.tables.private import NewGame
from bot.ui.controls import control
from data.audit import audit
from data.database import StorageFailure, remember
from data.formats import Format
from data.modes import MODES, Practice
from data.privacy import retention
from data.records.calendar import DAY
from data.table_record import Mode, Private, TableOptions
from engine.game import Closing, Status
from engine.rules import PRESETS
from engine.table import seating
from engine.table.game import ONION
from tests.bot.community.doing import erase
from tests.bot.driving import cheapest_move, query
from tests.bot.tables.home import games_of, press_at_home
from tests.faults.lockstep import kill_and_restart


@dataclass(frozen=True)
class Duel(Mode):
    """The person's, in every server."""

    key = "duel"
    level: int


@dataclass(frozen=True)
class Contest(Mode):
    """One server's, with results of its own."""

    key = "contest"
    name: str

    async def saved(self, session, change):
        if change.outcome:
            await remember(session, self.name, f"{change.after.server_id}:{change.outcome.number}")


@pytest.fixture(autouse=True)
def _made_up_modes(monkeypatch):
    for mode in (Duel, Contest):
        monkeypatch.setitem(MODES, mode.key, Format(mode))


def against_a_computer(owner):
    return seating.join(seating.open_table(PRESETS["brisk"], owner), -1)


async def begin(member, mode, *, anew=False):
    bot = member.world.bot

    async def handler(request, _):
        place = Private(request.server_id) if isinstance(mode, Contest) else Private()
        new = NewGame(ONION, mode, against_a_computer, TableOptions(), place)
        if kept := await open_private(request, bot.running, new, lambda _: anew):
            await bot.running.show_private(request, kept)

    bot.handlers["made-up"] = handler
    return await press_at_home(member, control("made-up"))


async def records(member, server_id=None):
    return {type(one.record.mode): one.record for one in await games_of(member, server_id)}


async def all_three(world):
    ada = world.member("Ada")
    await ada.slash("practice")
    await begin(ada, Duel(3))
    await begin(ada, Contest("first week"))
    return ada


async def play_a_round(member, mode):
    while (await records(member))[mode].table.live_round:
        await cheapest_move(member, member.latest_private)


async def test_they_stand_beside_a_practice_game_through_a_restart(world):
    ada = await all_three(world)
    before = await records(ada)
    assert [(one.mode, one.place) for one in sorted(before.values(), key=lambda one: one.id)] == [
        (Practice(), Private()),
        (Duel(3), Private()),
        (Contest("first week"), Private(world.guild.id)),
    ]
    await kill_and_restart(world)
    assert await records(ada) == before
    for game in await games_of(ada):
        await press_at_home(ada, game.button.target)
        await play_a_round(ada, type(game.record.mode))
    assert {one.table.status for one in (await records(ada)).values()} == {Status.BETWEEN}
    assert query(world, "SELECT played FROM personal_records") == [(1,)]
    assert query(world, "SELECT value FROM meta WHERE key = 'first week'") == [(f"{world.guild.id}:1",)]
    assert (
        query(world, "SELECT count(*) FROM transfers")
        == query(world, "SELECT count(*) FROM rounds")
        == [(0,)]
    )
    assert (world.messages(), ada.dms(), audit(world.bot.db.path).faults) == ([], [], [])


async def test_a_new_game_takes_the_place_only_of_its_own_mode(world):
    ada = await all_three(world)
    before = await records(ada)
    await begin(ada, Duel(4))
    assert await records(ada) == before
    await begin(ada, Duel(4), anew=True)
    after = await records(ada)
    assert after.pop(Duel).mode == Duel(4)
    assert after == {mode: before[mode] for mode in (Practice, Contest)}
    closed = query(world, "SELECT id, state ->> '$.table.closing' FROM tables WHERE closed_at NOT NULL")
    assert closed == [(before[Duel].id, Closing.STOPPED)]


async def test_a_round_is_not_saved_without_its_modes_results(world, monkeypatch):
    ada = world.member("Ada")
    await begin(ada, Contest("first week"))
    before = await records(ada)

    async def failing(self, session, change):
        raise StorageFailure

    with monkeypatch.context() as patch:
        patch.setattr(Contest, "saved", failing)
        assert "can't save" in (await ada.slash("play", move="swap nothing")).text
    await kill_and_restart(world)
    assert await records(ada) == before


@pytest.mark.parametrize("restart", [False, True])
async def test_a_typed_move_goes_to_the_one_played_last(world, restart):
    ada = await all_three(world)
    await world.env.advance_time(5)
    await begin(ada, Duel(4), anew=True)
    before = await records(ada)
    if restart:
        await kill_and_restart(world)
    await ada.slash("play", move="swap nothing")
    assert [mode for mode, one in (await records(ada)).items() if one != before[mode]] == [Duel]


@pytest.mark.parametrize("restart", [False, True])
async def test_one_servers_game_is_not_offered_in_another(world, restart):
    ada = world.member("Ada")
    await begin(ada, Duel(3))
    await begin(ada, Contest("first week"))
    elsewhere = world.env.create_guild("Elsewhere")
    channel, there = elsewhere.create_text_channel("games"), elsewhere.add_member(ada.actor.user)
    await world.env.settle()
    before = await records(ada)
    if restart:
        await kill_and_restart(world)
    await there.slash(channel, "cmo play", move="swap nothing")
    assert [mode for mode, one in (await records(ada)).items() if one != before[mode]] == [Duel]
    assert list(await records(ada, elsewhere.id)) == [Duel]


async def test_a_game_in_which_no_move_was_made_is_deleted_after_months_too(world):
    await world.member("Ada").slash("stealth-chess start", computer="easy", side="white")
    for days, kept in ((retention.PRIVATE_GAME_DAYS - 1, 1), (2, 0)):
        world.env.backend.advance_clock(days * DAY)
        await world.restart()
        assert query(world, "SELECT count(*) FROM tables WHERE version = 1") == [(kept,)]


async def test_erasing_takes_them_all(world):
    ada = await all_three(world)
    await kill_and_restart(world)
    await erase(ada)
    assert query(world, "SELECT count(*) FROM tables") == [(0,)]
