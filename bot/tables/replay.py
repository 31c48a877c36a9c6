"""One step of a replay, of any game, with the controls that lead to the others."""

from collections.abc import Callable

from bot.tables.game import Replay
from bot.ui.controls import Control
from bot.ui.names import Names
from bot.ui.screens import Accent, Button, Screen, Tone, lines, more_menu, rows, screen
from bot.ui.text import say

LONG = 12
"""Steps, past which it takes too long to get anywhere with Next alone."""
MOST_JUMPS = 24

Leading = Callable[[int, str], Control]
"""To a step. The word keeps ids apart when two lead to the same one."""


def replay_step(
    told: Replay,
    step: int,
    names: Names,
    words: bool,
    *,
    at: int | None,
    to: Leading,
    out: Button | None = None,
) -> Screen:
    last = told.last_step
    step = min(max(step, 0), last)
    heading, body = told.step(step, names, words)

    def button(label: str, number: int, tone: Tone = Tone.PLAIN) -> Button:
        disabled = number == step or not 0 <= number <= last
        return Button(say(f"history.button.{label}"), to(number, label), tone, disabled)

    place = say("history.place_at" if at else "history.place", step=step + 1, steps=last + 1, at=at)
    jumps = (
        Button(say("history.jump.step", step=number + 1), to(number, "jump"))
        for number in sorted({last * part // MOST_JUMPS for part in range(MOST_JUMPS + 1)})
    )
    return screen(
        lines(heading, place),
        *body,
        *rows([button("back", step - 1), button("next", step + 1, Tone.MAIN), button("result", last), out]),
        more_menu(say("history.jump.menu"), 0, jumps) if last > LONG else None,
        accent=Accent.RESULT,
    )
