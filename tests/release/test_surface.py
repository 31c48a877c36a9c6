"""A program written against a release keeps working."""

from typing import Annotated, Literal

import discord
import pytest
import typer
from discord import app_commands
from pydantic import Field, create_model
from pydantic_settings import BaseSettings

from tests.release import stored, surface
from tests.release.comparing import RELEASES, breaks, recorded

DROPPED_BY_AN_UPGRADE = [
    "5f88b51 > stored formats > table > fields > intents > fields > reply > fields > stage: is gone",
    "5f88b51 > stored formats > table > fields > kept > fields > no_extra: is gone",
    *(f"5f88b51 > stored formats > options > fields > {flag}: is gone" for flag in stored.OLD_FLAGS),
]


async def test_everything_that_a_release_offered_is_still_offered(tmp_path):
    now = await surface.describe(tmp_path)
    assert {"38d3895", "5f88b51"} <= set(RELEASES)
    found = [line for release in RELEASES for line in breaks(recorded(release), now, (release,))]
    assert found == DROPPED_BY_AN_UPGRADE, "\n".join(found)


def broken(was, now):
    return bool(breaks(was, now, ("stand-in",)))


@pytest.mark.parametrize(
    ("now", "is_break"),
    [
        (lambda hand, deck=1, *, wild=False: 0, False),
        (lambda hand, deck=1, extra=2, *, wild=False, more=3: 0, False),
        (lambda hand=(), deck=1, wild=False: 0, False),
        (lambda hand, deck=1: 0, True),
        (lambda cards, deck=1, *, wild=False: 0, True),
        (lambda hand, deck=1, *, wild=False, more: 0, True),
        (lambda hand, deck, *, wild=False: 0, True),
        (lambda hand, extra=2, deck=1, *, wild=False: 0, True),
        (lambda hand, deck=2, *, wild=False: 0, True),
        (lambda hand, *, deck=1, wild=False: 0, True),
    ],
)
def test_a_function_may_only_gain_optional_arguments(now, is_break):
    was = surface.python_name(lambda hand, deck=1, *, wild=False: 0)
    assert broken(was, surface.python_name(now)) is is_break


def slash(callback, name="start", **permissions):
    tree = app_commands.CommandTree(discord.Client(intents=discord.Intents.none()))
    needed = discord.Permissions(**permissions) if permissions else None
    group = app_commands.Group(name="cmo", description="-", default_permissions=needed)
    group.command(name=name, description=callback.__name__)(callback)
    tree.add_command(group)
    return surface.slash_commands(tree)


def test_a_slash_command_may_only_gain_choices_and_optional_options():
    async def released(_, deck: Literal["a", "b"] = "a"): ...
    async def added(_, quick: bool = False, deck: Literal["a", "b", "c"] = "a"): ...
    async def fewer_choices(_, deck: Literal["a"] = "a"): ...
    async def renamed(_, pack: Literal["a", "b"] = "a"): ...
    async def retyped(_, deck: int = 0): ...
    async def demanding(_, stake: int, deck: Literal["a", "b"] = "a"): ...

    was = slash(released)
    assert not broken(was, slash(added))
    assert all(broken(was, slash(now)) for now in (fewer_choices, renamed, retyped, demanding))
    assert broken(was, slash(released, name="open"))
    assert broken(was, slash(released, manage_guild=True))


def command_line(**commands):
    app = typer.Typer(add_completion=False)
    app.callback()(lambda: None)
    for name, command in commands.items():
        app.command(name)(command)
    return surface.command_line(app)


def test_the_command_line_may_only_gain_commands_and_optional_flags():
    def released(file: str, seed: int = 0): ...
    def added(path: str, seed: Annotated[int, typer.Option("--seed", "-s")] = 0, quiet: bool = False): ...
    def renamed(file: str, start: int = 0): ...
    def narrowed(file: str, seed: Annotated[int, typer.Option(max=9)] = 0): ...
    def demanding(file: str, other: str, seed: int = 0): ...

    was = command_line(demo=released)
    assert not broken(was, command_line(demo=added, other=demanding))
    assert all(broken(was, command_line(demo=now)) for now in (renamed, narrowed, demanding))
    assert broken(was, command_line(show=released))


def test_settings_may_only_gain_optional_ones():
    def settings(**fields):
        typed = {name: (int, default) for name, default in fields.items()}
        return surface.settings(create_model("Settings", __base__=BaseSettings, **typed))

    was = settings(workers=1)
    assert not broken(was, settings(workers=1, shards=2))
    assert broken(was, settings(processes=1))
    assert broken(was, settings(workers=2))
    assert broken(was, settings(workers=Field(1, validation_alias="PROCESSES")))
    assert broken(was, settings(workers=1, shards=...))


def test_json_may_only_gain_keys():
    was = surface.shape({"groups": [{"nulls": 0}]})
    assert not broken(was, surface.shape({"groups": [{"nulls": 1, "wilds": 0}], "deck": "caroc"}))
    assert broken(was, surface.shape({"groups": [{"eights": 0}]}))
    assert broken(was, surface.shape({"groups": [{"nulls": "0"}]}))


def test_a_break_is_named():
    assert breaks({"verbs": ["join"], "workers": 1}, {"verbs": ["sit"], "workers": 2}, ("bot",)) == [
        "bot > verbs > join: is gone",
        "bot > workers: was 1, is 2",
    ]
