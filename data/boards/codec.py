"""A match as stored text, with its format version. Positions are not stored, since the moves give them."""

from dataclasses import dataclass
from typing import Literal

from data.formats import Format, Unreadable
from engine.boards.match import Ended, Match, MatchTerms, played
from engine.game import Closing
from engine.refusal import Refusal
from engine.values import PlayerId


@dataclass(frozen=True)
class _StoredMatch:
    format: Literal[1]
    terms: MatchTerms
    host: PlayerId
    guest: PlayerId | None
    ended: tuple[Ended, ...]
    moves: tuple[str, ...] | None
    """Of the battle in progress."""
    offer: PlayerId | None
    offered: frozenset[PlayerId]
    closing: Closing | None
    declined: PlayerId | None


_FORMAT = Format(_StoredMatch)


def encode(match: Match) -> str:
    moves = tuple(one.text for one in match.live.moves) if match.live else None
    stored = _StoredMatch(
        1,
        match.terms,
        match.host,
        match.guest,
        match.ended,
        moves,
        match.offer,
        match.offered,
        match.closing,
        match.declined,
    )
    return _FORMAT.encode(stored).decode()


def decode(text: str | bytes) -> Match:
    stored = _FORMAT.decode(text)
    terms = stored.terms
    try:
        live = None if stored.moves is None else played(terms.game, terms.house, stored.moves)
    except Refusal:
        raise Unreadable from None
    if (live or stored.ended) and None in (stored.guest, terms.side):
        raise Unreadable
    return Match(
        terms,
        stored.host,
        stored.guest,
        stored.ended,
        live,
        stored.offer,
        stored.offered,
        stored.closing,
        stored.declined,
    )
