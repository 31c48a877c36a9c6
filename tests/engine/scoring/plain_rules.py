"""The table of groups, said as plainly as possible and sharing no code with the scorer."""

from collections import Counter
from typing import NamedTuple

from engine.cards import CAROC

HIGH_ARCANA = {"Ka", "Aa", "La", "6a"}
ONIONS = {
    n: f"{word}-card-onion" for n, word in enumerate(["two", "three", "four", "five", "six", "seven"], 2)
}
BAGELS = ["bagel", "double-bagel", "triple-bagel", "lesser-bagel", "great-bagel"]
BIG_ONIONS = ["double-onion", "triple-onion", "lesser-onion"]
MIDDLE = [
    "broken-flush",
    "three-card-onion",
    "flush",
    "four-card-onion",
    "broken-royal",
    "five-card-onion",
    "royal",
    "six-card-onion",
    "wild-royal",
    "seven-card-onion",
]
SWAPPED = ["elephants-double-onion", *BIG_ONIONS, "octavo"]
USUAL_ORDER = [*BAGELS, "two-card-onion", *MIDDLE, *SWAPPED, "great-onion"]
FOOLS_ORDER = ["two-card-onion", *SWAPPED, "bagel", *MIDDLE, *BAGELS[1:], "great-onion"]
DOWN = {"9": 1, "T": 2, "J": 2, "Q": 2, "K": 2, "A": 3}
UP = {"A": 9, "2": 10, "3": 11}


class Counted(NamedTuple):
    card: str
    value: int | None
    picture: bool
    wild: bool


def printed_values(card):
    rank = card[0]
    return [1, 11] if rank == "A" else [10] if rank in "TJQK" else [] if rank in "LX" else [int(rank)]


def is_wild(card, deck, effects):
    if card in deck.eights:
        return "wild" in effects
    return card == deck.specials["archchancellor"] and "archchancellor-wild" in effects


def pairs_for_flush(cards, deck, outsiders):
    """The pairs that hold all the cards but so many."""
    suits = [deck.pairs[one.card[1]] for one in cards if not one.wild]
    return [pair for pair in set(deck.pairs.values()) if len(suits) - suits.count(pair) <= outsiders]


def kinds_made(cards, deck, effects):
    """Every kind, the Elephants' Double Onion apart, that the cards make at these values."""
    values = sorted(one.value for one in cards if one.value is not None)
    further = [one.card for one in cards if one.value is None]
    made = _from_pairs(cards, values, further, deck)
    if not values:
        made |= _from_eights(further, deck, effects)
    if further:
        return made
    if sum(values) == 21 and len(values) in ONIONS:
        made.add(ONIONS[len(values)])
    if len(values) >= 3 and 16 <= sum(values) <= 21 and 0 not in values:
        if pairs_for_flush(cards, deck, 0):
            made.add("flush")
        elif pairs_for_flush(cards, deck, 1):
            made.add("broken-flush")
    if values == [6, 7, 8]:
        made.add("broken-royal")
    if values == [7, 7, 7]:
        made.add("royal")
    return made


def _from_pairs(cards, values, further, deck):
    count, odd = divmod(len(values), 2)
    if odd or not count or values[0] < 9:
        return set()
    of = Counter(values)
    bagels = count if of[9] == of[11] else 0
    onions = count if of[11] == count == sum(one.picture for one in cards) else 0
    if deck is not CAROC:
        names = {bagels and BAGELS[bagels - 1], onions > 1 and [*BIG_ONIONS, "great-onion"][onions - 2]}
        return set() if further else {name for name in names if name}
    one_arcanum = len(further) == 1 and further[0][1] == "a"
    tests = {
        "bagel": bagels == 1 and not further,
        "double-bagel": bagels == 2 and not further,
        "triple-bagel": bagels == 3 and not further,
        "lesser-bagel": bagels == 3 and one_arcanum,
        "great-bagel": bagels == 4 and one_arcanum,
        "double-onion": onions == 2 and not further,
        "triple-onion": onions == 3 and not further,
        "lesser-onion": onions == 3 and len(further) == 2 and set(further) <= HIGH_ARCANA,
        "great-onion": onions == 4 and further == ["Ka"],
    }
    return {kind for kind, passed in tests.items() if passed}


def _from_eights(cards, deck, effects):
    eights = sum(card in deck.eights for card in cards) if "wild" in effects else 0
    if eights == len(cards) == 3:
        return {"wild-royal"}
    complete = (eights == 4 and set(cards) >= HIGH_ARCANA) if deck is CAROC else eights == 8
    return {"octavo"} if complete and len(cards) == 8 and "octavo" in effects else set()


def wilds_counted(kind, cards, deck):
    """The group's wild cards, less those standing as themselves in their own pair."""

    def itself(one, pair):
        if one.value is None:
            return one.card not in deck.eights
        return [one.value] == printed_values(one.card) and pair in (None, deck.pairs[one.card[1]])

    pairs = pairs_for_flush(cards, deck, kind == "broken-flush") if kind.endswith("flush") else [None]
    return min(sum(one.wild and not itself(one, pair) for one in cards) for pair in pairs)
