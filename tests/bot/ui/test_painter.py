"""The painter's own process, and what happens when it fails."""

import asyncio
import os
import signal
from dataclasses import dataclass
from functools import partial
from random import Random

import pytest
from PIL import Image

from benchmarks.pictures import KINDS, board
from bot.tournaments.screens.podium import PodiumPicture, PodiumPlace
from bot.ui.drawing import painter as painting
from bot.ui.drawing.draw import draw
from bot.ui.drawing.painter import Painter
from engine.boards.games import BOARD_GAMES
from tests.process.standin.server import until

HAND = next(iter(KINDS.values()))(Random(1))


@dataclass(frozen=True)
class Signalling:
    """A picture that signals any process that draws it, but for the one that made it."""

    how: int
    maker: int = os.getpid()

    def paint(self):
        if os.getpid() != self.maker:
            os.kill(os.getpid(), self.how)
        return Image.new("RGB", (4, 4))


class Broken:
    def paint(self):
        raise ArithmeticError("planted")


@pytest.fixture
def in_thread(monkeypatch):
    """The pictures that this process has had to draw."""
    drawn = []
    monkeypatch.setattr(painting.draw, "draw", lambda picture: drawn.append(picture) or draw(picture))
    return drawn


@pytest.fixture
async def painter():
    async with (made := Painter()).with_a_process():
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
async def test_its_work_is_done_again_and_it_is_replaced(painter, in_thread, monkeypatch, caplog, how):
    await painter.draw(HAND)
    first, pictures = painter._process, [Signalling(how), HAND]
    with monkeypatch.context() as hurried:
        hurried.setattr(painting, "STUCK_AFTER", 0.1)
        hurried.setattr(painting, "REPLACED_AFTER", 0)
        first._watch.cancel()
        first._watch = None
        assert await asyncio.gather(*map(painter.draw, pictures)) == list(map(draw, pictures))
        await until(lambda: painter._process not in (None, first))
    assert "dead or stuck" in caplog.text
    assert await painter.draw(HAND) == draw(HAND)
    assert in_thread == pictures


async def test_pictures_are_drawn_even_if_it_cannot_start(monkeypatch, tmp_path, caplog):
    monkeypatch.setattr("sys.executable", str(tmp_path / "no-python"))
    async with (painter := Painter()).with_a_process():
        assert await painter.draw(HAND) == draw(HAND)
    assert "could not start" in caplog.text
