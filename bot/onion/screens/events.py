"""A round's events in words."""

from bot.onion.screens.cards import Style, cards_text
from bot.ui.names import Names
from bot.ui.text import say
from engine.money import money
from engine.round.events import Event, What

_PLAINER_WHEN_ZERO = (What.BET, What.MATCHED, What.SWAPPED, What.WON)


def event_text(event: Event, names: Names, style: Style, words: bool = False) -> str:
    key: str = event.what
    if event.what is What.DECLARED:
        key = f"declared.{event.declaration}"
    elif event.what in _PLAINER_WHEN_ZERO and not (event.amount or event.count):
        key += "_nothing"
    cards = cards_text(event.cards, style, words)
    return say(
        f"events.{key}", name=names(event.player), amount=money(event.amount), count=event.count, cards=cards
    )
