"""Cards, groups and hands as plain text, and why typed cards could not be read."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec import Struct

from bot.onion.typed_cards import DoubtfulCard
from bot.ui.text import ENGLISH, entries_in, language, listed, say
from bot.ui.wordings import split
from engine import reading
from engine.cards import ARCANA, DECKS, Card, Deck, DeckName, Special
from engine.round.magic import POWERS
from engine.rules import ALL_MODIFIERS, Modifier, Rules
from engine.scoring import (
    MADE_OF_PAIRS,
    MAX_CARDS,
    Arrangement,
    Effect,
    Effects,
    Group,
    Kind,
    Played,
    Role,
    arrange,
    runs,
)

JOINER = "\u2060"
"""It shows nothing, and stops a line from breaking."""


_LONGEST_QUOTE = 40


class CardStyle(Struct, frozen=True):
    """How a table shows its cards."""

    deck: Deck
    discworld: bool = False
    """Whether the standard deck's suits go by their Discworld names."""
    idle: frozenset[Card] = frozenset()
    """Special cards whose modifiers are off, which are shown as ordinary ones."""

    @staticmethod
    def of(rules: Rules, round_number: int) -> "CardStyle":
        return style_for(rules.deck, rules.discworld_suits, rules.modifiers_in(round_number))

    def suit(self, card: Card) -> str:
        return self.deck.suit(card, self.discworld)


def style_for(name: DeckName, discworld: bool, on: frozenset[Modifier]) -> CardStyle:
    deck = DECKS[name]
    acting = {deck.specials[power.special] for power in POWERS.values() if power.modifier in on}
    return CardStyle(deck, discworld, frozenset(deck.specials.values()) - acting)


def card_text(card: Card, style: CardStyle) -> str:
    """A rank and a suit's symbol, safe in markdown and in a button's label."""
    return say(f"cards.rank.short.{card[0]}") + JOINER + say(f"cards.suit.{style.suit(card)}.symbol")


def card_to_type(card: Card, deck: Deck) -> str:
    """Its code, such as Qs, where that is in the reader's language."""
    return card if language() == ENGLISH else card_text(card, CardStyle(deck))


def card_name(card: Card, style: CardStyle) -> str:
    """The card in words, with the part that it plays: "queen of spades (the Lady)"."""
    if card[1] == ARCANA:
        name = say(f"cards.arcana.{card[0]}")
    else:
        rank, suit = (
            say(f"cards.rank.name.{card[0]}"),
            say(f"cards.suit.{style.suit(card)}.name"),
        )
        name = say("cards.card.name", rank=rank, suit=suit)
    special = None if card in style.idle else style.deck.special(card)
    if special is None or special is Special.ELEPHANTS or (part := say(f"cards.special.{special}")) == name:
        return name
    return say("cards.card.noted", card=name, note=part)


def cards_text(cards: Iterable[Card], style: CardStyle, words: bool = False) -> str:
    return _in_a_row([(card_name if words else card_text)(card, style) for card in cards], words)


def kind_name(kind: Kind) -> str:
    return say(f"cards.kind.{kind}")


def kind_title(kind: Kind) -> str:
    """For the start of a line."""
    return say(f"cards.kind_title.{kind}")


def played_note(played: Played) -> str:
    """What a card counted as, in a word or two; nothing if it counted as itself."""
    if played.role is Role.PLAIN:
        return ""
    if played.role in (Role.WILD, Role.SHIFTED) and played.value is not None:
        value = say("cards.note.picture") if played.picture else played.value
        return say(f"cards.note.{played.role}_as", value=value)
    return say(f"cards.note.{played.role}")


def roles_in(*arrangements: Arrangement) -> set[Role]:
    return {
        one.role
        for laid in arrangements
        for cards in (laid.spare, *(group.played for group in laid.groups))
        for one in cards
    }


def note_key(arrangements: Iterable[Arrangement]) -> list[str]:
    """What the notes on these cards mean."""
    roles = roles_in(*arrangements)
    return [say(f"cards.key.{role}") for role in (Role.KILLED, Role.ZEROED, Role.CURSED) if role in roles]


def played_text(cards: Iterable[Played], style: CardStyle, words: bool) -> str:
    def one(played: Played) -> str:
        card = (card_name if words else card_text)(played.card, style)
        note = played_note(played)
        return say("cards.card.noted", card=card, note=note) if note else card

    return _in_a_row(map(one, cards), words)


def _in_a_row(cards: Iterable[str], words: bool) -> str:
    return listed(cards, "unit") if words else " ".join(cards)


def group_text(group: Group, style: CardStyle, words: bool = False) -> str:
    """The group's name and its cards, each with what it counted as."""
    cards = played_text(group.played, style, words)
    return say("cards.arrangement.group", kind=kind_title(group.kind), cards=cards)


