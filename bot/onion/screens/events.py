"""A round's events in words."""

from collections.abc import Sequence
from itertools import zip_longest

from bot.onion.screens.cards import Style, cards_text
from bot.ui.names import Names
from bot.ui.text import say
from engine.money import money
from engine.round.events import Event, What

_PLAINER_WHEN_ZERO = (What.BET, What.MATCHED, What.SWAPPED, What.WON)
_UNREMARKABLE = (What.ANTE, What.SHOWED)


def event_text(
    event: Event, names: Names, style: Style, words: bool = False, *, pictured: bool = False
) -> str:
    """If `pictured`, the cards are left to a picture."""
    key: str = event.what
    if event.what is What.DECLARED:
        key = f"declared.{event.declaration}"
    elif event.what in _PLAINER_WHEN_ZERO and not (event.amount or event.count):
        key += "_nothing"
    elif pictured and event.what in (What.FACE_UP, What.TURNED_UP):
        key += "_pictured"
    cards = cards_text(event.cards, style, words)
    text = say(
        f"events.{key}",
        name=names(event.player),
        amount=money(event.amount),
        count=event.count or len(event.cards),
        cards=cards,
    )
    return say("events.by_clock", event=text) if event.by_clock else text


def recent(log: Sequence[Event], most: int, names: Names, style: Style, words: bool) -> list[str]:
    """The last few things that everyone saw, oldest first. Cards are named only in words."""
    public = [event for event in log if event.audience is None and event.what not in _UNREMARKABLE]
    told = [event for event, following in zip_longest(public, public[1:]) if not _raises(event, following)]
    return [event_text(event, names, style, words, pictured=not words) for event in told[-most:]]


def _raises(event: Event, following: Event | None) -> bool:
    """Whether it is the match that comes with a raise, which goes without saying."""
    return event.what is What.MATCHED and following is not None and following.what is What.RAISED
