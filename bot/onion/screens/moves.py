"""A decision's options as buttons and menus, each with its price and its catch."""

from collections.abc import Sequence

from bot.onion.actions import WITH_AMOUNT, action_code
from bot.onion.screens.cards import card_name
from bot.onion.screens.scene import Scene
from bot.ui.controls import Control
from bot.ui.screens import Block, Button, Choice, Field, Form, Menu, Tone, rows, units
from bot.ui.text import money, say
from engine import advice
from engine.money import Cents
from engine.round.actions import Action, Ask, Decision, Move, Option
from engine.round.play import TURNS
from engine.round.view import RoundView

LONGEST_LABEL = 80
_ADVISED = (Ask.PICK, Ask.REVEAL, Ask.FOOL, Ask.DECLARE, Ask.LAST_WORD)
"""Where the main button is the answer that the clock would give."""


def label(scene: Scene, decision: Decision, action: Action) -> str:
    ask, option = decision.ask, decision.option(action.move, action.declaration)
    price, commits = (option.price, option.commits) if option else (0, 0)
    key: str = action.move
    values: dict[str, object] = {"cards": scene.cards(action.cards) if action.cards else ""}
    match action.move:
        case Move.DECLARE:
            return say(f"moves.declare.{action.declaration}.label")
        case Move.BET:
            key = ("extra" if ask is Ask.EXTRA else "bet") + ("" if action.amount else "_nothing")
        case Move.MATCH | Move.RAISE:
            key += "" if price else "_free"
            values["price"] = money(price)
        case Move.ACCEPT:
            values["price"] = money(price + commits)
        case Move.BUY:
            values = {"count": action.count, "cost": money(option.cost(action) if option else 0)}
        case Move.SWAP:
            key = "swap" if action.cards else "swap_nothing"
        case Move.DECLINE:
            key = "decline_bid" if ask is Ask.BID else "decline"
    if action.move in WITH_AMOUNT:
        values["amount"] = money(action.amount)
    return say(f"moves.label.{key}", **values)


def presets(view: RoundView, decision: Decision) -> list[Action]:
    """The actions worth one tap: every simple move, and the usual sizes of the others.

    In the draw, the first is the suggested swap.
    """
    return [action for option in decision.options for action in _presets(view, option)]


def _presets(view: RoundView, option: Option) -> Sequence[Action]:
    move = option.move
    if move is Move.SWAP:
        return [Action(move, cards=cards) for cards in dict.fromkeys((advice.suggested_swap(view), ()))]
    if move is Move.KEEP:
        return [Action(move, cards=(card,)) for card in dict.fromkeys(option.cards)]
    if move is Move.TURN_UP:
        return [advice.helpful_answer(view)]
    return _sizes(view.rules.stake, option)


def _sizes(stake: Cents, option: Option) -> Sequence[Action]:
    if option.move in WITH_AMOUNT:
        return [Action(option.move, amount) for amount in _amounts(stake, option)]
    if option.move is Move.BUY:
        return [Action(option.move, count=count) for count in sorted(set(option.counts))]
    return [option.only_action] if option.only_action else []


def _amounts(stake: Cents, option: Option) -> list[Cents]:
    low, high = option.amounts
    usual = (low, low + stake) if option.move is Move.BID else (0, stake, high)
    return sorted({amount for amount in usual if low <= amount <= high})


def play_control(scene: Scene, decision: Decision, action: Action) -> Control:
    return _control(scene, decision, "play", action_code(action))


def usual_buttons(scene: Scene, decision: Decision, actions: Sequence[Action] = ()) -> list[Button]:
    """The main move, and its usual alternatives. `actions` are the `presets`, if they are already known."""
    actions = actions or presets(scene.round, decision)
    usual = _usual(scene.round, decision, actions)
    first, *others = (offer(scene, decision, one, actions) for one in usual)
    # With nothing laid yet, the next step is the menu of cards and not Done.
    bare = usual[0].move is Move.DONE and not decision.option(Move.CLEAR)
    return [first if bare else first.as_main(), *others]


def other_moves(scene: Scene, decision: Decision, actions: Sequence[Action]) -> list[Button]:
    """Every move that has neither a usual button nor a menu of cards, declarations first."""
    usual, buying = _usual(scene.round, decision, actions), decision.option(Move.BUY)
    bought = [Action(Move.BUY, count=count) for count in range(1, buying.counts[1] + 1)] if buying else []
    rest = [one for one in dict.fromkeys((*bought, *actions)) if one not in usual]
    rest.sort(key=lambda one: one.move is not Move.DECLARE)
    return [*(offer(scene, decision, one, actions) for one in rest), *other_amounts(scene, decision)]


def card_menus(scene: Scene, decision: Decision) -> list[Menu]:
    choosing = (Move.SWAP, Move.TURN_UP, Move.LAY)
    return [_card_menu(scene, decision, option) for option in decision.options if option.move in choosing]


