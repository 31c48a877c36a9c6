"""A past round, a step at a time."""

from collections.abc import Callable, Collection, Sequence

from bot.onion.screens.cards import Style, kind_name
from bot.onion.screens.events import event_text
from bot.onion.screens.result import gains_and_losses, prize, shown_hand
from bot.onion.screens.terms import rules_summary
from bot.ui.names import Names
from bot.ui.screens import Block, lines
from bot.ui.text import say
from data.onion.rounds import RoundRecord
from engine.cards import DECKS
from engine.money import money, signed_money
from engine.round.events import Event, What
from engine.values import PlayerId

MOST_EVENTS_IN_A_STEP = 14

_PARTS = {
    "deal": (What.ANTE,),
    "draw": (What.SWAPPED, What.DISCARDED),
    "betting": (What.BET, What.RAISED, What.MATCHED_RAISES),
    "auction": (What.PASSED, What.BID, What.DECLINED, What.ACCEPTED),
    "second_deal": (What.BOUGHT, What.FACE_UP, What.EXTRA, What.MATCHED_EXTRAS),
    "showdown": (What.SHOWED,),
}
_PART_OF = {what: part for part, whats in _PARTS.items() for what in whats}
"""Any other event belongs with the one before it."""


class RoundReplay:
    def __init__(self, record: RoundRecord) -> None:
        self._record = record
        self._steps = steps(record.events)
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
        style = Style(DECKS[record.rules.deck], record.rules.discworld_suits)
        if number == self.last_step:
            part, body = "result", _result(record, names, style, words)
        else:
            part, events = self._steps[number]
            body = lines(*(_event(event, names, style, words) for event in events))
        heading = say("history.heading", number=record.number, part=say(f"history.part.{part}"))
        return heading, [_setting(record) if number == 0 else None, body]


def _headline(record: RoundRecord, name: Callable[[PlayerId], str]) -> str:
    ended = record.result
    if record.fate:
        return say(f"history.fate.{record.fate}")
    winner = name(ended.winner) if ended.winner else ""
    return say(f"history.outcome.{ended.ending}", name=winner, prize=prize(ended, record.rules))


def steps(events: Sequence[Event]) -> list[tuple[str, list[Event]]]:
    """The events in runs short enough for a phone, each under the name of its part of the round."""
    found: list[tuple[str, list[Event]]] = [("deal", [])]
    for event in events:
        part, so_far = found[-1]
        if (its_part := _PART_OF.get(event.what, part)) != part or len(so_far) == MOST_EVENTS_IN_A_STEP:
            found.append((its_part, []))
        found[-1][1].append(event)
    return [step for step in found if step[1]]


def _setting(record: RoundRecord) -> str:
    return lines(
        rules_summary(record.rules),
        say("history.wild") if record.wild else None,
        say("history.carried", pot=money(record.carried)) if record.carried else None,
    )


def _event(event: Event, names: Names, style: Style, words: bool) -> str:
    text = event_text(event, names, style, words)
    return text if event.audience is None else say("history.private", event=text)


def _result(record: RoundRecord, names: Names, style: Style, words: bool) -> str:
    showdown = record.showdown
    found = [f"**{_headline(record, names)}**"]
    for one in showdown.cripplings if showdown else ():
        crippler, victim, group = names(one.crippler), names(one.victim), kind_name(one.kind)
        found.append(say("history.crippling", name=crippler, length=one.length, victim=victim, group=group))
    found += [shown_hand(hand, names, style, words) for hand in (showdown.hands if showdown else ())]
    if record.unsettled:
        return lines(*found, say("history.unsettled", pot=money(-sum(net for _, net in record.nets))))
    return lines(*found, gains_and_losses(record.nets, names) if record.rules.gambling else None)
