"""Reading cards and effects as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from engine.cards import RANKS, Card, Cards, Deck, DeckName, Special
from engine.scoring import MAX_CARDS, Effect, Effects

MAX_TEXT = 500
"""The most characters read. Ten cards with their longest names take less."""


class CardError(ValueError):
    """Typed cards or effects cannot be used."""


@dataclass(eq=False)
class UnreadableCard(CardError):
    text: str


class PluralRank(UnreadableCard):
    """Such as "nines", which names no suit though it ends like a spade."""

    @property
    def rank(self) -> str:
        found = _PLURAL.match(self.text)
        assert found is not None
        return _RANKS[(found["word"] or found["sign"]).lower()]


@dataclass(eq=False)
class RepeatedCard(CardError):
    """A card is there more often than the deck has it."""

    card: Card
    deck: Deck


@dataclass(eq=False)
class TooManyCards(CardError):
    count: int
    limit: int = MAX_CARDS


class NoCards(CardError):
    pass


@dataclass(eq=False)
class TextTooLong(CardError):
    length: int


@dataclass(eq=False)
class UnknownEffect(CardError):
    text: str


@dataclass(eq=False)
class DoubtfulEffect(CardError):
    """Words that could be taken in more than one way."""

    text: str


@dataclass(eq=False)
class ContradictoryEffects(CardError):
    first: Effect
    second: Effect


def _by_spelling(spellings: Mapping[str, str]) -> dict[str, str]:
    return {spelling: meaning for meaning, listed in spellings.items() for spelling in listed.split("|")}


_RANK_WORDS = "ace two|deuce three four five six seven eight nine ten|10 jack|knave queen king"
_RANKS = _by_spelling(
    {rank: f"{rank.lower()}|{words}" for rank, words in zip(RANKS, _RANK_WORDS.split(), strict=True)}
)
_RANK_NAMES = "|".join(re.findall("[a-z]+", _RANK_WORDS))
_PLURAL = re.compile(
    rf"(?:(?P<word>{_RANK_NAMES})[e']?|(?P<sign>10|[{RANKS}])')s(?![a-z])", re.ASCII | re.IGNORECASE
)
_JOINED_SUIT = re.compile(rf"\b(?:{_RANK_NAMES})[cwvhudo]\b", re.ASCII | re.IGNORECASE)

# Two ordinary packs make a standard deck, so only these spellings can mean a card's twin.
_ORDINARY_SUITS = _by_spelling(
    {"c": "c|club|♣|♧", "s": "s|spade|♠|♤", "h": "h|heart|♥|♡|❤", "d": "d|diamond|♦|♢"}
)
_TWINS = dict(zip("cshd", "wvuo", strict=True))
_OCTOGRAMS = "octogram|octagram|✴"
_SUITS = {
    DeckName.STANDARD: _ORDINARY_SUITS
    | _by_spelling(
        {
            "c": "elephant|🐘",
            "w": "w|sword|crown|⚔|👑",
            "s": "dagger|🗡",
            "v": "v|stave|staff|wand|🪄",
            "h": _OCTOGRAMS,
            "u": "u|cup|🏆",
            "d": "turtle|🐢",
            "o": "o|coin|🪙",
        }
    ),
    DeckName.CAROC: _by_spelling(
        {
            "o": f"o|{_OCTOGRAMS}",
            "e": "e|elephant|🐘",
            "t": "t|turtle|🐢",
            "c": "c|crown|👑",
            "a": "a|arcana|🔮",
        }
    ),
}

_SPECIAL_NAMES = {
    Special.LADY: "lady",
    Special.FATE: "fate",
    Special.ATUIN: "great atuin|atuin",
    Special.SENDER: "sender of eight|sender",
    Special.DEATH: "death",
    Special.ARCHCHANCELLOR: "archchancellor|arch chancellor",
    Special.FOOL: "fool",
}
_ARCANA_NAMES = {
    "Aa": "ruler",
    "2a": "temperance",
    "3a": "pool of the night|pool of night|pool",
    "4a": "desert",
    "5a": "dome of the sky|dome",
    "6a": "witch",
    "7a": "watch man|watchman",
    "8a": "wizard",
    "9a": "star",
    "Ta": "mountain",
    "Qa": "world",
    "La": "la|l🔮",
    "Xa": "xa|x🔮|blank arcanum|blank|importance of washing the hands|disc",
}

_SEPARATORS = r"\s,;:.|/+&()\[\]\"“”`-"
_BETWEEN_CARDS = re.compile(rf"(?:[{_SEPARATORS}]|(?:the|and)\b)*", re.ASCII | re.IGNORECASE)
_WORD = rf"[^{_SEPARATORS}]+"
_PHRASE = re.compile(rf"{_WORD}(?: of {_WORD})?", re.ASCII | re.IGNORECASE)
_IGNORED = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u2068\u2069"))
_APOSTROPHES = str.maketrans("‘’", "''")
_NOT_BEFORE_S = re.compile(r"'(?!s\b)", re.IGNORECASE)

_EFFECT_SPELLINGS = {
    Effect.NULL: "nulls|eights may be null|eights can be null|eights are null",
    Effect.WILD: "eights are wild|wild eights|wild 8s|wilds",
    Effect.CURSED: "curse|lady|lady's curse|ladys curse",
    Effect.ZEROED: "aces are zeroed|no aces|fate",
    Effect.ATUIN: "a tuin",
    Effect.ARCHCHANCELLOR: "arch chancellor",
    Effect.ARCHCHANCELLOR_WILD: "wild-archchancellor|wild archchancellor|wild arch chancellor"
    "|archchancellor is wild|arch chancellor is wild",
}
_EFFECTS = {effect.value: effect for effect in Effect} | {
    spelling: effect for effect, spellings in _EFFECT_SPELLINGS.items() for spelling in spellings.split("|")
}
_EFFECT_FILLERS = (
    "the",
    "and",
    "great",
    "queen",
    "of",
    "eight",
    "eights",
    "aces",
    "none",
    "in force",
    "used the lady",
)
_TAMED = "fate tamed the eights"
_TWO_WAYS = re.compile(r"\barch ?chancellor wild\b(?!-| eight| 8s)")
_EFFECT_PHRASE = re.compile(
    "(?:{})(?!\\S)|\\S+".format(
        "|".join(sorted([*_EFFECTS, *_EFFECT_FILLERS, _TAMED], key=len, reverse=True))
    )
)
_BETWEEN_EFFECTS = re.compile(r"[,;+&·/]")
_DECORATION = re.compile(r"^-#|[*:.()\"“”`]")
# How a table words an effect that is one player's.
_ZEROED_FOR = re.compile(r"fate zeroes .+ aces")
_OWNED = re.compile(r"(?P<owner>.+)(?:'s| (?=used the lady))(?P<what>.+)")


class _Typed(NamedTuple):
    card: Card
    may_be_twin: bool


def read_cards(text: str, deck: Deck) -> Cards:
    """One to ten cards, in the order typed. Raises a CardError that says what is wrong.

    A rank's name may touch its suit's letter, as a program might write it, so "aces" is the ace of spades.
    """
    return _read(_tidy(text), deck, plurals=False)


def read_typed_cards(text: str, deck: Deck) -> Cards:
    """As `read_cards`, but a person's "aces" is a plural, unless it stands beside the like of "aceh"."""
    text = _tidy(text)
    return _read(text, deck, plurals=not _JOINED_SUIT.search(text))


