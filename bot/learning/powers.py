"""What a scored hand would be if the special cards in it acted."""

from collections.abc import Iterator

from bot.onion.screens.cards import kind_name
from bot.ui.text import listed, say
from engine.cards import Cards, Deck, Special
from engine.rules import Modifier
from engine.scoring import Effect, Effects, arrange, runs

_BRINGS = {
    Special.ATUIN: {Effect.ATUIN},
    Special.ELEPHANTS: {Effect.ELEPHANTS},
    Special.SENDER: {Effect.SENDER},
    Special.DEATH: {Effect.DEATH},
    Special.ARCHCHANCELLOR: {Effect.ARCHCHANCELLOR, Effect.ARCHCHANCELLOR_WILD},
    Special.FOOL: {Effect.FOOL},
}


def if_cards_act(hand: Cards, deck: Deck, effects: Effects, modifiers: frozenset[Modifier]) -> list[str]:
    """A line for each special card in the hand whose power is not among the effects."""
    held = {part for part, card in deck.specials.items() if card in hand and Modifier[part.name] in modifiers}
    idle = dict(_idle_powers(held, deck, effects))
    as_it_is = _summary(hand, deck, effects)
    results = {cause: _summary(hand, deck, effects | more) for cause, more in idle.items()}
    # These two are told only where they add something.
    if results.get("barred") == as_it_is and len(results) > 1:
        del results["barred"]
    if len(idle.keys() - {"barred"}) > 1:
        together = _summary(hand, deck, effects.union(*idle.values()))
        if together not in results.values():
            results["together"] = together
    if Special.FATE in held and Effect.WILD in effects:
        results[Special.FATE] = _summary(hand, deck, effects - {Effect.WILD, Effect.OCTAVO} | {Effect.NULL})
    told = [
        say(
            f"score.acts.{cause}.same" if result == as_it_is else f"score.acts.{cause}.changed", result=result
        )
        for cause, result in results.items()
    ]
    return [*told, say("score.own_curse")] if Special.LADY in held and Effect.CURSED in effects else told


def _idle_powers(held: set[Special], deck: Deck, effects: Effects) -> Iterator[tuple[str, set[Effect]]]:
    """Each card's part, and what it would add to the effects."""
    for card in dict.fromkeys(deck.specials[special] for special in _BRINGS if special in held):
        brings = set().union(
            *(_BRINGS[part] for part in _BRINGS.keys() & held if deck.specials[part] == card)
        )
        special = deck.special(card)
        if special is Special.ARCHCHANCELLOR:
            if Effect.ARCHCHANCELLOR not in effects:
                yield "barred", {Effect.ARCHCHANCELLOR}
            # He is never wild while Death is in a hand.
            if Special.DEATH in held or Effect.ARCHCHANCELLOR_WILD in effects:
                continue
        if Effect.ATUIN in brings & effects and brings - effects:
            yield "calls", brings
        elif brings - effects:
            yield str(special), brings


def _summary(hand: Cards, deck: Deck, effects: Effects) -> str:
    groups = [
        say("score.with_nulls", kind=kind_name(one.kind), count=one.nulls)
        if one.nulls
        else kind_name(one.kind)
        for one in arrange(hand, deck, effects).groups
    ]
    longest = [say("score.run", length=length) for length in sorted(runs(hand, deck, effects))[-1:]]
    return listed(groups + longest, "unit") or say("score.no_group")
