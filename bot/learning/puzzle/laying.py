"""The screens of a hand that is still to be handed in."""

import zlib

from bot.learning.puzzle import wording
from bot.onion.pictures.model import Cluster, PicturedCard
from bot.onion.screens import pictured
from bot.onion.screens.cards import card_name, card_text, cards_text, group_text, kind_name, modifiers_in_play
from bot.ui.controls import control
from bot.ui.height import first_within
from bot.ui.screens import Accent, Block, Button, Choice, Menu, Screen, Tone, countdown, lines, rows, screen
from bot.ui.text import listed, say
from data.puzzles.attempts import Attempt
from engine.cards import Card, Cards
from engine.puzzle.hand import DECK
from engine.rules import Modifier
from engine.scoring import Effect, Kind, ranking

_OUT_OF_REACH = (Kind.ELEPHANTS_DOUBLE_ONION, Kind.OCTAVO)
_TOLD_TOGETHER = (
    Kind.TRIPLE_ONION,
    Kind.LESSER_ONION,
    Kind.GREAT_ONION,
    Kind.DOUBLE_BAGEL,
    Kind.TRIPLE_BAGEL,
    Kind.LESSER_BAGEL,
    Kind.GREAT_BAGEL,
)
_MODIFIERS = {
    Effect.NULL: Modifier.NULL_EIGHTS,
    Effect.WILD: Modifier.NULL_EIGHTS,
    Effect.ATUIN: Modifier.ATUIN,
    Effect.ARCHCHANCELLOR_WILD: Modifier.ARCHCHANCELLOR,
}
LADDER = [kind for kind in reversed(ranking(fool=False)) if kind not in _OUT_OF_REACH + _TOLD_TOGETHER]


def hand(attempt: Attempt, closes: int | None, note: str, drawing: int, *, words: bool) -> Screen:
    """`drawing` differs each time, since a client keeps a menu's old ticks until its serial changes."""
    puzzle, left = attempt.puzzle, attempt.puzzle.left(attempt.laid)
    ask = "first" if not attempt.laid else "next" if len(left) > 1 else "last"
    rules = [say(f"puzzle.rule.{effect}") for effect in Effect if effect in puzzle.effects]
    terms = say("puzzle.one_go", closes=countdown(closes)) if closes else None

    def made(*small_print: str | None) -> Screen:
        return screen(
            lines(f"### {wording.title(attempt)}", note or say(f"puzzle.ask.{ask}")),
            _cards(attempt, left, words),
            lines(*(f"-# {line}" for line in small_print if line)),
            _menu(attempt, left, drawing) if len(left) > 1 else None,
            *rows(_buttons(attempt, words)),
            accent=Accent.ALARM if note else Accent.TURN,
        )

    brief = in_force(attempt) if rules else None
    return first_within(
        wording.TALLEST, (made(*rules or [say("puzzle.no_modifiers")], terms), made(brief, terms))
    )


def in_force(attempt: Attempt) -> str:
    shown = attempt.puzzle.effects - {Effect.ARCHCHANCELLOR}
    names = [say(f"cards.effect.{effect}") for effect in Effect if effect in shown]
    names += modifiers_in_play(frozenset(_MODIFIERS[effect] for effect in shown))
    return say("puzzle.in_force", rules=listed(names, "unit"))


def _cards(attempt: Attempt, left: Cards, words: bool) -> Block:
    puzzle = attempt.puzzle
    style, laid = wording.style(puzzle), puzzle.laid(puzzle.joined(attempt.laid))
    told = [group_text(group, style, True) for group in laid.groups]
    if left:
        told.append(say("puzzle.not_laid_cards", cards=cards_text(left, style, True)))
    if words:
        return lines(*told)
    groups = pictured.clusters(laid, idle=style.idle)[: len(laid.groups)]
    rest = tuple(PicturedCard(card, idle=card in style.idle) for card in left)
    return wording.picture((*groups, Cluster(say("puzzle.not_laid") if groups else "", rest)), told)


def _menu(attempt: Attempt, left: Cards, drawing: int) -> Menu:
    style = wording.style(attempt.puzzle)

    def choice(card: Card) -> Choice:
        pair = (one for one in DECK.pairs if DECK.pairs[one] == DECK.pairs[card[1]] and one != card[1])
        twin = say(f"cards.suit.{DECK.suits[next(pair)][0]}.name")
        return Choice(
            card_text(card, style), card, say("puzzle.choice", card=card_name(card, style), twin=twin)
        )

    serial = zlib.crc32(str(drawing).encode()) % 2**26 + 64
    target = control("puzzle-lay", attempt.id)
    return Menu(say("puzzle.menu"), target, tuple(map(choice, left)), 2, len(left), serial)


def _buttons(attempt: Attempt, words: bool) -> list[Button | None]:
    shown, count = wording.lay_id(attempt.laid), len(attempt.laid)

    return [
        Button(
            say("puzzle.button.done"),
            control("puzzle-done", attempt.id, shown),
            Tone.GOOD if count else Tone.PLAIN,
        ),
        Button(say("puzzle.button.undo"), control("puzzle-lay", attempt.id, shown, "undo"))
        if count
        else None,
        Button(say("puzzle.button.clear"), control("puzzle-lay", attempt.id, shown)) if count else None,
        Button(say("puzzle.button.groups"), control("puzzle-groups", attempt.id)),
        None if words else wording.words_button(attempt),
    ]


def _back(attempt: Attempt) -> Button:
    return Button(say("puzzle.button.back"), control("puzzle-show", attempt.id), Tone.MAIN)


def nothing_laid(attempt: Attempt) -> Screen:
    give_up = Button(say("puzzle.button.give_up"), control("puzzle-give-up", attempt.id), Tone.DANGER)
    return screen(
        say("puzzle.sure.daily" if attempt.day else "puzzle.sure.practice"),
        *rows([_back(attempt), give_up]),
        accent=Accent.ALARM,
    )


def groups(attempt: Attempt) -> Screen:
    """The ranking, in place of the hand, so that there is one tap there and one back."""
    effects = attempt.puzzle.effects
    ladder = [kind for kind in LADDER if kind is not Kind.WILD_ROYAL or Effect.WILD in effects]
    return screen(
        lines(
            say("puzzle.groups.heading"),
            *(say(f"puzzle.ladder.{kind}", name=kind_name(kind)) for kind in ladder),
        ),
        say("puzzle.groups.note"),
        *rows([_back(attempt)]),
    )
