"""A move as a player types it. Every move's label is a form that can be typed, with any figures in it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial

from bot.onion.screens.cards import card_to_type
from bot.onion.typed_cards import DoubtfulCard, read_in_own_words
from bot.ui.amounts import read_amount
from bot.ui.refusals import BotReason
from bot.ui.text import catalogue, entries_in, say
from bot.ui.wordings import in_english, loosely, per_language, spelt, split, template, wordings
from engine.cards import RANKS, Cards, Deck
from engine.reading import CardError, PluralRank, UnreadableCard, read_typed_cards
from engine.refusal import Reason, Refusal
from engine.round.actions import Action, Ask, Decision, Move, Option
from engine.round.magic import Declaration

LONGEST_TYPED = 400

MOVES: Mapping[str, Move] = {move.value: move for move in Move} | {
    "swap_nothing": Move.SWAP,
    "bet_nothing": Move.BET,
    "extra": Move.BET,
    "extra_nothing": Move.BET,
    "match_free": Move.MATCH,
    "raise_free": Move.RAISE,
    "decline_bid": Move.DECLINE,
}
"""By the key of their wording."""

_ONLY_WHEN = {"extra": Ask.EXTRA, "extra_nothing": Ask.EXTRA, "decline_bid": Ask.BID}
_WITH_CARDS = (Move.SWAP, Move.KEEP, Move.TURN_UP, Move.LAY)
_YES_OR_NO = (Ask.BID, Ask.EXTRA, Ask.OFFER, Ask.FOOL, Ask.DECLARE)
"""The questions that a hand ends with a question mark."""
_COUNTS = ("one", "two", "three", "four", "five")
_QUOTES = "\"'“”‘`"
_GAP = r"[\s,:+()]+"
_FIGURE = r"(?:am)?[-$.]*\d.*?"
_BLANKS = {
    "price": _FIGURE,
    "cost": _FIGURE,
    "amount": ".+?",
    "cards": ".+",
    "name": ".+",
}


class TypedReason(StrEnum):
    OTHER_PRICE = auto()
    NO_ALL_IN = auto()
    MOVE_TOO_LONG = auto()
    WHICH_DECLARATION = auto()
    NOT_DECLARABLE = auto()
    NOTHING_TO_AGREE = auto()
    WHICH_CARD = auto()
    RANK_NOT_HELD = auto()
    RAISE_TO_OUT_OF_RANGE = auto()
    NOTHING_TO_WITHDRAW = auto()


@dataclass(frozen=True)
class _Form:
    key: str
    pattern: re.Pattern[str]
    weight: int
    """Where two forms fit the text, the one with more words of its own is taken."""
    english: bool
    declaration: Declaration | None = None


@dataclass(eq=False)
class MoveWithDoubtfulCard(DoubtfulCard):
    move: Move


def plain(text: str) -> str:
    """For comparing with a label: without case, invisible marks, or punctuation outside figures."""
    visible = re.sub("['’\u2060\ufe0f]", "", loosely(text))
    return " ".join(re.sub(r"[()✓]|[,:.!?]+(?!\d)", " ", visible).split())


def says(text: str, key: str) -> bool:
    """Whether the text is one of that entry's wordings."""
    return plain(text) in map(plain, wordings(key))


def _any_of(key: str) -> str:
    return "|".join(map(spelt, wordings(key)))


def bare(text: str) -> str:
    """Without the quotes and courtesies that people put round a move."""
    before, after = _any_of("typed.before"), _any_of("typed.after")
    found = re.fullmatch(
        rf"[{_QUOTES} ]*(?:(?:{before}),? ){{0,2}}(?P<move>.+?)(?:,? (?:{after}))?[{_QUOTES}!. ]*",
        " ".join(text[: LONGEST_TYPED + 1].replace("’", "'").split()),
        re.IGNORECASE,
    )
    return found["move"] if found else text


def as_labelled(text: str) -> str:
    """A choice ahead in its label's words: "call up to 5c each round" is "every round match up to 5c"."""
    said = plain(bare(text))
    for key in ("match", "any", "up_to", "fold", "stay"):
        own, *others = map(plain, wordings(f"typed.same.{key}"))
        said = re.sub(rf"\b(?:{'|'.join(map(re.escape, others))})\b", own, said)
    always = [plain(one) for one in wordings("typed.every_round")]
    either = "|".join(map(re.escape, always))
    once, found = re.subn(rf"^(?:{either}) | (?:{either})$", "", said)
    return f"{always[0]} {_in_labels_order(once)}" if found else _in_labels_order(said)


def _in_labels_order(said: str) -> str:
    for key, entry in entries_in("typed_words.ahead").items():
        for wording in split(entry):
            if found := re.fullmatch(template(plain(wording), _FIGURE), said):
                label = say(f"hand.ahead.{key}.label", amount="…")
                return plain(label.replace("…", f" {found.groupdict().get('amount', '')} "))
    return said


