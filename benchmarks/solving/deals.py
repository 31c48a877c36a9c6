"""Deals that are drawn and scored once, so that the betting can be played over them again and again."""

from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec import structs

from engine.advice import suggested_swap
from engine.cards import DECKS, RANKS, Cards, DeckName, in_order, without
from engine.computer.foresight import foresee, standing_of, strengths
from engine.computer.gauge import OPENING
from engine.computer.holdings import HOLDING_SIZE, LOOK_SIZE, holding, look
from engine.computer.swapping import swapper_for
from engine.round import play
from engine.round.magic import Declaration, Magic, Timing
from engine.round.view import view
from engine.rules import ALL_MODIFIERS, MAX_PLAYERS, Modifier, Rules
from engine.values import PlayerId

WILD_SHARE = 1 / 3
CAROC_SHARE = 0.06
FEWER_MODIFIERS_SHARE = 0.1
FEINT_SHARE = 0.1
"""Hands that swap too few cards, to look strong. Without them, keeping all five would be a safe bluff."""
ENDINGS = 3
"""Second deals for each draw, which is the slower part to work out."""

HAND = np.dtype(
    [
        ("swapped", "i1"),
        ("owed", "i1"),
        ("shows_wild", "?"),
        ("early", "f4", HOLDING_SIZE),
        ("late", "f4", HOLDING_SIZE),
        # By the number of cards bought.
        ("looks", "f4", (OPENING + 1, LOOK_SIZE)),
        ("declares_fool", "?"),
        # Without the Fool, and with him. He is declared only if his holder stays in.
        ("strength", "i8", 2),
        ("standing", "f4"),
        # In the order dealt. Only a best response is told these, and it plays with the standard deck.
        ("ranks", "i1", 2 * OPENING),
    ],
    align=True,
)


class Deals(NamedTuple):
    hands: np.ndarray
    """A deal's hands lie together, the Dealer's first."""
    first: np.ndarray
    counts: np.ndarray
    """By the number of seats: where those deals begin among the hands, and how many there are."""

    @property
    def most_seats(self) -> int:
        return int(self.counts.nonzero()[0].max())


class Drawn(NamedTuple):
    """A table after the draw."""

    magic: Magic
    hands: dict[PlayerId, Cards]
    discards: dict[PlayerId, Cards]
    stock: Cards


