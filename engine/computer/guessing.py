"""What one seat knows of the cards, and seeded guesses at the rest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from engine.cards import DECKS, Cards
from engine.computer.gauge import OPENING, Eights, eights_for
from engine.computer.swapping import likelihood, rivals_swapper
from engine.round.actions import Ask
from engine.round.events import What
from engine.round.magic import Declaration, Magic
from engine.round.state import Phase
from engine.round.view import RoundView, own
from engine.rules import MAX_SWAP, Modifier
from engine.values import PlayerId

_OPENINGS_PER_GUESS = 4
_TRIES_TO_FIT = 10
_PEEK = 2


@dataclass(frozen=True)
class Rival:
    player: PlayerId
    shown: Cards
    hidden_count: int
    swapped: int | None
    """None until they have drawn."""
    senior: bool
    """Whether they win a tie with the viewer."""


@dataclass(frozen=True)
class Knowledge:
    """Everything in a view that bears on the cards, and nothing about the money."""

    player: PlayerId
    hand: Cards
    may_draw: bool
    rivals: tuple[Rival, ...]
    unseen: Cards
    magic: Magic
    barred: tuple[tuple[PlayerId, Cards], ...]
    """Cards that cannot be declared."""
    dealt_in: int


class Guess(NamedTuple):
    """One way that the unseen cards might lie."""

    coming: Cards
    """The viewer's own cards to come: the second deal, then the draw."""
    hands: tuple[Cards, ...]
    """Each rival's whole hand, the five that they hold after the draw first."""
    peek: Cards


def barred_cards(view: RoundView, player: PlayerId) -> Cards:
    """Cards that the player cannot declare: dealt face up under Kirschke's rule, or too late."""
    barred = view.seat(player).dealt_up if view.rules.kirschke else ()
    if view.phase is Phase.LAYING:
        return tuple(view.deck.specials.values())
    return (*barred, view.magic.card(Declaration.FOOL)) if view.phase is Phase.COMPARISON else barred


def unseen_cards(view: RoundView) -> Cards:
    me = own(view)
    seen = Counter(me.hand + view.discards)
    seen.update(card for seat in view.seats if seat.player != me.player for card in seat.shown)
    # A declared card may since have left its hand.
    seen |= Counter({view.magic.card(declaration) for declaration, _ in view.magic.declared})
    if me.decision and me.decision.ask is Ask.PICK:
        seen.update(me.decision.options[0].cards)
    return tuple((Counter(view.deck.cards) - seen).elements())


def swap_counts(view: RoundView) -> dict[PlayerId, int]:
    return {event.player: event.count for event in view.log if event.what is What.SWAPPED}


def knowledge_of(view: RoundView) -> Knowledge:
    me = own(view)
    swapped = swap_counts(view)
    seniority = [view.dealer, *(seat.player for seat in view.seats)]
    rivals = tuple(
        Rival(
            seat.player,
            seat.shown,
            seat.hidden_count,
            swapped.get(seat.player),
            seniority.index(seat.player) < seniority.index(me.player),
        )
        for seat in view.still_in
        if seat.player != me.player
    )
    barred = tuple((seat.player, barred_cards(view, seat.player)) for seat in view.still_in)
    may_draw = me.player not in swapped
    unseen = unseen_cards(view)
    return Knowledge(me.player, me.hand, may_draw, rivals, unseen, view.magic, barred, len(view.seats))


@lru_cache(maxsize=4)
def guesses(known: Knowledge, seed: int, count: int) -> tuple[Guess, ...]:
    """Deal the unseen cards again and again, with every rival drawing as well as the rule of thumb does."""
    rng = Random(seed)
    hand_size = DECKS[known.magic.deck].hand_size
    coming = hand_size - len(known.hand) + (MAX_SWAP if known.may_draw else 0)
    needed = coming + _PEEK + sum(hand_size - len(rival.shown) for rival in known.rivals)
    openings = _Openings(known, rng, _OPENINGS_PER_GUESS * count)
    found = []
    for _ in range(count):
        stock = _Stock(known.unseen, rng, spare=len(known.unseen) - needed)
        kept = [openings.kept_by(rival, stock) for rival in known.rivals]
        hands = tuple(
            held + stock.deal(hand_size - len(held) - len(rival.shown)) + rival.shown
            for rival, held in zip(known.rivals, kept, strict=True)
        )
        found.append(Guess(stock.deal(coming), hands, stock.deal(_PEEK)))
    return tuple(found)


_Places = Sequence[int]


class _Stock:
    """The unseen cards by place, since the Caroc deck has some that are alike."""

    def __init__(self, cards: Cards, rng: Random, spare: int) -> None:
        self._cards, self._random, self._spare = cards, rng.random, spare
        self.gone: set[int] = set()

    def deal(self, count: int) -> Cards:
        size = len(self._cards)
        places = []
        for _ in range(min(count, size - len(self.gone))):
            while (place := int(self._random() * size)) in self.gone:
                pass
            self.gone.add(place)
            places.append(place)
        return tuple([self._cards[place] for place in places])

    def take(self, places: _Places) -> Cards:
        free = [place for place in places if place not in self.gone]
        self.gone.update(free)
        return tuple([self._cards[place] for place in free])

    def throw_away(self, places: _Places) -> None:
        """Discards stay out of play unless the stock would run out."""
        self._spare -= len(self.take(places[: max(0, self._spare)]))


class _Openings:
    """First deals that rivals might have had, each as likely as the number of cards that they swapped."""

    def __init__(self, known: Knowledge, rng: Random, count: int) -> None:
        magic = known.magic
        self._rng, self._unseen = rng, known.unseen
        self._swapper = rivals_swapper(magic, known.player, known.dealt_in)
        shown_at_once = eights_for(magic, known.player) is Eights.WILD and Modifier.SENDER in magic.modifiers
        absent = magic.card(Declaration.SENDER) if shown_at_once else None
        places = [place for place, card in enumerate(known.unseen) if card != absent]
        swapped = {rival.swapped for rival in known.rivals if rival.hidden_count}
        self._deals = [rng.sample(places, OPENING) for _ in range(count if swapped else 0)]
        usual = [self._swapper.usual_count([known.unseen[place] for place in deal]) for deal in self._deals]
        self._weights = {
            cards: list(accumulate([likelihood(cards, one) for one in usual])) for cards in swapped
        }

    def kept_by(self, rival: Rival, stock: _Stock) -> Cards:
        if not rival.hidden_count:
            return ()
        for _ in range(_TRIES_TO_FIT):
            (deal,) = self._rng.choices(self._deals, cum_weights=self._weights[rival.swapped])
            if stock.gone.isdisjoint(deal):
                break
        hand, kept, thrown = [self._unseen[place] for place in deal], list(deal), []
        for card in self._swapper.best_swap(hand, rival.swapped):
            thrown.append(kept.pop(hand.index(card)))
            hand.remove(card)
        cards = stock.take(kept[: rival.hidden_count])
        stock.throw_away(thrown)
        return cards
