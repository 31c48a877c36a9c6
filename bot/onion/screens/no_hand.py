"""How things stand for someone who holds no cards, and whether any are coming."""

from bot.onion.screens import ahead, challenge, notices
from bot.onion.screens.scene import Scene
from bot.onion.screens.seats import top_up
from bot.onion.screens.terms import amounts, terms_of, what_is_asked
from bot.onion.screens.tournament import closing_note, standings_button
from bot.ui.menu import WayOn, apart, menu_button
from bot.ui.screens import Button, Screen, Tone, lines, rows, screen
from bot.ui.text import money, say
from data.table_record import InChannel
from engine.game import Status


def no_hand(scene: Scene) -> Screen:
    table = scene.view
    if table.unanswered and table.closing:
        return challenge.called_off(scene)
    if table.unanswered and table.viewer == table.guest:
        return challenge.put_to_guest(scene)
    if table.closing and scene.tournament:
        return screen(closing_note(scene), *rows(ways_on(scene)))
    if table.closing:
        if isinstance(scene.place, InChannel):
            where = say("hand.which_table", table=scene.table_id, channel=scene.place.channel_id)
        else:
            where = say("hand.practice_table", table=scene.table_id)
        return screen(
            lines(say(f"lobby.closing.{table.closing}"), refund(scene), where), *rows(ways_on(scene))
        )
    present = table.member(table.viewer) or table.viewer in table.queue
    leave = Button(say("hand.button.leave"), scene.control("leave")) if present else None
    # They may have joined from another channel, and never seen the lobby.
    waiting = table.member(table.viewer) and table.status is Status.LOBBY and not scene.tournament
    return screen(
        lines(
            prospects(scene) or say("hand.seat.seated"),
            refund(scene),
            ahead.chosen(scene, small=True),
            notices.lobby_clock(scene) if waiting else None,
        ),
        *rows([*ways_in(scene), ahead.withdraw(scene), leave]),
        *rows([apart(menu_button(page)) for page in (WayOn.MY_GAMES, WayOn.HOME) if waiting]),
    )


def will_play(scene: Scene) -> bool:
    """Whether the next deal waits for the viewer."""
    table = scene.view
    member = table.member(table.viewer)
    return member is not None and not member.away and member.player not in table.yet_to_agree


def prospects(scene: Scene) -> str:
    """Why the viewer will not be dealt in next time, or nothing if they will."""
    table, player = scene.view, scene.view.viewer
    if table.closing:
        return "" if scene.tournament else say(f"lobby.closing.{table.closing}")
    if table.ending:
        return say("hand.seat.ending")
    if player and player in table.queue:
        agreeing = say("hand.seat.not_agreed") if player in table.yet_to_agree else None
        return lines(say("hand.seat.queued", place=table.queue.index(player) + 1), agreeing, _terms(scene))
    if table.member(player) is None:
        lost = say("hand.seat.shut_out") if player in table.shut_out else None
        if scene.tournament:
            return lines(lost, say("tournaments.table.not_seated"))
        if table.guest:
            return lost or say("card_challenge.refusal.match_of_two")
        return lines(lost or say("hand.seat.not_seated"), amounts(table.rules))
    if player in table.yet_to_agree:
        return lines(say("hand.seat.not_agreed"), _terms(scene))
    if player in table.short_of_money:
        key = "no_chips" if scene.practice else "too_poor"
        return lines(sitting_out(scene), say(f"hand.seat.{key}", stake=money(table.rules.stake)))
    return sitting_out(scene)


def sitting_out(scene: Scene) -> str:
    return say("hand.seat.away") if back_button(scene) else ""


def ways_in(scene: Scene) -> list[Button | None]:
    table, player = scene.view, scene.view.viewer
    if table.ending:
        return []
    if scene.tournament:
        return [back_button(scene)]
    if player in table.yet_to_agree:
        return [Button(say("hand.button.agree"), scene.control("join", table.terms), Tone.MAIN)]
    if table.member(player) is None and player not in table.queue and not table.guest:
        return [Button(say("hand.button.join"), scene.control("join", table.terms), Tone.MAIN)]
    return [back_button(scene), top_up() if scene.mode.wallets and player in table.short_of_money else None]


def ways_on(scene: Scene) -> list[Button | None]:
    """From a table that has closed."""
    first = standings_button(scene) if scene.tournament else apart(menu_button(WayOn.FIND))
    return [first, apart(menu_button(WayOn.HOME))]


def back_button(scene: Scene) -> Button | None:
    member = scene.view.member(scene.view.viewer)
    if member is None or not member.away or scene.view.closing:
        return None
    return Button(say("hand.button.back"), scene.control("back"), Tone.GOOD)


def refund(scene: Scene) -> str:
    table = scene.view
    settled = table.settlement(table.viewer) if table.viewer else None
    if settled is None or not settled.refunded:
        return ""
    return say(f"hand.refund.{table.refund_cause}", amount=money(settled.refunded))


def _terms(scene: Scene) -> str:
    return f"-# {what_is_asked(terms_of(scene))}" if scene.view.viewer in scene.view.yet_to_agree else ""
