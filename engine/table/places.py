"""Who gets a seat when there are more people than seats."""

from dataclasses import replace

from engine.game import Status
from engine.rules import MAX_PLAYERS
from engine.table.state import Member, Table
from engine.values import PlayerId, is_computer

MAX_QUEUE = 7


def seated(table: Table, player: PlayerId) -> Table | None:
    """The table with the player in a seat, if one is free or is due to be given up to a person."""
    members = list(table.members)
    if len(members) < MAX_PLAYERS:
        members.append(Member(player))
    elif not is_computer(player) and (giving_way := _giving_way(table)):
        members[members.index(giving_way)] = Member(player)
        table = table.forgetting(giving_way.player)
        if not is_computer(giving_way.player):
            table = replace(table, gave_way=(*table.gave_way, giving_way.player))
    else:
        return None
    if table.live_round and table.live_round.has(player) and not is_computer(player):
        table = replace(table, rejoined=(*table.rejoined, player))
    gave_way = tuple(other for other in table.gave_way if other != player)
    shut_out = tuple(other for other in table.shut_out if other != player)
    return replace(table, members=tuple(members), gave_way=gave_way, shut_out=shut_out).with_present_host()


def seat_the_queue(table: Table) -> Table:
    while table.queue and not table.ending and (after := seated(table, table.queue[0])):
        table = replace(after, queue=table.queue[1:])
    return table


def _giving_way(table: Table) -> Member | None:
    computers = [member for member in table.members if is_computer(member.player)]
    sitting_out = [member for member in table.members if _sitting_out(table, member)]
    return next(reversed(computers or sitting_out), None)


def _sitting_out(table: Table, member: Member) -> bool:
    """Someone with cards may yet come back and play them, and someone in a lobby may yet agree."""
    not_agreed = member.player in table.yet_to_agree and table.status is not Status.LOBBY
    return (member.away or member.player in table.left_out or not_agreed) and not table.holds_cards(
        member.player
    )
