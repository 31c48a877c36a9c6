"""Where someone stands with a table: seated, queueing, left out, or yet to agree to its terms."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import structs

from bot.onion.screens.scene import Scene
from bot.onion.screens.terms import amounts, terms_of, terms_summary, what_is_asked
from bot.ui.controls import control
from bot.ui.menu import WayOn, apart, menu_button
from bot.ui.screens import Accent, Button, Divider, Screen, Tone, lines, rows, screen
from bot.ui.text import money, say
from data.players import Player
from engine.game import Status
from engine.rules import MAX_PLAYERS
from engine.table.view import TableView
from engine.values import PlayerId, is_computer


def join_button(scene: Scene, tone: Tone = Tone.PLAIN, label: str = "") -> Button:
    """Its id names the present terms, so that an old button cannot agree to others."""
    table = scene.view
    full = sum(not is_computer(one.player) and not one.away for one in table.members) >= MAX_PLAYERS
    label = say("lobby.button.queue") if full else label or say("lobby.button.join")
    return Button(label, scene.control("join", table.terms), tone)


def agree_button(scene: Scene) -> Button:
    return Button(say("lobby.button.agree"), scene.control("join", scene.view.terms, "agree"), Tone.MAIN)


def play_meanwhile() -> Button:
    return apart(structs.replace(menu_button(WayOn.PLAY_NOW), label=say("lobby.button.meanwhile")))


def top_up() -> Button:
    return apart(Button(say("wallet.collect"), control("daily"), Tone.GOOD))


def reopen_slow(scene: Scene) -> Button:
    key = "notices.lobby.again" if terms_of(scene).slow else "notices.lobby.reopen"
    return Button(say(key), scene.control("stay-open"), Tone.MAIN)


def queue_line(scene: Scene) -> str:
    table = scene.view
    places = [
        say(
            "lobby.in_queue_not_agreed" if player in table.yet_to_agree else "lobby.in_queue",
            place=place,
            name=scene.names(player),
        )
        for place, player in enumerate(table.queue, 1)
    ]
    return say("lobby.queue", places=" · ".join(places)) if places else ""


def sitting_out(scene: Scene) -> list[PlayerId]:
    return [member.player for member in scene.view.members if member.away]


def left_out_because(scene: Scene, player: PlayerId) -> str:
    """Why a member would not be dealt in, in a few words. Empty if they would be."""
    table = scene.view
    if player in table.yet_to_agree:
        return say("lobby.left_out.not_agreed")
    if (member := table.member(player)) and member.away:
        return say("lobby.left_out.away")
    return say("lobby.left_out.short") if player in table.short_of_money else ""


def terms_offer(scene: Scene, why: str) -> Screen:
    """The terms as they stand, and the button that accepts just these."""
    table = scene.view
    accept = agree_button(scene) if table.viewer in table.yet_to_agree else join_button(scene, Tone.MAIN)
    return screen(why, Divider(), terms_summary(terms_of(scene)), *rows([accept]), accent=Accent.TURN)


def seated(scene: Scene, player: Player) -> Screen:
    return screen(lines(say("lobby.done.joined"), where_hands_come(player), amounts(scene.view.rules)))


def where_hands_come(player: Player) -> str:
    return say("lobby.by_dm" if player.preferences.gets_dms else "lobby.no_dm")


def queue_place(scene: Scene) -> str:
    assert scene.view.viewer is not None
    return say("lobby.queued", place=scene.view.queue.index(scene.view.viewer) + 1)


def leave_queue_button(scene: Scene) -> Button:
    return Button(say("lobby.button.leave_queue"), scene.control("leave", "queue"))


def news(before: TableView, scene: Scene, players: Mapping[PlayerId, Player]) -> Iterator[Screen]:
    """Notices for those whose place has changed by no doing of their own."""
    table = scene.view

    def notice(
        key: str, concerned: Iterable[PlayerId], button: Button | None = None, hands: str = ""
    ) -> Iterator[Screen]:
        known = [players[one] for one in concerned if one in players]
        pings = tuple(one.discord_id for one in known if one.discord_id)
        if pings:
            mentions = " ".join(f"<@{user}>" for user in pings)
            asked = what_is_asked(terms_of(scene))
            text = say(key, mentions=mentions, stake=money(table.rules.stake), terms=asked)
            yield Screen((lines(text, hands), *rows([button])), pings=pings, plain=True)

    if table.status is Status.CLOSED:
        yield from notice("lobby.news.queue_closed", before.queue)
        return
    gave_way = [one for one in table.gave_way if one not in before.gave_way]
    yield from notice("lobby.news.gave_way", gave_way, join_button(scene))
    yield from notice("lobby.news.shut_out", (one for one in table.shut_out if one not in before.shut_out))
    sat_down = [one for one in before.queue if table.member(one)]
    for one in sat_down:
        if one in players and one not in table.yet_to_agree:
            yield from notice("lobby.news.seated", [one], hands=where_hands_come(players[one]))
    to_agree = [one for one in table.yet_to_agree if one not in before.yet_to_agree]
    yield from notice("lobby.news.dearer", to_agree, agree_button(scene))
    yield from notice(
        "lobby.news.seated_if_agreed",
        (one for one in sat_down if one in table.yet_to_agree),
        agree_button(scene),
    )
    short = (one for one in table.left_out if one not in before.left_out)
    yield from notice("lobby.news.short", short, top_up())
