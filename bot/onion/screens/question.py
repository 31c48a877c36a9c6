"""What a hand asks, with the figures that bear on it and the time allowed."""

from collections.abc import Mapping

from bot.onion.screens import situation, specials
from bot.onion.screens.cards import kind_name
from bot.onion.screens.scene import Scene
from bot.ui.screens import lines
from bot.ui.text import money, say
from engine import advice
from engine.computer.coach import Hint
from engine.round.actions import Ask, Decision, Move
from engine.round.view import OwnView, own
from engine.swap_reason import swap_reason

_TOPICS: Mapping[Ask, str] = {
    Ask.DRAW: "draw",
    **dict.fromkeys((Ask.BET, Ask.ANSWER, Ask.RAISES), "betting"),
    Ask.BID: "auction",
    **dict.fromkeys((Ask.BUY, Ask.EXTRA, Ask.EXTRAS, Ask.OFFER), "second-deal"),
    Ask.PICK: "lady",
    Ask.REVEAL: "archchancellor",
    Ask.LAY: "ranking",
}
_NEARLY_ALWAYS = 0.85


def hint_lines(hint: Hint) -> list[str]:
    return [
        _odds(hint),
        say(f"computers.why.{hint.why}", against=hint.against),
        *([say("computers.hint.mixed", often=hint.often)] if hint.often < _NEARLY_ALWAYS else []),
    ]


def _odds(hint: Hint) -> str:
    """A sampled chance is never shown as a certainty."""
    match round(100 * hint.chance):
        case 0:
            return say("computers.hint.odds_under", chance=hint.chance + hint.error)
        case 100:
            return say("computers.hint.odds_over", chance=hint.chance - hint.error)
    return say("computers.hint.odds", chance=hint.chance, count=round(100 * hint.error))


def rules_topic(decision: Decision) -> str:
    if topic := _TOPICS.get(decision.ask):
        return topic
    return specials.topic(next(option.declaration for option in decision.options if option.declaration))


def prompt(scene: Scene, decision: Decision) -> str:
    view = scene.round
    key = situation.ask_key(view, decision.ask)
    if decision.ask in (Ask.BUY, Ask.EXTRA) and view.rules.all_at_once:
        key += "_sealed"
    asked = say(f"hand.ask.{key}", **situation.facing(view))
    if decision.ask is Ask.DRAW:
        return lines(asked, _why_swap(scene))
    return " ".join(filter(None, (asked, *_catches(scene, decision))))


def _catches(scene: Scene, decision: Decision) -> list[str]:
    """What the buttons' labels have no room to say."""
    view, found = scene.round, []
    purse = view.seat(own(view).player).purse
    for option in decision.options:
        if option.move is Move.MATCH and 0 < option.price == purse:
            found.append(say("hand.catch.all_in"))
        elif option.move is Move.RAISE:
            found.append(
                say("hand.catch.raised" if view.beside else "hand.catch.raise", amount=money(view.beside))
            )
        elif option.move is Move.ACCEPT:
            key = "own_bet" if not option.price else "accept_with_own" if option.commits else "accept"
            found.append(say(f"hand.catch.{key}", price=money(option.price), own=money(option.commits)))
        elif option.move is Move.PASS:
            found.append(say(f"hand.pass.{option.sequel}"))
        elif option.move is Move.DECLINE and decision.ask is Ask.BID:
            own_bid = say("hand.catch.own_bid", own=money(option.commits))
            found.append(own_bid if option.commits else say(f"hand.no_bid.{option.sequel}"))
    if decision.ask is Ask.LAST_WORD and view.showdown:
        best = view.showdown.hands[0]
        group = (
            kind_name(best.arrangement.groups[0].kind) if best.arrangement.groups else say("hand.no_group")
        )
        found.append(say("hand.leader", name=scene.names.brief()(best.player), group=group))
    return found


def _why_swap(scene: Scene) -> str:
    view = scene.round
    swap = advice.suggested_swap(view)
    reason = swap_reason(view, swap)
    told = [say(f"hand.swap.{reason.aim}")]
    # By hand, players find their own groups.
    if reason.breaks and not view.rules.by_hand:
        key = "hand.swap.breaks" if reason.wins_more_often else "hand.swap.gives_up"
        told.append(say(key, group=kind_name(reason.breaks)))
    if scene.words and swap:
        told.append(say("hand.swap.cards", cards=scene.cards(swap)))
    return " ".join(told)


def figures(scene: Scene, me: OwnView, *, in_dm: bool) -> str:
    view = scene.round
    if not view.rules.gambling:
        return ""
    parts = [
        say("hand.figure.pot", amount=money(view.pot)),
        say("hand.figure.purse", amount=money(view.seat(me.player).purse)),
        # Each fold in the draw would edit every DM, and it makes no difference to a swap.
        "" if in_dm and view.ask is Ask.DRAW else say("hand.figure.players", count=len(view.still_in)),
    ]
    line = " · ".join(filter(None, parts))
    explained = view.carried and view.ask is Ask.DRAW
    return f"{line}\n{say('hand.figure.carried', amount=money(view.carried))}" if explained else line


def whose_turn(scene: Scene) -> str:
    view = scene.round
    if not view.asked:
        return say("hand.turn.last_call")
    if view.in_any_order:
        return say("hand.turn.everyone")
    return say("hand.turn.player", name=scene.names.brief()(view.asked[0]))
