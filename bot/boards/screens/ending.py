"""How a battle ended, the pause after a first one, and a table that has closed."""

from bot.boards.controls import BoardVerb
from bot.boards.screens import match_words
from bot.boards.screens.scene import MatchScene, board
from bot.boards.words import game_name, side_in_sentence
from bot.ui.controls import control
from bot.ui.copies import copy_table_button
from bot.ui.height import PHONE, first_within
from bot.ui.menu import WayOn, apart, menu_button
from bot.ui.names import Names
from bot.ui.screens import Accent, Button, Screen, Tone, countdown, lines, rows, screen
from bot.ui.text import say
from data.table_record import TableRecord
from engine.boards.match import Match
from engine.boards.model import Side
from engine.game import Closing


def epilogue(scene: MatchScene) -> Screen:
    return screen(say("boards.epilogue", game=game_name(scene.match.game)))


def result(
    scene: MatchScene, notes: str = "", main: Button | None = None, *, in_channel: bool = True
) -> Screen:
    others = apart(menu_button(WayOn.BOARD_GAMES)) if scene.match.closing and main and in_channel else None
    fullest_first = ((scene, others), (scene.brief(), others), (scene.brief(), None))
    return first_within(PHONE, (_result(one, notes, main, last, in_channel) for one, last in fullest_first))


def _result(
    scene: MatchScene, notes: str, main: Button | None, last: Button | None, in_channel: bool
) -> Screen:
    match, names, battle = scene.match, scene.names, scene.battle
    replay = Button(
        say("boards.button.replay"), control("b-replay", scene.record.id, match.number, 0, "open")
    )
    return screen(
        lines(
            f"### {match_words.verdict(match, names)}",
            match_words.how_it_ended(match, names),
            None if in_channel else _place(scene),
        ),
        board(match, battle, scene.words),
        lines(
            match_words.last_move(battle),
            say("boards.this_battle") if match.number > 1 else None,
            match_words.sides(match, match.number, battle, names),
            notes,
        ),
        *rows(
            [
                main,
                replay,
                download(scene, match.number),
                scene.in_words,
                last if in_channel else _link(scene),
            ]
        ),
        accent=Accent.RESULT,
    )


def own_result(scene: MatchScene, *, in_channel: bool) -> Screen:
    """With what comes next, since the table's own message may be out of sight or not exist."""
    if scene.match.closing is None:
        return result(scene, _next_battle(scene), _begin(scene), in_channel=in_channel)
    if record := scene.personal:
        return result(scene, say("boards.personal", won=record.won, count=record.played), _rematch(scene))
    if in_channel:
        return result(scene, _rating(scene), _rematch(scene))
    return result(scene, _rating(scene, in_channel=False), _rematch(scene), in_channel=False)


def between(scene: MatchScene) -> Screen:
    match = scene.match
    return screen(
        lines(match_words.title(match, 2), match_words.standing(match, scene.names), _next_battle(scene)),
        *rows([_begin(scene), copy_table_button(scene.record.id)]),
        accent=Accent.FELT,
    )


def closed(scene: MatchScene, *, in_channel: bool = True) -> Screen:
    match = scene.match
    if match.closing is Closing.FINISHED:
        said = lines(say("boards.over", game=game_name(match.game)), _rating(scene))
    else:
        said = lines(say("boards.title", game=game_name(match.game)), why_over(scene.record, scene.names))
    if not in_channel:
        return screen(lines(said, _place(scene)), *rows([_link(scene)]))
    lapsed = match.closing is Closing.IDLE and not scene.record.options.slow
    again = (
        _rematch(scene) if match.number else scene.stay_open if lapsed and scene.record.may_reopen else None
    )
    return screen(said, *rows([again, apart(menu_button(WayOn.BOARD_GAMES))]))


def why_over(record: TableRecord[Match], names: Names) -> str:
    match = record.table
    if match.closing is Closing.FINISHED:
        return lines(f"**{match_words.verdict(match, names)}**", match_words.how_it_ended(match, names))
    if record.private:
        return say("boards.closing.given_up")
    if match.shut_out:
        return say("boards.challenge.shut_out", host=names(match.host))
    guest = "" if match.guest is None else names(match.guest)
    return say(f"boards.closing.{match.closing}", host=names(match.host), guest=guest)


def download(scene: MatchScene, number: int) -> Button:
    return Button(say("boards.button.download"), control("b-file", scene.record.id, number))


def _rating(scene: MatchScene, *, in_channel: bool = True) -> str:
    if scene.match.counts:
        return say("boards.rated" if in_channel else "boards.rated_in_dm")
    return say("boards.unrated_draw" if scene.match.contested else "boards.unrated")


def _place(scene: MatchScene) -> str:
    return say("boards.place", game=game_name(scene.match.game), channel=scene.record.channel_id)


def _link(scene: MatchScene) -> Button:
    record = scene.record
    return Button(
        say("boards.button.go"), f"https://discord.com/channels/{record.server_id}/{record.channel_id}"
    )


def _next_battle(scene: MatchScene) -> str:
    match, begins = scene.match, countdown(scene.record.deadline)
    first = say(
        "boards.swap",
        name=scene.names(match.sides(2)[Side.FIRST]),
        side=side_in_sentence(match.game, Side.FIRST),
    )
    return f"{first} {say('boards.begins', when=begins)}" if begins else first


def _begin(scene: MatchScene) -> Button:
    return scene.button(say("boards.button.next"), BoardVerb.NEXT, tone=Tone.MAIN)


def _rematch(scene: MatchScene) -> Button:
    return Button(say("boards.button.rematch"), control("b-rematch", scene.record.id), Tone.MAIN)
