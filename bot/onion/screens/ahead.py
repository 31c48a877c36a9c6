"""Choices made before they are asked: what is on offer, and what has been chosen.

Others' bets change none of it, so a hand that is waiting needs no edit for them.
"""

from bot.onion.screens import moves
from bot.onion.screens.buttons import my_hand
from bot.onion.screens.scene import Scene
from bot.ui.screens import Button, Screen, lines, rows, screen
from bot.ui.text import say
from engine.money import money
from engine.round.actions import Move
from engine.table.state import NO_STANDING, Intent, Standing
from engine.table.view import Plans


def chosen(scene: Scene, *, small: bool, brief: bool = False) -> str:
    """One sentence with all that will be played for the viewer, and the most that it can cost."""
    plans, dropped = _plans(scene), _intent(scene).dropped
    steps, cost, frame = _steps(scene), plans.most, "now"
    if not steps:
        steps, cost, frame = _order_steps(scene, plans.kept), plans.kept.budget or 0, "later"
    elif plans.kept.budget:
        frame = "rest"
    if brief and (steps or dropped):
        frame, dropped = "changed" if dropped else "brief", None
    elif not steps:
        frame = ""
    paid = "paid" if cost else "free"
    told = [
        say(f"hand.dropped.{dropped}") if dropped else "",
        say(f"hand.plan.{frame}.{paid}", steps=", ".join(steps), cost=money(cost)) if frame else "",
    ]
    return lines(*(f"-# {line}" if small else line for line in told if line))


def sign(scene: Scene) -> Screen:
    """For an answer made ahead on the table's own buttons, which show nothing of it."""
    return screen(
        lines(chosen(scene, small=False), say("hand.plan.private")), *rows([withdraw(scene), my_hand(scene)])
    )


def _steps(scene: Scene) -> list[str]:
    view, intent, answering = scene.view.round, _intent(scene), _plans(scene).answering
    if view is None or view.own is None or view.result:
        return []
    sealed, dealing = view.own.sealed, intent.player == view.dealer
    buy = sealed.count if sealed and sealed.move is not Move.BET else intent.buy
    extra = sealed.amount if sealed and sealed.move is Move.BET else 0 if intent.no_extra else None
    labels = [say(f"moves.declare.{one}.label") for one in intent.declarations]
    if answering and intent.answer:
        labels.append(moves.label(scene, answering, intent.answer))
    steps = [say("hand.step.play", label=label) for label in labels]
    if buy is not None:
        cost = money(buy * view.rules.stake)
        steps.append(say("hand.step.buy" if buy else "hand.step.take", count=buy, cost=cost))
    if extra is not None:
        steps.append(say("hand.step.extra" if extra else "hand.step.no_extra", amount=money(extra)))
    if intent.reply and intent.reply.fold:
        steps.append(say("hand.step.give_way" if dealing else "hand.step.fold_next"))
    elif intent.reply:
        steps.append(say("hand.step.match_raises" if dealing else "hand.step.match_next"))
    if intent.opening is not None:
        steps.append(
            say("hand.step.bet" if intent.opening else "hand.step.no_bet", amount=money(intent.opening))
        )
    return list(dict.fromkeys((*steps, *_order_steps(scene, intent.standing, dealing=dealing))))


def _order_steps(scene: Scene, order: Standing, *, dealing: bool = False) -> list[str]:
    if order == NO_STANDING or not scene.view.rules.gambling:
        return []
    kept = _plans(scene).kept
    kind = (
        "fold"
        if order.fold
        else "no_bet"
        if order.bet_nothing
        else "budget"
        if order.budget or kept.budget
        else "free"
    )
    steps = [
        say(f"hand.order.{'round' if kept == NO_STANDING else 'kept'}.{kind}", amount=money(kept.budget or 0))
    ]
    if order.budget is not None and order.bet_nothing:
        steps.append(say("hand.step.stay_in"))
    # The Dealer makes no extra bet in any case.
    return steps if dealing or order.budget is None else [*steps, say("hand.step.no_extra")]


def withdraw(scene: Scene) -> Button | None:
    anything = _steps(scene) or _order_steps(scene, _plans(scene).kept)
    return _button(scene, "withdraw", "withdraw", scene.view.number) if anything else None


def menu_entries(scene: Scene) -> list[Button | None]:
    return [withdraw(scene), orders_entry(scene)]


