"""A past round, a step at a time."""

from collections.abc import Callable, Collection

from bot.onion.screens import outcome
from bot.onion.screens.cards import CardStyle, cards_text
from bot.onion.screens.events import event_text
from bot.onion.screens.outcome import gains_and_losses, prize
from bot.onion.screens.steps import ReplayStep, steps
from bot.onion.screens.terms import rules_summary
from bot.ui.names import Names
from bot.ui.screens import Block, Divider, lines
from bot.ui.text import money, say, signed_money
from data.onion.rounds import RoundRecord
from engine.round.events import Event
from engine.values import PlayerId


class RoundReplay:
    def __init__(self, record: RoundRecord) -> None:
        self._record = record
        self._steps = steps(record)
        self.players: Collection[PlayerId] = [player for player, _ in record.nets]
        self.last_step = len(self._steps)

    def headline(self, name: Callable[[PlayerId], str]) -> str:
        return _headline(self._record, name)

    def own_result(self, player: PlayerId) -> str:
        net = dict(self._record.nets).get(player) if self._record.rules.gambling else None
        if net and self._record.unsettled:
            return say("history.yours_carried", share=money(-net))
        return "" if net is None else say("history.yours", net=signed_money(net))

    def step(self, number: int, names: Names, words: bool) -> tuple[str, list[Block | None]]:
        record = self._record
        style = CardStyle.of(record.rules, record.number)
        body: list[Block | None]
        if number == self.last_step:
            part, body = say("history.part.result"), [_result(record, names, style, words)]
        else:
            step = self._steps[number]
            part = say(f"history.part.{step.part}")
            standing = _standing(record, step, style, words)
            told = lines(*(_event(event, names, style, words) for event in step.events))
            body = [told, Divider() if standing else None, standing]
        heading = say("history.heading", number=record.number, part=part)
        return heading, [_setting(record) if number == 0 else None, *body]


def _headline(record: RoundRecord, name: Callable[[PlayerId], str]) -> str:
    ended = record.result
    if record.fate:
        return say(f"history.fate.{record.fate}")
    winner = name(ended.winner) if ended.winner else ""
    return say(f"history.outcome.{ended.ending}", name=winner, prize=prize(ended, record.rules))


def _standing(record: RoundRecord, step: ReplayStep, style: CardStyle, words: bool) -> str:
    key = "table.pot_and_beside" if step.beside else "table.pot"
    return lines(
        say(key, pot=money(step.pot), beside=money(step.beside)) if record.rules.gambling else None,
        say("history.your_hand", cards=cards_text(step.hand, style, words)) if step.hand else None,
    )


def _setting(record: RoundRecord) -> str:
    return lines(
        rules_summary(record.rules),
        say("history.wild") if record.wild else None,
        say("history.carried", pot=money(record.carried)) if record.carried else None,
    )


def _event(event: Event, names: Names, style: CardStyle, words: bool) -> str:
    text = event_text(event, names, style, words)
    return text if event.audience is None else say("history.private", event=text)


def _result(record: RoundRecord, names: Names, style: CardStyle, words: bool) -> str:
    showdown = record.showdown
    found = [f"**{_headline(record, names)}**"]
    if showdown:
        found += [outcome.why(record, names), outcome.hands(showdown, names, style, words)]
    if record.unsettled:
        return lines(*found, say("history.unsettled", pot=money(-sum(net for _, net in record.nets))))
    return lines(*found, gains_and_losses(record.nets, names) if record.rules.gambling else None)
