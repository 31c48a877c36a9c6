"""A wallet, the answer to asking for the daily amount, and news of a gift."""

from bot.ui.controls import control
from bot.ui.height import PHONE, first_within
from bot.ui.menu import WayOn, menu_button
from bot.ui.names import Names
from bot.ui.screens import Accent, Button, Screen, Tone, lines, rows, screen
from bot.ui.text import money, say, signed_money
from data.economy.allowances import Claim
from data.economy.statements import Statement, WalletEntry
from engine.money import MAX_AMOUNT, Cents


def wallet(statement: Statement, names: Names, claim: Claim | None = None, *, due: bool = True) -> Screen:
    """`due` is whether asking for the daily amount could bring anything."""
    entries = [_entry(entry, names) for entry in statement.entries]
    fullest_first = (_wallet(statement, entries[:count], claim, due) for count in range(len(entries), -1, -1))
    return first_within(PHONE, fullest_first)


def _wallet(statement: Statement, entries: list[str], claim: Claim | None, due: bool) -> Screen:
    return screen(
        lines(
            say("wallet.heading", balance=money(statement.balance)),
            say("wallet.in_play", amount=money(statement.in_play)) if statement.in_play else None,
        ),
        _claim(claim) if claim else None,
        lines(*entries),
        say("wallet.play_money", most=money(MAX_AMOUNT)),
        *rows([collect_button() if due else None, menu_button(WayOn.ME), menu_button(WayOn.HOME)]),
        accent=Accent.FELT,
    )


def collect_button() -> Button:
    return Button(say("wallet.collect"), control("daily"), Tone.GOOD)


def _entry(entry: WalletEntry, names: Names) -> str:
    if entry.other is None:
        what = say(f"wallet.kind.{entry.kind}")
    else:
        what = say("wallet.gift.from" if entry.amount > 0 else "wallet.gift.to", name=names(entry.other))
    return say("wallet.entry", amount=signed_money(entry.amount), what=what, at=entry.at)


def claimed(claim: Claim) -> Screen:
    return screen(
        lines(_claim(claim), say("wallet.holds", balance=money(claim.balance))),
        *rows([menu_button(WayOn.ME), menu_button(WayOn.HOME)]),
        accent=Accent.FELT if claim.paid else Accent.PLAIN,
    )


def _claim(claim: Claim) -> str:
    return say(f"wallet.claim.{claim.outcome}", paid=money(claim.paid), at=claim.next_at)


def given(giver: str, taker: str, amount: Cents) -> Screen:
    return screen(say("wallet.gift.given", giver=giver, taker=taker, amount=money(amount)))
