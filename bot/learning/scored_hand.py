"""The answer to `/cmo score`.

A worker makes it, since a hand of special cards is scored once for each of them. So this imports nothing of
Discord's, which would triple the worker's memory.
"""

from dataclasses import dataclass

from bot.learning.powers import if_cards_act
from bot.onion.pictures.hand import HandPicture
from bot.onion.screens import pictured
from bot.onion.screens.cards import (
    CardStyle,
    arrangement_lines,
    explain_hand,
    group_totals,
    kind_title,
    runs_and_effects,
    style_for,
)
from bot.ui.controls import Control, control, unknown_control
from bot.ui.menu import WayOn, apart, menu_button
from bot.ui.screens import Button, Image, Screen, lines, rows, screen
from bot.ui.text import say
from engine.cards import DECKS, Cards, DeckName
from engine.reading import CardError, read_hand
from engine.rules import ALL_MODIFIERS, Modifier
from engine.scoring import Effect, Effects, arrange

_BITS = {effect: 1 << place for place, effect in enumerate(Effect)}
"""For a control id, which has no room for names. A new effect must go last."""


@dataclass(frozen=True)
class AskedHand:
    hand: Cards
    deck: DeckName
    effects: Effects = frozenset()
    modifiers: frozenset[Modifier] = ALL_MODIFIERS
    discworld: bool = False

    @property
    def style(self) -> CardStyle:
        return style_for(self.deck, self.discworld, self.modifiers)

    def control(self, verb: str, *more: int) -> Control:
        effects, off = sum(map(_BITS.__getitem__, self.effects)), ALL_MODIFIERS - self.modifiers
        game = (sum(1 << one for one in off), int(self.discworld))
        return control(verb, self.deck, "".join(self.hand), effects, *game, *more)

    @staticmethod
    def of(pressed: Control) -> "AskedHand":
        deck = pressed.named(0, DeckName)
        effects = frozenset(effect for effect, bit in _BITS.items() if pressed.number(2) & bit)
        off, discworld = (pressed.number(3), pressed.number(4)) if pressed.args[3:] else (0, 0)
        try:
            hand = read_hand(pressed.text(1), DECKS[deck])
        except CardError:
            raise unknown_control() from None
        if {Effect.NULL, Effect.WILD} <= effects:
            raise unknown_control()
        modifiers = frozenset(one for one in Modifier if not off & 1 << one)
        return AskedHand(hand, deck, effects, modifiers, bool(discworld))


def in_words(asked: AskedHand, _seed: int) -> Screen:
    told = explain_hand(asked.hand, asked.style, asked.effects, words=True, modifiers=asked.modifiers)
    return screen(lines(*told), _otherwise(asked), *rows(_onward()))


def with_picture(asked: AskedHand, _seed: int) -> Screen:
    hand, style = asked.hand, asked.style
    best = arrange(hand, style.deck, asked.effects)
    picture = HandPicture(asked.deck, asked.discworld, pictured.clusters(best, idle=style.idle))
    sums = (
        say("score.group", kind=kind_title(group.kind), totals=group_totals(group)).strip()
        for group in best.groups
    )
    return screen(
        Image(picture, ". ".join(arrangement_lines(best, style, words=True))),
        lines(
            lines(*sums) or say("cards.arrangement.nothing"),
            *runs_and_effects(hand, style, asked.effects, asked.modifiers),
        ),
        _otherwise(asked),
        *rows([Button(say("score.in_words"), asked.control("score")), *_onward()]),
    )


def _onward() -> list[Button]:
    """Each opens apart, so that the answer stays to be read."""
    return [Button(say("score.ranking"), control("rules", "ranking")), apart(menu_button(WayOn.HOME))]


def _otherwise(asked: AskedHand) -> str:
    told = if_cards_act(asked.hand, DECKS[asked.deck], asked.effects, asked.modifiers)
    return lines(*(f"-# {line}" for line in told))
