"""What each use of discord.py's internals saves: `python -m benchmarks.internals`.

Memory is traced with the collector off. What is left then is what a full collection would have to find,
had it lived long enough to reach the oldest generation. Times are processor times.
"""

import asyncio
import gc
import io
import json
import tracemalloc
from collections.abc import Callable
from functools import cache, partial
from time import process_time
from typing import Any

import discord
from discord import ui

from benchmarks.report import hardware, table
from bot.discord_io.internals import Upload, forget_message, own_response, sweep_buckets_seldom
from bot.discord_io.layout import framed
from bot.onion.pictures.hand import HandPicture
from bot.ui.controls import control
from bot.ui.screens import Button, Choice, Image, Menu, rows, screen
from engine.cards import DeckName

REPEATS = 300
PICTURE_BYTES = 30_000
BUCKETS = 6_000
"""1,000 tables, each with a channel and two DMs, and two kinds of request to each."""
NEW_BUCKETS = 200


def container() -> ui.Container[Any]:
    """About the size of a player's hand: a picture, some text, a menu of ten cards and five buttons."""
    options = [discord.SelectOption(label=f"Card {n}", value=str(n)) for n in range(10)]
    return ui.Container(
        *(ui.TextDisplay(f"{n} " * 100) for n in range(3)),
        ui.MediaGallery(discord.MediaGalleryItem("attachment://cards.png", description="Ten cards")),
        ui.ActionRow(ui.Select(custom_id="menu", options=options)),
        ui.ActionRow(*(ui.Button(label=f"Button {n}", custom_id=f"button:{n}") for n in range(5))),
    )


def as_view() -> object:
    return ui.LayoutView(timeout=None).add_item(container()).to_components()


def as_components() -> object:
    """The same hand."""
    shown = screen(
        *(f"{n} " * 100 for n in range(3)),
        Image(HandPicture(DeckName.STANDARD, False, ()), "Ten cards"),
        Menu("", control("menu"), tuple(Choice(f"Card {n}", str(n)) for n in range(10))),
        *rows(Button(f"Button {n}", control("button", n)) for n in range(5)),
    )
    return framed(shown).to_components()


def timed(work: Callable[[], object]) -> str:
    work()
    start = process_time()
    for _ in range(REPEATS):
        work()
    return f"{(process_time() - start) / REPEATS * 1000:.3f} ms"


def upload(kind: type[discord.File]) -> None:
    kind(io.BytesIO(bytes(PICTURE_BYTES)), "cards.png").close()


@cache
def press_json() -> str:
    """A press on a hand in a DM."""
    user = {"id": "1", "username": "esme", "discriminator": "0", "avatar": None}
    message = {"id": "2", "type": 0, "content": "", "author": user}
    payload = {
        "id": "3",
        "application_id": "4",
        "type": 3,
        "version": 1,
        "token": "t" * 200,
        "attachment_size_limit": 10_000_000,
        "user": user,
        "channel": {"id": "5", "type": 1, "recipients": [user]},
        "data": {"custom_id": "button:0", "component_type": 2},
        "message": message | {"components": [container().to_component_dict()]},
    }
    return json.dumps(payload)


def answered(
    client: discord.Client, response: Callable[[discord.Interaction], Any], *, forget: bool
) -> object:
    interaction = discord.Interaction(data=json.loads(press_json()), state=client._connection)
    if forget:
        forget_message(interaction)
    return interaction, response(interaction)


def weigh(make: Callable[[], object], *, held: bool) -> str:
    """What each leaves in memory: while it is held, or else once it is dropped and until a collection."""
    make()
    gc.collect()
    gc.disable()
    objects = len(gc.get_objects())
    tracemalloc.start()
    kept = [make() for _ in range(REPEATS)]
    if held:
        gc.collect()
    else:
        kept.clear()
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    objects = len(gc.get_objects()) - objects
    gc.enable()
    return f"{size / REPEATS / 1000:.1f} KB, {objects / REPEATS:.0f} objects"


def new_bucket(*, seldom: bool) -> str:
    client = discord.Client(intents=discord.Intents.none())
    client.http._buckets = {f"old {n}": discord.http.Ratelimit(None) for n in range(BUCKETS)}
    if seldom:
        sweep_buckets_seldom(client)
    start = process_time()
    for n in range(NEW_BUCKETS):
        client.http.get_ratelimit(f"new {n}")
    return f"{(process_time() - start) / NEW_BUCKETS * 1000:.3f} ms"


async def main() -> None:
    client = discord.Client(intents=discord.Intents.none())
    client._connection.user = discord.ClientUser(
        state=client._connection, data={"id": "4", "username": "bot", "discriminator": "0", "avatar": None}
    )
    held, dropped = partial(weigh, held=True), partial(weigh, held=False)
    figures = [
        ("`Components`: making a hand's", timed(as_view), timed(as_components)),
        (
            "`Upload`: left by a sent picture",
            dropped(lambda: upload(discord.File)),
            dropped(lambda: upload(Upload)),
        ),
        (
            "`own_response`: left by a press",
            dropped(lambda: answered(client, lambda one: one.response, forget=True)),
            dropped(lambda: answered(client, own_response, forget=True)),
        ),
        (
            "`forget_message`: held by a press that is kept",
            held(lambda: answered(client, own_response, forget=False)),
            held(lambda: answered(client, own_response, forget=True)),
        ),
        (
            f"`sweep_buckets_seldom`: a new rate limit beside {BUCKETS:,}",
            new_bucket(seldom=False),
            new_bucket(seldom=True),
        ),
    ]
    print(hardware())
    print(table(("", "without", "with"), figures))


if __name__ == "__main__":
    asyncio.run(main())