def arrangement_lines(arrangement: Arrangement, style: CardStyle, words: bool = False) -> list[str]:
    """A line for each group, highest first, and one for any spare cards."""
    lines = [group_text(group, style, words) for group in arrangement.groups]
    if not lines:
        lines.append(say("cards.arrangement.nothing"))
    if arrangement.spare:
        lines.append(say("cards.arrangement.spare", cards=played_text(arrangement.spare, style, words)))
    return lines


def explain_hand(
    cards: Sequence[Card],
    style: CardStyle,
    effects: Effects,
    words: bool = False,
    modifiers: frozenset[Modifier] = ALL_MODIFIERS,
) -> list[str]:
    """The best arrangement with each group's totals, then the longest run and the effects in force."""
    arrangement = arrange(cards, style.deck, effects)
    lines = arrangement_lines(arrangement, style, words)
    for number, group in enumerate(arrangement.groups):
        if totals := group_totals(group):
            lines[number] = say("cards.explain.totalled", group=lines[number], totals=totals)
    return [*lines, *runs_and_effects(cards, style, effects, modifiers)]


def runs_and_effects(
    cards: Sequence[Card], style: CardStyle, effects: Effects, modifiers: frozenset[Modifier]
) -> list[str]:
    lines = []
    for length, wilds in runs(cards, style.deck, effects).items():
        lines.append(say(f"cards.wild_run.{length}" if wilds else f"cards.run.{length}", count=wilds))
    names = [say(f"cards.effect.{effect}") for effect in Effect if effect in effects]
    if names := names + modifiers_in_play(modifiers):
        lines.append(say("cards.explain.effects", effects=listed(names, "unit")))
    return lines


def modifiers_in_play(modifiers: frozenset[Modifier]) -> list[str]:
    """For the end of an "In force" line. Without it, `/cmo score` takes every modifier to be on."""
    if modifiers == ALL_MODIFIERS:
        return []
    if not modifiers:
        return [say("cards.in_play.none")]
    spans = []
    for _, in_a_row in groupby(enumerate(sorted(modifiers)), lambda pair: pair[1] - pair[0]):
        first, *rest = (modifier.value for _, modifier in in_a_row)
        spans.append(say("cards.in_play.span", first=first, last=rest[-1]) if rest else str(first))
    return [say("cards.in_play.some", numbers=listed(spans, "unit"), count=len(modifiers))]


def group_totals(group: Group) -> str:
    values = [one.value for one in group.played if one.value is not None]
    if not values:
        return ""
    size = 2 if group.kind in MADE_OF_PAIRS else len(values)
    parts = [values[start : start + size] for start in range(0, len(values), size)]
    sums = (say("cards.explain.sum", terms=" + ".join(map(str, part)), total=sum(part)) for part in parts)
    return say("cards.explain.parts").join(sums)


def card_error_text(error: reading.CardError) -> str:
    """One line that names the cause. It may quote what was typed, unescaped."""
    match error:
        case reading.PluralRank(text):
            return say("cards.error.plural", text=quoted(text), rank=say(f"cards.rank.name.{error.rank}"))
        case reading.UnreadableCard(text):
            return say("cards.error.unreadable", text=quoted(text))
        case DoubtfulCard(text):
            return say("typed.doubtful_card", text=quoted(text))
        case reading.RepeatedCard(card, deck):
            return say(
                "cards.error.repeated", card=card_to_type(card, deck), name=card_name(card, CardStyle(deck))
            )
        case reading.TooManyCards(count, limit):
            return say("cards.error.too_many", count=count, limit=limit)
        case reading.NoCards():
            return say("cards.error.none", limit=MAX_CARDS)
        case reading.EffectsAmongCards():
            return say("cards.error.effects_among_cards")
        case reading.TextTooLong(length):
            return say("cards.error.too_long", length=length, limit=reading.MAX_TEXT)
        case reading.UnknownEffect(text):
            return say(
                "cards.error.unknown_effect",
                text=quoted(text),
                effects=listed(map(_as_typed, Effect), "unit"),
            )
        case reading.DoubtfulEffect(text):
            return say("cards.error.doubtful_effect", text=quoted(text))
        case reading.ContradictoryEffects(first, second):
            return say("cards.error.contradictory", first=_as_typed(first), second=_as_typed(second))
    return say("cards.error.other")


def _as_typed(effect: Effect) -> str:
    return split(entries_in("typed_words.effect")[effect])[0]


def quoted(text: str) -> str:
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:_LONGEST_QUOTE])
    return shown + "…" if len(text) > _LONGEST_QUOTE else shown
