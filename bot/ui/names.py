"""Players' names, made safe: whatever someone calls themselves stays text, and is theirs alone."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from copy import copy

from bot.ui.drawing.lettering import TAG, drawable
from bot.ui.text import say
from data.players import Player
from engine.computer.characters import CHARACTERS
from engine.values import PlayerId

LONGEST_NAME = 20
BRIEF_NAME = 10
ALWAYS_SHOWN = 7
"""How much of a name every picture has room for."""

_JOINER = "\u200d"
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]()-]")
# A zero-width space after these stops mentions, links, invites, emoji codes and numbered lists.
_TRIGGERS = re.compile(r"[@:.]")


def one_line(text: str) -> str:
    """With no control or direction characters."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    if spaced.isprintable():
        return spaced
    kept = "".join(c for c in spaced if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return kept.strip() if kept.strip(_JOINER + " ") else ""


def plain(name: str) -> str:
    """One short line: for labels and pictures."""
    kept = one_line(name)
    if len(kept) > LONGEST_NAME:
        return kept[: LONGEST_NAME - 1] + "…"
    return kept or say("common.nameless")


def inert(text: str) -> str:
    """Users' text, safe to put in a message."""
    if text.isascii() and text.isalnum():
        return text
    escaped = _TRIGGERS.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", text))
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)
    return f"\u2068{escaped}\u2069" if right_to_left else escaped


class Names:
    """Call it for a name that is safe in a message. No two of them look alike, in text or in a picture."""

    def __init__(self, players: Mapping[PlayerId, Player]) -> None:
        self._names = _distinct(players.values())

    def __call__(self, player: PlayerId) -> str:
        return self.plain(player) if player in CHARACTERS else inert(self.plain(player))

    def plain(self, player: PlayerId) -> str:
        return _computer(player) if player in CHARACTERS else self._names.get(player) or say("common.erased")

    def brief(self) -> "Names":
        """The same names cut shorter, for a crowded screen."""
        cut = copy(self)
        cut._names = {player: _shortened(name) for player, name in self._names.items()}
        return cut


def _shortened(name: str) -> str:
    """It keeps the tag, and as much of the name as sets it apart."""
    stem = TAG.sub("", name)
    for length in range(BRIEF_NAME - 1, len(stem) - 1):
        if _look(stem[:length]) == _look(stem):
            return stem[:length].rstrip() + "…" + name[len(stem) :]
    return name


def _computer(player: PlayerId) -> str:
    return say("common.computer", name=say(f"computers.name.{CHARACTERS[player].key}"))


def _look(name: str) -> str:
    """What is sure to be seen of a name. A tag that someone has typed themselves is no part of it."""
    drawn = drawable(name)
    return (TAG.sub("", drawn) if "#" in drawn else drawn).casefold().replace(" ", "")[:ALWAYS_SHOWN]


def _distinct(people: Iterable[Player]) -> Mapping[PlayerId, str]:
    """Names that look alike, or like a computer's, or that cannot be drawn, are numbered."""
    known = sorted((one.id, one.name) for one in people)
    names = {player: say("common.erased") if name is None else plain(name) for player, name in known}
    alike = defaultdict(list)
    for player, name in names.items():
        alike[_look(name)].append(player)
    taken = {"", *(_look(_computer(player)) for player in CHARACTERS)}
    for look, players in alike.items():
        if len(players) > 1 or look in taken:
            names.update({player: f"{names[player]} #{number}" for number, player in enumerate(players, 1)})
    return names
