"""Choices made before they are asked: what is on offer, and what has been chosen.

All of it comes from the view's `Plans`, which others' bets do not change.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.onion.screens import moves
from bot.onion.screens.scene import Scene
from bot.ui.controls import Control, control
from bot.ui.screens import Button, lines
from bot.ui.text import say
from data.ids import TableId
from engine.money import Cents, money
from engine.round.actions import Action, Move
from engine.table.state import NO_STANDING
from engine.table.view import Plans


def chosen(scene: Scene, *, small: bool, brief: bool = False) -> str:
    """Each thing that will be played for the viewer, with its price."""
    told = [*_queued(scene), *_standing(scene)]
    if not told:
        return ""
    if brief and len(told) > 1:
        told = [say("hand.plan.and_more", plan=told[0], count=len(told) - 1)]
    if small:
        return f"-# ✓ {' · '.join(told)}"
    return lines(*(f"✓ {line}" for line in told))


def answer_label(scene: Scene) -> str:
    """The viewer's own answer to the open question, while it waits for their turn."""
    table, me = scene.view, scene.round.own
    if me and me.decision and table.chosen and table.intent and table.intent.answer:
        return moves.label(scene, me.decision, table.chosen)
    return ""


class _Position(NamedTuple):
    """All that the choices on offer are made from. Most moves change none of it."""

    table_id: TableId
    number: int
    stake: Cents
    plans: Plans
    bets: bool
    """Whether the viewer has a seat at a table that plays for money."""
    dealing: bool
    ending: bool
    withdrawable: bool
    """Whether something that they have chosen is waiting, and can be taken back."""
    answered: bool

    @classmethod
    def of(cls, scene: Scene) -> "_Position":
        table, view = scene.view, scene.view.round
        queued = bool(_queued(scene)) and not (view and view.own and view.own.sealed)
        return cls(
            scene.table_id,
            table.number,
            (view or table).rules.stake,
            _plans(scene),
            bets=table.rules.gambling and table.member(table.viewer) is not None,
            dealing=view is not None and table.viewer == view.dealer,
            ending=table.ending,
            withdrawable=queued or _has_standing(scene),
            answered=bool(answer_label(scene)),
        )


class Waiting(NamedTuple):
    """What can be chosen on a hand that asks nothing."""

    usual: Sequence[Button]
    others: Sequence[Button]
    withdraw: Sequence[Button]
    standing: Sequence[Button]

    @classmethod
    def of(cls, scene: Scene) -> "Waiting":
        return _waiting(_Position.of(scene))

    def split(self, most: int) -> tuple[list[Button], list[Button]]:
        """The few choices that are worth one tap, and the rest."""
        room = most - len(self.withdraw)
        buttons = [*self.usual[:room], *self.withdraw]
        if self.usual and not self.withdraw:
            buttons[0] = buttons[0].as_main()
        return buttons, [*self.usual[room:], *self.others, *self.standing]


@lru_cache(maxsize=512)
def _waiting(at: _Position) -> Waiting:
    (usual, others), withdraw = _next_choices(at), _withdraw(at)
    taken = {one.target for one in (*usual, *withdraw)}
    return Waiting(usual, others, withdraw, [one for one in _standing_choices(at) if one.target not in taken])


def standing_choices(scene: Scene) -> Sequence[Button]:
    """Those not yet made: for this round, then for every round."""
    return _standing_choices(_Position.of(scene))


@lru_cache(maxsize=512)
def _standing_choices(at: _Position) -> Sequence[Button]:
    if not at.bets:
        return _withdraw(at)
    plans = at.plans
    now, kept, number, found = plans.standing, plans.kept, at.number, []
    if plans.offers.standing:
        found += [
            now.budget != 0 and _button(at, "free", "free", number),
            plans.offers.opening is not None
            and not now.bet_nothing
            and _button(at, "nobet", "nobet", number),
            _button(at, "budget", "upto", number),
            not now.fold and _button(at, "fold", "stand", number, "fold"),
            _extra_to_come(plans) and _button(at, "no_extra", "stand", number, "no-extra"),
        ]
    if not at.ending:
        found += [
            kept.budget != 0 and _button(at, "keep_free", "keep", "free"),
            not kept.bet_nothing and _button(at, "keep_nobet", "keep", "no-bet"),
            _button(at, "keep_budget", "upto", number, "keep"),
        ]
    return [*_withdraw(at), *(one for one in found if isinstance(one, Button))]


def _plans(scene: Scene) -> Plans:
    assert scene.view.plans is not None
    return scene.view.plans


def _button(at: _Position, key: str, verb: str, *args: str | int, **values: object) -> Button:
    return _worded(key, control(verb, at.table_id, *args), **values)


@lru_cache(maxsize=512)
def _worded(key: str, target: Control, **values: object) -> Button:
    label, note = (say(f"hand.ahead.{key}.{part}", **values) for part in ("label", "note"))
    return Button(label, target, note=note)


def _extra_to_come(plans: Plans) -> bool:
    return plans.offers.buy is not None and plans.standing.budget is None and not plans.standing.no_extra


