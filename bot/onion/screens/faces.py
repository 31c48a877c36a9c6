"""Cards as the values that pictures are drawn from."""

from collections.abc import Collection

from bot.onion.pictures.model import Cluster, Face
from bot.onion.screens.cards import kind_name, played_note
from bot.ui.text import say
from engine.cards import Card
from engine.scoring import Arrangement, Played


def clusters(
    arrangement: Arrangement, *, private: Collection[Card] = (), marked: Collection[int] = ()
) -> tuple[Cluster, ...]:
    def faces(played: tuple[Played, ...]) -> tuple[Face, ...]:
        return tuple(Face(one.card, played_note(one), one.card in private) for one in played)

    groups = [
        Cluster(kind_name(group.kind), faces(group.played), place in marked)
        for place, group in enumerate(arrangement.groups)
    ]
    spare = [Cluster(say("hand.spare"), faces(arrangement.spare))] if arrangement.spare else []
    return (*groups, *spare)
