"""The ladder's own pages: the whole climb, each rung's lesson, and what to do with a match under way."""

from bot.onion.screens import opponents
from bot.onion.screens.cards import CardStyle, cards_text
from bot.onion.screens.opponents import Moment
from bot.onion.screens.outcome import small
from bot.ui.controls import control
from bot.ui.menu import WayOn, menu_button
from bot.ui.screens import Accent, Button, Choice, Divider, Menu, Screen, Tone, lines, rows, screen
from bot.ui.text import say
from data.ids import TableId
from data.ladder import Climb
from engine.ladder import ROUNDS, RUNGS, STREAK, TOP, rules_for


def opponent_name(rung: int) -> str:
    return opponents.name(RUNGS[rung].opponent)


def rung_name(rung: int) -> str:
    return say("ladder.streak_name" if rung == STREAK else "ladder.rung_name", rung=rung, top=TOP)


def card_of(rung: int, words: bool) -> str:
    """The one that its first deal brings."""
    card = RUNGS[rung].card
    return cards_text([card] if card else [], CardStyle.of(rules_for(rung), 1), words)


def meet_button(rung: int, tone: Tone = Tone.MAIN) -> Button:
    label = say("ladder.button.streak" if rung == STREAK else "ladder.button.meet", name=opponent_name(rung))
    return Button(label, control("rung", rung), tone)


def standing(climb: Climb) -> str:
    """How far someone has come, in a line or two."""
    if not climb.beaten:
        return say("ladder.standing.none", name=opponent_name(1))
    title = opponents.title(RUNGS[climb.beaten].opponent)
    return lines(
        say("ladder.standing.some", title=title, beaten=climb.beaten, top=TOP, stars=len(climb.starred)),
        streak(climb) if climb.at(STREAK).begun else None,
    )


def streak(climb: Climb) -> str:
    record = climb.at(STREAK)
    return say(
        "ladder.standing.streak", name=opponent_name(STREAK), now=record.streak, best=record.best_streak
    )


def overview(climb: Climb, playing: int | None) -> Screen:
    """`playing` is the rung of a match that is under way."""
    faces = [RUNGS[rung].opponent for rung in range(1, TOP + 1)]
    again = tuple(
        Choice(
            say("ladder.choice.label", rung=rung, name=opponent_name(rung)),
            str(rung),
            say("ladder.choice.starred" if rung in climb.starred else "ladder.choice.unstarred"),
        )
        for rung in range(1, climb.beaten + 1)
    )
    return screen(
        say("ladder.heading"),
        opponents.ladder_picture(faces, climb.beaten, [RUNGS[rung].opponent for rung in climb.starred]),
        lines(standing(climb), say("ladder.about")),
        *rows(
            [
                _carry_on(playing) if playing else None,
                meet_button(climb.next_rung, Tone.PLAIN if playing else Tone.MAIN)
                if playing != climb.next_rung
                else None,
                menu_button(WayOn.HOME),
            ]
        ),
        Menu(say("ladder.choice.placeholder"), control("rung"), again) if again else None,
        accent=Accent.FELT,
    )


def lesson(rung: int, climb: Climb, *, gambling: bool, words: bool) -> Screen:
    """Who waits at a rung, and all that is new in its rules."""
    who, record, card = RUNGS[rung].opponent, climb.at(rung), card_of(rung, words)
    return screen(
        opponents.portrait(who, rung_name(rung)),
        lines(
            opponents.remark(who, Moment.GREETING, record.begun),
            *small([opponents.introduction(who) if gambling and rung != STREAK else None]),
        ),
        Divider(),
        say(f"ladder.lesson.{rung}", card=card),
        streak(climb) if rung == STREAK and record.begun else None,
        lines(
            say("ladder.will_bring", card=card) if card and not record.begun else None,
            say("ladder.terms.chips" if gambling else "ladder.terms.rounds", rounds=ROUNDS),
            say("ladder.terms.star") if rung != STREAK and not record.won_without_hint else None,
        ),
        *rows(
            [
                Button(say("ladder.button.deal"), control("climb", rung), Tone.MAIN),
                Button(say("learn.button.tutorial"), control("tutorial-from")) if rung == 1 else None,
                menu_button(WayOn.LADDER),
            ]
        ),
        accent=Accent.FELT,
    )


def price_of_giving_up(rung: int, climb: Climb) -> str:
    at_stake = climb.at(rung).streak if rung == STREAK else 0
    return say("ladder.give_up.streak", count=at_stake) if at_stake else say("ladder.give_up.free")


def under_way(table_id: TableId, playing: int, wanted: int, climb: Climb, *, allowed_here: bool) -> Screen:
    """For someone who wants to play one match while they are in another."""
    same = RUNGS[wanted].opponent == RUNGS[playing].opponent
    anew = say(
        "ladder.button.give_up_again" if same else "ladder.button.give_up_for", name=opponent_name(wanted)
    )
    return screen(
        lines(
            say("ladder.under_way" if allowed_here else "ladder.not_here", name=opponent_name(playing)),
            price_of_giving_up(playing, climb),
        ),
        *rows(
            [
                _carry_on(playing) if allowed_here else None,
                Button(anew, control("climb", wanted, table_id), Tone.DANGER),
                menu_button(WayOn.HOME),
            ]
        ),
    )


def _carry_on(rung: int) -> Button:
    return Button(say("ladder.button.carry_on", name=opponent_name(rung)), control(WayOn.PLAY_NOW), Tone.MAIN)
