"""Duplicate deals: the same cards come to the same seats, whoever sits there and whatever they do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from engine.advice import helpful_answer
from engine.cards import DECKS, Cards
from engine.computer.gauge import OPENING
from engine.round import play
from engine.round.actions import Action, Ask, Move
from engine.round.results import Ending
from engine.round.state import Round
from engine.round.view import RoundView, decision_of, view
from engine.rules import MAX_SWAP, Rules
from engine.values import PlayerId

Policy = Callable[[RoundView, int], Action]
Watcher = Callable[[Round, RoundView, Action], None]

WILD_SHARE = 1 / 3
"""About half of the other rounds play a null eight, which makes the next one wild."""


@dataclass(frozen=True)
class Mean:
    value: float
    error: float
    """Half the width of a 95% interval."""

    @staticmethod
    def of(values: Sequence[float]) -> "Mean":
        return Mean(fmean(values), 1.96 * stdev(values) / sqrt(len(values)))

    def __str__(self) -> str:
        return f"{self.value:+.2f} ± {self.error:.2f}"


class Piles(NamedTuple):
    """The cards set aside for one seat."""

    opening: Cards
    draw: Cards
    second: Cards


@dataclass(frozen=True)
class Deal:
    """Seats are numbered from 1, the Dealer's."""

    name: str
    rules: Rules
    wild: bool
    piles: tuple[Piles, ...]
    rest: Cards

    @staticmethod
    def shuffled(name: str, players: int, rules: Rules, wild: bool | None = None) -> "Deal":
        rng, deck = Random(name), DECKS[rules.deck]
        stock = iter(rng.sample(deck.cards, len(deck.cards)))
        openings, seconds, draws = (
            [tuple(islice(stock, size)) for _ in range(players)]
            for size in (OPENING, deck.second_deal, MAX_SWAP)
        )
        wild = rng.random() < WILD_SHARE if wild is None else wild
        return Deal(name, rules, wild, tuple(map(Piles, openings, draws, seconds)), tuple(stock))

    @property
    def seats(self) -> list[PlayerId]:
        return [PlayerId(seat) for seat in range(1, len(self.piles) + 1)]

    def turned(self, places: int) -> "Deal":
        """The same hands, with another of them in the Dealer's seat."""
        return replace(self, piles=self.piles[places:] + self.piles[:places])

    def begin(self, carried: int = 0) -> Round:
        dealer, *others = (pile.opening for pile in self.piles)
        packets = (dealer[:2], *(hand[:3] for hand in others), dealer[2:], *(hand[3:] for hand in others))
        return play.begin(
            self.rules,
            dict.fromkeys(self.seats, self.rules.purse if self.rules.gambling else 0),
            PlayerId(1),
            tuple(chain(*packets, *(pile.draw + pile.second for pile in self.piles), self.rest)),
            # Computers seed their guesses by the round's number.
            number=Random(self.name).randrange(100, 1 << 30),
            wild=self.wild,
            carried=carried,
            paid_already=self.seats if carried else (),
        )

    def apply(self, round_: Round, player: PlayerId, action: Action) -> Round:
        """Play the action, with the cards that were set aside brought to the top of the stock."""
        wanted = list(self.piles[player - 1].draw[: len(action.cards)]) if action.move is Move.SWAP else []
        *others, dealer = round_.still_in()
        for seat in (dealer, *others):
            if not (seat.player == player and action.move is Move.FOLD):
                wanted += self.piles[seat.player - 1].second[max(0, len(seat.hand) - OPENING) :]
        rest, top = list(round_.stock), []
        for card in wanted:
            if card in rest:
                rest.remove(card)
                top.append(card)
        peeked = 2 if action.declaration else 0
        return play.apply(replace(round_, stock=(*rest[:peeked], *top, *rest[peeked:])), player, action)

    def play(self, policies: Sequence[Policy], watch: Watcher | None = None, carried: int = 0) -> Round:
        return self.finish(self.begin(carried=carried), policies, watch)

    def finish(self, round_: Round, policies: Sequence[Policy], watch: Watcher | None = None) -> Round:
        while round_.current is not None:
            player = round_.current.players[0]
            seen = view(round_, player)
            action = policies[player - 1](seen, round_.number + player)
            if watch:
                watch(round_, seen, action)
            round_ = self.apply(round_, player, action)
        return round_

    def winnings(self, policies: Sequence[Policy], watch: Watcher | None = None) -> list[float]:
        """Stakes won by each seat. A dead round's Pot is played for once more, and then refunded."""
        rounds = [self.play(policies, watch)]
        if _died(rounds[0]):
            again = Deal.shuffled(self.name + " again", len(policies), self.rules, wild=False)
            rounds.append(again.play(policies, watch, carried=rounds[0].pot))
        if _died(rounds[-1]):
            return [0.0] * len(policies)
        return [
            sum(one.seat(player).purse - one.seat(player).brought for one in rounds) / self.rules.stake
            for player in self.seats
        ]


def _died(round_: Round) -> bool:
    return round_.result is not None and round_.result.ending is Ending.DEAD


def stay_in(seen: RoundView, _: int) -> Action:
    """Go to the Showdown without betting."""
    decision = decision_of(seen)
    for move in (Move.MATCH, Move.ACCEPT):
        if decision.option(move):
            return Action(move)
    if decision.ask is Ask.BID and not seen.beside and (bid := decision.option(Move.BID)):
        return Action(Move.BID, bid.amounts[0])
    return helpful_answer(seen)


def rotated(deal: Deal, hero: Policy, others: Sequence[Policy], watch: Watcher | None = None) -> float:
    """The hero's Stakes a round, over one round in each seat of the deal."""
    return fmean(
        deal.winnings([*others[:seat], hero, *others[seat:]], watch)[seat] for seat in range(len(others) + 1)
    )