def is_in_own_words(text: str) -> bool:
    """Whether it is a move in the reader's language and not in English."""
    text = _unmarked(bare(text))
    return {form.english for form in _forms() if form.pattern.fullmatch(text)} == {False}


def is_a_move(text: str, deck: Deck) -> bool:
    """Whether it could answer some question."""
    text = _unmarked(bare(text))
    if any(says(text, key) for key in ("typed.all_in", "typed.yes", "typed.no")):
        return True
    with suppress(CardError):
        return bool(read_in_own_words(text, deck))
    return any(form.pattern.fullmatch(text) for form in _forms())


def read_typed_action(text: str, decision: Decision, deck: Deck) -> Action:
    """Such as "match", "raise 10c" or "swap 3c 10h". Any price in it must be right. May raise a CardError."""
    if len(text) > LONGEST_TYPED:
        raise Refusal(TypedReason.MOVE_TOO_LONG, count=LONGEST_TYPED)
    text = _unmarked(bare(text))
    if says(text, "typed.all_in"):
        raise Refusal(TypedReason.NO_ALL_IN)
    if says(text, "typed.yes"):
        return _yes(decision)
    if says(text, "typed.no") and decision.ask in _YES_OR_NO and decision.free_action:
        return decision.free_action
    fitting = [(form, found) for form in _forms() if (found := form.pattern.fullmatch(text))]
    if not fitting:
        return _just_cards(text, decision, deck)
    best = max(form.weight for form, _ in fitting)
    for form, found in fitting:
        options = [option for option in decision.options if option.move is MOVES[form.key]]
        if form.weight == best and options and _ONLY_WHEN.get(form.key, decision.ask) is decision.ask:
            said = {blank: words for blank, words in found.groupdict().items() if words}
            if options[0].move is Move.DECLARE:
                return _declaration(said.get("name", ""), form.declaration, options, deck)
            return _action(form.key, said, options[0], deck)
    raise Refusal(Reason.ILLEGAL_MOVE)


def _yes(decision: Decision) -> Action:
    """Only where one thing is offered, with no amount to name."""
    if decision.ask not in (Ask.OFFER, Ask.FOOL):
        raise Refusal(TypedReason.NOTHING_TO_AGREE)
    option = next(one for one in decision.options if one.move in (Move.ACCEPT, Move.DECLARE))
    return Action(option.move, declaration=option.declaration)


def _action(key: str, said: Mapping[str, str], option: Option, deck: Deck) -> Action:
    move, price = option.move, option.price + (option.commits if option.move is Move.ACCEPT else 0)
    if "cards" in said:
        return Action(move, cards=_cards(said["cards"], option, deck))
    told = {blank: read_amount(said[blank]) for blank in ("amount", "price", "cost") if blank in said}
    if key == "match_free":
        told.setdefault("price", 0)
    if move is Move.BUY:
        count = loosely(said.get("count", "1"))
        action = Action(move, count=_counts().get(count) or int(count))
        if told.get("cost", option.cost(action)) != option.cost(action):
            raise Refusal(Reason.STALE)
        return action
    amount = told.get("amount", told.get("cost", price) - price)
    if told.get("price", price) != price or told.get("cost", price + amount) != price + amount:
        verb = Move.ACCEPT if move is Move.ACCEPT else Move.MATCH
        raise Refusal(TypedReason.OTHER_PRICE, high=price, name=wordings(f"typed.move.{verb}")[0])
    low, high = option.amounts
    if move is Move.RAISE and "amount" not in told and not low <= amount <= high:
        raise Refusal(TypedReason.RAISE_TO_OUT_OF_RANGE, low=price + low, high=price + high)
    return Action(move, amount)


def _cards(text: str, option: Option, deck: Deck) -> Cards:
    try:
        return read_in_own_words(text, deck, partial(_english_cards, option), option.cards)
    except DoubtfulCard as doubt:
        raise MoveWithDoubtfulCard(doubt.text, doubt.readings, option.move) from None


