"""`cmo score`: explain one hand."""

import json
from typing import Annotated

import typer

from bot.cli.batch import deck_named, score_file
from bot.cli.failure import fail
from bot.learning.powers import if_cards_act
from bot.onion.screens.card_errors import card_error_text
from bot.onion.screens.cards import JOINER, Style, explain_hand
from bot.ui.text import say
from engine.cards import DeckName
from engine.reading import CardError, read_effects, read_hand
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
    named = ",".join([*(effects or ()), *((Effect.WILD, Effect.OCTAVO) if wild else ())])
    try:
        hand = read_hand(" ".join(cards or ()), chosen)
        # A script may list effects by their exact names, with only spaces between them.
        in_force = read_effects(named.replace("archchancellor wild", "archchancellor,wild"))
    except CardError as error:
        fail(card_error_text(error))
    if null and Effect.WILD not in in_force:
        in_force |= {Effect.NULL}
    explained = explain_hand(hand, Style(chosen, discworld), in_force, words)
    typer.echo("\n".join([*explained, *if_cards_act(hand, chosen, in_force)]).replace(JOINER, ""))
