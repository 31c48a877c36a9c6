"""How well and how fast the computers play: `python -m benchmarks.opponents --help`."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import hypot
from random import Random
from statistics import fmean, median, quantiles
from time import process_time
from typing import Annotated

import typer
from msgspec import structs

from benchmarks.baselines import BASELINES
from benchmarks.duplicate import Deal, Mean, Policy, margin, stay_in
from benchmarks.report import PLAYERS, hardware, of_strength, table
from engine.advice import helpful_answer
from engine.computer.characters import Strength
from engine.computer.coach import hint
from engine.computer.odds import odds
from engine.computer.player import choose_quickly, samples_for
from engine.round import play
from engine.round.actions import Action, Ask, Move
from engine.round.state import Phase, Round
from engine.round.view import RoundView, own
from engine.rules import PRESETS, Rules

app = typer.Typer(add_completion=False, help=__doc__)
Seed = Annotated[str, typer.Option(help="Names the deals. Use another while tuning.")]
Scale = Annotated[float, typer.Option(help="Play this many times as many deals.")]

TABLE_SIZES = (2, 5)
ENDINGS = 6
FIELDS: Mapping[str, Sequence[Policy]] = {
    **{name: [policy] for name, policy in BASELINES.items()},
    **{strength.value: of_strength(strength) for strength in Strength},
}
MATCHES = (
    # The hero, the field, and deals at each table size: more where the margin is narrow.
    ("quill", "random", (120, 40)),
    ("quill", "always match, never swap", (50, 200)),
    ("quill", "always bet and raise the limit", (400, 120)),
    ("quill", "fold without a Double Onion", (200, 160)),
    ("quill", "thresholds on its best group", (120, 80)),
    ("quill", "a recipe that ignores its cards", (400, 80)),
    ("sharp", "steady", (540, 216)),
    ("steady", "easy", (630, 180)),
)


@app.command()
def matches(seed: Seed = "held out", scale: Scale = 1.0) -> None:
    """Stakes a round won by one player against a table of another kind."""
    rows = []
    for hero, field, counts in MATCHES:
        heroes, deals = FIELDS.get(hero) or [PLAYERS[hero]], [max(2, round(one * scale)) for one in counts]
        margins = [
            margin(f"{seed} {hero} {field}", PRESETS[preset], players, heroes, FIELDS[field], count)
            for preset in ("brisk", "classic")
            for players, count in zip(TABLE_SIZES, deals, strict=True)
        ]
        rows.append([f"{hero} against {field}", *margins, ", ".join(map(str, deals))])
    print(table(["match", "Brisk, 2 players", "5", "Classic, 2 players", "5", "deals"], rows))


@app.command()
def calibration(seed: Seed = "held out", scale: Scale = 1.0) -> None:
    """The chances that hints state, by tenths, against how often the hand proves best."""
    by_tenth: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for number in range(round(1800 * scale)):
        # Small tables are commoner here, since they alone fill the upper tenths.
        stated, won = stated_and_won(Deal.shuffled(f"{seed} odds {number}", (2, 2, 5)[number % 3], Rules()))
        by_tenth[min(9, int(stated * 10))].append((stated, won))
    rows = []
    for tenth, points in sorted(by_tenth.items()):
        stated, share = (100 * fmean(column) for column in zip(*points, strict=True))
        error = 100 * Mean.of([won - chance for chance, won in points]).error if len(points) > 1 else 100
        rows.append(
            [
                f"{10 * tenth}–{10 * tenth + 10}%",
                len(points),
                f"{stated:.1f}",
                f"{share:.1f} ± {error:.1f}",
                f"{share - stated:+.1f}",
            ]
        )
    print(table(["tenth", "hints", "stated, %", "happened, %", "gap"], rows))
    agreed = [
        _within_error(f"{seed} error {number}", TABLE_SIZES[number % 2])
        for number in range(round(100 * scale))
    ]
    print(f"Two seeds agree within their stated errors in {sum(agreed)} of {len(agreed)} positions.")


def _within_error(name: str, players: int) -> bool:
    _, seen = _some_moment(Deal.shuffled(name, players, Rules()))
    one, other = (odds(seen, seed, samples_for(seen)) for seed in (1, 2))
    return abs(one.chance - other.chance) <= hypot(one.error, other.error)


def _some_moment(deal: Deal) -> tuple[Round, RoundView]:
    """One decision, at random, of a round among random characters."""
    rng = Random(deal.name + " table")
    moments: list[tuple[Round, RoundView]] = []
    policies = rng.sample(list(PLAYERS.values()), len(deal.seats))
    deal.play(policies, lambda round_, seen, _: moments.append((round_, seen)))
    return rng.choice(moments)


def stated_and_won(deal: Deal) -> tuple[float, float]:
    """A hint's chance, and how often the hand wins if everyone stays in, as the stock is reshuffled."""
    round_, seen = _some_moment(deal)
    me, advised = own(seen).player, hint(seen, seen.number + 1)
    rng = Random(deal.name + " endings")
    undealt = [*round_.stock, *(card for seat in round_.seats if seat.piles for card in seat.piles.cards)]
    seats = tuple(replace(seat, piles=None) for seat in round_.seats)
    wins = []
    for _ in range(ENDINGS):
        ending = replace(round_, seats=seats, stock=tuple(rng.sample(undealt, len(undealt))))
        if advised.action.move not in (Move.FOLD, Move.PASS) and seen.ask is not Ask.BID:
            ending = play.apply(ending, me, advised.action)
        result = deal.finish(ending, [_to_the_showdown] * len(deal.seats)).result
        wins.append(result is not None and result.winner == me)
    return advised.chance, fmean(wins)


