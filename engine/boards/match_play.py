"""All that can happen to a match. Each step returns the next match, or raises a `Refusal`."""

from dataclasses import replace
from enum import StrEnum, auto
from random import Random

from engine.boards.battle import Battle
from engine.boards.match import FORFEITS, Ended, Match
from engine.boards.model import BattleEnding, BattleResult, BoardMove, Side
from engine.game import Closing, Status
from engine.refusal import Reason, Refusal
from engine.values import PlayerId


class MatchReason(StrEnum):
    MATCH_OVER = auto()
    OWN_CHALLENGE = auto()
    NOT_CHALLENGED = auto()
    CHALLENGE_TAKEN = auto()
    NOT_BEGUN = auto()
    BETWEEN_BATTLES = auto()
    NOT_PLAYING = auto()
    NOT_YOUR_MOVE = auto()
    OFFER_STANDS = auto()
    ALREADY_OFFERED = auto()
    NO_OFFER = auto()


def accept(match: Match, player: PlayerId, rng: Random) -> Match:
    _check_challenged(match, player)
    side = rng.choice(list(Side)) if match.terms.side is None else match.terms.side
    return _begin(replace(match, guest=player, terms=replace(match.terms, side=side)))


def call_off(match: Match, player: PlayerId) -> Match:
    """The host withdraws the challenge, or whoever it names declines it."""
    if player == match.host and match.status is Status.LOBBY:
        return close(match, Closing.STOPPED)
    _check_challenged(match, player)
    if match.guest is None:
        raise Refusal(MatchReason.NOT_CHALLENGED)
    return close(match, Closing.EMPTY)


def next_battle(match: Match) -> Match:
    if match.status is not Status.BETWEEN:
        raise Refusal(Reason.STALE)
    return _begin(match)


def own_turn(match: Match, player: PlayerId) -> Battle:
    battle = in_battle(match, player)
    if match.to_move != player:
        raise Refusal(MatchReason.NOT_YOUR_MOVE)
    return battle


def in_battle(match: Match, player: PlayerId) -> Battle:
    check_playing(match, player)
    if match.live is None:
        raise Refusal(MatchReason.BETWEEN_BATTLES)
    return match.live


def check_playing(match: Match, player: PlayerId) -> None:
    if match.closing:
        raise Refusal(MatchReason.MATCH_OVER)
    if match.status is Status.LOBBY:
        raise Refusal(MatchReason.NOT_BEGUN)
    if player not in match.players:
        raise Refusal(MatchReason.NOT_PLAYING)


def at(match: Match, moment: tuple[int, int]) -> Match:
    """The match, if the board is still the one that was being looked at."""
    if match.moment != moment:
        raise Refusal(Reason.STALE)
    return match


def move(match: Match, player: PlayerId, chosen: BoardMove) -> Match:
    """Moving declines the other's offer."""
    battle = own_turn(match, player)
    if chosen not in battle.legal:
        raise Refusal(Reason.ILLEGAL_MOVE)
    after = battle.play(chosen)
    standing = match.offer if match.offer == player else None
    declined = next((one for one in (match.offer, match.declined) if one not in (None, player)), None)
    match = replace(match, live=after, offer=standing, offered=match.offered - {player}, declined=declined)
    return _end(match, after.result) if after.result else match


def offer_end(match: Match, player: PlayerId) -> Match:
    """An offer that meets the other's is an agreement."""
    in_battle(match, player)
    if match.offer == match.opponent(player):
        return answer_offer(match, player, agreed=True)
    if match.offer == player:
        raise Refusal(MatchReason.OFFER_STANDS)
    if player in match.offered:
        raise Refusal(MatchReason.ALREADY_OFFERED)
    return replace(match, offer=player, offered=match.offered | {player}, declined=None)


def answer_offer(match: Match, player: PlayerId, *, agreed: bool) -> Match:
    battle = in_battle(match, player)
    if match.offer != match.opponent(player):
        raise Refusal(MatchReason.NO_OFFER)
    if agreed:
        return _end(match, battle.as_it_stands(BattleEnding.AGREED))
    return replace(match, offer=None, declined=match.offer)


def forfeit(match: Match, player: PlayerId, why: BattleEnding) -> Match:
    """It loses the whole match. Between battles, it is the second that is given up."""
    check_playing(match, player)
    match = match if match.live else _begin(match)
    return _end(match, BattleResult(match.side_of(player).other, why))


def time_out(match: Match) -> Match:
    assert match.live is not None
    return _end(
        match, BattleResult(match.live.turn.other if match.time_loses else None, BattleEnding.OUT_OF_TIME)
    )


def close(match: Match, closing: Closing) -> Match:
    if match.closing:
        raise Refusal(MatchReason.MATCH_OVER)
    return replace(match, closing=closing, offer=None, declined=None)


def _check_challenged(match: Match, player: PlayerId) -> None:
    if match.closing:
        raise Refusal(MatchReason.MATCH_OVER)
    if match.status is not Status.LOBBY:
        raise Refusal(MatchReason.CHALLENGE_TAKEN)
    if player == match.host:
        raise Refusal(MatchReason.OWN_CHALLENGE)
    if match.guest not in (None, player):
        raise Refusal(MatchReason.NOT_CHALLENGED)


def _begin(match: Match) -> Match:
    return replace(match, live=Battle.begin(match.game, match.terms.house))


def _end(match: Match, result: BattleResult) -> Match:
    battle = match.live
    assert battle is not None
    last = Ended(tuple(one.text for one in battle.moves), result, match.game.points(battle.position))
    over = result.why in FORFEITS or match.number == match.terms.battles
    closing = Closing.FINISHED if over else None
    return Match(match.terms, match.host, match.guest, (*match.ended, last), closing=closing)
