"""A game between people: taps, typing, offers, clocks and restarts."""

import pytest

from bot.delivery.channel import BURIED_UNDER
from bot.ui.screens import countdown
from engine.boards.model import BattleEnding
from tests.bot.boards.at_board import (
    CHESS,
    board,
    challenged,
    live_board,
    playing,
    press_own,
    pressed,
    showing,
    tap,
    type_moves,
)
from tests.bot.driving import dealt, query
from tests.engine.boards.matches import FOOLS_MATE, TROLL_TAKES_ONE
from tests.faults.conftest import _running, watch  # noqa: F401
from tests.faults.lockstep import kill_and_restart
from tests.faults.shown import send_press

HOUR = 3600


def moves_made(world):
    return [move.text for move in live_board(world).table.live.moves]


async def test_a_move_is_a_piece_and_then_a_square_and_everyone_sees_it(world):
    ada, bert = await playing(world, "thud")
    await ada.press(board(world), "My board")
    pieces, squares = await tap(ada, "F1-F5")
    assert (len(pieces.menus), squares.id) == (2, pieces.id)
    assert "Dwarf F1: where to?" in squares.text
    assert all("Dwarf F1 moved to F5" in one.text for one in (board(world), ada.latest_private))
    assert not ada.latest_private.menus
    (captures,) = await tap(bert, "G7-F6")
    assert next(iter(captures.menus)).startswith("Capture")
    assert moves_made(world) == list(TROLL_TAKES_ONE)


async def test_back_leaves_a_chosen_piece_and_an_offer_does_not(world):
    ada, bert = await playing(world)
    await ada.choose(await pressed(ada, board(world), "My board"), "Move a piece", "@g1")
    await bert.slash(f"{CHESS} draw")
    assert "Knight g1: where to?" in ada.latest_private.text
    assert "offers a draw" in (await press_own(ada, "Back")).text


async def test_a_choice_made_on_an_old_board_moves_nothing(world):
    ada, bert = await playing(world)
    await ada.choose(await pressed(ada, board(world), "My board"), "Move a piece", "@g1")
    old = ada.latest_private
    await type_moves([ada, bert], "e4", "e5")
    (menu,) = old.menus.values()
    send_press(world.env, ada.id, old.message._message, menu["custom_id"], ["g1f3"])
    await world.env.settle()
    assert "Play has moved on" in ada.latest_private.text
    assert moves_made(world) == ["e2e4", "e7e5"]


async def test_a_half_made_choice_can_be_finished_after_a_restart(world):
    ada, _ = await playing(world)
    await ada.choose(await pressed(ada, board(world), "My board"), "Move a piece", "@g1")
    await kill_and_restart(world, 30)
    await ada.choose(ada.latest_private, "Choose its square", "g1f3")
    assert moves_made(world) == ["g1f3"]


@pytest.mark.parametrize(
    ("game", "typed", "told"),
    [
        ("thud", "F1 G3", "F1"),
        ("thud", "I5-I6", "file I"),
        (CHESS, "Bc4", "e2"),
        (CHESS, "@everyone", "@\u200b"),
    ],
)
async def test_a_bad_typed_move_is_told_why_and_where(world, game, typed, told):
    ada, _ = await playing(world, game)
    answer = await ada.slash(f"{game} move", move=typed)
    assert told in answer.text
    assert (list(answer.buttons), moves_made(world)) == (["My board"], [])


async def test_no_one_else_can_move_or_be_given_moves(world):
    _, bert = await playing(world)
    for member, why in [(bert, "isn't your move"), (world.member("Cleo"), "aren't playing")]:
        assert why in (await member.slash(f"{CHESS} move", move="e4")).text
        assert await member.actor.autocomplete(world.channel, f"{CHESS} move", "move", "") == []


@pytest.mark.parametrize("sent_as", ["name", "value"])
async def test_a_suggestion_makes_its_own_move_even_if_it_arrives_as_its_label(world, sent_as):
    ada, bert = await playing(world, "thud")
    await ada.slash("thud move", move="f1 to f5")
    first = await bert.actor.autocomplete(world.channel, "thud move", "move", "")
    assert (len(first), "x" in first[0]["value"]) == (25, True)
    found = await bert.actor.autocomplete(world.channel, "thud move", "move", "g7 f6")
    assert [one["value"] for one in found] == ["TG7-F6xF5", "TG7-F6"]
    await bert.slash("thud move", move=found[1][sent_as])
    assert moves_made(world)[-1] == "TG7-F6"


