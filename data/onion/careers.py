"""All that one person has done at a server's tables."""

from dataclasses import dataclass

from data import resets
from data.database import Session
from data.formats import Format
from data.ids import ServerId
from data.records import ratings
from data.records.ratings import Rating
from engine.cards import DeckName
from engine.money import Cents
from engine.scoring.model import Arrangement, Kind
from engine.scoring.order import kinds, strength_of, top_grades
from engine.table.game import ONION
from engine.values import PlayerId


@dataclass(frozen=True)
class BestHand:
    deck: DeckName
    arrangement: Arrangement


def strength(arrangement: Arrangement) -> int:
    """Always in the usual order, since hands from a round with the Fool must compare with the rest."""
    grades = top_grades(fool=False)
    return strength_of(sorted((grades[g.kind] - g.nulls for g in arrangement.groups), reverse=True))


def groups_in(hand_strength: int) -> tuple[Kind, ...]:
    return kinds(hand_strength, fool=False)


_FORMAT = Format(BestHand)


def encode(hand: BestHand) -> str:
    return _FORMAT.encode(hand).decode()


def decode(text: str) -> BestHand:
    return _FORMAT.decode(text)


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
        best_hand=decode(best) if best else None,
        rating=await ratings.of(session, server_id, ONION, player),
    )
