import pytest

from data.table_record import TableOptions, TableRecord
from engine.game import Wait
from engine.round.events import Event, What
from engine.rules import Rules
from engine.values import evolve

MADE_WITH = {
    "a dataclass": ("stake", lambda value: Rules(stake=value, quick=True)),
    "one with slots": ("amount", lambda value: Event(What.BET, 1, None, value, by_clock=True)),
    "a generic one": ("version", lambda value: TableRecord(1, 2, 3, "onion", TableOptions(), None, value)),
    "a Struct": ("turns", lambda value: Wait("draw", (1, 2), turns=value)),
}


@pytest.mark.parametrize(("field", "made"), MADE_WITH.values(), ids=MADE_WITH)
def test_a_copy_differs_only_in_what_was_changed_and_leaves_the_original(field, made):
    original = made(5)
    assert evolve(original, **{field: 10}) == made(10)
    assert original == made(5)
