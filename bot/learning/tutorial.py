"""`/cmo tutorial`. Each button carries the lesson and the moves so far, so nothing is stored."""

from dataclasses import dataclass

from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.onion.actions import action_code, read_action_code, read_menu_choice
from bot.onion.screens import hand, moves, result
from bot.onion.screens.scene import Scene
from bot.ui.controls import Control, control, unknown_control
from bot.ui.names import Names
from bot.ui.screens import Accent, Button, Divider, Screen, Tone, lines, rows, screen
from bot.ui.text import say
from data.ids import NO_SERVER, TableId
from data.players import Player
from data.table_record import TableOptions
from engine.lessons import LEARNER, LESSONS, replay
from engine.round.actions import Action, Move
from engine.round.view import decision_of, own
from engine.table.view import view

_ORDER = list(LESSONS)


@dataclass(frozen=True)
class _LessonScene(Scene):
    lesson: str = ""
    path: tuple[str, ...] = ()

    def control(self, verb: str, *args: str | int) -> Control:
        """The real table's controls, led to the tutorial instead. The last argument is the move."""
        return control("learn-choose" if verb == "choose" else "learn", self.lesson, *self.path, args[-1])


async def begin(request: Request, lesson: str | None = None) -> None:
    await request.reply(await _screen(request, lesson or _ORDER[0], []))


async def open_privately(request: Request, _: Control) -> None:
    await begin(request)


async def press(request: Request, pressed: Control) -> None:
    await request.update(
        await _screen(request, pressed.text(0), [read_action_code(code) for code in pressed.args[1:]])
    )


async def choose(request: Request, pressed: Control) -> None:
    lesson, earlier = pressed.text(0), [read_action_code(code) for code in pressed.args[1:-1]]
    chosen = read_menu_choice(pressed.named(len(pressed.args) - 1, Move), request.values)
    await request.update(await _screen(request, lesson, [*earlier, chosen]))


async def _screen(request: Request, lesson: str, played: list[Action]) -> Screen:
    if lesson not in LESSONS:
        raise unknown_control()
    if played and played[-1].move is Move.CLEAR:
        played = []
    words = await request.prefers_text()
    scene = _LessonScene(
        table_id=TableId(0),
        server_id=NO_SERVER,
        channel_id=request.channel_id,
        options=TableOptions(wallets=False),
        deadline=None,
        view=view(replay(LESSONS[lesson], played), LEARNER),
        names=Names({LEARNER: Player(LEARNER, None, request.interaction.user.display_name)}),
        words=words,
        lesson=lesson,
        path=tuple(map(action_code, played)),
    )
    return _ending(scene) if scene.round.result else _step(scene)


def _heading(lesson: str) -> str:
    title = say(f"tutorial.{lesson}.title")
    return say("tutorial.heading", number=_ORDER.index(lesson) + 1, count=len(_ORDER), title=title)


def _step(scene: _LessonScene) -> Screen:
    round_, me, decision = scene.round, own(scene.round), decision_of(scene.round)
    step: str = decision.ask
    if round_.stage.betting:
        step += f"_{round_.stage.betting}"
    if me.laid:
        step += "_more"
    return screen(
        _heading(scene.lesson),
        *hand.own_cards(scene, me),
        Divider(),
        say(f"tutorial.{scene.lesson}.{step}"),
        *moves.controls(scene, decision, forms=False),
        accent=Accent.TURN,
    )


def _ending(scene: _LessonScene) -> Screen:
    lesson, ended = scene.lesson, scene.round.result
    won = ended is not None and ended.winner == LEARNER
    following = _ORDER[_ORDER.index(lesson) + 1 :]
    shown = result.result(scene)
    again = Button(say("tutorial.again"), control("learn", lesson), Tone.PLAIN if won else Tone.MAIN)
    onward = [Button(say("tutorial.next"), control("learn", one), Tone.GOOD) for one in following[:1]]
    return screen(
        _heading(lesson),
        *shown.blocks,
        Divider(),
        lines(
            say(f"tutorial.{lesson}.{'won' if won else 'lost'}"),
            None if following else say("tutorial.finished"),
        ),
        *rows([*onward, again]),
        accent=shown.accent,
    )


HANDLERS: Handlers = {"tutorial": open_privately, "learn": press, "learn-choose": choose}
