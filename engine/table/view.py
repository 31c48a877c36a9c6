"""What one player, or the public, may know of a table."""

from collections.abc import Mapping

from msgspec import Struct

from engine.game import Closing, Status
from engine.money import Cents
from engine.round.actions import Action, Ask, Decision
from engine.round.play import sealed_decision
from engine.round.view import RoundView
from engine.round.view import view as view_round
from engine.rules import Rules
from engine.table import accounts, ahead
from engine.table.accounts import RefundCause, Settlement
from engine.table.state import NO_STANDING, Carry, Intent, Member, StandingOrder, Table, Tally
from engine.table.turns import chosen_ahead
from engine.values import PlayerId


class Plans(Struct, frozen=True):
    """What the viewer can choose ahead, and what they have chosen."""

    offers: Mapping[Ask, int]
    kept: StandingOrder
    """Their standing order, if it is for every round."""
    answering: Decision | None = None
    """The question that their answer waits to be played to."""
    most: Cents = 0
    """What all that they have chosen for this round can cost."""
    above_order: Cents = 0
    """A price that they must answer for themselves, since their order will not pay it."""
    paused: bool = False
    """Whether an answer of theirs has put their order for every round aside until the next."""


class TableView(Struct, frozen=True):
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
    """What will be played for the viewer, by any choice made ahead, in answer to the question now open."""
    plans: Plans | None
    queue: tuple[PlayerId, ...]
    waiting: tuple[PlayerId, ...]
    """Members with no part in the round in progress who will be dealt into the next."""
    yet_to_agree: tuple[PlayerId, ...]
    terms: int
    gave_way: tuple[PlayerId, ...]
    shut_out: tuple[PlayerId, ...]
    left_out: tuple[PlayerId, ...]
    short_of_money: tuple[PlayerId, ...]
    last_round: int | None
    ending: bool
    settlements: tuple[Settlement, ...]
    refund_cause: RefundCause | None
    winners: tuple[PlayerId, ...]
    guest: PlayerId | None
    unanswered: bool
    moved_to: int | None
    leaving: bool
    """Whether the viewer gives up their seat when this round ends."""
    hinted: bool

    @property
    def number(self) -> int:
        return self.round.number if self.round else 0

    def settlement(self, player: PlayerId) -> Settlement | None:
        return next((one for one in self.settlements if one.player == player), None)

    def member(self, player: PlayerId | None) -> Member | None:
        for member in self.members:
            if member.player == player:
                return member
        return None

    def tally(self, player: PlayerId) -> Tally:
        for tally in self.tallies:
            if tally.player == player:
                return tally
        return Tally(player)


def view(table: Table, viewer: PlayerId | None) -> TableView:
    intent = None if viewer is None else table.intent(viewer)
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
        intent=intent,
        chosen=None if viewer is None else chosen_ahead(table, viewer),
        plans=None if intent is None else _plans(table, intent),
        queue=table.queue,
        waiting=_waiting(table),
        yet_to_agree=table.yet_to_agree,
        terms=table.terms,
        gave_way=table.gave_way,
        shut_out=table.shut_out,
        left_out=table.left_out,
        short_of_money=accounts.short_of_money(table),
        last_round=table.last_round,
        ending=table.ending,
        settlements=accounts.settlements(table),
        refund_cause=accounts.refund_cause(table),
        winners=accounts.winners(table),
        guest=table.guest,
        unanswered=table.unanswered,
        moved_to=table.moved_to,
        leaving=viewer in table.leaving,
        hinted=table.hinted,
    )


def _plans(table: Table, intent: Intent) -> Plans:
    player = intent.player
    live, kept = table.live_round, table.kept_by(player)
    if live is None or not table.holds_cards(player):
        return Plans({}, kept)
    return Plans(
        ahead.offers(live, player),
        kept,
        ahead.waiting_decision(intent, live) or sealed_decision(live, player),
        ahead.most_to_pay(intent, live),
        ahead.above_order(intent, live),
        kept != NO_STANDING and intent.standing == NO_STANDING and ahead.is_betting(live, player),
    )


def _waiting(table: Table) -> tuple[PlayerId, ...]:
    live = table.live_round
    if live is None or table.ending:
        return ()
    playing = {seat.player for seat in live.seats}.difference(table.rejoined)
    return tuple([one for one in table.willing if one not in playing and one not in table.left_out])
