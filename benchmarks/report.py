"""What the benchmarks share: who plays, their options, and Markdown tables."""

import platform
from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.duplicate import Policy
from engine.computer.characters import CHARACTERS, Strength
from engine.computer.player import choose_as

PLAYERS: dict[str, Policy] = {one.key: partial(choose_as, one) for one in CHARACTERS.values()}


def of_strength(strength: Strength) -> list[Policy]:
    return [PLAYERS[one.key] for one in CHARACTERS.values() if one.strength is strength]


def offer_sizes(parser: ArgumentParser, sizes: Any) -> None:
    """An option for each field of a dataclass."""
    for name, usual in asdict(sizes).items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=int, default=usual, help=f"{usual:,}")


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [heading, ["---", *["--:"] * (len(heading) - 1)], *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return f"{next(names, platform.machine())}, one core, Python {platform.python_version()}"