def _withdraw(at: _Position) -> list[Button]:
    return [_button(at, "withdraw", "withdraw", at.number)] if at.withdrawable else []


def _next_choices(at: _Position) -> tuple[list[Button], list[Button]]:
    """For the viewer's very next question: the usual ones, best first, and the others."""
    plans, offers, number, stake, dealing = at.plans, at.plans.offers, at.number, at.stake, at.dealing
    usual: list[Button] = []
    others: list[Button] = []
    if not offers.standing:
        return usual, others
    if offers.buy is not None and plans.buy is None:
        usual.append(_button(at, "take", "buy-next", number, 0))
        for count in range(1, offers.buy + 1):
            buy = _button(at, "buy", "buy-next", number, count, count=count, cost=money(count * stake))
            (usual if count == 1 else others).append(buy)
    if offers.opening is not None and plans.opening is None:
        for amount in sorted({0, min(stake, offers.opening), offers.opening}):
            bet = _button(at, "bet" if amount else "no_bet", "bet-next", number, amount, amount=money(amount))
            (usual if amount <= stake else others).append(bet)
        if not plans.standing.bet_nothing:
            usual.append(_button(at, "nobet", "nobet", number))
    if plans.standing.budget is None and not dealing:
        usual.append(_button(at, "free", "free", number))
    elif plans.standing.budget == 0 and plans.kept.budget is None and not at.ending:
        usual.append(_button(at, "keep_free", "keep", "free"))
    # A reply would take the place of an answer that is waiting for its turn.
    if offers.reply is not None and plans.reply is None and not at.answered:
        match, fold = ("match_raises", "give_way") if dealing else ("match_next", "fold_next")
        most = money(offers.reply)
        (others if dealing else usual).extend(
            [
                _button(at, fold, "reply", number, 0, "fold"),
                _button(at, match, "reply", number, offers.reply, amount=most),
            ]
        )
        if stake < offers.reply:
            others.append(_button(at, "match_small", "reply", number, stake, amount=money(stake)))
    return usual, others


def _queued(scene: Scene) -> list[str]:
    table, plans = scene.view, _plans(scene)
    if table.round is None or table.round.own is None or table.round.result or table.intent is None:
        return []
    view, me, told = table.round, table.round.own, []
    if view.seat(me.player).folded:
        return []
    if planned := table.intent.declarations:
        labels = ", ".join(say(f"moves.declare.{one}.label") for one in planned)
        told.append(say("hand.plan.declare", label=labels))
    if answer := answer_label(scene):
        told.append(say("hand.plan.answer", label=answer))
    if me.sealed:
        told.append(_sealed(scene, me.sealed))
    if plans.buy is not None:
        cost = money(plans.buy * view.rules.stake)
        told.append(say("hand.plan.buy" if plans.buy else "hand.plan.take", count=plans.buy, cost=cost))
    if plans.opening is not None:
        told.append(
            say("hand.plan.bet" if plans.opening else "hand.plan.no_bet", amount=money(plans.opening))
        )
    if reply := plans.reply:
        giving_way = "hand.plan.give_way" if me.player == view.dealer else "hand.plan.fold_next"
        told.append(say(giving_way if reply.fold else "hand.plan.match_next", amount=money(reply.up_to)))
    return told


def _sealed(scene: Scene, action: Action) -> str:
    view = scene.round
    if action.move is Move.BET:
        return say("hand.plan.extra" if action.amount else "hand.plan.no_extra", amount=money(action.amount))
    cost = money(action.count * view.rules.stake)
    return say("hand.plan.buy" if action.count else "hand.plan.take", count=action.count, cost=cost)


def _has_standing(scene: Scene) -> bool:
    """Not for someone who is still in with no more bets to answer: no standing choice bears on that."""
    plans, view = _plans(scene), scene.view.round
    if (plans.standing, plans.kept) == (NO_STANDING, NO_STANDING):
        return False
    still_in = view and view.own and not view.result and not view.seat(view.own.player).folded
    return plans.offers.standing or not still_in


def _standing(scene: Scene) -> list[str]:
    if not _has_standing(scene):
        return []
    plans = _plans(scene)
    acting = plans.offers.standing
    now, kept, told = plans.standing if acting else plans.kept, plans.kept, []

    def tell(text: str, always: bool) -> None:
        told.append(say("hand.plan.kept", plan=text) if always else text)

    if now.budget:
        amount, key = money(now.budget), "budget" if acting else "budget_each"
        told.append(say(f"hand.plan.{key}", amount=amount))
    elif now.budget == 0:
        tell(say("hand.plan.free"), kept.budget == 0)
    if acting and kept.budget:
        told.append(say("hand.plan.refilled", amount=money(kept.budget)))
    if now.fold:
        tell(say("hand.plan.fold"), kept.fold)
    if now.bet_nothing:
        tell(say("hand.plan.bet_nothing"), kept.bet_nothing)
    if now.no_extra:
        tell(say("hand.plan.no_extra"), kept.no_extra)
    return told
