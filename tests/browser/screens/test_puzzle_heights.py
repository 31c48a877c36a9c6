"""The daily hand's screens, at their tallest, on a phone."""

from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta

from bot.learning.puzzle import laying, looking, results, wording
from bot.onion.screens import wrong_group
from bot.onion.screens.cards import cards_text
from bot.ui.height import height
from bot.ui.names import Names
from data.players import Player
from data.puzzles.attempts import Attempt, Turnout
from data.puzzles.records import PuzzleRanking, Record
from data.records.ranking import Page, Place
from engine.puzzle.choosing import choose
from engine.puzzle.hand import DECK, obvious
from engine.puzzle.marking import mark
from tests.bot.speaking import tallest_versions
from tests.browser.phone import in_the_browser

TALLEST = 700
MONDAY, CLOSES = date(2027, 9, 20), 1_900_000_000
NAMES = Names({n: Player(n, n, f"{n} Wilhelmina Mowbray-Hammond") for n in range(1, 12)})


RECORD = Record(1000, 500, 2000, 365, 365)
FIGURES = {PuzzleRanking.TODAY: (3, 4000), PuzzleRanking.STREAKS: (365, 0), PuzzleRanking.STARS: (2000, 500)}


def leaderboard(by):
    *places, own = (Place(1000 + player, player, *FIGURES[by]) for player in range(1, 12))
    return looking.leaderboard_screen(by, Page(1, 3, tuple(places), own), NAMES)


def screens_of(puzzle, level, words):
    day, laid = MONDAY + timedelta(days=level), obvious(puzzle.cards)
    go = Attempt(1, 1, 1, day, level, puzzle, (), 0, None, 59)
    named = cards_text(puzzle.cards, wording.style(puzzle), words)
    why = wrong_group.explained(puzzle.cards, named, puzzle.cards, DECK, puzzle.effects)
    done = replace(go, laid=laid, mark=mark(puzzle, laid))
    last = results.Answer(day, puzzle, Turnout(1000, 500, list(range(1, 11))), NAMES)
    return {
        "dealt": laying.hand(go, CLOSES, "", 1, words=words),
        "wrong": laying.hand(replace(go, laid=laid[-1:]), CLOSES, why, 1, words=words),
        "marked": results.marked(done, RECORD, CLOSES, words=words),
        "practice": results.marked(replace(done, day=None), None, None, words=words),
        "post": results.post(day + timedelta(days=1), 1000, last, words=words),
        "groups": laying.groups(go),
    }


def tallest(hands):
    """Of each kind, as reckoned."""
    found = defaultdict(list)
    for seed in range(hands):
        puzzle = choose(seed % 7, seed)
        for words in (False, True):
            for kind, shown in screens_of(puzzle, seed % 7, words).items():
                found[kind, shown.image is None].append(shown)
    found["leaderboard", True] = [*map(leaderboard, PuzzleRanking)]
    return {kind: max(screens, key=height) for kind, screens in found.items()}


@in_the_browser
async def test_the_tallest_screen_of_each_kind_fits_a_phone(viewer):
    screens = tallest_versions(lambda: tallest(14))
    heights = dict(zip(screens, await viewer.heights(screens.values()), strict=True))
    assert {kind: tall for kind, tall in heights.items() if tall > TALLEST} == {}
