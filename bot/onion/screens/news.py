"""What has just happened, for one player: their own last move, and the others' since."""

from collections.abc import Sequence

from bot.onion.screens import events
from bot.onion.screens.scene import Scene
from bot.ui.screens import lines
from bot.ui.text import money, say
from engine.round.actions import Ask
from engine.round.events import Event, What
from engine.round.view import OwnView, RoundView

OWN_MOVES = (
    *(What.SWAPPED, What.FOLDED, What.LEFT, What.BET, What.MATCHED, What.RAISED, What.MATCHED_RAISES),
    *(What.BID, What.DECLINED, What.BOUGHT, What.FACE_UP, What.EXTRA, What.MATCHED_EXTRAS, What.PASSED),
    *(What.ACCEPTED, What.KEPT, What.TURNED_UP),
)

_ROOM = 68
"""Characters in two small lines on a phone."""
_ROOM_WHEN_ALONE = 104
"""A private game has no table to tell the computers' moves, and no clock to make room for."""
_IN_WORDS = 20


def own_move(scene: Scene, me: OwnView) -> str:
    """For a DM that tells none of the others' moves, but for one that undoes the player's own."""
    restarted = any(event.what is What.RESTARTED for event in _since_own_move(scene.round, me))
    return _small([say("events.restarted") if restarted else "", _what_stands(scene, me)])


def news(scene: Scene, me: OwnView, *, in_dm: bool, brief: bool) -> str:
    view, names = scene.round, scene.names.brief()
    log = events.purchases_summed(_steady(view) if in_dm else view.log)
    last = _last_move(log, me)
    since = log if last is None else log[last + 1 :]
    if scene.words:
        # Choices made ahead can play several moves unseen, so words reach back past the last one.
        before, after = (
            [f"-# {line}" for line in events.recent(part, _IN_WORDS, names, scene.style, True, me.player)]
            for part in (log[: last or 0], since)
        )
        earlier = before[max(0, len(before) + len(after) - _IN_WORDS // 2) :]
        return lines(*earlier, _small([_own_move(scene, me)]), *after)

    matches = _plain_matches(since)
    counted = [_count(matches)] if len(matches) > 2 else []
    notable = [
        event for event in since if event.what is not What.RETURNED and not (counted and event in matches)
    ]
    told = [*counted, *events.recent(notable, len(notable), names, scene.style, False, me.player)]
    mine = list(filter(None, [_what_stands(scene, me)]))
    room = _ROOM_WHEN_ALONE if scene.private else _ROOM
    while len(told) > 1 and len(" · ".join((*mine, *told))) > room:
        del told[0]
    return _small((told[-1:] or mine) if brief else [*mine, *told])


def _small(parts: Sequence[str]) -> str:
    return f"-# {' · '.join(filter(None, parts))}" if any(parts) else ""


def _since_own_move(view: RoundView, me: OwnView) -> Sequence[Event]:
    last = _last_move(view.log, me)
    return () if last is None or view.seat(me.player).folded else view.log[last + 1 :]


def _what_stands(scene: Scene, me: OwnView) -> str:
    """The player's last move or, if that has been undone, what came back to them."""
    since = _since_own_move(scene.round, me)
    if back := sum(one.amount for one in since if one.what is What.RETURNED and one.player == me.player):
        return say("hand.got_back", amount=money(back))
    return "" if any(one.what is What.RESTARTED for one in since) else _own_move(scene, me)


def _steady(view: RoundView) -> Sequence[Event]:
    """The log without the answers to the open question that change no figure, so that they edit no DM."""
    log = view.log
    if view.ask is Ask.DRAW:
        return [event for event in log if event.what is What.DEALER]
    if view.ask is not Ask.ANSWER:
        return log
    bet = _last_bet(log)
    return [*log[:bet], *(one for one in log[bet:] if one.amount or one.what is not What.MATCHED)]


def _last_bet(log: Sequence[Event]) -> int:
    for place in reversed(range(len(log))):
        if log[place].what is What.BET:
            return place
    return 0


def _last_move(log: Sequence[Event], me: OwnView) -> int | None:
    for place in reversed(range(len(log))):
        if log[place].player == me.player and log[place].what in OWN_MOVES:
            return place
    return None


def _own_move(scene: Scene, me: OwnView) -> str:
    view = scene.round
    last = _last_move(view.log, me)
    if last is None:
        return ""
    event = view.log[last]
    if event.what is What.BOUGHT:
        event = events.purchases_summed(view.log[: last + 1])[-1]
    key: str = event.what
    if event.what in (What.BET, What.MATCHED, What.SWAPPED) and not (event.amount or event.count):
        key += "_nothing"
    part = view.stage.part - 1
    if event.what is What.BET and me.decision and me.decision.ask is Ask.BET:
        key += "_in_part" if part else "_in_first_betting"
    return say(
        f"hand.did_by_clock.{key}" if event.by_clock else f"hand.did.{key}",
        amount=money(event.amount),
        count=event.count or len(event.cards),
        part=part,
    )


def _plain_matches(log: Sequence[Event]) -> list[Event]:
    """Of the latest bet, by those who did not also raise."""
    bet = _last_bet(log)
    raisers = {event.player for event in log[bet:] if event.what is What.RAISED}
    return [event for event in log[bet:] if event.what is What.MATCHED and event.player not in raisers]


def _count(matches: list[Event]) -> str:
    return say("hand.others_matched" if matches[0].amount else "hand.others_stayed", count=len(matches))
