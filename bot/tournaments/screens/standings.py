"""The whole of a tournament's standings, a page at a time, for one member."""

from math import ceil

from bot.tournaments.screens.common import VERB, Act, score_line, stage_of, title
from bot.ui.controls import control
from bot.ui.names import Names
from bot.ui.screens import Button, Screen, lines, rows, screen
from bot.ui.text import say
from data.records.seasons import points_for
from data.tournaments.model import SIGNING_UP, Progress, StageTable, Tournament, TournamentEnding
from engine.tournament import stages
from engine.tournament.scores import Score
from engine.values import PlayerId

PAGE = 8
"""As many as fit a phone when each takes two lines."""
OVERALL = 0
"""In place of a stage: the entrants before the start, and the placings after the end."""


def usual_stage(progress: Progress) -> int:
    return OVERALL if progress.tournament.ending is TournamentEnding.PLAYED else progress.tournament.stage


def order(progress: Progress, stage: int) -> list[PlayerId]:
    if stage != OVERALL:
        return [one.player for one in _ranked(progress, stage)]
    return sorted(progress.places, key=lambda player: progress.places[player] or stages.MOST_ENTRANTS + 1)


def span(page: int) -> slice:
    return slice(page * PAGE, (page + 1) * PAGE)


def stage_lines(progress: Progress, stage: int, names: Names, part: slice) -> list[str]:
    plan, going_on = progress.tournament.plan, _going_on(progress, stage)

    def line(place: int, one: Score) -> str:
        notes = [
            say("tournaments.mark") if one.player in going_on else "",
            say("tournaments.left") if one.left else "",
            say("tournaments.missed", count=one.missed) if one.missed and not one.left else "",
        ]
        placed = stage > 1 or one.played_enough(plan.rounds)
        return score_line(place if placed else None, one, names, plan.rules, *notes)

    return [line(*placed) for placed in list(enumerate(_ranked(progress, stage), 1))[part]]


def place_lines(progress: Progress, names: Names, part: slice) -> list[str]:
    """Each with their score in the last stage that they reached."""
    last = {one.player: (stage, one) for stage, scores in enumerate(progress.stages, 1) for one in scores}

    def line(player: PlayerId) -> str:
        stage, score = last[player]
        reached = f"· {stage_of(progress, stage)}" if len(progress.stages) > 1 else ""
        return score_line(progress.places[player], score, names, progress.tournament.plan.rules, reached)

    return [line(player) for player in order(progress, OVERALL)[part]]


def key(progress: Progress, stage: int) -> str:
    if not _going_on(progress, stage):
        return ""
    return say("tournaments.would_go_on" if stage == progress.tournament.phase else "tournaments.went_on")


def page(
    progress: Progress,
    stage: int,
    number: int,
    names: Names,
    viewer: PlayerId | None,
    last: Tournament | None,
) -> Screen:
    """`last` is the one played before it in its channel, which a sign-up leads to."""
    tournament, everyone, names = progress.tournament, order(progress, stage), names.brief()
    pages = max(ceil(len(everyone) / PAGE), 1)
    if tournament.stage == SIGNING_UP:
        what = say("tournaments.signed_up", count=len(everyone), most=tournament.plan.capacity)
        listed = [f"- {names(player)}" for player in everyone[span(number)]]
    elif stage == OVERALL:
        what, listed = say("tournaments.placings"), place_lines(progress, names, span(number))
    else:
        what, listed = stage_of(progress, stage), stage_lines(progress, stage, names, span(number))

    def turn(label: str, to_stage: int, to_page: int, name: str) -> Button:
        return Button(label, control(VERB, Act.STANDINGS, tournament.id, to_stage, to_page, name))

    views = [
        *range(1, tournament.stage + 1),
        *([OVERALL] if tournament.ending is TournamentEnding.PLAYED else []),
    ]
    return screen(
        lines(
            say("tournaments.small_heading", name=title(tournament)),
            say("tournaments.page", what=what, page=number + 1, pages=pages) if pages > 1 else what,
            None if tournament.ending in (None, TournamentEnding.PLAYED) else say("tournaments.called_off"),
            _own_line(progress, stage, viewer),
        ),
        lines(*listed, key(progress, stage) if stage != OVERALL else None),
        *rows(
            [
                turn(say("tournaments.top"), stage, 0, "top") if number > 1 else None,
                turn(say("tournaments.higher"), stage, number - 1, "up") if number else None,
                turn(say("tournaments.lower"), stage, number + 1, "down") if number + 1 < pages else None,
                Button(say("tournaments.last_result"), control(VERB, Act.STANDINGS, last.id))
                if last
                else None,
            ]
        ),
        *rows(
            turn(stage_of(progress, one) if one else say("tournaments.placings"), one, 0, "stage")
            for one in views
            if one != stage
        ),
    )


def own_result(progress: Progress, player: PlayerId) -> str:
    """Where an entrant stands in a tournament that has begun, and what comes next for them."""
    tournament, score = progress.tournament, progress.score_of(player)
    if tournament.ending not in (None, TournamentEnding.PLAYED):
        return ""
    if tournament.ending or score is None:
        return _final_place(progress, player)
    table, stage = progress.current_tables[score.table - 1], tournament.stage
    if stage > 1 and not table.played and not score.left:
        heat = order(progress, stage - 1)
        key = "tournaments.to_heat" if progress.current_tables[1:] else "tournaments.to_final"
        place = say(key, place=heat.index(player) + 1, count=len(heat))
    else:
        place = _place_in(progress, stage, player)
    return lines(place, None if score.left else whereabouts(table))


def whereabouts(table: StageTable) -> str:
    if table.closed:
        return say("tournaments.table_done")
    if table.table_id is None:
        return say("tournaments.table_waiting")
    return say("tournaments.your_table", channel=table.channel_id)


def _own_line(progress: Progress, stage: int, viewer: PlayerId | None) -> str:
    if viewer is None or viewer not in progress.places or progress.tournament.stage == SIGNING_UP:
        return ""
    return (
        own_result(progress, viewer) if stage == usual_stage(progress) else _place_in(progress, stage, viewer)
    )


def _place_in(progress: Progress, stage: int, player: PlayerId) -> str:
    everyone = order(progress, stage)
    if player not in everyone:
        return ""
    return say("tournaments.your_place", place=everyone.index(player) + 1, count=len(everyone))


def _final_place(progress: Progress, player: PlayerId) -> str:
    """Someone who has not gone on has their place at once, since all who did will finish above them."""
    ended = progress.tournament.ending is not None
    places = progress.places if ended else stages.placings(progress.stages, progress.tournament.plan.rounds)
    if places[player] is None:
        return say("tournaments.no_place")
    key = "tournaments.finished" if ended else "tournaments.out"
    points = points_for(places).get(player)
    return lines(
        say(key, place=places[player], count=len(places)),
        say("tournaments.earned" if ended else "tournaments.will_earn", count=points) if points else None,
    )


def _ranked(progress: Progress, stage: int) -> list[Score]:
    return stages.ranked(progress.stages[stage - 1], progress.tournament.plan.rounds)


def _going_on(progress: Progress, stage: int) -> set[PlayerId]:
    if stage < len(progress.stages):
        return {one.player for one in progress.stages[stage]}
    if progress.tournament.ending:
        return set()
    rounds = progress.tournament.plan.rounds
    # Whoever was away when their table closed has been charged for all of its rounds.
    played = {one.number: rounds if one.closed else one.played for one in progress.current_tables}
    return set(stages.would_go_on(progress.scores, rounds, played))
