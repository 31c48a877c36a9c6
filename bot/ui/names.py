"""Players' names, made safe: whatever someone calls themselves stays text."""

import re
import unicodedata
from collections.abc import Mapping

from bot.ui.text import say
from data.players import Player
from engine.computer.characters import CHARACTERS
from engine.values import PlayerId

LONGEST_NAME = 20

_JOINER = "\u200d"
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]()-]")
# A zero-width space after these stops mentions, links, invites, emoji codes and numbered lists.
_TRIGGERS = re.compile(r"[@:.]")


def plain(name: str) -> str:
    """One short line with no control or direction characters: for labels and pictures."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    kept = "".join(
        c for c in spaced if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    ).strip()
    if len(kept) > LONGEST_NAME:
        return kept[: LONGEST_NAME - 1] + "…"
    return kept if kept.strip(_JOINER) else say("common.nameless")


def inert(text: str) -> str:
    """Users' text, safe to put in a message."""
    escaped = _TRIGGERS.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", text))
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)
    return f"\u2068{escaped}\u2069" if right_to_left else escaped


class Names:
    """Call it for a name that is safe in a message."""

    def __init__(self, players: Mapping[PlayerId, Player]) -> None:
        self._players = players

    def __call__(self, player: PlayerId) -> str:
        return self.plain(player) if player in CHARACTERS else inert(self.plain(player))

    def plain(self, player: PlayerId) -> str:
        if character := CHARACTERS.get(player):
            return say("common.computer", name=say(f"computers.name.{character.key}"))
        known = self._players.get(player)
        return plain(known.name) if known and known.name is not None else say("common.erased")
