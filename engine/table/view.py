"""What one player, or the public, may know of a table."""

from dataclasses import dataclass

from engine.game import Closing, Status
from engine.round.actions import Action
from engine.round.view import RoundView
from engine.round.view import view as view_round
from engine.rules import Rules
from engine.table.state import Carry, Intent, Member, Table, Tally
from engine.table.turns import chosen_ahead
from engine.values import PlayerId


@dataclass(frozen=True)
class TableView:
    viewer: PlayerId | None
    rules: Rules
    host: PlayerId
    members: tuple[Member, ...]
    status: Status
    round: RoundView | None
    next_dealer: PlayerId | None
    next_wild: bool
    carry: Carry | None
    refunded: Carry | None
    tallies: tuple[Tally, ...]
    ready: tuple[PlayerId, ...]
    stopping: bool
    closing: Closing | None
    intent: Intent | None
    """The viewer's own."""
    chosen: Action | None

    @property
    def number(self) -> int:
        return self.round.number if self.round else 0

    def member(self, player: PlayerId | None) -> Member | None:
        return next((member for member in self.members if member.player == player), None)

    def tally(self, player: PlayerId) -> Tally:
        return next((tally for tally in self.tallies if tally.player == player), Tally(player))


def view(table: Table, viewer: PlayerId | None) -> TableView:
    return TableView(
        viewer=viewer,
        rules=table.rules,
        host=table.host,
        members=table.members,
        status=table.status,
        round=view_round(table.round, viewer) if table.round else None,
        next_dealer=table.next_dealer,
        next_wild=table.next_wild,
        carry=table.carry,
        refunded=table.refunded,
        tallies=table.tallies,
        ready=table.ready,
        stopping=table.stopping,
        closing=table.closing,
        intent=None if viewer is None else table.intent(viewer),
        chosen=None if viewer is None else chosen_ahead(table, viewer),
    )