async def test_a_thud_match_is_two_battles_with_the_score_always_shown(world):
    ada, bert = members = await playing(world, "thud")
    await type_moves(members, *TROLL_TAKES_ONE)
    assert "If the battle ended now: Bert wins battle 1, 32–31" in (await press_own(bert, "More")).text
    await press_own(bert, "Offer to end")
    assert "**Bert** offers to end the battle" in board(world).text
    await press_own(ada, "Agree")
    assert "Bert wins battle 1, 32–31" in showing(world, "Replay").text
    assert query(world, "SELECT 1 FROM ratings") == []
    await world.env.advance_time(25)
    assert (
        "Dwarfs: **Bert** · 32 pts\nTrolls: **Ada** · 32 pts\nBoth battles: **Bert** leads, 64–63"
        in board(world).text
    )
    for member in members:
        await member.slash("thud draw")
    assert "Bert wins the match, 64–63" in showing(world, "Replay").text
    assert query(world, "SELECT game, rounds FROM ratings") == [("thud", 1)] * 2


async def test_an_offer_can_be_turned_down(world):
    ada, bert = await playing(world)
    await ada.slash(f"{CHESS} draw")
    assert "offers" not in (await press_own(bert, "Play on")).text
    assert "turned down" in (await ada.slash(f"{CHESS} draw")).text


async def test_resigning_asks_first_and_says_what_it_costs(world):
    ada, _ = members = await playing(world)
    assert "No rating changes" in (await ada.slash(f"{CHESS} resign")).text
    await type_moves(members, "e4", "e5")
    assert "counts against your rating" in (await ada.slash(f"{CHESS} resign")).text
    assert "Your move" in (await press_own(ada, "Back")).text
    assert "Bert wins\nAda resigned." in (await press_own(ada, "More", "Resign", "Yes")).text
    assert live_board(world) is None


async def test_a_quick_game_sends_no_dm_and_one_reminder_before_time_loses_it(world, watch):  # noqa: F811
    ada, bert = members = await playing(world, turn="3m")
    await type_moves(members, "e4", "e5")
    watch.pinged.clear()
    live = live_board(world)
    await world.env.advance_time(170)
    assert (watch.pinged, live.table.closing, ada.dms(), bert.dms()) == ([[ada.id]], None, [], [])
    await world.env.advance_time(15)
    assert live.table.ended[0].result.why is BattleEnding.OUT_OF_TIME
    assert "Bert wins\nAda ran out of time." in showing(world, "Replay").text


async def test_a_slow_turn_comes_as_a_new_dm_that_can_be_played_from(world):
    ada, bert = await playing(world, turn="1d")
    waiting = bert.dm
    await world.env.advance_time(HOUR)
    await ada.choose(ada.dm, "Move a piece", "@e2")
    await ada.choose(ada.dm, "Choose its square", "e2e4")
    (turn,) = bert.dms()
    assert turn.id != waiting.id
    assert "Pawn e2 moved to e4" in turn.text
    assert "Your move" in turn.text


async def test_someone_put_out_of_the_server_cannot_play_on_by_dm(world):
    ada, bert = await playing(world, turn="1d")
    world.guild.remove_member(bert.actor)
    await world.env.advance_time(HOUR)
    await ada.slash(f"{CHESS} move", move="e4")
    assert "Ada wins\nBert left" in showing(world, "Replay").text
    assert "opponent has left" in (await pressed(ada, showing(world, "Rematch"), "Rematch")).text


async def test_time_that_the_bot_was_down_loses_no_game(world):
    await playing(world, turn="1m")
    await kill_and_restart(world, HOUR)
    await world.env.advance_time(30)
    assert live_board(world).table.closing is None


async def test_text_only_gives_the_board_in_words_and_anyone_can_ask_for_that(world):
    ada, _ = await playing(world)
    await ada.press(await ada.slash("prefs"), "Text only")
    for words in (
        await ada.slash(f"{CHESS} board"),
        await pressed(world.member("Cleo"), board(world), "In words"),
    ):
        assert not words.pictures
        assert "king e1, queen d1" in words.text


