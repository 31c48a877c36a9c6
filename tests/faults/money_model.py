"""What every wallet should hold, worked out from the rounds alone. Only grants are read from the ledger."""

from collections import Counter, defaultdict

from engine.game import Status


class MoneyModel:
    def __init__(self):
        self.wallets = Counter()
        """By server and player."""
        self.owed = defaultdict(Counter)
        """By table: what each wallet has put in and not had back."""
        self.faults = []
        self.rounds = 0
        self._last_transfer = 0
        self._granted = set()

    def follow(self, before, record):
        """Take in one change to a table."""
        after, owed = record.table, self.owed[record.id]
        dealt = after.round is not None and after.number != before.number
        ended = after.round is not None and after.round.result is not None and (dealt or before.live_round)
        self.rounds += bool(ended)
        if not record.mode.wallets:
            return
        for seat in after.round.seats if after.round else ():
            paid_in = (seat.brought if dealt else 0) - (seat.purse if ended else 0)
            self.wallets[record.server_id, seat.player] -= paid_in
            owed[record.server_id, seat.player] += paid_in
        if ended and after.round.result.winner:
            if owed.total():
                self.faults.append(f"table {record.id} paid out {owed.total()}c less than it took")
            owed.clear()
        if after.status in (Status.LOBBY, Status.CLOSED) or not (after.live_round or after.carry):
            self._give_back(record.id)

    def check(self, connection, frozen_and_voided=()):
        for table_id in frozen_and_voided:
            self._give_back(table_id)
        self._take_in_grants(connection)
        wallets, tables, servers = Counter(), Counter(), Counter()
        for server, kind, owner, balance in connection.execute(
            "SELECT server_id, kind, owner, balance FROM accounts WHERE balance <> 0"
        ):
            servers[server] += balance
            if kind == "wallet":
                wallets[server, owner] = balance
            elif kind == "table":
                tables[owner] = balance
        assert not self.faults, self.faults
        assert not any(servers.values()), f"money was made or lost: {servers}"
        assert wallets == self.wallets, f"wallets differ from the model: {wallets} != {self.wallets}"
        held = Counter({table: owed.total() for table, owed in self.owed.items()})
        assert tables == held, f"tables' accounts differ from the model: {tables} != {held}"

    def _give_back(self, table_id):
        self.wallets.update(self.owed.pop(table_id, {}))

    def _take_in_grants(self, connection):
        for transfer, kind, server, owner, amount in connection.execute(
            """SELECT transfers.id, transfers.kind, wallet.server_id, wallet.owner,
                      iif(source = mint.id, amount, -amount)
               FROM transfers
               CROSS JOIN accounts AS mint ON mint.id IN (source, target) AND mint.kind = 'mint'
               CROSS JOIN accounts AS wallet ON wallet.id = source + target - mint.id
               WHERE transfers.id > ? ORDER BY transfers.id""",
            (self._last_transfer,),
        ):
            self._last_transfer = transfer
            self.wallets[server, owner] += amount
            if kind == "opening" and amount > 0:
                assert (server, owner) not in self._granted, f"player {owner} had a second opening grant"
                self._granted.add((server, owner))
