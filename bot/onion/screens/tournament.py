"""What is different about a table that plays in a tournament: it is named, and has no host."""

from bot.onion.screens import situation
from bot.onion.screens.scene import Scene
from bot.ui.names import inert, plain
from bot.ui.screens import Accent, Button, Screen, Tone, lines, rows, screen
from bot.ui.text import money, say, signed_money
from engine.game import Closing, Status
from engine.rules import Rules
from engine.table.state import Member
from engine.tournament.scores import charge
from engine.tournament.stages import in_first_half


def stage_name(stage: int, tables: int) -> str:
    return say("tournaments.heat", stage=stage) if tables > 1 else say("tournaments.final")


def table_name(stage: int, table: int, tables: int) -> str:
    name = stage_name(stage, tables)
    return say("tournaments.table.name", stage=name, table=table) if tables > 1 else name


def tournament_name(scene: Scene) -> str:
    """With the stage. Empty at any other table."""
    place = scene.tournament
    return f"🏆 {inert(plain(place.name))} · {stage_name(place.stage, place.tables)}" if place else ""


def tournament_line(scene: Scene) -> str:
    return f"-# {tournament_name(scene)}" if scene.tournament else ""


def standings_button(scene: Scene) -> Button | None:
    place = scene.tournament
    return (
        Button(say("tournaments.button.standings"), scene.control("standings", place.id)) if place else None
    )


def closing_note(scene: Scene) -> str:
    """For a player's hand, once their table is done."""
    table, place = scene.view, scene.tournament
    assert place is not None
    member = table.member(table.viewer)
    early = place.stage == 1 and place.tables > 1 and in_first_half(table.number, table.last_round or 0)
    return lines(
        say("hand.tournament.table_done" if place.tables > 1 else "hand.tournament.final_done"),
        say("tournaments.table.came_late") if early and member and member.away else None,
    )


def price_of_leaving(rules: Rules) -> str:
    cost = say("tournaments.table.charge", charge=money(charge(rules))) if rules.gambling else None
    return lines(say("tournaments.table.leave"), cost)


def no_round(scene: Scene) -> Screen:
    """Before the deal, between rounds, and closed."""
    table, closed = scene.view, scene.view.status is Status.CLOSED
    away = not closed and any(member.away for member in table.members)
    ready = Button(say("lobby.button.ready"), scene.control("ready", table.number), Tone.MAIN)
    ordered = sorted(table.members, key=lambda member: -table.tally(member.player).net)
    refund = table.refunded if closed and table.refund_cause else None
    return screen(
        lines(_heading(scene), tournament_line(scene), _what_next(scene)),
        lines(*(_member(scene, member) for member in ordered)),
        lines(
            say("lobby.refunded", pot=money(refund.total)) if refund else None,
            say("tournaments.table.before_charges") if table.number and table.rules.gambling else None,
        ),
        *rows(
            [
                ready if table.status is Status.BETWEEN else None,
                Button(say("hand.button.back"), scene.control("back"), Tone.GOOD) if away else None,
                standings_button(scene),
            ]
        ),
        accent=Accent.PLAIN if closed else Accent.FELT,
    )


def _heading(scene: Scene) -> str:
    table = scene.view
    if table.status is Status.CLOSED:
        return say("tournaments.table.closed")
    return say("lobby.next_of", number=table.number + 1, last=table.last_round)


def _what_next(scene: Scene) -> str:
    table = scene.view
    if table.closing is Closing.RESTORED:
        return say("lobby.closing.restored")
    if table.status is Status.CLOSED:
        return say(
            "tournaments.table.finished"
            if table.closing is Closing.FINISHED
            else "tournaments.table.cut_short"
        )
    if table.status is Status.BETWEEN:
        return situation.next_deal(scene)
    if not table.number:
        return ""
    return lines(
        say("tournaments.table.too_few"),
        say("tournaments.table.closes", countdown=scene.countdown) if scene.countdown else None,
    )


def _member(scene: Scene, member: Member) -> str:
    table, tally = scene.view, scene.view.tally(member.player)
    score = f"**{signed_money(tally.net)}**" if table.rules.gambling else say("lobby.wins", count=tally.wins)
    notes = [
        scene.names(member.player),
        score if tally.rounds else "",
        say("lobby.left_out.away")
        if member.away
        else say("lobby.is_ready")
        if member.player in table.ready
        else "",
    ]
    return "- " + " · ".join(filter(None, notes))
