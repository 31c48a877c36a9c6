"""The ranking of the groups that a table plays with, as a chart or in words."""

from collections.abc import Mapping

from bot.learning.pages import Variant
from bot.onion.pictures.model import Cluster, PicturedCard, Row
from bot.onion.pictures.ranking import RankingPicture
from bot.onion.screens.cards import kind_name
from bot.ui.screens import Image, lines
from bot.ui.text import say
from engine.cards import Cards, DeckName, cards
from engine.rules import Modifier
from engine.scoring import Kind, ranking

_EXAMPLES: Mapping[Kind, str] = {
    Kind.BAGEL: "Kc Th",
    Kind.DOUBLE_BAGEL: "Kc Th Qd Js",
    Kind.TRIPLE_BAGEL: "Kc Th Qd Js Ts Kd",
    Kind.LESSER_BAGEL: "Kc Th Qd Js Ts Kh Qc Td",
    Kind.GREAT_BAGEL: "Kc Th Qd Js Ts Kh Qc Td Jh Ks",
    Kind.TWO_CARD_ONION: "Kc Ah",
    Kind.BROKEN_FLUSH: "4h 6u 9c",
    Kind.THREE_CARD_ONION: "4h 7s Kc",
    Kind.FLUSH: "4h 6u 9h",
    Kind.FOUR_CARD_ONION: "2c 4h 6s 9d",
    Kind.BROKEN_ROYAL: "6c 7h 8s",
    Kind.FIVE_CARD_ONION: "2c 3h 4s 5d 7c",
    Kind.ROYAL: "7c 7h 7s",
    Kind.SIX_CARD_ONION: "Ac 2h 3s 4d 5c 6h",
    Kind.WILD_ROYAL: "8c 8h 8s",
    Kind.SEVEN_CARD_ONION: "Ac 2h 2s 3d 4c 4h 5s",
    Kind.ELEPHANTS_DOUBLE_ONION: "9c 9h Ts Td Qo",
    Kind.DOUBLE_ONION: "Kc Ah Qd As",
    Kind.TRIPLE_ONION: "Kc Ah Qd As Jh Ac",
    Kind.LESSER_ONION: "Kc Ah Qd As Jh Ac Ks Ad",
    Kind.OCTAVO: "8c 8w 8s 8v 8h 8u 8d 8o",
    Kind.GREAT_ONION: "Kc Ah Qd As Jh Ac Ks Ad Qh Au",
}

_CAROC_SUITS = str.maketrans("shud", "eoot")
_CAROC_EXAMPLES: Mapping[Kind, str] = {
    Kind.LESSER_BAGEL: "Kc To Qt Je Te Kt Xa",
    Kind.GREAT_BAGEL: "Kc To Qt Je Te Kt Qc Tt Xa",
    Kind.ELEPHANTS_DOUBLE_ONION: "9c 9o Te Tt Qe",
    Kind.LESSER_ONION: "Kc Ao Qt Ae Jo Ac La 6a",
    Kind.OCTAVO: "8c 8e 8o 8t Ka Aa La 6a",
    Kind.GREAT_ONION: "Kc Ao Qt Ae Jo Ac Ke At Ka",
}
_OTHERWISE_IN_CAROC = {*_CAROC_EXAMPLES, Kind.FLUSH}

_NEEDS = {
    Kind.WILD_ROYAL: Modifier.NULL_EIGHTS,
    Kind.OCTAVO: Modifier.OCTAVO,
    Kind.ELEPHANTS_DOUBLE_ONION: Modifier.ELEPHANTS,
}


def example(kind: Kind, deck: DeckName) -> Cards:
    if deck is DeckName.STANDARD:
        return cards(_EXAMPLES[kind])
    return cards(_CAROC_EXAMPLES.get(kind) or _EXAMPLES[kind].translate(_CAROC_SUITS))


def chart(variant: Variant, *, words: bool) -> Image | str:
    played = (
        kind
        for kind in ranking(variant.fool_declared)
        if kind not in _NEEDS or _NEEDS[kind] in variant.modifiers
    )
    made_of = {
        kind: say(
            f"rules.caroc_group.{kind}"
            if variant.caroc and kind in _OTHERWISE_IN_CAROC
            else f"rules.group.{kind}"
        )
        for kind in reversed(list(played))
    }
    if words:
        return lines(
            *(f"{place}. **{kind_name(kind)}**: {made_of[kind]}" for place, kind in enumerate(made_of, 1))
        )
    deck = variant.rules.deck
    rows = tuple(
        Row(kind_name(kind), what, (Cluster("", tuple(map(PicturedCard, example(kind, deck)))),))
        for kind, what in made_of.items()
    )
    alt = "; ".join(say("rules.group_is", kind=row.title, made_of=row.detail) for row in rows)
    return Image(RankingPicture(rows, deck, variant.rules.discworld_suits), alt)