def controls(scene: Scene, decision: Decision, *, forms: bool = True) -> list[Block]:
    """Every preset as a button, for a screen that has no menu of other moves."""
    actions = presets(scene.round, decision)
    shown = [_button(scene, decision, one, actions) for one in actions]
    main = actions.index(_usual(scene.round, decision, actions)[0])
    shown[main] = shown[main].as_main()
    if forms:
        shown += other_amounts(scene, decision)
    menus = card_menus(scene, decision)
    return [*menus, *rows(shown)] if decision.ask is Ask.LAY else [*rows(shown), *menus]


def _button(scene: Scene, decision: Decision, action: Action, actions: Sequence[Action]) -> Button:
    """Fold and Done have verbs of their own, whose handlers ask first if the press may be a slip."""
    text, view = label(scene, decision, action), scene.round
    if action.move is Move.FOLD:
        return Button(text, _control(scene, decision, "fold", action_code(action)), Tone.DANGER)
    if action.move is Move.DONE:
        return Button(text, _control(scene, decision, "done", action_code(action)))
    if action.move is Move.SWAP and action == actions[0]:
        text = say("moves.suggested", move=text)
        if units(text) > LONGEST_LABEL:
            text = say("moves.suggested", move=say("moves.label.swap_several", count=len(action.cards)))
    elif action.move is Move.KEEP and action.cards[0] == advice.better_pick(view, decision.options[0].cards):
        text = say("moves.better", move=text)
    return Button(text, play_control(scene, decision, action))


def _usual(view: RoundView, decision: Decision, actions: Sequence[Action]) -> Sequence[Action]:
    if decision.ask in _ADVISED:
        declaring = [one for one in actions if one.declaration]
        main = advice.helpful_answer(view)
        first = [] if main.declaration else declaring[:1]
        return list(dict.fromkeys((main, *first, *(one for one in actions if not one.declaration))))
    if decision.ask not in TURNS:
        return sorted(actions, key=lambda one: one.move is not Move.DONE)
    usual: list[Action] = []
    for option in decision.options:
        sizes = _sizes(view.rules.stake, option)
        if option.move is Move.BET:
            usual += sizes[: 2 if decision.ask is Ask.EXTRA else 3]
        elif option.move is not Move.DECLARE:
            usual += sizes[:1]
    return sorted(usual, key=lambda one: one.move is not Move.DECLINE)


def offer(scene: Scene, decision: Decision, action: Action, actions: Sequence[Action]) -> Button:
    """`actions` are the decision's `presets`. A declaration is explained in full before it is made."""
    plain = _button(scene, decision, action, actions)
    if action.declaration is None:
        return plain
    explain = _control(scene, decision, "declare", action_code(action))
    return Button(plain.label, explain, note=say(f"moves.declare.{action.declaration}.line"))


def other_amounts(scene: Scene, decision: Decision) -> list[Button]:
    found = []
    for option in decision.options:
        low, high = option.amounts
        if option.move in WITH_AMOUNT and high - low >= len(_amounts(scene.round.rules.stake, option)):
            target = _control(scene, decision, "amount", option.move)
            note = say("moves.form.range", low=money(low), high=money(high))
            found.append(Button(say(f"moves.other.{option.move}"), target, note=note))
    return found


def _control(scene: Scene, decision: Decision, verb: str, detail: str) -> Control:
    return scene.control(verb, scene.round.number, decision.id, detail)


def _card_menu(scene: Scene, decision: Decision, option: Option) -> Menu:
    fewest, most = option.counts
    # The place makes each value unique: the Caroc deck has seven cards with one code.
    choices = tuple(
        Choice(scene.cards((card,)), f"{card}.{place}", "" if scene.words else card_name(card, scene.style))
        for place, card in enumerate(option.cards)
    )
    target = _control(scene, decision, "choose", option.move)
    return Menu(say(f"moves.menu.{option.move}"), target, choices, max(fewest, 1), most)


def amount_form(scene: Scene, decision: Decision, option: Option) -> Form:
    low, high = option.amounts
    field = Field("amount", say("moves.form.range", low=money(low), high=money(high)), say("moves.form.hint"))
    return Form(say(f"moves.form.{option.move}"), _control(scene, decision, "typed", option.move), (field,))


def budget_form(scene: Scene, *, kept: bool) -> Form:
    asked = say("moves.form.budget_kept" if kept else "moves.form.budget_label")
    target = scene.control("budget", scene.view.number, *(["keep"] if kept else []))
    return Form(say("moves.form.budget"), target, (Field("amount", asked, say("moves.form.hint")),))


def possible(scene: Scene, decision: Decision) -> str:
    """Every option in a phrase, for when a move is refused."""

    def phrase(option: Option) -> str:
        if option.only_action:
            return label(scene, decision, option.only_action)
        low, high = option.amounts
        return say(f"moves.range.{option.move}", low=money(low), high=money(high), most=option.counts[1])

    return " · ".join(map(phrase, decision.options))
