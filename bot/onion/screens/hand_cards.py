"""The cards on a hand: the player's own in their groups, and the others' face-up ones."""

from collections.abc import Sequence

from bot.onion.pictures.hand import HandPicture
from bot.onion.pictures.model import Cluster, PicturedCard, Row
from bot.onion.screens import pictured, situation
from bot.onion.screens.cards import CardStyle, arrangement_lines, cards_text, modifiers_in_play, roles_in
from bot.onion.screens.scene import Scene
from bot.ui.screens import MAX_ALT, Block, Image, lines, units
from bot.ui.text import listed, say
from engine import advice
from engine.round.actions import Ask
from engine.round.events import What
from engine.round.view import OwnView, RoundView, SeatView, own
from engine.scoring import Arrangement, Effect, Role, as_laid

TALLEST = 520
"""Of the picture, so that the question and its buttons are on a phone's screen with it."""

_EXPLAINED = (Role.ZEROED, Role.KILLED, Role.CURSED, Role.SHIFTED, Role.NULL)
"""The least familiar first, since the picture's key has room for one."""
_BETTING = (What.BET, What.MATCHED, What.MATCHED_RAISES, What.MATCHED_EXTRAS, What.PASSED, What.ACCEPTED)
_GOES_WITHOUT_SAYING = (Effect.NULL, Effect.OCTAVO, Effect.ARCHCHANCELLOR, Effect.ELEPHANTS)
_WORTH_SAYING = [one for one in Effect if one not in _GOES_WITHOUT_SAYING]


def others_now(view: RoundView) -> list[SeatView]:
    return _worth_showing(view, view.still_in)


def others_at_last_move(view: RoundView) -> list[SeatView]:
    """For a DM that asks nothing. It keeps the picture from the player's last turn, which saves an upload."""
    me = own(view).player
    if not any(seat.shown for seat in view.seats):
        return []
    bets = [place for place, event in enumerate(view.log) if event.player == me and event.what in _BETTING]
    then = view.log[: max(bets, default=0)]
    if view.seat(me).folded or What.FACE_UP not in [event.what for event in then]:
        return []
    out = {event.player for event in then if event.what in (What.FOLDED, What.LEFT)}
    return _worth_showing(view, [seat for seat in view.seats if seat.player not in out])


def _worth_showing(view: RoundView, seats: Sequence[SeatView]) -> list[SeatView]:
    others = [seat for seat in seats if seat.player != own(view).player]
    return others if any(seat.dealt_up for seat in others) else [seat for seat in others if seat.shown]


def cards(scene: Scene, me: OwnView, others: list[SeatView]) -> Block:
    style, arrangement = scene.style, _arrangement(scene, me)
    told, keys = _in_words(scene, style, me, arrangement, others), _keys(arrangement)
    if scene.words:
        return lines(*told, *(f"-# {key}" for key in keys))
    while units(alt := ". ".join(told)) > MAX_ALT:
        told[-2:] = [say("hand.alt_cut")]
    clusters = _clusters(style, me, arrangement)
    above = tuple(_row(scene, style, seat) for seat in others)
    key = keys[0] if keys else ""
    return Image(HandPicture(style.deck.name, style.discworld, clusters, above, key, TALLEST), alt)


def in_force(scene: Scene, me: OwnView, *, brief: bool = False) -> str:
    names = effect_names(scene, me, brief=brief) + modifiers_in_play(scene.round.magic.modifiers)
    return say("hand.in_force", rules=listed(names, "unit")) if names else ""


def effect_names(scene: Scene, me: OwnView, *, brief: bool) -> list[str]:
    """What changes how the viewer's own cards count."""
    effects = scene.round.magic.effects_for(me.player)
    found = [one for one in _WORTH_SAYING if one in effects]
    return [say(f"hand.effect.{one}" if brief else f"cards.effect.{one}") for one in found]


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
    roles = roles_in(arrangement)
    return [say(f"hand.key.{role}") for role in _EXPLAINED if role in roles]


def _in_words(
    scene: Scene, style: CardStyle, me: OwnView, arrangement: Arrangement | None, others: list[SeatView]
) -> list[str]:
    name = scene.names if scene.words else scene.names.plain
    told = arrangement_lines(arrangement, style, True) if arrangement else [cards_text(me.hand, style, True)]
    if 0 < len(me.hidden) < len(me.hand):
        told.append(say("hand.hidden", cards=cards_text(me.hidden, style, True)))
    for seat in others:
        key = "shows_nothing" if not seat.shown else "shows_some" if seat.hidden_count else "shows_all"
        shown = cards_text(seat.shown, style, True)
        told.append(say(f"hand.other.{key}", name=name(seat.player), cards=shown, count=seat.hidden_count))
    return told


def _clusters(style: CardStyle, me: OwnView, arrangement: Arrangement | None) -> tuple[Cluster, ...]:
    hidden = me.hidden if len(me.hidden) < len(me.hand) else ()
    if arrangement:
        return pictured.clusters(arrangement, hidden=hidden, idle=style.idle)
    return (Cluster("", tuple(PicturedCard(one, "", one in hidden, one in style.idle) for one in me.hand)),)


def _row(scene: Scene, style: CardStyle, seat: SeatView) -> Row:
    title = situation.title(scene.round, seat) if seat.player == scene.round.dealer else ""
    seen = pictured.as_others_see(seat.shown, seat.hidden_count, style.idle)
    return Row(scene.names.plain(seat.player), title, (seen,))
