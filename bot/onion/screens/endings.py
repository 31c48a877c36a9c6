"""A slow table has paused or closed. No later turn will tell its players so."""

from collections.abc import Iterable

from bot.onion.screens import lobby, seats
from bot.onion.screens.scene import Scene, scene_for
from bot.tables.game import Snapshot
from bot.ui.controls import in_server
from bot.ui.copies import Stop
from bot.ui.screens import Button, Screen, Tone, lines
from bot.ui.text import listed, say
from data.players import Player
from data.table_record import InChannel
from engine.game import Status
from engine.rules import MAX_PLAYERS
from engine.table.state import Table


def news(was: Status, snapshot: Snapshot[Table]) -> list[Screen]:
    """Everyone is told of a pause. Of the end, a DM tells all who get one."""
    record, table = snapshot.record, snapshot.record.table
    stopped = table.status is not was and table.status in (Status.LOBBY, Status.CLOSED)
    if not (stopped and table.number and record.options.slow and record.mode.wallets):
        return []
    scene = scene_for(snapshot, None)
    people = [snapshot.players[one] for one in table.people]
    if table.closing:
        without_dms = (one for one in people if not one.preferences.gets_dms)
        return _notice(without_dms, "notices.stopped.over", _winners(scene), lobby.rematch_button(scene))
    if not seats.sitting_out(scene):
        return []
    back = Button(say("hand.button.back"), scene.control("back"), Tone.GOOD)
    return _notice(people, "notices.stopped.paused", lobby.why_paused(scene), back)


def for_last_hand(scene: Scene) -> str:
    """How the whole game went, for a player who may never look at its channel."""
    return _winners(scene) if _ended_slowly(scene) else ""


def rematch(scene: Scene, *, in_dm: bool) -> Button | None:
    if not (_ended_slowly(scene) and isinstance(place := scene.place, InChannel)):
        return None
    button = lobby.rematch_button(scene)
    return button.with_control(lambda target: in_server(target, place.server_id)) if in_dm else button


def _ended_slowly(scene: Scene) -> bool:
    return bool(scene.view.closing) and scene.mode.wallets and scene.options.slow


def _winners(scene: Scene) -> str:
    winners = scene.view.winners
    if not winners:
        return ""
    key = "notices.stopped.match_won" if scene.view.guest else "notices.stopped.sitting_won"
    return say(key, count=len(winners), names=listed(map(scene.names.brief(), winners[:MAX_PLAYERS])))


def _notice(people: Iterable[Player], key: str, detail: str, button: Button) -> list[Screen]:
    pings = tuple(one.discord_id for one in people if one.discord_id and one.preferences.reminders)
    text = lines(say(key, mentions=" ".join(f"<@{user}>" for user in pings)), detail)
    return [Stop.REMINDERS.notice(text, button, pings=pings)] if pings else []
