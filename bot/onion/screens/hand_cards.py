"""The cards on a hand: the player's own in their groups, and the others' face-up ones."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.onion.pictures.hand import HandPicture
from bot.onion.pictures.model import Cluster, PicturedCard, Row
from bot.onion.screens import faces, situation
from bot.onion.screens.cards import CardStyle, arrangement_lines, cards_text, modifiers_in_play
from bot.onion.screens.scene import Scene
from bot.ui.screens import MAX_ALT, Block, Image, lines, units
from bot.ui.text import say
from engine import advice
from engine.cards import Cards
from engine.round.actions import Ask
from engine.round.events import What
from engine.round.magic import Magic
from engine.round.view import OwnView, RoundView, SeatView, own
from engine.scoring import Arrangement, Effect, Role, as_laid
from engine.values import PlayerId

TALLEST = 520
"""Of the picture, so that the question and its buttons are on a phone's screen with it."""

_EXPLAINED = (Role.ZEROED, Role.KILLED, Role.CURSED, Role.SHIFTED, Role.NULL)
"""The least familiar first, since the picture's key has room for one."""
_BETTING = (What.BET, What.MATCHED, What.MATCHED_RAISES, What.MATCHED_EXTRAS, What.PASSED, What.ACCEPTED)
_GOES_WITHOUT_SAYING = (Effect.NULL, Effect.OCTAVO, Effect.ARCHCHANCELLOR, Effect.ELEPHANTS)


def others_now(view: RoundView) -> list[SeatView]:
    return _worth_showing(view, view.still_in)


def others_at_last_move(view: RoundView) -> list[SeatView]:
    """For a DM that asks nothing. It keeps the picture that asked, which saves drawing and sending two."""
    me = own(view).player
    if not any(seat.shown for seat in view.seats):
        return []
    bets = (place for place, event in enumerate(view.log) if event.player == me and event.what in _BETTING)
    then = view.log[: max(bets, default=0)]
    if view.seat(me).folded or not any(event.what is What.FACE_UP for event in then):
        return []
    out = {event.player for event in then if event.what in (What.FOLDED, What.LEFT)}
    return _worth_showing(view, [seat for seat in view.seats if seat.player not in out])


def _worth_showing(view: RoundView, seats: Sequence[SeatView]) -> list[SeatView]:
    others = [seat for seat in seats if seat.player != own(view).player]
    return others if any(seat.dealt_up for seat in others) else [seat for seat in others if seat.shown]


class _Other(NamedTuple):
    name: str
    title: str
    shown: Cards
    hidden_count: int


class _Seen(NamedTuple):
    """All that a hand's cards are drawn and told from. Most moves change none of it."""

    style: CardStyle
    words: bool
    hand: Cards
    hidden: Cards
    arrangement: Arrangement | None
    others: tuple[_Other, ...]


def cards(scene: Scene, me: OwnView, others: list[SeatView]) -> Block:
    view, name = scene.round, scene.names if scene.words else scene.names.plain

    def other(seat: SeatView) -> _Other:
        title = situation.title(view, seat) if seat.player == view.dealer else ""
        return _Other(name(seat.player), title, seat.shown, seat.hidden_count)

    arrangement = _arrangement(scene, me)
    return _block(_Seen(scene.style, scene.words, me.hand, me.hidden, arrangement, tuple(map(other, others))))


@lru_cache(maxsize=1024)
def _block(seen: _Seen) -> Block:
    told = _in_words(seen)
    if seen.words:
        return lines(*told, *(f"-# {key}" for key in _keys(seen.arrangement)))
    while units(alt := ". ".join(told)) > MAX_ALT:
        told[-2:] = [say("hand.alt_cut")]
    return Image(_picture(seen), alt)


def in_force(scene: Scene, me: OwnView, *, brief: bool = False) -> str:
    """What changes how the viewer's own cards count."""
    return _in_force(scene.round.magic, me.player, brief)


@lru_cache(maxsize=1024)
def _in_force(magic: Magic, player: PlayerId, brief: bool) -> str:
    effects = magic.effects_for(player)
    found = [one for one in Effect if one in effects and one not in _GOES_WITHOUT_SAYING]
    names = [say(f"hand.effect.{one}" if brief else f"cards.effect.{one}") for one in found]
    names += modifiers_in_play(magic.modifiers)
    return say("hand.in_force", rules=", ".join(names)) if names else ""


def _arrangement(scene: Scene, me: OwnView) -> Arrangement | None:
    """None where the house rule is that players find their own groups."""
    view = scene.round
    if view.showdown and not view.seat(me.player).folded and view.ask is not Ask.PICK:
        return view.showdown.hand(me.player).arrangement
    if not view.rules.by_hand:
        return advice.best_so_far(view)
    return as_laid(me.laid, me.hand, view.deck, view.magic.effects_for(me.player)) if me.laid else None


def _keys(arrangement: Arrangement | None) -> list[str]:
    if arrangement is None:
        return []
    played = (*arrangement.spare, *(one for group in arrangement.groups for one in group.played))
    return [say(f"hand.key.{role}") for role in _EXPLAINED if any(one.role is role for one in played)]


def _in_words(seen: _Seen) -> list[str]:
    style, arrangement = seen.style, seen.arrangement
    told = (
        arrangement_lines(arrangement, style, True) if arrangement else [cards_text(seen.hand, style, True)]
    )
    if 0 < len(seen.hidden) < len(seen.hand):
        told.append(say("hand.hidden", cards=cards_text(seen.hidden, style, True)))
    for other in seen.others:
        key = "shows_nothing" if not other.shown else "shows_some" if other.hidden_count else "shows_all"
        shown = cards_text(other.shown, style, True)
        told.append(say(f"hand.other.{key}", name=other.name, cards=shown, count=other.hidden_count))
    return told


def _picture(seen: _Seen) -> HandPicture:
    style, idle = seen.style, seen.style.idle
    private = seen.hidden if len(seen.hidden) < len(seen.hand) else ()
    if seen.arrangement:
        clusters = faces.clusters(seen.arrangement, private=private, idle=idle)
    else:
        clusters = (
            Cluster("", tuple(PicturedCard(card, "", card in private, card in idle) for card in seen.hand)),
        )
    others = tuple(
        Row(other.name, other.title, (faces.as_others_see(other.shown, other.hidden_count, idle),))
        for other in seen.others
    )
    key = next(iter(_keys(seen.arrangement)), "")
    return HandPicture(style.deck.name, style.discworld, clusters, others, key, TALLEST)
