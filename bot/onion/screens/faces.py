"""Cards as the values that pictures are drawn from."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from bot.onion.pictures.model import Cluster, PicturedCard
from bot.onion.screens.cards import kind_name, played_note
from bot.ui.screens import MAX_ALT, units
from bot.ui.text import say
from engine.cards import Card, Cards, in_order
from engine.scoring import Arrangement, Played


def played(
    cards: Iterable[Played], *, private: Collection[Card] = (), idle: Collection[Card] = ()
) -> tuple[PicturedCard, ...]:
    return tuple(
        PicturedCard(one.card, played_note(one), one.card in private, one.card in idle) for one in cards
    )


def clusters(
    arrangement: Arrangement,
    *,
    private: Collection[Card] = (),
    marked: Collection[int] = (),
    idle: Collection[Card] = (),
) -> tuple[Cluster, ...]:
    groups = [
        Cluster(kind_name(group.kind), played(group.played, private=private, idle=idle), place in marked)
        for place, group in enumerate(arrangement.groups)
    ]
    spare = Cluster(say("pictures.spare"), played(arrangement.spare, private=private, idle=idle))
    return (*groups, spare) if spare.faces else tuple(groups)


@lru_cache(maxsize=512)
def as_others_see(shown: Cards, hidden_count: int, idle: frozenset[Card]) -> Cluster:
    face_up = (PicturedCard(card, idle=card in idle) for card in in_order(shown))
    return Cluster("", (*face_up, *[PicturedCard(None)] * hidden_count))


def alt_text(title: str, in_full: Sequence[str], in_short: Sequence[str]) -> str:
    """Each row of a picture. Seventy cards by name are too many, so the last rows may be told in short."""
    alt = " ".join([title, *in_full])
    for named in reversed(range(len(in_full))):
        if units(alt) > MAX_ALT:
            alt = " ".join([title, *in_full[:named], *in_short[named:], say("pictures.rest_in_words")])
    return alt
