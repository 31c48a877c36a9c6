"""The table when no round is being played: the lobby, the pause between rounds, and the closing."""

from bot.onion.screens.scene import Scene
from bot.onion.screens.table import rules_button
from bot.onion.screens.terms import rules_summary
from bot.tables.turn_time import turn_time
from bot.ui.screens import Accent, Button, Screen, Tone, lines, rows, screen
from bot.ui.text import say
from engine.computer.characters import CHARACTERS
from engine.game import Closing
from engine.money import signed_money
from engine.rules import MAX_PLAYERS
from engine.table.state import Member


def lobby(scene: Scene) -> Screen:
    table = scene.view
    return screen(
        lines(
            say("lobby.heading"),
            say("table.practice") if scene.practice else None,
            rules_summary(table.rules),
            say("lobby.turn_time", time=turn_time(scene.options.turn_seconds)) if scene.deadline else None,
            say("lobby.hints") if scene.options.hints else None,
        ),
        lines(say("lobby.players", count=len(table.members), most=MAX_PLAYERS), *_members(scene)),
        lines(say("lobby.too_few") if table.number else None, say("lobby.consent")),
        *rows([_button(scene, "join", Tone.MAIN), _button(scene, "leave"), _button(scene, "computer")]),
        *rows([_button(scene, "deal", Tone.GOOD), _button(scene, "manage"), rules_button("overview")]),
        accent=Accent.FELT,
    )


def between(scene: Scene) -> Screen:
    table = scene.view
    when = (
        say("lobby.next_at", countdown=scene.countdown) if scene.countdown else say("lobby.next_when_ready")
    )
    ready = Button(say("lobby.button.ready"), scene.control("ready", table.number), Tone.GOOD)
    host = Button(say("table.button.host"), scene.control("manage"))
    return screen(
        lines(say("lobby.next_heading", number=table.number + 1), when),
        lines(*_members(scene)),
        *rows([ready, _button(scene, "join"), _button(scene, "leave"), host]),
        accent=Accent.FELT,
    )


def closed(scene: Scene) -> Screen:
    table = scene.view
    gambling = any(tally.net for tally in table.tallies)
    standings = [
        say(
            "lobby.standing_with_net" if gambling else "lobby.standing",
            place=place,
            name=scene.names(tally.player),
            net=signed_money(tally.net),
            wins=tally.wins,
            rounds=tally.rounds,
        )
        for place, tally in enumerate(sorted(table.tallies, key=lambda t: (-t.net, -t.wins))[:20], 1)
    ]
    return screen(
        lines(say("lobby.closed_heading"), say(f"lobby.closing.{table.closing}")),
        lines(*standings),
        *rows([_button(scene, "rematch", Tone.MAIN)]),
        accent=Accent.ALARM if table.closing is Closing.VOIDED else Accent.PLAIN,
    )


def _button(scene: Scene, verb: str, tone: Tone = Tone.PLAIN) -> Button:
    return Button(say(f"lobby.button.{verb}"), scene.control(verb), tone)


def _members(scene: Scene) -> list[str]:
    table = scene.view

    def line(member: Member) -> str:
        character = CHARACTERS.get(member.player)
        notes = [
            say("lobby.host") if member.player == table.host else "",
            say(f"computers.strength.{character.strength}") if character else "",
            say("table.away") if member.away else "",
            say("lobby.is_ready") if member.player in table.ready else "",
        ]
        return " · ".join(filter(None, [f"- {scene.names(member.player)}", *notes]))

    return [line(member) for member in table.members]
