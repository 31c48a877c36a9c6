"""`cmo simulate`: random legal play in bulk, with the engine's promises checked after every step."""

import secrets
from collections import Counter
from random import Random
from typing import Annotated

import typer

from bot.cli.failure import fail
from engine.rules import MAX_PLAYERS, MIN_PLAYERS, PRESETS
from engine.values import PlayerId

PURSES_IN_WALLET = 10


def simulate(
    rounds: Annotated[int, typer.Option(help="How many rounds to play.")] = 200,
    players: Annotated[int, typer.Option(help=f"From {MIN_PLAYERS} to {MAX_PLAYERS}.")] = 6,
    seed: Annotated[int | None, typer.Option(help="Repeat an earlier run.")] = None,
    preset: Annotated[str, typer.Option(help=f"One of {', '.join(PRESETS)}.")] = "classic",
) -> None:
    """Play random rounds, checking cards, money, and save and load at every step."""
    if rounds < 1:
        fail("--rounds must be at least 1.", status=2)
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        fail(f"--players must be from {MIN_PLAYERS} to {MAX_PLAYERS}.", status=2)
    if preset not in PRESETS:
        fail(f"--preset must be one of {', '.join(PRESETS)}.", status=2)
    _play(rounds, players, secrets.randbelow(1_000_000) if seed is None else seed, preset)


def _play(rounds: int, players: int, seed: int, preset: str) -> None:
    # Imported here so that every other command starts without them.
    from rich.console import Console
    from rich.progress import track

    from data.onion import codec
    from engine.checks import BrokenCheck
    from engine.round.results import Ending
    from engine.scoring import Effect, Kind
    from engine.simulation import Sitting

    rules = PRESETS[preset]
    wallets = {PlayerId(number): PURSES_IN_WALLET * rules.purse for number in range(1, players + 1)}
    sitting = Sitting(rules, wallets, Random(seed), lambda table: codec.decode(codec.encode(table)))
    endings: Counter[str] = Counter(dict.fromkeys(Ending, 0))
    winning_groups: Counter[str] = Counter(dict.fromkeys(reversed(Kind), 0))
    under_the_fool = 0
    console = Console(stderr=True)
    try:
        for _ in track(range(rounds), "Playing", console=console, disable=not console.is_terminal):
            played = sitting.play_round()
            assert played.result is not None
            endings[played.result.ending] += 1
            if played.showdown and played.result.ending is Ending.SHOWDOWN:
                winner = played.showdown.hands[0]
                groups = winner.arrangement.groups
                under_the_fool += Effect.FOOL in winner.effects
                winning_groups[groups[0].kind if groups else "no group"] += 1
        sitting.close()
    except Exception as error:
        cause = f"Broken check: {error}" if isinstance(error, BrokenCheck) else f"Crashed: {error!r}"
        again = f"cmo simulate --rounds {rounds} --players {players} --preset {preset} --seed {seed}"
        fail(f"{cause}, after {endings.total():,} rounds. Repeat it with: {again}", status=1)

    typer.echo(f"Rounds: {rounds:,}. Players: {players}. Preset: {preset}. Seed: {seed}.")
    typer.echo(f"Every check held at each of {sitting.steps:,} steps.")
    _print_counts("How rounds ended", endings)
    _print_counts("The winner's highest group at Showdown", winning_groups)
    typer.echo(f"\nThe Fool, who puts bagels above Onions, was declared in {under_the_fool:,} of these.")


def _print_counts(title: str, counts: Counter[str]) -> None:
    typer.echo(f"\n{title}")
    for name, count in counts.items():
        typer.echo(f"  {name:<24}{count:>8,}{count / (counts.total() or 1):>8.1%}")
