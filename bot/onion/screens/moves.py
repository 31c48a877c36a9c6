"""A decision's options as buttons and menus, each with its price and its catch."""

from bot.onion.actions import WITH_AMOUNT, action_code
from bot.onion.screens.cards import card_name
from bot.onion.screens.scene import Scene
from bot.ui.controls import Control
from bot.ui.screens import Block, Button, Choice, Field, Form, Menu, Tone, rows
from bot.ui.text import say
from engine import advice
from engine.money import Cents, money
from engine.round.actions import Action, Ask, Decision, Move, Option
from engine.round.view import RoundView

_MAIN_MOVES = (Move.MATCH, Move.TAKE, Move.ACCEPT, Move.DONE)


def label(scene: Scene, decision: Decision, action: Action) -> str:
    option = decision.option(action.move, action.declaration)
    price = option.price if option else 0
    values = {
        "price": money(price),
        "amount": money(action.amount),
        "cost": money(option.cost(action) if option else 0),
        "cards": scene.cards(action.cards),
        "count": action.count,
    }
    match action.move:
        case Move.DECLARE:
            return say(f"moves.declare.{action.declaration}.label")
        case Move.BET:
            key = ("extra" if decision.ask is Ask.EXTRA else "bet") + ("" if action.amount else "_nothing")
        case Move.MATCH | Move.RAISE:
            key = action.move + ("" if price else "_free")
        case Move.SWAP:
            key = "swap" if action.cards else "swap_nothing"
        case Move.DECLINE:
            key = "decline_bid" if decision.ask is Ask.BID else "decline"
        case _:
            key = action.move
    return say(f"moves.label.{key}", **values)


def presets(view: RoundView, decision: Decision) -> list[Action]:
    """The actions worth one tap: every simple move, and the usual sizes of the others."""
    return [action for option in decision.options for action in _presets(view, option)]


def _presets(view: RoundView, option: Option) -> list[Action]:
    move = option.move
    if move in WITH_AMOUNT:
        return [Action(move, amount) for amount in _amounts(view.rules.stake, option)]
    if move is Move.BUY:
        return [Action(move, count=count) for count in sorted(set(option.counts))]
    if move is Move.SWAP:
        return [Action(move, cards=cards) for cards in dict.fromkeys((advice.suggested_swap(view), ()))]
    if move is Move.KEEP:
        return [Action(move, cards=(card,)) for card in dict.fromkeys(option.cards)]
    return [option.only_action] if option.only_action else []


def _amounts(stake: Cents, option: Option) -> list[Cents]:
    low, high = option.amounts
    usual = (low, low + stake) if option.move is Move.BID else (0, stake, high)
    return sorted({amount for amount in usual if low <= amount <= high})


def play_control(scene: Scene, decision: Decision, action: Action) -> Control:
    return _control(scene, decision, "play", action_code(action))


def controls(scene: Scene, decision: Decision, *, forms: bool = True) -> list[Block]:
    buttons, menus = [], []
    for option in decision.options:
        buttons += [_button(scene, decision, action) for action in _presets(scene.round, option)]
        low, high = option.amounts
        if (
            forms
            and option.move in WITH_AMOUNT
            and high - low >= len(_amounts(scene.round.rules.stake, option))
        ):
            other = say(f"moves.other.{option.move}")
            buttons.append(Button(other, _control(scene, decision, "amount", option.move)))
        if menu := _menu(scene, decision, option):
            menus.append(menu)
    return [*menus, *rows(buttons)] if decision.ask is Ask.LAY else [*rows(buttons), *menus]


def _control(scene: Scene, decision: Decision, verb: str, detail: str) -> Control:
    return scene.control(verb, scene.round.number, decision.id, detail)


def _button(scene: Scene, decision: Decision, action: Action) -> Button:
    text, target = label(scene, decision, action), play_control(scene, decision, action)
    if action.move is Move.FOLD:
        return Button(text, _control(scene, decision, "fold", action_code(action)), Tone.DANGER)
    if action.move is Move.SWAP and action.cards == advice.suggested_swap(scene.round):
        return Button(say("moves.suggested", move=text), target, Tone.MAIN)
    if action.move is Move.KEEP and action.cards[0] == advice.better_pick(
        scene.round, decision.options[0].cards
    ):
        return Button(say("moves.better", move=text), target, Tone.MAIN)
    if action.move is Move.DECLARE:
        return Button(text, target, Tone.GOOD)
    return Button(text, target, Tone.MAIN if action.move in _MAIN_MOVES else Tone.PLAIN)


def _menu(scene: Scene, decision: Decision, option: Option) -> Menu | None:
    fewest, most = option.counts
    if option.move is Move.BUY and most > fewest + 1:
        actions = [Action(Move.BUY, count=count) for count in range(fewest + 1, most)]
        choices = tuple(Choice(label(scene, decision, action), str(action.count)) for action in actions)
        return Menu(say("moves.menu.buy"), _control(scene, decision, "choose", Move.BUY), choices)
    if option.move not in (Move.SWAP, Move.TURN_UP, Move.LAY):
        return None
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


def budget_form(scene: Scene) -> Form:
    field = Field("amount", say("moves.form.budget_label"), say("moves.form.hint"))
    return Form(say("moves.form.budget"), scene.control("budget", scene.round.number), (field,))


def possible(scene: Scene, decision: Decision) -> str:
    """Every option in a phrase, for when a move is refused."""

    def phrase(option: Option) -> str:
        if option.only_action:
            return label(scene, decision, option.only_action)
        low, high = option.amounts
        return say(f"moves.range.{option.move}", low=money(low), high=money(high), most=option.counts[1])

    return " · ".join(map(phrase, decision.options))
