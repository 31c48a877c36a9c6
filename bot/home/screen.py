"""Home's screen: what is waiting, what can be joined, any news, and a button for everything else."""

from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec import Struct, structs

from bot.community.screens.setting_up import setup_button
from bot.home.my_games import ListedGame, Urgency, entry_blocks
from bot.ui.height import first_within
from bot.ui.menu import WayOn, home_buttons
from bot.ui.screens import Accent, Block, Button, Screen, lines, rows, screen
from bot.ui.text import say

TALLEST = 600
MOST_LISTED = 4

Line = tuple[str, Button | None]
"""A few words, and the tap that follows from them."""


class HomeScene(Struct, frozen=True):
    games: Sequence[ListedGame]
    joinable: Sequence[Line] = ()
    notices: Sequence[Line] = ()
    """Most pressing first. On a crowded screen, the last give way."""
    offer_set_up: bool = False
    results: Sequence[str] = ()
    """The last week's and season's, which give way only to the most pressing notice."""
    deals: str | None = None
    """How far they are with this week's. It gives way first, since its button leads to the same."""


def home_screen(scene: HomeScene) -> Screen:
    waiting = [one for one in scene.games if one.urgency is Urgency.WAITING]
    sizes = list(_fullest_first(len(waiting), len(scene.joinable), len(scene.notices)))
    fullest = _home(scene, waiting, *sizes[0])
    scene = structs.replace(scene, deals=None)
    fuller = (_home(scene, waiting, *size) for size in sizes)
    bare = structs.replace(scene, results=())
    barer = (_home(bare, waiting, min(len(waiting), 1), 0, notices) for notices in (1, 0))
    return first_within(TALLEST, chain([fullest], fuller, barer))


def _fullest_first(waiting: int, joinable: int, notices: int) -> Iterator[tuple[int, int, int]]:
    """How many of each to list. Games left out are counted, and are a tap away, so they give way first."""
    waiting, joinable = min(waiting, MOST_LISTED), min(joinable, MOST_LISTED)
    while waiting > 1 or joinable:
        yield waiting, joinable, notices
        if joinable >= waiting:
            joinable -= 1
        else:
            waiting -= 1
    for count in range(notices, 1, -1):
        yield waiting, 0, count
    yield waiting, 0, 1


def _home(scene: HomeScene, waiting: Sequence[ListedGame], games: int, tables: int, notices: int) -> Screen:
    return screen(
        *(_waiting(waiting, games) if waiting else [_welcome(len(scene.games))]),
        *(_joinable(scene.joinable, tables) if scene.joinable else ()),
        *_notices(scene.notices[:notices]),
        lines(scene.deals, *scene.results),
        *home_buttons(None if waiting else WayOn.PLAY_NOW, setup_button() if scene.offer_set_up else None),
        accent=Accent.TURN if waiting else Accent.FELT,
    )


def _notices(notices: Sequence[Line]) -> Iterator[Block]:
    for text, button in notices:
        yield text
        yield from rows([button])


def _welcome(games: int) -> str:
    return lines(say("home.heading"), say("home.at_leisure", count=games) if games else say("home.welcome"))


def _waiting(waiting: Sequence[ListedGame], shown: int) -> list[Block | None]:
    rest = len(waiting) - shown
    return [
        say("home.waiting"),
        *entry_blocks(waiting[:shown]),
        say("home.more_waiting", count=rest) if rest else None,
    ]


def _joinable(joinable: Sequence[Line], shown: int) -> list[Block | None]:
    if not shown:
        return [say("home.all_open", count=len(joinable))]
    rest = len(joinable) - shown
    return [
        lines(say("home.open"), *(text for text, _ in joinable[:shown])),
        *rows(button for _, button in joinable[:shown]),
        say("home.more_open", count=rest) if rest else None,
    ]
