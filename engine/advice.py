"""Quick judgements from one seat's view, cheap enough to make while drawing a screen."""

from random import Random

from engine.cards import Card, Cards, without
from engine.round.actions import Action, Ask, Move
from engine.round.magic import ACT_WHEN_VISIBLE, REPLACING, Declaration, Magic
from engine.round.view import OwnView, RoundView
from engine.rules import MAX_SWAP
from engine.scoring import Arrangement, Effects, arrange, strength

_SAMPLES = 48
_CERTAIN = (*ACT_WHEN_VISIBLE, Declaration.ATUIN, Declaration.ELEPHANTS)


def own(view: RoundView) -> OwnView:
    assert view.own is not None, "advice is for a seat, not for the public"
    return view.own


def expected_effects(view: RoundView, hand: Cards, magic: Magic | None = None) -> Effects:
    """What will be in force for the viewer at Showdown, as far as their own cards settle it."""
    magic, player = magic or view.magic, own(view).player
    barred = view.seat(player).dealt_up if view.rules.kirschke else ()
    for declaration in magic.open_to(player, hand, barred):
        if declaration in (ACT_WHEN_VISIBLE if view.rules.by_hand else _CERTAIN):
            magic = magic.after(declaration, player)
    return magic.effects_for(player)


def best_so_far(view: RoundView, magic: Magic | None = None) -> Arrangement:
    hand = own(view).hand
    return arrange(hand, view.deck, expected_effects(view, hand, magic))


def better_pick(view: RoundView, choices: Cards) -> Card:
    hand = own(view).hand
    return max(choices, key=lambda card: _strength(view, (*hand, card)))


def suggested_swap(view: RoundView) -> Cards:
    """Keep what Onions and long onions are made of."""
    wild = view.magic.wild_for(own(view).player)
    weak = [card for card in own(view).hand if card[0] in "679TX" or (card[0] == "8" and not wild)]
    return tuple(weak[:MAX_SWAP])


def helpful_answer(view: RoundView) -> Action:
    """What is played for someone whose time has run out."""
    decision = own(view).decision
    assert decision is not None
    choices = decision.options[0].cards
    if decision.ask is Ask.PICK:
        return Action(Move.KEEP, cards=(better_pick(view, choices),))
    if decision.ask is Ask.REVEAL:
        hand = own(view).hand
        return Action(Move.TURN_UP, cards=(max(choices, key=lambda c: _strength(view, without(hand, [c]))),))
    if decision.ask in (Ask.FOOL, Ask.DECLARE, Ask.LAST_WORD):
        offered = [option.declaration for option in decision.options if option.declaration]
        best = max([None, *offered], key=lambda declaration: _prospects(view, declaration))
        return Action(Move.DECLARE, declaration=best) if best else Action(Move.DECLINE)
    return decision.free_action or Action(Move.FOLD)


def _strength(view: RoundView, hand: Cards, magic: Magic | None = None) -> int:
    return strength(hand, view.deck, expected_effects(view, hand, magic))


def _prospects(view: RoundView, declaration: Declaration | None) -> tuple[int, int]:
    """Wins, then opponents beaten, over the same few guesses at the unseen cards."""
    me = own(view)
    magic = view.magic.after(declaration, me.player) if declaration else view.magic
    others = [seat for seat in view.still_in if seat.player != me.player]
    seen = [*me.hand, *(card for seat in view.seats if seat.player != me.player for card in seat.shown)]
    unseen = list(without(view.deck.cards, seen))
    rng, wins, beaten = Random(0), 0, 0
    for _ in range(_SAMPLES):
        rng.shuffle(unseen)
        guesses = iter(unseen)
        hands = [me.hand]
        if declaration in REPLACING:
            kept = without(me.hand, [magic.card(declaration)])
            hands = [(*kept, next(guesses)), (*kept, next(guesses))]
        mine = max(_strength(view, hand, magic) for hand in hands)
        behind = 0
        for seat in others:
            hand = (*seat.shown, *(next(guesses) for _ in range(seat.hidden_count)))
            behind += mine > strength(hand, view.deck, magic.effects_for(seat.player))
        wins += behind == len(others)
        beaten += behind
    return wins, beaten
