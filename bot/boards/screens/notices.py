"""What a player is told beside their turn: a challenge, an offer and its answer, the end."""

from collections.abc import Callable, Iterator, Mapping

from bot.boards.screens import match_words
from bot.boards.screens.scene import MatchScene
from bot.boards.words import game_name
from bot.delivery.display import Alert
from bot.tables import challenges
from bot.ui.copies import Stop
from bot.ui.screens import Screen
from bot.ui.text import say
from data.ids import UserId
from engine.boards.match import Match
from engine.game import Closing, Status
from engine.values import PlayerId


def news(before: Match | None, scene: MatchScene) -> Iterator[Screen]:
    """With no `before`, the table has just opened."""
    match = scene.match
    if match.guest is None:
        return
    if before is None and match.status is Status.LOBBY:
        yield from _mention(scene, match.guest, "boards.notice.summons", match.host, challenges.summons)
    # No later turn will tell a slow game's players that it is over, and the result goes only to their DMs.
    slow = scene.record.options.slow
    if slow and before and not before.closing and match.closing is Closing.FINISHED:
        for player in match.players:
            if not scene.players[player].preferences.gets_dms:
                yield from _mention(scene, player, "boards.notice.over", match.opponent(player))


def alerts(scene: MatchScene) -> Mapping[PlayerId, Alert]:
    match = scene.match
    if match.offer is not None:
        player = match.opponent(match.offer)
        key = "boards.notice.end" if match_words.on_points(match) else "boards.notice.draw"
    elif match.declined is not None:
        player = match.declined
        key = "boards.notice.declined_move" if match.to_move == player else "boards.notice.declined"
    else:
        return {}
    # An alert is sent once for each name. This one lasts until their own next move, not their opponent's.
    made = len(scene.battle.moves[match.side_of(player) :: 2])
    name = f"{'declined' if match.offer is None else 'offer'}:{match.number}:{made}"
    return {
        player: Alert(name, say(key, name=scene.names(match.opponent(player)), game=game_name(match.game)))
    }


def _plain(text: str, user: UserId) -> Screen:
    return Stop.REMINDERS.notice(text, pings=(user,))


def _mention(
    scene: MatchScene,
    player: PlayerId,
    key: str,
    about: PlayerId,
    notice: Callable[[str, UserId], Screen] = _plain,
) -> Iterator[Screen]:
    known = scene.players[player]
    if known.discord_id and known.preferences.reminders:
        text = say(key, user=known.discord_id, name=scene.names(about), game=game_name(scene.match.game))
        yield notice(text, known.discord_id)
