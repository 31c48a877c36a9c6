"""Reading what is in force: effects by name, or an "In force" line copied from a table or a hand."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from engine.cards import Cards, Deck, Special
from engine.reading import (
    MAX_TEXT,
    ContradictoryEffects,
    DoubtfulEffect,
    TextTooLong,
    UnknownEffect,
    by_spelling,
    tidy,
    visible,
)
from engine.round.magic import Declaration, Magic, Timing
from engine.rules import MAX_PLAYERS, Modifier
from engine.scoring import Effect, Effects
from engine.values import PlayerId

_SPELLINGS = {
    Effect.NULL: "nulls|eights may be null|eights can be null|eights are null",
    Effect.WILD: "eights are wild|wild eights|wild 8s|wilds",
    Effect.CURSED: "curse|lady|lady's curse|ladys curse",
    Effect.ZEROED: "aces are zeroed|no aces|fate",
    Effect.ATUIN: "a tuin",
    Effect.ARCHCHANCELLOR: "arch chancellor",
    Effect.ARCHCHANCELLOR_WILD: "wild-archchancellor|wild archchancellor|wild arch chancellor"
    "|archchancellor is wild|arch chancellor is wild",
}
_EFFECTS = {effect.value: effect for effect in Effect} | by_spelling(_SPELLINGS)
_TAMED = "fate tamed the eights"
_KNOWN = {*_EFFECTS, _TAMED, "the", "and", "great", "queen", "of", "eight", "eights", "aces", "none"}
_PHRASE = re.compile("(?:{})(?!\\S)|\\S+".format("|".join(sorted(_KNOWN, key=len, reverse=True))))
_TWO_WAYS = re.compile(r"\barch ?chancellor wild\b(?!-| eight| 8s)")
_DECORATION = re.compile(r"[*:.()\"“”`]")

_HEADING = re.compile(r"\s*(?:-#)?\s*(?P<words>in force\b:?)?", re.IGNORECASE)
_TABLE_SEPARATOR = " · "
_BETWEEN = re.compile(r"[,;+&·/]")
_MODIFIERS = re.compile(
    r"\bno modifiers\b|\bonly modifiers? (?P<numbers>\d\d?(?:(?:[-–]|, ?)\d\d?)*)\b", re.IGNORECASE
)
_ESCAPED = re.compile(r"\\(\W|_)")
_ZEROED_FOR = re.compile(r"fate zeroes (.+)['’]s aces\.?", re.IGNORECASE)
_USED_THE_LADY = re.compile(r"(.+) used the lady\.?", re.IGNORECASE)
_OWNED = re.compile(r"(.+)['’]s (.+)", re.IGNORECASE)
_DECLARED_AS = {
    Effect.WILD: Declaration.ANSWER,
    Effect.CURSED: Declaration.CURSE,
    Effect.ATUIN: Declaration.ATUIN,
    Effect.ELEPHANTS: Declaration.ELEPHANTS,
    Effect.SENDER: Declaration.SENDER,
    Effect.DEATH: Declaration.DEATH,
    Effect.FOOL: Declaration.FOOL,
    Effect.ARCHCHANCELLOR: Declaration.ARCHCHANCELLOR,
    Effect.ARCHCHANCELLOR_WILD: Declaration.ARCHCHANCELLOR,
}
_NEEDS = {
    Effect.ATUIN: Special.ATUIN,
    Effect.ELEPHANTS: Special.ELEPHANTS,
    Effect.ARCHCHANCELLOR: Special.ARCHCHANCELLOR,
    Effect.ARCHCHANCELLOR_WILD: Special.ARCHCHANCELLOR,
}
"""The effects that do nothing in a hand without that card."""
_HOLDER, _RIVAL = PlayerId(1), PlayerId(2)


@dataclass(frozen=True)
class InForce:
    effects: Effects = frozenset()
    """Those that name no player."""
    named: Mapping[str, Effects] = field(default_factory=dict)
    """By player. A curse is under whoever laid it, and zeroed aces under whoever holds them."""
    modifiers: frozenset[Modifier] | None = None
    """Those in play, if it says."""
    is_line: bool = False
    """Whether it is a screen's line, which has every modifier in play unless it says otherwise."""

    def by_owner(self, hand: Cards, deck: Deck, modifiers: frozenset[Modifier]) -> dict[str | None, Effects]:
        """Its effects at Showdown if it is each named player's. Under None, if it is anyone else's."""
        found = {whose: self._for(whose, hand, deck, modifiers) for whose in (*self.named, None)}
        return found if len(set(found.values())) > 1 else {None: found[None]}

    def _for(self, whose: str | None, hand: Cards, deck: Deck, modifiers: frozenset[Modifier]) -> Effects:
        own = self.named.get(whose or "", frozenset())
        declared = [(one, _HOLDER) for one in _declarations(self.effects - {Effect.CURSED, Effect.WILD})]
        declared += [(one, _HOLDER) for one in _declarations(own)]
        for name in self.named.keys() - {whose}:
            declared += [(one, _RIVAL) for one in _declarations(self.named[name])]
        if self.is_line:
            # These cards act as soon as they are seen. The line leaves them out, but a Showdown would not.
            opening = Magic(deck.name, modifiers).open_to(_HOLDER, hand)
            declared += [(one, _HOLDER) for one in opening if one.power.timing is Timing.VISIBLE]
        answered = any(one is Declaration.ANSWER for one, _ in declared)
        magic = Magic(
            deck.name,
            modifiers,
            began_wild=answered or Effect.WILD in self.effects,
            declared=(*declared, (Declaration.TAME, _RIVAL)) if answered else tuple(declared),
            archchancellor_wild=Effect.ARCHCHANCELLOR_WILD in own | self.effects,
        )
        effects = {*magic.effects_for(_HOLDER), *self.effects, *(own & {Effect.ZEROED})}
        if Effect.WILD in effects:
            effects.discard(Effect.NULL)
        effects -= {effect for effect, part in _NEEDS.items() if deck.specials[part] not in hand}
        # A crowded table's line does not say whose the curse is, and the Lady stays in that player's hand.
        if deck.specials[Special.LADY] in hand and Effect.CURSED in self.effects:
            effects.discard(Effect.CURSED)
        return frozenset(effects)


