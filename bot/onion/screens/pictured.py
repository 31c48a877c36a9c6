"""Cards and hands as the values that pictures are drawn from, and their alt text."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import structs

from bot.onion.pictures.model import Cluster, PicturedCard, Row
from bot.onion.pictures.seats import ShowdownPicture
from bot.onion.screens import outcome
from bot.onion.screens.cards import kind_name, played_note
from bot.onion.screens.scene import Scene
from bot.ui.screens import MAX_ALT, Image, units
from bot.ui.text import listed, say
from engine.cards import Card, Cards, in_order
from engine.round.results import Showdown, ShownHand
from engine.scoring import Arrangement, Played
from engine.values import PlayerId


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


def showdown_picture(scene: Scene, showdown: Showdown, details: Mapping[PlayerId, str]) -> Image:
    """`details` are written opposite the names."""
    view, name = scene.round, scene.names.plain
    rows = [
        Row(
            name(hand.player),
            details.get(hand.player, ""),
            _shown_hand(scene, showdown, hand),
            winner=not place,
        )
        for place, hand in enumerate(showdown.hands)
    ]
    rows += [
        Row(
            name(seat.player),
            say(
                "pictures.left" if view.has_left(seat.player) else "pictures.folded",
                detail=details.get(seat.player, ""),
            ).strip(),
            (),
            folded=True,
        )
        for seat in view.seats
        if seat.folded
    ]
    drawn = ShowdownPicture(view.rules.deck, view.rules.discworld_suits, tuple(rows), view.result is not None)
    return Image(drawn, _showdown_alt(scene, showdown, rows))


def _shown_hand(scene: Scene, showdown: Showdown, hand: ShownHand) -> tuple[Cluster, ...]:
    idle, best = scene.style.idle, hand is showdown.hands[0]
    if found := outcome.crippling_run(showdown, hand, scene.style):
        run, spare = (played(cards, idle=idle) for cards in found)
        laid = (
            Cluster(say("pictures.run", length=len(run)), run, best),
            Cluster(say("pictures.spare"), spare),
        )
        return tuple(cluster for cluster in laid if cluster.faces)
    marked = range(outcome.deciding(showdown).depth + 1) if best else ()
    first, *rest = clusters(hand.arrangement, marked=marked, idle=idle)
    if any(one.victim == hand.player for one in showdown.cripplings):
        first = structs.replace(first, label=say("pictures.crippled", group=first.label))
    return (first, *rest)


def _showdown_alt(scene: Scene, showdown: Showdown, rows: list[Row]) -> str:
    held = ["; ".join(outcome.hand_lines(showdown, hand, scene.style, True)) for hand in showdown.hands]
    in_full = held + [""] * (len(rows) - len(held))
    in_short = (listed([one.label for one in row.clusters], "unit") for row in rows)
    return alt_text(say("result.alt"), rows, in_full, in_short)
