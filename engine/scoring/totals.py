"""Which subsets of a hand can total 21, and which from 16 to 21.

A subset is some of the hand's first six cards, its head, and some of the last four, its tail. So a
family is sixteen rows, one for each subset of the tail, and a row is the subsets of the head that make
up the rest of the total. Sorted hands have few different heads and tails, so both are cached.
"""

import struct
from collections.abc import Callable
from functools import lru_cache
from itertools import zip_longest
from operator import itemgetter

from engine.scoring.faces import VALUE_TRAITS, mask_of
from engine.scoring.subsets import EVERY_CARD, EVERY_SUBSET, MAX_CARDS, PLACES, SUBSET_COUNT, Family

_Rows = tuple[bytes, ...]

_HEAD = 6
_ROW_BITS = 1 << _HEAD
_TOO_MUCH = 22
_ROWS_IN_TABLE = _TOO_MUCH + 1
_TABLES = struct.Struct(f"{_ROW_BITS // 8}s" * 2 * _ROWS_IN_TABLE)
_HEAD_VALUES = mask_of(VALUE_TRAITS.values(), _ROW_BITS - 1)
_TAIL_VALUES = mask_of(VALUE_TRAITS.values(), EVERY_CARD - (_ROW_BITS - 1))


def totalling(traits: int) -> tuple[Family, Family]:
    """The subsets that can total 21, and those that can total from 16 to 21."""
    rows = _TABLES.unpack(_head_tables(traits & _HEAD_VALUES))
    both = 0
    for choose in _row_choosers(traits & _TAIL_VALUES):
        both |= int.from_bytes(b"".join(choose(rows)), "little")
    return both & EVERY_SUBSET, both >> SUBSET_COUNT


def _values(traits: int) -> list[list[int]]:
    """What the card in each place may count as."""
    values: list[list[int]] = [[] for _ in range(MAX_CARDS)]
    for value, trait in VALUE_TRAITS.items():
        for place in PLACES[traits >> trait & EVERY_CARD]:
            values[place].append(value)
    return values


@lru_cache(maxsize=4096)
def _head_tables(head: int) -> bytes:
    """For each total that the tail may bring, the subsets of the head that make it 21, and 16 to 21."""
    # Row `n` holds the subsets that are `n` short of 21. Adding a card moves a subset down by the
    # card's value, and whatever passes 21 falls off the end.
    exact = 1 << 21 * _ROW_BITS
    for place, card_values in enumerate(_values(head)[:_HEAD]):
        without_card = exact
        for value in card_values:
            exact |= without_card >> value * _ROW_BITS - (1 << place)
    near = 0
    for short in range(21 - 16 + 1):
        near |= exact >> short * _ROW_BITS
    return (exact | near << _ROWS_IN_TABLE * _ROW_BITS).to_bytes(_TABLES.size, "little")


@lru_cache(maxsize=2048)
def _row_choosers(tail: int) -> tuple[Callable[[_Rows], _Rows], ...]:
    """Each takes a row of each table for every subset of the tail. Several totals need several choosers."""
    totals = [{0}]
    for card_values in _values(tail)[_HEAD:]:
        totals += [
            {total + value for total in some for value in card_values if total + value < _TOO_MUCH}
            for some in totals
        ]
    return tuple(
        itemgetter(*rows, *(row + _ROWS_IN_TABLE for row in rows))
        for rows in zip_longest(*totals, fillvalue=_TOO_MUCH)
    )
