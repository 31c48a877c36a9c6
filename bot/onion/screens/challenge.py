"""A challenge at cards: while it waits for its answer, and when it has come to nothing."""

from collections.abc import Iterator

from bot.onion.screens.scene import Scene, rules_button
from bot.onion.screens.seats import play_meanwhile, reopen_slow
from bot.onion.screens.terms import terms_of, terms_summary
from bot.tables.challenges import summons
from bot.tables.game import Snapshot
from bot.ui.copies import copy_table_button
from bot.ui.menu import WayOn, menu_button
from bot.ui.screens import Accent, Button, Screen, Tone, lines, rows, screen
from bot.ui.text import say
from engine.game import Closing
from engine.table.state import Table


def challenge(scene: Scene) -> Screen:
    return screen(
        lines(say("lobby.heading"), _who(scene)),
        terms_summary(terms_of(scene)),
        lines(
            say("card_challenge.begins"),
            say("card_challenge.lapses", when=scene.countdown) if scene.countdown else None,
        ),
        *rows([_accept(scene), Button(say("card_challenge.button.call_off"), scene.control("call-off"))]),
        *rows(
            [play_meanwhile(), rules_button("overview", scene.table_id), copy_table_button(scene.table_id)]
        ),
        say("lobby.consent"),
        accent=Accent.FELT,
    )


def put_to_guest(scene: Scene) -> Screen:
    """For their eyes only, wherever they are."""
    decline = Button(say("card_challenge.button.decline"), scene.control("call-off"))
    return screen(
        lines(_who(scene), terms_summary(terms_of(scene))),
        say("card_challenge.begins"),
        *rows([_accept(scene), decline]),
        say("lobby.consent"),
        accent=Accent.TURN,
    )


def called_off(scene: Scene) -> Screen:
    too_quick = scene.view.closing is Closing.IDLE and not terms_of(scene).slow
    return screen(
        lines(say("card_challenge.off_heading"), why_off(scene)),
        *rows(
            [
                reopen_slow(scene) if too_quick and scene.may_reopen else None,
                menu_button(WayOn.FIND),
                menu_button(WayOn.HOME),
            ]
        ),
    )


def why_off(scene: Scene) -> str:
    table = scene.view
    if table.host in table.shut_out:
        return say("card_challenge.shut_out", host=scene.names(table.host))
    keys: dict[Closing | None, str] = {
        Closing.STOPPED: "card_challenge.off.withdrawn",
        Closing.EMPTY: "card_challenge.off.declined",
        Closing.IDLE: "card_challenge.off.lapsed",
        Closing.BANNED: "card_challenge.off.banned",
    }
    return say(keys.get(table.closing, "card_challenge.off.void"), **_names(scene))


def news(snapshot: Snapshot[Table]) -> Iterator[Screen]:
    """Of a table that has just opened."""
    table = snapshot.record.table
    guest = snapshot.players[table.guest] if table.guest and table.unanswered else None
    if guest and guest.discord_id and guest.preferences.reminders:
        text = say("card_challenge.summons", user=guest.discord_id, host=snapshot.names(table.host))
        yield summons(text, guest.discord_id)


def _accept(scene: Scene) -> Button:
    return Button(say("card_challenge.button.accept"), scene.control("accept"), Tone.GOOD)


def _who(scene: Scene) -> str:
    return say("card_challenge.who", **_names(scene))


def _names(scene: Scene) -> dict[str, str]:
    assert scene.view.guest is not None
    return {"host": scene.names(scene.view.host), "guest": scene.names(scene.view.guest)}
