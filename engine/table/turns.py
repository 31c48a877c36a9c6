"""The engine takes turns; people need not. Answers given early wait here until their turn comes."""

from dataclasses import dataclass

from engine.advice import helpful_answer
from engine.game import Status
from engine.money import Cents
from engine.refusal import Reason, Refusal
from engine.round import play
from engine.round.actions import SECRET, Action, Ask, Decision, Move
from engine.round.magic import Timing
from engine.round.state import Phase, Round
from engine.round.view import view
from engine.table import rounds
from engine.table.state import Intent, Member, Table
from engine.values import PlayerId, evolve, is_computer

MISSES_BEFORE_SITTING_OUT = 2


@dataclass(frozen=True)
class DecisionId:
    round_number: int
    question: int


def asked(table: Table, player: PlayerId, answering: DecisionId) -> Decision:
    """The decision that a control was made for, if it is still the player's to make."""
    round_ = _round_of(table, player, answering.round_number)
    decision = play.decision_for(round_, player, answering.question)
    if decision is None:
        current = round_.current is not None and round_.current.id == answering.question
        raise Refusal(Reason.NOT_YOUR_TURN if current else Reason.STALE)
    return decision


def act(table: Table, player: PlayerId, answering: DecisionId, action: Action) -> Table:
    """Play an action now or, if it is early, when the player's turn comes."""
    round_, decision = _round_of(table, player, answering.round_number), asked(table, player, answering)
    if decision.ask not in SECRET:
        table = _heard_from(table, player)
    if decision.on_turn:
        return play_on(rounds.with_round(table, play.apply(round_, player, action)))
    decision.check(action)
    intent = table.intent(player)
    if action.declaration is None:
        return table.with_intent(evolve(intent, decision=decision.id, answer=action))
    planned = tuple(dict.fromkeys((*intent.declarations, action.declaration)))
    return table.with_intent(evolve(intent, declarations=planned))


def match_up_to(table: Table, player: PlayerId, round_number: int, budget: Cents) -> Table:
    """Stay in for the rest of the round, spending at most `budget` in all on matching."""
    _round_of(table, player, round_number)
    if budget < 0:
        raise Refusal(Reason.AMOUNT_NEGATIVE)
    return play_on(_heard_from(table, player).with_intent(evolve(table.intent(player), budget=budget)))


def bet_nothing(table: Table, player: PlayerId, round_number: int) -> Table:
    """As Dealer, open every part of this round with no bet."""
    _round_of(table, player, round_number)
    return play_on(_heard_from(table, player).with_intent(evolve(table.intent(player), bet_nothing=True)))


def withdraw(table: Table, player: PlayerId, round_number: int) -> Table:
    _round_of(table, player, round_number)
    return table.with_intent(Intent(player, lapsed=table.intent(player).lapsed))


def wait_of(table: Table) -> str:
    """Names what the table is waiting for. One clock runs for as long as the name stays the same."""
    round_ = table.live_round
    if round_ is None or round_.current is None:
        seated = len(table.members) if table.status is Status.LOBBY else 0
        return f"{table.number}:{table.status}:{seated}"
    question = round_.current
    # Buying cards and the extra bet are one turn.
    one_turn = round_.phase is Phase.SECOND_DEAL and round_.interruption is None
    asked = f"p{question.players[0]}" if one_turn else question.id
    # A declaration earns everyone a fresh clock. A card that merely comes into sight does not.
    declared = sum(made.power.timing is not Timing.VISIBLE for made, _ in round_.magic.declared)
    return f"{round_.number}:{asked}:{declared}"


def waiting_on(table: Table) -> tuple[PlayerId, ...]:
    """The people whose answer is wanted now. Secret, if the question is."""
    round_ = table.live_round
    if round_ is None or round_.current is None:
        return ()
    return tuple(
        player
        for player in round_.current.players
        if not is_computer(player)
        and (decision := play.decision_for(round_, player)) is not None
        and not _unattended(table, player)
        and _chosen_answer(table.intent(player), decision) is None
    )


def chosen_ahead(table: Table, player: PlayerId) -> Action | None:
    """What will be played when the player's turn comes, by their own answer or a standing choice."""
    decision = play.decision_for(table.live_round, player) if table.live_round else None
    return _chosen_answer(table.intent(player), decision) if decision else None


