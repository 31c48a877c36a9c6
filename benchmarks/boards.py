"""How well and how fast the computers play a board game: `python -m benchmarks.boards --help`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from statistics import fmean, median, quantiles, stdev
from time import process_time
from typing import Annotated

import typer

from benchmarks.boards_baselines import BASELINES, Player
from benchmarks.duplicate import Mean
from benchmarks.report import hardware, table
from engine.boards.battle import Battle
from engine.boards.computer.player import best_move
from engine.boards.games import BOARD_GAMES
from engine.boards.model import BoardMove, Side
from engine.computer.characters import Strength

app = typer.Typer(add_completion=False)

MATCHES = ("sharp:random", "sharp:greedy", "sharp:two-ply", "sharp:steady", "steady:easy")
OPENING_MOVES = 4
Z = 1.96


@dataclass
class Timed:
    strength: Strength
    seconds: list[float] = field(default_factory=list)

    def __call__(self, battle: Battle, seed: int) -> BoardMove:
        started = process_time()
        move = best_move(battle, self.strength, seed)
        self.seconds.append(process_time() - started)
        return move


def opening(start: Battle, name: str) -> Battle:
    """A few moves at random, none of them a capture."""
    rng, battle = Random(name), start
    for _ in range(OPENING_MOVES):
        battle = battle.play(rng.choice([move for move in battle.legal if not move.victims]))
    return battle


def played(battle: Battle, players: Sequence[Player], name: str) -> Battle:
    rng = Random(name)
    while not battle.result:
        move = players[battle.turn](battle, rng.getrandbits(32))
        if move not in battle.legal:
            raise ValueError(f"{move.text} is illegal after {' '.join(made.text for made in battle.moves)}")
        battle = battle.play(move)
    return battle


def lead(battle: Battle, side: Side) -> int:
    """The margin in a game of points, and otherwise 1, 0 or -1."""
    if points := battle.game.points(battle.position):
        return points[side] - points[side.other]
    winner = battle.result and battle.result.winner
    return 0 if winner is None else 1 if winner is side else -1


def pair(start: Battle, hero: Player, other: Player, name: str) -> tuple[int, int]:
    """The hero's lead with each side, from one opening."""
    begun = opening(start, name)
    return (
        lead(played(begun, (hero, other), name), Side.FIRST),
        lead(played(begun, (other, hero), name), Side.SECOND),
    )


def score(leads: Sequence[int]) -> list[str]:
    """Wins, draws and losses, and the share of the points with Wilson's interval, which holds at 100%."""
    count, won, drawn = len(leads), sum(one > 0 for one in leads), leads.count(0)
    share = (won + drawn / 2) / count
    middle = (count * share + Z**2 / 2) / (count + Z**2)
    error = Z * sqrt(count * share * (1 - share) + Z**2 / 4) / (count + Z**2)
    interval = f"{100 * abs(middle - error):.0f}–{middle + error:.0%}"
    return [f"{won}–{drawn}–{count - won - drawn}", f"{share:.0%} ({interval})"]


def margin(totals: Sequence[int]) -> Mean:
    """With Student's interval, by its series, since the pairs are few."""
    free = len(totals) - 1
    t = Z + 2.373 / free + 2.823 / free**2 + 2.556 / free**3 + 1.590 / free**4
    return Mean(fmean(totals), t * stdev(totals) / sqrt(len(totals)))


@app.command(help=__doc__)
def main(
    game: Annotated[str, typer.Argument(help=", ".join(BOARD_GAMES))],
    matches: Annotated[list[str] | None, typer.Argument(help="Such as easy:greedy.")] = None,
    pairs: Annotated[int, typer.Option(min=3, help="Openings, each played from both sides.")] = 5,
    rule: Annotated[list[str] | None, typer.Option(help="A house rule.")] = None,
    seed: Annotated[str, typer.Option(help="Names the openings. Use another while tuning.")] = "held out",
) -> None:
    computers = {strength.value: Timed(strength) for strength in Strength}
    players: dict[str, Player] = {**BASELINES, **computers}
    sides = [match.partition(":")[::2] for match in matches or MATCHES]
    if game not in BOARD_GAMES:
        raise typer.BadParameter(f"The games are {', '.join(BOARD_GAMES)}.")
    if not {name for names in sides for name in names} <= players.keys():
        raise typer.BadParameter(f"A match is two of {', '.join(players)}, with a colon between.")
    if not set(rule or ()) <= set(BOARD_GAMES[game].house_rules):
        raise typer.BadParameter(f"House rules: {', '.join(BOARD_GAMES[game].house_rules) or 'none'}.")
    start = Battle.begin(BOARD_GAMES[game], rule or ())

    print(table(["match", "pairs", "won–drawn–lost", "score", "margin"], []))
    for hero, other in sides:
        leads = [
            pair(start, players[hero], players[other], f"{seed} {hero} {other} {number}")
            for number in range(pairs)
        ]
        if start.game.points(start.position):
            totals = [sum(both) for both in leads]
            figures = [*score(totals), str(margin(totals))]
        else:
            figures = [*score([one for both in leads for one in both]), ""]
        print(f"| {hero} against {other} | {pairs} | {' | '.join(figures)} |", flush=True)

    rows = [
        [name, len(times), *(f"{figure:.2f}" for figure in (median(times), _p99(times), max(times)))]
        for name, computer in computers.items()
        if (times := computer.seconds)
    ]
    print(f"\n{table(['', 'moves', 'median, s', '99th percentile', 'slowest'], rows)}\n{hardware()}")


def _p99(times: Sequence[float]) -> float:
    return quantiles(times, n=100, method="inclusive")[-1]


if __name__ == "__main__":
    app()
