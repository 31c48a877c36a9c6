"""A table's rules and turn time, from what someone chose or typed."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.refusals import BotReason
from data.records.periods import DAY
from engine.money import MAX_AMOUNT_TEXT, read_amount
from engine.refusal import Refusal
from engine.rules import MAX_PURSE, PRESETS, STAKES_IN_LIMIT, Rules

SHORTEST_TURN = 15
LONGEST_TURN = 3 * DAY
STAKES_IN_PURSE = Rules().purse // Rules().stake

HOUSE_RULES = ("quick", "gradual", "by_hand", "kirschke", "discworld_suits")
"""The fields of Rules that are simply on or off."""

_UNITS: Mapping[str, int] = {
    name: seconds
    for names, seconds in [
        ("s sec secs second seconds", 1),
        ("m min mins minute minutes", 60),
        ("h hr hrs hour hours", 3600),
        ("d day days", DAY),
    ]
    for name in names.split()
}
_SPAN = r"([0-9]+(?:[.,][0-9]+)?) ?([a-z]*) ?"


def read_turn_time(text: str) -> int:
    """Such as "90", "2m", "1.5 hours" or "1h30m". A bare number is seconds."""
    plain = " ".join(text[: MAX_AMOUNT_TEXT + 1].lower().split())
    spans = re.findall(_SPAN, plain)
    if len(spans) == 1 and not spans[0][1]:
        spans = [(spans[0][0], "s")]
    if (
        len(text) > MAX_AMOUNT_TEXT
        or re.sub(_SPAN, "", plain)
        or any(unit not in _UNITS for _, unit in spans)
    ):
        raise Refusal(BotReason.BAD_TURN_TIME)
    seconds = round(sum(float(number.replace(",", ".")) * _UNITS[unit] for number, unit in spans))
    if not SHORTEST_TURN <= seconds <= LONGEST_TURN:
        raise Refusal(BotReason.BAD_TURN_TIME)
    return seconds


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
