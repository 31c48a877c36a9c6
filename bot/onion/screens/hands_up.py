"""The picture of every hand at the Showdown, and its alt text."""

from collections.abc import Mapping

from msgspec import structs

from bot.onion.pictures.model import Cluster, Row
from bot.onion.pictures.seats import ShowdownPicture
from bot.onion.screens import faces, outcome
from bot.onion.screens.scene import Scene
from bot.ui.screens import Image
from bot.ui.text import listed, say
from engine.round.results import Showdown, ShownHand
from engine.values import PlayerId


def picture(scene: Scene, showdown: Showdown, details: Mapping[PlayerId, str]) -> Image:
    """`details` are written opposite the names."""
    view, name = scene.round, scene.names.plain
    rows = [
        Row(
            name(hand.player),
            details.get(hand.player, ""),
            _clusters(scene, showdown, hand),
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
    return Image(drawn, _alt(scene, showdown, rows))


def _clusters(scene: Scene, showdown: Showdown, hand: ShownHand) -> tuple[Cluster, ...]:
    idle, best = scene.style.idle, hand is showdown.hands[0]
    if found := outcome.crippling_run(showdown, hand, scene.style):
        run, spare = (faces.played(cards, idle=idle) for cards in found)
        laid = (
            Cluster(say("pictures.run", length=len(run)), run, best),
            Cluster(say("pictures.spare"), spare),
        )
        return tuple(cluster for cluster in laid if cluster.faces)
    marked = range(outcome.deciding(showdown).depth + 1) if best else ()
    first, *rest = faces.clusters(hand.arrangement, marked=marked, idle=idle)
    if any(one.victim == hand.player for one in showdown.cripplings):
        first = structs.replace(first, label=say("pictures.crippled", group=first.label))
    return (first, *rest)


def _alt(scene: Scene, showdown: Showdown, rows: list[Row]) -> str:
    held = ["; ".join(outcome.hand_lines(showdown, hand, scene.style, True)) for hand in showdown.hands]
    in_full = held + [""] * (len(rows) - len(held))
    in_short = (listed([one.label for one in row.clusters], "unit") for row in rows)
    return faces.alt_text(say("result.alt"), rows, in_full, in_short)
