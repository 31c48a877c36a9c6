"""Past rounds: a list of them, and one replayed a step at a time."""

from collections.abc import Sequence
from enum import StrEnum, auto

from bot.controls import control
from bot.screens.cards import Style, kind_name
from bot.screens.events import event_text
from bot.screens.model import Accent, Button, Choice, Menu, Screen, Tone, lines, rows, screen
from bot.screens.names import Names
from bot.screens.tables.result import gains_and_losses, prize, shown_hand
from bot.screens.tables.terms import rules_summary
from bot.text import say
from data.records.history import NEWEST, PastRound, Story
from engine.cards import DECKS
from engine.money import money, signed_money
from engine.round.events import Event, What
from engine.values import PlayerId

MOST_EVENTS_IN_A_STEP = 14


class Scope(StrEnum):
    MINE = auto()
    CHANNEL = auto()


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


def listing(
    scope: Scope,
    rounds: Sequence[PastRound],
    names: Names,
    me: PlayerId | None,
    *,
    more: bool,
    first: bool,
    days: int,
) -> Screen:
    def line(place: int, past: PastRound) -> str:
        story = past.story
        net = dict(story.nets).get(me) if me and story.rules.gambling else None
        yours = "" if net is None else say("history.yours", net=signed_money(net))
        outcome = _outcome(story, names(story.result.winner) if story.result.winner else "")
        return say("history.line", place=place, outcome=outcome, at=past.ended_at, yours=yours)

    def choice(place: int, past: PastRound) -> Choice:
        winner = past.story.result.winner
        return Choice(f"{place}. {_outcome(past.story, names.plain(winner) if winner else '')}", str(past.id))

    other = Scope.CHANNEL if scope is Scope.MINE else Scope.MINE
    choices = tuple(choice(*one) for one in enumerate(rounds, 1))
    buttons = [
        None if first else Button(say("history.newest"), control("history", scope, NEWEST)),
        Button(say("history.older"), control("history", scope, rounds[-1].id)) if more else None,
        Button(say(f"history.scope.{other}"), control("history", other, NEWEST)),
    ]
    return screen(
        f"### {say(f'history.scope.{scope}')}",
        lines(*(line(*one) for one in enumerate(rounds, 1))) or say("history.empty"),
        say("history.kept", days=days),
        Menu(say("history.choose"), control("replay-one", scope), choices) if choices else None,
        *rows(buttons),
    )


def _outcome(story: Story, winner: str) -> str:
    return say(f"history.outcome.{story.result.ending}", name=winner, prize=prize(story.result, story.rules))


def steps(events: Sequence[Event]) -> list[tuple[str, list[Event]]]:
    """The events in runs short enough for a phone, each under the name of its part of the round."""
    found: list[tuple[str, list[Event]]] = [("deal", [])]
    for event in events:
        part, so_far = found[-1]
        if (its_part := _PART_OF.get(event.what, part)) != part or len(so_far) == MOST_EVENTS_IN_A_STEP:
            found.append((its_part, []))
        found[-1][1].append(event)
    return [step for step in found if step[1]]


def replay(scope: Scope, past: PastRound, step: int, names: Names, words: bool) -> Screen:
    """The step after the last event is the result."""
    story, told = past.story, steps(past.story.events)
    style, last = Style(DECKS[story.rules.deck], story.rules.discworld_suits), len(told)
    step = min(max(step, 0), last)
    if step == last:
        part, body = "result", _result(story, names, style, words)
    else:
        part, events = told[step]
        body = lines(*(_event(event, names, style, words) for event in events))

    def button(label: str, to: int, tone: Tone = Tone.PLAIN) -> Button:
        # The label keeps the ids of Next and Result apart when both lead to the same step.
        target = control("replay", scope, past.id, to, label)
        return Button(
            say(f"history.button.{label}"), target, tone, disabled=to == step or not 0 <= to <= last
        )

    return screen(
        lines(
            say("history.heading", number=story.number, part=say(f"history.part.{part}")),
            say("history.place", step=step + 1, steps=last + 1, at=past.ended_at),
        ),
        _setting(story) if step == 0 else None,
        body,
        *rows(
            [
                button("back", step - 1),
                button("next", step + 1, Tone.MAIN),
                button("result", last),
                Button(say("history.button.list"), control("history", scope, NEWEST)),
            ]
        ),
        accent=Accent.RESULT,
    )


def _setting(story: Story) -> str:
    return lines(
        rules_summary(story.rules),
        say("history.wild") if story.wild else None,
        say("history.carried", pot=money(story.carried)) if story.carried else None,
    )


def _event(event: Event, names: Names, style: Style, words: bool) -> str:
    text = event_text(event, names, style, words)
    return text if event.audience is None else say("history.private", event=text)


def _result(story: Story, names: Names, style: Style, words: bool) -> str:
    winner, showdown = story.result.winner, story.showdown
    found = [f"**{_outcome(story, names(winner) if winner else '')}**"]
    for one in showdown.cripplings if showdown else ():
        crippler, victim, group = names(one.crippler), names(one.victim), kind_name(one.kind)
        found.append(say("history.crippling", name=crippler, length=one.length, victim=victim, group=group))
    found += [shown_hand(hand, names, style, words) for hand in (showdown.hands if showdown else ())]
    return lines(*found, gains_and_losses(story.nets, names) if story.rules.gambling else None)
