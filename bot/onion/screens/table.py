"""The table during a round, as everyone sees it."""

from bot.onion.pictures.model import Cluster, Face, Row
from bot.onion.pictures.seats import TablePicture
from bot.onion.screens import moves, situation
from bot.onion.screens.events import event_text
from bot.onion.screens.scene import Scene
from bot.ui.controls import control
from bot.ui.screens import Accent, Button, Divider, Image, Screen, Tone, lines, rows, screen
from bot.ui.text import say
from engine.cards import in_order
from engine.money import money, signed_money
from engine.round.events import What
from engine.round.view import SeatView
from engine.values import is_computer

RECENT_MOVES = 4


def table(scene: Scene) -> Screen:
    view = scene.round
    decision = view.public_decision
    people_asked = not view.asked or not all(map(is_computer, view.asked))
    return screen(
        lines(
            say("table.heading", number=view.number, phase=situation.phase_name(view)),
            say("table.practice") if scene.practice else None,
            situation.pot_line(view),
            situation.in_force(scene),
        ),
        None if scene.words else _picture(scene),
        lines(*(_seat(scene, seat) for seat in view.seats)),
        lines(_recent_moves(scene), _comings_and_goings(scene)),
        Divider(),
        lines(
            situation.whose_turn(scene),
            say("table.clock", countdown=scene.countdown) if scene.countdown and people_asked else None,
        ),
        *(moves.controls(scene, decision) if decision and people_asked else ()),
        *rows(
            [
                Button(say("table.button.my_hand"), scene.control("hand"), Tone.GOOD),
                Button(say("table.button.join_next"), scene.control("join")),
                rules_button(view.phase),
                Button(say("table.button.host"), scene.control("manage")),
            ]
        ),
        accent=Accent.FELT,
    )


def finished(scene: Scene) -> Screen:
    return screen(lines(say("table.finished", number=scene.round.number), _recent_moves(scene)))


def rules_button(topic: str) -> Button:
    return Button(say("table.button.rules"), control("rules", topic))


def _seat(scene: Scene, seat: SeatView) -> str:
    view, tally, member = scene.round, scene.view.tally(seat.player), scene.view.member(seat.player)
    details = [situation.title(view, seat)]
    if view.rules.gambling:
        all_in = not seat.purse and not seat.folded
        details.append(say("table.all_in") if all_in else money(seat.purse))
        details.append(say("table.beside", amount=money(seat.beside)) if seat.beside else "")
        details.append(say("table.net", net=signed_money(tally.net)) if tally.net else "")
    else:
        details.append(say("table.wins", count=tally.wins))
    details.append(say("table.away") if member and member.away else "")
    key = "table.seat_on_turn" if seat.player in view.asked[:1] else "table.seat"
    return lines(
        say(key, name=scene.names(seat.player), details=" · ".join(filter(None, details))),
        "" if seat.folded else situation.face_up(scene, seat),
    )


def _recent_moves(scene: Scene) -> str:
    told = [event for event in scene.round.log if event.what not in (What.ANTE, What.SHOWED)]
    return lines(*(f"-# {event_text(event, scene.names, scene.style)}" for event in told[-RECENT_MOVES:]))


def _comings_and_goings(scene: Scene) -> str:
    playing = {seat.player for seat in scene.round.seats}
    joining = [scene.names(m.player) for m in scene.view.members if m.player not in playing and not m.away]
    return lines(
        say("table.joining", names=", ".join(joining)) if joining else None,
        say("table.stopping") if scene.view.stopping else None,
    )


def _picture(scene: Scene) -> Image | None:
    """It shows cards alone, so that a bet never costs an upload."""
    view = scene.round
    if not any(seat.shown for seat in view.still_in):
        return None

    def row(seat: SeatView) -> Row:
        faces = (*map(Face, in_order(seat.shown)), *[Face(None)] * seat.hidden_count)
        return Row(scene.names.plain(seat.player), "", (Cluster("", faces),))

    picture = TablePicture(view.rules.deck, view.rules.discworld_suits, tuple(map(row, view.still_in)))
    return Image(picture, say("table.alt"))