def _english_cards(option: Option, text: str, deck: Deck) -> Cards:
    """A rank needs no suit if one card has it. A plural, as in "swap nines", is all that have it."""
    names = "|".join(_any_of(f"cards.rank.name.{rank}") for rank in RANKS)
    text = re.sub(rf"\b(?:my|both|an?(?= (?:{names})\b))\b", "", text.replace("’", "'"), flags=re.IGNORECASE)
    while True:
        try:
            return read_typed_cards(text, deck)
        except UnreadableCard as unread:
            plural = isinstance(unread, PluralRank)
            rank = unread.rank if isinstance(unread, PluralRank) else _rank(unread.text)
            held = [card for card in option.cards if card[0] == rank]
            # "swap 2" may be a number of cards, and "a" an article.
            doubtful = unread.text == "a" or unread.text.lower() in (*_COUNTS, *"2345")
            if rank and not held and not doubtful:
                raise Refusal(TypedReason.RANK_NOT_HELD, name=say(f"cards.rank.name.{rank}")) from None
            if not held or (plural and len(held) < 2):
                raise
            if not plural and (len(held) > 1 or doubtful):
                examples = " / ".join(card_to_type(card, deck) for card in held)
                raise Refusal(TypedReason.WHICH_CARD, name=examples) from None
            alone = rf"(?<!\w){re.escape(unread.text)}(?!\w| of )"
            text, found = re.subn(alone, " ".join(held), text, count=1)
            if not found:
                raise


def _rank(word: str) -> str:
    spellings = ((rank, *wordings(f"cards.rank.name.{rank}"), rank.replace("T", "10")) for rank in RANKS)
    return next((one[0] for one in spellings if word.lower() in map(str.lower, one)), "")


def _just_cards(text: str, decision: Decision, deck: Deck) -> Action:
    """The choices of a menu of cards. A lone figure is more likely an amount meant for another question."""
    for option in decision.options:
        if option.move in _WITH_CARDS and not text.isdecimal():
            try:
                return Action(option.move, cards=_cards(text, option, deck))
            except MoveWithDoubtfulCard:
                raise
            except CardError:
                break
    raise Refusal(BotReason.MOVE_UNREADABLE)


def _declaration(name: str, labelled: Declaration | None, options: list[Option], deck: Deck) -> Action:
    def is_named(declaration: Declaration) -> bool:
        if labelled:
            return _label(declaration) == _label(labelled)
        try:
            return read_in_own_words(name, deck) == (deck.specials[declaration.power.special],)
        except CardError:
            return f" {plain(name)}" in f" {plain(_label(declaration))}"

    offered = [option.declaration for option in options if option.declaration]
    named = [one for one in offered if is_named(one)]
    # With wild eights, to declare the Lady is to curse.
    if labelled is Declaration.REPLACE_LADY and Declaration.CURSE in offered:
        named = [Declaration.CURSE]
    if len(named) != 1:
        raise Refusal(TypedReason.WHICH_DECLARATION if named else TypedReason.NOT_DECLARABLE)
    return Action(Move.DECLARE, declaration=named[0])


def _label(declaration: Declaration) -> str:
    return say(f"moves.declare.{declaration}.label")


def _unmarked(text: str) -> str:
    """Without the advice that a button adds to its move."""
    for key in ("moves.suggested", "moves.better"):
        for wording in wordings(key):
            if found := re.fullmatch(template(wording), text, re.IGNORECASE):
                text = found["move"]
    return text.rstrip(".!")


@per_language
def _counts() -> Mapping[str, int]:
    numbers = entries_in("typed_words.count").items()
    own = {loosely(word): int(number) for number, entry in numbers for word in split(entry)}
    return {word: number for number, word in enumerate(_COUNTS, 1)} | own


@per_language
def _forms() -> tuple[_Form, ...]:
    """The catalogue's moves as patterns, in the language that is being read."""
    labels = [name for name in catalogue() if name.startswith("moves.label.")]
    forms = [
        _form(key, wording, name)
        for key in MOVES
        for name in (*(name for name in labels if name.split(".")[2] == key), f"typed.move.{key}")
        for wording in wordings(name)
    ]
    for one in Declaration:
        name = f"moves.declare.{one}.label"
        forms += (_form(Move.DECLARE, wording, name, one) for wording in wordings(name))
    return tuple(forms)


def _form(key: str, wording: str, name: str, declaration: Declaration | None = None) -> _Form:
    words = re.split(_GAP, wording.strip("()"))
    pattern = _GAP.join(map(spelt, words))
    counts = (word for entry in entries_in("typed_words.count").values() for word in split(entry))
    count = "|".join((r"\d{1,3}", *_COUNTS, *map(spelt, counts)))
    for blank, filling in (*_BLANKS.items(), ("count", count)):
        pattern = pattern.replace(re.escape(f"{{{blank}}}"), f"(?P<{blank}>{filling})")
    if "{" not in wording:
        # Words that were not understood might have changed the meaning, so only these may follow.
        pattern += rf"\)?(?: (?:{_any_of('typed.fillers')}))?"
        if MOVES[key] in (Move.MATCH, Move.ACCEPT):
            pattern += f"(?: (?:(?:{_any_of('typed.for')}) )?(?P<price>{_FIGURE}))?"
    weight = sum(1 if "{" in word else 2 for word in words)
    return _Form(
        key, re.compile(pattern, re.IGNORECASE), weight, wording in split(in_english(name)), declaration
    )
