"""How a round ended, for one player."""

from bot.onion.screens import events, no_hand, result
from bot.onion.screens.outcome import hand_lines
from bot.onion.screens.scene import Scene
from bot.ui.height import PHONE, first_within
from bot.ui.menu import WayOn, apart, menu_button
from bot.ui.screens import Button, Screen, Tone, lines, rows, screen
from bot.ui.text import money, say, signed_money
from engine.game import Status
from engine.round.events import What
from engine.round.view import OwnView

_LAST_MOVES = 10


def outcome(scene: Scene, me: OwnView) -> str:
    """A dead round loses no one anything, so it gives the carry and not a result."""
    settled, ended = scene.view.settlement(me.player), scene.round.result
    if ended and ended.winner:
        told = [result.for_player(scene, me.player)]
    else:
        told = [say("hand.result.dead"), no_hand.refund(scene)]
        if settled and settled.carried:
            plays_on = no_hand.will_play(scene) and me.player not in scene.view.short_of_money
            told.append(
                say(
                    "hand.result.carried" if plays_on else "hand.result.carried_without",
                    amount=money(settled.carried),
                )
            )
    folds = (event for event in scene.round.log if event.what is What.FOLDED and event.player == me.player)
    return lines(*told, say("hand.out_by_clock") if any(event.by_clock for event in folds) else None)


def all_in_words(scene: Scene) -> str:
    """The last moves and every hand shown, which a picture in the channel would not tell a screen reader."""
    view, names = scene.round, scene.names.brief()
    told = [
        f"-# {line}"
        for line in events.recent(view.log, _LAST_MOVES, names, scene.style, True, scene.view.viewer)
    ]
    if view.showdown is None:
        return lines(*told)
    for shown in view.showdown.hands:
        listed = hand_lines(view.showdown, shown, scene.style, True)
        told.append(say("hand.result.shown", name=names(shown.player), groups=". ".join(listed)))
    return lines(*told)


def private_game(scene: Scene) -> Screen:
    """Between rounds, or over. This is the game's only message, so it has the whole result."""
    table = scene.view
    if table.status is Status.BETWEEN:
        why = ""
        buttons = [
            Button(say("hand.button.next_round"), scene.control("ready", table.number), Tone.MAIN),
            Button(say("hand.button.stop"), scene.control("stop")),
        ]
    else:
        why = say(f"hand.private.over.{table.closing or 'too_few'}")
        buttons = [Button(say("hand.button.rematch"), scene.control("rematch"), Tone.MAIN)]
        buttons.append(apart(menu_button(WayOn.FIND)))
    buttons.append(apart(menu_button(WayOn.HOME)))
    told = lines(_tally(scene), _record(scene), why)
    if table.round is None or table.round.result is None:
        return screen(told, *rows(buttons))
    return first_within(PHONE, (result.result(scene, text, *rows(buttons)) for text in (told, why)))


def _record(scene: Scene) -> str:
    record = scene.personal
    if record is None or not record.played:
        return ""
    return say("practice.record", won=record.won, played=record.played, count=max(record.best_streak, 1))


def _tally(scene: Scene) -> str:
    table = scene.view
    tally = table.tally(table.viewer) if table.viewer else None
    if tally is None or not tally.rounds:
        return ""
    key = "hand.private.tally_with_net" if table.rules.gambling else "hand.private.tally"
    return say(key, wins=tally.wins, rounds=tally.rounds, net=signed_money(tally.net))
