"""How long a six-player round feels, and what it costs in requests: `python -m benchmarks.pace`."""

import argparse
import asyncio
from statistics import mean

from tests.bot.counted_rounds import measure


async def main(rounds, seed):
    print("| game | waits | clocks started | taps | limited requests a move | all requests a move |")
    print("|---|---|---|---|---|---|")
    for name, quick in (("full", False), ("quick", True)):
        pace = await measure(rounds, seed, quick=quick)
        counts = [f"{mean(each):.1f} (most {max(each)})" for each in (pace.waits, pace.clocks, pace.taps)]
        requests = [f"{made / pace.moves:.2f}" for made in (pace.limited_requests, pace.requests)]
        print("|", " | ".join([name, *counts, *requests]), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    asyncio.run(main(arguments.rounds, arguments.seed))
