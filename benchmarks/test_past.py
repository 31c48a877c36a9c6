"""The earlier players that sharp ones are measured against."""

import subprocess

import pytest

from benchmarks import past


def test_an_earlier_player_thinks_with_the_code_of_its_commit(tmp_path, monkeypatch):
    sources = {
        "advice.py": "ADVICE = 'as it was'",
        "computer/characters.py": "from types import SimpleNamespace as S\nCHARACTERS = {-7: S(key='quill')}",
        "computer/player.py": "from engine.advice import ADVICE\ndef choose_as(*_): return ADVICE",
    }
    (tmp_path / "engine/computer").mkdir(parents=True)
    for name, source in sources.items():
        (tmp_path / "engine" / name).write_text(source)
    for command in ("init", "add .", "-c user.name=a -c user.email=a@example.org commit -m old", "tag old"):
        subprocess.run(["git", *command.split()], cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.setattr(past, "REPOSITORY", tmp_path)
    assert past.players_at("old")["quill"](None, 0) == "as it was"
    with pytest.raises(LookupError):
        past.players_at("no-such-commit")
