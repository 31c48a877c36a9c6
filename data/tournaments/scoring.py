"""What a change to a tournament's table means for the tournament, written in that change's transaction."""

from dataclasses import replace

from data.database import Session
from data.table_record import Change
from data.tournaments import store
from data.tournaments.model import StageTable, TournamentId
from engine.game import Closing, Status
from engine.rules import Rules
from engine.table.state import Table
from engine.tournament import scores, stages
from engine.tournament.scores import Score
from engine.values import PlayerId

MOST_REOPENINGS = 2


async def follow_change(session: Session, tournament: int, stage: int, number: int, change: Change) -> None:
    record, before, round_ended = change.after, change.before, change.outcome is not None
    after = record.table
    assert isinstance(before, Table), "tournaments play the card game"
    closed = after.status is Status.CLOSED
    members = [member.player for member in after.members]
    same_members = members == [member.player for member in before.members]
    if same_members and not round_ended and after.tallies == before.tallies and not closed:
        return
    tournament_id = TournamentId(tournament)
    table = await store.table(session, tournament_id, stage, number)
    if table is None or table.closed or table.table_id != record.id:
        return
    seated = await store.scores(session, tournament_id, table.stage, table.number)
    for player in members:
        if before.member(player) is None and all(one.player != player for one in seated):
            seated.append(await seat_late(session, tournament_id, table, player, after.rules))
    followed = [scores.follow(one, before, after, round_ended=round_ended) for one in seated]
    await store.save_scores(session, tournament_id, table.stage, followed)
    table = replace(table, played=table.played + round_ended)
    await store.change_table(session, tournament_id, table, played=table.played)
    if after.closing is Closing.RESTORED:
        # Only its round in progress is void, so it is opened again in the same place.
        await store.change_table(session, tournament_id, table, table_id=None)
    elif after.closing is Closing.UNREACHABLE:
        await lose(session, tournament_id, table, after)
    elif closed:
        await close(session, tournament_id, table, after)


async def seat_late(
    session: Session, tournament_id: TournamentId, table: StageTable, player: PlayerId, rules: Rules
) -> Score:
    """A newcomer, or an entrant whose own table has closed without them."""
    everyone = await store.scores(session, tournament_id, table.stage)
    # A newcomer's lot is behind everyone who was in the draw, and in the order of their arrival.
    newcomer = Score(player, table.number, stages.MOST_ENTRANTS + len(everyone))
    before = next((one for one in everyone if one.player == player), newcomer)
    score = scores.moved(before, table.number, table.played, rules)
    await store.enter(session, tournament_id, player)
    await store.save_scores(session, tournament_id, table.stage, [score])
    return score


async def lose(session: Session, tournament_id: TournamentId, table: StageTable, last: Table | None) -> None:
    """Its channel or its state has gone. The rest of its rounds are played somewhere else."""
    if table.lost >= MOST_REOPENINGS:
        await close(session, tournament_id, table, last)
    else:
        await store.change_table(
            session, tournament_id, table, lost=table.lost + 1, table_id=None, channel_id=None
        )


async def close(session: Session, tournament_id: TournamentId, table: StageTable, last: Table | None) -> None:
    tournament = await store.find(session, tournament_id)
    assert tournament is not None
    seated = await store.scores(session, tournament_id, table.stage, table.number)
    final = scores.cut_short(seated, tournament.plan.rounds - table.played, tournament.plan.rules, last)
    if not table.played:
        final = scores.never_played(final, tournament.plan.rounds)
    await store.save_scores(session, tournament_id, table.stage, final)
    await store.change_table(session, tournament_id, table, closed=True)
