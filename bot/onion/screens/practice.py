"""Choosing a practice game by taps. Each control carries all that has been chosen so far."""

from msgspec import Struct, structs

from bot.ui.controls import Control, control, read_among, unknown_control
from bot.ui.menu import WayOn, menu_button
from bot.ui.screens import Accent, Button, Choice, Menu, Screen, Tone, rows, screen
from bot.ui.text import say
from engine.computer.characters import Strength
from engine.rules import MAX_PLAYERS, PRESETS

OPPONENTS = range(1, MAX_PLAYERS)


class PracticeOptions(Struct, frozen=True):
    opponents: int
    strength: Strength
    preset: str
    """Empty for the server's own rules."""

    def control(self, verb: str, *first: int) -> Control:
        return control(verb, *first, self.opponents, self.strength, self.preset)

    @staticmethod
    def of(pressed: Control, place: int = 0) -> "PracticeOptions":
        if pressed.number(place) not in OPPONENTS:
            raise unknown_control()
        preset = read_among(pressed.text(place + 2), ("", *PRESETS))
        return PracticeOptions(pressed.number(place), pressed.named(place + 1, Strength), preset)


def options_button() -> Button:
    return Button(say("practice.button"), control("practice-options"))


def options(chosen: PracticeOptions) -> Screen:
    def choice(label: str, description: str = "", **change: object) -> Choice:
        other = structs.replace(chosen, **change)
        return Choice(label, ":".join(other.control("").args), description, other == chosen)

    def menu(name: str, placeholder: str, *choices: Choice) -> Menu:
        return Menu(placeholder, control("practice-options", name), choices)

    return screen(
        say("practice.heading"),
        menu(
            "opponents",
            say("practice.menu.opponents"),
            *(choice(say("practice.opponents", count=count), opponents=count) for count in OPPONENTS),
        ),
        menu(
            "strength",
            say("practice.menu.strength"),
            choice(say("practice.easy.name"), say("practice.easy.does"), strength=Strength.EASY),
            choice(say("practice.steady.name"), say("practice.steady.does"), strength=Strength.STEADY),
            choice(say("practice.sharp.name"), say("practice.sharp.does"), strength=Strength.SHARP),
        ),
        menu(
            "rules",
            say("practice.menu.rules"),
            choice(say("practice.usual.name"), say("practice.usual.does"), preset=""),
            *(
                choice(say(f"settings.preset.{name}.name"), say(f"settings.preset.{name}.does"), preset=name)
                for name in PRESETS
            ),
        ),
        *rows(
            [
                Button(say("practice.start"), chosen.control("practice-start"), Tone.MAIN),
                menu_button(WayOn.LEARN),
                menu_button(WayOn.HOME),
            ]
        ),
        accent=Accent.FELT,
    )


def under_way(table_id: int, chosen: PracticeOptions) -> Screen:
    carry_on = Button(say("practice.carry_on"), control("refresh", table_id), Tone.MAIN)
    anew = Button(say("practice.anew"), chosen.control("practice", table_id))
    return screen(say("practice.under_way"), *rows([carry_on, anew]))
