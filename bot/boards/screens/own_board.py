"""My board: a battle as one of its players sees it, with the menus that make their move."""

from collections.abc import Iterator, Sequence
from math import ceil
from zlib import crc32

from bot.boards import menus
from bot.boards.controls import BoardVerb, Choosing, Panel, table_control
from bot.boards.menus import Listing
from bot.boards.screens import battle as shared
from bot.boards.screens import match_words
from bot.boards.screens.ending import download
from bot.boards.screens.scene import MatchScene, board
from bot.boards.words import move_label, piece_name
from bot.ui.height import PHONE, first_within
from bot.ui.screens import Accent, Block, Button, Menu, Screen, Tone, lines, rows, screen
from bot.ui.text import say
from engine.boards.computer.player import PATIENCE, accepts_end
from engine.boards.match_play import answer_offer, offer_end
from engine.boards.model import BoardMove
from engine.values import PlayerId, is_computer


def own_board(scene: MatchScene, player: PlayerId, choosing: Choosing, *, in_channel: bool) -> Screen:
    if choosing.panel is Panel.MORE:
        return _more(scene, player)
    if choosing.panel is Panel.RESIGN:
        return ask_to_resign(scene, player)
    if choosing.hint:
        return first_within(PHONE, (_hint(one, choosing.hint) for one in (scene, scene.brief())))
    if choosing.start:
        return _chosen(scene, player, choosing)
    return first_within(PHONE, _fullest_first(scene, player, in_channel))


def _fullest_first(scene: MatchScene, player: PlayerId, in_channel: bool) -> Iterator[Screen]:
    """Each is shorter than the one before. The first that fits a phone is shown."""
    match, battle, brief = scene.match, scene.battle, scene.brief()
    earlier, last = match_words.last_move(battle, 2), match_words.last_move(battle)
    end = _end_button(scene, player)
    warning = (end and if_agreed(scene, player)) or match_words.warning(match, battle)
    both = lines(earlier and f"-# {earlier}", last)
    small_print = shared.small_print(scene, in_channel=in_channel)
    yield _whole(scene, player, both, lines(warning, small_print), 2, end)
    yield _whole(scene, player, last, warning, 2, end)
    yield _whole(brief, player, last, warning, 2, end)
    yield _whole(brief, player, last, warning, 1, end)
    yield _whole(brief, player, last and f"-# {battle.moves[-1].text}", warning, 1, end)
    yield _whole(brief, player, "", "", 1, None)


def _end_button(scene: MatchScene, player: PlayerId) -> Button | None:
    """Shown once the computer would agree. A losing one always would, so a draw also needs a long lull."""
    match, battle, other = scene.match, scene.battle, scene.match.opponent(player)
    if match.to_move != player or not is_computer(other):
        return None
    on_points = match_words.on_points(match)
    if not (on_points or battle.position.quiet >= PATIENCE) or not accepts_end(battle, match.side_of(other)):
        return None
    return scene.button(say("boards.button.end" if on_points else "boards.button.draw"), BoardVerb.OFFER)


def _whole(
    scene: MatchScene, player: PlayerId, past: str, notes: str, capture_menus: int, end: Button | None
) -> Screen:
    match, battle = scene.match, scene.battle
    mine, asked = match.to_move == player, match.offer == match.opponent(player)
    listings = [*menus.captures(battle, capture_menus), *menus.pieces(battle)] if mine else []
    hints = mine and scene.record.options.hints
    return screen(
        shared.heading(scene),
        board(match, battle, scene.words, named=menus.movers(battle) if mine else ()),
        lines(past, shared.turn(scene, player), shared.offer(scene, player), notes),
        *_menus(scene, listings),
        *rows(
            [
                scene.button(say("boards.button.agree"), BoardVerb.AGREE, tone=Tone.GOOD) if asked else None,
                scene.button(say("boards.button.play_on"), BoardVerb.PLAY_ON) if asked else None,
                scene.button(say("boards.button.hint"), BoardVerb.HINT) if hints else None,
                scene.button(say("boards.button.more"), BoardVerb.PANEL, Panel.MORE),
                end,
            ]
        ),
        accent=Accent.TURN if mine else Accent.FELT,
    )


