"""A challenge."""

from bot.boards.controls import BoardVerb
from bot.boards.screens.match_words import on_points
from bot.boards.screens.scene import MatchScene
from bot.boards.words import game_name, house_rule_does, house_rule_name, side_in_sentence
from bot.tables.deadlines import turn_time
from bot.tables.opening import call_button
from bot.ui.controls import control
from bot.ui.copies import copy_table_button
from bot.ui.screens import Accent, Button, Screen, Tone, countdown, lines, rows, screen
from bot.ui.text import say


def challenge(scene: MatchScene) -> Screen:
    match, host = scene.match, scene.names(scene.match.host)
    if match.guest is None:
        who, call_off = say("boards.challenge.open", host=host), say("boards.button.withdraw")
    else:
        who = say("boards.challenge.named", host=host, guest=scene.names(match.guest))
        call_off = say("boards.button.call_off")
    slow = scene.record.options.slow
    lapses = countdown(scene.record.deadline)
    return screen(
        lines(say("boards.title", game=game_name(match.game)), who),
        lines(*(f"- {term}" for term in terms(scene))),
        say("boards.challenge.lapses", when=lapses) if lapses else None,
        *rows(
            [
                scene.button(say("boards.button.accept"), BoardVerb.ACCEPT, tone=Tone.GOOD),
                scene.button(call_off, BoardVerb.CALL_OFF),
                scene.button(say("boards.button.alone"), BoardVerb.ALONE),
                Button(say("boards.button.learn"), control("b-learn", match.terms.game)),
                scene.rules,
            ]
        ),
        *rows(
            [
                call_button(scene.record.id) if scene.calls and match.guest is None else None,
                None if slow or match.guest is not None else scene.stay_open,
                copy_table_button(scene.record.id),
            ]
        ),
        accent=Accent.FELT,
    )


def terms(scene: MatchScene) -> list[str]:
    """They never change: a slow game in its place is a new challenge."""
    match, seconds = scene.match, scene.record.options.turn_seconds
    if match.terms.side is None:
        said = [say("boards.challenge.drawn")]
    else:
        side = side_in_sentence(match.game, match.terms.side)
        said = [say("boards.challenge.side", host=scene.names(match.host), side=side)]
    if on_points(match):
        said.append(say("boards.challenge.battles", count=match.terms.battles))
    said += [
        say("boards.challenge.house", name=house_rule_name(rule), does=house_rule_does(rule))
        for rule in sorted(match.terms.house)
    ]
    said.append(say("boards.challenge.time", time=turn_time(seconds)))
    said += [say("boards.challenge.dms")] if scene.record.options.slow else []
    return [*said, say("boards.challenge.rated")]
