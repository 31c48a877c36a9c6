"""How long a six-player round lasts: `python -m benchmarks.minutes`.

The real bot, with its clocks on, on simulated Discord and simulated time. Each person reads only their DM,
and takes 6 to 12 s over each decision that it puts to them. No one folds, and each takes a quarter of their
chances to bet, raise or make an extra bet. A round is timed from the deal to the result.
"""

import argparse
import asyncio
from statistics import median, quantiles

from tests.bot.timed_rounds import WAYS, measure


async def main(rounds, seed):
    print("| | median seconds a round | 10th to 90th percentile | mentions in all |\n|---|--:|--:|--:|")
    for name, habits in WAYS.items():
        timings = await measure(habits, rounds, seed)
        low, *_, high = quantiles(timings.seconds, n=10)
        print(
            f"| {name} | {median(timings.seconds):.0f} | {low:.0f}–{high:.0f} | {timings.mentions} |",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    asyncio.run(main(arguments.rounds, arguments.seed))
