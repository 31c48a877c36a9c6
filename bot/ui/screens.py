"""A message's layout as a value, so that two can be compared before one is sent."""

import hashlib
from collections.abc import Callable, Iterable
from enum import IntEnum, auto
from functools import cached_property

from msgspec import Struct, msgpack, structs

from bot.ui.controls import MORE, Control, control, read_control
from bot.ui.drawing.canvas import WIDTH
from bot.ui.drawing.draw import Picture
from bot.ui.names import inert
from data.ids import UserId
from data.receipts import Digests

BUTTONS_IN_A_ROW = 5
MAX_TEXT = 4000
MAX_ALT = 1024


class Accent(IntEnum):
    PLAIN = 0x8A8F98
    FELT = 0x2E8B57
    TURN = 0xF0B232
    RESULT = 0x8E5BD6
    ALARM = 0xD83C3E


class Tone(IntEnum):
    PLAIN = auto()
    MAIN = auto()
    GOOD = auto()
    DANGER = auto()


class Image(Struct, frozen=True, dict=True):
    picture: Picture
    alt: str

    @cached_property
    def picture_height(self) -> int:
        """A picture that cannot tell its height without being drawn is taken to be square."""
        return getattr(self.picture, "height", WIDTH)

    @cached_property
    def picture_digest(self) -> int:
        return _digest(type(self.picture).__name__, self.picture)


class Button(Struct, frozen=True):
    label: str
    target: Control | str
    """A control, or the address of a link."""
    tone: Tone = Tone.PLAIN
    disabled: bool = False
    note: str = ""
    """Shown only where the button is a choice in a `more_menu`."""

    def as_main(self) -> "Button":
        return Button(self.label, self.target, Tone.MAIN, self.disabled, self.note)

    def with_control(self, changed: Callable[[Control], Control]) -> "Button":
        """A link stays as it is."""
        return self if isinstance(self.target, str) else structs.replace(self, target=changed(self.target))


class Buttons(Struct, frozen=True):
    buttons: tuple[Button, ...]


class Choice(Struct, frozen=True):
    label: str
    value: str
    description: str = ""
    chosen: bool = False


class Menu(Struct, frozen=True):
    placeholder: str
    control: Control
    choices: tuple[Choice, ...]
    fewest: int = 1
    most: int = 1
    serial: int = 0
    """If set, unique in its message. A client may keep a menu's old ticks until this changes."""


class MemberMenu(Menu, frozen=True):
    """Discord fills it with the server's members, so it has no choices of ours. A value is a user's id."""


class ChannelMenu(Menu, frozen=True):
    """The same, with its text channels."""

    chosen: int | None = None


class Divider(Struct, frozen=True):
    pass


Block = str | Image | Buttons | Menu | Divider


class Screen(Struct, frozen=True, dict=True):
    blocks: tuple[Block, ...]
    accent: Accent = Accent.PLAIN
    pings: tuple[UserId, ...] = ()
    """The only Discord users whom this message may notify."""
    plain: bool = False
    """Text and buttons as an ordinary message, since a notification shows no other kind's words."""
    silent: bool = False
    """As a new message it shows as unread, but makes no sound."""
    stop: str | None = None
    """On a notice, the `Stop` that it offers."""

    @cached_property
    def digests(self) -> Digests:
        """A message is unchanged if these are, and by no other test."""
        picture = image.picture_digest if (image := self.image) else 0
        blocks = [(one.picture_digest, one.alt) if isinstance(one, Image) else one for one in self.blocks]
        return Digests(_digest(blocks, self.accent, self.pings), picture)

    @property
    def image(self) -> Image | None:
        """A screen has at most one."""
        for block in self.blocks:
            if isinstance(block, Image):
                return block
        return None

    @property
    def controls(self) -> list[Button]:
        """Each live button that is no link, and each choice of a `more_menu` as the button that it was."""
        found = []
        for block in self.blocks:
            if isinstance(block, Buttons):
                found += [
                    one for one in block.buttons if isinstance(one.target, Control) and not one.disabled
                ]
            elif isinstance(block, Menu) and block.control.verb == MORE:
                found += [Button(one.label, read_control(one.value)) for one in block.choices]
        return found

    @property
    def fits(self) -> bool:
        return sum(units(block) for block in self.blocks if isinstance(block, str)) <= MAX_TEXT

    def in_words(self) -> "Screen":
        """With its picture's alt text in place of the picture, if there is room for that."""
        told = (inert(block.alt) if isinstance(block, Image) else block for block in self.blocks)
        whole = structs.replace(self, blocks=tuple(filter(None, told)))
        without = tuple(block for block in self.blocks if not isinstance(block, Image))
        return whole if whole.fits else structs.replace(self, blocks=without)

    def with_controls(self, changed: Callable[[Control], Control]) -> "Screen":
        """The same, with each control replaced."""
        return structs.replace(self, blocks=tuple(_with_controls(block, changed) for block in self.blocks))


def _with_controls(block: Block, changed: Callable[[Control], Control]) -> Block:
    if isinstance(block, Buttons):
        return Buttons(tuple(one.with_control(changed) for one in block.buttons))
    if not isinstance(block, Menu):
        return block
    if block.control.verb != MORE:
        return structs.replace(block, control=changed(block.control))
    choices = (structs.replace(one, value=str(changed(read_control(one.value)))) for one in block.choices)
    return structs.replace(block, choices=tuple(choices))


def screen(*blocks: Block | None, accent: Accent = Accent.PLAIN) -> Screen:
    """A screen of the blocks that are not None or empty."""
    return Screen(tuple(filter(None, blocks)), accent)


def _digest(*values: object) -> int:
    """The same in every process, as `hash` is not."""
    return int.from_bytes(hashlib.blake2b(msgpack.encode(values), digest_size=7).digest()) + 1


def units(text: str) -> int:
    """Length in UTF-16, the strictest way that Discord might count."""
    return len(text.encode("utf-16-le")) // 2


def countdown(deadline: float | None) -> str:
    """As Discord's live "in 40 seconds"."""
    return f"<t:{int(deadline)}:R>" if deadline else ""


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def rows(buttons: Iterable[Button | None]) -> list[Buttons]:
    """The buttons that are not None, in as many rows as they need."""
    present = tuple(filter(None, buttons))
    starts = range(0, len(present), BUTTONS_IN_A_ROW)
    return [Buttons(present[start : start + BUTTONS_IN_A_ROW]) for start in starts]


def more_menu(placeholder: str, table_id: int, buttons: Iterable[Button | None]) -> Menu:
    """Buttons that are seldom needed, as a menu. Choosing one is pressing it."""
    choices = (Choice(one.label, str(one.target), one.note) for one in buttons if one)
    return Menu(placeholder, control(MORE, table_id), tuple(choices))


class Field(Struct, frozen=True):
    key: str
    label: str
    hint: str = ""
    value: str = ""
    required: bool = True


class Form(Struct, frozen=True):
    title: str
    control: Control
    fields: tuple[Field, ...]
