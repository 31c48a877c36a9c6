"""Where a round stands, in the words that the table and the hand share."""

from bot.onion.screens.scene import Scene
from bot.ui.screens import lines
from bot.ui.text import say
from engine.cards import in_order
from engine.money import money
from engine.round.actions import Ask
from engine.round.magic import Declaration
from engine.round.state import Phase, stages
from engine.round.view import RoundView, SeatView
from engine.rules import Modifier


def round_name(scene: Scene) -> str:
    last = scene.view.last_round
    return say("table.round_of" if last else "table.round", number=scene.round.number, last=last)


def phase_name(view: RoundView) -> str:
    if view.phase is not Phase.BETTING:
        return say(f"table.phase.{view.phase}")
    stage = view.stage
    parts = sum(other.betting == stage.betting for other in stages(view.rules))
    return say(f"table.phase.betting_{stage.betting}", part=stage.part, count=parts)


def pot_line(view: RoundView) -> str:
    if not view.rules.gambling:
        return ""
    return say(
        "table.pot_and_beside" if view.beside else "table.pot", pot=money(view.pot), beside=money(view.beside)
    )


def in_force(scene: Scene) -> str:
    magic = scene.round.magic
    found = []
    if magic.wild_for(None):
        found.append(say("table.force.wild"))
    elif Modifier.NULL_EIGHTS in magic.modifiers:
        found.append(say("table.force.null"))
    for declaration, player in magic.declared:
        key: str = declaration
        if declaration is Declaration.REPLACE_FATE:
            player = magic.by(Declaration.REPLACE_LADY) or player
        elif declaration is Declaration.ARCHCHANCELLOR and magic.archchancellor_wild:
            key = "archchancellor_wild"
        found.append(say(f"table.force.{key}", name=scene.names(player)))
    return say("table.in_force", rules=" · ".join(found)) if found else ""


def title(view: RoundView, seat: SeatView) -> str:
    if seat.folded:
        return say("table.title.folded")
    others = [other.player for other in view.still_in if other.player != view.dealer]
    if seat.player == view.dealer:
        return say("table.title.dealer")
    if seat.player == others[0]:
        return say("table.title.elder")
    return say("table.title.younger") if seat.player == others[-1] else ""


def face_up(scene: Scene, seat: SeatView) -> str:
    if not seat.shown:
        return ""
    key = "table.shown_and_hidden" if seat.hidden_count else "table.shown"
    return say(key, cards=scene.cards(in_order(seat.shown)), count=seat.hidden_count)


def facing(view: RoundView) -> dict[str, str]:
    """The figures that a question's sentence may quote."""
    return {
        "bet": money(view.bet or 0),
        "beside": money(view.beside),
        "highest": money(max(seat.beside for seat in view.seats)),
        "stake": money(view.rules.stake),
    }


def ask_key(view: RoundView, ask: Ask) -> str:
    if ask is Ask.ANSWER and not view.bet:
        return "answer_nothing"
    return "bid_first" if ask is Ask.BID and not view.beside else ask


def whose_turn(scene: Scene) -> str:
    view = scene.round
    if view.ask is None:
        return ""
    who = view.asked if view.in_any_order else view.asked[:1]
    names = ", ".join(map(scene.names, who))
    others = view.shared and len(view.asked) > len(who)
    return lines(
        say(f"table.turn.{ask_key(view, view.ask)}", name=names, **facing(view)),
        say("table.others_too") if others else None,
    )