def orders_entry(scene: Scene) -> Button | None:
    table = scene.view
    plays_on = table.rules.gambling and table.member(table.viewer) and not table.ending
    return _button(scene, "orders", "orders") if plays_on or _plans(scene).offers.standing else None


def standing_orders(scene: Scene) -> Screen:
    now, kept = _orders(scene)
    return screen(
        lines(say("hand.orders.heading"), say("hand.orders.about"), chosen(scene, small=True)),
        say("hand.orders.this_round") if now else None,
        *rows(now),
        say("hand.orders.every_round") if kept else None,
        *rows(kept),
        *rows([withdraw(scene), Button(say("hand.button.not_now"), scene.control("refresh"))]),
    )


def _orders(scene: Scene) -> tuple[list[Button], list[Button]]:
    """For this round, and for every round."""
    table, number, offers = scene.view, scene.view.number, _plans(scene).offers
    now = [
        _button(scene, "free", "free", number)
        if offers.opening is None
        else _button(scene, "nobet", "nobet", number),
        _button(scene, "budget", "upto", number),
        _button(scene, "fold", "stand", number, "fold"),
    ]
    kept = [
        _button(scene, "keep_free", "keep", "free"),
        _button(scene, "keep_budget", "upto", number, "keep"),
        _button(scene, "keep_nobet", "keep", "no-bet"),
    ]
    return now if offers.standing else [], kept if orders_entry(scene) and not table.ending else []


def next_answers(scene: Scene) -> tuple[list[Button], list[Button]]:
    """For the coming questions that have no answer yet: the usual ones, best first, and the others."""
    intent, answering = _intent(scene), _plans(scene).answering
    buys = _buys(scene) if intent.buy is None else []
    bets = _bets(scene) if intent.opening is None and not intent.bet_nothing else []
    # A reply would take the place of a match or a raise that is waiting for its turn.
    replies = [] if intent.reply or (answering and answering.option(Move.MATCH)) else _replies(scene)
    if intent.player == scene.round.dealer or intent.budget or intent.fold:
        return [*buys[:2], *bets[:2]], [*buys[2:], *bets[2:], *replies]
    return [*buys[:2], *replies], buys[2:]


def typeable(scene: Scene) -> list[Button]:
    """Every choice that can be made ahead now, though the hand shows only the likely ones."""
    (now, kept), offers, number = _orders(scene), _plans(scene).offers, scene.view.number
    found = [*_buys(scene), *_bets(scene), *_replies(scene), *now, *kept]
    if offers.standing:
        found.append(_button(scene, "free", "free", number))
    if offers.reply is not None:
        stake = scene.view.rules.stake
        found.append(_button(scene, "match_small", "reply", number, stake, amount=money(stake)))
    if offers.buy is not None:
        found.append(_button(scene, "no_extra", "stand", number, "no-extra"))
    return found


def _buys(scene: Scene) -> list[Button]:
    most, number, stake = _plans(scene).offers.buy, scene.view.number, scene.view.rules.stake
    return [
        _button(
            scene,
            "buy" if count else "take",
            "buy-next",
            number,
            count,
            count=count,
            cost=money(count * stake),
        )
        for count in range(0 if most is None else most + 1)
    ]


def _bets(scene: Scene) -> list[Button]:
    most = _plans(scene).offers.opening
    return [
        _button(
            scene, "bet" if amount else "no_bet", "bet-next", scene.view.number, amount, amount=money(amount)
        )
        for amount in ([] if most is None else sorted({0, min(scene.view.rules.stake, most), most}))
    ]


def _replies(scene: Scene) -> list[Button]:
    most, number = _plans(scene).offers.reply, scene.view.number
    if most is None:
        return []
    dealing = scene.view.viewer == scene.round.dealer
    match, fold = ("match_raises", "give_way") if dealing else ("match_next", "fold_next")
    return [
        _button(scene, fold, "reply", number, 0, "fold"),
        _button(scene, match, "reply", number, most, amount=money(most)),
    ]


def _plans(scene: Scene) -> Plans:
    assert scene.view.plans is not None
    return scene.view.plans


def _intent(scene: Scene) -> Intent:
    assert scene.view.intent is not None
    return scene.view.intent


def _button(scene: Scene, key: str, verb: str, *args: str | int, **values: object) -> Button:
    label, note = (say(f"hand.ahead.{key}.{part}", **values) for part in ("label", "note"))
    return Button(label, scene.control(verb, *args), note=note)
