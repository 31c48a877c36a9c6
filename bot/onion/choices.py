"""A table's rules, from what someone chose or typed."""

from dataclasses import replace

from engine.money import read_amount
from engine.rules import MAX_PURSE, PRESETS, STAKES_IN_LIMIT, Rules

STAKES_IN_PURSE = Rules().purse // Rules().stake

HOUSE_RULES = ("quick", "gradual", "by_hand", "kirschke", "discworld_suits")
"""The fields of Rules that are simply on or off."""


def with_money(rules: Rules, stake: str | None, limit: str | None, purse: str | None) -> Rules:
    """A new Stake brings the usual limit with it, and a purse too if the old one could not pay it."""
    new_stake = rules.stake if stake is None else read_amount(stake)
    usual_limit = rules.limit if stake is None else STAKES_IN_LIMIT * new_stake
    usual_purse = rules.purse if new_stake <= rules.purse else min(STAKES_IN_PURSE * new_stake, MAX_PURSE)
    return replace(
        rules,
        stake=new_stake,
        limit=usual_limit if limit is None else read_amount(limit),
        purse=usual_purse if purse is None else read_amount(purse),
    )


def with_preset(rules: Rules, name: str) -> Rules:
    """The preset's game, for the money already agreed unless the preset has amounts of its own."""
    preset = PRESETS[name]
    return _for_same_money(preset, rules) if _for_same_money(preset, Rules()) == preset else preset


def preset_of(rules: Rules) -> str | None:
    """The preset whose game this is, whatever the money."""
    return next((name for name, preset in PRESETS.items() if _for_same_money(preset, rules) == rules), None)


def _for_same_money(preset: Rules, rules: Rules) -> Rules:
    return replace(preset, stake=rules.stake, limit=rules.limit, purse=rules.purse)
