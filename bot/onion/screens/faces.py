"""Cards as the values that pictures are drawn from."""

from collections.abc import Collection, Iterable, Sequence

from bot.onion.pictures.model import Cluster, PicturedCard, Row
from bot.onion.screens.cards import kind_name, played_note
from bot.ui.screens import MAX_ALT, units
from bot.ui.text import listed, say
from engine.cards import Card, Cards, in_order
from engine.scoring import Arrangement, Played


def played(
    cards: Iterable[Played], *, hidden: Collection[Card] = (), idle: Collection[Card] = ()
) -> tuple[PicturedCard, ...]:
    return tuple(
        PicturedCard(one.card, played_note(one), one.card in hidden, one.card in idle) for one in cards
    )


def clusters(
    arrangement: Arrangement,
    *,
    hidden: Collection[Card] = (),
    marked: Collection[int] = (),
    idle: Collection[Card] = (),
) -> tuple[Cluster, ...]:
    groups = [
        Cluster(kind_name(group.kind), played(group.played, hidden=hidden, idle=idle), place in marked)
        for place, group in enumerate(arrangement.groups)
    ]
    spare = Cluster(say("pictures.spare"), played(arrangement.spare, hidden=hidden, idle=idle))
    return (*groups, spare) if spare.faces else tuple(groups)


def as_others_see(shown: Cards, hidden_count: int, idle: frozenset[Card]) -> Cluster:
    face_up = (PicturedCard(card, idle=card in idle) for card in in_order(shown))
    return Cluster("", (*face_up, *[PicturedCard(None)] * hidden_count))


def alt_text(title: str, rows: Sequence[Row], in_full: Iterable[str], in_short: Iterable[str]) -> str:
    """Each row of a picture, and what it holds.

    Seventy cards by name are too many, so the last rows may be told in short.
    """
    told = list(map(_row_in_words, rows, in_full))
    alt = " ".join([title, *told])
    short = list(map(_row_in_words, rows, in_short)) if units(alt) > MAX_ALT else []
    while short and units(alt) > MAX_ALT:
        told[len(short) - 1] = short[-1]
        del short[-1]
        alt = " ".join([title, *told, say("pictures.rest_in_words")])
    return alt


def _row_in_words(row: Row, held: str) -> str:
    who = listed(filter(None, (row.title, row.detail)), "unit")
    return say("pictures.row" if held else "pictures.empty_row", who=who, held=held)