def _to_the_showdown(seen: RoundView, seed: int) -> Action:
    return (choose_quickly if seen.phase in (Phase.DRAW, Phase.LAYING) else stay_in)(seen, seed)


@app.command()
def speed(seed: Seed = "held out", scale: Scale = 1.0) -> None:
    """Processor time for a decision, over tables of every size and several sets of rules."""
    deciders: Mapping[str, Callable[[RoundView, int], object]] = {
        "sharp": PLAYERS["quill"],
        "steady": PLAYERS["cobble"],
        "easy": PLAYERS["turnip"],
        "`choose_quickly`": choose_quickly,
        "`helpful_answer`": lambda seen, _: helpful_answer(seen),
        "hint": hint,
    }
    rng, views, rows = Random(seed), positions(seed, round(150 * scale)), []
    for name, decide in deciders.items():
        some = rng.sample(views, round((120 if name == "hint" else 800) * scale))
        times = [milliseconds(decide, seen, rng) for seen in some]
        figures = (median(times), quantiles(times, n=100)[-1], max(times))
        rows.append([name, len(times), *(f"{figure:.1f}" for figure in figures)])
    print(table(["", "decisions", "median, ms", "99th percentile", "slowest"], rows))
    print(hardware())


def positions(seed: str, rounds: int) -> list[RoundView]:
    """Every decision of some rounds, at tables of every size and under several sets of rules."""
    variants = (Rules(), Rules(), Rules(by_hand=True), PRESETS["caroc"], PRESETS["kirschke"])
    views: list[RoundView] = []
    for number in range(rounds):
        deal = Deal.shuffled(f"{seed} speed {number}", 2 + number % 6, variants[number % len(variants)])
        deal.play([choose_quickly] * len(deal.seats), lambda _, seen, __: views.append(seen))
    return views


def milliseconds(decide: Callable[[RoundView, int], object], seen: RoundView, rng: Random) -> float:
    # A new number and seed each time, so that no guesses are remembered.
    fresh = structs.replace(seen, number=rng.getrandbits(32))
    started = process_time()
    decide(fresh, fresh.number)
    return 1000 * (process_time() - started)


if __name__ == "__main__":
    app()
