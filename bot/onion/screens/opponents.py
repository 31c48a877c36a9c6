"""The computers as the ladder presents them: what they look like, where they are found and what they say."""

from collections.abc import Collection, Sequence
from enum import StrEnum, auto

from bot.onion.pictures.portraits import LadderPicture, PicturedRung, Portrait, RungMark
from bot.ui.screens import Image
from bot.ui.text import listed, say
from engine.computer.characters import CHARACTERS
from engine.values import PlayerId


class Moment(StrEnum):
    """Something that the whole table saw, from the opponent's side."""

    GREETING = auto()
    WON_ROUND = auto()
    LOST_ROUND = auto()
    FOLDED = auto()
    SAW_FOLD = auto()
    LEVEL = auto()
    WON_MATCH = auto()
    LOST_MATCH = auto()


def name(who: PlayerId) -> str:
    return say(f"computers.name.{CHARACTERS[who].key}")


def haunt(who: PlayerId) -> str:
    return say(f"opponents.haunt.{CHARACTERS[who].key}")


def introduction(who: PlayerId) -> str:
    return say(f"opponents.introduction.{CHARACTERS[who].key}")


def title(who: PlayerId) -> str:
    """What a player is called for beating them."""
    return say(f"opponents.title.{CHARACTERS[who].key}")


def remark(who: PlayerId, moment: Moment, turn: int) -> str:
    """Each `turn` takes the next of their lines. It is given no cards, so it can give none away."""
    lines = say(f"opponents.says.{CHARACTERS[who].key}.{moment}").splitlines()
    return say("opponents.remark", name=name(who), words=lines[turn % len(lines)])


def portrait(who: PlayerId, caption: str = "") -> Image:
    alt = say(
        "opponents.captioned" if caption else "opponents.portrait",
        caption=caption,
        looks=say(f"opponents.looks.{CHARACTERS[who].key}"),
        haunt=haunt(who),
    )
    return Image(Portrait(who, name(who), haunt(who), caption), alt)


def ladder_picture(rungs: Sequence[PlayerId], beaten: int, starred: Collection[PlayerId]) -> Image:
    """The first `beaten` of the rungs have been won."""

    def progress(index: int) -> RungMark:
        if index < beaten:
            return RungMark.STARRED if rungs[index] in starred else RungMark.BEATEN
        return RungMark.NEXT if index == beaten else RungMark.UNMET

    pictured = tuple(PicturedRung(who, name(who), progress(index)) for index, who in enumerate(rungs))
    described = (say(f"opponents.ladder.{rung.progress}", name=rung.name) for rung in pictured)
    return Image(
        LadderPicture(pictured),
        say("opponents.ladder.alt", rungs=listed(described, "unit")),
    )
