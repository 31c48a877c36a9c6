"""Hands weighted toward rare groups, on which two other scorers agree."""

import json
from pathlib import Path

import pytest

from engine.cards import DECKS, cards
from engine.scoring import Effect, arrange, runs, strength
from tests.engine.scoring.validator import validate

VECTORS = Path(__file__).with_name("hands.jsonl")
PARTS = 4


@pytest.mark.parametrize("part", range(PARTS))
def test_every_vector_is_scored_as_listed_and_arranged_legally(part):
    lines = VECTORS.read_text("utf-8").splitlines()
    assert len(lines) > 3000
    for line in lines[part::PARTS]:
        vector = json.loads(line)
        case = cards(vector["cards"]), DECKS[vector["deck"]], frozenset(map(Effect, vector["effects"]))
        arrangement = arrange(*case)
        assert [[group.kind, group.nulls] for group in arrangement.groups] == vector["groups"], line
        assert runs(*case) == {int(length): wilds for length, wilds in vector["runs"].items()}, line
        assert strength(*case) == arrangement.strength, line
        validate(arrangement, *case)
