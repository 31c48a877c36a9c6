"""Kill the real bot with SIGKILL at random instants, and check its database after each.

python -m benchmarks.kills [--kills 200] [--tables 30]
"""

import argparse
import asyncio
import sys
from random import Random
from tempfile import TemporaryDirectory

from data.audit import audit
from engine.boards.games import BOARD_GAMES
from tests.process.killing import kill_in_play, kill_while_starting, lost, out_of_step
from tests.process.pair import Pair
from tests.process.party import Entrants, Party
from tests.process.running import database_in
from tests.process.seeding import seed, seed_boards, seed_tournament
from tests.process.standin.server import StandIn

TOURNAMENT_ROUNDS = 6
WHILE_STARTING = 0.1
"""The share of kills that fall in start-up, while the last one is being recovered from."""


async def kill_repeatedly(folder, kills, tables):
    rng, moves, interrupted = Random(), [], 0
    async with StandIn() as discord:
        parties = [Party(discord, number) for number in range(tables)]
        await seed(database_in(folder), parties)
        parties.append(entrants := Entrants(discord, tables))
        await seed_tournament(database_in(folder), entrants, TOURNAMENT_ROUNDS)
        pairs = [Pair(discord, number, game) for number, game in enumerate(BOARD_GAMES, len(parties))]
        await seed_boards(database_in(folder), pairs)
        parties += pairs
        for kill in range(1, kills + 1):
            acknowledged, in_flight = [], 0
            if rng.random() < WHILE_STARTING:
                await kill_while_starting(discord, folder, rng.uniform(0.3, 1.2))
            else:
                acknowledged, in_flight = await kill_in_play(discord, folder, parties, rng.uniform(0, 1))
            moves += acknowledged
            interrupted += bool(in_flight)
            missing = await lost(folder, moves if kill == kills else acknowledged)
            found = audit(database_in(folder))
            found.faults.extend(await out_of_step(folder, entrants))
            if missing or found.faults:
                sys.exit(
                    f"Kill {kill}: lost {[str(move.control) for move in missing]}; faults {found.faults}"
                )
            if kill % 20 == 0:
                print(f"{kill} kills, {len(moves):,} moves", file=sys.stderr)
    at_boards = sum(any(move.user in pair.users for pair in pairs) for move in moves)
    print(
        f"{kills} kills at {tables} tables, {len(pairs)} board games and a tournament, {interrupted} of them "
        f"with presses unanswered. All {len(moves):,} acknowledged moves were kept ({at_boards:,} at board "
        f"games), and every audit was clean ({found.transfers:,} transfers)."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--tables", type=int, default=30)
    chosen = parser.parse_args()
    with TemporaryDirectory(prefix="cmo-kills-") as folder:
        asyncio.run(kill_repeatedly(folder, chosen.kills, chosen.tables))


if __name__ == "__main__":
    main()
