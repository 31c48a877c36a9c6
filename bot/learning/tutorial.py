"""`/cmo tutorial`. Each button carries the lesson and the moves so far, so nothing is stored."""

from msgspec import structs

from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.onion.actions import action_code, read_action_code, read_menu_choice
from bot.onion.ladder.screens import meet_button
from bot.onion.screens import hand, moves, question, result, wrong_group
from bot.onion.screens.scene import Scene
from bot.ui.controls import Control, control, unknown_control
from bot.ui.menu import WayOn, menu_button
from bot.ui.names import Names
from bot.ui.screens import Accent, Button, Screen, Tone, lines, rows, screen
from bot.ui.text import money, say
from data.ids import TableId
from data.players import Player
from data.table_record import TableOptions
from engine.lessons import LEARNER, LESSONS, replay, taught
from engine.refusal import Reason, Refusal
from engine.round.actions import Action, Move
from engine.round.events import What
from engine.round.view import decision_of, own
from engine.table.view import view

_ORDER = list(LESSONS)


class _LessonScene(Scene, frozen=True):
    lesson: str = ""
    path: tuple[str, ...] = ()

    def control(self, verb: str, *args: str | int) -> Control:
        """The real table's controls, led to the tutorial instead. The last argument is the move."""
        return control("learn-choose" if verb == "choose" else "learn", self.lesson, *self.path, args[-1])


async def begin(request: Request, lesson: str | None = None) -> None:
    await request.reply(_screen(await _scene(request, lesson or _ORDER[0], [])))


async def open_privately(request: Request, _: Control) -> None:
    await begin(request)


async def turn_to_lesson(request: Request, _: Control) -> None:
    """The one chosen in a menu, or else the first."""
    await request.turn_to(_screen(await _scene(request, "".join(request.values) or _ORDER[0], [])))


async def press(request: Request, pressed: Control) -> None:
    played = [read_action_code(code) for code in pressed.args[1:]]
    await request.update(_screen(await _scene(request, pressed.text(0), played)))


async def choose(request: Request, pressed: Control) -> None:
    lesson, earlier = pressed.text(0), [read_action_code(code) for code in pressed.args[1:-1]]
    chosen = read_menu_choice(pressed.named(len(pressed.args) - 1, Move), request.values)
    try:
        shown = _screen(await _scene(request, lesson, [*earlier, chosen]))
    except Refusal as refusal:
        if refusal.reason is not Reason.NOT_A_GROUP:
            raise
        before = await _scene(request, lesson, earlier)
        shown = _step(before, say("tutorial.refused", why=wrong_group.why_not(before, chosen.cards)))
    await request.update(shown)


async def _scene(request: Request, lesson: str, played: list[Action]) -> _LessonScene:
    if lesson not in LESSONS:
        raise unknown_control()
    if played and played[-1].move is Move.CLEAR:
        played = []
    return _LessonScene(
        table_id=TableId(0),
        options=TableOptions(),
        deadline=None,
        view=view(replay(LESSONS[lesson], played), LEARNER),
        names=Names({LEARNER: Player(LEARNER, None, request.name)}),
        words=await request.wants_words(),
        lesson=lesson,
        path=tuple(map(action_code, played)),
    )


def _screen(scene: _LessonScene) -> Screen:
    return _ending(scene) if scene.round.result else _step(scene)


def _heading(lesson: str) -> str:
    title = say(f"tutorial.{lesson}.title")
    return say("tutorial.heading", number=_ORDER.index(lesson) + 1, count=len(_ORDER), title=title)


def _step(scene: _LessonScene, refusal: str | None = None) -> Screen:
    """The hand, what the lesson has to say, and the move that it asks for as the main button."""
    round_, me, decision = scene.round, own(scene.round), decision_of(scene.round)
    step, action = taught(LESSONS[scene.lesson], round_)
    *explanation, instruction = say(f"tutorial.{scene.lesson}.{step}").splitlines()
    main = Button(
        moves.label(scene, decision, action), moves.play_control(scene, decision, action), Tone.MAIN
    )
    others = [
        structs.replace(button, tone=Tone.PLAIN) if button.tone is Tone.MAIN else button
        for button in moves.usual_buttons(scene, decision)
        if button.target != main.target and _worth_trying(button, laid=bool(me.laid))
    ]
    return screen(
        _heading(scene.lesson),
        *hand.own_cards(scene, me),
        lines(
            _raise_matched(scene),
            refusal or lines(*explanation),
            instruction,
            question.figures(scene, me, in_dm=False),
        ),
        *rows([main, *others]),
        *moves.card_menus(scene, decision),
        accent=Accent.TURN,
    )


def _worth_trying(button: Button, *, laid: bool) -> bool:
    """Not a table's own idea of a swap, which may differ from the lesson's, nor Done with nothing laid."""
    assert isinstance(button.target, Control)
    action = read_action_code(button.target.args[-1])
    return laid if action.move is Move.DONE else not (action.move is Move.SWAP and action.cards)


def _raise_matched(scene: _LessonScene) -> str | None:
    """The Dealer answers a raise at once, so the learner would not otherwise see it."""
    if not scene.path or read_action_code(scene.path[-1]).move is not Move.RAISE:
        return None
    matched = [event for event in scene.round.log if event.what is What.MATCHED_RAISES]
    return say("tutorial.raise_matched", amount=money(matched[-1].amount))


def _ending(scene: _LessonScene) -> Screen:
    lesson, ended = scene.lesson, scene.round.result
    won = ended is not None and ended.winner == LEARNER
    following = _ORDER[_ORDER.index(lesson) + 1 :][:1]
    shown = result.result(scene)
    again = Button(say("tutorial.again"), control("learn", lesson), Tone.PLAIN if won else Tone.MAIN)
    onward = [
        Button(say("tutorial.next"), control("learn", one), Tone.MAIN if won else Tone.PLAIN)
        for one in following
    ] or [meet_button(1, Tone.MAIN if won else Tone.PLAIN)]
    return screen(
        lines(_heading(lesson), _raise_matched(scene)),
        *shown.blocks,
        lines(
            say(f"tutorial.{lesson}.{'won' if won else 'lost'}"),
            say("tutorial.finished") if won and not following else None,
        ),
        *rows([*([*onward, again] if won else [again, *onward]), menu_button(WayOn.HOME)]),
        accent=shown.accent,
    )


HANDLERS: Handlers = {
    "tutorial": open_privately,
    "tutorial-from": turn_to_lesson,
    "learn": press,
    "learn-choose": choose,
}
