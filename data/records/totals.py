"""Running totals, added to as each round ends, so that nothing ever has to read old rounds."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass

from data.database import Session
from data.records import hands, history, ratings
from data.records.periods import Period
from engine.money import Cents
from engine.round.results import Showdown
from engine.round.state import Round
from engine.values import PlayerId

_NO_SHOWDOWN = Showdown((), (), (), null_played=False)


@dataclass(frozen=True)
class Standing:
    rounds: int = 0
    wins: int = 0
    net: Cents = 0
    cripplings: int = 0
    best_hand: int = 0


async def record_round(session: Session, server_id: int, channel_id: int, round_: Round, now: float) -> None:
    """Everything but the money, which `record_winnings` adds once the Pot has found its owner."""
    assert round_.result is not None
    people = await _people(session, (seat.player for seat in round_.seats))
    showdown, winner = round_.showdown or _NO_SHOWDOWN, round_.result.winner
    shown = {hand.player: hand.arrangement for hand in showdown.hands if hand.player in people}
    strengths = {player: hands.strength(arrangement) for player, arrangement in shown.items()}
    cripplers = {one.crippler for one in showdown.cripplings}
    victims = {one.victim for one in showdown.cripplings}
    added = {p: Standing(1, p == winner, 0, p in cripplers, strengths.get(p, 0)) for p in people}
    await _add(session, server_id, added, now)
    dealer = round_.dealer if winner else None
    best = {player: hands.encode(hands.BestHand(round_.rules.deck, shown[player])) for player in shown}
    await session.run_many(
        """INSERT INTO careers VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE SET
               dealer_rounds = dealer_rounds + ?2, dealer_wins = dealer_wins + ?3,
               showdowns = showdowns + ?4, crippled = crippled + ?5,
               best_strength = max(best_strength, ?6), best_hand = iif(?6 > best_strength, ?7, best_hand)""",
        [
            (
                p,
                p == dealer,
                p == dealer == winner,
                p in shown,
                p in victims,
                strengths.get(p, 0),
                best.get(p),
            )
            for p in people
        ],
    )
    await session.run_many(
        "INSERT INTO groups_made VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET times = times + 1",
        [(player, group.kind) for player, arrangement in shown.items() for group in arrangement.groups],
    )
    await ratings.rate(session, server_id, ratings.places(round_, people))
    await history.keep(session, server_id, channel_id, round_, people, now)


async def record_winnings(
    session: Session, server_id: int, won: Mapping[PlayerId, Cents], now: float
) -> None:
    if won:
        await _add(session, server_id, {p: Standing(net=won[p]) for p in await _people(session, won)}, now)


async def _people(session: Session, players: Iterable[PlayerId]) -> list[PlayerId]:
    """Neither computers nor the erased have totals."""
    rows = await session.rows(
        "SELECT id FROM players WHERE id IN (SELECT value FROM json_each(?)) AND discord_id IS NOT NULL",
        json.dumps(list(players)),
    )
    return [player for (player,) in rows]


async def _add(session: Session, server_id: int, added: Mapping[PlayerId, Standing], now: float) -> None:
    periods = [(period, period.since(now)) for period in Period]
    await session.run_many(
        """INSERT INTO standings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE SET
               rounds = rounds + ?5, wins = wins + ?6, net = net + ?7, cripplings = cripplings + ?8,
               best_hand = max(best_hand, ?9)""",
        [
            (server_id, *period, player, *astuple(more))
            for player, more in added.items()
            for period in periods
        ],
    )