def _read(text: str, deck: Deck, *, plurals: bool) -> Cards:
    typed = list(_scan(text, deck, plurals))
    if not typed:
        raise NoCards
    if len(typed) > MAX_CARDS:
        raise TooManyCards(len(typed))
    left = Counter(deck.cards)
    hand = [one.card for one in typed]
    # A card that can only be itself is served first: in "Qs, the Lady" it is the Qs that is the twin.
    for place in sorted(range(len(typed)), key=lambda place: typed[place].may_be_twin):
        card, may_be_twin = typed[place]
        if may_be_twin and not left[card]:
            hand[place] = Card(card[0] + _TWINS[card[1]])
        if not left[hand[place]]:
            raise RepeatedCard(card, deck)
        left[hand[place]] -= 1
    return tuple(hand)


def read_hand(text: str, deck: Deck) -> Cards:
    """As `read_typed_cards`, but no more cards than a player of this deck can hold."""
    try:
        hand = read_typed_cards(text, deck)
    except TooManyCards as error:
        raise TooManyCards(error.count, deck.hand_size) from None
    if len(hand) > deck.hand_size:
        raise TooManyCards(len(hand), deck.hand_size)
    return hand


def read_effects(text: str) -> Effects:
    """Effects by name, or in the words that a table shows them in. Raises a CardError."""
    shared: list[str] = []
    owned: list[str] = []
    for clause in _BETWEEN_EFFECTS.split(_tidy(text)):
        is_owned, phrases = _effect_phrases(" ".join(_DECORATION.sub(" ", clause).split()))
        (owned if is_owned else shared).extend(phrases)
    # Fate acts on wild eights by ending them, and otherwise by zeroing aces.
    if Effect.WILD in map(_EFFECTS.get, shared) and {"fate", _TAMED} & {*shared}:
        raise DoubtfulEffect("Fate")
    effects = frozenset(_EFFECTS[phrase] for phrase in shared + owned if phrase in _EFFECTS)
    if {Effect.NULL, Effect.WILD} <= effects:
        raise ContradictoryEffects(Effect.NULL, Effect.WILD)
    return effects


