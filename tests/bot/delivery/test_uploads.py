"""Where Discord limits a server's uploads, words take the pictures' place."""

from bot.demo.world import answer_to
from bot.discord_io.uploads import IN_WORDS_FOR
from engine.round.state import Phase
from tests.bot.boards.at_board import board, mated, playing, showing, type_moves
from tests.bot.driving import dealt, everything_on, finish_round, last_result, my_hand, play_until


async def test_a_round_goes_on_in_words_at_the_table_and_in_my_hand(world, wire):
    ada, _ = members = await dealt(world, 2)
    opened = await my_hand(ada)
    wire.uploads_limited = True
    await play_until(members, lambda table: table.round.phase is Phase.SECOND_DEAL)
    await finish_round(members)
    hand = next(seen for seen in world.messages(viewer=ada) if seen.id == opened.id)
    assert ("Ready" in hand.buttons, hand.pictures) == (True, [])
    assert ("Showdown:" in last_result(world).text, last_result(world).pictures) == (True, [])
    assert ada.dm.pictures


async def test_the_first_to_be_refused_may_be_my_hand(world, wire):
    ada, _ = await dealt(world, 2)
    wire.uploads_limited = True
    hand = await ada.slash("hand")
    assert (hand.pictures, "Keep all five" in hand.buttons, " of " in hand.text) == ([], True, True)


async def test_an_answer_loses_only_its_picture_and_pictures_are_tried_again_later(world, wire, watch):
    ada = world.member("Ada")
    wire.uploads_limited = True
    first = await ada.slash("score", cards="Ah Kd 7s")
    assert (first.pictures, "seven of spades" in first.text) == ([], True)
    wire.uploads_limited = False
    assert not (await ada.slash("score", cards="Ah Kd 7s")).pictures
    await world.env.advance_time(IN_WORDS_FOR + 1)
    again = await ada.slash("score", cards="Ah Kd 7s")
    assert (len(again.pictures), "seven of spades" in everything_on(again)) == (1, True)
    watch.secrets.leaks.clear()  # The cards that were typed are no one's.


async def test_a_board_game_goes_on_in_words(world, wire):
    members = await playing(world)
    wire.uploads_limited = True
    answer = await type_moves(members, "b3")
    assert (answer.pictures, board(world).pictures) == ([], [])
    assert "b3" in board(world).text.lower()


async def test_a_file_is_refused_with_the_cause(world, wire):
    ada, _ = await mated(world)
    wire.uploads_limited = True
    refusal = answer_to(await ada.press(showing(world, "Download"), "Download"))
    assert "limited uploads in this server" in refusal.text
