"""`cmo score`: explain one hand."""

import json
import re
from typing import Annotated

import typer

from bot.cli.batch import deck_named, score_file
from bot.cli.failure import fail
from bot.learning.powers import if_cards_act
from bot.onion.screens.cards import JOINER, card_error_text, explain_hand, quoted, style_for
from bot.ui.text import say
from engine.cards import DeckName
from engine.in_force import read_in_force
from engine.reading import CardError, read_hand
from engine.rules import ALL_MODIFIERS
from engine.scoring import Effect


def score(
    cards: Annotated[
        list[str] | None,
        typer.Argument(help="Up to ten cards, like 10h, K♠ or king of cups. With --batch, a file."),
    ] = None,
    deck: Annotated[str | None, typer.Option(help="standard (the default) or caroc.")] = None,
    effects: Annotated[
        list[str] | None, typer.Option("--effects", "-e", help=f"What is in force: {', '.join(Effect)}.")
    ] = None,
    wild: Annotated[bool, typer.Option("--wild", help="Eights are wild, and can make an Octavo.")] = False,
    null: Annotated[bool, typer.Option(help="Eights that are not wild may be null.")] = True,
    discworld: Annotated[bool, typer.Option("--discworld", help="Show the Discworld suits.")] = False,
    words: Annotated[bool, typer.Option("--words", help="Show cards as words, not symbols.")] = False,
    batch: Annotated[
        bool, typer.Option("--batch", help="Score JSON lines from a file or standard input.")
    ] = False,
) -> None:
    """Find a hand's best groups and explain them."""
    if batch:
        if deck or effects or wild or not null:
            fail(say("cards.batch.options"))
        score_file(cards or ["-"])
        return
    if (chosen := deck_named(deck or DeckName.STANDARD)) is None:
        fail(say("cards.error.deck", deck=json.dumps(deck), decks=", ".join(DeckName)))
    # A script may list effects by their exact names, with only spaces between them.
    given = [re.sub(r"(?<!\S)archchancellor wild\b", "archchancellor,wild", one) for one in effects or ()]
    try:
        hand = read_hand(" ".join(cards or ()), chosen)
        in_force = read_in_force(*given, *(["wild,octavo"] if wild else []))
    except CardError as error:
        fail(card_error_text(error))
    modifiers = ALL_MODIFIERS if in_force.modifiers is None else in_force.modifiers
    if in_force.is_line:
        readings = in_force.by_owner(hand, chosen, modifiers)
    else:
        readings = {None: in_force.effects | (set() if Effect.WILD in in_force.effects else {Effect.NULL})}
    answers = []
    for name, reading in readings.items():
        acting = reading if null else reading - ({Effect.NULL} - in_force.effects)
        told = explain_hand(hand, style_for(chosen.name, discworld, modifiers), acting, words, modifiers)
        whose = [_heading(name)] if len(readings) > 1 else []
        answers.append("\n".join([*whose, *told, *if_cards_act(hand, chosen, acting, modifiers)]))
    typer.echo("\n\n".join(answers).replace(JOINER, ""))


def _heading(name: str | None) -> str:
    return say("score.if.another") if name is None else say("score.if.player", name=quoted(name))