def sample(counts: dict[int, int], rng: Random, rules: Rules | None = None) -> Deals:
    """So many deals for each number of seats. Without `rules`, those vary and some hands feint."""
    by_seats = np.array([counts.get(seats, 0) // ENDINGS * ENDINGS for seats in range(MAX_PLAYERS + 1)])
    sizes = by_seats * np.arange(MAX_PLAYERS + 1)
    rows = (
        row
        for seats, count in enumerate(by_seats)
        for _ in range(count // ENDINGS)
        for row in _endings(_draw(seats, rng, rules or _some_rules(rng), 0 if rules else FEINT_SHARE), rng)
    )
    return Deals(np.fromiter(rows, HAND, sizes.sum()), sizes.cumsum() - sizes, by_seats)


def ranks_of(cards: Cards) -> list[int]:
    return [RANKS.find(card[0]) for card in cards]


def _some_rules(rng: Random) -> Rules:
    deck = DeckName.CAROC if rng.random() < CAROC_SHARE else DeckName.STANDARD
    if rng.random() < FEWER_MODIFIERS_SHARE:
        return Rules(deck=deck, modifiers=frozenset(sorted(Modifier)[: rng.randrange(len(Modifier))]))
    return Rules(deck=deck, modifiers=ALL_MODIFIERS)


def _draw(seats: int, rng: Random, rules: Rules, feints: float) -> Drawn:
    players = [PlayerId(seat) for seat in range(1, seats + 1)]
    cards = DECKS[rules.deck].cards
    wild = Modifier.NULL_EIGHTS in rules.modifiers and rng.random() < WILD_SHARE
    purses = dict.fromkeys(players, rules.purse)
    round_ = play.begin(rules, purses, players[0], tuple(rng.sample(cards, len(cards))), wild=wild)
    magic, stock, hands, discards = round_.magic, round_.stock, {}, {}
    for player in players:
        seen = structs.replace(view(round_, player), magic=magic)
        swap = suggested_swap(seen)
        if swap and rng.random() < feints:
            swap = swapper_for(magic, player, seats - 1).best_swap(seen.own.hand, rng.randrange(len(swap)))
        hands[player], discards[player] = in_order(without(seen.own.hand, swap) + stock[: len(swap)]), swap
        magic, stock = _noticing(magic, player, hands[player], ()), stock[len(swap) :]
    # Only the Caroc deck runs out, and then the discards are dealt again.
    short = len(stock) < seats * round_.deck.second_deal + 2
    return Drawn(magic, hands, discards, stock + sum(discards.values(), ()) if short else stock)


def _endings(drawn: Drawn, rng: Random) -> list[tuple]:
    early = [holding(drawn.magic, one, hand, (), drawn.discards[one]) for one, hand in drawn.hands.items()]
    owed = DECKS[drawn.magic.deck].second_deal
    rows = []
    for _ in range(ENDINGS):
        stock = iter(rng.sample(drawn.stock, owed * len(drawn.hands) + 2))
        seconds = {player: tuple(islice(stock, owed)) for player in drawn.hands}
        rows += scored(drawn, early, seconds, peek=tuple(stock))
    return rows


def scored(
    drawn: Drawn, early: list[list[float]], seconds: dict[PlayerId, Cards], peek: Cards
) -> list[tuple]:
    """Each seat's row. Death and the Sender are seen as if nobody had folded or bought them."""
    magic, dealer = _after_the_archchancellor(drawn), next(iter(drawn.hands))
    hands = {player: hand + seconds[player] for player, hand in drawn.hands.items()}
    for player, second in seconds.items():
        magic = _noticing(magic, player, second, () if player == dealer else second)
    final = foresee(magic, hands, {})
    fool = final.by(Declaration.FOOL)
    without_fool = foresee(magic, hands, {fool: (magic.card(Declaration.FOOL),)}) if fool else final
    with_him, without_him = strengths(final, hands, {}, peek), strengths(without_fool, hands, {}, peek)
    return [
        (
            len(drawn.discards[player]),
            len(second),
            magic.archchancellor_wild and magic.by(Declaration.ARCHCHANCELLOR) == player,
            early[place],
            holding(magic, player, hands[player], (), drawn.discards[player]),
            [look(magic, player, second[bought:]) for bought in range(OPENING + 1)],
            player == fool,
            (without_him[place], with_him[place]),
            standing_of(with_him[place], final, player),
            np.resize(ranks_of(hands[player]), 2 * OPENING),
        )
        for place, (player, second) in enumerate(seconds.items())
    ]


def _after_the_archchancellor(drawn: Drawn) -> Magic:
    """A sharp player declares him before the second deal, unless they hold Death too."""
    magic, death = drawn.magic, drawn.magic.card(Declaration.DEATH)
    for player, hand in drawn.hands.items():
        if Declaration.ARCHCHANCELLOR in magic.open_to(player, hand) and death not in hand:
            magic = magic.after(Declaration.ARCHCHANCELLOR, player)
            holder = next((one for one, cards in drawn.hands.items() if death in cards), None)
            return (
                magic.after(Declaration.DEATH, holder) if holder else replace(magic, archchancellor_wild=True)
            )
    return magic


def _noticing(magic: Magic, player: PlayerId, dealt: Cards, face_up: Cards) -> Magic:
    """When eights are wild the Sender is shown at once, wherever he is dealt."""
    sender = magic.card(Declaration.SENDER)
    visible = {*face_up, sender} if sender in dealt and magic.wild_for(player) else face_up
    for declaration in magic.open_to(player, tuple(sorted(visible))):
        if declaration.power.timing is Timing.VISIBLE:
            magic = magic.after(declaration, player)
    return magic
