"""Short messages: reminders, questions before a costly press, and why a press was refused."""

from collections.abc import Sequence

from bot.controls import Control
from bot.screens.model import Accent, Button, Screen, Tone, lines, rows, screen
from bot.screens.tables import moves, situation
from bot.screens.tables.scene import Scene
from bot.text import say
from engine.table.state import Status


def _my_hand(scene: Scene) -> Button:
    return Button(say("table.button.my_hand"), scene.control("hand"), Tone.GOOD)


def reminder(scene: Scene, discord_ids: Sequence[int], *, warning: bool, secret: bool) -> Screen:
    key = "secret" if secret else "warning" if warning else "mention"
    mentions = " ".join(f"<@{discord_id}>" for discord_id in discord_ids)
    text = say(f"lobby.notice.{key}", mentions=mentions, countdown=scene.countdown)
    return Screen(
        (text, *rows([_my_hand(scene)])), Accent.TURN, tuple(discord_ids), gist=(scene.deadline, warning)
    )


def dms_closed(scene: Scene, discord_id: int) -> Screen:
    return Screen(
        (say("lobby.notice.dms_closed", user=discord_id), *rows([_my_hand(scene)])), pings=(discord_id,)
    )


def confirm(scene: Scene, what: str, go_ahead: Control) -> Screen:
    yes = Button(say(f"lobby.confirm.{what}_yes"), go_ahead, Tone.DANGER)
    no = Button(say("lobby.confirm.no"), scene.control("refresh"))
    return screen(say(f"lobby.confirm.{what}"), *rows([no, yes]), accent=Accent.ALARM)


def refused(scene: Scene, why: str) -> Screen:
    """Why, then how things stand and what the player can do."""
    view = scene.view.round
    if view is None or scene.view.status is not Status.PLAYING:
        return screen(why)
    decision = view.own.decision if view.own else None
    return screen(
        lines(
            why,
            situation.whose_turn(scene),
            say("lobby.notice.possible", moves=moves.possible(scene, decision)) if decision else None,
        ),
        *rows([_my_hand(scene)]),
    )
