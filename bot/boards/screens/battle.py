"""A battle in progress as the channel sees it, and the lines that a player's own board shares with that."""

from collections.abc import Iterator

from bot.boards.screens import match_words
from bot.boards.screens.scene import MatchScene, board
from bot.boards.words import side_name
from bot.ui.height import PHONE, first_within
from bot.ui.screens import Accent, Screen, countdown, lines, rows, screen
from bot.ui.text import say
from engine.values import PlayerId, is_computer


def table(scene: MatchScene) -> Screen:
    return first_within(PHONE, (_table(one) for one in (scene, scene.brief())))


def _table(scene: MatchScene) -> Screen:
    match, battle = scene.match, scene.battle
    return screen(
        heading(scene),
        board(match, battle, scene.words),
        lines(
            match_words.last_move(battle),
            turn(scene, None),
            offer(scene, None),
            match_words.warning(match, battle),
            small_print(scene),
        ),
        *rows([scene.my_board, scene.in_words, scene.rules]),
        accent=Accent.FELT,
    )


def heading(scene: MatchScene) -> str:
    match = scene.match
    return lines(
        match_words.title(match, match.number),
        match_words.sides(match, match.number, scene.battle, scene.names),
        match_words.standing(match, scene.names) if match.number > 1 else None,
    )


def turn(scene: MatchScene, viewer: PlayerId | None) -> str:
    match, battle, player = scene.match, scene.battle, scene.match.to_move
    assert player is not None
    whose = "yours" if player == viewer else "thinking" if is_computer(player) else "theirs"
    said = say(f"boards.turn.{whose}", name=scene.names(player), side=side_name(match.game, battle.turn))
    check = say("boards.turn.check") if match.game.threatened(battle.position) else ""
    ends = countdown(scene.record.deadline)
    return " ".join(filter(None, (check, said, ends and say("boards.turn.ends", when=ends))))


def offer(scene: MatchScene, viewer: PlayerId | None) -> str:
    """The offer that is waiting for an answer, or else the viewer's own that was turned down."""
    match, player = scene.match, scene.match.offer
    if player is None:
        if viewer is None or viewer != match.declined:
            return ""
        return say("boards.declined", name=scene.names(match.opponent(viewer)))
    if player == viewer == match.to_move and scene.record.deadline:
        return say("boards.offer_on_the_clock")
    whose = "yours" if player == viewer else "theirs"
    return say(f"boards.offer.{match_words.ending(match)}.{whose}", name=scene.names(player))


def small_print(scene: MatchScene, *, in_channel: bool = True) -> str:
    """A DM says which channel's game it is."""
    place = () if in_channel else (f"<#{scene.record.channel_id}>",)
    return "-# " + match_words.SEPARATOR.join((*_small_print(scene), *place))


def _small_print(scene: MatchScene) -> Iterator[str]:
    yield say("boards.move_number", number=len(scene.battle.moves) // 2 + 1)
    yield from match_words.house_rules(scene.match)
    if scene.record.deadline:
        yield say("boards.time_loses" if scene.match.time_loses else "boards.time_draws")
