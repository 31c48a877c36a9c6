"""Matches to test with: Ada is the host and has the first move, against Bert."""

from dataclasses import replace
from random import Random

from engine.boards import match_play
from engine.boards.match import Match, MatchTerms, usual_battles
from engine.boards.model import Side

ADA, BERT, CLEO = 1, 2, 3
FOOLS_MATE = ("f2f3", "e7e5", "g2g4", "d8h4")
TROLL_TAKES_ONE = ("dF1-F5", "TG7-F6xF5")


def challenge(game="thud", *, guest=None, house=(), battles=None, side=Side.FIRST):
    return Match(MatchTerms(game, frozenset(house), battles or usual_battles(game), side), ADA, guest)


def begun(game="thud", *moves, **terms):
    return moved(match_play.accept(challenge(game, **terms), BERT, Random(1)), *moves)


def moved(match, *moves):
    for typed in moves:
        match = match_play.move(match, match.to_move, match.live.read(typed))
    return match


def agreed(match):
    return match_play.offer_end(match_play.offer_end(match, ADA), BERT)


def standing_at(battle):
    """A match in which it is Ada's move, in a position that no play need have led to."""
    return replace(begun(battle.game.key, side=battle.turn), live=battle)
