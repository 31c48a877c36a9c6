"""Quick judgements from one seat's view, cheap enough to make while drawing a screen."""

from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import combinations, zip_longest
from statistics import fmean

from engine.cards import DECKS, Card, Cards, Deck, DeckName, in_order, without
from engine.computer.foresight import foresee, helps, standing_under, strength_under
from engine.computer.gauge import OPENING, chance_against, gauge_for
from engine.computer.guessing import barred_cards, unseen_cards
from engine.computer.swapping import Swapper, swapper_for
from engine.round.actions import Action, Ask, Move
from engine.round.magic import Declaration, Magic, Reach, Timing
from engine.round.results import ShownHand
from engine.round.view import RoundView, decision_of, own
from engine.scoring import Arrangement, Effect, Effects, Kind, arrange, strength
from engine.values import PlayerId

CLEAR_LEAD = 0.1
"""A fitted chance can be several points out, so only a lead of this much is sure."""
_SOME_LEAD = 0.02
"""In sampled play, a group that is broken for less than this would more often have been better kept."""
_DOUBLE_ONIONS = (Kind.DOUBLE_ONION, Kind.ELEPHANTS_DOUBLE_ONION)


@dataclass(frozen=True)
class Difference:
    """The highest group that one effect changed. None is no group."""

    effect: Effect
    without: Kind | None
    made: Kind | None


def differences(hand: ShownHand, deck: Deck) -> list[Difference]:
    """The Fool is left out: he changes what groups are worth, for everyone alike."""
    made = [group.kind for group in hand.arrangement.groups]
    found = []
    for effect in Effect:
        if effect in hand.effects and effect not in (Effect.FOOL, Effect.OCTAVO):
            otherwise = [group.kind for group in arrange(hand.cards, deck, hand.effects - {effect}).groups]
            changed = [pair for pair in zip_longest(otherwise, made) if pair[0] != pair[1]]
            if changed:
                found.append(Difference(effect, *changed[0]))
    return found


def differences_by_player(
    shown: tuple[tuple[ShownHand, ...], DeckName], _seed: int
) -> dict[PlayerId, list[Difference]]:
    """A job for a worker, since it scores every hand again for each modifier."""
    hands, deck = shown
    return {hand.player: differences(hand, DECKS[deck]) for hand in hands}


def expected_effects(view: RoundView, hand: Cards, magic: Magic | None = None) -> Effects:
    """What will be in force for the viewer at Showdown, as far as their own cards settle it."""
    return _expected_magic(view, hand, magic or view.magic).effects_for(own(view).player)


def best_so_far(view: RoundView, magic: Magic | None = None) -> Arrangement:
    return _arranged(view, own(view).hand, magic)


def _arranged(view: RoundView, hand: Cards, magic: Magic | None = None) -> Arrangement:
    player = own(view).player
    return _arranged_under(magic or view.magic, player, hand, barred_cards(view, player), view.rules.by_hand)


@lru_cache(maxsize=1024)
def _arranged_under(magic: Magic, player: PlayerId, hand: Cards, barred: Cards, by_hand: bool) -> Arrangement:
    """A hand is shown at every move, and changes at few."""
    effects = _with_own(magic, player, hand, barred, by_hand).effects_for(player)
    return arrange(hand, DECKS[magic.deck], effects)


def better_pick(view: RoundView, choices: Cards) -> Card:
    me = own(view)
    if len(me.hand) < OPENING:
        return max(choices, key=lambda card: gauge_for(view.magic, me.player).promise((*me.hand, card)))
    return max(choices, key=lambda card: _strength(view, (*me.hand, card)))


def suggested_swap(view: RoundView) -> Cards:
    """The best by the fitted tables, unless it would break a group for too small a gain."""
    me = own(view)
    best = _swapper(view).suggestion(me.hand)
    broken = group_broken_by(view, best)
    if broken is None:
        return best
    keeping = swap_keeping_the_group(view)
    needed = CLEAR_LEAD if broken in _DOUBLE_ONIONS else _SOME_LEAD
    return best if lead_of(view, best, keeping) >= needed else keeping


def group_broken_by(view: RoundView, swap: Cards) -> Kind | None:
    """The hand's highest group, if the cards kept do not make one of that kind."""
    groups = best_so_far(view).groups
    return groups[0].kind if groups and not _keeps(view, swap, groups[0].kind) else None


def _keeps(view: RoundView, swap: Cards, kind: Kind) -> bool:
    return any(group.kind is kind for group in _arranged(view, without(own(view).hand, swap)).groups)


