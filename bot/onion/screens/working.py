"""What is behind a Showdown's buttons: how it was worked out, and the whole of it in words."""

import zlib
from collections.abc import Mapping, Sequence
from enum import StrEnum, auto

from bot.onion.screens import outcome
from bot.onion.screens.cards import CardStyle, kind_name, note_key
from bot.onion.screens.events import event_text
from bot.onion.screens.outcome import small
from bot.onion.screens.scene import rules_button
from bot.ui.controls import control
from bot.ui.names import Names
from bot.ui.screens import Accent, Button, Buttons, Screen, lines, rows, screen
from bot.ui.text import money, say
from data.ids import TableId
from data.onion.rounds import RoundRecord
from data.privacy.retention import HISTORY_DAYS
from engine.advice import Difference
from engine.round.events import What
from engine.round.magic import Declaration
from engine.round.results import Showdown
from engine.values import PlayerId

Changes = Mapping[PlayerId, Sequence[Difference]]


class Explanation(StrEnum):
    WORKING = auto()
    WORDS = auto()


def buttons(table_id: TableId, record: RoundRecord, *, words: bool) -> Buttons | None:
    if record.showdown is None:
        return None
    return Buttons(
        tuple(
            Button(
                say(f"result.button.{page}"), control("working", table_id, record.number, mark(record), page)
            )
            for page in ([Explanation.WORKING] if words else Explanation)
        )
    )


def mark(record: RoundRecord) -> int:
    """Tells apart two rounds with one table id and number, as there can be after a backup is restored."""
    shown = record.showdown.hands if record.showdown else ()
    return zlib.crc32("".join(card for hand in shown for card in hand.cards).encode())


def gone() -> Screen:
    rules = rules_button("showdown")
    return screen(say("result.not_kept", days=HISTORY_DAYS), *rows([rules]))


def in_words(record: RoundRecord, names: Names) -> Screen:
    showdown, style = record.showdown, CardStyle.of(record.rules, record.number)
    return screen(
        lines(
            outcome.headline(record, names),
            *small([say("table.round", number=record.number)]),
            outcome.why(record, names),
        ),
        outcome.hands(showdown, names, style, True) if showdown else None,
        lines(*small(note_key(hand.arrangement for hand in showdown.hands))) if showdown else None,
        outcome.gains_and_losses(record.nets, names) if record.rules.gambling and showdown else None,
        accent=Accent.RESULT,
    )


def working(record: RoundRecord, names: Names, changes: Changes) -> Screen:
    showdown = record.showdown
    assert showdown is not None

    def made(names: Names) -> Screen:
        return screen(
            say("result.working.heading", number=record.number),
            _ranking(showdown, names),
            _part("modifiers", [*_in_play(record, names), *_changes(showdown, names, changes)]),
            _part("marks", note_key(hand.arrangement for hand in showdown.hands)),
            _part("layers", _layers(record, names)),
            accent=Accent.RESULT,
        )

    return shown if (shown := made(names)).fits else made(names.brief())


def _part(name: str, told: Sequence[str]) -> str:
    return lines(say(f"result.working.{name}"), *(f"- {line}" for line in told)) if told else ""


def _ranking(showdown: Showdown, names: Names) -> str:
    """After a crippling the comparisons settle nothing, and would name the crippled hand as the best."""
    if showdown.cripplings:
        told = [outcome.crippling(one, names) for one in showdown.cripplings]
        return _part("cripplings", [*told, say("result.cripplers_first")])
    return _part("comparisons", [outcome.comparison(showdown, one, names) for one in showdown.comparisons])


def _in_play(record: RoundRecord, names: Names) -> list[str]:
    style = CardStyle.of(record.rules, record.number)
    declared = [event for event in record.events if event.what is What.DECLARED]
    return [
        *([say("history.wild")] if record.wild else []),
        *(say("result.declared", event=event_text(event, names, style)) for event in declared),
        *(say("result.fool") for event in declared if event.declaration is Declaration.FOOL),
    ]


def _changes(showdown: Showdown, names: Names, changes: Changes) -> list[str]:
    return [
        say(
            "result.change" if one.made and one.without else "result.gain" if one.made else "result.loss",
            cause=say(f"result.effect.{one.effect}"),
            name=names(hand.player),
            made=kind_name(one.made) if one.made else "",
            without=kind_name(one.without) if one.without else "",
        )
        for hand in showdown.hands
        for one in changes.get(hand.player, ())
    ]


def _layers(record: RoundRecord, names: Names) -> list[str]:
    layers = record.result.layers
    if len(layers) < 2:
        return []
    claim = say(
        "result.claim_with_carry" if record.carried else "result.claim", carried=money(record.carried)
    )
    return [
        claim,
        *(
            say("result.layer", amount=money(one.amount), name=names(one.winner), count=len(one.claimants))
            for one in layers
        ),
    ]
