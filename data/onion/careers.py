"""All that one person has done at a server's tables."""

from dataclasses import dataclass

from data import resets
from data.database import Session
from data.ids import ServerId
from data.onion import hands
from data.onion.hands import BestHand
from data.records import ratings
from data.records.ratings import Rating
from engine.money import Cents
from engine.scoring.model import Kind
from engine.table.game import ONION
from engine.values import PlayerId


@dataclass(frozen=True)
class Career:
    rounds: int
    wins: int
    net: Cents
    cripplings: int
    crippled: int
    dealer_rounds: int
    dealer_wins: int
    showdowns: int
    solo_rounds: int
    """Those of `rounds` that had fewer than two people."""
    solo_net: Cents
    groups: dict[Kind, int]
    """How often each was shown, highest kind first."""
    best_hand: BestHand | None
    rating: Rating | None


async def of(session: Session, server_id: ServerId, player: PlayerId) -> Career | None:
    """None until they have finished a round."""
    await resets.catch_up(session, server_id, [player])
    row = await session.row(
        """SELECT rounds + solo_rounds AS rounds, wins + solo_wins AS wins, net + solo_net AS net,
                  cripplings + solo_cripplings AS cripplings, crippled, dealer_rounds, dealer_wins, showdowns,
                  solo_rounds, solo_net, careers.best_hand
           FROM careers JOIN standings USING (player)
           WHERE server_id = ? AND period = 'all' AND since = 0 AND player = ?""",
        server_id,
        player,
    )
    if row is None:
        return None
    counts = dict(row)
    best = counts.pop("best_hand")
    made = dict(await session.rows("SELECT kind, times FROM groups_made WHERE player = ?", player))
    return Career(
        **counts,
        groups={kind: made[kind] for kind in reversed(Kind) if kind in made},
        best_hand=hands.decode(best) if best else None,
        rating=await ratings.of(session, server_id, ONION, player),
    )
