"""The host's private panel."""

from bot.onion.choices import HOUSE_RULES, preset_of
from bot.onion.screens.scene import Scene
from bot.onion.screens.terms import modifier_name, modifier_summary, rules_summary, switches_on
from bot.tables.turn_time import turn_time
from bot.ui.screens import Block, Button, Choice, Field, Form, Menu, Screen, Tone, lines, rows, screen
from bot.ui.text import say
from engine.computer.characters import CHARACTERS
from engine.game import Status
from engine.money import money
from engine.rules import MAX_PLAYERS, MODIFIER_SETS, PRESETS, Modifier, Ties


def panel(scene: Scene) -> Screen:
    in_lobby = scene.view.status is Status.LOBBY
    amounts = Button(say("settings.button.money"), scene.control("amounts"))
    return screen(
        lines(say("settings.heading"), rules_summary(scene.view.rules)),
        *(_rule_menus(scene) if in_lobby else ()),
        _add_menu(scene),
        _remove_menu(scene),
        *rows(
            [
                amounts if in_lobby else None,
                Button(say("settings.button.stop"), scene.control("stop"), Tone.DANGER),
            ]
        ),
    )


def amounts_form(scene: Scene) -> Form:
    rules = scene.view.rules
    values = {
        "stake": money(rules.stake),
        "limit": money(rules.limit),
        "purse": money(rules.purse),
        "turn": turn_time(scene.options.turn_seconds),
    }
    fields = tuple(Field(key, say(f"settings.field.{key}"), value=value) for key, value in values.items())
    return Form(say("settings.button.money"), scene.control("set", "amounts"), fields)


def _described(group: str, name: str, *, chosen: bool) -> Choice:
    return Choice(say(f"settings.{group}.{name}.name"), name, say(f"settings.{group}.{name}.does"), chosen)


def _rule_menus(scene: Scene) -> list[Block]:
    rules = scene.view.rules
    on = [*switches_on(rules), *(["hints"] if scene.options.hints else [])]

    def menu(name: str, choices: list[Choice], *, several: bool = False) -> Menu:
        fewest, most = (0, len(choices)) if several else (1, 1)
        return Menu(say(f"settings.menu.{name}"), scene.control("set", name), tuple(choices), fewest, most)

    switches = ("no_money", "caroc", *HOUSE_RULES, "hints")
    return [
        menu("preset", [_described("preset", name, chosen=name == preset_of(rules)) for name in PRESETS]),
        menu("switches", [_described("switch", name, chosen=name in on) for name in switches], several=True),
        menu(
            "set",
            [
                Choice(say(f"settings.set.{n}"), n, chosen=s == rules.modifiers)
                for n, s in MODIFIER_SETS.items()
            ],
        ),
        menu(
            "modifiers",
            [
                Choice(modifier_name(m), str(m.value), modifier_summary(m), m in rules.modifiers)
                for m in Modifier
            ],
            several=True,
        ),
        menu(
            "ties", [Choice(say(f"settings.ties.{ties}"), ties, chosen=ties is rules.ties) for ties in Ties]
        ),
    ]


def _add_menu(scene: Scene) -> Menu | None:
    if len(scene.view.members) >= MAX_PLAYERS:
        return None
    choices = tuple(
        Choice(
            f"{scene.names.plain(player)} · {say(f'computers.strength.{character.strength}')}",
            str(player),
            say(f"computers.style.{character.key}"),
        )
        for player, character in CHARACTERS.items()
        if scene.view.member(player) is None
    )
    return Menu(say("settings.menu.add"), scene.control("set", "add"), choices)


def _remove_menu(scene: Scene) -> Menu | None:
    others = [member.player for member in scene.view.members if member.player != scene.view.viewer]
    choices = tuple(Choice(scene.names.plain(player), str(player)) for player in others)
    return Menu(say("settings.menu.remove"), scene.control("set", "remove"), choices) if choices else None
