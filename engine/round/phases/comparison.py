"""Hands against each other: the comparison, crippling, and the ranking that comes of them."""

from collections.abc import Sequence

from engine.cards import DECKS, Deck, Special
from engine.round.magic import Magic
from engine.round.results import Comparison, Crippling, Margin, Showdown, ShownHand
from engine.rules import Modifier, Ties
from engine.scoring import Effect, Group, Kind, runs
from engine.values import PlayerId

_Standing = tuple[int, int, int]


def compare(hands: Sequence[ShownHand], dealer: PlayerId, magic: Magic, ties: Ties) -> Showdown:
    """Settle hands given in order from the Elder round to the Dealer."""
    deck = DECKS[magic.deck]
    seniors = sorted((hand.player for hand in hands), key=lambda player: player != dealer)
    wild_weight = {Ties.SENIORITY: 0, Ties.FEWER_WILDS: -1, Ties.MORE_WILDS: 1}[ties]
    standing: dict[PlayerId, _Standing] = {
        hand.player: (
            hand.arrangement.strength,
            wild_weight and wild_weight * _wild_cards(hand, deck),
            -seniors.index(hand.player),
        )
        for hand in hands
    }

    leaders = [hands[0]]
    comparisons = []
    for challenger in hands[1:]:
        comparisons.append(_comparison(leaders[-1], challenger, standing))
        if comparisons[-1].winner == challenger.player:
            leaders.append(challenger)

    cripplings = sorted(
        _cripplings(hands, deck, count_wilds=Modifier.WILD_CRIPPLING in magic.modifiers),
        key=lambda one: (-one.length, seniors.index(one.crippler)),
    )
    by_player = {hand.player: hand for hand in hands}
    usual = sorted(standing, key=standing.__getitem__, reverse=True)
    ranking = dict.fromkeys([*(one.crippler for one in cripplings), *usual])
    return Showdown(
        hands=tuple(by_player[player] for player in ranking),
        comparisons=tuple(comparisons),
        cripplings=tuple(cripplings),
        null_played=any(group.nulls for hand in leaders for group in hand.arrangement.groups[:1]),
    )


def _wild_cards(hand: ShownHand, deck: Deck) -> int:
    eights = sum(card in deck.eights for card in hand.cards) if Effect.WILD in hand.effects else 0
    wizard = (
        Effect.ARCHCHANCELLOR_WILD in hand.effects and deck.specials[Special.ARCHCHANCELLOR] in hand.cards
    )
    return eights + wizard


def _comparison(leader: ShownHand, challenger: ShownHand, standing: dict[PlayerId, _Standing]) -> Comparison:
    ours, theirs = leader.arrangement.groups, challenger.arrangement.groups
    winner = max(leader.player, challenger.player, key=standing.__getitem__)
    depth = min(len(ours), len(theirs))
    for place, (one, other) in enumerate(zip(ours, theirs, strict=False)):
        if (one.kind, one.nulls) != (other.kind, other.nulls):
            margin = Margin.NULLS if one.kind is other.kind else Margin.GROUP
            return Comparison(leader.player, challenger.player, winner, margin, place)
    if len(ours) != len(theirs):
        margin = Margin.FURTHER_GROUP
    elif standing[leader.player][1] != standing[challenger.player][1]:
        margin = Margin.WILDS
    else:
        margin = Margin.SENIORITY
    return Comparison(leader.player, challenger.player, winner, margin, depth)


def _crippled_by(group: Group, hand: ShownHand) -> tuple[int, ...]:
    """The lengths of run that cripple a group, longest first."""
    if group.kind in (Kind.GREAT_ONION, Kind.OCTAVO):
        return (10, 9)
    if group.kind is Kind.GREAT_BAGEL and Effect.FOOL in hand.effects:
        return (10, 9)
    return (10,) if group.kind is Kind.LESSER_ONION else ()


def _cripplings(hands: Sequence[ShownHand], deck: Deck, *, count_wilds: bool) -> list[Crippling]:
    targets = [
        (hand, group) for hand in hands for group in hand.arrangement.groups if _crippled_by(group, hand)
    ]
    found = []
    for hand in hands if targets else ():
        held = runs(hand.cards, deck, hand.effects)
        for victim, group in targets:
            lengths = [
                length
                for length in _crippled_by(group, victim)
                if length in held and (not count_wilds or held[length] <= group.wilds)
            ]
            if lengths and victim is not hand:
                found.append(Crippling(hand.player, lengths[0], victim.player, group.kind))
    return found