def computer_to_move(table: Table) -> PlayerId | None:
    round_ = table.live_round
    return next((player for player in _on_turn(round_) if is_computer(player)), None) if round_ else None


def time_out(table: Table, wait: str) -> Table:
    """The clock has run out on everyone who is still being waited for."""
    round_ = table.live_round
    if round_ is None or round_.current is None or wait != wait_of(table):
        raise Refusal(Reason.STALE)
    for player in waiting_on(table):
        table = table.with_intent(evolve(table.intent(player), lapsed=wait))
        # Sitting someone out over a secret question would name them.
        if (member := table.member(player)) and round_.current.ask not in SECRET:
            missed = member.missed + 1
            table = table.with_member(Member(player, missed, away=missed >= MISSES_BEFORE_SITTING_OUT))
    return play_on(table.with_present_host())


def play_on(table: Table) -> Table:
    """Play every answer that was waiting for its turn."""
    while round_ := table.live_round:
        for player in _on_turn(round_):
            if not is_computer(player) and (played := _play_prepared(table, round_, player)):
                table = played
                break
        else:
            break
    return table


def _round_of(table: Table, player: PlayerId, number: int) -> Round:
    round_ = table.live_round
    if round_ is None or round_.number != number:
        raise Refusal(Reason.TABLE_CLOSED if table.status is Status.CLOSED else Reason.STALE)
    if not round_.has(player) or round_.seat(player).folded:
        raise Refusal(Reason.NOT_IN_ROUND)
    return round_


def _heard_from(table: Table, player: PlayerId) -> Table:
    member = table.member(player)
    return table.with_member(Member(player)).with_present_host() if member and member.missed else table


def _on_turn(round_: Round) -> tuple[PlayerId, ...]:
    return round_.current.on_turn if round_.current else ()


def _unattended(table: Table, player: PlayerId) -> bool:
    member = table.member(player)
    lapsed = table.intent(player).lapsed
    return member is None or member.away or (bool(lapsed) and lapsed == wait_of(table))


def _play_prepared(table: Table, round_: Round, player: PlayerId) -> Table | None:
    intent, unattended = table.intent(player), _unattended(table, player)
    if not unattended and intent == Intent(player):
        return None
    decision = play.decision_for(round_, player)
    assert decision is not None
    action = _planned_declaration(intent, decision) or _chosen_answer(intent, decision)
    if action is None:
        if not unattended:
            return None
        action = helpful_answer(view(round_, player))
    elif action.declaration:
        intent = evolve(
            intent, declarations=tuple(d for d in intent.declarations if d is not action.declaration)
        )
    elif intent.answer and intent.decision == decision.id:
        intent = evolve(intent, decision=0, answer=None)
    elif intent.budget:
        intent = evolve(intent, budget=intent.budget - decision.check(action).cost(action))
    return rounds.with_round(table.with_intent(intent), play.apply(round_, player, action))


def _planned_declaration(intent: Intent, decision: Decision) -> Action | None:
    possible = (one for one in intent.declarations if decision.option(Move.DECLARE, one))
    return next((Action(Move.DECLARE, declaration=one) for one in possible), None)


def _chosen_answer(intent: Intent, decision: Decision) -> Action | None:
    if intent.answer and intent.decision == decision.id:
        return _within_reach(intent.answer, decision)
    if decision.ask is Ask.BET:
        return Action(Move.BET) if intent.bet_nothing else None
    if intent.budget is None:
        return None
    if decision.ask is Ask.EXTRA:
        return Action(Move.BET)
    match = decision.option(Move.MATCH)
    return Action(Move.MATCH) if match and match.price <= intent.budget else None


def _within_reach(action: Action, decision: Decision) -> Action | None:
    """A raise shrinks to what earlier raises have left room for. Any other answer stands or falls whole."""
    if action.move is Move.RAISE:
        raising = decision.option(Move.RAISE)
        return Action(Move.RAISE, min(action.amount, raising.amounts[1])) if raising else Action(Move.MATCH)
    try:
        decision.check(action)
    except Refusal:
        return None
    return action
