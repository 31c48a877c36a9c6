"""What one seat, or the public, may know of a round. Nothing else leaves the engine."""

from msgspec import Struct

from engine.cards import DECKS, Cards, Deck, in_order
from engine.money import Cents
from engine.round.actions import SECRET, Action, Ask, Decision
from engine.round.events import Event, What, seen_by
from engine.round.magic import Magic
from engine.round.play import decision_for, public_decision
from engine.round.results import Result, Showdown
from engine.round.state import Phase, Round, Stage, stages
from engine.rules import Rules
from engine.values import PlayerId


class SeatView(Struct, frozen=True):
    player: PlayerId
    brought: Cents
    purse: Cents
    paid: Cents
    beside: Cents
    shown: Cards
    dealt_up: Cards
    hidden_count: int
    folded: bool


class OwnView(Struct, frozen=True):
    player: PlayerId
    hand: Cards
    hidden: Cards
    laid: tuple[Cards, ...]
    decision: Decision | None
    sealed: Action | None
    """Their answer to a sealed question, while others have yet to give theirs."""


class RoundView(Struct, frozen=True):
    number: int
    rules: Rules
    magic: Magic
    seats: tuple[SeatView, ...]
    """From the Elder round to the Dealer, those who folded included."""
    phase: Phase
    stage_index: int
    carried: Cents
    pot: Cents
    beside: Cents
    bet: Cents | None
    ask: Ask | None
    question_id: int | None
    asked: tuple[PlayerId, ...]
    """Who has yet to answer, in turn. Empty when that is a secret. For a sealed question it is everyone
    asked, since an answer that comes at once would give away a standing choice."""
    shared: bool
    """Whether the question is put to several players at once."""
    in_any_order: bool
    """Whether everyone who is asked is on turn."""
    public_decision: Decision | None
    """Only in the public's view. A seat has its own."""
    showdown: Showdown | None
    result: Result | None
    log: tuple[Event, ...]
    own: OwnView | None

    @property
    def deck(self) -> Deck:
        return DECKS[self.rules.deck]

    @property
    def dealer(self) -> PlayerId:
        return self.seats[-1].player

    @property
    def stage(self) -> Stage:
        return stages(self.rules)[self.stage_index]

    @property
    def still_in(self) -> tuple[SeatView, ...]:
        return tuple([seat for seat in self.seats if not seat.folded])

    @property
    def discards(self) -> Cards:
        """The viewer's own."""
        return tuple(card for event in self.log if event.what is What.DISCARDED for card in event.cards)

    def has_left(self, player: PlayerId) -> bool:
        """Their seat counts as folded, though they never chose to fold."""
        return any(event.what is What.LEFT and event.player == player for event in self.log)

    def seat(self, player: PlayerId) -> SeatView:
        for seat in self.seats:
            if seat.player == player:
                return seat
        raise KeyError(player)


def own(view: RoundView) -> OwnView:
    assert view.own is not None, "this is the public's view, not a seat's"
    return view.own


def decision_of(view: RoundView) -> Decision:
    decision = own(view).decision
    assert decision is not None, "nothing is being asked of this seat"
    return decision


def view(round_: Round, viewer: PlayerId | None) -> RoundView:
    question = round_.current
    return RoundView(
        number=round_.number,
        rules=round_.rules,
        magic=round_.magic,
        seats=tuple(
            SeatView(
                s.player, s.brought, s.purse, s.paid, s.beside, s.shown, s.dealt_up, len(s.hidden), s.folded
            )
            for s in round_.left_of(round_.dealer)
        ),
        phase=round_.phase,
        stage_index=round_.stage,
        carried=round_.carried,
        pot=round_.pot,
        beside=round_.beside,
        bet=round_.bet,
        ask=question.ask if question else None,
        question_id=question.id if question else None,
        asked=_asked(round_),
        shared=question is not None and question.shared,
        in_any_order=question is not None and question.in_any_order,
        public_decision=public_decision(round_) if viewer is None else None,
        showdown=round_.showdown,
        result=round_.result,
        log=seen_by(viewer, round_.log),
        own=_own(round_, viewer) if viewer is not None and round_.has(viewer) else None,
    )


def _asked(round_: Round) -> tuple[PlayerId, ...]:
    question = round_.current
    if question is None or question.ask in SECRET:
        return ()
    if not question.sealed:
        return question.players
    return tuple(
        s.player for s in round_.to_play() if s.player in question.players or round_.sealed_by(s.player)
    )


def _own(round_: Round, player: PlayerId) -> OwnView:
    seat, sealed = round_.seat(player), round_.sealed_by(player)
    return OwnView(
        player=player,
        hand=in_order(seat.hand),
        hidden=in_order(seat.hidden),
        laid=seat.laid,
        decision=decision_for(round_, player),
        sealed=sealed.action if sealed else None,
    )
