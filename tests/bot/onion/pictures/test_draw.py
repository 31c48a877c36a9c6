import asyncio
from io import BytesIO
from random import Random

import pytest
from msgspec import structs
from PIL import Image, ImageChops

from bot.community.screens.chart import WalletChart
from bot.onion.pictures.faces import LARGE, MINI, SMALL, sprite
from bot.onion.pictures.hand import HandPicture
from bot.onion.pictures.model import Row
from bot.onion.pictures.ranking import RankingPicture
from bot.onion.pictures.seats import ShowdownPicture, TablePicture
from bot.painter import painter
from bot.ui.drawing.canvas import WIDTH, cloth
from bot.ui.drawing.draw import draw
from bot.ui.drawing.lettering import fit
from bot.ui.names import ALWAYS_SHOWN, Names
from data.players import Player
from engine.cards import DeckName
from tests.bot.onion.pictures.looking import changed, cluster, seen
from tests.bot.sample_pictures import KINDS

STANDARD = DeckName.STANDARD
TEN = ["2c", "3w", "4s", "5v", "6h", "7u", "8d", "9o", "Tc", "Ah"]
HOSTILE = [
    "W" * 32,
    "Ｗ" * 32,
    "a\nb\nc\nd",
    "\u202eevil",
    "Z" + "\u0351\u0357" * 99,
    "🧅" * 32,
    "葱" * 32,
    "",
]


def hand(*clusters):
    return HandPicture(STANDARD, False, clusters)


def seats(kind, *rows):
    return kind(STANDARD, False, rows)


def split(lengths):
    codes = iter(TEN)
    return tuple(cluster(" ".join(next(codes) for _ in range(length)), "group") for length in lengths)


def count_cards(image, size):
    """Counts whole cards by their top edges: unbroken runs of paper, with none just above."""
    paper = image.getchannel("B").point(lambda blue: 255 * (blue > 215)).tobytes()
    edge = b"\xff" * (size.plain.width - 2 * size.radius)
    lines = [paper[start : start + image.width] for start in range(0, len(paper), image.width)]
    count, y = 0, 0
    while y < len(lines):
        found = lines[y].count(edge)
        count += found
        y += size.height if found else 1
    return count


@pytest.mark.parametrize("kind", KINDS)
def test_the_largest_of_each_kind_is_a_small_png(kind):
    png = draw(KINDS[kind](Random(1)))
    image = Image.open(BytesIO(png))
    assert (image.format, image.mode, image.width) == ("PNG", "P", WIDTH)
    assert image.height < 2 * WIDTH
    assert len(png) < 150_000


def crowded_hand(_):
    others = [Row(name, "Dealer", (cluster("2c Qs 4s - - - - -"),)) for name in ("Gytha", "Magrat")]
    own = (
        cluster("Th Ah", "two-card onion", marked=True, hidden=True),
        cluster("8h Kw", "spare", note="null"),
    )
    return HandPicture(STANDARD, False, own, tuple(others), "null: counts as nothing")


@pytest.mark.parametrize("make", [crowded_hand, KINDS["table of seven"], KINDS["Showdown of seven"]])
def test_a_picture_made_in_the_palette_looks_like_one_blended_in_full_colour(make, monkeypatch):
    picture = make(Random(1))
    quick = seen(picture)
    for module in ("hand", "seats"):
        monkeypatch.setattr(f"bot.onion.pictures.{module}.indexed_cloth", cloth)
    assert picture.paint().mode == "RGB"
    differences = ImageChops.difference(quick, seen(picture)).convert("L").histogram()
    assert sum(differences[16:]) < sum(differences) / 2000


def test_the_usual_table_of_seven_is_no_taller_than_wide():
    image = seen(KINDS["table of seven"](Random(1)))
    assert image.height <= image.width


async def test_pictures_asked_for_together_with_cold_caches_draw_the_same_bytes():
    pictures = [make(Random(2)) for make in KINDS.values()]
    alone = [draw(picture) for picture in pictures]
    sprite.cache_clear()
    fit.cache_clear()
    assert await asyncio.gather(*map(painter.draw, pictures[::-1] * 2)) == alone[::-1] * 2


@pytest.mark.parametrize(
    "lengths",
    [(1,), (5,), (10,), (7, 3), (8, 2), (2, 8), (4, 3, 3), (2, 2, 2, 2, 2), (2, 2, 2, 2, 1, 1), (4, 0)],
)
def test_every_card_is_in_view_however_a_hand_is_grouped(lengths):
    clusters = split(lengths)
    large = seen(hand(*clusters))
    assert count_cards(large, LARGE) == sum(lengths)
    assert large.height <= large.width
    assert count_cards(seen(seats(ShowdownPicture, Row("Esme", "", clusters))), SMALL) == sum(lengths)


@pytest.mark.parametrize("face_up", range(11))
def test_a_seat_shows_its_face_up_cards_and_stays_on_the_cloth(face_up):
    held = cluster(" ".join(TEN[:face_up] + ["-"] * (10 - face_up)))
    image = seen(seats(TablePicture, Row("Esme", "Dealer", (held,))))
    assert count_cards(image, MINI if face_up in (7, 8) else SMALL) == face_up
    assert len(image.crop((WIDTH - 4, 0, WIDTH, image.height)).getcolors()) == 1


