"""Running totals, added to as each round ends, so that nothing ever has to read old rounds."""

from collections import Counter
from collections.abc import Collection, Iterable

from data.database import Session
from data.ids import ServerId
from data.onion import careers
from data.records import standings
from data.records.standings import Totals
from engine.money import Cents
from engine.round.results import Showdown
from engine.round.state import Round
from engine.table.state import Carry
from engine.values import PlayerId, is_computer

_NO_SHOWDOWN = Showdown((), (), (), null_played=False)


async def record_round(
    session: Session, server_id: ServerId, round_: Round, people: Collection[PlayerId], now: float
) -> None:
    """Everything but the money, which is added once the Pot has found its owner."""
    assert round_.result is not None
    showdown, winner = round_.showdown or _NO_SHOWDOWN, round_.result.winner
    shown = {hand.player: hand.arrangement for hand in showdown.hands if hand.player in people}
    strengths = {player: careers.strength(arrangement) for player, arrangement in shown.items()}
    cripplers = {one.crippler for one in showdown.cripplings}
    victims = {one.victim for one in showdown.cripplings}
    if _is_solo(seat.player for seat in round_.seats):
        added = {
            p: Totals(solo_rounds=1, solo_wins=p == winner, solo_cripplings=p in cripplers) for p in people
        }
    else:
        added = {p: Totals(1, p == winner, 0, p in cripplers, strengths.get(p, 0)) for p in people}
    await standings.add(session, server_id, added, now)
    dealer = round_.dealer if winner else None
    best = {player: careers.encode(careers.BestHand(round_.rules.deck, shown[player])) for player in shown}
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


def solo_winnings(round_: Round, carry: Carry | None) -> dict[PlayerId, Cents]:
    """Of the money that this round settles, the part that was played for by fewer than two people.

    A carried Pot counts as the round that died did. So no one brings money to leaderboards by calling a
    friend in to see it won, or takes a loss off them by leaving.
    """
    solo: Counter[PlayerId] = Counter()
    if round_.result is None or (winner := round_.result.winner) is None:
        return solo
    if _is_solo(seat.player for seat in round_.seats):
        solo.update({seat.player: seat.purse - seat.brought for seat in round_.seats})
        solo[winner] -= round_.carried
    if carry and _is_solo(player for player, _ in carry.shares):
        solo.subtract(dict(carry.shares))
        solo[winner] += round_.carried
    return {player: amount for player, amount in solo.items() if amount}


def _is_solo(playing: Iterable[PlayerId]) -> bool:
    return sum(not is_computer(player) for player in playing) < 2
