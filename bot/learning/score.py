"""`/cmo score`: settle any hand, for people at a real table too."""

from dataclasses import dataclass
from functools import partial

from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.learning.powers import if_cards_act
from bot.learning.puzzle.secrecy import is_todays_hand
from bot.onion.pictures.hand import HandPicture
from bot.onion.screens import faces
from bot.onion.screens.card_errors import card_error_text
from bot.onion.screens.cards import (
    Style,
    arrangement_lines,
    explain_hand,
    group_totals,
    kind_name,
    runs_and_effects,
)
from bot.ui.controls import Control, control, unknown_control
from bot.ui.names import inert
from bot.ui.screens import Button, Image, Screen, lines, rows, screen
from bot.ui.text import say
from bot.workers import WorkerPool
from engine.cards import DECKS, Cards, DeckName
from engine.reading import CardError, ContradictoryEffects, read_effects, read_hand
from engine.scoring import Effect, Effects, arrange

EIGHTS = {"null": {Effect.NULL}, "wild": {Effect.WILD, Effect.OCTAVO}, "plain": set()}

_BITS = {effect: 1 << place for place, effect in enumerate(Effect)}
"""For a control id, which has no room for names. A new effect must go last."""


@dataclass(frozen=True)
class _Asked:
    hand: Cards
    deck: DeckName
    effects: Effects
    words: bool


async def score(
    request: Request,
    workers: WorkerPool,
    typed: str,
    deck: DeckName,
    eights: str | None,
    more_effects: str,
    *,
    public: bool,
) -> None:
    try:
        hand, effects = read_hand(typed, DECKS[deck]), _with_eights(read_effects(more_effects), eights)
    except CardError as error:
        await request.reply(inert(card_error_text(error)))
        return
    secret = await is_todays_hand(request, hand)
    shown = await workers.hint(_answer, _Asked(hand, deck, effects, await request.wants_words()))
    if public and secret:
        shown = screen(say("puzzle.score_kept_private"), *shown.blocks)
    await request.reply(shown, public=public and not secret)


def _with_eights(effects: Effects, eights: str | None) -> Effects:
    effects |= EIGHTS[eights or ("wild" if Effect.WILD in effects else "null")]
    if {Effect.NULL, Effect.WILD} <= effects:
        raise ContradictoryEffects(Effect.NULL, Effect.WILD)
    return effects


async def in_words(workers: WorkerPool, request: Request, pressed: Control) -> None:
    deck = pressed.named(0, DeckName)
    effects = frozenset(effect for effect, bit in _BITS.items() if pressed.number(2) & bit)
    try:
        asked = _Asked(
            read_hand(pressed.text(1), DECKS[deck]), deck, _with_eights(effects, "plain"), words=True
        )
    except CardError:
        raise unknown_control() from None
    await is_todays_hand(request, asked.hand)
    await request.turn_to(await workers.hint(_answer, asked))


def _answer(asked: _Asked, _seed: int) -> Screen:
    """For a worker, since a hand of special cards is scored once for each of them."""
    hand, style, effects = asked.hand, Style(DECKS[asked.deck]), asked.effects
    otherwise = lines(*(f"-# {line}" for line in if_cards_act(hand, style.deck, effects)))
    if asked.words:
        return screen(lines(*explain_hand(hand, style, effects, words=True)), otherwise)
    best = arrange(hand, style.deck, effects)
    picture = HandPicture(asked.deck, False, faces.clusters(best))
    sums = (
        say("score.group", kind=name[0].upper() + name[1:], totals=group_totals(group)).strip()
        for group in best.groups
        for name in [kind_name(group.kind)]
    )
    words = control("score", asked.deck, "".join(hand), sum(map(_BITS.__getitem__, effects)))
    return screen(
        Image(picture, ". ".join(arrangement_lines(best, style, words=True))),
        lines(lines(*sums) or say("cards.arrangement.nothing"), *runs_and_effects(hand, style, effects)),
        otherwise,
        *rows([Button(say("score.in_words"), words)]),
    )


def handlers(workers: WorkerPool) -> Handlers:
    return {"score": partial(in_words, workers)}
