"""Why some cards cannot be laid as a group."""

from collections.abc import Sequence
from itertools import product

from bot.onion.screens.scene import Scene
from bot.ui.text import listed, say
from engine.cards import Cards, Deck
from engine.round.view import own
from engine.scoring import Effect, Effects, NotAGroup, lay
from engine.scoring.faces import PRINTED_VALUES

_ONION = 21
_LEAST_FLUSH = 16
_LONGEST_ONION = 7


def why_not(scene: Scene, cards: Cards) -> str:
    view, me = scene.round, own(scene.round)
    return explained(cards, scene.cards(cards), me.hand, view.deck, view.magic.effects_for(me.player))


def explained(cards: Cards, named: str, hand: Cards, deck: Deck, effects: Effects) -> str:
    """Their total, and the rule that they miss."""

    def stands(groups: Sequence[Cards], under: Effects) -> bool:
        try:
            lay(groups, hand, deck, under)
        except NotAGroup:
            return False
        return True

    each = (PRINTED_VALUES.get(card[0], (0,)) for card in cards)
    totals = sorted({sum(values) for values in product(*each)})
    spoilers = [one for one in Effect if one in effects and stands([cards], effects - {one})]
    if stands([cards], effects):
        reason = say("hand.wrong.with_the_rest")
    elif spoilers:
        reason = say("hand.wrong.in_force", effect=say(f"cards.effect.{spoilers[0]}"))
    elif any(card[0] not in PRINTED_VALUES for card in cards):
        reason = say("hand.wrong.no_value")
    else:
        reason = say(f"hand.wrong.{_missed(len(cards), totals)}")
    total = listed(map(str, totals[:3]), "or")
    return say("hand.wrong.refusal", cards=named, total=total, reason=reason)


def _missed(count: int, totals: list[int]) -> str:
    if count == 2:
        return "two"
    if count > _LONGEST_ONION and _ONION in totals:
        return "too_long"
    if any(_LEAST_FLUSH <= total <= _ONION for total in totals):
        return "suits"
    return "over" if totals[-1] > _ONION else "under"
