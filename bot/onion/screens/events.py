"""A round's events in words."""

from collections.abc import Sequence
from dataclasses import replace

from bot.onion.screens.cards import CardStyle, cards_text
from bot.ui.names import Names
from bot.ui.text import money, say
from engine.round.events import Event, What
from engine.values import PlayerId

_PLAINER_WHEN_ZERO = (What.BET, What.MATCHED, What.SWAPPED, What.ACCEPTED, What.WON)
_UNREMARKABLE = (What.ANTE, What.SHOWED)
_RAISING = (What.MATCHED, What.RAISED)
_ABOUT_NO_ONE = (What.RESTARTED, What.DIED)


def event_text(
    event: Event,
    names: Names,
    style: CardStyle,
    words: bool = False,
    *,
    pictured: bool = False,
    you: PlayerId | None = None,
) -> str:
    """If `pictured`, the cards are left to a picture."""
    key: str = event.what
    if event.what is What.DECLARED:
        key = f"declared.{event.declaration}"
    elif event.what in _PLAINER_WHEN_ZERO and not (event.amount or event.count):
        key += "_nothing"
    elif pictured and event.what in (What.FACE_UP, What.TURNED_UP):
        key += "_pictured"
    own = event.player == you and event.what not in _ABOUT_NO_ONE
    cards = cards_text(event.cards, style, words) if event.cards else ""
    text = say(
        f"events.you.{key}" if own else f"events.{key}",
        name=names(event.player),
        amount=money(event.amount),
        count=event.count or len(event.cards),
        cards=cards,
    )
    return say("events.by_clock", event=text) if event.by_clock else text


def recent(
    log: Sequence[Event], most: int, names: Names, style: CardStyle, words: bool, you: PlayerId | None = None
) -> list[str]:
    """The last few things that everyone saw, oldest first. Cards are named only in words."""
    told: list[str] = []
    following = None
    for event in reversed(purchases_summed(log)):
        if len(told) == most:
            break
        if event.audience is None and event.what not in _UNREMARKABLE:
            # The match that comes with a raise goes without saying.
            if (event.what, following) != _RAISING:
                told.append(event_text(event, names, style, words, pictured=not words, you=you))
            following = event.what
    return told[::-1]


def purchases_summed(log: Sequence[Event]) -> list[Event]:
    """Cards bought one at a time make one purchase, which stands where the last of them did."""
    bought = What.BOUGHT
    places = [place for place, event in enumerate(log) if event.what is bought]
    if len(places) < 2:
        return list(log)
    summed: list[Event | None] = list(log)
    so_far: dict[PlayerId, tuple[int, Event]] = {}
    for place in places:
        event = log[place]
        if event.player in so_far:
            was_at, earlier = so_far[event.player]
            event = replace(event, count=earlier.count + event.count, amount=earlier.amount + event.amount)
            summed[was_at], summed[place] = None, event
        so_far[event.player] = place, event
    return list(filter(None, summed))
