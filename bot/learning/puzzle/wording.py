"""What the puzzle's screens share: its cards as a picture or in words, its dates and its marks."""

from collections.abc import Iterable
from datetime import date

from bot.onion.pictures.hand import HandPicture
from bot.onion.pictures.model import Cluster
from bot.onion.screens.cards import CardStyle, kind_name
from bot.ui.controls import control
from bot.ui.drawing.canvas import WIDTH
from bot.ui.menu import WayOn, menu_button
from bot.ui.screens import Button, Image, Tone
from bot.ui.text import listed, say
from data.puzzles.attempts import Attempt
from engine.cards import Special
from engine.puzzle.hand import DECK, Lay, Puzzle
from engine.puzzle.marking import Mark
from engine.scoring import Effect, Group

TALLEST = 640
"""Of a screen, as `bot.ui.height` reckons it."""

_ACTING = {Effect.ATUIN: Special.ATUIN, Effect.ARCHCHANCELLOR_WILD: Special.ARCHCHANCELLOR}


def style(puzzle: Puzzle) -> CardStyle:
    acting = {DECK.specials[special] for effect, special in _ACTING.items() if effect in puzzle.effects}
    return CardStyle(DECK, idle=frozenset(DECK.specials.values()) - acting)


def picture(clusters: Iterable[Cluster], in_words: Iterable[str], tallest: int = WIDTH) -> Image:
    return Image(HandPicture(DECK.name, False, tuple(clusters), tallest=tallest), ". ".join(in_words))


def day_name(day: date) -> str:
    return say("puzzle.date", day=day)


def weekday(level: int) -> str:
    return say(f"puzzle.weekday.{level}")


def title(attempt: Attempt) -> str:
    if attempt.day:
        return say("puzzle.title.daily", day=day_name(attempt.day))
    return say("puzzle.title.practice", weekday=weekday(attempt.level))


def stars(count: int) -> str:
    return "★" * count + "☆" * (Mark.BEST - count)


def duration(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def group_name(group: Group) -> str:
    name = kind_name(group.kind)
    return say("score.with_nulls", kind=name, count=group.nulls) if group.nulls else name


def group_names(groups: Iterable[Group]) -> str:
    return listed(map(group_name, groups), "unit")


def lay_id(laid: Lay) -> str:
    """In a control, so that it acts only on the groups that its screen showed."""
    return ".".join(map("".join, laid))


def play_button() -> Button:
    return Button(say("puzzle.button.today"), control("puzzle-today"), Tone.MAIN)


def leaderboard_button() -> Button:
    return Button(say("puzzle.button.leaderboard"), control("puzzle-board"))


def practice_button() -> Button:
    return Button(say("puzzle.button.practice"), control("puzzle-practice"))


def home_button() -> Button:
    return menu_button(WayOn.HOME)


def words_button(attempt: Attempt) -> Button:
    return Button(say("score.in_words"), control("puzzle-words", attempt.id))
