"""Coming and going. Who may ask for these is for the caller to say."""

from engine.game import Closing, Status
from engine.refusal import Reason, Refusal
from engine.round import play
from engine.rules import MAX_PLAYERS, Modifier, Rules
from engine.table import rounds, turns
from engine.table.state import Member, Table
from engine.values import PlayerId, evolve, is_computer


def open_table(rules: Rules, host: PlayerId) -> Table:
    return Table(rules, host, (Member(host),))


def join(table: Table, player: PlayerId) -> Table:
    """Take a seat for the next round. At a full table a computer gives up its seat to a person."""
    _check_open(table)
    if member := table.member(player):
        if member.away:
            return come_back(table, player)
        raise Refusal(Reason.ALREADY_SEATED)
    members = list(table.members)
    computers = [place for place, member in enumerate(members) if is_computer(member.player)]
    if len(members) < MAX_PLAYERS:
        members.append(Member(player))
    elif computers and not is_computer(player):
        members[computers[-1]] = Member(player)
    else:
        raise Refusal(Reason.TABLE_FULL, count=MAX_PLAYERS)
    return evolve(table, members=tuple(members)).with_present_host()


def leave(table: Table, player: PlayerId) -> Table:
    _check_open(table)
    _check_seated(table, player)
    table = evolve(
        table,
        members=tuple(member for member in table.members if member.player != player),
        intents=tuple(intent for intent in table.intents if intent.player != player),
    ).with_present_host()
    if live := table.live_round:
        return turns.play_on(rounds.with_round(table, play.leave(live, player) if live.has(player) else live))
    return table if table.people else rounds.close(table, Closing.EMPTY)


def unseat(table: Table, computer: PlayerId) -> Table:
    """Take a computer's seat for the next round. It plays out the one that it is in."""
    _check_seated(table, computer)
    return evolve(table, members=tuple(member for member in table.members if member.player != computer))


def come_back(table: Table, player: PlayerId) -> Table:
    _check_open(table)
    _check_seated(table, player)
    return table.with_member(Member(player)).with_present_host()


def get_ready(table: Table, player: PlayerId, after_round: int) -> Table:
    table = come_back(table, player)
    if table.status is not Status.BETWEEN or table.number != after_round:
        raise Refusal(Reason.STALE)
    return table if player in table.ready else evolve(table, ready=(*table.ready, player))


def all_ready(table: Table) -> bool:
    return table.status is Status.BETWEEN and bool(table.ready) and set(table.present) <= set(table.ready)


def set_rules(table: Table, rules: Rules) -> Table:
    _check_open(table)
    if table.status is not Status.LOBBY:
        raise Refusal(Reason.RULES_FIXED)
    still_wild = table.next_wild and Modifier.NULL_EIGHTS in rules.modifiers_in(table.number + 1)
    return evolve(table, rules=rules, next_wild=still_wild)


def stop(table: Table) -> Table:
    """Close the table, after the round if one is being played."""
    return evolve(table, stopping=True) if table.live_round else rounds.close(table, Closing.STOPPED)


def _check_open(table: Table) -> None:
    if table.status is Status.CLOSED:
        raise Refusal(Reason.TABLE_CLOSED)


def _check_seated(table: Table, player: PlayerId) -> None:
    if table.member(player) is None:
        raise Refusal(Reason.NOT_SEATED)
