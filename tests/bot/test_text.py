"""The catalogues and the code agree."""

import ast
import re
from enum import StrEnum
from pathlib import Path

import pytest

from bot.refusals import refusal_text
from bot.text import catalogue
from engine.refusal import Refusal
from engine.round.actions import Ask
from engine.round.events import What
from engine.round.magic import Declaration
from engine.round.results import Ending, Margin
from engine.round.state import Phase
from engine.table.state import Closing

ROOT = Path(__file__).parents[2]
KEYS = {re.sub(r"\.(one|other)$", "", key) for key in catalogue()} | set(catalogue())


def strings_in_the_source():
    for path in [*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/*.py")]:
        yield from ast.walk(ast.parse(path.read_text("utf-8")))


def test_every_key_spelled_out_in_the_source_has_text():
    said = [
        node.args[0]
        for node in strings_in_the_source()
        if getattr(getattr(node, "func", 0), "id", 0) == "say"
    ]
    keys = {node.value for node in said if isinstance(node, ast.Constant)}
    assert len(keys) > 100
    assert keys - KEYS == set()


def test_every_text_could_be_reached_from_the_source():
    files = "|".join({key.partition(".")[0] for key in KEYS})
    patterns = [r"\w+\.refusal\..+"]
    for node in strings_in_the_source():
        parts = (
            node.values
            if isinstance(node, ast.JoinedStr)
            else [node]
            if isinstance(node, ast.Constant)
            else []
        )
        pattern = "".join(
            re.escape(str(part.value)) if isinstance(part, ast.Constant) else ".+" for part in parts
        )
        if re.match(rf"({files})\\\.", pattern):
            patterns.append(pattern)
    reachable = re.compile(f"({'|'.join(patterns)})([._].+)?")
    assert [key for key in catalogue() if not reachable.fullmatch(key)] == []


@pytest.mark.parametrize(
    ("pattern", "members"),
    [
        ("hand.ask.{}", Ask),
        ("table.turn.{}", Ask),
        ("table.phase.{}", set(Phase) - {Phase.BETTING}),
        ("events.{}", set(What) - {What.DECLARED}),
        ("events.declared.{}", Declaration),
        ("table.force.{}", Declaration),
        ("moves.declare.{}.does", Declaration),
        ("result.headline.{}", Ending),
        ("result.margin.{}", Margin),
        ("lobby.closing.{}", Closing),
    ],
)
def test_everything_the_engine_can_say_has_text(pattern, members):
    assert {pattern.format(member) for member in members} - KEYS == set()


async def test_every_reason_for_refusing_has_a_sentence(world):
    reasons = [
        reason for kind in StrEnum.__subclasses__() if kind.__name__.endswith("Reason") for reason in kind
    ]
    assert len(reasons) > 40
    assert all(refusal_text(Refusal(reason)) for reason in reasons)