def swap_keeping_the_group(view: RoundView) -> Cards:
    """The best swap that leaves the hand's highest group."""
    hand, highest = own(view).hand, best_so_far(view).groups[0]
    others = without(hand, highest.cards)
    swaps = [swap for count in range(len(others) + 1) for swap in combinations(others, count)]
    best_first = sorted(swaps, key=partial(_swapper(view).chance, hand), reverse=True)
    # A group may need a card that is not in it, such as Great A'Tuin.
    return in_order(next(swap for swap in best_first if _keeps(view, swap, highest.kind)))


def lead_of(view: RoundView, swap: Cards, other: Cards) -> float:
    """How much better its chance of winning is than the other's, by the fitted tables."""
    chance = partial(_swapper(view).chance, own(view).hand)
    return chance(swap) - chance(other)


def _swapper(view: RoundView) -> Swapper:
    return swapper_for(view.magic, own(view).player, len(view.still_in) - 1)


def rough_chance(view: RoundView) -> float:
    """The chance of the best hand, going by the viewer's own cards and the number of players alone."""
    me, rivals = own(view), len(view.still_in) - 1
    if len(me.hand) <= OPENING:
        return chance_against(gauge_for(view.magic, me.player).promise(me.hand), rivals)
    magic = foresee(view.magic, {me.player: me.hand}, {me.player: barred_cards(view, me.player)})
    return standing_under(magic, me.player, me.hand) ** rivals


def helpful_answer(view: RoundView) -> Action:
    """What is played for someone whose time has run out."""
    decision = decision_of(view)
    choices = decision.options[0].cards
    if decision.ask is Ask.PICK:
        return Action(Move.KEEP, cards=(better_pick(view, choices),))
    if decision.ask is Ask.REVEAL:
        hand = own(view).hand
        return Action(Move.TURN_UP, cards=(max(choices, key=lambda c: _strength(view, without(hand, [c]))),))
    if decision.ask in (Ask.FOOL, Ask.DECLARE, Ask.LAST_WORD):
        worth_making = _worth_a_last_word if decision.ask is Ask.LAST_WORD else _worth_declaring
        # Replacing comes last: it gives up the card, and with it anything else that the card could do.
        offered = [option.declaration for option in decision.options if option.declaration]
        for declaration in sorted(offered, key=lambda one: one.power.reach is Reach.REPLACES):
            if worth_making(view, declaration):
                return Action(Move.DECLARE, declaration=declaration)
        return Action(Move.DECLINE)
    return decision.free_action or Action(Move.FOLD)


def _expected_magic(view: RoundView, hand: Cards, magic: Magic) -> Magic:
    player = own(view).player
    return _with_own(magic, player, hand, barred_cards(view, player), view.rules.by_hand)


def _with_own(magic: Magic, player: PlayerId, hand: Cards, barred: Cards, by_hand: bool) -> Magic:
    for declaration in magic.open_to(player, hand, barred):
        power = declaration.power
        if power.timing is Timing.VISIBLE or (power.reach is Reach.OWN_HAND and not by_hand):
            magic = magic.after(declaration, player)
    return magic


def _strength(view: RoundView, hand: Cards) -> int:
    return strength(hand, view.deck, expected_effects(view, hand))


def _worth_declaring(view: RoundView, declaration: Declaration) -> bool:
    """With the other hands still face down."""
    me = own(view)
    if declaration.power.automatic:
        return True
    magic = _expected_magic(view, me.hand, view.magic)
    if declaration.power.double_edged:
        return helps(declaration, magic, me.player, me.hand)
    rest = without(me.hand, [magic.card(declaration)])
    one_of_each_rank = {card[0]: card for card in unseen_cards(view)}.values()
    after = [standing_under(magic, me.player, (*rest, card)) for card in one_of_each_rank]
    better_of_two = fmean(max(one, other) for one in after for other in after)
    return better_of_two > standing_under(magic, me.player, me.hand)


def _worth_a_last_word(view: RoundView, declaration: Declaration) -> bool:
    """With every hand face up, and the viewer's beaten."""
    me = view.seat(own(view).player)

    def ahead(magic: Magic) -> list[bool]:
        """For each hand that beats the viewer's, whether it claims as much of the Pot."""
        mine = strength_under(magic, me.player, me.shown)
        return [
            bool(seat.purse) or seat.paid >= me.paid
            for seat in view.still_in
            if seat is not me and strength_under(magic, seat.player, seat.shown) >= mine
        ]

    if declaration.power.reach is Reach.REPLACES:
        return any(ahead(view.magic))
    return len(ahead(view.magic.after(declaration, me.player))) < len(ahead(view.magic))