async def test_a_board_that_a_card_table_has_buried_comes_down_with_its_next_move(world):
    members = await playing(world)
    (cleo, _), before = await dealt(world, 2, names=["Cleo", "Dov"]), board(world).id
    for _ in range(BURIED_UNDER):
        await cleo.slash("table")
    await type_moves(members, FOOLS_MATE[0])
    assert world.latest().id == board(world).id != before


async def test_a_board_that_a_restart_has_frozen_is_told_of_its_turn_at_once(world, watch):  # noqa: F811
    ada, bert = await playing(world)
    await kill_and_restart(world, 20)
    watch.pinged.clear()
    await type_moves([ada], "e4")
    await world.env.advance_time(1)
    assert watch.pinged == [[bert.id]]
    await type_moves([bert, ada], "e5", "d4")
    await world.env.advance_time(60)
    assert watch.pinged == [[bert.id]]


@pytest.mark.parametrize(("turn", "down_for"), [("5m", 600), ("1d", 1800)])
async def test_a_deadline_that_an_outage_has_made_misleading_is_redrawn(world, turn, down_for):
    await playing(world, turn=turn)
    await kill_and_restart(world, down_for)
    await world.env.advance_time(2)
    assert countdown(live_board(world).record.deadline) in board(world).text


async def test_a_slow_turn_is_a_mention_for_someone_who_takes_no_dms(world, watch):  # noqa: F811
    ada, bert = await challenged(world, turn="1d")
    await bert.press(await bert.slash("prefs"), "Use the channel only")
    await bert.press(showing(world, "Accept"), "Accept")
    await kill_and_restart(world, HOUR)
    watch.pinged.clear()
    await type_moves([ada], "e4")
    await world.env.advance_time(1)
    assert (watch.pinged, bert.dms()) == ([[bert.id]], [])


async def test_a_slow_games_end_comes_as_a_new_dm(world):
    ada, bert = await playing(world, turn="1d")
    await type_moves([ada, bert], *FOOLS_MATE[:-1])
    waiting = ada.dm
    await type_moves([bert], FOOLS_MATE[-1])
    (ended,) = ada.dms()
    assert (ended.id != waiting.id, "Bert wins" in ended.text) == (True, True)


@pytest.mark.parametrize("command", ["leave", "stop", "table", "hand", "thud resign"])
async def test_another_games_command_points_a_player_to_their_own(world, command):
    ada, _ = await playing(world)
    assert f"`/{CHESS} resign`" in (await ada.slash(command)).text
    assert CHESS not in (await world.member("Cleo").slash(command)).text


async def test_at_a_slow_game_an_offer_and_its_refusal_are_new_messages_and_say_whose_clock_runs(world):
    ada, bert = await playing(world, turn="1d")
    await world.env.advance_time(HOUR)
    deadline, hers, his = live_board(world).record.deadline, ada.dm.id, bert.dm.id
    assert "your clock still runs" in (await ada.slash(f"{CHESS} draw")).text
    assert (bert.dm.id != his, "**Ada** offers a draw" in bert.dm.text) == (True, True)
    await bert.press(bert.dm, "Play on")
    assert (ada.dm.id != hers, live_board(world).record.deadline) == (True, deadline)
    await kill_and_restart(world, 0)
    assert "**Bert** declined your offer" in (await ada.slash(f"{CHESS} board")).text


async def test_someone_who_takes_no_dms_is_mentioned_for_an_offer_and_for_its_refusal(world, watch):  # noqa: F811
    ada, bert = members = await challenged(world, turn="1d")
    for member in members:
        await member.press(await member.slash("prefs"), "Use the channel only")
    await bert.press(showing(world, "Accept"), "Accept")
    await world.env.advance_time(HOUR)
    watch.pinged.clear()
    await ada.slash(f"{CHESS} draw")
    assert (watch.pinged, "Ada offers you a draw" in world.latest().text) == ([[bert.id]], True)
    await bert.press(await pressed(bert, world.latest(), "My board"), "Play on")
    assert watch.pinged == [[bert.id], [ada.id]]
    assert "declined your offer at Stealth Chess. It is still your move" in world.latest().text
