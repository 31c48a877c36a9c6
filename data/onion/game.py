"""Cripple Mr Onion as storage sees it."""

from collections.abc import Iterator

from msgspec import to_builtins

from data import ledger, players
from data.database import Session
from data.economy import purses
from data.ledger import TransferKind
from data.onion import codec, rounds, totals
from data.onion.rounds import PotFate
from data.records import history
from data.table_record import Frozen, TableRecord
from engine.checks import BrokenCheck, check_round
from engine.table.accounts import abandoned, payments
from engine.table.game import OnionRules
from engine.table.state import Table
from engine.table.view import view
from engine.values import PlayerId


class StoredOnion:
    rules = OnionRules()
    encode = staticmethod(codec.encode)
    decode = staticmethod(codec.decode)

    async def move_money(
        self, session: Session, before: Table, after: TableRecord[Table], now: float
    ) -> None:
        account = ledger.table(after.server_id, after.id)
        if abandoned(before, after.table):
            await purses.give_back(session, account, now)
        due = payments(before, after.table)
        for one in due:
            key = f"{one.kind}:{after.id}:{one.round_number}:{one.player}"
            await purses.pay(session, key, TransferKind(one.kind), account, one.player, one.amount, now)
        round_ = after.table.round
        if round_ and due and not after.table.money:
            await purses.settle(session, account, totals.solo_winnings(round_, before.carry), now)
        if before.carry and not after.table.carry:
            won = round_ and round_.result and round_.result.winner
            await rounds.note_fate(session, after, PotFate.WON if won else PotFate.RETURNED)

    async def record(self, session: Session, finished: TableRecord[Table], now: float) -> None:
        round_ = finished.table.round
        assert round_ is not None
        people = await players.people_among(session, self.rules.playing(finished.table))
        await totals.record_round(session, finished.server_id, round_, people, now)
        fate = PotFate.RETURNED if finished.table.refunded else None
        await history.keep(session, finished, *rounds.encode(round_, people, fate), now)

    async def note_void(self, session: Session, frozen: Frozen) -> None:
        await rounds.note_fate(session, frozen, PotFate.RETURNED)

    def seen_by(self, table: Table, player: PlayerId) -> object:
        return to_builtins(view(table, player))

    def broken_rules(self, table: Table) -> Iterator[str]:
        try:
            if table.live_round:
                check_round(table.live_round)
        except BrokenCheck as promise:
            yield str(promise)
