from dataclasses import replace
from io import BytesIO
from itertools import combinations, pairwise

import pytest
from PIL import Image, ImageChops

from bot.boards.pictures.board import board_picture, route
from bot.boards.pictures.layout import layout
from bot.boards.pictures.tiles import Background, Tile, painted
from bot.ui import screens
from bot.ui.drawing.canvas import WIDTH
from bot.ui.drawing.draw import draw
from engine.boards.games import BOARD_GAMES
from engine.boards.model import PieceKind, Side
from tests.bot.boards.positions import (
    DWARF,
    ROCK,
    STONE,
    TROLL,
    black,
    chess,
    longest_trample,
    played,
    wandering,
    white,
)

PLAIN_TO_SEE = 60
"""A difference in brightness, out of 255."""


def in_grey(image):
    return image.convert("L")


def differing(one, other):
    """The squares that someone who sees no colour could tell apart in the two pictures."""
    difference = ImageChops.difference(in_grey(one.paint()), in_grey(other.paint()))
    plan = layout(one.view)
    boxes = {f"{file}{rank}": plan.box(f"{file}{rank}") for file in plan.columns for rank in plan.rows}
    return {
        square
        for square, (left, top, width, height) in boxes.items()
        if difference.crop((left, top, left + width, top + height)).getextrema()[1] > PLAIN_TO_SEE
    }


def digest(picture):
    return screens.Image(picture, "").picture_digest


@pytest.mark.parametrize("key", BOARD_GAMES)
def test_a_board_is_as_tall_as_it_says_no_taller_than_wide_and_small_to_send(key):
    for battle in wandering(key, 1, 60)[::20]:
        start = battle.legal[0].start
        ends = [move.end for move in battle.legal if move.start == start]
        for picture in (board_picture(battle), board_picture(battle, chosen=start, targets=ends)):
            png = draw(picture)
            assert Image.open(BytesIO(png)).size == (WIDTH, picture.height)
            assert picture.height <= WIDTH
            assert len(png) < 60_000


def test_drawing_one_picture_changes_no_other():
    plain = board_picture(played("thud"))
    before = draw(plain)
    draw(board_picture(played("thud", "O11 O9"), chosen="G7", targets=["F6"], doomed=["F1"]))
    assert draw(plain) == before


def test_a_digest_follows_what_is_shown_and_not_the_order_it_was_given_in():
    battle = played("thud")
    one, other = (board_picture(battle, targets=targets) for targets in (["F2", "F3"], ("F3", "F2", "F3")))
    before = digest(one)
    draw(one)
    assert before == digest(one) == digest(other) != digest(board_picture(battle))


def test_only_the_chessboard_turns():
    for key in ("thud", "koom-valley"):
        assert board_picture(played(key), bottom=Side.SECOND) == board_picture(played(key))
    upright, turned = (layout(board_picture(played("stealth-chess"), bottom=side).view) for side in Side)
    assert (turned.box("z8"), turned.box("d7")) == (upright.box("y1"), upright.box("e2"))


def test_every_piece_can_be_told_from_every_other_without_colour():
    chessmen = [army(kind) for army in (white, black) for kind in list(PieceKind)[4:]]
    pieces = [DWARF, TROLL, STONE, ROCK, *chessmen]
    tiles = {piece: in_grey(painted(Tile(44, 44, Background.DARK, piece))) for piece in pieces}
    for one, other in combinations(pieces, 2):
        unlike = sum(ImageChops.difference(tiles[one], tiles[other]).histogram()[PLAIN_TO_SEE:])
        assert unlike > 44 * 44 // 10, (one, other)


def test_each_mark_shows_on_its_own_squares_without_colour():
    battle = played("thud")
    plain = board_picture(battle)
    assert differing(plain, board_picture(battle, chosen="F1")) == {"F1"}
    assert differing(plain, board_picture(battle, targets=["F2", "G7"])) == {"F2", "G7"}
    assert differing(plain, board_picture(battle, doomed=["A6", "J9"])) == {"A6", "J9"}


def test_the_last_move_and_its_victims_are_shown():
    pieces = {"G6": TROLL, "E5": DWARF, "E7": DWARF, "A6": DWARF}
    picture = board_picture(played("thud", "G6 F6", pieces=pieces, turn=Side.SECOND))
    assert differing(picture, replace(picture, route=())) == {"G6", "F6"}
    assert differing(picture, replace(picture, taken=())) == {"E5", "E7"}


@pytest.mark.parametrize(
    ("battle", "square"),
    [
        (played("thud", "E7 F7", pieces={"E7": DWARF, "F7": TROLL, "A6": TROLL}), "F7"),
        (played("stealth-chess", "e4", "d5", "exd5"), "d5"),
    ],
)
def test_a_victim_is_shown_under_the_piece_that_took_its_square(battle, square):
    picture = board_picture(battle)
    assert differing(picture, replace(picture, taken=())) == {square}


def test_a_king_in_check_is_marked():
    picture = board_picture(chess("a1a8", a1=white("rook")))
    assert differing(picture, replace(picture, check=None)) == {"e8"}


def test_an_assassin_in_a_slurk_shows_its_count_and_its_entry():
    def lurking(entry, count):
        return board_picture(chess(y4=white("assassin", entry, count)))

    assert differing(lurking("y1", 3), lurking("y1", 13)) == {"y4"}
    assert differing(lurking("y1", 3), lurking("y7", 3)) == {"y1", "y4", "y7"}


def test_only_koom_valley_has_a_goal():
    thud, koom = played("thud", pieces={"H8": STONE}), played("koom-valley", pieces={"H8": ROCK})
    assert differing(board_picture(thud), board_picture(koom)) == {"H8", "F1", "G1", "H1", "J1", "K1"}


def test_a_tramples_arrow_passes_over_each_victim_once():
    ring = {"E6": TROLL, "H2": ROCK, **dict.fromkeys(("F6", "G7", "F8", "E7", "A6"), DWARF)}
    circling = played("koom-valley", pieces=ring, turn=Side.SECOND)
    long, longest = longest_trample()
    for battle, move in [(long, longest), *((circling, move) for move in circling.legal if move.victims)]:
        places = battle.game.grid.places
        stops = route(move, battle.game.grid)
        legs = pairwise(places[stop] for stop in stops)
        passed = [((x + next_x) / 2, (y + next_y) / 2) for (x, y), (next_x, next_y) in legs]
        assert (stops[0], stops[-1]) == (move.start, move.end)
        assert sorted(passed) == [places[victim] for victim in move.victims]
        assert board_picture(battle.play(move)).paint().width == WIDTH