def _declarations(effects: Effects) -> list[Declaration]:
    return [declaration for effect, declaration in _DECLARED_AS.items() if effect in effects]


def read_in_force(*texts: str) -> InForce:
    """All that the texts say together. Raises a CardError."""
    phrases: list[str] = []
    named: dict[str, Effects] = {}
    modifiers, is_line = None, False
    if (length := sum(map(len, texts))) > MAX_TEXT:
        raise TextTooLong(length)
    for text in texts:
        heading = _HEADING.match(text)
        assert heading is not None
        is_line |= bool(heading["words"]) or _TABLE_SEPARATOR in text
        for name, what in _clauses(text[heading.end() :]):
            if found := _MODIFIERS.fullmatch(what):
                modifiers = _numbered(found["numbers"] or "")
            elif name is None:
                phrases += _phrases(what)
            elif effects := _effects(_phrases(what)):
                name = next((known for known in named if known.casefold() == name.casefold()), name)
                named[name] = named.get(name, frozenset()) | effects
    effects = _effects(phrases)
    # Fate acts on wild eights by ending them, and otherwise by zeroing aces.
    if Effect.WILD in effects and {"fate", _TAMED} & {*phrases}:
        raise DoubtfulEffect("Fate")
    if len(named) > MAX_PLAYERS:
        raise DoubtfulEffect(list(named)[MAX_PLAYERS])
    if {Effect.NULL, Effect.WILD} <= effects:
        raise ContradictoryEffects(Effect.NULL, Effect.WILD)
    return InForce(effects, named, modifiers, is_line or bool(named) or modifiers is not None)


def _clauses(text: str) -> Iterator[tuple[str | None, str]]:
    """Each thing that is said, with the player that it names."""
    from_a_table = _TABLE_SEPARATOR in text
    for part in text.split(_TABLE_SEPARATOR):
        # A table's own separator sets a name apart, so the name may hold commas and effects' words.
        if from_a_table and _plain(part) != "the lady's curse" and (naming := _naming(part)):
            yield naming
            continue
        yield from ((None, found[0]) for found in _MODIFIERS.finditer(part))
        for clause in _BETWEEN.split(_MODIFIERS.sub(",", part)):
            naming = _naming(clause) if _unknown(_split(clause)) else None
            # In "death Ada's curse" there is no telling where the name begins.
            words = _split(naming[0]) if naming and not _ZEROED_FOR.fullmatch(clause.strip()) else []
            if len(words) > 1 and _effects(words):
                raise DoubtfulEffect(clause.strip())
            yield naming or (None, clause)


def _naming(clause: str) -> tuple[str, str] | None:
    """A player's name, and what is theirs."""
    text = " ".join(_ESCAPED.sub(r"\1", visible(clause)).split())
    if found := _ZEROED_FOR.fullmatch(text):
        return found[1], Effect.ZEROED
    if found := _USED_THE_LADY.fullmatch(text):
        return found[1], ""
    if found := _OWNED.fullmatch(text):
        # Fate's effect is on another player, and "Ada's Fate" does not say which.
        if "fate" in _split(found[2]):
            raise DoubtfulEffect(text)
        return found[1], found[2]
    return None


def _numbered(numbers: str) -> frozenset[Modifier]:
    spans = [[int(end) for end in re.findall(r"\d+", span)] for span in numbers.split(",") if span]
    return frozenset(one for one in Modifier if any(ends[0] <= one <= ends[-1] for ends in spans))


def _plain(clause: str) -> str:
    return " ".join(_DECORATION.sub(" ", tidy(clause)).split()).lower().replace("_", "-")


def _split(clause: str) -> list[str]:
    return _PHRASE.findall(_plain(clause))


def _phrases(clause: str) -> list[str]:
    if _TWO_WAYS.search(_plain(clause)):
        raise DoubtfulEffect(clause.strip())
    phrases = _split(clause)
    if word := _unknown(phrases):
        raise UnknownEffect(next((typed for typed in clause.split() if typed.lower() == word), word))
    return phrases


def _unknown(phrases: Iterable[str]) -> str | None:
    return next((one for one in phrases if one not in _KNOWN), None)


def _effects(phrases: Iterable[str]) -> Effects:
    return frozenset(_EFFECTS[phrase] for phrase in phrases if phrase in _EFFECTS)
