"""Why a swap keeps what it keeps, for a screen to put into a few words."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from engine.advice import CLEAR_LEAD, group_broken_by, lead_of, swap_keeping_the_group
from engine.cards import Cards, Special, without
from engine.computer.gauge import Eights, eights_for
from engine.round.view import RoundView, own
from engine.rules import MAX_SWAP, Modifier
from engine.scoring import Kind

_HELP_THEIR_HOLDER = frozenset(Special) - {Special.DEATH, Special.SENDER}


class Aim(StrEnum):
    KEEP_ALL = "keep-all"
    WILD_EIGHTS = "wild-eights"
    ONIONS = "onions"
    """Aces and pictures, at least one of each."""
    SPECIAL = "special"
    """Special cards that their holder can use."""
    ACES = "aces"
    """Towards Onions, with no picture yet."""
    BAGELS = "bagels"
    """Two or more tens or pictures, while someone may yet declare the Fool."""
    ROYAL = "royal"
    """Two or more sevens."""
    LONG_ONION = "long-onion"
    """Low cards: aces to fives, and null eights. Not if more low cards go than stay."""
    PICTURES = "pictures"
    """Towards Onions, with no ace yet."""
    FRESH_START = "fresh-start"
    """None of those, so as many cards go as may."""
    ODDS = "odds"
    """Nothing simple can be said."""


@dataclass(frozen=True)
class SwapReason:
    aim: Aim
    cards: Cards
    """The kept cards that the aim is about. Others may be kept too."""
    breaks: Kind | None
    """The hand's highest group, if the cards kept do not make one of that kind."""
    wins_more_often: bool = False
    """Whether the swap clearly does better than any that keeps that group."""


def swap_reason(view: RoundView, swap: Cards) -> SwapReason:
    if not swap:
        return SwapReason(Aim.KEEP_ALL, (), None)
    kept = without(own(view).hand, swap)
    otherwise = Aim.FRESH_START if len(swap) == MAX_SWAP else Aim.ODDS
    aim, cards = next(_aims(view, kept, swap), (otherwise, ()))
    broken = group_broken_by(view, swap)
    clearly = broken is not None and lead_of(view, swap, swap_keeping_the_group(view)) >= CLEAR_LEAD
    return SwapReason(aim, cards, broken, clearly)


def _aims(view: RoundView, kept: Cards, swap: Cards) -> Iterator[tuple[Aim, Cards]]:
    """Every aim that is true of the kept cards, the most telling first."""
    deck, on = view.deck, view.magic.modifiers
    state = eights_for(view.magic, own(view).player)
    aces_count = state is not Eights.SENDER
    live = tuple(card for card in kept if aces_count or card[0] != "A")

    def ranked(ranks: str, besides: Cards = ()) -> Cards:
        return tuple(card for card in live if card[0] in ranks or card in besides)

    eights = tuple(card for card in kept if card in deck.eights)
    usable = {deck.specials[part] for part in _HELP_THEIR_HOLDER if Modifier[part.name] in on}
    aces, pictures = ranked("A"), ranked("JQK")
    low_thrown = sum(card[0] in "2345" for card in swap)
    low = ranked("A2345", eights if state is Eights.NULL else ())
    if eights and state in (Eights.WILD, Eights.SENDER):
        yield Aim.WILD_EIGHTS, eights
    if aces and pictures:
        yield Aim.ONIONS, ranked("AJQK")
    if specials := tuple(card for card in kept if card in usable):
        yield Aim.SPECIAL, specials
    if aces and 2 * len(aces) >= len(low):
        yield Aim.ACES, aces
    if len(tens := ranked("TJQK")) > 1 and Modifier.FOOL in on and deck.specials[Special.FOOL] not in swap:
        yield Aim.BAGELS, tens
    if len(sevens := ranked("7")) > 1:
        yield Aim.ROYAL, sevens
    if low and len(low) >= low_thrown:
        yield Aim.LONG_ONION, low
    if pictures and aces_count:
        yield Aim.PICTURES, pictures
