"""The scorer against treys' seven-card poker evaluator: `python -m benchmarks.scoring`.

Times are CPU time. Each batch of fresh hands is followed at once by a batch for treys, so a busy
machine slows both alike. Exits non-zero if a target is missed.
"""

import gc
import json
import platform
import random
import subprocess
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from time import process_time
from typing import NamedTuple

import treys

from engine.cards import DECKS, STANDARD, Cards, Deck, DeckName, cards
from engine.scoring import Effect, Effects, arrange, strength

BATCHES = 40
BATCH_SIZE = 500
CACHE_FILLING_HANDS = 15_000
VECTORS = Path(__file__).parent.parent / "tests/engine/scoring/hands.jsonl"
EIGHTS = {
    "plain": frozenset[Effect](),
    "null": frozenset({Effect.NULL}),
    "wild": frozenset({Effect.WILD, Effect.OCTAVO}),
}
FIRST_HAND = """
from time import process_time
start = process_time()
from engine.cards import STANDARD, cards
from engine.scoring import arrange
arrange(cards("3c 3s 4s Js Ah 7h Qh Ad 4d 6d"), STANDARD, frozenset())
print(process_time() - start)
"""

Scorer = Callable[[Cards, Deck, Effects], object]


class Row(NamedTuple):
    name: str
    measured: str
    figure: float
    target: float
    unit: str


class Poker:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._evaluate = treys.Evaluator().evaluate
        self._deck = treys.Deck.GetFullDeck()

    def seconds_a_hand(self) -> float:
        deals = [self._rng.sample(self._deck, 7) for _ in range(BATCH_SIZE)]
        hands = [(deal[:2], deal[2:]) for deal in deals]
        start = process_time()
        for hole, board in hands:
            self._evaluate(hole, board)
        return (process_time() - start) / BATCH_SIZE


def mean_rows(scorer: Scorer, target: float, rng: random.Random, poker: Poker) -> Iterator[Row]:
    for name, effects in EIGHTS.items():
        ours = theirs = 0.0
        for _ in range(BATCHES):
            hands = [tuple(rng.sample(STANDARD.cards, 10)) for _ in range(BATCH_SIZE)]
            start = process_time()
            for hand in hands:
                scorer(hand, STANDARD, effects)
            ours += (process_time() - start) / BATCH_SIZE / BATCHES
            theirs += poker.seconds_a_hand() / BATCHES
        measured = f"{ours * 1e6:.1f} µs, treys {theirs * 1e6:.1f} µs"
        yield Row(f"{scorer.__name__}, {name}", measured, ours / theirs, target, "× treys")


def slowest_vector_row(poker: Poker) -> Row:
    # As in timeit: a full collection walks the whole process, and would be charged to whichever hand it met.
    gc.disable()
    slowest = 0.0
    theirs = []
    for number, line in enumerate(VECTORS.read_text("utf-8").splitlines()):
        vector = json.loads(line)
        hand, effects = cards(vector["cards"]), frozenset(map(Effect, vector["effects"]))
        start = process_time()
        arrange(hand, DECKS[DeckName(vector["deck"])], effects)
        slowest = max(slowest, process_time() - start)
        if number % 100 == 0:
            theirs.append(poker.seconds_a_hand())
    gc.enable()
    mean = sum(theirs) / len(theirs)
    measured = f"{slowest * 1e3:.1f} ms, treys {mean * 1e6:.1f} µs"
    return Row("slowest vector", measured, slowest / mean, 1000, "× treys")


def first_hand_row() -> Row:
    output = subprocess.run([sys.executable, "-c", FIRST_HAND], capture_output=True, check=True).stdout
    return Row("import and first hand", "in a new process", float(output), 0.5, "s")


def cache_row(rng: random.Random) -> Row:
    tracemalloc.start()
    for _ in range(CACHE_FILLING_HANDS):
        deck = rng.choice(list(DECKS.values()))
        effects = frozenset(effect for effect in Effect if rng.random() < 0.3)
        arrange(rng.sample(deck.cards, deck.hand_size), deck, effects)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return Row("caches", f"after {CACHE_FILLING_HANDS:,} mixed hands", held / 1e6, 50, "MB")


def rows() -> Iterator[Row]:
    rng = random.Random()
    poker = Poker(rng)
    yield slowest_vector_row(poker)  # First, while every cache is empty.
    yield from mean_rows(strength, 2, rng, poker)
    yield from mean_rows(arrange, 5, rng, poker)
    yield first_hand_row()
    yield cache_row(rng)


def main() -> int:
    print(f"Python {platform.python_version()} on {platform.machine()}")
    missed = False
    for name, measured, figure, target, unit in rows():
        missed |= figure > target
        verdict = "MISSED" if figure > target else "met"
        print(f"{name:22} {measured:28} {figure:8.2f} {unit:8} at most {target:<5g} {verdict}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