def _chosen(scene: MatchScene, player: PlayerId, choosing: Choosing) -> Screen:
    battle, start, end = scene.battle, choosing.start, choosing.end
    ends = menus.ends_of(battle, start, end)
    first = next(move for ways in ends.values() for move in ways)
    pages = ceil(len(ends[end]) / menus.WAYS_A_PAGE) if end else 1
    page = choosing.page % pages
    listings = menus.ways(battle, start, end, page) if end else menus.squares(battle, start)
    doomed = {one for ways in ends.values() for one in ways.victims()}
    piece = piece_name(first.kind)
    turn_page = say("boards.button.page", page=page + 1, pages=pages)
    asks = "square" if not end else "promotion" if first.promotion else "way"
    return screen(
        say(f"boards.chosen.{asks}", piece=piece, start=start, end=end),
        board(scene.match, battle, scene.words, start, ends, doomed),
        shared.turn(scene, player),
        *_menus(scene, listings),
        *rows(
            [
                _back(scene),
                scene.button(turn_page, BoardVerb.PAGE, start, end, page + 1) if pages > 1 else None,
            ]
        ),
        accent=Accent.TURN,
    )


def _hint(scene: MatchScene, move: BoardMove) -> Screen:
    return screen(
        shared.heading(scene),
        board(scene.match, scene.battle, scene.words, move.start, (move.end,), move.victims),
        say("boards.hint", move=move_label(scene.battle, move)),
        *rows(
            [
                scene.button(say("boards.button.play_it"), BoardVerb.GO, move.text, tone=Tone.MAIN),
                _back(scene),
            ]
        ),
        accent=Accent.TURN,
    )


def _more(scene: MatchScene, player: PlayerId) -> Screen:
    match, ending = scene.match, match_words.ending(scene.match)
    may_offer = match.offer is None and player not in match.offered
    offer = scene.button(say(f"boards.button.offer.{ending}"), BoardVerb.OFFER)
    return screen(
        shared.heading(scene),
        lines(shared.turn(scene, player), shared.offer(scene, player), shared.small_print(scene)),
        if_agreed(scene, player) if may_offer else None,
        say("boards.typing", command=scene.record.game),
        *rows([_back(scene, Tone.MAIN), scene.in_words, scene.rules, download(scene, match.number)]),
        *rows(
            [
                offer if may_offer else None,
                scene.button(say("boards.button.resign"), BoardVerb.PANEL, Panel.RESIGN, tone=Tone.DANGER),
            ]
        ),
    )


def if_agreed(scene: MatchScene, player: PlayerId) -> str:
    """What stopping now would come to, where that is not simply a rated draw."""
    match = scene.match
    offered = match if match.offer else offer_end(match, player)
    assert offered.offer is not None
    after = answer_offer(offered, match.opponent(offered.offer), agreed=True)
    unrated = scene.record.mode.rated and after.closing and not after.counts
    outcome = say("boards.if_agreed", verdict=match_words.verdict(after, scene.names))
    return lines(
        outcome if match_words.on_points(match) else None, say("boards.if_agreed_early") if unrated else None
    )


def ask_to_resign(scene: MatchScene, player: PlayerId) -> Screen:
    match, other = scene.match, scene.names(scene.match.opponent(player))
    rated = scene.record.mode.rated and match.contested
    return screen(
        lines(
            say("boards.resign.match" if match.terms.battles > 1 else "boards.resign.game", name=other),
            say("boards.resign.rated" if rated else "boards.resign.unrated"),
        ),
        *rows(
            [scene.button(say("boards.button.resign_yes"), BoardVerb.RESIGN, tone=Tone.DANGER), _back(scene)]
        ),
        accent=Accent.ALARM,
    )


def _back(scene: MatchScene, tone: Tone = Tone.PLAIN) -> Button:
    return scene.button(say("boards.button.back"), BoardVerb.BOARD, tone=tone)


def _menus(scene: MatchScene, listings: Sequence[Listing]) -> list[Block]:
    # Each has an id of its own, since a client may keep the tick of a menu whose id has not changed.
    return [
        Menu(one.placeholder, table_control(scene.record, BoardVerb.PICK, _mark(one)), one.choices)
        for one in listings
    ]


def _mark(listing: Listing) -> int:
    return crc32(f"{listing.placeholder}{listing.choices[0].value}".encode())
