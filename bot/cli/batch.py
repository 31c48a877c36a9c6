"""`cmo score --batch`: a hand in, its groups out."""

import re
from typing import Any

from bot.cli.json_lines import BadLine, answer_lines
from bot.onion.screens.cards import card_error_text
from bot.ui.text import say
from engine.cards import DECKS, Cards, Deck, DeckName
from engine.in_force import read_in_force
from engine.reading import CardError, read_cards
from engine.scoring import Effects, arrange, runs


def deck_named(name: object) -> Deck | None:
    return next((deck for known, deck in DECKS.items() if known == str(name).strip().lower()), None)


def score_file(paths: list[str]) -> None:
    answer_lines(paths, _answer, lambda count, first: say("cards.batch.failed", count=count, first=first))


def _answer(request: object) -> dict[str, Any]:
    try:
        hand, deck, effects = _hand(request)
    except CardError as error:
        raise BadLine(card_error_text(error)) from None
    arrangement = arrange(hand, deck, effects)
    return {
        "groups": [{"kind": one.kind, "nulls": one.nulls, "cards": one.cards} for one in arrangement.groups],
        "spare": [one.card for one in arrangement.spare],
        "runs": runs(hand, deck, effects),
    }


def _hand(request: object) -> tuple[Cards, Deck, Effects]:
    if not isinstance(request, dict) or "cards" not in request:
        raise BadLine(say("cards.batch.not_object"))
    given = {key: value for key, value in request.items() if value is not None}
    if (deck := deck_named(given.get("deck", DeckName.STANDARD))) is None:
        raise BadLine(say("cards.batch.deck"))
    if (cards := _as_text(given.get("cards"))) is None:
        raise BadLine(say("cards.batch.cards"))
    if (effects := _as_text(given.get("effects", []))) is None:
        raise BadLine(say("cards.batch.effects"))
    # In a batch each word is an effect's name, so "wild archchancellor" is two of them.
    return read_cards(cards, deck), deck, read_in_force(re.sub(r"\s", ",", effects)).effects


def _as_text(value: object) -> str | None:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ",".join(value)
    return value if isinstance(value, str) else None
