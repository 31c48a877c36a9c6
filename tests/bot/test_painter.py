"""The painter's own process, and what happens when it fails."""

import asyncio
import os
import signal
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest
from PIL import Image

from bot import workers
from bot.painter import Painter
from bot.tournaments.screens.podium import PodiumPicture, PodiumPlace
from bot.ui.drawing.draw import draw
from engine.boards.games import BOARD_GAMES
from tests.bot.sample_pictures import KINDS, board

HAND = next(iter(KINDS.values()))(Random(1))


@dataclass(frozen=True)
class Signalling:
    """A picture that signals the first process to draw it."""

    how: int
    drawn: Path

    def paint(self):
        if not self.drawn.exists():
            self.drawn.touch()
            os.kill(os.getpid(), self.how)
        return Image.new("RGB", (4, 4))


class Broken:
    def paint(self):
        raise ArithmeticError("planted")


@pytest.fixture
def in_thread(painter, monkeypatch):
    """The pictures that this process has had to draw."""
    drawn, submit = [], painter._thread.submit
    monkeypatch.setattr(painter._thread, "submit", lambda *job: drawn.append(job[-1]) or submit(*job))
    return drawn


@pytest.fixture
async def painter():
    with (made := Painter()).with_a_process():
        yield made


async def test_it_draws_every_kind_as_this_process_would(painter, in_thread):
    makers = [*KINDS.values(), *(partial(board, key) for key in BOARD_GAMES)]
    pictures = [
        *(make(Random(2)) for make in makers),
        PodiumPicture((PodiumPlace("Esme", "+$1"), PodiumPlace("Gytha", "0c"))),
    ]
    assert await asyncio.gather(*map(painter.draw, pictures)) == list(map(draw, pictures))
    assert in_thread == []


async def test_a_picture_that_is_given_up_on_is_never_taken_for_the_next(painter):
    unwanted = asyncio.create_task(painter.draw(KINDS["table of seven"](Random(1))))
    await asyncio.sleep(0)
    unwanted.cancel()
    assert await painter.draw(HAND) == draw(HAND)


async def test_a_bug_in_one_picture_reaches_its_caller_and_the_process_carries_on(painter, in_thread):
    with pytest.raises(ArithmeticError, match="planted"):
        await painter.draw(Broken())
    assert await painter.draw(HAND) == draw(HAND)
    assert HAND not in in_thread


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP], ids=["dead", "stuck"])
async def test_its_work_is_done_again_and_it_is_replaced(
    painter, in_thread, monkeypatch, caplog, tmp_path, how
):
    # This signals nothing, and has the process import this module before it is hurried.
    await painter.draw(Signalling(how, tmp_path))
    monkeypatch.setattr(workers, "TIME_LIMITS", (0.3, 60))
    pictures = [Signalling(how, tmp_path / "drawn"), HAND]
    assert await asyncio.gather(*map(painter.draw, pictures)) == list(map(draw, pictures))
    assert "is replaced" in caplog.text
    assert in_thread == []


async def test_pictures_are_drawn_even_if_it_cannot_start(painter, in_thread, monkeypatch, caplog):
    monkeypatch.setattr("multiprocessing.context.SpawnProcess._Popen", Mock(side_effect=OSError))
    assert await painter.draw(HAND) == draw(HAND)
    assert in_thread == [HAND]
    assert "was dead" in caplog.text
