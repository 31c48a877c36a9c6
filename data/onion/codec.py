"""A card table's state as stored text, with its format version."""

from dataclasses import dataclass, replace
from typing import Literal

from data.formats import Format
from engine.round.actions import Move
from engine.table import ahead
from engine.table.state import (
    BET_NOTHING,
    FOLD_TO_ANY_BET,
    NO_STANDING,
    Dropped,
    Intent,
    StandingOrder,
    Table,
)


@dataclass(frozen=True)
class _Stored:
    format: Literal[1, 2]
    """In format 1 a player could hold several standing orders, and answers ahead that contradicted them."""
    table: Table


_FORMAT = Format(_Stored)


def encode(table: Table) -> str:
    return _FORMAT.encode(_Stored(2, table)).decode()


def decode(text: str) -> Table:
    stored = _FORMAT.decode(text)
    return stored.table if stored.format == 2 else _upgraded(stored.table)


def _upgraded(table: Table) -> Table:
    """Nothing says which of two choices was the later, so all of that player's go, and they are asked."""
    in_round = [one.player for one in table.intents if not _fits(one, table.kept_by(one.player))]
    for player in in_round + [player for player, order in table.kept if not _is_one_order(order)]:
        told = Intent(player, lapsed=table.intent(player).lapsed, dropped=Dropped.UPGRADE)
        table = table.with_kept(player, NO_STANDING).with_intent(told)
    if round_ := table.live_round:
        table = replace(table, intents=tuple(ahead.brought_up_to_date(one, round_) for one in table.intents))
    return table


def _fits(intent: Intent, kept: StandingOrder) -> bool:
    order = intent.standing
    # An order for every round is also this round's, less what has been spent.
    unspent = replace(order, budget=kept.budget) if (order.budget or 0) < (kept.budget or 0) else order
    if intent.reply and intent.answer and intent.answer.move in (Move.MATCH, Move.RAISE, Move.FOLD):
        return False
    if order == NO_STANDING:
        return kept == NO_STANDING
    return _is_one_order(unspent) and kept in (NO_STANDING, unspent) and ahead.under(order, intent) == intent


def _is_one_order(order: StandingOrder) -> bool:
    return order in (
        StandingOrder(order.budget),
        StandingOrder(bet_nothing=True),
        FOLD_TO_ANY_BET,
        BET_NOTHING,
    )
