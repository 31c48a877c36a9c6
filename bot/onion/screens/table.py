"""The table during a round, as everyone sees it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat, starmap

from bot.onion.pictures.model import Row
from bot.onion.pictures.seats import TablePicture
from bot.onion.screens import events, moves, outcome, pictured, situation
from bot.onion.screens.cards import cards_text
from bot.onion.screens.outcome import run_in, small
from bot.onion.screens.scene import Scene, my_hand, rules_button
from bot.onion.screens.seats import join_button
from bot.onion.screens.tournament import standings_button, tournament_line
from bot.ui.height import PHONE, first_within
from bot.ui.names import Names
from bot.ui.screens import Accent, Block, Button, Divider, Image, Screen, lines, rows, screen
from bot.ui.text import listed, money, say, signed_money
from engine.cards import in_order
from engine.game import Status
from engine.round.actions import Ask
from engine.round.results import Showdown
from engine.round.view import SeatView
from engine.values import is_computer


@dataclass(frozen=True)
class _Detail:
    """How much a screen has room to say."""

    moves: int
    explained: bool = False
    purses: bool = True
    named: bool = True
    """Whether those who are waiting are named, or only counted."""
    bare: bool = False
    """Leave out the buttons for moves, the groups in the picture and the notes on the Pot."""


_IN_WORDS = _Detail(moves=8, explained=True)
_FULLEST_FIRST = (
    _Detail(moves=3, explained=True),
    _Detail(moves=3),
    _Detail(moves=2),
    _Detail(moves=1),
    _Detail(moves=1, purses=False),
    _Detail(moves=1, purses=False, named=False),
    _Detail(moves=1, purses=False, named=False, bare=True),
)


def table(scene: Scene) -> Screen:
    usual, amounts = _moves(scene)
    footer, usual_picture = rows(_footer(scene)), None if scene.words else _picture(scene, _hands_up(scene))

    def made(names: Names, detail: _Detail) -> Screen:
        picture = _picture(scene, None) if detail.bare and _hands_up(scene) else usual_picture
        playing = [] if detail.bare else [*usual, *(amounts if detail.purses else ())]
        controls = [*rows(playing), *footer]
        return screen(*_told(scene, names, picture, detail), *controls, accent=Accent.FELT)

    if scene.words:
        return made(scene.names, _IN_WORDS)
    return first_within(PHONE, starmap(made, _attempts(scene.names)))


def _attempts(names: Names) -> Iterator[tuple[Names, _Detail]]:
    yield names, _FULLEST_FIRST[0]
    yield from zip(repeat(names.brief()), _FULLEST_FIRST)


def in_words(scene: Scene) -> Screen:
    """One member's copy. Nothing keeps it up to date, so it has no moves to press."""
    again = Button(say("table.button.update"), scene.control("table-words"))
    if scene.view.status is not Status.PLAYING:
        return screen(say("table.no_round"), *rows([again]))
    told = _told(scene, scene.names, None, _IN_WORDS)
    return screen(*told, say("table.copy"), *rows([again, my_hand(scene)]), accent=Accent.FELT)


def finished(scene: Scene) -> Screen:
    moved = events.recent(scene.round.log, 3, scene.names, scene.style, scene.words)
    return screen(lines(say("table.finished", number=scene.round.number), *small(moved)))


def _told(scene: Scene, names: Names, picture: Image | None, detail: _Detail) -> list[Block | None]:
    view = scene.round
    return [
        lines(
            say("table.heading", round=situation.round_name(scene), phase=situation.phase_name(view)),
            say("table.practice") if scene.practice and not detail.bare else None,
            None if detail.bare else tournament_line(scene),
            situation.pot_line(view),
            *small([None if detail.bare else situation.carry_line(scene, briefly=not detail.explained)]),
            situation.in_force(scene, names, briefly=not detail.explained),
        ),
        picture or _seats(scene, names),
        lines(*small([_purses(scene, names, detail) if picture else None, *_comings(scene, names, detail)])),
        Divider() if detail.moves > 1 else None,
        lines(
            *small(events.recent(view.log, detail.moves, names, scene.style, scene.words)),
            situation.whose_turn(scene, names, briefly=not detail.explained),
            situation.clock(scene) if _people_asked(scene) else None,
        ),
    ]


def _people_asked(scene: Scene) -> bool:
    return not scene.round.asked or not all(map(is_computer, scene.round.asked))


