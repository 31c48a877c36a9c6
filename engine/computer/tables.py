"""The numbers that the computers were fitted with, which ship in `fitted/`.

They are part of the program, like its modules, and the only files that the engine opens. Each is read once,
when it is first needed.
"""

from functools import cache
from importlib.resources import files

from msgspec import Struct, json, msgpack

FOLDER = files("engine.computer") / "fitted"


class GaugeTables(Struct, frozen=True):
    """By deck and state of the eights."""

    weights: dict[str, dict[str, int]]
    landmarks: dict[str, tuple[int, ...]]
    """The strengths that cut drawn hands into equal shares."""


class SwapTables(Struct, frozen=True):
    columns: tuple[tuple[str, int], ...]
    """The deck and eights, and the number of rivals, of each."""
    worths: dict[str, tuple[int, ...]]


class NetworkLayer(Struct, frozen=True):
    width: int
    weights: bytes
    """Little-endian half floats: a row for each input, and then a row of biases."""


@cache
def gauge_tables() -> GaugeTables:
    return json.decode((FOLDER / "gauge.json").read_bytes(), type=GaugeTables)


@cache
def swap_tables() -> SwapTables:
    return json.decode((FOLDER / "swaps.json").read_bytes(), type=SwapTables)


def network(name: str) -> tuple[NetworkLayer, ...]:
    return msgpack.decode((FOLDER / f"{name}.msgpack").read_bytes(), type=tuple[NetworkLayer, ...])
