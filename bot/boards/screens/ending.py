"""How a battle ended, the pause after a first one, and a table that has closed."""

from bot.boards.controls import Verb
from bot.boards.screens import telling
from bot.boards.screens.scene import Scene, board
from bot.boards.words import game_name, side_in_sentence
from bot.ui.controls import control
from bot.ui.height import PHONE, first_within
from bot.ui.screens import Accent, Button, Screen, Tone, countdown, lines, rows, screen
from bot.ui.text import say
from engine.boards.model import Side
from engine.game import Closing


def epilogue(scene: Scene) -> Screen:
    return screen(say("boards.epilogue", game=game_name(scene.match.game)))


def result(scene: Scene, notes: str = "", main: Button | None = None) -> Screen:
    return first_within(PHONE, (_result(one, notes, main) for one in (scene, scene.brief())))


def _result(scene: Scene, notes: str, main: Button | None) -> Screen:
    match, names, battle = scene.match, scene.names, scene.battle
    replay = Button(
        say("boards.button.replay"), control("b-replay", scene.record.id, match.number, 0, "open")
    )
    return screen(
        lines(f"### {telling.verdict(match, names)}", telling.how_it_ended(match, names)),
        board(match, battle, scene.words),
        lines(
            telling.last_move(battle),
            say("boards.this_battle") if match.number > 1 else None,
            telling.sides(match, match.number, battle, names),
            notes,
        ),
        *rows([main, replay, download(scene, match.number), scene.in_words]),
        accent=Accent.RESULT,
    )


def own_result(scene: Scene, *, in_channel: bool) -> Screen:
    """With what comes next, since the table's own message may be out of sight or not exist."""
    if scene.match.closing is None:
        return result(scene, _next_battle(scene), _begin(scene))
    record = scene.personal
    tally = say("boards.personal", won=record.won, count=record.played) if record else _rating(scene)
    return result(scene, tally, _rematch(scene) if in_channel else None)


def between(scene: Scene) -> Screen:
    match = scene.match
    return screen(
        lines(telling.title(match, 2), telling.standing(match, scene.names), _next_battle(scene)),
        *rows([_begin(scene)]),
        accent=Accent.FELT,
    )


def closed(scene: Scene, *, in_channel: bool = True) -> Screen:
    match, names = scene.match, scene.names
    if match.closing is Closing.FINISHED:
        said = lines(say("boards.over", game=game_name(match.game)), _rating(scene))
    else:
        guest = "" if match.guest is None else names(match.guest)
        why = say(f"boards.closing.{match.closing}", host=names(match.host), guest=guest)
        why = say("boards.closing.given_up") if match.number and scene.record.options.private else why
        said = lines(say("boards.title", game=game_name(match.game)), why)
    return screen(
        said,
        say("boards.another", command=scene.record.game),
        *rows([_rematch(scene) if match.number and in_channel else None]),
    )


def download(scene: Scene, number: int) -> Button:
    return Button(say("boards.button.download"), control("b-file", scene.record.id, number))


def _rating(scene: Scene) -> str:
    return say("boards.rated" if scene.match.contested else "boards.unrated")


def _next_battle(scene: Scene) -> str:
    match, begins = scene.match, countdown(scene.record.deadline)
    first = say(
        "boards.swap",
        name=scene.names(match.sides(2)[Side.FIRST]),
        side=side_in_sentence(match.game, Side.FIRST),
    )
    return f"{first} {say('boards.begins', when=begins)}" if begins else first


def _begin(scene: Scene) -> Button:
    return scene.button(say("boards.button.next"), Verb.NEXT, tone=Tone.MAIN)


def _rematch(scene: Scene) -> Button:
    return Button(say("boards.button.rematch"), control("b-rematch", scene.record.id), Tone.MAIN)
