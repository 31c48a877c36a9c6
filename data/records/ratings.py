"""Skill ratings, from how people placed against each other."""

from collections.abc import Collection
from dataclasses import dataclass

from openskill.models import PlackettLuce

from data.database import Session
from engine.round.state import Round
from engine.values import PlayerId

PROVISIONAL_ROUNDS = 10
FIRST_POINTS = 1000
POINTS_PER_UNIT = 40

# One round is mostly luck, so performance is taken to vary three times as much as openskill's default.
_MODEL = PlackettLuce(beta=25 / 2)


@dataclass(frozen=True)
class Rating:
    points: int
    rounds: int

    @property
    def provisional(self) -> bool:
        return self.rounds < PROVISIONAL_ROUNDS


async def of(session: Session, server_id: int, player: PlayerId) -> Rating | None:
    row = await session.row(
        "SELECT points, rounds FROM ratings WHERE server_id = ? AND player = ?", server_id, player
    )
    return None if row is None else Rating(*row)


def places(round_: Round, people: Collection[PlayerId]) -> dict[PlayerId, int]:
    """The winner, then the other shown hands in order, then everyone else level."""
    assert round_.result is not None
    order = [hand.player for hand in round_.showdown.hands] if round_.showdown else [round_.result.winner]
    return {player: order.index(player) if player in order else len(order) for player in people}


async def rate(session: Session, server_id: int, placed: dict[PlayerId, int]) -> None:
    if len(set(placed.values())) < 2:
        return
    before = []
    for player in placed:
        row = await session.row(
            "SELECT mu, sigma FROM ratings WHERE server_id = ? AND player = ?", server_id, player
        )
        before.append([_MODEL.rating(*row or ())])
    after = _MODEL.rate(before, ranks=[float(place) for place in placed.values()])
    await session.run_many(
        """INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, 1)
           ON CONFLICT DO UPDATE SET mu = ?3, sigma = ?4, points = ?5, rounds = rounds + 1""",
        [
            (server_id, player, new.mu, new.sigma, FIRST_POINTS + round(POINTS_PER_UNIT * new.ordinal()))
            for player, (new,) in zip(placed, after, strict=True)
        ],
    )
