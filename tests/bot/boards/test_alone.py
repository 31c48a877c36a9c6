"""A private game against the computer."""

from bot.boards.pictures.board import board_picture
from engine.boards.model import Side
from tests.bot.boards.at_board import CHESS, press_own, pressed, tap
from tests.bot.driving import query
from tests.faults.conftest import _running, watch  # noqa: F401
from tests.faults.lockstep import kill_and_restart

DAY = 86_400


async def against_the_computer(world, command="thud", **options):
    ada = world.member("Ada")
    first = "white" if command == CHESS else "dwarfs"
    await ada.slash(f"{command} start", **{"computer": "easy", "side": first, **options})
    return ada, world.bot.tables.all()[-1]


async def test_it_takes_no_channel_has_no_clock_and_the_computer_answers(world):
    ada, live = await against_the_computer(world)
    await tap(ada, "F1-F2", live)
    assert "Your move" in ada.latest_private.text
    assert (len(live.table.live.moves), live.record.deadline) == (2, None)
    assert (world.messages(), world.bot.tables.open_tables(), ada.dms()) == ([], [], [])


async def test_the_computer_moves_first_when_it_has_that_side_and_the_board_faces_its_player(world):
    ada, live = await against_the_computer(world, CHESS, side="black")
    shown = world.bot.games[CHESS].own_screen(
        world.bot.running.of(live).updates.snapshot, live.table.host, in_channel=True
    )
    assert "Your move** (Black)" in ada.latest_private.text
    assert shown.image.picture.view == board_picture(live.table.live, bottom=Side.SECOND).view


async def test_each_command_keeps_its_own_game_which_reopens_after_a_restart(world):
    ada, _ = await against_the_computer(world)
    await ada.slash("thud move", move="F1-F2")
    await ada.slash(f"{CHESS} start", computer="easy")
    await kill_and_restart(world, 40 * DAY)
    assert "Move 2" in (await ada.slash("thud board")).text
    assert "Stealth Chess" in (await ada.slash(f"{CHESS} board")).text


async def test_a_game_under_way_is_not_replaced_without_asking(world):
    ada, live = await against_the_computer(world)
    await ada.slash("thud move", move="F1-F2")
    asked = await ada.slash("thud start", computer="easy", game="koom-valley", side="dwarfs")
    assert live.table.closing is None
    await ada.press(asked, "Begin a new game")
    assert "Koom Valley Thud" in ada.latest_private.text
    assert query(world, "SELECT count(*) FROM tables WHERE closed_at IS NULL") == [(1,)]


async def test_a_hint_is_a_move_that_one_press_plays(world):
    ada, live = await against_the_computer(world, CHESS)
    hint = await press_own(ada, "Hint")
    await press_own(ada, "Play it")
    made = live.table.live.moves[0]
    assert f"{made.start} to {made.end}" in hint.text


async def test_there_is_no_hint_against_a_person(world):
    ada = world.member("Ada")
    await ada.slash("thud start")
    assert "only for games against the computer" in (await ada.slash("thud hint")).text


async def test_the_computer_does_not_give_up_a_battle_that_has_hardly_begun(world):
    ada, live = await against_the_computer(world)
    assert "rather play on" in (await ada.slash("thud draw")).text
    assert live.table.offer is None


async def test_it_counts_for_a_personal_record_alone_and_a_rematch_swaps_sides(world):
    ada, _ = await against_the_computer(world, CHESS)
    await ada.slash(f"{CHESS} move", move="e4")
    over = await press_own(ada, "More", "Resign", "Yes")
    assert "you have won 0 of 1" in over.text
    assert query(world, "SELECT 1 FROM ratings UNION SELECT 1 FROM rounds") == []
    await ada.press(over, "Rematch")
    assert world.bot.tables.all()[-1].table.terms.side is Side.SECOND
    assert "Your move** (Black)" in ada.latest_private.text


async def test_a_challenge_offers_a_game_against_the_computer_while_it_waits(world):
    ada = world.member("Ada")
    await ada.slash("thud start", side="dwarfs")
    own = await pressed(ada, world.latest(), "Play the computer")
    assert "(bot)" in own.text
    assert "Accept" in world.latest().buttons
