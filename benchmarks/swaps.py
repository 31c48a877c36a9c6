"""What the suggested swap gives up against the sampled best: `python -m benchmarks.swaps`.

Every swap of a hand races on shared guesses. The winner and the suggestion are then valued on fresh
guesses, so the luck that won the race does not count. A suggestion can beat the winner.

With `--claims`, it checks suggestions that break a group, for hands that hold each kind of group.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from random import Random
from typing import Annotated, NamedTuple

import typer
from msgspec import structs

from benchmarks.duplicate import Deal, Mean
from benchmarks.report import table
from engine.advice import suggested_swap, swap_keeping_the_group
from engine.cards import Cards, DeckName, Special, in_order
from engine.computer.gauge import gauge_for
from engine.computer.odds import swap_odds
from engine.round.view import RoundView, own, view
from engine.rules import MAX_PLAYERS, MAX_SWAP, MIN_PLAYERS, MODIFIER_SETS, Rules
from engine.scoring import Kind
from engine.swap_reason import SwapReason, swap_reason

BATCH = 80
"""Guesses at a time: few enough that the rivals' scores are remembered from one swap to the next."""
HEATS = ((1, 9), (1, 5), (2, 3), (4, 1))
"""How many batches each heat adds, and how many swaps go on from it."""
FRESH_BATCHES = 5


class Case(NamedTuple):
    """Its hands take each size of table, set of rules and state of the eights in turn."""

    players: Sequence[int] = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    rules: Sequence[Rules] = (Rules(),)
    wild: Sequence[bool] = (False,)


CASES: Mapping[str, Case] = {
    "2 players": Case(players=(2,)),
    "3 to 5 players": Case(players=(3, 4, 5)),
    "6 or 7 players": Case(players=(6, 7)),
    "wild eights": Case(wild=(True,)),
    "Caroc": Case(rules=(Rules(deck=DeckName.CAROC),), wild=(False, False, True)),
    "few modifiers": Case(rules=(Rules(modifiers=frozenset()), Rules(modifiers=MODIFIER_SETS["eights"]))),
}


def draws(name: str, seed: str, hands: int) -> Iterator[RoundView]:
    """Views from any seat, before anyone has drawn."""
    case = CASES[name]
    for number in range(hands):
        turn, size = divmod(number, len(case.players))
        rules, wild = case.rules[turn % len(case.rules)], case.wild[turn % len(case.wild)]
        deal = Deal.shuffled(f"{seed} {name} {number}", case.players[size], rules, wild)
        yield view(deal.begin(), Random(deal.name).choice(deal.seats))


def most_promising(seen: RoundView) -> Cards:
    """A yardstick that ignores the size of the table."""
    return gauge_for(seen.magic, own(seen).player).swaps(own(seen).hand)[0].cards


def sampled_best(seen: RoundView, seeds: Iterator[int]) -> Cards:
    me = own(seen)
    racing = [swap.cards for swap in gauge_for(seen.magic, me.player).swaps(me.hand)]
    totals = Counter[Cards]()
    for batches, places in HEATS:
        totals.update(_summed_chances(seen, racing, islice(seeds, batches)))
        racing = sorted(racing, key=lambda swap: -totals[swap])[:places]
    return racing[0]


def losses(seen: RoundView, swaps: Sequence[Cards]) -> list[float]:
    """The points of chance that each swap gives up."""
    seeds = iter(range(seen.number, seen.number + sum(batches for batches, _ in HEATS) + FRESH_BATCHES))
    best = sampled_best(seen, seeds)
    if all(swap == best for swap in swaps):
        return [0.0] * len(swaps)
    fresh = _summed_chances(seen, list(dict.fromkeys((best, *swaps))), seeds)
    return [100 * (fresh[best] - fresh[swap]) / FRESH_BATCHES for swap in swaps]


def _summed_chances(seen: RoundView, swaps: Sequence[Cards], seeds: Iterable[int]) -> dict[Cards, float]:
    batches = [swap_odds(seen, seed, swaps, BATCH) for seed in seeds]
    return {swap: sum(batch[swap].chance for batch in batches) for swap in swaps}


def breaking(name: str, seed: str, each: int, tries: int = 3000) -> Iterator[tuple[RoundView, SwapReason]]:
    """Hands whose suggested swap breaks a group: so many of each kind, with a queen and without."""
    met = Counter[tuple[Kind, bool]]()
    for number, seen in enumerate(draws(name, seed, tries)):
        queen = seen.deck.specials[(Special.ATUIN, Special.ELEPHANTS)[number // 2 % 2]]
        if number % 2 and queen not in own(seen).hand:
            hand = in_order((*Random(number).sample(own(seen).hand, MAX_SWAP), queen))
            seen = structs.replace(seen, own=structs.replace(own(seen), hand=hand, hidden=hand))
        reason = swap_reason(seen, suggested_swap(seen))
        if reason.breaks and met[sort := (reason.breaks, queen in own(seen).hand)] < each:
            met[sort] += 1
            yield seen, reason


def lead_over_keeping(seen: RoundView, batches: int = FRESH_BATCHES) -> float:
    """In points of sampled chance."""
    suggested, keeping = suggested_swap(seen), swap_keeping_the_group(seen)
    chances = _summed_chances(seen, [suggested, keeping], range(batches))
    return 100 * (chances[suggested] - chances[keeping]) / batches


def check_claims(seed: str, each: int) -> None:
    leads: dict[bool, list[float]] = {True: [], False: []}
    for name in CASES:
        for seen, reason in breaking(name, seed, each):
            leads[reason.wins_more_often].append(lead_over_keeping(seen))
    rows = [
        [
            "yes" if claimed else "no",
            len(found),
            Mean.of(found),
            f"{min(found):+.1f}",
            sum(one < 0 for one in found),
        ]
        for claimed, found in leads.items()
    ]
    print(table(["said to win more often", "hands", "lead in points", "least", "behind"], rows))


def main(
    seed: Annotated[str, typer.Option(help="Names the deals. Use another while tuning.")] = "held out",
    hands: Annotated[int, typer.Option(min=2, help="Hands for each case.")] = 100,
    claims: Annotated[int, typer.Option(help="Check claims instead, on so many hands of each kind.")] = 0,
) -> None:
    if claims:
        check_claims(seed, claims)
        return
    rows = []
    for name in CASES:
        lost = [
            losses(seen, [suggested_swap(seen), most_promising(seen)]) for seen in draws(name, seed, hands)
        ]
        rows.append([name, hands, *map(Mean.of, zip(*lost, strict=True))])
        typer.echo(name, err=True)
    print(table(["case", "hands", "points given up by the suggestion", "by promise alone"], rows))


if __name__ == "__main__":
    typer.run(main)
