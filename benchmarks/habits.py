"""What Quill does with its money when it plays itself at Brisk, for the page on strategy."""

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from benchmarks.duplicate import Deal
from benchmarks.report import PLAYERS, table
from engine.advice import best_so_far
from engine.computer.gauge import OPENING
from engine.computer.solved import ABOUT_MONEY, mix, situation_of
from engine.round.actions import Action, Ask, Move
from engine.round.magic import Declaration
from engine.round.view import RoundView, own
from engine.rules import PRESETS
from engine.scoring import Kind, ranking

RULES = PRESETS["brisk"]
STAKE, LIMIT = RULES.stake, RULES.limit
FEWEST_TO_REPORT = 25

EARLY_HANDS = ("no ace", "one ace", "more aces")
LATE_HANDS = ("under a six-card onion", "up to a seven-card onion", "a Double Onion or better")
WEAK, MIDDLING, STRONG = range(3)


class Choice(NamedTuple):
    late: bool
    """Whether the player has had the second deal."""
    ask: Ask
    price: int
    hand: int
    shares: Mapping[Action, float]


class Spot(NamedTuple):
    late: bool
    ask: Ask
    prices: range = range(LIMIT + 1)


CENT, SMALL, LARGE = range(2), range(2, STAKE + 1), range(STAKE + 1, LIMIT + 1)
AT_THE_LIMIT = range(LIMIT, LIMIT + 1)
EARLY_SPOTS = {
    "Dealer, to bet": Spot(False, Ask.BET),
    "Elder, after a bet of 0 or 1c": Spot(False, Ask.ANSWER, CENT),
    "Elder, after one Stake": Spot(False, Ask.ANSWER, SMALL),
    "Elder, after more": Spot(False, Ask.ANSWER, LARGE),
    "Dealer, raised one Stake": Spot(False, Ask.RAISES, SMALL),
    "Dealer, raised more": Spot(False, Ask.RAISES, LARGE),
}
LATE_SPOTS = {
    "Elder, to make an extra bet": Spot(True, Ask.EXTRA),
    "Dealer, after an extra bet": Spot(True, Ask.EXTRAS),
    "Dealer, to bet": Spot(True, Ask.BET),
    "Elder, after a bet of 0 or 1c": Spot(True, Ask.ANSWER, CENT),
    "Elder, after one Stake": Spot(True, Ask.ANSWER, SMALL),
    "Elder, after the limit": Spot(True, Ask.ANSWER, AT_THE_LIMIT),
    "Dealer, raised the limit": Spot(True, Ask.RAISES, AT_THE_LIMIT),
}


def watch(players: int, rounds: int) -> list[Choice]:
    """With null eights. The Fool's holder is left out, since their hand is not what it seems."""
    found = []

    def note(_: object, seen: RoundView, __: Action) -> None:
        hand = own(seen).hand
        if seen.ask in ABOUT_MONEY and seen.magic.card(Declaration.FOOL) not in hand:
            found.append(
                Choice(len(hand) > OPENING, seen.ask, situation_of(seen).price, _grade(seen), mix(seen))
            )

    for number in range(rounds):
        Deal.shuffled(f"habits {players} {number}", players, RULES, False).play(
            [PLAYERS["quill"]] * players, note
        )
    return found


def _grade(seen: RoundView) -> int:
    hand, order = own(seen).hand, ranking(fool=False)
    if len(hand) == OPENING:
        return min(STRONG, sum(card[0] == "A" for card in hand))
    best = max((order.index(group.kind) for group in best_so_far(seen).groups), default=0)
    return sum(best >= order.index(kind) for kind in (Kind.SIX_CARD_ONION, Kind.ELEPHANTS_DOUBLE_ONION))


def _gives_up(action: Action) -> bool:
    return action.move in (Move.FOLD, Move.PASS)


def _pushes(action: Action) -> bool:
    return bool(action.amount or action.count)


def _among(choices: Sequence[Choice], spot: Spot, hand: int | None) -> list[Choice]:
    return [
        one
        for one in choices
        if (one.late, one.ask) == spot[:2] and one.price in spot.prices and hand in (None, one.hand)
    ]


def share(
    choices: Sequence[Choice], spot: Spot, does: Callable[[Action], bool], hand: int | None = None
) -> float:
    often = [
        sum(one.shares[move] for move in one.shares if does(move)) for one in _among(choices, spot, hand)
    ]
    return fmean(often or [0])


def habits_table(choices: Sequence[Choice], spots: Mapping[str, Spot], hands: Sequence[str]) -> str:
    def cell(spot: Spot, hand: int) -> str:
        if len(_among(choices, spot, hand)) < FEWEST_TO_REPORT:
            return "–"
        out, more = (round(100 * share(choices, spot, does, hand)) for does in (_gives_up, _pushes))
        return f"{out} / {max(0, 100 - out - more)} / {more}"

    rows = [[name, *(cell(spot, hand) for hand in range(len(hands)))] for name, spot in spots.items()]
    return table(["", *hands], rows)


def advice(two: Sequence[Choice], three: Sequence[Choice]) -> list[str]:
    opening, closing, extra = Spot(False, Ask.BET), Spot(True, Ask.BET), Spot(True, Ask.EXTRA)
    unopened, cent = Spot(False, Ask.ANSWER, range(1)), Spot(False, Ask.ANSWER, range(1, 2))
    under_fire = Spot(True, Ask.ANSWER, AT_THE_LIMIT)

    def the_limit(action: Action) -> bool:
        return action.amount == LIMIT

    def small(action: Action) -> bool:
        return action.amount <= STAKE

    return [
        f"**Bet small before the second deal, and large after it.** As Dealer, Quill opens with one Stake or "
        f"less {share(two, opening, small):.0%} of the time, and {share(two, opening, small, STRONG):.0%} "
        f"even with two aces, so the size gives little away. After the second deal it bets the limit with "
        f"{share(two, closing, the_limit, STRONG):.0%} of its Double Onions.",
        f"**Seldom fold to 1c before the second deal.** At Brisk, Quill folds "
        f"{share(two, cent, _gives_up):.0%} of its hands to it, and raises {share(two, cent, _pushes):.0%}.",
        f"**Raise a lone Dealer who opens with nothing.** Quill does so {share(two, unopened, _pushes):.0%} "
        f"of the time, since a fold gives it the Pot. Among three, where a Dealer's fold only starts an "
        f"auction, it raises {share(three, unopened, _pushes):.0%}.",
        f"**Bluff with your worst hands.** After the second deal the Dealer bets the limit with "
        f"{share(two, closing, the_limit, WEAK):.0%} of hands under a six-card onion, but only "
        f"{share(two, closing, the_limit, MIDDLING):.0%} of the middling ones, which can win a Showdown.",
        f"**Make a bluffer pay at times.** Facing the limit after the second deal, Quill stays in with "
        f"{1 - share(two, under_fire, _gives_up, MIDDLING):.0%} of its middling hands and "
        f"{1 - share(two, under_fire, _gives_up, STRONG):.0%} of its Double Onions.",
        f"**Take your cards face up.** Quill buys in {share(two, Spot(False, Ask.BUY), _pushes):.1%} of "
        f"rounds for two, and {share(three, Spot(False, Ask.BUY), _pushes):.1%} for three.",
        f"**Keep extra bets rare and small.** The Dealer can pass one for nothing. Quill makes one "
        f"{share(two, extra, _pushes):.0%} of the time, and one above a Stake "
        f"{1 - share(two, extra, small):.0%}.",
    ]
