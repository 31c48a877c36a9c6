"""What a table has agreed, in words."""

from bot.onion.choices import HOUSE_RULES, preset_of
from bot.ui.screens import lines
from bot.ui.text import say
from engine.cards import DeckName
from engine.money import money
from engine.rules import MODIFIER_SETS, Modifier, Rules, Ties


def modifier_name(modifier: Modifier) -> str:
    return say(f"settings.modifier.{modifier.value}.name")


def modifier_summary(modifier: Modifier) -> str:
    return say(f"settings.modifier.{modifier.value}.does")


def switches_on(rules: Rules) -> list[str]:
    return [
        *(["no_money"] if not rules.gambling else []),
        *(["caroc"] if rules.deck is DeckName.CAROC else []),
        *(name for name in HOUSE_RULES if getattr(rules, name)),
    ]


def rules_summary(rules: Rules) -> str:
    named_set = next((name for name, chosen in MODIFIER_SETS.items() if chosen == rules.modifiers), None)
    listed = ", ".join(map(modifier_name, sorted(rules.modifiers))) or say("settings.crippling_only")
    parts = [
        say(f"settings.set.{named_set}") if named_set else listed,
        *(say(f"settings.switch.{name}.name") for name in switches_on(rules)),
        *([] if rules.ties is Ties.SENIORITY else [say(f"settings.ties.{rules.ties}")]),
    ]
    amounts = say(
        "settings.money", stake=money(rules.stake), limit=money(rules.limit), purse=money(rules.purse)
    )
    name = say(f"settings.preset.{preset_of(rules) or 'custom'}.name")
    return lines(f"**{name}** · {' · '.join(parts)}", amounts if rules.gambling else None)