def _effect_phrases(clause: str) -> tuple[bool, list[str]]:
    """Whether the clause is about one named player, and what it says."""
    plain = clause.lower().replace("_", "-")
    if _TWO_WAYS.search(plain):
        raise DoubtfulEffect(clause)
    if _ZEROED_FOR.fullmatch(plain.removeprefix("in force ")):
        return True, [Effect.ZEROED]
    phrases = _EFFECT_PHRASE.findall(plain)
    owned = _OWNED.fullmatch(plain) if _unknown(phrases) else None
    if owned:
        # In "death Ada's curse" there is no telling where the name begins.
        if _EFFECTS.keys() & _EFFECT_PHRASE.findall(owned["owner"]):
            raise DoubtfulEffect(clause)
        phrases = _EFFECT_PHRASE.findall(owned["what"])
    if word := _unknown(phrases):
        raise UnknownEffect(next((typed for typed in clause.split() if typed.lower() == word), word))
    return owned is not None, phrases


def _unknown(phrases: Iterable[str]) -> str | None:
    return next((one for one in phrases if one not in (*_EFFECTS, *_EFFECT_FILLERS, _TAMED)), None)


def _tidy(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise TextTooLong(len(text))
    plain = unicodedata.normalize("NFKC", text).translate(_IGNORED | _APOSTROPHES)
    return " ".join(_NOT_BEFORE_S.sub("", plain).split())


def _scan(text: str, deck: Deck, plurals: bool) -> Iterator[_Typed]:
    pattern, names = _card_pattern(deck), _names(deck)
    at = word_start = 0
    while True:
        if (gap := _BETWEEN_CARDS.match(text, at)) and gap.end() > at:
            at = word_start = gap.end()
        if at == len(text):
            return
        match = pattern.match(text, at)
        if (plural := _PLURAL.match(text, at)) and (plurals or match is None):
            raise PluralRank(plural[0])
        if match is None:
            phrase = _PHRASE.match(text, word_start)
            raise UnreadableCard(phrase[0] if phrase else text)
        typed = _meaning(match, deck)
        # "queen of spades (the Lady)" is one card.
        if match["gloss"] and names[match["gloss"].lower()] == typed.card:
            yield _Typed(typed.card, may_be_twin=False)
            at = word_start = match.end()
        else:
            yield typed
            at = match.end("card")


def _meaning(match: re.Match[str], deck: Deck) -> _Typed:
    if match["name"]:
        return _Typed(_names(deck)[match["name"].lower()], may_be_twin=False)
    suit = (match["suit_word"] or match["suit_sign"] or match["joined_sign"]).lower()
    card = Card(_RANKS[match["rank"].lower()] + _SUITS[deck.name][suit])
    return _Typed(card, may_be_twin=deck.name is DeckName.STANDARD and suit in _ORDINARY_SUITS)


@cache
def _names(deck: Deck) -> Mapping[str, Card]:
    names = _by_spelling({deck.specials[part]: spellings for part, spellings in _SPECIAL_NAMES.items()})
    if deck.name is DeckName.CAROC:
        names |= _by_spelling(_ARCANA_NAMES)
    return {spelling: Card(code) for spelling, code in names.items()}


@cache
def _card_pattern(deck: Deck) -> re.Pattern[str]:
    def any_of(spellings: Iterable[str]) -> str:
        return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))

    names = any_of(_names(deck))
    words = any_of(suit for suit in _SUITS[deck.name] if len(suit) > 1)
    signs = any_of(suit for suit in _SUITS[deck.name] if len(suit) == 1)
    gap = r"(?:[ :_-]*of[ :_-]+|[ :_-]*)"
    # A suit's letter or symbol may run straight into the next card only if it touches its rank: "3c3s".
    suit = rf"{gap}(?P<suit_word>{words})s?\b|(?P<joined_sign>{signs})|{gap}(?P<suit_sign>{signs})(?!\w)"
    # So may the codes La and Xa, unlike other names.
    card = rf"(?P<name>(?:{names})(?:(?![a-z])|(?<=[lx]a)))|(?P<rank>{any_of(_RANKS)})(?:{suit})"
    return re.compile(rf"(?P<card>{card})(?: ?\((?:the )?(?P<gloss>{names})\))?", re.ASCII | re.IGNORECASE)