def test_the_number_of_face_down_cards_shows():
    tables = [seats(TablePicture, Row("Esme", "", (cluster("- " * count),))) for count in range(11)]
    assert len(set(map(draw, tables))) == 11


@pytest.mark.parametrize("kind", [TablePicture, ShowdownPicture])
@pytest.mark.parametrize("name", HOSTILE, ids=lambda name: ascii(name)[:14])
def test_a_name_never_reaches_the_cards_or_the_next_seat(kind, name):
    row = Row("Esme", "Dealer", (cluster("2c 3w 4s 5v 6h - - - - -"),))
    _, top, right, bottom = changed(seats(kind, row, row), seats(kind, structs.replace(row, title=name), row))
    assert top > 6
    assert bottom < (62 if kind is TablePicture else 44)
    assert right < (270 if kind is TablePicture else 660)


@pytest.mark.parametrize("kind", [TablePicture, ShowdownPicture])
@pytest.mark.parametrize("face_up", range(11))
def test_every_seat_is_drawn_with_its_own_name_wherever_it_sits(kind, face_up, monkeypatch):
    typed = ["洋葱", "大蒜", "W" * 20, "W" * 19 + "M", "W" * 6 + "M" * 14]
    names = Names({n: Player(n, None, name) for n, name in enumerate(typed, 1)})
    held = (cluster(" ".join(TEN[:face_up] + ["-"] * (10 - face_up))),)
    written = {}

    def recording_fit(text, *sizes):
        written[text] = fit(text, *sizes)
        return written[text]

    monkeypatch.setattr("bot.onion.pictures.seats.fit", recording_fit)
    seats(kind, *(Row(names.plain(n), "+$100.00", held, winner=n == 3) for n in (5, 4, 3, 2, 1))).paint()
    drawn_as = [written[names.plain(n)].text for n in range(1, 6)]
    assert drawn_as[:2] == ["#1", "#2"]
    assert len(set(drawn_as)) == len(typed)
    assert all(text.startswith("W" * ALWAYS_SHOWN) for text in drawn_as[2:4])


@pytest.mark.parametrize("kind", [TablePicture, ShowdownPicture])
def test_winning_folding_and_marking_show_in_greyscale(kind):
    row = Row("Esme", "", (cluster("Kh Ah", "two-card onion"),))
    marked = structs.replace(row, clusters=(cluster("Kh Ah", "two-card onion", marked=True),))
    rows = [row, marked, structs.replace(row, winner=True), structs.replace(row, folded=True)]
    shapes = {
        seen(seats(kind, row)).convert("L").point(lambda shade: 255 * (shade > 140)).tobytes() for row in rows
    }
    assert len(shapes) == len(rows)


def test_a_note_goes_under_its_card_and_hides_none_of_it():
    plain, noted = seen(hand(cluster("Kw"))), seen(hand(cluster("Kw", note="killed")))
    above_the_corners = (0, 0, WIDTH, 14 + LARGE.height - LARGE.radius)
    assert plain.crop(above_the_corners) == noted.crop(above_the_corners)
    assert (
        changed(hand(cluster("8h", note="null")), hand(cluster("8h", note="wild 7")))[1] >= 14 + LARGE.height
    )


def test_only_the_hidden_card_is_marked():
    first, second = cluster("2c", hidden=True), cluster("3c", hidden=True)
    left, _, right, _ = changed(hand(first, second), hand(first, cluster("3c")))
    assert WIDTH / 2 < left < right < WIDTH / 2 + 2 * LARGE.plain.width


def test_a_long_description_stops_short_of_the_example():
    row = Row("Great Onion", "", (cluster(" ".join(TEN)),))
    _, _, right, _ = changed(
        RankingPicture((row,)), RankingPicture((structs.replace(row, detail="word " * 30),))
    )
    assert right < WIDTH - 400


def line_heights(*points):
    """How far down the gold line is near its left end and at its right end."""
    image = seen(WalletChart(points, "high", "low", "first", "last"))
    gold = image.getchannel("R").point(lambda red: 255 * (red > 200))
    return tuple(sum(gold.crop((x, 0, x + 1, 320)).getbbox()[1::2]) // 2 for x in (120, WIDTH - 22))


def test_the_wallet_line_follows_the_balance():
    start, end = line_heights((0, 100), (50, 300), (99, 900))
    assert start > end
    assert line_heights((0, 900), (50, 300), (99, 100)) == (end, start)


@pytest.mark.parametrize("points", [[(5, 0)], [(5, 70), (9, 70)], [(5, 70), (5, 70)]])
def test_a_balance_that_never_moved_is_a_level_line(points):
    start, end = line_heights(*points)
    assert start == end


def test_transfers_in_one_second_keep_their_order():
    start, end = line_heights((5, 900), (5, 100))
    assert start < end