def _moves(scene: Scene) -> tuple[list[Button], list[Button]]:
    """The usual ones, and those that ask for an amount."""
    decision = scene.round.public_decision
    if decision is None or not _people_asked(scene):
        return [], []
    return moves.usual_buttons(scene, decision), moves.other_amounts(scene, decision)


def _footer(scene: Scene) -> list[Button | None]:
    standings = standings_button(scene)
    return [
        my_hand(scene),
        Button(say("table.button.words"), scene.control("table-words")),
        rules_button(scene.round.phase, scene.table_id),
        None
        if scene.view.ending or scene.view.guest or standings
        else join_button(scene, label=say("table.button.join_next")),
        standings or Button(say("table.button.host"), scene.control("manage")),
    ]


def _hands_up(scene: Scene) -> Showdown | None:
    """While the Lady's or Fate's holder is choosing a card, the last comparison is out of date."""
    return scene.round.showdown if scene.round.ask is Ask.LAST_WORD else None


def _seats(scene: Scene, names: Names) -> str:
    seats = lines(*(_seat(scene, names, seat) for seat in scene.round.seats))
    if showdown := _hands_up(scene):
        return lines(seats, say("table.best_first"), outcome.hands(showdown, names, scene.style, True))
    return seats


def _seat(scene: Scene, names: Names, seat: SeatView) -> str:
    view, tally, member = scene.round, scene.view.tally(seat.player), scene.view.member(seat.player)
    details = [situation.title(view, seat), _holding(scene, seat)]
    details.append(say("table.beside", amount=money(seat.beside)) if seat.beside else "")
    details.append(say("table.net", net=signed_money(tally.net)) if tally.net else "")
    details.append(say("table.away") if member and member.away else "")
    marked = seat.player in view.asked[:1] and not view.in_any_order and not scene.words
    key = "table.seat_on_turn" if marked else "table.seat"
    return lines(
        say(key, name=names(seat.player), details=" · ".join(filter(None, details))),
        *small([None if seat.folded or _hands_up(scene) else situation.face_up(scene, seat)]),
    )


def _holding(scene: Scene, seat: SeatView) -> str:
    if not scene.round.rules.gambling:
        return say("table.wins", count=scene.view.tally(seat.player).wins)
    return money(seat.purse) if seat.purse or seat.folded else say("table.all_in")


def _purses(scene: Scene, names: Names, detail: _Detail) -> str:
    """The money is kept out of the picture, so that a bet never costs an upload."""
    view = scene.round
    if not detail.purses:
        all_in = [seat.player for seat in view.still_in if view.rules.gambling and not seat.purse]
        return say("table.who_is_all_in", names=situation.some_of(all_in, names, 2)) if all_in else ""
    held = (say("table.purse", name=names(one.player), holding=_holding(scene, one)) for one in view.still_in)
    return say("table.purses", purses=run_in(held)) if view.rules.gambling else run_in(held)


def _comings(scene: Scene, names: Names, detail: _Detail) -> list[str]:
    view = scene.view
    most = len(view.waiting + view.queue) if scene.words else 3
    found = [
        say(f"table.{what}.named", names=situation.some_of(who, names, most))
        if detail.named
        else say(f"table.{what}.counted", count=len(who))
        for what, who in (("waiting", view.waiting), ("queue", view.queue))
        if who
    ]
    if view.ending:
        found.append(say("table.stopping" if detail.named else "table.stopping_briefly"))
    return found if detail.named else [" · ".join(found)]


def _picture(scene: Scene, showdown: Showdown | None) -> Image | None:
    view, style = scene.round, scene.style
    if showdown:
        return pictured.showdown_picture(scene, showdown, {})
    if not any(seat.shown for seat in view.still_in):
        return None

    def row(seat: SeatView) -> Row:
        clusters = () if seat.folded else (pictured.as_others_see(seat.shown, seat.hidden_count, style.idle),)
        return Row(scene.names.plain(seat.player), situation.title(view, seat), clusters, folded=seat.folded)

    def held(seat: SeatView, face_up: str) -> str:
        hidden = say("table.hidden", count=seat.hidden_count) if seat.hidden_count else ""
        return "" if seat.folded else listed(filter(None, (face_up, hidden)), "unit")

    seats = tuple(map(row, view.seats))
    in_full = [held(seat, cards_text(in_order(seat.shown), style, True)) for seat in view.seats]
    in_short = (held(seat, say("table.face_up", count=len(seat.shown))) for seat in view.seats)
    alt = pictured.alt_text(say("table.alt"), seats, in_full, in_short)
    return Image(TablePicture(style.deck.name, style.discworld, seats), alt)
