"""Screens as the simulator's preview lays them out on a phone.

Posting thousands of screens takes minutes, but they share most of their blocks. So each different block is
posted once, and the page then puts every screen together from copies of what it rendered.
"""

import re
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import chain, count

from msgspec import structs

from bot.discord_io import render
from bot.ui.controls import Control, control
from bot.ui.screens import MAX_TEXT, Buttons, Menu, Screen, units
from tests.browser.phone import phone, settled

MESSAGES_IN_VIEW = 45
_COMPONENTS_IN_A_MESSAGE = 38
_LAID_AT_ONCE = 200
"""Further down a page, the browser rounds its figures."""
_DIGIT = re.compile(r"(<[^>]*>)|[0-9]")
_HEIGHTS = "boxes => boxes.map(box => box.getBoundingClientRect().height)"
_KEEP_BLOCKS = """boxes => {
    for (const box of boxes) window.blocks.push(...[...box.children].map(block => block.cloneNode(true)));
}"""
# All are added before any is measured, so that the page is laid out once.
_PUT_TOGETHER = """(shown, screens) => {
    const boxes = screens.map(([places, size]) => {
        const box = shown.cloneNode(false);
        box.append(...places.map(place => window.blocks[place].cloneNode(true)));
        box.querySelector("img.gallery-image").style.aspectRatio = size.join(" / ");
        return box;
    });
    shown.after(...boxes);
    const measured = boxes.map((box, n) => [
        box.getBoundingClientRect().height,
        box.querySelector("img.gallery-image").getBoundingClientRect().width / screens[n][1][0],
    ]);
    boxes.forEach(box => box.remove());
    return measured;
}"""


@dataclass(frozen=True)
class Laid:
    height: float
    scale: float
    """Of its picture."""


class Viewer:
    """A page that shows the world's channel."""

    def __init__(self, world, preview, page):
        self._channel = world.bot.get_channel(world.channel.id)
        self._preview = preview
        self._page = page
        self._sent = []

    async def heights(self, screens):
        """Of every screen in view, once these have been posted."""
        return await (await self._show(screens)).evaluate_all(_HEIGHTS)

    async def _show(self, screens):
        """Post these in place of the last, and give their elements."""
        for message in self._sent:
            await message.delete()
        self._sent = [
            await self._channel.send(**render.message_parts(one), files=await render.picture_files(one))
            for one in screens
        ]
        await self._preview.refresh()
        await self._page.locator(f'article[data-message-id="{self._sent[-1].id}"]').wait_for(state="attached")
        await settled(self._page)
        return self._page.locator("article .component-container")

    async def measure(self, screens, size_of):
        """Screens that each have a picture, whose size in pixels `size_of` gives."""
        example = screens[0].image
        looks = [[example if block is one.image else _look(block) for block in one.blocks] for one in screens]
        # The picture goes last, since it cannot be copied once its message has gone.
        blocks = sorted(dict.fromkeys(chain(*looks)), key=lambda block: block is example)
        places = {block: place for place, block in enumerate(blocks)}
        packed = list(_packed(places))
        await self._page.evaluate("window.blocks = []")
        for start in range(0, len(packed), MESSAGES_IN_VIEW):
            boxes = await self._show(packed[start : start + MESSAGES_IN_VIEW])
            await boxes.evaluate_all(_KEEP_BLOCKS)
        assert await self._page.evaluate("window.blocks.length") == len(places)
        recipes = [
            ([places[block] for block in look], size_of(one.image.picture))
            for one, look in zip(screens, looks, strict=True)
        ]
        measured = []
        for start in range(0, len(recipes), _LAID_AT_ONCE):
            measured += await boxes.last.evaluate(_PUT_TOGETHER, recipes[start : start + _LAID_AT_ONCE])
        return [Laid(*one) for one in measured]


def _look(block, ids=None):
    """The block without what takes no room: its ids, and which digits it has, as all are equally wide."""
    if isinstance(block, str):
        return _DIGIT.sub(lambda found: found[1] or "0", block)

    def blank(target):
        return control("none", next(ids) if ids else 0) if isinstance(target, Control) else target

    if isinstance(block, Buttons):
        return Buttons(
            tuple(structs.replace(button, target=blank(button.target)) for button in block.buttons)
        )
    if isinstance(block, Menu):
        chosen = tuple(choice for choice in block.choices if choice.chosen) or block.choices[:1]
        plain = (structs.replace(choice, value=str(n), description="") for n, choice in enumerate(chosen))
        return structs.replace(block, control=blank(block.control), choices=tuple(plain), fewest=1)
    return block


def _packed(blocks):
    """As few messages as will hold the blocks, in order."""
    ids, held, components, text = count(), [], 0, 0
    for block in blocks:
        more_components = 1 + (len(block.buttons) if isinstance(block, Buttons) else isinstance(block, Menu))
        more_text = units(block) if isinstance(block, str) else 0
        if components + more_components > _COMPONENTS_IN_A_MESSAGE or text + more_text > MAX_TEXT:
            yield Screen(tuple(held))
            held, components, text = [], 0, 0
        held.append(_look(block, ids))
        components, text = components + more_components, text + more_text
    yield Screen(tuple(held))


@asynccontextmanager
async def viewing(world, browser):
    reader = world.member("Reader").actor
    async with (
        phone(browser) as page,
        world.env.preview(world.channel, viewers=[reader], layout="channel") as preview,
    ):
        await page.goto(preview.url)
        await settled(page)
        yield Viewer(world, preview, page)
