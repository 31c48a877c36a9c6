"""Matches to test with: Ada is the host and has the first move, against Bert."""

from dataclasses import replace
from random import Random

from engine.boards import match_play
from engine.boards.match import Match, MatchTerms, usual_battles
from engine.boards.model import Side

ADA, BERT, CLEO = 1, 2, 3
FOOLS_MATE = ("f2f3", "e7e5", "g2g4", "d8h4")
_TO_A_BARE_KING = """
b1c3 a7a6 c3b5 a6b5 a2a4 b5a4 b2b4 a4b3 y1y2 b3c2 h2h4 a8a1 g1h3 c2d1b d2d4 a1c1 y2a1 c1a1 z1z2 d1e2
e1d2 e2f1 d4d5 f1g2 f2f4 a1h1 z2z1 h1h3 z1g1 g2d5 g1f1 h3h4 f1e1 h4f4 e1f1 f4f1 d2c2
"""
BARE_KING = _TO_A_BARE_KING.split()
"""White has only a king, and Black is to move."""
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
