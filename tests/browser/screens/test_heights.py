"""Every picture screen of a crowded round fits a phone, with ranks that can be read.

Run it with `-s` for the figures.
"""

from functools import cache
from itertools import product

import pytest

from bot.onion.game import Onion
from bot.onion.pictures import faces
from bot.ui.drawing.lettering import Line
from bot.ui.text import entries_in, in_language
from data.modes import Practice
from data.table_record import Private
from data.tournaments.mode import TournamentTable
from engine.cards import DeckName
from tests.bot.onion import crowded
from tests.bot.speaking import TESTED, language_for
from tests.browser.phone import in_the_browser

TALLEST = {"DM": 600, "My hand": 600, "table": 700, "Showdown": 700, "practice": 700}
LEAST_RANK = 11
BILLING = TournamentTable(1, "The Mended Drum Midwinter Championship", stage=1, table=12, tables=20)


def rounds():
    yield crowded.every_special()
    yield crowded.crowd(crowded.every_special(wild=True, quick=True, all_at_once=True))
    yield crowded.caroc(quick=True)
    crippled = crowded.crippling(quick=True)
    list(crowded.states(crippled))  # Only its ending is unlike the others.
    yield crippled


def picture_screens():
    """Each one once, with its kind."""
    found = {}
    for case, table in enumerate(table for dealt in rounds() for table in crowded.states(dealt)):
        # A round has only one ending, so that is made in every language.
        for language in [language_for(case)] if table.live_round else TESTED:
            with in_language(language):
                found.update(dict.fromkeys(one for one in screens_of(table) if one[1].image))
    return list(found)


def screens_of(table):
    game = Onion()
    snapshot = crowded.snapshot(table, mode=BILLING if table.rules.deck is DeckName.CAROC else None)
    shown = [("table", game.table(snapshot)) if table.live_round else ("Showdown", game.result(snapshot))]
    if not table.live_round:
        practice = crowded.snapshot(table, Private(), Practice())
        shown.append(("practice", game.own_screen(practice, table.host, in_channel=True)))
    # Choices ahead make many more screens to measure, so one round has them.
    ahead = table.live_round and table.rules.quick and table.rules.deck is DeckName.CAROC
    hands = [
        snapshot,
        *([crowded.snapshot(crowded.choosing_ahead(table), mode=BILLING)] if ahead else []),
    ]
    for seen, player in product(hands, crowded.SEVEN):
        shown.append(("DM", game.own_screen(seen, player, in_channel=False)))
        shown.append(("My hand", game.own_screen(seen, player, in_channel=True)))
    return shown


@pytest.fixture
def painted(monkeypatch):
    """Paints a picture, and gives its size and the height in pixels of the shortest rank in it."""
    write, sprite, inked, ranks = Line.write, faces.sprite.__wrapped__, [], []
    shown_ranks = set()
    for language in TESTED:
        with in_language(language):
            shown_ranks.update(entries_in("cards.rank.short").values())

    def writing(line, *arguments):
        if line.text in shown_ranks:
            _, top, _, bottom = line.sprite.mask.point(lambda shade: 255 * (shade > 127)).getbbox()
            inked.append(bottom - top)
        write(line, *arguments)

    @cache
    def card_and_its_rank(*arguments):
        inked.clear()
        return sprite(*arguments), list(inked)

    def pasted(*arguments):
        image, rank = card_and_its_rank(*arguments)
        ranks.extend(rank)
        return image

    @cache
    def paint(picture):
        ranks.clear()
        return picture.paint().size, min(ranks)

    monkeypatch.setattr(Line, "write", writing)
    monkeypatch.setattr("bot.onion.pictures.spread.sprite", pasted)
    return paint


@in_the_browser
async def test_every_picture_screen_of_a_crowded_round_fits_a_phone(viewer, painted):
    kinds, screens = zip(*picture_screens(), strict=True)
    laid = await viewer.measure(screens, lambda picture: painted(picture)[0])
    by_kind = {kind: [n for n, one in enumerate(kinds) if one == kind] for kind in TALLEST}
    tallest = {kind: max(places, key=lambda n: laid[n].height) for kind, places in by_kind.items()}
    whole = await viewer.heights([screens[n] for n in tallest.values()])

    # A screen that was put together in the page is as tall as when it is posted whole.
    assert whole == pytest.approx([laid[n].height for n in tallest.values()], abs=1)
    faults = []
    for kind, places in by_kind.items():
        height = laid[tallest[kind]].height
        rank = min(painted(screens[n].image.picture)[1] * laid[n].scale for n in places)
        print(f"{kind}: {len(places)} screens, at most {height:.0f} px, ranks at least {rank:.1f} px")
        if height > TALLEST[kind] or rank < LEAST_RANK:
            faults.append((kind, height, rank, screens[tallest[kind]]))
    assert faults == []
