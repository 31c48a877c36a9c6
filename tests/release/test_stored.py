"""A stored value means what it meant when it was stored, whatever the engine's defaults become."""

import json
import lzma
import re
import shutil
import subprocess
import sys
import traceback
from dataclasses import make_dataclass
from pathlib import Path

import pytest
from pydantic import BaseModel

import engine
from data.formats import Format, Unreadable
from engine.round.events import Event
from engine.rules import Rules
from tests.release import stored
from tests.release.comparing import RECORDS, RELEASES

ROOT = Path(__file__).parents[2]
MIGRATED = {
    "tables": ("intents", "kept"),  # tests/data/test_old_orders.py checks what becomes of these,
    "options": stored.OLD_FLAGS,  # and tests/fixtures/test_old_modes.py of these.
}


def recorded_values(release):
    return json.loads(lzma.decompress((RECORDS / release / "values.json.xz").read_bytes()))


def as_far_as(was, now):
    """`now` without the fields that were added after `was`."""
    if isinstance(was, dict) and isinstance(now, dict):
        return {key: as_far_as(was[key], part) for key, part in now.items() if key in was}
    if isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        return list(map(as_far_as, was, now))
    return now


def assert_same(was, now):
    for kind, values in was.items():
        assert values, f"no {kind} were recorded"
        for then, today in zip(values, now[kind], strict=True):
            if kind in MIGRATED:
                then = {field: value for field, value in then.items() if field not in MIGRATED[kind]}
            assert as_far_as(then, today) == then, kind


@pytest.mark.parametrize("release", RELEASES)
def test_the_fixtures_decode_to_the_values_that_a_release_read(release):
    for fixture, was in recorded_values(release).items():
        assert_same(was, stored.values_in(fixture))


LATER_VERSION = """
import json
from data.formats import Format
from engine.rules import Rules
from tests.release.stored import spelled_out, values_in

print(json.dumps({
    "values": values_in("schema-2.db"),
    "defaults": spelled_out(Rules()),
    "written": Format(Rules).encode(Rules()).decode(),
}))
"""


def edit(path, pattern, replacement):
    text, edits = re.subn(pattern, replacement, path.read_text(encoding="utf-8"), count=1)
    assert edits, f"{pattern} is not in {path.name}"
    path.write_text(text, encoding="utf-8")


def test_new_defaults_and_a_new_modifier_change_nothing_stored(tmp_path):
    later = shutil.copytree(Path(engine.__file__).parent, tmp_path / "engine")
    edit(later / "rules.py", r"    FOOL = 11\n", r"\g<0>    LUGGAGE = 99\n")
    edit(later / "rules.py", r"stake: Cents = \d+", "stake: Cents = 17")
    edit(later / "round/events.py", r"count: int = 0", "count: int = 3")
    edit(later / "scoring/model.py", r"picture: bool = False", "picture: bool = True")
    script = f"import sys; sys.path[:0] = {[str(tmp_path), str(ROOT)]!r}\n{LATER_VERSION}"
    seen = json.loads(subprocess.check_output([sys.executable, "-c", script], timeout=60))

    assert (seen["defaults"]["stake"], seen["defaults"]["modifiers"][-1]) == (17, 99)
    assert_same(recorded_values("38d3895")["schema-2.db"], seen["values"])
    written = json.loads(seen["written"])
    assert (written["stake"], sorted(written["modifiers"])) == (17, seen["defaults"]["modifiers"])


def test_a_field_is_written_only_if_leaving_it_out_would_mean_something_else():
    rules = Format(Rules)
    assert rules.encode(rules.decode("{}")) == b"{}"
    assert rules.encode(rules.decode('{"stake": 6, "limit": 20}')) == b'{"stake":6}'


def test_a_field_that_loses_its_default_may_still_be_left_out():
    member = make_dataclass("Member", [("player", int), ("missed", int)])
    assert Format(member).decode('{"player": 1}') == member(1, 0)


def test_a_new_default_is_refused_with_the_line_to_add():
    member = make_dataclass("Member", [("player", int), ("hat", str, "pointy")])
    with pytest.raises(LookupError, match=r'"Member\.hat": <literal>,` to LEFT_OUT in data/formats\.py'):
        Format(member).encode(member(1))


def test_a_pydantic_model_is_refused_since_it_would_keep_its_own_defaults():
    class Chosen(BaseModel):
        daily: int = 500

    with pytest.raises(NotImplementedError, match="Make Chosen a dataclass"):
        Format(Chosen).decode("{}")


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (Event, '{"cards": ["Qs"'),
        (Event, '{"cards": ["Qs"]}'),
        (Event, b'{"cards": ["Qs\xff"]}'),
        (Rules, '{"stake": 0, "note": "Qs"}'),
    ],
)
def test_what_cannot_be_read_is_reported_without_its_cards(kind, text):
    with pytest.raises(Unreadable) as caught:
        Format(kind).decode(text)
    assert "Qs" not in "".join(traceback.format_exception(caught.value))
