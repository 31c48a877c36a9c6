"""The greeting, and the screen that sets a server up. Its controls carry the choices until they are saved."""

from enum import IntFlag, auto
from functools import partial

from msgspec import Struct, structs

from bot.ui.controls import Control, control, read_among, unknown_control
from bot.ui.language_menu import language_names, server_menu
from bot.ui.menu import WayOn, menu_button
from bot.ui.screens import Accent, Button, ChannelMenu, Screen, Tone, lines, rows, screen
from bot.ui.text import LANGUAGES, say
from bot.ui.zone_menus import world_menus, zone_menu
from bot.ui.zones import read_zone
from data.ids import ChannelId, MessageId, ServerId
from data.servers import ServerSettings


class Setting(IntFlag):
    CHANNEL = auto()
    ZONE = auto()
    DAILY_POST = auto()
    CALLS = auto()
    LANGUAGE = auto()


class SetUpChoices(Struct, frozen=True):
    channel: ChannelId
    """`NO_CHANNEL` until there is one."""
    zone: str
    daily_post: bool
    calls: bool
    language: str
    touched: int = 0
    """The `Setting`s that were chosen on this screen. The rest follow the server's, which may change."""

    def control(self, verb: str, *more: str) -> Control:
        switches = int(self.daily_post), int(self.calls)
        return control(verb, self.channel, self.zone, *switches, self.language, self.touched, *more)

    def choosing(self, setting: Setting, **chosen: object) -> "SetUpChoices":
        return structs.replace(self, touched=self.touched | setting.value, **chosen)

    def over(self, settings: ServerSettings) -> "SetUpChoices":
        """With whatever was left alone as the server now has it."""
        return SetUpChoices(
            self.channel if self.touched & Setting.CHANNEL else settings.home_channel or self.channel,
            self.zone if self.touched & Setting.ZONE else settings.zone,
            self.daily_post if self.touched & Setting.DAILY_POST else settings.puzzle_channel is not None,
            self.calls if self.touched & Setting.CALLS else settings.calls,
            self.language if self.touched & Setting.LANGUAGE else settings.language,
            self.touched,
        )

    @staticmethod
    def of(pressed: Control) -> "SetUpChoices":
        channel, zone = read_channel(pressed.text(0)), read_zone(pressed.text(1))
        daily_post, calls = bool(pressed.number(2)), bool(pressed.number(3))
        return SetUpChoices(
            channel, zone, daily_post, calls, read_among(pressed.text(4), LANGUAGES), pressed.number(5)
        )


def read_channel(text: str) -> ChannelId:
    """Discord's ids have more digits than a control's own numbers may."""
    if not text.isdecimal():
        raise unknown_control()
    return ChannelId(int(text))


def setup_button(tone: Tone = Tone.PLAIN) -> Button:
    return Button(say("setup.button.open"), control("setup"), tone)


def greeting() -> Screen:
    buttons = [setup_button(Tone.MAIN), menu_button(WayOn.PLAY_NOW), menu_button(WayOn.HOME)]
    spoken = say("languages.spoken", names=" · ".join(language_names().values()))
    return screen(lines(say("setup.greeting"), spoken), *rows(buttons), accent=Accent.FELT)


def choices(draft: SetUpChoices, now: float, *, obstacle: str | None, notes: list[str]) -> Screen:
    """`obstacle` is why it cannot be finished as it stands."""
    daily_post = Button(
        say("setup.daily_post.stop" if draft.daily_post else "setup.daily_post.start"),
        draft.choosing(Setting.DAILY_POST, daily_post=not draft.daily_post).control("setup"),
    )
    calls = Button(
        say("setup.calls.stop" if draft.calls else "setup.calls.start"),
        draft.choosing(Setting.CALLS, calls=not draft.calls).control("setup"),
    )
    finish = Button(say("setup.button.finish"), draft.control("setup-finish"), Tone.GOOD)
    check = Button(say("setup.button.check"), draft.control("setup")) if draft.channel else None
    return screen(
        lines(say("setup.heading"), say("setup.channel.about")),
        ChannelMenu(
            say("setup.channel.menu"), draft.control("setup", "channel"), (), chosen=draft.channel or None
        ),
        lines(obstacle, *notes, say("setup.zone")),
        zone_menu(draft.control("setup", "zone"), draft.zone, now),
        say("languages.shared"),
        server_menu(draft.control("setup", "language"), draft.language),
        lines(
            say("setup.daily_post.on" if draft.daily_post else "setup.daily_post.off"),
            say("setup.calls.on" if draft.calls else "setup.calls.off"),
        ),
        *rows([daily_post, calls]),
        *rows([check if obstacle else finish, menu_button(WayOn.HOME)]),
        accent=Accent.ALARM if obstacle else Accent.FELT,
    )


def zones(draft: SetUpChoices, now: float) -> Screen:
    target = partial(draft.control, "setup")
    return screen(
        say("zones.heading"), *world_menus(target, now), *rows([Button(say("zones.back"), target())])
    )


def done(server_id: ServerId, channel: ChannelId, panel: MessageId, day_ends: int | None) -> Screen:
    """`day_ends` is given when the time zone has just been changed."""
    link = Button(say("setup.button.panel"), f"https://discord.com/channels/{server_id}/{channel}/{panel}")
    return screen(
        say("setup.done", channel=channel),
        say("admin.settings.new_zone", at=day_ends) if day_ends else None,
        *rows([link, Button(say("setup.button.again"), control("setup")), menu_button(WayOn.HOME)]),
        accent=Accent.FELT,
    )


def not_posted(draft: SetUpChoices) -> Screen:
    again = Button(say("setup.button.retry"), draft.control("setup-finish"), Tone.MAIN)
    return screen(
        say("setup.not_posted", channel=draft.channel),
        *rows([again, Button(say("setup.button.again"), control("setup"))]),
        accent=Accent.ALARM,
    )
